"""A game's findings as they are shown, in the current language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.lab.findings.answers import Answer, Chart, Check, Opinion, Question, checks, paragraph
from asobiba.lab.findings.evidence import Evidence
from asobiba.lab.findings.store import Store
from asobiba.lab.findings.study import FIRST_BOT, Study
from asobiba.render.charts import DataRow, Dataset, grid
from asobiba.render.setup_text import bot_name, level


class _Wording(NamedTuple):
    label: str
    sentence: str


_OPINIONS: Mapping[Opinion, _Wording] = {
    "disagrees": _Wording(N_("Disagrees"), N_("Hard bots reach another conclusion on {claims}.")),
    "other_size": _Wording(
        N_("Differs in size"),
        N_("Hard bots reach the same verdict, but another figure for {claims}."),
    ),
    "agrees": _Wording(N_("Agrees"), N_("Hard bots give much the same figure for {claims}.")),
    "same_way": _Wording(
        N_("Same direction"),
        N_("Hard bots confirm the direction of {claims}, but their figure is only rough."),
    ),
    "too_few": _Wording(
        N_("Too few games to tell"), N_("Hard bots' games neither confirm nor contradict {claims}.")
    ),
}


class SecondOpinion(NamedTuple):
    summary: str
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
    if any(claim.checked_within for claim in answer.claims):
        found = checks(answer, question.answer(second))
        checked = [check for check in found if check.first.checked_within]
        opinion = _second_opinion(checked, study.second_bot)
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
            note=_(_OPINIONS[check.opinion].label),
        )
        for check in found
    ]
    table = Dataset(_("Both bots' figures"), _("Measure"), [level(FIRST_BOT), level(bot)], rows)
    differs = any(check.opinion in ("disagrees", "other_size") for check in found)
    return SecondOpinion(_summary(found), differs, Chart(table, grid))


def _summary(found: Sequence[Check]) -> str:
    sentences = []
    for opinion, wording in _OPINIONS.items():
        titles = [each.first.title for each in found if each.opinion == opinion]
        if titles:
            claims = listed(_("“{title}”", title=title) for title in titles)
            sentences.append(_(wording.sentence, claims=claims))
    return paragraph(*sentences)
