"""Black Company Jack's rule options."""

from typing import Annotated, Literal, Self

from pydantic import Field

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.options import About, Options

_CHIPS = {"mode": ("chips",)}
_NO_DUEL = {"mode": ("chips", "wins")}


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
