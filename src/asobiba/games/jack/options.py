"""Black Company Jack's rule options, the presets of them, and the `Rules` that they make."""

from typing import Annotated, Literal, Self

from pydantic import Field

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.options import About, Options
from asobiba.games.jack.rules.cards import DECK, card_named, set_of
from asobiba.games.jack.rules.state import Mode, Rules

_CHIPS = {"mode": ("chips",)}
_NO_DUEL = {"mode": ("chips", "wins")}

DUEL_ROUNDS = 3
LONGEST_RACE = 200


class JackOptions(Options):
    mode: Annotated[
        Literal["chips", "wins", "duel"],
        About(
            N_("Way to play"),
            N_("Bet chips, race to a number of wins, or fight a three-round duel for two."),
            labels={"chips": N_("Chips"), "wins": N_("Wins"), "duel": N_("Duel")},
        ),
    ] = "chips"
    rounds: Annotated[
        int | None,
        Field(ge=1, le=100),
        About(
            N_("Rounds"),
            N_("How many rounds a match for chips lasts. Left out, it is twice the seats."),
            only_with=_CHIPS,
        ),
    ] = None
    target_wins: Annotated[
        int,
        Field(ge=1, le=50),
        About(
            N_("Wins needed"),
            N_("The match ends when one seat leads alone with this many wins."),
            only_with={"mode": ("wins",)},
        ),
    ] = 5
    chips: Annotated[
        int,
        Field(ge=0, le=100_000),
        About(
            N_("Starting chips"),
            N_("What each seat starts with. Chips may go below zero."),
            only_with=_CHIPS,
        ),
    ] = 100
    max_bet: Annotated[
        int,
        Field(ge=2, le=100, multiple_of=2),
        About(N_("Largest bet"), N_("Bets are even numbers from 2 up to this."), only_with=_CHIPS),
    ] = 20
    boss: Annotated[
        Literal["rotate", "fixed"],
        About(
            N_("Who is boss"),
            N_("The role passes clockwise each round, or stays with the first seat."),
            labels={"rotate": N_("Take turns"), "fixed": N_("Always the first seat")},
            only_with=_NO_DUEL,
        ),
    ] = "rotate"
    jokers: Annotated[
        int,
        Field(ge=0, le=2),
        About(N_("Jokers"), N_("A joker turns the round into overtime.")),
    ] = 2
    kings: Annotated[
        bool,
        About(N_("Keep the kings"), N_("The kings stay in the pile and count 10.")),
    ] = False
    start_five: Annotated[
        bool,
        About(N_("Start at 5:00"), N_("5♠ and 5♣ join the start cards."), only_with=_NO_DUEL),
    ] = False
    start_nine: Annotated[
        bool,
        About(N_("Start at 9:00"), N_("9♦ and 9♥ join the start cards."), only_with=_NO_DUEL),
    ] = False
    boss_min: Annotated[
        int,
        Field(ge=12, le=18),
        About(N_("Boss's earliest hour"), N_("Below this total the boss must draw.")),
    ] = 16
    boss_chooses: Annotated[
        bool,
        About(
            N_("The boss may work on"),
            N_("Without this, the boss goes home on reaching the earliest hour."),
        ),
    ] = True
    white_payout: Annotated[
        Literal[1, 1.5, 2],  # type: ignore[valid-type]  # pydantic takes a float here
        About(
            N_("White Company payout"),
            N_("An employee who wins with White Company gets this many times the bet."),
            only_with=_CHIPS,
        ),
    ] = 1.5

    def fitted(self, seats: int) -> Self:
        if self.mode == "duel" and seats != 2:
            raise InvalidSetup(_("A duel is for 2 seats, not {seats}.", seats=seats))
        if self.mode == "duel" and (self.start_five or self.start_nine):
            raise InvalidSetup(
                _("A duel's start cards are 6, 7 and 8, so start_five and start_nine must be off.")
            )
        return self.model_copy(update={"rounds": self.rounds or 2 * seats})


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
