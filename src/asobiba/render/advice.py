"""What the coach says, in words."""

from typing import NamedTuple

from asobiba.core.advice import Advice, Appraisal, Ground
from asobiba.core.language import N_, _
from asobiba.match.coach import Choice, Weighing
from asobiba.render.games import VOICES
from asobiba.render.lines import Phrase
from asobiba.render.numbers import number

_UNITS = {
    "chips": N_("Chips expected this round"),
    "wins": N_("Wins expected this round"),
    "lead": N_("Expected change in your lead this round, in wins"),
}


class Figures(NamedTuple):
    """What a choice is worth."""

    choice: Phrase
    risk: str
    cells: list[str]


def choice_text(weighing: Weighing, choice: Choice) -> Phrase:
    return VOICES[weighing.position.game].choice_text(weighing.position, choice)


def ground_text(weighing: Weighing, ground: Ground) -> Phrase:
    return VOICES[weighing.position.game].ground_text(weighing.position, ground)


def headings(advice: Advice) -> list[str]:
    """Of the `cells` of the figures."""
    found = [_("Chance of winning")]
    if advice.unit != "win_chance":
        found.append(_(_UNITS[advice.unit]))
    if advice.appraisals[0].lead is not None:
        found.append(_("Final lead, in points"))
    return found


def figures(weighing: Weighing) -> list[Figures]:
    """Each choice with its numbers, best first."""
    advice, found = weighing.advice, []
    chances = advice.in_chances().appraisals
    for choice, each, chance in zip(weighing.choices, advice.appraisals, chances, strict=True):
        cells = [_chance(chance)]
        if advice.unit != "win_chance":
            cells.append(_in_the_round(each))
        if each.lead is not None:
            cells.append(number(each.lead, "+.1f"))
        found.append(Figures(choice_text(weighing, choice), _risk(each), cells))
    return found


def certainty_text(advice: Advice) -> str:
    if advice.exact:
        return _("These figures are exact, given perfect play from here on.")
    if advice.appraisals[0].lead is not None:
        return _(
            "These figures are estimates, for a game that everyone plays on as a normal bot "
            "would. The lead is over your average rival."
        )
    return _(
        "These figures are estimates, for a game that everyone plays on as a normal bot would."
    )


def percent(chance: float) -> str:
    """Rounded, except that only the impossible is 0% and only the certain is 100%."""
    rounded = round(100 * chance)
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 - 1e-9 else f"{rounded}%"


def _chance(each: Appraisal) -> str:
    return percent(each.value) + (f" ±{100 * each.error:.0f}" if each.error >= 0.005 else "")


def _in_the_round(each: Appraisal) -> str:
    return number(each.value, "+.2f") + (f" ±{each.error:.2f}" if round(each.error, 2) else "")


def _risk(each: Appraisal) -> str:
    if each.risk is None:
        return ""
    return _("{chance} chance of missing the last train", chance=f"{each.risk:.0%}")
