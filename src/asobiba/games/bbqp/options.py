"""BBQP's rule options."""

from typing import Annotated, Literal, Self

from pydantic import Field

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.options import About, Options

MarketSize = Annotated[int, Field(ge=0, le=8)]
Slots = Annotated[tuple[Annotated[int, Field(ge=1, le=8)], ...], Field(min_length=4, max_length=4)]


class BbqpOptions(Options):
    rounds: Annotated[
        int,
        Field(ge=1, le=8),
        About(N_("Rounds"), N_("The card set needs at least one main for each round.")),
    ] = 5
    workers: Annotated[
        tuple[Literal[4, 6, 8, 12], ...],
        Field(min_length=1, max_length=6),
        About(N_("Workers"), N_("The dice that each seat starts with, by their number of sides.")),
    ] = (4, 4, 6, 6)
    main_market: Annotated[
        MarketSize, About(N_("Mains on offer"), N_("How many mains are turned up each round."))
    ] = 4
    side_market: Annotated[
        MarketSize, About(N_("Sides on offer"), N_("How many sides are turned up each round."))
    ] = 4
    item_market: Annotated[
        MarketSize, About(N_("Items on offer"), N_("How many items are turned up each round."))
    ] = 4
    start_pits: Annotated[
        int,
        Field(ge=0, le=4),
        About(N_("Starting pits"), N_("The empty pits that each seat starts with.")),
    ] = 2
    pit_cards: Annotated[
        int,
        Field(ge=0, le=32),
        About(N_("Pit cards"), N_("All the pits in the game, the starting ones included.")),
    ] = 16
    plate_mains: Annotated[
        int,
        Field(ge=1, le=4),
        About(N_("Mains on a plate"), N_("The most mains that a plate holds.")),
    ] = 2
    plate_sides: Annotated[
        int,
        Field(ge=0, le=20),
        About(N_("Sides on a plate"), N_("The most sides that a plate holds.")),
    ] = 3
    bad_up_to: Annotated[
        int,
        Field(ge=0, le=12),
        About(N_("Bad up to"), N_("Tending with this value or less costs 1 quality.")),
    ] = 3
    good_from: Annotated[
        int,
        Field(ge=1, le=13),
        About(N_("Good from"), N_("Tending with this value or more gains 1 quality.")),
    ] = 6
    untended_penalty: Annotated[
        int,
        Field(ge=0, le=9),
        About(
            N_("Untended penalty"), N_("The quality lost in a round when no die tends the food.")
        ),
    ] = 2
    clash_penalty: Annotated[
        int,
        Field(ge=0, le=9),
        About(N_("Clash penalty"), N_("The points lost for each clash with an earlier plate.")),
    ] = 1
    clash: Annotated[
        Literal["suit", "card"],
        About(
            N_("Counting clashes"),
            N_("A suit shared with an earlier plate clashes once, or once for each of your mains."),
            labels={"suit": N_("Once a suit"), "card": N_("For each main")},
        ),
    ] = "suit"
    combo: Annotated[
        Literal["once", "per_main"],
        About(
            N_("Counting combos"),
            N_("A side's bonus pays once, or once for each main of its suit."),
            labels={"once": N_("Once a suit"), "per_main": N_("For each main")},
        ),
    ] = "once"
    start_player: Annotated[
        Literal["fixed", "rotate"],
        About(
            N_("Start player"),
            N_("The first seat starts every round, or the role passes clockwise."),
            labels={"fixed": N_("Always the first seat"), "rotate": N_("Take turns")},
        ),
    ] = "fixed"
    pitmasters: Annotated[
        bool,
        About(
            N_("Pitmasters"),
            N_("Each seat is dealt a pitmaster card. The card set needs one for each seat."),
        ),
    ] = False
    tie_break: Annotated[
        Literal["last_seat", "appeal"],
        About(
            N_("Breaking a tie"),
            N_("Among equal scores the last seat wins, or the plate that was judged first."),
            labels={"last_seat": N_("The last seat"), "appeal": N_("The plate judged first")},
        ),
    ] = "last_seat"

    guts_die: Annotated[
        Literal[0, 4, 6, 8, 12],
        About(
            N_("Guts die"),
            N_("Each seat has one more worker of this size, to play once in the game."),
            labels={0: N_("None"), 4: "d4", 6: "d6", 8: "d8", 12: "d12"},
            idea=True,
        ),
    ] = 0
    roll: Annotated[
        Literal["before", "after"],
        About(
            N_("When to roll"),
            N_("Place first and roll afterwards. Your dice in one area add 1 to each other."),
            labels={"before": N_("Before placing"), "after": N_("After placing")},
            idea=True,
        ),
    ] = "before"
    priority: Annotated[
        Literal["die", "total"],
        About(
            N_("Who picks first"),
            N_("The seat with the highest total in an area uses all its dice there first."),
            labels={"die": N_("Highest die"), "total": N_("Highest total")},
            idea=True,
        ),
    ] = "die"
    slots: Annotated[
        Slots | tuple[()],
        About(
            N_("Pushing out"),
            N_("Room in Pit stock, Main, Side and Item. A higher die pushes the lowest out."),
            idea=True,
        ),
    ] = ()
    first_pick_good: Annotated[
        int,
        Field(ge=0, le=3),
        About(
            N_("Freshest cut"),
            N_("A round's first main brings this much quality, and each later one 1 less."),
            idea=True,
        ),
    ] = 0
    quality_everywhere: Annotated[
        bool,
        About(
            N_("Quality everywhere"),
            N_("A die that takes a pit or a card gains or costs quality, as it would on the pit."),
            idea=True,
        ),
    ] = False
    growth: Annotated[
        Literal["appeal", "success"],
        About(
            N_("How workers grow"),
            N_("Workers grow by taking something or tending well, and no longer on Appeal."),
            labels={"appeal": N_("On Appeal"), "success": N_("By success")},
            idea=True,
        ),
    ] = "appeal"
    hot_bonus: Annotated[
        int,
        Field(ge=0, le=5),
        About(
            N_("Piping hot"),
            N_("A plate scores this much for each plate judged after it."),
            idea=True,
        ),
    ] = 0
    combo_appeal: Annotated[
        int,
        Field(ge=0, le=5),
        About(
            N_("Tempting combos"),
            N_("Before judging, each side whose combo pays brings this much appeal."),
            idea=True,
        ),
    ] = 0

    def fitted(self, seats: int) -> Self:
        if self.pit_cards < seats * self.start_pits:
            raise InvalidSetup(
                _(
                    "pit_cards is {cards}, but {seats} seats with {pits} start_pits each need "
                    "{needed} to 32.",
                    cards=self.pit_cards,
                    seats=seats,
                    pits=self.start_pits,
                    needed=seats * self.start_pits,
                )
            )
        if self.good_from <= self.bad_up_to:
            raise InvalidSetup(
                _(
                    "good_from ({good}) must be above bad_up_to ({bad}).",
                    good=self.good_from,
                    bad=self.bad_up_to,
                )
            )
        if self.slots and self.roll == "after":
            raise InvalidSetup(
                _('slots cannot go with roll = "after": a die must be rolled to push another out.')
            )
        return self
