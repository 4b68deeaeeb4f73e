"""Which answers change with the cards, and the cook-off's ways to win."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from asobiba.core.language import _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.built_in import COOKOFF, STARTER
from asobiba.lab.findings.answers import (
    Answer,
    Chart,
    Check,
    Claim,
    Question,
    checks,
    too_few,
)
from asobiba.lab.findings.bbqp.experiments import BASE, COOKOFF_CARDS, COOKOFF_GAME, USUAL_SEATS
from asobiba.lab.findings.evidence import Evidence, less
from asobiba.lab.findings.seats import wins_chart
from asobiba.lab.report.bbqp.strategies import strategy_name, strategy_table
from asobiba.render.charts import PERCENT, DataRow, Dataset, even_share, grid, paired_bars

_SOUND = 0.22
"""A plan that wins this often holds its own at a table of four, as being tied to one has a cost."""


def other_cards(questions: Sequence[Question], found: Evidence) -> Answer:
    """Each question is asked again, of the cook-off's cards under the designer's rules."""
    again = replace(found, instead={BASE: COOKOFF_CARDS})
    compared: list[Check] = []
    changed, resized, details = [], [], []
    for question in questions:
        answer, title = question.answer(again), _("“{title}”", title=_(question.title))
        pairs = checks(question.answer(found), answer)
        compared += pairs
        different = [each for each in pairs if each.differs]
        if any(each.first.verdict != each.second.verdict for each in different):
            changed.append(title)
            details.append(_("{first} {second}", first=title, second=answer.sentence))
        elif different:
            resized.append(title)
    sentence = ngettext(
        "With the cook-off's cards, {n} of the {total} answers that we checked again changes.",
        "With the cook-off's cards, {n} of the {total} answers that we checked again change.",
        len(changed),
        total=len(questions),
    )
    if resized:
        details.append(
            _("These keep their verdict, with other figures: {titles}.", titles=listed(resized))
        )
    by_title = {each.first.title: each for each in compared}
    rows = [
        DataRow(title, [each.first.reading, each.second.reading])
        for title, each in by_title.items()
        if each.differs
    ]
    sets = [_(STARTER.title), _(COOKOFF.title)]
    table = Dataset(_("The figures that clearly differ"), _("Measure"), sets, rows)
    claims = [
        Claim(title, less(each.second.estimate, each.first.estimate), each.first.unit)
        for title, each in by_title.items()
    ]
    method = _(
        "Both sets were played by the designer's rules, with no pitmasters, so only the cards "
        "differ. The answers that compare one rule with another were not checked again."
    )
    if any(claim.verdict == "too_few" for claim in claims):
        return Answer(too_few(), claims, [Chart(table, grid)], method=method)
    return Answer(sentence, claims, [Chart(table, grid)], details, method)


def plans(found: Evidence) -> Answer:
    wins, shares = found.series(COOKOFF_GAME, "plan"), found.series(COOKOFF_GAME, "followers")
    claims = [
        Claim(strategy_name(name), each, PERCENT, 1 / USUAL_SEATS, len(wins))
        for name, each in wins.items()
    ]
    best_first = sorted(wins, key=lambda name: -wins[name].value)
    sound = [name for name in best_first if wins[name].value >= _SOUND]
    sentence = _(
        "Of {total} plans, {count} win at least {rate} of games against free seats, where a fair "
        "share is {even}.",
        total=len(wins),
        count=len(sound),
        rate=PERCENT.text(_SOUND),
        even=PERCENT.text(1 / USUAL_SEATS),
    )
    ruling = [_("“{title}”", title=each.title) for each in claims if each.verdict == "higher"]
    detail = _("No plan clearly beats playing freely.")
    if ruling:
        detail = _("These plans beat playing freely: {titles}.", titles=listed(ruling))
    rows = [
        DataRow(strategy_name(name), [PERCENT.of(wins[name]), PERCENT.of(shares.get(name))])
        for name in best_first
    ]
    charts = [
        Chart(strategy_table(rows), partial(paired_bars, line=even_share(USUAL_SEATS))),
        wins_chart(found, COOKOFF_GAME, USUAL_SEATS, _("Win rate by seat")),
    ]
    method = _(
        "The cook-off is our own cards, pitmasters and rule options, and not the designer's. One "
        "bot commits to a plan and gives up points for it, while the other three play freely. A "
        "winner can follow several plans at once."
    )
    if not claims or any(claim.verdict == "too_few" for claim in claims):
        return Answer(too_few(), claims, charts, method=method)
    return Answer(sentence, claims, charts, [detail], method)
