"""From options to the `Rules` that compiled code reads."""

from asobiba.games.jack.cards import DECK, card_named, set_of
from asobiba.games.jack.options import JackOptions
from asobiba.games.jack.state import Mode, Rules

DUEL_ROUNDS = 3
LONGEST_RACE = 200


def rules_for(seats: int, options: JackOptions) -> Rules:
    starts = "6S 7S 8D 6C 7C 8H" + " 5S 5C" * options.start_five + " 9D 9H" * options.start_nine
    left_out = set_of(starts) | set_of("" if options.kings else "KS KH KD KC")
    start_cards = tuple(map(card_named, starts.split()))
    return Rules(
        seats=seats,
        mode=Mode[options.mode.upper()],
        rounds={"chips": options.rounds, "wins": LONGEST_RACE, "duel": DUEL_ROUNDS}[options.mode],
        target_wins=options.target_wins,
        chips=options.chips if options.mode == "chips" else 0,
        max_bet=options.max_bet,
        boss_rotates=options.boss == "rotate" and options.mode != "duel",
        boss_min=options.boss_min,
        boss_chooses=options.boss_chooses,
        white_payout_halves=int(2 * options.white_payout),
        jokers=options.jokers,
        pile=(1 << DECK) - 1 & ~left_out,
        start_count=len(start_cards),
        start_cards=start_cards,
    )
