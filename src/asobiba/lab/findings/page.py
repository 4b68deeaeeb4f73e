"""A game's findings as they are shown, in the current language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.lab.findings.answers import Answer, Chart, Check, Opinion, Question, checks
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.store import Store
from asobiba.lab.findings.study import FIRST_BOT, Study
from asobiba.render.charts import DataRow, Dataset, grid
from asobiba.render.setup_text import bot_name, level

_OPINIONS: Mapping[Opinion, str] = {
    "agrees": N_("Agrees"),
    "other_size": N_("Differs in size"),
    "disagrees": N_("Disagrees"),
    "too_few": N_("Too few games to tell"),
}


class SecondOpinion(NamedTuple):
    sentences: Sequence[str]
    differs: bool
    chart: Chart


class AnsweredQuestion(NamedTuple):
    id: str
    question: str
    answer: Answer
    second: SecondOpinion | None
    command: str
    sample: str


def entries(study: Study, store: Store) -> list[AnsweredQuestion]:
    return [_entry(study, store, question) for question in study.questions]


def _entry(study: Study, store: Store, question: Question) -> AnsweredQuestion:
    first, second = Evidence(store, FIRST_BOT), Evidence(store, study.second_bot)
    answer = question.answer(first)
    opinion = None
    if question.is_checked:
        opinion = _second_opinion(checks(answer, question.answer(second)), study.second_bot)
    samples = [
        _("{bot}: {games} games", bot=bot_name(evidence.bot), games=f"{games:,}")
        for evidence in (first, second)
        if (games := sum(each.games for each in evidence.read.values()))
    ]
    command = f"asobiba findings repeat {study.game} {question.id}"
    return AnsweredQuestion(
        question.id, _(question.title), answer, opinion, command, listed(samples)
    )


def _second_opinion(found: Sequence[Check], bot: str) -> SecondOpinion:
    rows = [
        DataRow(
            check.first.title,
            [check.first.reading, check.second.reading],
            note=_(_OPINIONS[check.opinion]),
        )
        for check in found
    ]
    table = Dataset(_("Both bots' figures"), _("Measure"), [level(FIRST_BOT), level(bot)], rows)
    return SecondOpinion(_summary(found), any(check.differs for check in found), Chart(table, grid))


def _summary(found: Sequence[Check]) -> list[str]:
    agreeing, other_size, disagreeing, too_few = (
        [_("“{title}”", title=check.first.title) for check in found if check.opinion == opinion]
        for opinion in _OPINIONS
    )
    if len(agreeing) == len(found):
        return [_("The Hard bots agree.")]
    if len(too_few) == len(found):
        return [_("The Hard bots played too few games to confirm or contradict this.")]
    sentences = []
    if disagreeing:
        sentences.append(_("The Hard bots disagree on {claims}.", claims=listed(disagreeing)))
    if other_size:
        sentences.append(
            _("With the Hard bots the size is different for {claims}.", claims=listed(other_size))
        )
    if agreeing:
        sentences.append(
            _(
                "The Hard bots agree on {n} of the {total} figures.",
                n=len(agreeing),
                total=len(found),
            )
        )
    if too_few:
        sentences.append(
            _(
                "Their games are too few to judge {n} of the {total} figures.",
                n=len(too_few),
                total=len(found),
            )
        )
    return sentences
