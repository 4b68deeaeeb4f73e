"""Who is ahead, the boss or the employees, and what each rule does to that."""

from collections.abc import Mapping, Sequence
from math import inf

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import Answer, Chart, Claim, chart, reading, text, too_few
from asobiba.lab.findings.evidence import Evidence, less, size
from asobiba.lab.findings.jack.experiments import BASE, SEATS, SETUPS, USUAL_SEATS, at_table
from asobiba.render.charts import GAIN, PERCENT, DataRow, Dataset, Unit, grid
from asobiba.render.setup_text import changed_rules

_CHIPS = Unit(digits=3)


def setup_name(setup: str) -> str:
    changes = changed_rules("jack", SETUPS[setup])
    return listed(changes) or _("The author's rules")


def favoured(found: Evidence) -> Answer:
    gain = _exact_gain(found, BASE)
    sentence = gain.says(
        higher=N_(
            "The employee: one against one, with perfect play, the employee wins {share} of what "
            "is bet."
        ),
        lower=N_(
            "The boss: one against one, with perfect play, the employee loses {share} of what is "
            "bet."
        ),
        unclear=N_("Neither: one against one, with perfect play, the game is exactly even."),
        share=text(size(gain.estimate), PERCENT),
    )
    method = _(
        "The boss's role goes round the table, so over a whole match everyone has it equally often."
    )
    return Answer(
        sentence, [gain], [chart(_gain_title(), {_seats(2): gain.estimate}, GAIN)], method=method
    )


def seats(found: Evidence) -> Answer:
    gains = {count: found(at_table(BASE, count), "gain") for count in SEATS}
    two, most = found.solved(BASE, "gain"), gains[SEATS[-1]]
    # `hard` needs no games for two seats, where it plays perfectly.
    change = Claim(
        _("Change from 2 seats to {seats}", seats=SEATS[-1]), less(most, gains[2] or two), GAIN
    )
    sentence = change.says(
        higher=N_(
            "More seats help the employees: their gain goes from {two} with 2 seats to {most} with "
            "{seats}."
        ),
        lower=N_(
            "More seats help the boss: the employees' gain goes from {two} with 2 seats to {most} "
            "with {seats}."
        ),
        unclear=N_(
            "Not clearly: the employees' gain is {two} with 2 seats and {most} with {seats}."
        ),
        two=text(gains[2], GAIN),
        most=text(most, GAIN),
        seats=SEATS[-1],
    )
    figures = {_("{n} seats, perfect play", n=2): two} | {
        _seats(count): gain for count, gain in gains.items()
    }
    method = _(
        "Normal bots play every seat, with equal bets. The first two bars show how near they come "
        "to perfect play. A boss has one hand to set against all the employees' hands."
    )
    claims = [change, *(Claim(_seats(count), gains[count], GAIN) for count in SEATS[1:])]
    return Answer(sentence, claims, [chart(_gain_title(), figures, GAIN)], method=method)


def boss_choice(found: Evidence) -> Answer:
    free, bound = (found.solved(setup, "gain") for setup in (BASE, "bound_boss"))
    sentence = _(
        "It is worth {worth} chips for each chip bet: against a boss who must stop, the employee's "
        "gain goes from {free} to {bound}.",
        worth=text(less(bound, free), _CHIPS),
        free=text(free, GAIN),
        bound=text(bound, GAIN),
    )
    return _compared(found, ["bound_boss"], sentence)


def kings(found: Evidence) -> Answer:
    without, kept = (found.solved(setup, "gain") for setup in (BASE, "kings"))
    sentence = Claim("", less(size(without), size(kept)), GAIN).says(
        higher=N_(
            "No: one against one, the employee's gain is {kept} with the kings, and further from "
            "even, {without}, without them."
        ),
        lower=N_(
            "It helps: one against one, the employee's gain is {kept} with the kings, and nearer "
            "to even, {without}, without them."
        ),
        unclear=N_(
            "It changes nothing: one against one, the employee's gain is {kept} with the kings and "
            "{without} without them."
        ),
        kept=text(kept, GAIN),
        without=text(without, GAIN),
    )
    return _compared(found, ["kings"], sentence)


def five_and_nine(found: Evidence) -> Answer:
    setups = ["five", "nine", "five_and_nine"]
    five, nine, both = (_change(found, setup) for setup in setups)
    sentence = _(
        "One against one, the 5s move the employee's gain by {five}, the 9s by {nine}, and both by "
        "{both}.",
        five=five.text,
        nine=nine.text,
        both=both.text,
    )
    return _compared(found, setups, sentence)


def jokers(found: Evidence) -> Answer:
    effect = Claim("", less(*(found.solved(setup, "gain") for setup in (BASE, "no_jokers"))), GAIN)
    sentence = effect.says(
        higher=N_(
            "They help the employee, whose gain they move by {figure} one against one, and they "
            "turn {share} of those rounds into overtime."
        ),
        lower=N_(
            "They help the boss, moving the employee's gain by {figure} one against one, and they "
            "turn {share} of those rounds into overtime."
        ),
        unclear=N_(
            "They favour neither side one against one, and they turn {share} of those rounds into "
            "overtime."
        ),
        share=text(found(at_table(BASE, 2), "overtime"), PERCENT),
    )
    overtime = {_seats(count): found(at_table(BASE, count), "overtime") for count in SEATS}
    more = chart(_("Rounds in overtime"), overtime, PERCENT)
    return _compared(found, ["one_joker", "no_jokers"], sentence, more)


def payout(found: Evidence) -> Answer:
    usual, plain = (found.solved(setup, "gain") for setup in (BASE, "plain_payout"))
    sentence = _(
        "One against one, it moves the employee's gain by {worth}, from {plain} to {usual}.",
        worth=text(less(usual, plain), GAIN),
        plain=text(plain, GAIN),
        usual=text(usual, GAIN),
    )
    return _compared(found, ["plain_payout", "double_payout"], sentence)


def most_even(found: Evidence) -> Answer:
    pairs = {setup: found.solved(setup, "gain") for setup in SETUPS}
    tables = {setup: found(at_table(setup, USUAL_SEATS), "gain") for setup in SETUPS}
    for_two, for_table = nearest_even(pairs), nearest_even(tables)
    sentence = _(
        "Of those tried, “{pair}” comes nearest to even for two ({two}), and “{table}” for {seats} "
        "seats ({more}).",
        pair=setup_name(for_two),
        two=text(pairs[for_two], GAIN),
        table=setup_name(for_table),
        seats=USUAL_SEATS,
        more=text(tables[for_table], GAIN),
    )
    return _compared(found, [setup for setup in SETUPS if setup != BASE], sentence)


def nearest_even(gains: Mapping[str, Estimate | None]) -> str:
    return min(gains, key=lambda setup: abs(gain.value) if (gain := gains[setup]) else inf)


def _compared(found: Evidence, setups: Sequence[str], sentence: str, *more: Chart) -> Answer:
    """Each set-up beside the author's rules: solved for two, and played at a usual table."""
    columns = [_("{n} seats, perfect play", n=2), _("{n} seats, Normal bots", n=USUAL_SEATS)]
    rows, claims = [], []
    for setup in (BASE, *setups):
        name = setup_name(setup)
        gains = [found.solved(setup, "gain"), found(at_table(setup, USUAL_SEATS), "gain")]
        rows.append(DataRow(name, [reading(gain, GAIN) for gain in gains]))
        claims += [
            Claim(_("{figure} ({interval})", figure=name, interval=column), gain, GAIN)
            for column, gain in zip(columns, gains, strict=True)
        ]
    if any(claim.verdict == "too_few" for claim in claims):
        sentence = too_few()
    return Answer(
        sentence, claims, [Chart(Dataset(_gain_title(), _("Rules"), columns, rows), grid), *more]
    )


def _exact_gain(found: Evidence, setup: str) -> Claim:
    return Claim(_gain_title(), found.solved(setup, "gain"), GAIN)


def _change(found: Evidence, setup: str) -> Claim:
    return Claim(
        setup_name(setup), less(found.solved(setup, "gain"), found.solved(BASE, "gain")), GAIN
    )


def _gain_title() -> str:
    return _("Employee's gain for each chip bet")


def _seats(count: int) -> str:
    return _("{n} seats", n=count)
