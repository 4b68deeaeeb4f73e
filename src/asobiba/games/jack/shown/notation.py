"""Moves as text, and why a text is not a move."""

from collections.abc import Sequence
from functools import cache

from asobiba.core.language import _
from asobiba.core.moves import argument_of, verb_of
from asobiba.core.wording import quoted, word_for
from asobiba.games.jack.rules.cards import NAMES
from asobiba.games.jack.rules.state import Phase, Rules, State, Verb


@cache
def notation(move: int) -> str:
    verb, argument = verb_of(move), argument_of(move)
    if verb == Verb.DEAL:
        return NAMES[argument]
    word = word_for(Verb, verb)
    return f"{word} {argument}" if verb in (Verb.BET, Verb.START) else str(word)


def refusal(state: State, rules: Rules, words: Sequence[str]) -> str:
    """Why the mover who is due may not play `words`."""
    if state.phase == Phase.BETTING:
        return _("A bet is due: an even number from 2 to {most}.", most=rules.max_bet)
    if state.phase == Phase.PICKING:
        return _("A start card is due: one that this seat has not used yet.")
    if state.phase == Phase.CHOOSING:
        return _("The choice is to hit or to stand.")
    card = " ".join(words)
    if card not in NAMES:
        return _("{text} is not a card such as 7S, 10H or JOKER.", text=quoted(card))
    if state.phase == Phase.START_CARDS:
        return _("{card} is not among the start cards left.", card=card)
    return _("{card} is not in the pile.", card=card)
