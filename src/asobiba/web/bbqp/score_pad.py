"""The score pad: BBQP's judging for a game played with real cards."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.text import plain
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.default import default_cards
from asobiba.games.bbqp.cards.model import (
    MAX_PLATE_MAINS,
    MAX_PRODUCT,
    MAX_ROUNDS,
    Card,
    CardSet,
    Effect,
    Kind,
)
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.game import Bbqp
from asobiba.games.bbqp.options import BbqpOptions
from asobiba.games.bbqp.rules.facts import MAX_SEATS
from asobiba.games.bbqp.rules.state import MAX_HELD
from asobiba.games.bbqp.score_pad import FinalHand, Verdict, judge, questions
from asobiba.render.bbqp import card_text, score_text
from asobiba.tables import MAX_NAME, Key, TooMany
from asobiba.web.context import Admitted, Device, TheWorkshop, Thinking
from asobiba.web.pages import rule_fields
from asobiba.web.pages.card_sets import SET_FIELD, chosen_cards
from asobiba.web.pages.origins import version_in
from asobiba.web.pages.real_results import real_result
from asobiba.web.pages.real_table import RealTable
from asobiba.web.pages.responses import REDRAW, page
from asobiba.workshop.played_games import GameResult
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/score/bbqp")

_GAME = "bbqp"
_SCORED = re.compile(r"(card|taken-card|appeal|good|bad|pits|empty)[0-9]|minutes")
_SLOT = re.compile(r"card([0-9])-(main|side|other)[0-9]+")


@router.get("")
async def score_pad(
    request: Request,
    thinking: Thinking,
    workshop: TheWorkshop,
    device: Device,
    admitted: Admitted,
    cards: str = "",
) -> Response:
    form = RealTable(_GAME, {SET_FIELD: cards})
    return await thinking.run(lambda: _page(request, form, workshop, device, admitted))


@router.post("")
async def score_plates(
    request: Request, thinking: Thinking, workshop: TheWorkshop, device: Device, admitted: Admitted
) -> Response:
    async with RealTable.posted(request, _GAME) as form:
        run = thinking.read_files if form.files else thinking.run
        return await run(lambda: _page(request, form, workshop, device, admitted))


class _Pick(NamedTuple):
    card: str
    taken_in: str


class Pad:
    """The cards that the form offers, and those entered. No refusal takes an entered card away."""

    def __init__(self, form: RealTable) -> None:
        self._typed = form.typed
        self.cards = default_cards()
        with suppress(InvalidSetup):  # `form.match()` says why
            if (chosen := chosen_cards(_GAME, form.typed)) is not None:
                self.cards = chosen if isinstance(chosen, CardSet) else from_rows(chosen)
        cards, self.questions = self.cards.cards, questions(self.cards)
        self._offered = {
            "main": [card for card in cards if card.kind == Kind.MAIN],
            "side": [card for card in cards if card.kind == Kind.SIDE],
            "other": self.questions.others,
        }
        self.choices = {
            kind: {card.id: card for card in offered if card.id == card.row_id}
            for kind, offered in self._offered.items()
        }
        said = rule_fields.rules(_GAME, form.typed)
        self.rounds = min(_number(said, "rounds"), MAX_ROUNDS)
        self.ties_go_to_appeal = said.get("tie_break") == "appeal"
        self._room = {
            "main": min(
                _number(said, "plate_mains") + _most(cards, Effect.EXTRA_MAIN), MAX_PLATE_MAINS
            ),
            "side": _number(said, "plate_sides") + _most(cards, Effect.EXTRA_SIDE),
            "other": MAX_HELD,
        }

    def picks(self, seat: int, kind: str) -> list[_Pick]:
        """Those entered, even too many or of another set, and a blank for each further one."""
        entered = _picks(self._typed, seat, kind)
        room = min(self._room[kind], len(self._offered[kind]), MAX_HELD)
        return entered[:MAX_HELD] + [_Pick("", "")] * (room - len(entered))


def _picks(typed: Mapping[str, str], seat: int, *kinds: str) -> list[_Pick]:
    return [
        _Pick(card, typed.get(f"taken-{name}", ""))
        for name, card in typed.items()
        if card and (slot := _SLOT.fullmatch(name)) and int(slot[1]) == seat and slot[2] in kinds
    ]


def _most(cards: Sequence[Card], effect: Effect) -> int:
    """The most room that skills could add to a plate."""
    skills = [skill for card in cards for skill in card.skills if skill.effect == effect]
    return sum(MAX_PRODUCT if skill.per else skill.amount for skill in skills)


def _number(rules: Mapping[str, object], key: str) -> int:
    """As it was typed, whatever else is wrong with the rules."""
    size = rules.get(key)
    return size if isinstance(size, int) else int(getattr(BbqpOptions(), key))


def _page(
    request: Request, form: RealTable, workshop: Workshop, device: Key, admitted: bool
) -> Response:
    """The form as it was typed, under the judging, or under the reason why there is none."""
    form, hands, verdict, error = form.carrying_its_files(), [], None, ""
    if "clear" in form.typed:
        kept = {name: text for name, text in form.typed.items() if not _SCORED.match(name)}
        form = replace(form, typed=kept)
    version, saved = version_in(form.typed, _GAME, workshop, device), False
    try:
        match = form.match()
        if _wants_judging(form):
            typed = _with_copies_numbered(form.typed, match.cards)
            hands = [_hand(typed, seat) for seat in range(match.seats)]
            verdict = judge(Bbqp(match.seats, match.rules, match.cards), hands)
            if version and "save" in form.typed:
                result = _result(form.typed, match.cards, hands, verdict)
                workshop.playtests.add_real_table(version, result)
                saved = True
    except (InvalidSetup, TooMany) as refusal:
        error = str(refusal)
    return page(
        request,
        "bbqp/score_pad.html",
        422 if error else 200,
        title=f"BBQP · {_('Score pad')}",
        back=request.url.path,
        form=form,
        admitted=admitted,
        error=error,
        verdict=verdict,
        version=version,
        saved=saved,
        names=[hand.name for hand in hands],
        pad=Pad(form),
        most_seats=MAX_SEATS,
        text=card_text,
        score=score_text,
    )


def _result(
    typed: Mapping[str, str], cards: CardSet, hands: Sequence[FinalHand], verdict: Verdict
) -> GameResult:
    scores = [sheet["total"] for sheet in sorted(verdict.sheets, key=lambda sheet: sheet["seat"])]
    held = [[cards.by_id[card].row_id for card in (*hand.plate, *hand.others)] for hand in hands]
    return real_result(typed, scores, [verdict.winner], held)


def _wants_judging(form: RealTable) -> bool:
    asked = any(map(form.typed.get, ("judged",) if REDRAW in form.typed else ("judge", "save")))
    return asked and "file" not in form.files


def _with_copies_numbered(typed: Mapping[str, str], cards: CardSet) -> dict[str, str]:
    """Copies look alike on a real table, so each further entry of a card is its next copy."""
    numbered, entered = dict(typed), Counter[str]()
    for name, card in typed.items():
        if _SLOT.fullmatch(name):
            entered[card] += 1
            if (copy := f"{card}.{entered[card]}") in cards.by_id:
                numbered[name] = copy
    return numbered


def _hand(typed: Mapping[str, str], seat: int) -> FinalHand:
    name = typed.get(f"name{seat}", "").strip()[:MAX_NAME] or _("Player {number}", number=seat + 1)
    plate, others = _picks(typed, seat, "main", "side"), _picks(typed, seat, "other")
    return FinalHand(
        name,
        plate=[pick.card for pick in plate],
        others=[pick.card for pick in others],
        taken_in={pick.card: _count(pick.taken_in, name) for pick in plate + others},
        pits=_count(typed.get(f"pits{seat}", ""), name),
        empty_pits=_count(typed.get(f"empty{seat}", ""), name),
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
