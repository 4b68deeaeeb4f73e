"""The score pad: BBQP's judging for a game played with real cards."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from fastapi import APIRouter, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import Card, Effect, Kind, Moment
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.rules.facts import MAX_SEATS
from asobiba.games.bbqp.rules.state import MAX_HELD
from asobiba.games.bbqp.score_pad import FinalHand, judge
from asobiba.render.bbqp import card_text, score_text
from asobiba.tables import MAX_NAME
from asobiba.web.context import AllTables
from asobiba.web.pages import rule_fields
from asobiba.web.pages.real_table import RealTable, carried_cards
from asobiba.web.pages.responses import REDRAW, page

router = APIRouter(prefix="/score/bbqp")

_GAME = "bbqp"
_SCORED = re.compile(r"(card|appeal|good|bad)[0-9]")


@router.get("")
async def score_pad(request: Request, tables: AllTables) -> Response:
    return await tables.think(lambda: _page(request, RealTable(_GAME)))


@router.post("")
async def score_plates(request: Request, tables: AllTables) -> Response:
    form = await RealTable.posted(request, _GAME)
    return await tables.think(lambda: _page(request, form))


class Pad:
    """The cards that the form offers, and those entered. No refusal takes an entered card away."""

    def __init__(self, form: RealTable) -> None:
        self._typed = form.typed
        self.cards = default_cards()
        with suppress(InvalidSetup):  # `form.match()` says why
            if (rows := carried_cards(form.typed.get("cards", ""))) is not None:
                self.cards = from_rows(rows)
        cards = self.cards.cards
        self.choices = {
            "main": {card.id: card for card in cards if card.kind == Kind.MAIN},
            "side": {card.id: card for card in cards if card.kind == Kind.SIDE},
            "item": {card.id: card for card in cards if _counts_in_judging(card)},
        }
        said = rule_fields.rules(_GAME, form.typed)
        skills = (skill for card in cards for skill in card.skills)
        extra = sum(skill.amount for skill in skills if skill.effect == Effect.EXTRA_SIDE)
        self._room = {
            "main": _plate_size(said, "plate_mains"),
            "side": _plate_size(said, "plate_sides") + extra,
            "item": MAX_HELD,
        }

    def picks(self, seat: int, kind: str) -> list[str]:
        """The ids entered, even too many or of another set, and a blank for each further one."""
        prefix = f"card{seat}-{kind}"
        entered = [card for name, card in self._typed.items() if name.startswith(prefix) and card]
        room = min(self._room[kind], len(self.choices[kind]), MAX_HELD)
        return entered[:MAX_HELD] + [""] * (room - len(entered))


def _counts_in_judging(card: Card) -> bool:
    return card.kind == Kind.ITEM and any(
        skill.when == Moment.JUDGING or skill.effect == Effect.EXTRA_SIDE for skill in card.skills
    )


def _plate_size(rules: Mapping[str, object], key: str) -> int:
    """As it was typed, whatever else is wrong with the rules."""
    size = rules.get(key)
    return size if isinstance(size, int) else int(getattr(BbqpOptions(), key))


def _page(request: Request, form: RealTable) -> Response:
    """The form as it was typed, under the judging, or under the reason why there is none."""
    form, entries, verdict, error = form.carrying_its_files(), [], None, ""
    if "clear" in form.typed:
        kept = {name: text for name, text in form.typed.items() if not _SCORED.match(name)}
        form = replace(form, typed=kept)
    try:
        match = form.match()
        if _wants_judging(form):
            entries = [_entry(form.typed, seat) for seat in range(match.seats)]
            verdict = judge(Bbqp(match.seats, match.rules, match.cards), entries)
    except InvalidSetup as refusal:
        error = str(refusal)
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
        pad=Pad(form),
        most_seats=MAX_SEATS,
        text=card_text,
        score=score_text,
    )


def _wants_judging(form: RealTable) -> bool:
    asked = ("judged" if REDRAW in form.typed else "judge") in form.typed
    return asked and "file" not in form.files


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
