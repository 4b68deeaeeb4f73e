"""BBQP's chapters."""

from collections.abc import Mapping
from functools import partial

from asobiba.core.language import _, ngettext, pgettext
from asobiba.core.wording import few
from asobiba.games.bbqp.cards.built_in import BUILT_IN_SETS, STARTER
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.lab.bbqp.counting import TOP_VALUE
from asobiba.lab.bbqp.measures import Areas, BbqpMeasures, ByArea, Dice, Plates, Quality
from asobiba.lab.estimates import Estimate, is_above, side_of
from asobiba.lab.plan import Setup
from asobiba.lab.report.bbqp.balance import balance_chapters
from asobiba.lab.report.bbqp.strategies import (
    strategy_findings,
    strategy_section,
    tension_findings,
    tension_section,
)
from asobiba.lab.report.document import Chapters, Exhibit, Finding, Section
from asobiba.render.bbqp.card_text import area_name, effect_name, suit_name
from asobiba.render.bbqp.score_text import ordinal, source_name
from asobiba.render.charts import NUMBER, PERCENT, SIGNED, DataRow, Dataset, Unit, grid, heat

_NEGLECTED = 0.02
"""An area that gets a smaller share of the dice is hardly part of the game."""
_FINE = Unit(digits=2)


def facts(setup: Setup) -> list[tuple[str, str]]:
    changes = _changes_from_built_in(setup.cards)
    if setup.cards_name:
        changes = _("{name} ({changes})", name=setup.cards_name, changes=changes)
    return [(_("Card set used"), changes)]


def unit(setup: Setup) -> str:
    return pgettext("a score's unit", "points")


def amount(setup: Setup, figure: str) -> str:
    if figure == "1":
        return ngettext("{n} point", "{n} points", 1)
    return _("{figure} points", figure=figure)


def chapters(setup: Setup, measures: BbqpMeasures) -> Chapters:
    balance = balance_chapters(measures, _card_groups(measures))
    findings = [
        *balance.findings,
        # Where the bots put their dice says nothing of the areas, if another habit beats them.
        *([] if measures.better_habits else _area_findings(measures.areas)),
        *strategy_findings(measures.strategies, setup.seats),
        *tension_findings(measures.tension),
        *_source_findings(measures.plates),
        _plates_finding(measures.plates),
    ]
    sections = [
        *balance.sections,
        strategy_section(measures.strategies, setup.seats),
        tension_section(measures.tension, setup.seats),
        _points(measures.plates, measures.quality),
        _areas(measures.areas),
        _dice(measures.dice),
    ]
    return Chapters(findings, sections)


def _changes_from_built_in(cards: CardSet) -> str:
    """From the built-in set that it is most like."""
    changes = {each: _differing(cards, each.cards) for each in (STARTER, *BUILT_IN_SETS.values())}
    nearest, changed = min(changes.items(), key=lambda pair: len(pair[1]))
    if not changed:
        return _(nearest.title)
    return ngettext(
        "{n} card differs from {set}: {cards}",
        "{n} cards differ from {set}: {cards}",
        len(changed),
        set=_(nearest.title),
        cards=few(changed),
    )


def _differing(cards: CardSet, others: CardSet) -> list[str]:
    """The ids, with a card's copies as one."""
    ours, theirs = cards.by_id, others.by_id
    differing = (card for card in ours | theirs if ours.get(card) != theirs.get(card))
    return list(dict.fromkeys(card.partition(".")[0] for card in differing))


def _area_findings(areas: Areas) -> list[Finding]:
    return [
        Finding(
            _("Hardly anyone uses the area “{area}”.", area=area_name(area)),
            [_("It gets {share} of the dice.", share=PERCENT.said(share))],
            "areas",
            alert=True,
        )
        for area, share in areas.use.items()
        if side_of(share, _NEGLECTED, among=len(areas.use)) < 0
    ]


def _source_findings(plates: Plates) -> list[Finding]:
    points = {source_name(source): each for source, each in plates.sources.items() if each}
    first, second, *_rest = sorted(points, key=lambda name: -points[name].value)
    if not is_above(points[first], points[second], among=len(points)):
        return []
    evidence = _(
        "They give a seat {points} points. Next is “{second}”, with {fewer}.",
        points=NUMBER.said(points[first]),
        second=second,
        fewer=NUMBER.said(points[second]),
    )
    return [Finding(_("The most points come from “{source}”.", source=first), [evidence], "points")]


def _plates_finding(plates: Plates) -> Finding:
    evidence = _(
        "{clashed} of plates lose points to a clash, and {bare} have no main.",
        clashed=PERCENT.said(plates.clashed),
        bare=PERCENT.said(plates.no_main),
    )
    decides = PERCENT.said(plates.source_decides["clashes"])
    return Finding(
        _("Clashes change the winner in {rate} of games.", rate=decides), [evidence], "points"
    )


def _card_groups(measures: BbqpMeasures) -> list[Exhibit]:
    mains = Dataset(
        _("Mains by round"),
        _("Round"),
        [_("Worth in points"), _("Taken when offered"), _("Served when taken")],
        [
            DataRow(
                _round(n), [SIGNED.of(each.worth), PERCENT.of(each.taken), PERCENT.of(each.served)]
            )
            for n, each in measures.mains_by_round.items()
        ],
    )
    suits = {suit_name(suit): rate for suit, rate in measures.winning_suits.items()}
    effects = {effect_name(effect): rate for effect, rate in measures.winning_effects.items()}
    return [
        Exhibit("mains-by-round", mains, partial(grid, bar_column=0), wide=True),
        _bars("winning-suits", _("Winners who served each suit"), suits),
        _bars("winning-items", _("Winners who held each kind of item"), effects),
    ]


def _points(plates: Plates, quality: Quality) -> Section:
    scoring = [
        source for source, each in plates.sources.items() if each and (each.low or each.high)
    ]
    sources = {source_name(source): plates.sources[source] for source in scoring}
    decides = {source_name(source): plates.source_decides[source] for source in scoring}
    troubles = {
        _("Plates without a main"): plates.no_main,
        _("Plates with a clash"): plates.clashed,
        _("Good and bad counters that cancel out"): quality.cancelled,
    }
    clashes = {ordinal(n): lost for n, lost in enumerate(plates.clashes_by_place, start=1)}
    counters = {
        _("Good counters"): quality.good,
        _("Bad counters"): quality.bad,
        _("Rounds with the fire untended"): quality.untended,
    }
    exhibits = [
        _bars("sources", _("A seat's points, by source"), sources, SIGNED),
        _bars(
            "deciders",
            _("What changes the winner"),
            {**decides, area_name("appeal"): plates.appeal_decides},
            note=_("Games in which the same plates would have another winner without it."),
        ),
        _bars("plates", _("What goes wrong on a plate"), troubles),
        _bars("clashes", _("Points lost to clashes, by order of judging"), clashes, _FINE),
        _bars("quality", _("Quality, for a seat in a game"), counters, _FINE),
    ]
    return Section("points", _("Where the points come from"), exhibits)


def _areas(areas: Areas) -> Section:
    use, worth = (
        {_round(number): each for number, each in by_round.items()}
        for by_round in (areas.use_by_round, areas.worth_by_round)
    )
    pits = {_("All seats"): areas.took_pit, _("Winners"): areas.winner_took_pit}
    exhibits = [
        _bars("area-use", _("Share of the dice placed"), _named(areas.use)),
        _bars("crowded-out", _("Dice crowded out"), _named(areas.shut_out)),
        _heat("area-use-by-round", _("Where dice go, by round"), _("Round"), use),
    ]
    if areas.use_by_value:
        by_value = {_value(value): each for value, each in areas.use_by_value.items()}
        title = _("Where dice go, by what they show")
        exhibits.append(_heat("area-use-by-value", title, _("Die value"), by_value))
    exhibits += [
        _heat(
            "area-worth",
            _("Points gained by sending one die there"),
            _("Round"),
            {_("Whole game"): areas.worth, **worth},
            SIGNED,
            _("Against the bot's own choice for that die, in the same game with the same luck."),
        ),
        _bars("pits", _("Seats that take a pit"), pits),
    ]
    return Section("areas", _("Work areas"), exhibits)


def _dice(dice: Dice) -> Section:
    sides = {_round(number): each for number, each in dice.sides_by_round.items()}
    growth = {
        _("Growths for each seat"): dice.growths,
        _("Points for one more pip"): dice.pip_worth,
    }
    by_value = {_value(value): each for value, each in dice.success_by_value.items()}
    by_turn = {_("Die {number}", number=n): each for n, each in dice.success_by_turn.items()}
    exhibits = [
        _bars("dice-sizes", _("Mean number of sides, by round"), sides, _FINE),
        _bars("growth", _("Growth, and what a pip is worth"), growth, _FINE),
        _bars("success-by-value", _("Dice that take something, by value"), by_value),
        _bars("success-by-turn", _("Dice that take something, by order placed"), by_turn),
    ]
    return Section("dice", _("Dice and their growth"), exhibits)


def _bars(
    name: str,
    title: str,
    estimates: Mapping[str, Estimate | None],
    unit: Unit = PERCENT,
    note: str = "",
) -> Exhibit:
    cells = {label: unit.of(estimate) for label, estimate in estimates.items()}
    return Exhibit(name, Dataset.listing(title, _("Measure"), cells), note=note)


def _heat(
    name: str,
    title: str,
    corner: str,
    by_label: Mapping[str, ByArea],
    unit: Unit = PERCENT,
    note: str = "",
) -> Exhibit:
    columns = list(_named(next(iter(by_label.values()))))
    rows = [DataRow(label, [*map(unit.of, each.values())]) for label, each in by_label.items()]
    return Exhibit(name, Dataset(title, corner, columns, rows), heat, note, wide=True)


def _named(by_area: ByArea) -> dict[str, Estimate | None]:
    return {area_name(area): estimate for area, estimate in by_area.items()}


def _round(number: int) -> str:
    return _("Round {number}", number=number)


def _value(value: int) -> str:
    return _("{value} or more", value=value) if value == TOP_VALUE else str(value)
