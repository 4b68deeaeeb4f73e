"""The counters to cut out, with as many as a set's skills need for their limits and ages."""

from typing import NamedTuple

from asobiba.core.language import _, pgettext
from asobiba.games.bbqp.cards.model import CardSet, Measure

_A_PAGE = 108
_MOST_OF_A_KIND = 54


class Counter(NamedTuple):
    colour: str
    sign: str
    name: str


def pages(cards: CardSet, rounds: int) -> list[list[Counter]]:
    every = [counter for counter, count in needed(cards, rounds).items() for _each in range(count)]
    return [every[start : start + _A_PAGE] for start in range(0, len(every), _A_PAGE)]


def needed(cards: CardSet, rounds: int) -> dict[Counter, int]:
    good, bad = pgettext("a counter", "Good"), pgettext("a counter", "Bad")
    appeal = pgettext("a counter", "Appeal")
    for_skills = {
        Counter("other", "✓", pgettext("a counter", "Used")): _uses(cards, "game"),
        Counter("round", "↻", pgettext("a counter", "Used this round")): _uses(cards, "round"),
        Counter("age", "⌛", pgettext("a counter", "Round held")): _ageing(cards) * rounds,
    }
    return {
        Counter("good", "+1", good): 18,
        Counter("good", "+5", good): 9,
        Counter("bad", "−1", bad): 18,
        Counter("bad", "−5", bad): 9,
        Counter("appeal", "1", appeal): 20,
        Counter("appeal", "5", appeal): 16,
        Counter("other", "★", pgettext("a counter", "Start player")): 1,
        Counter("other", "▼", pgettext("on a card's back", "Round")): 1,
    } | {counter: min(count, _MOST_OF_A_KIND) for counter, count in for_skills.items() if count}


def reminders(cards: CardSet) -> list[str]:
    """How to use the counters that this set's skills need."""
    lines = []
    if _uses(cards, "game"):
        lines.append(_("✓ marks each use of a skill that has a limit for the game."))
    if _uses(cards, "round"):
        lines.append(
            _("↻ marks each use of one with a limit for the round. Clear them as it ends.")
        )
    if _ageing(cards):
        lines.append(
            _("⌛ counts a card's rounds held: one when you take it, and one as each round begins.")
        )
    return lines


def _uses(cards: CardSet, each: str) -> int:
    limits = [skill.limit for card in cards.cards for skill in card.skills]
    return sum(limit.times for limit in limits if limit and limit.each == each)


def _ageing(cards: CardSet) -> int:
    return sum(
        any(count.measure == Measure.AGE for skill in card.skills for count in skill.counts)
        for card in cards.cards
    )
