"""Where everything lies on the table, for one viewer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from asobiba.core.language import _
from asobiba.games.bbqp.cards.model import Card, CardSet
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.web.board import Player, Scene

Event = Mapping[str, Any]

AREAS = ("stock", "main", "side", "item", "pit", "appeal")
MARKETS = ("main", "side", "item")


@dataclass(frozen=True)
class Die:
    number: int
    seat: int
    sides: int
    guts: bool
    area: str | None
    shows: int | None
    bonus: int
    roll: int
    """Which event of the round gave it its face. It tumbles whenever this changes."""
    in_play: bool
    done: bool
    label: str


@dataclass(frozen=True)
class Slot:
    """A place in a market. A card that has been taken leaves its taker's mark there."""

    card: Card
    taker: int | None


@dataclass(frozen=True)
class Area:
    word: str
    dice: list[Die]
    totals: dict[int, int]
    """Where seats are ranked by their dice together: the total, by each seat's first die."""
    room: int
    """How many dice it holds, or 0 for any number."""
    slots: list[Slot]
    progress: str
    """While resolving: `done`, `now` or `later`."""


@dataclass(frozen=True)
class Station:
    """One seat's corner of the cook-off. `pits` has None for an empty one."""

    player: Player
    held: Mapping[str, Any]
    standing: Mapping[str, Any]
    workers: list[Die]
    pits: list[Card | None]
    shelf: list[Card]
    due: bool


def cards_of(scene: Scene) -> CardSet:
    return _card_set(tuple(tuple(row.items()) for row in scene.cards or ()))


@lru_cache(maxsize=64)
def _card_set(rows: tuple[tuple[tuple[str, str], ...], ...]) -> CardSet:
    return from_rows([dict(row) for row in rows])


def last_index(events: Sequence[Event], kind: str, before: int | None = None) -> int | None:
    indexes = reversed(range(len(events) if before is None else before))
    return next((index for index in indexes if events[index]["type"] == kind), None)


class Layout:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.view = scene.view
        self.cards = cards_of(scene)
        self.this_round = scene.events[last_index(scene.events, "round_started") :]

    @cached_property
    def dice(self) -> dict[int, Die]:
        rankings = self.scene.previews["rankings"].values()
        values = {each["die"]: each["value"] for area in rankings for each in area}
        rolls = {e["die"]: at for at, e in enumerate(self.this_round) if e["type"] == "rolled"}
        done = {e["die"] for e in self.this_round if e["type"] in ("took", "took_pit", "tended")}
        dice = {}
        for held in self.view["pitmasters"]:
            for die in held["workers"]:
                number, shows = die["die"], die["shows"]
                counts = shows and die["area"] != "appeal"
                bonus = (values.get(number) or die["value"] or shows) - shows if counts else 0
                dice[number] = Die(
                    number=number,
                    seat=die["seat"],
                    sides=die["sides"],
                    guts=die["guts"],
                    area=die["area"],
                    shows=shows,
                    bonus=bonus,
                    roll=rolls.get(number, 0),
                    in_play=number == self.view["die"],
                    done=number in done,
                    label=self._label(die, bonus),
                )
        return dice

    @property
    def in_play(self) -> Die | None:
        return self.dice.get(self.view["die"])

    @cached_property
    def areas(self) -> dict[str, Area]:
        rooms = dict(zip(AREAS, self.scene.rules["slots"], strict=False))
        return {
            word: Area(
                word=word,
                dice=self._dice_in(word),
                totals=self._totals(word),
                room=rooms.get(word, 0),
                slots=self._slots(word) if word in MARKETS else [],
                progress=self._progress(word),
            )
            for word in AREAS
        }

    @cached_property
    def stations(self) -> list[Station]:
        return [self._station(player) for player in self.scene.players]

    @property
    def mine(self) -> Station | None:
        return None if self.scene.seat is None else self.stations[self.scene.seat]

    @property
    def rivals(self) -> list[Station]:
        """Clockwise from the viewer."""
        seat = self.scene.seat
        return self.stations if seat is None else self.stations[seat + 1 :] + self.stations[:seat]

    def own_dice(self, area: str) -> list[Die]:
        return [die for die in self.areas[area].dice if die.seat == self.scene.seat]

    def _label(self, die: Mapping[str, Any], bonus: int) -> str:
        name = self.scene.players[die["seat"]].name
        size = _("guts d{sides}", sides=die["sides"]) if die["guts"] else f"d{die['sides']}"
        if die["shows"] is None:
            return _("{name}'s {die}", name=name, die=size)
        return _("{name}'s {die}, worth {n}", name=name, die=size, n=die["shows"] + bonus)

    def _dice_in(self, word: str) -> list[Die]:
        """In the order in which they would act."""
        ranking = self.scene.previews["rankings"].get(word)
        numbers = self.view["areas"][word] if ranking is None else [each["die"] for each in ranking]
        return [self.dice[number] for number in numbers]

    def _totals(self, word: str) -> dict[int, int]:
        ranking = self.scene.previews["rankings"].get(word, [])
        firsts = {self.dice[each["die"]].seat: each for each in reversed(ranking)}.values()
        return {
            each["die"]: each["standing"] for each in firsts if each["standing"] > each["value"]
        }

    def _slots(self, word: str) -> list[Slot]:
        takers = {e["card"]: e["seat"] for e in self.this_round if e["type"] == "took"}
        dealt = (self.cards.by_id[e["card"]] for e in self.this_round if e["type"] == "turned_up")
        return [Slot(card, takers.get(card.id)) for card in dealt if card.kind.name.lower() == word]

    def _progress(self, word: str) -> str:
        step = self.view["step"]
        if step is None:
            return ""
        if word == step:
            return "now"
        return "done" if AREAS.index(word) < AREAS.index(step) else "later"

    def _station(self, player: Player) -> Station:
        held = self.view["pitmasters"][player.seat]
        food = [self.cards.by_id[card] for card in held["food"]]
        cold = [card for card in held["sides"] if card not in held["food"]]
        return Station(
            player=player,
            held=held,
            standing=self.scene.previews["standings"][player.seat],
            workers=[self.dice[die["die"]] for die in held["workers"] if die["area"] is None],
            pits=[*food, *[None] * (held["pits"] - len(food))],
            shelf=[self.cards.by_id[card] for card in cold + held["items"]],
            due=player.seat in self.scene.to_move,
        )
