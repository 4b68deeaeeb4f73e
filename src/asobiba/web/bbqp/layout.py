"""The table from one viewer's place."""

from collections.abc import Sequence
from typing import NamedTuple

from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.web.bbqp import BbqpScene
from asobiba.web.bbqp.field import Cards, Die, Station, field_of


class Signs(NamedTuple):
    """What the areas' captions tell. `untended` is the quality that the viewer stands to lose."""

    stock: int
    first_pick: int
    untended: int
    bad_up_to: int
    good_from: int
    quality_everywhere: bool
    hot_bonus: int
    growth: str


class Layout:
    def __init__(self, scene: BbqpScene) -> None:
        self.scene, self.view, self.cards = scene, scene.view, scene.cards
        self.dice, self.areas, self.markets, self.stations, self.outlook = scene.shared(field_of)
        self.in_play = None if self.view["die"] is None else self.dice[self.view["die"]]
        self.mine = None if scene.seat is None else self.stations[scene.seat]

    @property
    def rivals(self) -> list[Station]:
        """Clockwise from the viewer."""
        seat = self.scene.seat
        return self.stations if seat is None else self.stations[seat + 1 :] + self.stations[:seat]

    def named(self, ids: Sequence[str]) -> Cards:
        return tuple(self.cards.by_id[card] for card in ids)

    def on_offer(self, area: AreaWord) -> Cards:
        """The cards that are left in an area's market."""
        return tuple(slot.card for slot in self.markets.get(area, ()) if not slot.taker)

    def own_dice(self, area: AreaWord) -> list[Die]:
        return [die for die in self.areas[area].dice if die.seat == self.scene.seat]

    def offers(self, market: AreaWord) -> tuple[tuple[int, bool], ...]:
        """For each slot, what its card adds to the viewer's best plate, and whether it fits."""
        offers = self.scene.previews["offers"] if self.mine else {}
        found = (offers.get(slot.card.id) for slot in self.markets[market])
        return tuple((offer["adds"], offer["fits"]) if offer else (0, True) for offer in found)

    def signs(self, *, warned: bool) -> Signs:
        rules = self.scene.options
        return Signs(
            stock=self.view["stock"],
            first_pick=self.outlook["first_pick"] if self.view["markets"]["main"] else 0,
            untended=min(self.mine.standing.untended, 0) if self.mine and warned else 0,
            bad_up_to=rules.bad_up_to,
            good_from=rules.good_from,
            quality_everywhere=rules.quality_everywhere,
            hot_bonus=rules.hot_bonus,
            growth=rules.growth,
        )
