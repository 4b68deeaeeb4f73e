"""Where everything lies: the `Tabletop` that all viewers share, and one viewer's `Layout` of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, get_args

from markupsafe import Markup

from asobiba.core.language import _
from asobiba.games.bbqp.cards.model import Card, CardSet
from asobiba.games.bbqp.shown.events import AreaWord, BbqpEvent
from asobiba.games.bbqp.shown.outlook import Outlook, Ranked, SeatOutlook
from asobiba.games.bbqp.shown.previews import GainWord
from asobiba.games.bbqp.shown.view import DieView, HoldingsView
from asobiba.render.bbqp.card_face import card_face
from asobiba.render.bbqp.card_text import skill_texts
from asobiba.render.bbqp.firing_text import card_status, gains_in, holders
from asobiba.web.bbqp import BbqpScene, SharedScene
from asobiba.web.board import Nameplate

Cards = tuple[Card, ...]

AREAS: tuple[AreaWord, ...] = get_args(AreaWord)
MARKETS: tuple[AreaWord, ...] = ("main", "side", "item")

_SETS_SKILLS_OFF = ("rolled", "used", "placed", "took", "took_pit", "tended")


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
    face: Markup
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
    rules: tuple[str, ...]
    """The pitmaster's skills in words."""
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
    """Each part is built again only if what it shows has changed."""
    keep, view, outlook, players = scene.memory.keep, scene.view, scene.previews, scene.players
    start = last_index(scene.events, "round_started") or 0
    so_far = _read_round(scene.events, start, len(players))
    values = {each["die"]: each["value"] for area in outlook["rankings"].values() for each in area}
    dice = {
        (number := die["die"]): keep(
            number,
            _worker,
            die,
            values.get(number) or die["value"],
            so_far.rolls.get(number, 0),
            number == view["die"],
            number in so_far.done,
            players[die["seat"]].name,
        )
        for held in view["pitmasters"]
        for die in held["workers"]
    }
    return Tabletop(
        dice=dice,
        areas={word: _area_now(scene, word, dice) for word in AREAS},
        markets=keep(None, _markets, so_far.turned_up, so_far.takers, players, scene.cards),
        stations=[_station(scene, player, dice, so_far.lap) for player in players],
        outlook=outlook,
    )


def last_index(events: Sequence[BbqpEvent], kind: str, before: int | None = None) -> int | None:
    indexes = reversed(range(len(events) if before is None else before))
    return next((index for index in indexes if events[index]["type"] == kind), None)


class _RoundSoFar(NamedTuple):
    """What the view does not tell of this round."""

    turned_up: list[str]
    takers: dict[str, int]
    rolls: dict[int, int]
    """For each die, where in the round it was last rolled."""
    done: set[int]
    """The dice that have done their work."""
    lap: dict[int, list[str]]
    """The events of skills in the last few turns: by index, the cards of each."""


def _read_round(events: Sequence[BbqpEvent], start: int, seats: int) -> _RoundSoFar:
    read = _RoundSoFar([], {}, {}, set(), {})
    turns = []
    for at, event in enumerate(events[start:]):
        match event["type"]:
            case "turned_up":
                read.turned_up.append(event["card"])
            case "rolled":
                read.rolls[event["die"]] = at
            case "placed":
                turns.append(at)
            case "took" | "took_pit" | "tended":
                turns.append(at)
                read.done.add(event["die"])
                if event["type"] == "took":
                    read.takers[event["card"]] = event["seat"]
            case "used":
                read.lap[start + at] = [event["card"]]
            case "quality" | "appeal" | "pits" | "grew" if event["skills"]:
                read.lap[start + at] = [firing["card"] for firing in event["skills"]]
    first = start + turns[-seats - 1] if len(turns) > seats else start
    return read._replace(lap={at: cards for at, cards in read.lap.items() if at >= first})


def _worker(
    die: DieView, value: int | None, roll: int, in_play: bool, done: bool, owner: str
) -> Worker:
    shows, area = die["shows"], die["area"]
    bonus = value - shows if value and shows and area != "appeal" else 0
    number, seat, sides, guts = die["die"], die["seat"], die["sides"], die["guts"]
    return Worker(number, seat, sides, guts, area, shows, bonus, roll, in_play, done, owner)


def _area_now(scene: SharedScene, word: AreaWord, dice: Mapping[int, Worker]) -> AreaTile:
    ranking = scene.previews["rankings"].get(word, [])
    numbers = [each["die"] for each in ranking] or scene.view["areas"][word]
    there, step = tuple(map(dice.__getitem__, numbers)), scene.view["step"]
    return scene.memory.keep(word, _area, word, there, ranking, step, scene.options.slots)


def _area(
    word: AreaWord,
    dice: tuple[Worker, ...],
    ranking: Sequence[Ranked],
    step: AreaWord | None,
    rooms: Sequence[int],
) -> AreaTile:
    at = AREAS.index(word)
    firsts = {die.seat: each for die, each in zip(dice[::-1], ranking[::-1], strict=False)}.values()
    totals = {each["die"]: each["priority"] for each in firsts if each["priority"] > each["value"]}
    if step is None:
        progress = ""
    else:
        progress = "now" if word == step else "done" if at < AREAS.index(step) else "later"
    return AreaTile(
        word=word,
        number=at + 1,
        dice=dice,
        totals=tuple(totals.get(die.number) for die in dice),
        room=rooms[at] if at < len(rooms) else 0,
        progress=progress,
    )


def _markets(
    turned_up: Sequence[str],
    takers: Mapping[str, int],
    players: Sequence[Nameplate],
    cards: CardSet,
) -> dict[AreaWord, tuple[Stall, ...]]:
    stalls = [
        Stall(
            card,
            card_face(card, cards, brief=True, picture=card.image),
            players[takers[card.id]] if card.id in takers else None,
        )
        for card in map(cards.by_id.__getitem__, turned_up)
    ]
    return {
        word: tuple(stall for stall in stalls if stall.card.kind == kind)
        for kind, word in enumerate(MARKETS)
    }


def sparks(
    events: Iterable[BbqpEvent],
    seat: int,
    held_by: Mapping[str, int],
    players: Sequence[Nameplate],
    cards: CardSet,
) -> tuple[Spark, ...]:
    """For each card that was used by the seat or changed something of its, the changes in all."""
    totals: dict[str, Counter[GainWord]] = {}
    for event in (event for event in events if event.get("seat") == seat):
        if event["type"] == "used":
            totals.setdefault(event["card"], Counter())
        for gain in gains_in([event]):
            if gain["change"]:
                totals.setdefault(gain["card"], Counter())[gain["of"]] += gain["change"]
    return tuple(
        Spark(
            card=cards.by_id[card],
            rival=None if held_by[card] == seat else players[held_by[card]],
            changes=tuple(changes.items()),
        )
        for card, changes in totals.items()
    )


def _flash(scene: SharedScene, seat: int, lap: Mapping[int, Sequence[str]]) -> Flash:
    events, own = scene.events, scene.view["pitmasters"][seat]["ages"]
    fired = {card: index for index, cards in lap.items() for card in cards if card in own}
    first = latest = max((index for index in lap if events[index].get("seat") == seat), default=0)
    if not latest:
        return Flash(tuple(fired.items()), (), 0)
    while first and events[first]["type"] not in _SETS_SKILLS_OFF:
        first -= 1
    move, held_by = events[first : latest + 1], holders(scene.view)
    lit = scene.memory.keep(seat, sparks, move, seat, held_by, scene.players, scene.cards)
    return Flash(tuple(fired.items()), lit, latest)


def _belongings(
    held: HoldingsView, sizes: Sequence[tuple[int, bool]], cards: CardSet
) -> Belongings:
    card = cards.by_id.__getitem__
    skilled = (each for each in map(card, held["ages"]) if each.skills)
    statuses = ((each, tuple(card_status(each, held, cards))) for each in skilled)
    pitmaster = card(held["pitmaster"]) if held["pitmaster"] else None
    return Belongings(
        quality=held["quality"],
        appeal=held["appeal"],
        pitmaster=pitmaster,
        rules=tuple(skill.whole for skill in skill_texts(pitmaster, cards)) if pitmaster else (),
        mains=tuple(map(card, held["mains"])),
        sides=tuple(map(card, held["sides"])),
        items=tuple(map(card, held["items"])),
        statuses=tuple((each, notes) for each, notes in statuses if notes),
        growth_due=sum(held["growth_due"].values()),
        pits=held["pits"],
        empty_pits=held["empty_pits"],
        sizes=tuple(sizes),
        room_for_mains=held["room_for_mains"],
        room_for_sides=held["room_for_sides"],
    )


def _projection(stands: SeatOutlook, hot: Sequence[int]) -> Projection:
    place = stands["place"]
    return Projection(
        tuple(stands["plate"]), stands["points"], place, stands["untended"], hot[place]
    )


def _station(
    scene: SharedScene,
    player: Nameplate,
    dice: Mapping[int, Worker],
    lap: Mapping[int, Sequence[str]],
) -> Station:
    keep, seat, outlook = scene.memory.keep, player.seat, scene.previews
    held = scene.view["pitmasters"][seat]
    sizes = [(die["sides"], die["guts"]) for die in held["workers"]]
    unmoving: HoldingsView = {**held, "workers": []}
    return Station(
        player=player,
        held=keep(seat, _belongings, unmoving, sizes, scene.cards),
        flash=_flash(scene, seat, lap),
        projection=keep(seat, _projection, outlook["seats"][seat], outlook["hot"]),
        workers=tuple([dice[die["die"]] for die in held["workers"] if die["area"] is None]),
        starts=seat == scene.view["start_player"],
        due=seat in scene.to_move,
        served=held["served"],
    )


class Layout:
    def __init__(self, scene: BbqpScene) -> None:
        self.scene, self.view, self.cards = scene, scene.view, scene.cards
        self.dice, self.areas, self.markets, self.stations, self.outlook = scene.shared(tabletop_of)
        self.in_play = None if self.view["die"] is None else self.dice[self.view["die"]]
        self.mine = None if scene.seat is None else self.stations[scene.seat]

    def named(self, ids: Sequence[str]) -> Cards:
        return tuple(self.cards.by_id[card] for card in ids)

    def on_offer(self, area: AreaWord) -> Cards:
        """The cards that are left in an area's market."""
        return tuple(slot.card for slot in self.markets.get(area, ()) if not slot.taker)

    def own_dice(self, area: AreaWord) -> list[Worker]:
        return [die for die in self.areas[area].dice if die.seat == self.scene.seat]
