"""What a report says of the ways to win, and of how tense the games are."""

from collections.abc import Sequence
from functools import partial

from asobiba.core.language import N_, _, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.words import tag_word
from asobiba.lab.bbqp.strategies import StrategyResult
from asobiba.lab.bbqp.tension import CLOSE_CALL, STAKE, Tension
from asobiba.lab.estimates import Estimate, side_of
from asobiba.lab.report.document import Exhibit, Finding, Section
from asobiba.render.bbqp.card_text import suit_name
from asobiba.render.charts import PERCENT, DataRow, Dataset, Unit, bars, even_share, paired_bars

VIABLE = 0.5
"""A strategy is a way to win if it wins over this much of a fair share."""
_FEASIBLE = 0.25
"""A seat that follows its strategy more seldom than this is mostly playing freely."""
_FINE = Unit(digits=2)

_AIMS = {
    "variety": N_("Mains of different suits"),
    "quality": N_("The most quality"),
    "appeal": N_("The most appeal"),
    "growth": N_("The largest dice"),
    "items": N_("The most items"),
}
_CHOICES = {
    "worker": N_("Which die to roll"),
    "area": N_("Where to place it"),
    "take": N_("What to take"),
}


def strategy_name(name: str) -> str:
    sort, _colon, word = name.partition(":")
    if sort == "suit":
        return _("A plate built on {suit}", suit=suit_name(word))
    return _("The most #{tag} cards", tag=tag_word(word)) if sort == "tag" else _(_AIMS[name])


def strategy_findings(results: Sequence[StrategyResult], seats: int) -> list[Finding]:
    fair, among = 1 / seats, len(results)
    feasible = [each for each in results if each.followed and each.followed.value >= _FEASIBLE]
    elusive = [each for each in results if side_of(each.followed, _FEASIBLE) < 0]
    viable = [each for each in feasible if side_of(each.win_rate, VIABLE * fair, among) > 0]
    losing = [each for each in results if side_of(each.win_rate, VIABLE * fair, among) < 0]
    ruling = [each for each in feasible if side_of(each.win_rate, fair, among) > 0]
    undecided = [each for each in results if each not in viable + losing + elusive]
    sentences = {
        N_("Clearly winning over {rate} of games, half of a fair share: {strategies}."): viable,
        N_("Clearly winning under {rate}: {strategies}."): losing,
        N_("Not clearly over or under {rate}: {strategies}."): undecided,
    }
    evidence = [
        _(sentence, rate=PERCENT.text(VIABLE * fair), strategies=_named(group))
        for sentence, group in sentences.items()
        if group
    ]
    if elusive:
        evidence.append(
            _("Seldom within reach, even when tried: {strategies}.", strategies=_named(elusive))
        )
    if len(viable) > 1:
        claim = _(
            "There are different ways to win: {count} of {all} strategies hold their own.",
            count=len(viable),
            all=among,
        )
    else:
        claim = _("These games do not show that there are different ways to win.")
    return [*_ruling_findings(ruling, fair), Finding(claim, evidence, "strategies")]


def _ruling_findings(ruling: Sequence[StrategyResult], fair: float) -> list[Finding]:
    if not ruling:
        return []
    claim = ngettext("{n} strategy beats free play.", "{n} strategies beat free play.", len(ruling))
    evidence = [
        _(
            "A seat that commits to “{strategy}” wins {rate} of games. A fair share is {even}.",
            strategy=strategy_name(each.name),
            rate=PERCENT.said(each.win_rate),
            even=PERCENT.text(fair),
        )
        for each in ruling
    ]
    caveat = _(
        "Free bots could have done the same, so they underrate it, and it may be too strong."
    )
    return [Finding(claim, [*evidence, caveat], "strategies", alert=True)]


def _named(results: Sequence[StrategyResult]) -> str:
    return listed(_("“{title}”", title=strategy_name(each.name)) for each in results)


def strategy_table(rows: Sequence[DataRow], *more_columns: str) -> Dataset:
    columns = [_("Wins when committed to it"), _("Free winners who followed it"), *more_columns]
    title = _("Each strategy's wins, and its share of the winners")
    return Dataset(title, _("Strategy"), columns, rows)


def strategy_section(results: Sequence[StrategyResult], seats: int) -> Section:
    best_first = sorted(results, key=lambda each: -each.win_rate.value if each.win_rate else 0)
    rows = [
        DataRow(
            strategy_name(each.name),
            [PERCENT.of(each.win_rate), PERCENT.of(each.share), PERCENT.of(each.followed)],
            _("Achieved in {rate} of tries", rate=Unit(0, percent=True).text(each.followed.value))
            if each.followed
            else "",
            key=each.name,
        )
        for each in best_first
    ]
    table = strategy_table(rows, _("Achieved"))
    explanation = _(
        "One “Normal” bot commits to a strategy against free ones: it gives up points for its aim, "
        "and otherwise plays its best. Being tied to a plan has a cost, so a sound strategy wins a "
        "little under a fair share. A winner can follow several strategies at once."
    )
    exhibit = Exhibit("strategies", table, partial(paired_bars, line=even_share(seats)), wide=True)
    return Section("strategies", _("Ways to win"), [exhibit], [explanation])


def tension_findings(tension: Tension) -> list[Finding]:
    evidence = [
        _(
            "{matter} of decisions matter, and {crowded} of the dice that compete are crowded out.",
            matter=PERCENT.said(tension.decisions_matter),
            crowded=PERCENT.said(tension.crowded_out),
        )
    ]
    if tension.lead_changes is None or tension.comebacks is None:
        return [Finding(line, [], "tension") for line in evidence if tension.decisions_matter]
    claim = _(
        "{rate} of winners were behind before the last round.", rate=PERCENT.said(tension.comebacks)
    )
    changes = _("The lead changes {times} times a game.", times=_FINE.said(tension.lead_changes))
    return [Finding(claim, [changes, *evidence], "tension")]


def tension_section(tension: Tension, seats: int) -> Section:
    decisions = {
        _("All decisions"): tension.decisions_matter,
        **{_(_CHOICES[word]): rate for word, rate in tension.matter_by_choice.items()},
        _("Close calls"): tension.close_calls,
    }
    stakes = _(
        "A decision matters if the bot rates its best move at least {stake} points above the "
        "average of the others. In a close call, the next best is also within {gap}.",
        stake=STAKE,
        gap=CLOSE_CALL,
    )
    upsets = _("Winners who were behind before the last round, and who were last half-way through.")
    exhibits = [
        Exhibit("decisions", _listing(_("Decisions that matter"), decisions), note=stakes),
        Exhibit("upsets", _upsets(tension), note=upsets),
    ]
    if tension.leader_wins:
        leaders = {_("After round {number}", number=n): it for n, it in tension.leader_wins.items()}
        table = _listing(_("Leaders who go on to win"), leaders)
        note = _("The lead goes by each seat's best plate and its quality, before clashes.")
        changes = {pgettext("lead changes", "In a game"): tension.lead_changes}
        exhibits += [
            Exhibit("leaders", table, partial(bars, line=even_share(seats)), note),
            Exhibit("lead-changes", _listing(_("Changes of lead"), changes, _FINE)),
        ]
    return Section("tension", _("Tension"), exhibits)


def _upsets(tension: Tension) -> Dataset:
    rates = {
        _("Won from behind"): tension.comebacks,
        _("Won from last place"): tension.from_last,
        _("Dice crowded out"): tension.crowded_out,
    }
    return _listing(_("Comebacks and setbacks"), rates)


def _listing(title: str, estimates: dict[str, Estimate | None], unit: Unit = PERCENT) -> Dataset:
    return Dataset.listing(title, _("Measure"), {key: unit.of(it) for key, it in estimates.items()})
