"""Opening a table: with one tap, or from the set-up form.

Either may be posted a field `cards`, a card set's rows as JSON, for a table that uses that set,
and `cards-album`, the id of that set's pictures. Or `card-set` may name a built-in set.
The form may also be posted `version`, from one of the Lab's versions.
A field `level` gives the bots' level in the seats that have no field of their own.
"""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from fastapi import APIRouter, Query, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.games import game_class, preset_cards, preset_rules
from asobiba.tables import DEFAULT_BOT, HUMAN, Key, LiveTable, Origin, Settings, Tables
from asobiba.web.context import AllTables, Device, TheWorkshop, new_table_allowance
from asobiba.web.games import BOARDS, CARD_SETS
from asobiba.web.pages import card_sets, labels, rule_fields
from asobiba.web.pages.origins import version_in
from asobiba.web.pages.preferences import (
    remember_name,
    remember_pace,
    remembered_name,
    remembered_pace,
    wants_guide,
)
from asobiba.web.pages.responses import REDRAW, ThisGame, go, page
from asobiba.workshop.designs import Version

router = APIRouter()

HERE = "here"
"""A person who plays on the device that opens the table."""
_NEWCOMERS_SEAT = 1
"""Not the first seat, so that a newcomer need not begin as the boss or the start player."""


@dataclass(frozen=True)
class SetupForm:
    """What the form holds, as typed. It has a row for every seat that the game could have."""

    game: str
    seats: str
    players: list[str]
    names: list[str]
    usual_name: str
    """What this device's owner was last called."""
    pace: str
    timer: str
    coach: bool
    cards: str
    typed: Mapping[str, str]

    @classmethod
    def read(
        cls, request: Request, game: str, typed: Mapping[str, str], *, friends: bool = False
    ) -> Self:
        """The form with `typed` in it, and a default in each field that `typed` lacks."""
        kind, name = game_class(game), remembered_name(request)
        rows = range(kind.seat_counts[-1])
        own, others = (0, HUMAN) if friends else (_NEWCOMERS_SEAT, typed.get("level", DEFAULT_BOT))
        return cls(
            game=game,
            seats=typed.get("seats", str(kind.default_seats)),
            players=[typed.get(f"player{n}", HERE if n == own else others) for n in rows],
            names=[typed.get(f"name{n}", name if n == own else "") for n in rows],
            usual_name=name,
            pace=typed.get("pace", remembered_pace(request)),
            timer=typed.get("timer", ""),
            coach=typed.get("coach", "on") == "on",
            cards=typed.get("cards", ""),
            typed=typed,
        )

    @property
    def seat_counts(self) -> dict[str, int]:
        return rule_fields.seat_choices(self.game)

    async def open_table(
        self, tables: Tables, device: Key, version: Version | None = None
    ) -> LiveTable:
        if self.seats not in self.seat_counts:
            raise InvalidSetup(_("Choose the number of players."))
        players = self.players[: self.seat_counts[self.seats]]
        here = [seat for seat, player in enumerate(players) if player == HERE]
        # The host's own seat goes first: the one under the owner's name, or else the top one.
        here.sort(key=lambda seat: not (self.usual_name and self.names[seat] == self.usual_name))
        return await tables.create(
            self.game,
            [HUMAN if player == HERE else player for player in players],
            host=device,
            rules=rule_fields.rules(self.game, self.typed),
            cards=card_sets.chosen_cards(self.game, self.typed),
            album=self.typed.get("cards-album", ""),
            settings=Settings(coach=self.coach).changed(
                {"pace": self.pace, "timer": self.timer or None}
            ),
            sit={seat: self.names[seat] for seat in here},
            starts_when_full=HUMAN not in players,
            origin=Origin(version.id, version.label) if version else None,
        )


@router.post("/play/{game}", dependencies=[new_table_allowance])
async def play_at_once(
    request: Request, game: ThisGame, tables: AllTables, device: Device
) -> Response:
    table = await (await _posted(request, game)).open_table(tables, device)
    return go(request, f"/t/{table.id}")


@router.get("/new/{game}")
async def setup_page(
    request: Request,
    game: ThisGame,
    company: Annotated[str, Query(alias="with")] = "",
    preset: str | None = None,
    cards: str = "",
) -> Response:
    try:
        typed = rule_fields.as_typed(preset_rules(game, preset))
        usual = _first_offered(request, game) if preset is None else preset_cards(game, preset)
    except InvalidSetup as error:
        return _form_page(request, SetupForm.read(request, game, {}), str(error))
    typed[card_sets.SET_FIELD] = cards or usual
    form = SetupForm.read(request, game, typed, friends=company == "friends")
    return _form_page(request, form)


@router.post("/new/{game}", dependencies=[new_table_allowance])
async def submit_setup(
    request: Request, game: ThisGame, tables: AllTables, workshop: TheWorkshop, device: Device
) -> Response:
    form = await _posted(request, game)
    version = await asyncio.to_thread(version_in, form.typed, game, workshop, device)
    # With no seats, another page has sent a card set or rules to begin from.
    if REDRAW in form.typed or "seats" not in form.typed:
        return _form_page(request, form, version=version)
    try:
        table = await form.open_table(tables, device, version)
    except InvalidSetup as error:
        return _form_page(request, form, rule_fields.in_form_words(game, str(error)), version)
    response = go(request, f"/t/{table.id}")
    remember_pace(response, table.state.settings.pace)
    if len(own := table.state.seats_of(device)) == 1:
        remember_name(response, table.state.seats[own[0]].name)
    return response


def _first_offered(request: Request, game: str) -> str:
    """The built-in set that this device begins from: none, until it is past its guided game."""
    return "" if wants_guide(request, game) else next(iter(CARD_SETS.get(game, ())), "")


async def _posted(request: Request, game: str) -> SetupForm:
    typed = await rule_fields.posted_fields(request, game)
    return SetupForm.read(request, game, typed)


def _form_page(
    request: Request, form: SetupForm, error: str = "", version: Version | None = None
) -> Response:
    context = {} if request.method == "GET" else {"back": request.url.path}
    try:
        cards = card_sets.chosen_cards(form.game, form.typed)
    except InvalidSetup:  # the form says why when it is sent
        cards = None
    return page(
        request,
        "pages/setup.html",
        422 if error else 200,
        game=form.game,
        title=BOARDS[form.game].title,
        form=form,
        fields=rule_fields.fields_for(form.game, form.typed, cards),
        sets=card_sets.choices(form.game, form.typed),
        with_friends=HUMAN in form.players,
        presets=rule_fields.presets(form.game, form.typed),
        labels=labels,
        error=error,
        version=version,
        **context,
    )
