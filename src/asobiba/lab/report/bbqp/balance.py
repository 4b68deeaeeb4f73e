"""What a report says of a set's balance: its cards, its pairs, and the check on the bots."""

from collections.abc import Sequence
from functools import partial

from asobiba.core.language import _, ngettext
from asobiba.lab.bbqp.balance import Balance
from asobiba.lab.bbqp.habits import BETTER_BY
from asobiba.lab.bbqp.links import Link
from asobiba.lab.bbqp.misjudging import habit_name, misjudgements, named
from asobiba.lab.bbqp.pairs import BROKEN_PAIR
from asobiba.lab.estimates import FEWEST_GAMES
from asobiba.lab.report.bbqp.cards import card_findings, card_section
from asobiba.lab.report.document import Chapters, Exhibit, Finding, Section, cut_short
from asobiba.lab.sifting import Sifted
from asobiba.render.charts import PERCENT, SIGNED, DataRow, Dataset, grid

_CLEARED_PAIRS = 5
"""How many the table shows below the broken ones."""


def balance_chapters(found: Balance, more: Sequence[Exhibit] = ()) -> Chapters:
    """`more` goes at the end of the cards' section."""
    findings = [_self_check_finding(found), *card_findings(found.cards)]
    sections = [card_section(found.cards, more)]
    if found.candidates:
        findings.append(_pairs_finding(found))
    if found.pairs:
        sections.append(_pairs_section(found))
    return Chapters(findings, [*sections, _self_check_section(found)])


def _pairs_finding(found: Balance) -> Finding:
    section, tried = "pairs" if found.pairs else "", len(found.pairs)
    broken = [
        _(
            "{pair} are worth {points} points more together than apart. A seat that is given both "
            "wins {rate} of its games.",
            pair=_pair_name(each),
            points=SIGNED.said(each.points),
            rate=PERCENT.said(each.won),
        )
        for each in found.broken_pairs
    ]
    doubts = [
        _("Past the line, but more games must tell: {cards}.", cards=_pair_name(each))
        for each in found.pairs
        if not each.is_past
        and each.points.value > BROKEN_PAIR
        and each.points.games >= FEWEST_GAMES
    ]
    if tried < found.candidates:
        coverage = _(
            "Of the {all} pairs that combos and skills link, the {tried} likeliest were tried. "
            "More games, or a deep run, try more.",
            all=found.candidates,
            tried=tried,
        )
    else:
        coverage = _("Every pair that combos and skills link was tried: {all} in all.", all=tried)
    evidence = [*cut_short(broken), *cut_short(doubts), coverage]
    if not broken:
        claim = _("No pair of cards is clearly broken.") if tried else _("No pair was tried.")
        return Finding(claim, evidence, section)
    claim = ngettext(
        "{n} pair of cards is broken: too strong together.",
        "{n} pairs of cards are broken: too strong together.",
        len(broken),
    )
    return Finding(claim, evidence, section, alert=True)


def _pairs_section(found: Balance) -> Section:
    rows = [
        DataRow(
            _pair_name(each),
            [SIGNED.of(each.points), PERCENT.of(each.won)],
            note=_trials(each.points.games),
            marks=[_("▲ Broken")] if each.is_past else [],
            key=" ".join(each.suspect.ids),
        )
        for each in found.pairs[: len(found.broken_pairs) + _CLEARED_PAIRS]
    ]
    columns = [_("Points more together than apart"), _("Win rate with both")]
    table = Dataset(_("The strongest pairs"), _("Pair"), columns, rows)
    method = _(
        "A seat is given both cards, each alone, and neither, in the same game with the same luck. "
        "▲ Broken: together they add over {points} points more to its lead than they do apart. The "
        "intervals are widened to hold for all the pairs at once, and a pair's trials stop as soon "
        "as it is unlikely to pass the line.",
        points=BROKEN_PAIR,
    )
    exhibit = Exhibit("pairs", table, partial(grid, bar_column=0), wide=True)
    return Section("pairs", _("Pairs of cards"), [exhibit], [method])


def _pair_name(pair: Sifted[Link]) -> str:
    link = pair.suspect
    return _("{one} and {other}", one=named(link.partner), other=named(link.payer))


def _trials(count: int) -> str:
    return ngettext("{n} trial", "{n} trials", count)


def _self_check_finding(found: Balance) -> Finding:
    if mistakes := [each.sentence for each in misjudgements(found)]:
        advice = _(
            "Verdicts that rest on these choices are withheld, and people may play this set-up "
            "differently. A card's worth comes from forced trials, so it still stands."
        )
        claim = _("The bots misjudge this set-up.")
        return Finding(claim, [*cut_short(mistakes), advice], "self-check", alert=True)
    if not found.is_checked:
        why = _("They choose at random, or were tried too seldom to tell.")
        return Finding(_("The bots were not checked."), [why], "self-check")
    if found.habits:
        evidence = _(
            "They take no card clearly too seldom or too often, and none of {count} simple changes "
            "of habit clearly beats them.",
            count=len(found.habits),
        )
    else:
        evidence = _(
            "Only their choice of cards was checked. Changes of habit are tried on “Easy” and "
            "“Normal” bots, in a run of 300 games or more."
        )
    return Finding(_("The self-check found no fault in the bots."), [evidence], "self-check")


def _self_check_section(found: Balance) -> Section:
    method = _(
        "Bots can be wrong, so each report checks them in two ways. The trials of cards show what "
        "overruling a bot's choice would have gained. And one seat changes one habit, against "
        "seats that do not: if it clearly finishes over {points} points ahead, the bots misjudge "
        "that.",
        points=BETTER_BY,
    )
    mark = _("▲ Beats the bots")
    habits = [
        DataRow(
            habit_name(each.suspect),
            [SIGNED.of(each.points), PERCENT.of(each.won)],
            note=_trials(each.points.games),
            marks=[mark] if each.is_past else [],
        )
        for each in found.habits
    ]
    columns = [_("Points ahead of the rivals"), _("Win rate")]
    table = Dataset(_("Changes of habit"), _("Habit"), columns, habits)
    draw = partial(grid, bar_column=0)
    exhibit = Exhibit("habits", table, draw, wide=True, folded=not found.better_habits)
    return Section("self-check", _("Checking the bots"), [exhibit] if habits else [], [method])
