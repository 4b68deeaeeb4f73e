"""The board as pieces of HTML. Each is rendered again only when what it shows changes."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.games.bbqp.shown.offers import Offer
from asobiba.render.bbqp import card_text, score_text
from asobiba.render.bbqp.card_face import card_face, opened_card, suit_colour
from asobiba.render.bbqp.firing_text import gain_text
from asobiba.web.bbqp import BbqpScene, SharedScene
from asobiba.web.bbqp.choices import Proposal, choices, tending_warning
from asobiba.web.bbqp.field import AREAS, Layout, Stall, Station, tabletop_of
from asobiba.web.bbqp.guide import Variant, ideas_in_play, variants_in_play
from asobiba.web.bbqp.results import recap, results
from asobiba.web.bbqp.tips import tips
from asobiba.web.board import Drawing, Memory, Pieces
from asobiba.web.pages.templating import Fragments, Outline, render, with_fragments

HELPERS = with_fragments(
    "bbqp",
    ["pieces", "field", "details"],
    text=card_text,
    score=score_text,
    face=card_face,
    opened_card=opened_card,
    suit_colour=suit_colour,
    gain_text=gain_text,
)
_pieces: Fragments = HELPERS["pieces"]
_field: Fragments = HELPERS["field"]
_details: Fragments = HELPERS["details"]


def draw(scene: BbqpScene) -> Drawing:
    layout, keep, view, seat = Layout(scene), scene.memory.keep, scene.view, scene.seat
    offered, warning = choices(layout), tending_warning(layout)
    variants, ideas = keep(None, _in_play, scene.options)
    is_in_play = view["phase"] not in ("plating", "over")
    if is_in_play:
        parts = _round_parts(layout, offered, warned=warning is not None)
        parts["sign"] = [
            _field.round_sign(view["round"], view["rounds"], view["phase"], len(variants))
        ]
    elif scene.over:
        parts = {"plates": [_render("judging", layout, results=results(scene))]}
    else:
        parts = {"plates": [_render("plating", layout)]}
    parts["dialogs"] = _dialogs(scene, variants, ideas)
    facts = {
        "phase": view["phase"],
        "is_in_play": is_in_play,
        "is_seated": seat is not None,
        "rival_count": len(scene.players) - (seat is not None),
    }
    board = keep(seat is None, Outline, "bbqp/board.html", tuple(parts), facts).filled(parts)
    if scene.legal:
        dock = _render("dock", layout, choices=offered, warning=warning, tips=tips(layout))
    else:
        dock = keep(None, _field.afresh.idle_dock, layout.in_play, view["phase"] == "placing")
    return Drawing(board, "" if scene.over else dock)


def _render(name: str, layout: Layout, **context: object) -> Markup:
    seen = {"scene": layout.scene, "view": layout.view, "cards": layout.cards.by_id}
    return render(f"bbqp/{name}.html", **HELPERS, **seen, layout=layout, **context)


def _in_play(options: BbqpOptions) -> tuple[tuple[Variant, ...], tuple[Variant, ...]]:
    return tuple(variants_in_play(options).values()), tuple(ideas_in_play(options).values())


def _round_parts(
    layout: Layout, offered: Mapping[str, Proposal], *, warned: bool
) -> dict[str, Pieces]:
    """A viewer that is `warned` of untended food sees the loss on the Pit's tile too."""
    scene, seat, step = layout.scene, layout.scene.seat, layout.view["step"]
    stations = scene.shared(_stations)
    rivals = stations if seat is None else stations[seat + 1 :] + stations[:seat]
    untended = min(layout.mine.projection.untended, 0) if layout.mine and warned else 0
    if offered and layout.view["due"] == "area":
        tiles = _tiles_to_place_on(layout, offered, untended)
    else:
        tiles = scene.shared(_tiles, untended)
    offers = scene.previews["offers"] if layout.mine else {}
    takes = {words: it.control for words, it in offered.items()} if step in layout.markets else {}
    markets = scene.memory.keep(seat, _markets, layout.markets, offers, takes, step)
    areas: list[str] = []
    for tile, market in zip(tiles, markets, strict=True):
        areas += (tile, *market, "</section>")
    return {
        "rivals": [piece for station in rivals for piece in station],
        "areas": areas,
        "mine": [] if seat is None else stations[seat],
    }


def _dialogs(scene: BbqpScene, variants: Sequence[Variant], ideas: Sequence[Variant]) -> Pieces:
    keep, details, seat, last = scene.memory.keep, _details.afresh, scene.seat, recap(scene)
    this_round = scene.view["round"], scene.view["rounds"], variants
    last_round = (last.round, last.harvests) if last else (0, ())
    is_unread = last and last.fresh
    return [
        *scene.shared(_holdings),
        keep(seat, details.round_dialog, *this_round, *last_round, seat),
        keep(seat, details.recap_sheet, last, ideas, seat) if is_unread else "",
    ]


def _holdings(scene: SharedScene) -> Pieces:
    """The dialog of each seat."""
    keep, has_hot_bonus = scene.memory.keep, scene.options.hot_bonus
    return [
        keep(seat, _details.afresh.holdings, it.player, it.held, it.projection, has_hot_bonus)
        for seat, it in enumerate(scene.shared(tabletop_of).stations)
    ]


def _stations(scene: SharedScene) -> list[Pieces]:
    return [_station(it, scene.memory) for it in scene.shared(tabletop_of).stations]


def _station(it: Station, memory: Memory) -> Pieces:
    keep, field, player, held, seat = memory.keep, _field.afresh, it.player, it.held, it.player.seat
    counters = held.quality, held.appeal, it.projection.points
    fired = held.pitmaster and dict(it.flash.fired).get(held.pitmaster.id)
    return (
        keep((seat, it.due), field.station_start, seat, player.name, it.due),
        keep(seat, field.station_head, player, held.pitmaster, fired, it.starts, *counters),
        keep(seat, field.workers, it.workers, held.growth_due),
        keep(seat, field.station_end, player, held, it.flash),
    )


def _tiles(scene: SharedScene, untended: int) -> list[Markup]:
    """Only the Pit's can differ between the viewers who are not placing a die."""
    keep, areas = scene.memory.keep, scene.shared(tabletop_of).areas.values()
    return [
        keep((area.word, area.word == "pit" and untended), _field.afresh.tile, area, caption)
        for area, caption in zip(areas, _captions_now(scene, untended), strict=True)
    ]


def _tiles_to_place_on(
    layout: Layout, offered: Mapping[str, Proposal], untended: int
) -> list[Markup]:
    captions = layout.scene.shared(_captions_now, untended)
    moves = (offered.get(f"place {word}") for word in AREAS)
    return [
        _field.afresh.tile(area, caption, layout.in_play, choice and choice.control)
        for area, caption, choice in zip(layout.areas.values(), captions, moves, strict=True)
    ]


def _captions_now(scene: SharedScene, untended: int) -> list[Markup]:
    first_pick = scene.previews["first_pick"] if scene.view["markets"]["main"] else 0
    stock = scene.view["stock"]
    return scene.memory.keep(untended, _captions, stock, first_pick, untended, scene.options)


def _captions(stock: int, first_pick: int, untended: int, options: BbqpOptions) -> list[Markup]:
    return [_field.afresh.caption(word, stock, first_pick, untended, options) for word in AREAS]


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
        return _field.market_start(len(stalls)), *stalls, "</ul>"

    return [market(word) if word in markets else () for word in AREAS]
