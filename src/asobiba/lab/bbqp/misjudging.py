"""What the self-check found, in words, and which figures of a comparison rest on it."""

from asobiba.core.language import N_, _
from asobiba.games.bbqp.cards.model import Card
from asobiba.lab.bbqp.balance import Balance
from asobiba.lab.bbqp.habits import KINDS, HabitChange
from asobiba.lab.estimates import Misjudgement
from asobiba.render.bbqp.card_text import area_name, card_name, kind_name
from asobiba.render.charts import PERCENT, SIGNED

_ON_JUDGEMENT = ("skill",)
_ON_HABITS = (
    *(*_ON_JUDGEMENT, "no_main", "clashed", "clashes_decide", "appeal_decides", "shut_out"),
    *("took_pit", "appeal_use", "growths", "quality"),
)
"""The figures that tell what the bots choose to do, more than what the game does to them."""

_MISTAKES = {
    "it": N_(
        "They take {card} too seldom: where they pass it over, taking it gains {gain} points."
    ),
    "it_not_none": N_(
        "They hardly ever take {card}, yet it beats its peers, and is worth {gain} points."
    ),
    "none": N_(
        "They take {card} too often: where they choose it, taking no card gains {gain} points."
    ),
    "another": N_(
        "They take {card} too often: where they choose it, taking another gains {gain} points."
    ),
}


def misjudgements(found: Balance) -> list[Misjudgement]:
    habits = [
        _(
            "A seat that changes one habit ({habit}) finishes {gain} points ahead of them, and "
            "wins {rate} of its games.",
            habit=habit_name(each.suspect),
            gain=SIGNED.said(each.points),
            rate=PERCENT.said(each.won),
        )
        for each in found.better_habits
    ]
    mistakes = [(each.card, each.mistake) for each in found.cards if each.mistake]
    cards = [
        _(_MISTAKES[mistake.instead], card=named(card), gain=SIGNED.said(mistake.gain))
        for card, mistake in sorted(mistakes, key=lambda each: -each[1].gain.value)
    ]
    return [
        *(Misjudgement(each, _ON_HABITS) for each in habits),
        *(Misjudgement(each, _ON_JUDGEMENT) for each in cards),
    ]


def habit_name(habit: HabitChange) -> str:
    if habit.about == "same_suit":
        return _("More mains of one suit") if habit.more else _("Fewer mains of one suit")
    if habit.about in KINDS:
        kind = kind_name(KINDS[habit.about])
        if habit.more:
            return _("Keener on “{kind}” cards", kind=kind)
        return _("Less keen on “{kind}” cards", kind=kind)
    area = area_name(habit.about)
    if habit.bold:
        return _("Far more dice on “{area}”", area=area)
    if habit.more:
        return _("More dice on “{area}”", area=area)
    return _("Fewer dice on “{area}”", area=area)


def named(card: Card) -> str:
    """With its id, which is how a designer finds it in the sheet."""
    return f"{card.row_id} {card_name(card)}"
