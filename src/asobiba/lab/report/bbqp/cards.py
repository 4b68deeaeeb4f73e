"""What a report says of the cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from asobiba.core.language import _, ngettext
from asobiba.core.wording import few, listed
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.lab.bbqp.cards import DEAD_RATE, DOMINANT_LEAD, CardResult
from asobiba.lab.bbqp.misjudging import named
from asobiba.lab.report.document import Exhibit, Finding, Section, cut_short
from asobiba.render.bbqp.card_text import FLAG_MARKS, card_name, kind_name, short_text
from asobiba.render.charts import PERCENT, SIGNED, DataRow, Dataset, grid

_NAMED = 5
"""How many cards a doubt names."""
_EXTREMES = 3


def card_findings(results: Sequence[CardResult]) -> list[Finding]:
    dominant = [
        _(
            "{card} is worth {lead} points more than the middle card of its kind.",
            card=named(each.card),
            lead=SIGNED.said(each.lead),
        )
        for each in _strongest_first(results)
        if "dominant" in each.flags
    ]
    dead = [
        _(
            "{card} is taken from {rate} of the markets that offer it.",
            card=named(each.card),
            rate=PERCENT.said(each.taken),
        )
        for each in _least_taken_first(results)
        if "dead" in each.flags
    ]
    weak = [
        _(
            "{card} stands {lead} points from the middle pitmaster. Its holder wins {rate}.",
            card=named(each.card),
            lead=SIGNED.said(each.lead),
            rate=PERCENT.said(each.won),
        )
        for each in reversed(_strongest_first(results))
        if "dead" in each.flags and each.card.kind == Kind.PITMASTER
    ]
    traps = [
        _(
            "{card} is worth {worth} points to a seat that is made to take it.",
            card=named(each.card),
            worth=SIGNED.said(each.worth),
        )
        for each in reversed(_strongest_first(results))
        if "trap" in each.flags
    ]
    claims = {
        ngettext(
            "{n} card is dominant: too strong.",
            "{n} cards are dominant: too strong.",
            len(dominant),
        ): dominant,
        ngettext(
            "{n} card is dead: almost nobody takes it.",
            "{n} cards are dead: almost nobody takes them.",
            len(dead),
        ): dead,
        ngettext(
            "{n} card is a trap: it usually harms its taker.",
            "{n} cards are traps: they usually harm their takers.",
            len(traps),
        ): traps,
        ngettext(
            "{n} pitmaster is a dead weight: too weak.",
            "{n} pitmasters are dead weights: too weak.",
            len(weak),
        ): weak,
    }
    flagged = [
        Finding(claim, cut_short(lines), "cards", alert=True)
        for claim, lines in claims.items()
        if lines
    ]
    doubts = _doubts(results)
    if not flagged:
        return [Finding(_("No card is clearly dominant or dead."), doubts, "cards")]
    *others, last = flagged
    return [*others, replace(last, evidence=[*last.evidence, *doubts])]


def card_section(results: Sequence[CardResult], more: Sequence[Exhibit] = ()) -> Section:
    cards = CardSet(tuple(each.card for each in results))
    extremes = [
        *(each for each in results if each.flags),
        *_strongest_first(results)[:_EXTREMES],
        *_least_taken_first(results)[:_EXTREMES],
    ]
    in_order = sorted(results, key=lambda each: (each.card.kind, each.card.round))
    draw = partial(grid, bar_column=0)
    exhibits = [
        Exhibit(
            "notable-cards",
            _table(_("Cards that stand out"), list(dict.fromkeys(extremes)), cards, grouped=False),
            draw,
            _("Every flagged card, then the strongest and the least taken."),
            wide=True,
        ),
        Exhibit(
            "cards",
            _table(ngettext("{n} card in all", "All {n} cards", len(results)), in_order, cards),
            draw,
            _("The holder's win rate also reflects who took the card. Judge a card by its worth."),
            folded=True,
        ),
    ]
    method = _(
        "A card's worth is measured by experiment, since good dice win both the card and the game. "
        "A game is stopped as the first seat chooses from a market, and played to the end once for "
        "each card there, and once with the die sent to Appeal, all with the same luck. The worth "
        "is the points that the card added to that seat's final score."
    )
    flags = _(
        "▲ Dominant: worth over {lead} points more than the middle card of its kind (and round). "
        "▼ Dead: taken from under {rate}% of the markets that offer it. A card is flagged only if "
        "its whole interval, widened to allow for there being {cards} cards, is past the line.",
        lead=DOMINANT_LEAD,
        rate=round(DEAD_RATE * 100),
        cards=len(results),
    )
    withheld = _(
        "? Misjudged: overruling the bots about it clearly gains points. A card that is seldom "
        "taken is called dead only if the trials agree that it is not worth taking."
    )
    paragraphs = [method, flags, withheld]
    if pitmasters := [each for each in results if each.card.kind == Kind.PITMASTER]:
        exhibits.append(_pitmasters(pitmasters, cards))
    return Section("cards", _("Card balance"), [*exhibits, *more], paragraphs)


def _pitmasters(results: Sequence[CardResult], cards: CardSet) -> Exhibit:
    rows = [
        DataRow(
            card_name(each.card),
            [SIGNED.of(each.lead), PERCENT.of(each.won)],
            note=_face(each.card, cards),
            marks=[_(FLAG_MARKS[flag]) for flag in each.flags],
            key=each.card.id,
        )
        for each in results
    ]
    columns = [_("Points above the middle card"), _("Holder's win rate")]
    note = _(
        "Each deal is played once for every seat, passed round the table with the same luck. A "
        "pitmaster is dead if it is clearly over {lead} points below the middle one.",
        lead=DOMINANT_LEAD,
    )
    table = Dataset(_("Each pitmaster's strength"), _("Card"), columns, rows)
    return Exhibit("pitmasters", table, partial(grid, bar_column=0), note, wide=True)


def _doubts(results: Sequence[CardResult]) -> list[str]:
    """Why having no flag may not clear a card."""
    paper = [named(each.card) for each in results if each.card.is_paper]
    unflagged = [each for each in results if not each.flags and not each.card.is_paper]
    left = [each for each in unflagged if each.taken and each.taken.value < DEAD_RATE]
    suspects = [
        named(each.card)
        for each in unflagged
        if (each.lead and each.lead.value > DOMINANT_LEAD) or (each in left and each.rightly_passed)
    ]
    doubts = []
    if suspects:
        doubts.append(
            _("Past the line, but more games must tell: {cards}.", cards=few(suspects, _NAMED))
        )
    if spared := [named(each.card) for each in left if not each.rightly_passed]:
        doubts.append(
            _(
                "Seldom taken, but not called dead, as they may be worth taking: {cards}.",
                cards=few(spared, _NAMED),
            )
        )
    if untried := sum(each.lead is None for each in unflagged):
        doubts.append(
            ngettext(
                "{n} card was tried too seldom to measure. Play more games.",
                "{n} cards were tried too seldom to measure. Play more games.",
                untried,
            )
        )
    if paper:
        doubts.append(
            _(
                "The text of a paper card does nothing in play, so these get no verdict: {cards}.",
                cards=few(paper, _NAMED),
            )
        )
    return doubts


def _strongest_first(results: Sequence[CardResult]) -> list[CardResult]:
    leads = {each: each.lead.value for each in results if each.lead}
    return sorted(leads, key=lambda each: -leads[each])


def _least_taken_first(results: Sequence[CardResult]) -> list[CardResult]:
    rates = {each: each.taken.value for each in results if each.taken and not each.card.is_paper}
    return sorted(rates, key=lambda each: rates[each])


def _table(
    title: str, results: Sequence[CardResult], cards: CardSet, *, grouped: bool = True
) -> Dataset:
    columns = [
        _("Points above the middle card"),
        _("Taken when offered"),
        _("Worth in points"),
        _("Served when taken"),
        _("Holder's win rate"),
    ]
    rows = [
        DataRow(
            card_name(each.card),
            [
                SIGNED.of(each.lead),
                PERCENT.of(each.taken),
                SIGNED.of(each.worth),
                PERCENT.of(each.served),
                PERCENT.of(each.won),
            ],
            note=_face(each.card, cards)
            if grouped
            else listed([_group(each.card), _face(each.card, cards)]),
            marks=[_(FLAG_MARKS[flag]) for flag in each.flags],
            group=_group(each.card) if grouped else "",
            key=each.card.id,
        )
        for each in results
    ]
    return Dataset(title, _("Card"), columns, rows)


def _group(card: Card) -> str:
    if card.kind != Kind.MAIN:
        return kind_name(card.kind)
    return _("Main of round {number}", number=card.round)


def _face(card: Card, cards: CardSet) -> str:
    points = ngettext("{n} point", "{n} points", card.points) if card.points else ""
    return listed(filter(None, [short_text(card, cards), points]))
