"""Moves as text, and why a text is not a move."""

from collections.abc import Sequence
from functools import cache

from asobiba.core.language import _
from asobiba.core.moves import argument_of, verb_of
from asobiba.core.wording import quoted, word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.resolving import market_of
from asobiba.games.bbqp.rules.skills.run import times_left
from asobiba.games.bbqp.rules.state import UNROLLED, Cards, Due, Phase, State, Verb
from asobiba.games.bbqp.shown.view import served


def notation(move: int, ids: Sequence[str]) -> str:
    words, names_a_card = _words(move)
    return words + ids[argument_of(move)] if names_a_card else words


@cache
def _words(move: int) -> tuple[str, bool]:
    """The text that is the same under any card set, and whether a card's id follows it."""
    argument = argument_of(move)
    verb: str = word_for(Verb, verb_of(move))
    match verb_of(move):
        case Verb.TURN_UP:
            return "", True
        case Verb.LAND:
            return str(argument), False
        case Verb.ROLL:
            return f"roll d{argument}", False
        case Verb.PLACE:
            return f"place {word_for(Area, argument)}", False
        case Verb.TAKE_PIT:
            return "take pit", False
        case Verb.USE | Verb.TAKE | Verb.PLATE:
            return f"{verb} ", True
    return verb, False


def refusal(
    state: State, rules: Rules, mover: int, words: Sequence[str], ids: Sequence[str]
) -> str:
    """Why the mover who is due may not play `words`."""
    match state.due, words:
        case Due.CARD, _ if state.phase == Phase.DEALING:
            return _("A pitmaster that has not been dealt yet is due.")
        case Due.CARD, _:
            return _("A card is due from the deck of the market that is being filled.")
        case Due.ROLL, _:
            return _("The roll of a d{sides} is due.", sides=state.dice[state.die].sides)
        case Due.WORKER, ["roll", size]:
            return _("This seat has no unplaced {die}.", die=quoted(size))
        case Due.WORKER, _:
            return _("A worker must be picked first.")
        case Due.GUTS, _:
            return _("This seat must play its guts die now, or pass.")
        case Due.AREA, ["use", _item] if state.dice[state.die].shows == UNROLLED:
            return _("The die has not been rolled yet.")
        case Due.AREA | Due.KEEP, ["use", card]:
            return _use_refusal(state, rules, card, ids)
        case Due.KEEP, _:
            return _("The roll must be kept, or a card used on it.")
        case Due.AREA, ["place", ("stock" | "main" | "side" | "item") as area]:
            return _("The {area} area is full, and this die beats none there.", area=area)
        case Due.AREA, _:
            return _("The die must be placed on an area.")
        case Due.EFFECT, ["take", card] if Area.MAIN <= state.step <= Area.ITEM:
            if _among(market_of(state, state.step), card, ids):
                return _("This seat has too few empty pits for {card}.", card=card)
            return _("{card} is not in the market being resolved.", card=quoted(card))
        case Due.EFFECT, _:
            return _("The {area} area is being resolved.", area=word_for(Area, state.step))
        case Due.PLATES, ["plate", card]:
            return _plate_refusal(state, mover, card, ids)
    return _("Plates are being made.")


def _use_refusal(state: State, rules: Rules, card: str, ids: Sequence[str]) -> str:
    if not _among(state.holdings[state.turn].usable, card, ids):
        return _("{card} is not a card that this seat can use.", card=quoted(card))
    if not times_left(state, rules, rules.cards[ids.index(card)].use):
        return _("{card} has no use left.", card=card)
    return _("The conditions for using {card} do not hold.", card=card)


def _plate_refusal(state: State, seat: int, card: str, ids: Sequence[str]) -> str:
    held = state.holdings[seat]
    if card in served(held, ids):
        return _("{card} is on the plate already.", card=card)
    if _among(held.mains, card, ids):
        return _("The plate has no room for another main.")
    if _among(held.sides, card, ids):
        return _("The plate has no room for another side.")
    return _("{card} is not one of this seat's mains or sides.", card=quoted(card))


def _among(cards: Cards, card: str, ids: Sequence[str]) -> bool:
    return any(ids[each] == card for each in cards.cards[: cards.count])
