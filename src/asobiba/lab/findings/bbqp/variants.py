"""What another set-up does to seat fairness, the weight of skill, and close finishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.lab.bbqp.bench import SCALE
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import (
    CHANGE,
    Answer,
    Chart,
    Claim,
    Verdict,
    chart,
    reading,
    text,
    too_few,
    verdict_of,
)
from asobiba.lab.findings.bbqp.experiments import BASE, IDEAS, SETUPS
from asobiba.lab.findings.bbqp.seats import first_seats_lead, seats_in
from asobiba.lab.findings.evidence import Evidence, less, size
from asobiba.render.charts import PERCENT, DataRow, Dataset, grid
from asobiba.render.setup_text import changed_rules

_GAINS_AND_LOSSES: Sequence[Mapping[Verdict, str]] = (
    {"higher": N_("fairer seats"), "lower": N_("less fair seats")},
    {"higher": N_("more weight on skill"), "lower": N_("less weight on skill")},
    {"higher": N_("more close finishes"), "lower": N_("fewer close finishes")},
)


def setup_name(setup: str) -> str:
    if setup == BASE:
        return _("The designer's rules")
    (key, value), *_others = SETUPS[setup].items()
    if key == "main_market":
        return _("Markets of {n}", n=value)
    if key == "workers":
        return _("{n} workers ({dice})", n=len(value), dice=" ".join(f"d{each}" for each in value))
    if key == "rounds":
        return _("{n} rounds", n=value)
    if key == "seats":
        return _("{n} seats", n=value)
    return listed(changed_rules("bbqp", SETUPS[setup]))


@dataclass(frozen=True)
class Effects:
    """One set-up against the designer's rules."""

    name: str
    claims: Sequence[Claim]
    verdicts: Sequence[Verdict]
    """Of fairness, skill and close finishes. For each, `higher` counts as a gain."""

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
    def line(self) -> str:
        if "too_few" in self.verdicts:
            return _("{setup}: too few games to say.", setup=self.name)
        if self.clear:
            return _("{setup}: {effects}.", setup=self.name, effects=listed(self.clear))
        return _("{setup}: no clear difference.", setup=self.name)


def effects_of(found: Evidence, setups: Sequence[str]) -> list[Effects]:
    among = len(setups) * len(_GAINS_AND_LOSSES)
    return [_effects(found, setup, among) for setup in setups]


def markets(found: Evidence) -> Answer:
    setups = ["markets_3", "markets_2"]
    usual, smaller = (found(setup, "crowded_out") for setup in (BASE, setups[0]))
    change = Claim(_("Change in dice crowded out"), less(smaller, usual), CHANGE)
    sentence = change.says(
        higher=N_(
            "Yes: with one card fewer in each market, {new} of the dice sent there are crowded "
            "out, up from {old}."
        ),
        lower=N_(
            "No: with one card fewer in each market, {new} of the dice sent there are crowded out, "
            "down from {old}."
        ),
        unclear=N_(
            "Not clearly: with one card fewer in each market, {new} of the dice sent there are "
            "crowded out, against {old}."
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
            "Perhaps not: {setups} gains on these measures with no clear loss.",
            setups=listed(better),
        )
    else:
        sentence = _(
            "They are a fair choice: one worker fewer or more brings no clear gain without a loss."
        )
    return _compared(found, setups, sentence)


def rounds(found: Evidence) -> Answer:
    setups = ["rounds_4", "rounds_3"]
    shorter = effects_of(found, setups)
    if enough := [each.name for each in shorter if each.loses_nothing]:
        sentence = _(
            "Yes: a game of {setups} shows no clear loss on these measures.", setups=enough[-1]
        )
    else:
        sentence = _(
            "At a price: one round fewer brings {effects}.", effects=listed(shorter[0].clear)
        )
    return _compared(found, setups, sentence)


def three_seats(found: Evidence) -> Answer:
    setups = ["seats_3"]
    [three] = effects_of(found, setups)
    if not three.clear:
        sentence = _("Yes: there is no clear difference on these measures.")
    elif three.loses_nothing:
        sentence = _("Yes, and better: three seats bring {effects}.", effects=listed(three.clear))
    else:
        sentence = _(
            "They play differently: three seats bring {effects}.", effects=listed(three.clear)
        )
    return replace(_compared(found, setups, sentence), details=())


def ideas(found: Evidence) -> Answer:
    setups = list(IDEAS)
    effects = effects_of(found, setups)
    if better := [_("“{title}”", title=each.name) for each in effects if each.is_better]:
        sentence = _(
            "Of the {total}, a gain in seat fairness, skill or close finishes comes with no clear "
            "loss from {setups}.",
            total=len(setups),
            setups=listed(better),
        )
    else:
        sentence = _(
            "None of the {total} gains in seat fairness, skill or close finishes without a loss.",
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
        "Seats are fairer as the first seat's lead over the last nears zero. Skill is how far one "
        "better bot gets from an even share of the wins towards all of them: Normal among Easy, or "
        "in the check Hard among Normal. The bots know the designer's rules best, so some of a "
        "fall in skill may be theirs. A close finish is by {margin} points or less.",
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
    return [first_seats_lead(found, setup), _weight_of_skill(found, setup), found(setup, "close")]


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
    return Effects(name, claims, [fairness, *(claim.verdict for claim in claims[1:])])
