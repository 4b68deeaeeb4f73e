"""The set-up of a table with real cards, as the print page and the score pad ask for it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from fastapi import Request
from starlette.datastructures import UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import quoted
from asobiba.games import game_class
from asobiba.match import Match
from asobiba.web.pages import rule_fields


@dataclass(frozen=True)
class RealTable:
    """A form as it was typed. Reading its files, and making its match, are not for the loop."""

    game: str
    typed: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, tuple[bytes, str]] = field(default_factory=dict)

    @classmethod
    async def posted(cls, request: Request, game: str) -> Self:
        files = {
            name: (await value.read(), value.filename)
            for name, value in (await request.form()).items()
            if isinstance(value, UploadFile) and value.filename
        }
        return cls(game, await rule_fields.posted_fields(request, game), files)

    @property
    def seat_counts(self) -> dict[str, int]:
        return rule_fields.seat_choices(self.game)

    @property
    def seats(self) -> int:
        usual = game_class(self.game).default_seats
        return self.seat_counts.get(self.typed.get("seats", ""), usual)

    @property
    def fields(self) -> list[rule_fields.Field]:
        return rule_fields.fields(self.game, self.typed)

    def carrying_its_files(self) -> Self:
        """A page cannot fill a file field in again, so each set goes on in a hidden field."""
        read = game_class(self.game).read_cards
        carried = {
            hidden: json.dumps(read(*self.files[chooser]))
            for chooser, hidden in (("file", "cards"), ("since", "earlier"))
            if chooser in self.files
        }
        return replace(self, typed={**self.typed, **carried})

    def match(self) -> Match:
        cards = carried_cards(self.typed.get("cards", ""))
        return Match(self.game, self.seats, rule_fields.rules(self.game, self.typed), cards)


def carried_cards(text: str) -> object:
    """The card rows that a form carries from page to page, as JSON, if it has any."""
    try:
        return json.loads(text or "null")
    except (ValueError, RecursionError):
        raise InvalidSetup(_("The card set cannot be read: {text}", text=quoted(text))) from None
