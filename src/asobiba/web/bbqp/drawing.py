"""A round in play as pieces of HTML. Each is rendered again only when what it shows changes."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.games.bbqp.shown.offers import Offer
from asobiba.render.bbqp import card_text, score_text
from asobiba.render.bbqp.card_face import card_face, opened_card, suit_colour
from asobiba.render.bbqp.firing_text import gain_text
from asobiba.web.bbqp import SharedScene
from asobiba.web.bbqp.choices import Proposal
from asobiba.web.bbqp.field import AREAS, Layout, Stall, Station, tabletop_of
from asobiba.web.bbqp.look import look_address
from asobiba.web.board import Memory
from asobiba.web.pages.lean_jinja import Pieces
from asobiba.web.pages.templating import Fragments, with_fragments

HELPERS = with_fragments(
    "bbqp",
    ["pieces", "field", "details"],
    text=card_text,
    score=score_text,
    face=card_face,
    opened_card=opened_card,
    suit_colour=suit_colour,
    look_address=look_address,
    gain_text=gain_text,
)
_pieces: Fragments = HELPERS["pieces"]
_field: Fragments = HELPERS["field"]
_details: Fragments = HELPERS["details"]


class RoundDrawing(NamedTuple):
    """What `round.html` lays out for one viewer."""

    rivals: Pieces
    mine: Pieces | None
    areas: list[tuple[Markup, Pieces]]
    """Each one's tile and market."""


def round_drawing(layout: Layout, choices: Mapping[str, Proposal], *, warned: bool) -> RoundDrawing:
    """A viewer that is `warned` of untended food sees the loss on the Pit's tile too."""
    scene, seat, step = layout.scene, layout.scene.seat, layout.view["step"]
    stations = scene.shared(_stations)
    rivals = stations if seat is None else stations[seat + 1 :] + stations[:seat]
    untended = min(layout.mine.projection.untended, 0) if layout.mine and warned else 0
    if choices and layout.view["due"] == "area":
        tiles = _tiles_to_place_on(layout, choices, untended)
    else:
        tiles = scene.shared(_tiles, untended)
    offers = scene.previews["offers"] if layout.mine else {}
    takes = {words: it.control for words, it in choices.items()} if step in layout.markets else {}
    markets = scene.memory.keep(seat, _markets, layout.markets, offers, takes, step)
    return RoundDrawing(
        rivals=Pieces([piece for station in rivals for piece in station]),
        mine=None if seat is None else stations[seat],
        areas=list(zip(tiles, markets, strict=True)),
    )


def holdings(scene: SharedScene) -> Pieces:
    """The dialog of each seat."""
    keep, has_hot_bonus = scene.memory.keep, scene.options.hot_bonus
    return Pieces(
        keep(seat, _details.holdings, it.player, it.held, it.projection, has_hot_bonus)
        for seat, it in enumerate(scene.shared(tabletop_of).stations)
    )


def _stations(scene: SharedScene) -> list[Pieces]:
    return [_station(it, scene.memory) for it in scene.shared(tabletop_of).stations]


def _station(it: Station, memory: Memory) -> Pieces:
    keep, player, held, seat = memory.keep, it.player, it.held, it.player.seat
    counters = held.quality, held.appeal, it.projection.points
    fired = held.pitmaster and dict(it.flash.fired).get(held.pitmaster.id)
    return Pieces(
        (
            keep((seat, it.due), _field.station_start, seat, player.name, it.due),
            keep(seat, _field.station_head, player, held.pitmaster, fired, it.starts, *counters),
            keep(seat, _field.workers, it.workers, held.growth_due),
            keep(seat, _field.station_end, player, held, it.flash),
        )
    )


def _tiles(scene: SharedScene, untended: int) -> list[Markup]:
    keep, areas = scene.memory.keep, scene.shared(tabletop_of).areas.values()
    return [
        keep((area.word, untended), _field.tile, area, caption, None, None)
        for area, caption in zip(areas, _captions_now(scene, untended), strict=True)
    ]


def _tiles_to_place_on(
    layout: Layout, choices: Mapping[str, Proposal], untended: int
) -> list[Markup]:
    captions = layout.scene.shared(_captions_now, untended)
    offered = (choices.get(f"place {word}") for word in AREAS)
    return [
        _field.tile(area, caption, layout.in_play, choice and choice.control)
        for area, caption, choice in zip(layout.areas.values(), captions, offered, strict=True)
    ]


def _captions_now(scene: SharedScene, untended: int) -> list[Markup]:
    first_pick = scene.previews["first_pick"] if scene.view["markets"]["main"] else 0
    stock = scene.view["stock"]
    return scene.memory.keep(untended, _captions, stock, first_pick, untended, scene.options)


def _captions(stock: int, first_pick: int, untended: int, options: BbqpOptions) -> list[Markup]:
    return [_field.caption(word, stock, first_pick, untended, options) for word in AREAS]


def _markets(
    markets: Mapping[AreaWord, tuple[Stall, ...]],
    offers: Mapping[str, Offer],
    takes: Mapping[str, Proposal],
    step: AreaWord | None,
) -> list[Pieces]:
    """For each area, with what each card adds to the viewer's best plate."""

    def stall(slot: Stall, nth: int, is_now: bool) -> Markup:
        offer = offers.get(slot.card.id) or Offer(adds=0, fits=True)
        take, lacks_pit = takes.get(f"take {slot.card.id}"), is_now and not offer["fits"]
        return _pieces.stall(slot, nth, take, offer["adds"], lacks_pit)

    def market(word: AreaWord) -> Pieces:
        stalls = [stall(slot, nth, word == step) for nth, slot in enumerate(markets[word], 1)]
        return Pieces((_field.market_start(len(stalls)), *stalls, "</ul>"))

    return [market(word) if word in markets else Pieces() for word in AREAS]
