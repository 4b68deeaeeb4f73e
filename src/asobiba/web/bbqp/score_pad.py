"""The score pad: BBQP's judging for a game played with real cards."""

import re
from collections.abc import Mapping
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.model import Card, ItemEffect, Kind
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.rules.state import MAX_HELD, MAX_SEATS
from asobiba.games.bbqp.shown.score_pad import FinalHand, judge
from asobiba.match import Match
from asobiba.render.bbqp import card_text, score_text
from asobiba.tables import MAX_NAME
from asobiba.web.context import AllTables
from asobiba.web.pages import rule_fields
from asobiba.web.pages.real_table import RealTable
from asobiba.web.pages.responses import REDRAW, page

router = APIRouter(prefix="/score/bbqp")

_GAME = "bbqp"
_SCORED = re.compile(r"(card|appeal|good|bad)[0-9]")
_COUNT_IN_JUDGING = (
    ItemEffect.EXTRA_SIDE,
    ItemEffect.SUIT_BONUS,
    ItemEffect.VARIETY_BONUS,
    ItemEffect.MATCHING_BONUS,
    ItemEffect.CLASH_SHIELD,
)


@router.get("")
async def score_pad(request: Request, tables: AllTables) -> Response:
    return await tables.think(lambda: _page(request, RealTable(_GAME)))


@router.post("")
async def score_plates(request: Request, tables: AllTables) -> Response:
    form = await RealTable.posted(request, _GAME)
    return await tables.think(lambda: _page(request, form))


def _page(request: Request, form: RealTable) -> Response:
    """The form as it was typed, under the judging, or under the reason why there is none."""
    match, entries, verdict, error = Match(_GAME), [], None, ""
    try:
        form = form.carrying_its_files()
        match = form.match()
        if "clear" in form.typed:
            kept = {name: text for name, text in form.typed.items() if not _SCORED.match(name)}
            form = replace(form, typed=kept)
        elif _wants_judging(form):
            entries = [_entry(form.typed, seat) for seat in range(match.seats)]
            verdict = judge(Bbqp(match.seats, match.rules, match.cards), entries)
    except InvalidSetup as refusal:
        error = rule_fields.in_form_words(_GAME, str(refusal))
    return page(
        request,
        "bbqp/score_pad.html",
        422 if error else 200,
        title=f"BBQP · {_('Score pad')}",
        back=request.url.path,
        form=form,
        error=error,
        verdict=verdict,
        names=[entry.name for entry in entries],
        cards=match.cards,
        most_seats=MAX_SEATS,
        slots=_slots(match),
        text=card_text,
        score=score_text,
    )


def _wants_judging(form: RealTable) -> bool:
    asked = ("judged" if REDRAW in form.typed else "judge") in form.typed
    return asked and "file" not in form.files


def _slots(match: Match) -> dict[str, tuple[int, list[Card]]]:
    """For each kind of card, how many one seat could enter, and the cards to choose from."""
    cards: tuple[Card, ...] = match.cards.cards
    mains = [card for card in cards if card.kind == Kind.MAIN]
    sides = [card for card in cards if card.kind == Kind.SIDE]
    items = [card for card in cards if card.effect in _COUNT_IN_JUDGING]
    extra = sum(card.amount for card in items if card.effect == ItemEffect.EXTRA_SIDE)
    return {
        "main": (match.rules["plate_mains"], mains),
        "side": (min(match.rules["plate_sides"] + extra, len(sides), MAX_HELD), sides),
        "item": (min(len(items), MAX_HELD), items),
    }


def _entry(typed: Mapping[str, str], seat: int) -> FinalHand:
    name = typed.get(f"name{seat}", "").strip()[:MAX_NAME] or _("Player {number}", number=seat + 1)
    return FinalHand(
        name,
        [card for field, card in typed.items() if field.startswith(f"card{seat}-") and card],
        appeal=_count(typed.get(f"appeal{seat}", ""), name),
        quality=_count(typed.get(f"good{seat}", ""), name)
        - _count(typed.get(f"bad{seat}", ""), name),
    )


def _count(text: str, name: str) -> int:
    digits = plain(text).strip() or "0"
    if not re.fullmatch("[0-9]{1,3}", digits):
        raise InvalidSetup(
            _("{name}: {text} is not a number of counters.", name=name, text=quoted(text))
        )
    return int(digits)
