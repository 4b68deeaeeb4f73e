"""What another set-up does to seat fairness, the weight of skill, and close finishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.lab.bbqp.bench import SCALE
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import (
    CHANGE,
    Answer,
    Chart,
    Claim,
    Verdict,
    chart,
    paragraph,
    reading,
    text,
    too_few,
    verdict_of,
)
from asobiba.lab.findings.bbqp.experiments import BASE, IDEAS, SETUPS, seats_in
from asobiba.lab.findings.evidence import Evidence, less, size
from asobiba.lab.findings.seats import first_seats_lead
from asobiba.render.charts import PERCENT, DataRow, Dataset, grid

_GAINS_AND_LOSSES: Sequence[Mapping[Verdict, str]] = (
    {"higher": N_("Seat order matters less."), "lower": N_("Seat order matters more.")},
    {"higher": N_("Skill counts for more."), "lower": N_("Skill counts for less.")},
    {"higher": N_("Close finishes are more common."), "lower": N_("Close finishes are rarer.")},
)

_IDEAS_IN_BRIEF = {
    "guts_die": N_("an extra d{value} to use once a game"),
    "roll": N_("place a die first, then roll it"),
    "priority": N_("the highest total in an area picks first"),
    "slots": N_("areas have limited room, and higher dice push out lower ones"),
    "first_pick_good": N_("the first main taken in a round brings {value} quality"),
    "quality_everywhere": N_("a die that takes something also gains or costs quality"),
    "growth": N_("dice grow by succeeding, instead of on Appeal"),
    "hot_bonus": N_("a plate scores {value} more for each plate judged after it"),
    "combo_appeal": N_("each side that makes a combo brings {value} appeal"),
}


def setup_name(setup: str) -> str:
    if setup == BASE:
        return _("The designer's rules")
    (key, value), *_others = SETUPS[setup].items()
    if key == "main_market":
        return _("{n} cards in each market", n=value)
    if key == "workers":
        return _("{n} workers ({dice})", n=len(value), dice=" ".join(f"d{each}" for each in value))
    if key == "rounds":
        return _("{n} rounds", n=value)
    if key == "seats":
        return _("{n} seats", n=value)
    return _(BbqpOptions.described()[key].about.title)


def _explained(setup: str) -> str:
    if setup not in IDEAS:
        return setup_name(setup)
    brief = _(_IDEAS_IN_BRIEF[setup], value=IDEAS[setup])
    return _("{figure} ({interval})", figure=setup_name(setup), interval=brief)


@dataclass(frozen=True)
class Effects:
    """One set-up against the designer's rules."""

    setup: str
    claims: Sequence[Claim]
    verdicts: Sequence[Verdict]
    """Of fairness, skill and close finishes. For each, `higher` counts as a gain."""

    @property
    def name(self) -> str:
        return setup_name(self.setup)

    @property
    def is_better(self) -> bool:
        return "higher" in self.verdicts and "lower" not in self.verdicts

    @property
    def loses_nothing(self) -> bool:
        return "lower" not in self.verdicts

    @property
    def clear(self) -> list[str]:
        pairs = zip(_GAINS_AND_LOSSES, self.verdicts, strict=True)
        return [_(words[verdict]) for words, verdict in pairs if verdict in words]

    @property
    def in_words(self) -> str:
        if "too_few" in self.verdicts:
            return too_few()
        return paragraph(*self.clear) if self.clear else _("Nothing clearly changes.")

    @property
    def line(self) -> str:
        return _("{setup}: {effects}", setup=_explained(self.setup), effects=self.in_words)


def effects_of(found: Evidence, setups: Sequence[str]) -> list[Effects]:
    among = len(setups) * len(_GAINS_AND_LOSSES)
    return [_effects(found, setup, among) for setup in setups]


def markets(found: Evidence) -> Answer:
    setups = ["markets_3", "markets_2"]
    usual, smaller = (found(setup, "crowded_out") for setup in (BASE, setups[0]))
    change = Claim(_("Change in dice crowded out"), less(smaller, usual), CHANGE)
    sentence = change.says(
        higher=N_(
            "Yes. With one card fewer in each market, {new} of the dice sent to fetch something "
            "find nothing left, up from {old}."
        ),
        lower=N_(
            "No. With one card fewer in each market, {new} of the dice sent to fetch something "
            "find nothing left, down from {old}."
        ),
        unclear=N_(
            "Not clearly. With one card fewer in each market, {new} of the dice sent to fetch "
            "something find nothing left, against {old} as the rules stand."
        ),
        old=text(usual, PERCENT),
        new=text(smaller, PERCENT),
    )
    shares = {setup_name(setup): found(setup, "crowded_out") for setup in (BASE, *setups)}
    rest = _compared(found, setups, sentence)
    return replace(
        rest,
        claims=[change, *rest.claims],
        charts=[chart(_("Dice crowded out"), shares, PERCENT), *rest.charts],
    )


def workers(found: Evidence) -> Answer:
    setups = ["workers_3", "workers_5"]
    if better := [each.name for each in effects_of(found, setups) if each.is_better]:
        sentence = _(
            "Another number may be better. With {setups}, the game improves in seat fairness, "
            "skill or close finishes, and is not clearly worse in any of them.",
            setups=listed(better),
        )
    else:
        sentence = _(
            "Four is a sound choice. With three or five, the game either gains nothing clear, or "
            "gains in one way and loses in another."
        )
    return _compared(found, setups, sentence)


def rounds(found: Evidence) -> Answer:
    setups = ["rounds_4", "rounds_3"]
    shorter = effects_of(found, setups)
    if enough := [each.name for each in shorter if each.loses_nothing]:
        sentence = _(
            "Yes. A game of {setups} is not clearly worse in seat fairness, skill or close "
            "finishes.",
            setups=enough[-1],
        )
    else:
        sentence = paragraph(_("Even one round fewer has a cost."), shorter[0].in_words)
    return _compared(found, setups, sentence)


def three_seats(found: Evidence) -> Answer:
    setups = ["seats_3"]
    [three] = effects_of(found, setups)
    if not three.clear:
        sentence = _("Yes. Seat fairness, skill and close finishes show no clear difference.")
    elif three.loses_nothing:
        sentence = paragraph(_("Yes, and in some ways it is better with three."), three.in_words)
    else:
        sentence = paragraph(_("It is a different game with three."), three.in_words)
    return replace(_compared(found, setups, sentence), details=())


def ideas(found: Evidence) -> Answer:
    setups = list(IDEAS)
    effects = effects_of(found, setups)
    if better := [_("“{title}”", title=each.name) for each in effects if each.is_better]:
        sentence = _(
            "We tried {total} ideas, one at a time. The following improved seat fairness, skill "
            "or close finishes with no clear drawback: {setups}.",
            total=len(setups),
            setups=listed(better),
        )
    else:
        sentence = _(
            "We tried {total} ideas, one at a time. None improved seat fairness, skill or close "
            "finishes without making another of the three worse.",
            total=len(setups),
        )
    return _compared(found, setups, sentence)


def _compared(found: Evidence, setups: Sequence[str], sentence: str) -> Answer:
    effects = effects_of(found, setups)
    rows = [
        DataRow(
            setup_name(setup),
            [
                reading(each, unit)
                for each, unit in zip(
                    _measures(found, setup), (CHANGE, PERCENT, PERCENT), strict=True
                )
            ],
        )
        for setup in (BASE, *setups)
    ]
    table = Dataset(_("Fairness, skill and close finishes"), _("Rules"), _titles(), rows)
    method = _(
        "The first seat's lead is its win rate less the last seat's, so zero is fair. The weight "
        "of skill comes from one Normal bot playing against Easy bots: it is 0% if Normal wins "
        "only its fair share, and 100% if it always wins. Normal practised with each set of rules "
        "first. A close finish is one won by {margin} points or fewer.",
        margin=SCALE.close_margin,
    )
    return Answer(
        too_few() if any("too_few" in each.verdicts for each in effects) else sentence,
        claims=[claim for each in effects for claim in each.claims],
        charts=[Chart(table, grid)],
        details=[each.line for each in effects],
        method=method,
    )


def _titles() -> list[str]:
    return [_("First seat's lead"), _("Weight of skill"), _("Close finishes")]


def _measures(found: Evidence, setup: str) -> list[Estimate | None]:
    gap = first_seats_lead(found, setup, seats_in(setup))
    return [gap, _weight_of_skill(found, setup), found(setup, "close")]


def _weight_of_skill(found: Evidence, setup: str) -> Estimate | None:
    """From 0 for an even share of the wins to 1 for them all, so that table sizes compare."""
    wins, even = found(setup, "skill"), 1 / seats_in(setup)
    if wins is None:
        return None
    value, low, high = ((each - even) / (1 - even) for each in (wins.value, wins.low, wins.high))
    return Estimate(value, low, high, wins.games)


def _effects(found: Evidence, setup: str, among: int) -> Effects:
    name, old, new = setup_name(setup), _measures(found, BASE), _measures(found, setup)
    claims = [
        Claim(
            _("{setup}: change in “{measure}”", setup=name, measure=title),
            less(after, before),
            CHANGE,
            among=among,
        )
        for title, before, after in zip(_titles(), old, new, strict=True)
    ]
    fairness = verdict_of(less(size(old[0]), size(new[0])), among=among)
    return Effects(setup, claims, [fairness, *(claim.verdict for claim in claims[1:])])
