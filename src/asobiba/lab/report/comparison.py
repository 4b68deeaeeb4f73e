"""A comparison's report: each set-up against the first."""

from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.lab.comparing import ComparedFigure, Comparison
from asobiba.lab.report.document import Exhibit, Finding, Report, Section, cut_short, run_facts
from asobiba.lab.report.games import REPORTERS
from asobiba.render.bbqp.card_changes import CardChange, card_changes
from asobiba.render.charts import DataRow, Dataset, Unit, grid
from asobiba.render.rulebook import rulebook
from asobiba.render.setup_text import bot_name, house_rules

_VERDICTS = {"higher": N_("▲ Higher"), "lower": N_("▼ Lower"), "withheld": N_("? Withheld")}
_SENTENCES = {
    "higher": N_("▲ {measure}: up from {old} to {new}, a change of {change}."),
    "lower": N_("▼ {measure}: down from {old} to {new}, a change of {change}."),
}


def comparison_report(result: Comparison) -> Report:
    base, *others = result.variants
    facts = run_facts(result.finding.games, result.finding.bots, result.seed, result.practice)
    if result.second:
        facts.append((_("Repeated with"), listed(map(bot_name, result.second.bots))))
    places = range(len(others))
    return Report(
        title=_("{game}: comparison with “{base}”", game=rulebook(result.game).title, base=base),
        facts=[*facts, *setup_facts(result)],
        findings=[
            *(_finding(result, place) for place in places),
            *filter(None, (_cards_finding(result, place) for place in places)),
            *_self_check(result),
        ],
        sections=[*(_section(result, place) for place in places), _side_by_side(result)],
        cancelled=result.cancelled,
    )


def setup_facts(result: Comparison) -> list[tuple[str, str]]:
    """The seats, cards and changed options that all the set-ups share, and then each one's own."""
    options = [house_rules(each.game, each.seats, each.rules) for each in result.setups]
    others = [
        [(_("Number of players"), str(each.seats)), *REPORTERS[each.game].facts(each)]
        for each in result.setups
    ]
    shared, base_rules = (
        [fact for fact in by_setup[0] if all(fact in each for each in by_setup)]
        for by_setup in (others, options)
    )
    facts = [*shared, (_("Base rules"), _in_a_line(base_rules) or _("No option changed"))]
    for name, its_others, its_options in zip(result.variants, others, options, strict=True):
        own = [fact for fact in its_others + its_options if fact not in shared + base_rules]
        facts.append((_("“{title}”", title=name), _in_a_line(own) or _("No other change")))
    return facts


def changed_cards(result: Comparison, place: int) -> list[CardChange]:
    """How the cards of `setups[place + 1]` differ from those of the first set-up."""
    base, other = result.setups[0].cards, result.setups[place + 1].cards
    return card_changes(base, other) if base else []


def _cards_finding(result: Comparison, place: int) -> Finding | None:
    if not (changes := changed_cards(result, place)):
        return None
    claim = ngettext(
        "“{variant}” differs from “{base}” in {n} card.",
        "“{variant}” differs from “{base}” in {n} cards.",
        len(changes),
        base=result.variants[0],
        variant=result.variants[place + 1],
    )
    scope = _(
        "A comparison measures the game as a whole, where a change to one card may not show. "
        "To see what each card is worth, playtest both."
    )
    return Finding(claim, [*cut_short([*map(str, changes)]), scope], _id(place))


def _cards_exhibit(changes: list[CardChange], place: int) -> Exhibit:
    rows = [
        DataRow(
            change.name,
            [
                listed(f"{cell.heading} {cell.before}" for cell in change.cells),
                listed(f"{cell.heading} {cell.after}" for cell in change.cells),
            ],
            note=change.kind_name,
            key=change.card.id,
        )
        for change in changes
    ]
    table = Dataset(_("Cards that differ"), _("Card"), [_("Before"), _("After")], rows)
    return Exhibit(f"{_id(place)}-cards", table, grid, wide=True, folded=True)


def _in_a_line(facts: list[tuple[str, str]]) -> str:
    return listed(_("{title}: {figure}", title=title, figure=value) for title, value in facts)


def _finding(result: Comparison, place: int) -> Finding:
    names = {"base": result.variants[0], "variant": result.variants[place + 1]}
    clear = [
        _sentence(row, place, result.holds(key, place))
        for key, row in result.finding.rows.items()
        if row.differences[place].verdict in _SENTENCES
    ]
    withheld = [
        _(
            "{measure}: no verdict, as the difference may come from the bots' mistakes.",
            measure=row.title,
        )
        for row in result.finding.rows.values()
        if row.differences[place].verdict == "withheld"
    ]
    if not clear:
        claim = _("“{variant}” shows no clear difference from “{base}”.", **names)
        caveat = _("A small difference could still be there. More games would narrow it down.")
        return Finding(claim, [*withheld, caveat], _id(place))
    claim = ngettext(
        "“{variant}” clearly differs from “{base}” in {n} way.",
        "“{variant}” clearly differs from “{base}” in {n} ways.",
        len(clear),
        **names,
    )
    return Finding(claim, [*clear, *withheld], _id(place))


def _self_check(result: Comparison) -> list[Finding]:
    if all(each is None for each in result.finding.misjudged):
        return []
    found = [
        Finding(
            _("The bots misjudge “{variant}”.", variant=name),
            cut_short([each.sentence for each in mistakes]),
            alert=True,
        )
        for name, mistakes in zip(result.variants, result.finding.misjudged, strict=True)
        if mistakes
    ]
    evidence = _("In no set-up did forced trials show a clearly better way to play.")
    return found or [Finding(_("The self-check found no fault in the bots."), [evidence])]


def _sentence(row: ComparedFigure, place: int, holds: bool | None) -> str:
    difference = row.differences[place]
    old, new = (_unit(row).of(row.values[variant]) for variant in (0, place + 1))
    sentence = _(
        _SENTENCES[difference.verdict],
        measure=row.title,
        old=old and old.text,
        new=new and new.text,
        change=_unit(row, signed=True).said(difference.estimate),
    )
    if holds is None:
        return sentence
    if holds:
        return sentence + _(" It holds with the second bot.")
    return sentence + _(" The second bot does not confirm it.")


def _section(result: Comparison, place: int) -> Section:
    base, variant = result.variants[0], result.variants[place + 1]
    columns = [_("Difference"), base, variant]
    exhibits = []
    for suffix, finding in {"": result.finding, "-second-bot": result.second}.items():
        if finding is None:
            continue
        rows = [_difference(row, place) for row in finding.rows.values()]
        title = _("Played by “{bots}” bots", bots=listed(map(bot_name, finding.bots)))
        table = Dataset(title, _("Measure"), columns, rows)
        exhibits.append(Exhibit(_id(place) + suffix, table, grid, wide=True, folded=bool(suffix)))
    if changes := changed_cards(result, place):
        exhibits.append(_cards_exhibit(changes, place))
    method = _(
        "A difference between rates is in percentage points. The intervals of the differences are "
        "widened to hold all at once, so set-ups that are the same seldom show any clear one."
    )
    title = _("“{variant}” against “{base}”", variant=variant, base=base)
    return Section(_id(place), title, exhibits, [] if place else [method])


def _difference(row: ComparedFigure, place: int) -> DataRow:
    difference = row.differences[place]
    values = (_unit(row).of(row.values[variant]) for variant in (0, place + 1))
    cells = [_unit(row, signed=True).of(difference.estimate), *values]
    if difference.verdict == "unclear":
        return DataRow(row.title, cells, note=_("No clear difference"))
    return DataRow(row.title, cells, marks=[_(_VERDICTS[difference.verdict])])


def _side_by_side(result: Comparison) -> Section:
    rows = [
        DataRow(row.title, [*map(_unit(row).of, row.values)])
        for row in result.finding.rows.values()
    ]
    table = Dataset(_("Every set-up's figures"), _("Measure"), result.variants, rows)
    return Section("all", _("Side by side"), [Exhibit("side-by-side", table, grid, wide=True)])


def _unit(row: ComparedFigure, *, signed: bool = False) -> Unit:
    if row.is_rate:
        return Unit(percent=True, signed=signed)
    is_small = all(abs(each.value) < 1 for each in row.values if each)
    return Unit(3 if is_small else 2, signed=signed)


def _id(place: int) -> str:
    return f"difference-{place + 1}"
