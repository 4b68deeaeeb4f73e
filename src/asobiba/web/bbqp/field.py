"""Where everything lies: the `Tabletop` that all viewers share, and one viewer's `Layout` of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, get_args

from asobiba.core.language import _
from asobiba.games.bbqp.cards.model import Card
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.shown.events import AreaWord, BbqpEvent
from asobiba.games.bbqp.shown.outlook import Outlook
from asobiba.games.bbqp.shown.previews import GainWord
from asobiba.games.bbqp.shown.view import HoldingsView
from asobiba.render.bbqp.firing_text import card_status, gains_in, holders
from asobiba.web.bbqp import BbqpScene, SharedScene
from asobiba.web.board import Nameplate

Cards = tuple[Card, ...]

AREAS: tuple[AreaWord, ...] = get_args(AreaWord)
MARKETS: tuple[AreaWord, ...] = ("main", "side", "item")

_ENDS_A_TURN = ("placed", "took", "took_pit", "tended")
_SETS_SKILLS_OFF = ("rolled", "used", *_ENDS_A_TURN)


class Worker(NamedTuple):
    number: int
    seat: int
    sides: int
    guts: bool
    area: AreaWord | None
    shows: int | None
    bonus: int
    roll: int
    """The index of its last `rolled` event. The die is animated whenever this changes."""
    in_play: bool
    done: bool
    owner: str

    @property
    def label(self) -> str:
        size = _("guts d{sides}", sides=self.sides) if self.guts else f"d{self.sides}"
        if self.shows is None:
            return _("{name}'s {die}", name=self.owner, die=size)
        return _("{name}'s {die}, worth {n}", name=self.owner, die=size, n=self.shows + self.bonus)


class Stall(NamedTuple):
    """A place in a market. A card that has been taken leaves its taker's mark there."""

    card: Card
    taker: Nameplate | None


class AreaTile(NamedTuple):
    word: AreaWord
    number: int
    dice: tuple[Worker, ...]
    """In the order in which they would act."""
    totals: tuple[int | None, ...]
    """For each die. Where seats are ranked by their dice together, a seat's first has its total."""
    room: int
    """How many dice it holds, or 0 for any number."""
    progress: str
    """While resolving: `done`, `now` or `later`."""


class Belongings(NamedTuple):
    """What a seat has gathered."""

    quality: int
    appeal: int
    pitmaster: Card | None
    mains: Cards
    sides: Cards
    items: Cards
    statuses: tuple[tuple[Card, tuple[str, ...]], ...]
    """The cards that have a limit, growth due or an age that counts, with those in words."""
    growth_due: int
    pits: int
    empty_pits: int
    sizes: tuple[tuple[int, bool], ...]
    """Every worker's sides, and whether it is the guts die."""
    room_for_mains: int
    room_for_sides: int

    @property
    def food(self) -> Cards:
        return tuple(card for card in (*self.mains, *self.sides) if card.pits)

    @property
    def shelf(self) -> Cards:
        """The cards that are on no pit."""
        return tuple(card for card in (*self.mains, *self.sides, *self.items) if not card.pits)

    @property
    def suits(self) -> list[str]:
        return list(dict.fromkeys(card.suit for card in self.mains))


class Spark(NamedTuple):
    """What one card's skills did to a seat. `rival` is the card's holder, if that is another."""

    card: Card
    rival: Nameplate | None
    changes: tuple[tuple[GainWord, int], ...]


class Flash(NamedTuple):
    """The skills that fired in the last lap of the table. Events are given by their index."""

    fired: tuple[tuple[str, int], ...]
    """The seat's own cards, each with its latest event."""
    sparks: tuple[Spark, ...]
    """Those of the latest move whose skills touched the seat."""
    latest: int


class Projection(NamedTuple):
    """A `SeatOutlook` that can be hashed. `hot` is the bonus for its place in the judging."""

    plate: tuple[str, ...]
    points: int
    place: int
    untended: int
    hot: int


class Station(NamedTuple):
    """All that the table shows of one seat."""

    player: Nameplate
    held: Belongings
    projection: Projection
    flash: Flash
    workers: tuple[Worker, ...]
    """Those that are yet to be placed."""
    starts: bool
    due: bool
    served: bool


class Tabletop(NamedTuple):
    dice: dict[int, Worker]
    areas: dict[AreaWord, AreaTile]
    markets: dict[AreaWord, tuple[Stall, ...]]
    stations: list[Station]
    outlook: Outlook


def tabletop_of(scene: SharedScene) -> Tabletop:
    this_round = scene.events[last_index(scene.events, "round_started") :]
    dice, lap = _dice(scene, this_round), _last_lap(scene)
    return Tabletop(
        dice=dice,
        areas={word: _area(scene, word, dice) for word in AREAS},
        markets=_markets(scene, this_round),
        stations=[_station(scene, player, dice, lap) for player in scene.players],
        outlook=scene.previews,
    )


def last_index(events: Sequence[BbqpEvent], kind: str, before: int | None = None) -> int | None:
    indexes = reversed(range(len(events) if before is None else before))
    return next((index for index in indexes if events[index]["type"] == kind), None)


def _dice(scene: SharedScene, this_round: Sequence[BbqpEvent]) -> dict[int, Worker]:
    rankings = scene.previews["rankings"].values()
    values = {each["die"]: each["value"] for area in rankings for each in area}
    rolls = {e["die"]: at for at, e in enumerate(this_round) if e["type"] == "rolled"}
    done = {
        e["die"]
        for e in this_round
        if e["type"] == "took" or e["type"] == "took_pit" or e["type"] == "tended"
    }
    dice = {}
    for held in scene.view["pitmasters"]:
        for die in held["workers"]:
            number, shows = die["die"], die["shows"]
            value = values.get(number) or die["value"]
            dice[number] = Worker(
                number=number,
                seat=die["seat"],
                sides=die["sides"],
                guts=die["guts"],
                area=die["area"],
                shows=shows,
                bonus=value - shows if value and shows and die["area"] != "appeal" else 0,
                roll=rolls.get(number, 0),
                in_play=number == scene.view["die"],
                done=number in done,
                owner=scene.players[die["seat"]].name,
            )
    return dice


def _area(scene: SharedScene, word: AreaWord, dice: Mapping[int, Worker]) -> AreaTile:
    at, step, rooms = AREAS.index(word), scene.view["step"], scene.options.slots
    ranking = scene.previews["rankings"].get(word, [])
    numbers = [each["die"] for each in ranking] or scene.view["areas"][word]
    firsts = {dice[each["die"]].seat: each for each in reversed(ranking)}.values()
    totals = {each["die"]: each["priority"] for each in firsts if each["priority"] > each["value"]}
    if step is None:
        progress = ""
    else:
        progress = "now" if word == step else "done" if at < AREAS.index(step) else "later"
    return AreaTile(
        word=word,
        number=at + 1,
        dice=tuple(map(dice.__getitem__, numbers)),
        totals=tuple(map(totals.get, numbers)),
        room=rooms[at] if at < len(rooms) else 0,
        progress=progress,
    )


def _markets(
    scene: SharedScene, this_round: Sequence[BbqpEvent]
) -> dict[AreaWord, tuple[Stall, ...]]:
    takers = {e["card"]: scene.players[e["seat"]] for e in this_round if e["type"] == "took"}
    cards = [scene.cards.by_id[e["card"]] for e in this_round if e["type"] == "turned_up"]
    return {
        word: tuple(Stall(card, takers.get(card.id)) for card in cards if card.kind == kind)
        for kind, word in enumerate(MARKETS)
    }


def sparks(scene: SharedScene, events: Iterable[BbqpEvent], seat: int) -> tuple[Spark, ...]:
    """For each card that was used by the seat or changed something of its, the changes in all."""
    totals: dict[str, Counter[GainWord]] = {}
    for event in (event for event in events if event.get("seat") == seat):
        if event["type"] == "used":
            totals.setdefault(event["card"], Counter())
        for gain in gains_in([event]):
            if gain["change"]:
                totals.setdefault(gain["card"], Counter())[gain["of"]] += gain["change"]
    held_by = holders(scene.view) if totals else {}
    return tuple(
        Spark(
            card=scene.cards.by_id[card],
            rival=None if held_by[card] == seat else scene.players[held_by[card]],
            changes=tuple(changes.items()),
        )
        for card, changes in totals.items()
    )


def _last_lap(scene: SharedScene) -> dict[int, list[str]]:
    """The events of skills in this round's last few turns: by index, the cards of each."""
    lap, turns = {}, 0
    for index in reversed(range(len(scene.events))):
        event = scene.events[index]
        if event["type"] == "round_started" or turns > len(scene.players):
            break
        turns += event["type"] in _ENDS_A_TURN
        cards = (
            [event["card"]] if event["type"] == "used" else [g["card"] for g in gains_in([event])]
        )
        if cards:
            lap[index] = cards
    return dict(reversed(lap.items()))


def _flash(scene: SharedScene, seat: int, lap: Mapping[int, Sequence[str]]) -> Flash:
    events, own = scene.events, scene.view["pitmasters"][seat]["ages"]
    fired = {card: index for index, cards in lap.items() for card in cards if card in own}
    first = latest = max((index for index in lap if events[index].get("seat") == seat), default=0)
    while first and events[first]["type"] not in _SETS_SKILLS_OFF:
        first -= 1
    return Flash(tuple(fired.items()), sparks(scene, events[first : latest + 1], seat), latest)


def _belongings(scene: SharedScene, held: HoldingsView) -> Belongings:
    card = scene.cards.by_id.__getitem__
    skilled = (each for each in map(card, held["ages"]) if each.skills)
    statuses = ((each, tuple(card_status(each, held, scene.cards))) for each in skilled)
    return Belongings(
        quality=held["quality"],
        appeal=held["appeal"],
        pitmaster=card(held["pitmaster"]) if held["pitmaster"] else None,
        mains=tuple(map(card, held["mains"])),
        sides=tuple(map(card, held["sides"])),
        items=tuple(map(card, held["items"])),
        statuses=tuple((each, notes) for each, notes in statuses if notes),
        growth_due=sum(held["growth_due"].values()),
        pits=held["pits"],
        empty_pits=held["empty_pits"],
        sizes=tuple((die["sides"], die["guts"]) for die in held["workers"]),
        room_for_mains=held["room_for_mains"],
        room_for_sides=held["room_for_sides"],
    )


def _station(
    scene: SharedScene,
    player: Nameplate,
    dice: Mapping[int, Worker],
    lap: Mapping[int, Sequence[str]],
) -> Station:
    seat = player.seat
    held, stands = scene.view["pitmasters"][seat], scene.previews["seats"][seat]
    return Station(
        player=player,
        held=_belongings(scene, held),
        flash=_flash(scene, seat, lap),
        projection=Projection(
            plate=tuple(stands["plate"]),
            points=stands["points"],
            place=stands["place"],
            untended=stands["untended"],
            hot=scene.previews["hot"][stands["place"]],
        ),
        workers=tuple(dice[die["die"]] for die in held["workers"] if die["area"] is None),
        starts=seat == scene.view["start_player"],
        due=seat in scene.to_move,
        served=held["served"],
    )


class Captions(NamedTuple):
    """What the areas' captions tell. `untended` is the quality that the viewer stands to lose."""

    stock: int
    first_pick: int
    untended: int
    options: BbqpOptions


class Layout:
    def __init__(self, scene: BbqpScene) -> None:
        self.scene, self.view, self.cards = scene, scene.view, scene.cards
        self.dice, self.areas, self.markets, self.stations, self.outlook = scene.shared(tabletop_of)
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

    def own_dice(self, area: AreaWord) -> list[Worker]:
        return [die for die in self.areas[area].dice if die.seat == self.scene.seat]

    def offers(self, market: AreaWord) -> tuple[tuple[int, bool], ...]:
        """For each slot, what its card adds to the viewer's best plate, and whether it fits."""
        offers = self.scene.previews["offers"] if self.mine else {}
        found = (offers.get(slot.card.id) for slot in self.markets[market])
        return tuple((offer["adds"], offer["fits"]) if offer else (0, True) for offer in found)

    def captions(self, *, warned: bool) -> Captions:
        return Captions(
            stock=self.view["stock"],
            first_pick=self.outlook["first_pick"] if self.view["markets"]["main"] else 0,
            untended=min(self.mine.projection.untended, 0) if self.mine and warned else 0,
            options=self.scene.options,
        )
