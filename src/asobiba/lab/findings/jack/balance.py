"""Who is ahead, the boss or the employees, and what each rule does to that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import (
    CHANGE,
    NEAR_RATE,
    Answer,
    Chart,
    Claim,
    chart,
    paragraph,
    reading,
    text,
    too_few,
)
from asobiba.lab.findings.evidence import Evidence, less, size
from asobiba.lab.findings.jack.experiments import (
    BASE,
    OWN_BETS,
    SEATS,
    SETUPS,
    USUAL_SEATS,
    at_table,
)
from asobiba.lab.findings.seats import first_seats_lead, lead_claim, seat_order, wins_chart
from asobiba.render.charts import PERCENT, DataRow, Dataset, Unit, grid
from asobiba.render.setup_text import changed_rules

RETURN = Unit(percent=True, signed=True)
"""An employee's average gain, as a share of the bet."""
_NEAR_RETURN = 0.01


def setup_name(setup: str) -> str:
    changes = changed_rules("jack", SETUPS[setup])
    return listed(changes) or _("The author's rules")


def outcome(gain: Estimate | None) -> str:
    """`loses 4.7%`, for a sentence about an employee's bet."""
    share = text(size(gain), PERCENT)
    if gain and gain.value < 0:
        return _("loses {share}", share=share)
    return _("gains {share}", share=share)


def gain_title() -> str:
    return _("Employee's average gain, as a share of the bet")


def favoured(found: Evidence) -> Answer:
    gain = Claim(gain_title(), found.solved(BASE, "gain"), RETURN)
    sentence = gain.says(
        higher=N_(
            "The employee is. One against one, with both playing perfectly, the employee gains "
            "{amount} of the bet on average."
        ),
        lower=N_(
            "The boss is. One against one, with both playing perfectly, the employee loses "
            "{amount} of the bet on average."
        ),
        unclear=N_("Neither is. One against one, with both playing perfectly, the game is even."),
    )
    method = _(
        "The boss's role goes round the table, so over a whole match everyone has it equally often."
    )
    charts = [chart(gain_title(), {_seats(2): gain.estimate}, RETURN)]
    return Answer(sentence, [gain], charts, method=method)


def seats(found: Evidence) -> Answer:
    gains = {count: found(at_table(BASE, count), "gain") for count in SEATS}
    two, most = found.solved(BASE, "gain"), gains[SEATS[-1]]
    # `hard` needs no games for two seats, where it plays perfectly.
    change = Claim(
        _("Change from 2 seats to {seats}", seats=SEATS[-1]),
        less(most, gains[2] or two),
        RETURN,
        checked_within=_NEAR_RETURN,
    )
    sentence = change.says(
        higher=N_(
            "More seats help the employees. An employee {two} of the bet with 2 seats, and {most} "
            "with {seats}."
        ),
        lower=N_(
            "More seats help the boss. An employee {two} of the bet with 2 seats, and {most} with "
            "{seats}."
        ),
        unclear=N_(
            "It does not clearly change. An employee {two} of the bet with 2 seats, and {most} "
            "with {seats}."
        ),
        two=outcome(gains[2]),
        most=outcome(most),
        seats=SEATS[-1],
    )
    figures = {_("{n} seats, perfect play", n=2): two} | {
        _seats(count): gain for count, gain in gains.items()
    }
    method = _(
        "Normal bots play every seat, with equal bets. The first two bars show how near they come "
        "to perfect play. A boss has one hand to set against all the employees' hands."
    )
    *smaller, largest = (
        Claim(_("Employee's gain with {n} seats", n=count), gains[count], RETURN)
        for count in SEATS[1:]
    )
    claims = [change, *smaller, replace(largest, checked_within=_NEAR_RETURN)]
    return Answer(sentence, claims, [chart(gain_title(), figures, RETURN)], method=method)


def where_to_sit(found: Evidence) -> Answer:
    own_bets, equal_bets = at_table(OWN_BETS, USUAL_SEATS), at_table(BASE, USUAL_SEATS)
    answer = seat_order(found, own_bets, USUAL_SEATS)
    gap = replace(lead_claim(found, own_bets, USUAL_SEATS), checked_within=NEAR_RATE)
    own, equal = gap.estimate, first_seats_lead(found, equal_bets, USUAL_SEATS)
    cause = Claim("", less(size(equal), size(own)), CHANGE).says(
        higher=N_(
            "Choosing the bets evens things out: when all bets are equal, the first seat wins "
            "{first} of the time and the last {last}."
        ),
        lower=N_(
            "The gap comes from the betting: when all bets are equal, the first seat wins {first} "
            "of the time and the last {last}."
        ),
        unclear=N_(
            "The betting makes no clear difference: when all bets are equal, the first seat wins "
            "{first} of the time and the last {last}."
        ),
        first=text(found(equal_bets, "wins.0"), PERCENT),
        last=text(found(equal_bets, f"wins.{USUAL_SEATS - 1}"), PERCENT),
    )
    leads = {_seats(n): first_seats_lead(found, at_table(OWN_BETS, n), n) for n in SEATS}
    charts = [
        *answer.charts,
        wins_chart(found, equal_bets, USUAL_SEATS, _("Win rate by seat, when all bets are equal")),
        chart(_("First seat's win rate less the last seat's, by size of table"), leads, CHANGE),
    ]
    method = _(
        "Seat 1 is the first to be boss, so it can bet in all the closing rounds, when it knows "
        "how many chips it needs. The last seat is boss in the final round, and a boss does not "
        "bet. A match has two rounds for each seat, and seats that tie for the most chips all win."
    )
    return Answer(answer.sentence, [*answer.claims, gap], charts, [cause], method)


def boss_choice(found: Evidence) -> Answer:
    sentence = _(
        "One against one, the employee {free} of the bet when the boss may choose to work on, and "
        "{bound} when the boss must go home as soon as allowed.",
        free=_solved_outcome(found, BASE),
        bound=_solved_outcome(found, "bound_boss"),
    )
    return _compared(found, ["bound_boss"], sentence)


def kings(found: Evidence) -> Answer:
    without, kept = (found.solved(setup, "gain") for setup in (BASE, "kings"))
    verdict = Claim("", less(size(without), size(kept)), RETURN).says(
        higher=N_("No, it makes the game less even."),
        lower=N_("Yes, it makes the game more even."),
        unclear=N_("It changes nothing."),
    )
    figures = _(
        "One against one, the employee {kept} of the bet with the kings in, and {without} with "
        "them out.",
        kept=outcome(kept),
        without=outcome(without),
    )
    return _compared(found, ["kings"], paragraph(verdict, figures))


def five_and_nine(found: Evidence) -> Answer:
    sentence = _(
        "One against one, the employee {usual} of the bet as the rules stand. The employee {five} "
        "with the 5s added, {nine} with the 9s, and {both} with both.",
        usual=_solved_outcome(found, BASE),
        five=_solved_outcome(found, "five"),
        nine=_solved_outcome(found, "nine"),
        both=_solved_outcome(found, "five_and_nine"),
    )
    return _compared(found, ["five", "nine", "five_and_nine"], sentence)


def jokers(found: Evidence) -> Answer:
    kept, without = (found.solved(setup, "gain") for setup in (BASE, "no_jokers"))
    verdict = Claim("", less(kept, without), RETURN).says(
        higher=N_("They help the employee."),
        lower=N_("They help the boss."),
        unclear=N_("They favour neither side."),
    )
    figures = _(
        "One against one, the employee {kept} of the bet with the jokers in, and {without} with "
        "them out. A joker turns {share} of those rounds into overtime.",
        kept=outcome(kept),
        without=outcome(without),
        share=text(found(at_table(BASE, 2), "overtime"), PERCENT),
    )
    overtime = {_seats(count): found(at_table(BASE, count), "overtime") for count in SEATS}
    more = chart(_("Rounds in overtime"), overtime, PERCENT)
    return _compared(found, ["one_joker", "no_jokers"], paragraph(verdict, figures), more)


def payout(found: Evidence) -> Answer:
    sentence = _(
        "One against one, the employee {usual} of the bet as the rules stand. The employee {plain} "
        "if White Company pays no extra, and {double} if it pays double.",
        usual=_solved_outcome(found, BASE),
        plain=_solved_outcome(found, "plain_payout"),
        double=_solved_outcome(found, "double_payout"),
    )
    return _compared(found, ["plain_payout", "double_payout"], sentence)


def most_even(found: Evidence) -> Answer:
    pairs = {setup: found.solved(setup, "gain") for setup in SETUPS}
    tables = {setup: found(at_table(setup, USUAL_SEATS), "gain") for setup in SETUPS}
    for_two, for_table = nearest_even(pairs), nearest_even(tables)
    if for_two == for_table:
        sentence = N_(
            "Of the rules that we tried, “{pair}” is the most even. With it, an employee {two} of "
            "the bet one against one, and {more} at a table of {seats}."
        )
    else:
        sentence = N_(
            "One against one, “{pair}” is the most even of the rules that we tried: the employee "
            "{two} of the bet. At a table of {seats} it is “{table}”, where an employee {more}."
        )
    sentence = _(
        sentence,
        pair=setup_name(for_two),
        two=outcome(pairs[for_two]),
        table=setup_name(for_table),
        seats=USUAL_SEATS,
        more=outcome(tables[for_table]),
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
        rows.append(DataRow(name, [reading(gain, RETURN) for gain in gains]))
        claims += [
            Claim(_("{figure} ({interval})", figure=name, interval=column), gain, RETURN)
            for column, gain in zip(columns, gains, strict=True)
        ]
    if any(claim.verdict == "too_few" for claim in claims):
        sentence = too_few()
    return Answer(
        sentence, claims, [Chart(Dataset(gain_title(), _("Rules"), columns, rows), grid), *more]
    )


def _solved_outcome(found: Evidence, setup: str) -> str:
    return outcome(found.solved(setup, "gain"))


def _seats(count: int) -> str:
    return _("{n} seats", n=count)
