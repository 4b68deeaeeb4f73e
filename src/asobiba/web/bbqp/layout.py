"""Where everything lies on the table, for one viewer. A card is named by its id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from asobiba.core.language import _
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.web.board import Player, Scene

Event = Mapping[str, Any]

AREAS = ("stock", "main", "side", "item", "pit", "appeal")
MARKETS = ("main", "side", "item")


class Die(NamedTuple):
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
    owner: str

    @property
    def label(self) -> str:
        size = _("guts d{sides}", sides=self.sides) if self.guts else f"d{self.sides}"
        if self.shows is None:
            return _("{name}'s {die}", name=self.owner, die=size)
        return _("{name}'s {die}, worth {n}", name=self.owner, die=size, n=self.shows + self.bonus)


class Slot(NamedTuple):
    """A place in a market. A card that has been taken leaves its taker's mark there."""

    card: str
    taker: int | None


class Area(NamedTuple):
    word: str
    dice: list[Die]
    totals: dict[int, int]
    """Where seats are ranked by their dice together: the total, by each seat's first die."""
    room: int
    """How many dice it holds, or 0 for any number."""
    slots: list[Slot]
    progress: str
    """While resolving: `done`, `now` or `later`."""


class Station(NamedTuple):
    """One seat's corner of the cook-off. `pits` has None for an empty one."""

    player: Player
    held: Mapping[str, Any]
    standing: Mapping[str, Any]
    workers: list[Die]
    """Those that are yet to be placed."""
    sizes: list[tuple[int, bool]]
    """Every worker's sides, and whether it is the guts die."""
    pits: list[str | None]
    shelf: list[str]
    suits: list[str]
    due: bool


class Deck(NamedTuple):
    cards: CardSet
    key: int
    """Stands for the whole set among the inputs of a remembered fragment."""


@dataclass(frozen=True)
class _SameRows:
    """A scene's rows are one object from update to update, and are quickest known by that."""

    identity: int
    rows: Sequence[Mapping[str, str]] = field(compare=False)


def deck_of(scene: Scene) -> Deck:
    return _deck_of_viewer(_SameRows(id(scene.cards), scene.cards or ()))


@lru_cache(maxsize=256)
def _deck_of_viewer(same: _SameRows) -> Deck:
    return _deck(tuple(tuple(row.items()) for row in same.rows))


@lru_cache(maxsize=64)
def _deck(rows: tuple[tuple[tuple[str, str], ...], ...]) -> Deck:
    return Deck(from_rows([dict(row) for row in rows]), hash(rows))


def last_index(events: Sequence[Event], kind: str, before: int | None = None) -> int | None:
    indexes = reversed(range(len(events) if before is None else before))
    return next((index for index in indexes if events[index]["type"] == kind), None)


class Layout:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.view = scene.view
        self.cards, self.deck_key = deck_of(scene)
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
                    owner=self.scene.players[die["seat"]].name,
                )
        return dice

    @property
    def in_play(self) -> Die | None:
        return self.dice.get(self.view["die"])

    @cached_property
    def areas(self) -> dict[str, Area]:
        markets = self._markets()
        rooms = dict(zip(AREAS, self.scene.rules["slots"], strict=False))
        return {
            word: Area(
                word=word,
                dice=self._dice_in(word),
                totals=self._totals(word),
                room=rooms.get(word, 0),
                slots=markets.get(word, []),
                progress=self._progress(word),
            )
            for word in AREAS
        }

    @cached_property
    def stations(self) -> list[Station]:
        return [self._station(player) for player in self.scene.players]

    @cached_property
    def mine(self) -> Station | None:
        return None if self.scene.seat is None else self.stations[self.scene.seat]

    @property
    def rivals(self) -> list[Station]:
        """Clockwise from the viewer."""
        seat = self.scene.seat
        return self.stations if seat is None else self.stations[seat + 1 :] + self.stations[:seat]

    def own_dice(self, area: str) -> list[Die]:
        return [die for die in self.areas[area].dice if die.seat == self.scene.seat]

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

    def _markets(self) -> dict[str, list[Slot]]:
        takers = {e["card"]: e["seat"] for e in self.this_round if e["type"] == "took"}
        markets: list[list[Slot]] = [[] for _word in MARKETS]
        for card in (e["card"] for e in self.this_round if e["type"] == "turned_up"):
            markets[self.cards.by_id[card].kind].append(Slot(card, takers.get(card)))
        return dict(zip(MARKETS, markets, strict=True))

    def _progress(self, word: str) -> str:
        step = self.view["step"]
        if step is None:
            return ""
        if word == step:
            return "now"
        return "done" if AREAS.index(word) < AREAS.index(step) else "later"

    def _station(self, player: Player) -> Station:
        held = self.view["pitmasters"][player.seat]
        food = held["food"]
        cold = [card for card in held["sides"] if card not in food]
        return Station(
            player=player,
            held=held,
            standing=self.scene.previews["standings"][player.seat],
            workers=[self.dice[die["die"]] for die in held["workers"] if die["area"] is None],
            sizes=[(die["sides"], die["guts"]) for die in held["workers"]],
            pits=[*food, *[None] * (held["pits"] - len(food))],
            shelf=cold + held["items"],
            suits=list({self.cards.by_id[card].suit: None for card in held["mains"]}),
            due=player.seat in self.scene.to_move,
        )
