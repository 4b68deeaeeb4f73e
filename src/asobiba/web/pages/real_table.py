"""The set-up of a table with real cards, as the print page and the score pad ask for it."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import BinaryIO, Self

from fastapi import Request
from pydantic import BaseModel, ValidationError
from starlette.datastructures import UploadFile

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import current_language
from asobiba.core.pictures.model import Picture
from asobiba.games import game_class
from asobiba.match import Match
from asobiba.web.games import CARD_READERS
from asobiba.web.pages import card_sets, rule_fields

_CARRIERS = {"file": "cards", "since": "earlier"}
"""A page cannot fill a file field in again, so each one's set goes on in another field."""


class CardSource(BaseModel):
    """The file that a carried set was read from."""

    name: str
    notes_by_language: dict[str, list[str]]

    @property
    def notes(self) -> list[str]:
        return self.notes_by_language.get(current_language(), [])


@dataclass(frozen=True)
class RealTable:
    """A form as it was typed. Reading its files, and making its match, are not for the loop."""

    game: str
    typed: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, tuple[BinaryIO, str]] = field(default_factory=dict)
    refusals: tuple[str, ...] = ()
    """Why each of its files that could not be read was refused."""
    pictures: Mapping[str, Mapping[str, Picture]] = field(default_factory=dict)
    """Of each set that has just been read from a file, by the field that carries it."""

    @classmethod
    @asynccontextmanager
    async def posted(cls, request: Request, game: str) -> AsyncIterator[Self]:
        """Its files are open until the block ends."""
        async with request.form() as posted:
            files = {
                name: (value.file, value.filename)
                for name, value in posted.items()
                if isinstance(value, UploadFile) and value.filename
            }
            yield cls(game, await rule_fields.posted_fields(request, game), files)

    @property
    def seat_counts(self) -> dict[str, int]:
        return rule_fields.seat_choices(self.game)

    @property
    def seats(self) -> int:
        usual = game_class(self.game).default_seats
        return self.seat_counts.get(self.typed.get("seats", ""), usual)

    @property
    def fields(self) -> list[rule_fields.RuleField]:
        return rule_fields.fields(self.game, self.typed)

    @property
    def sets(self) -> list[card_sets.SetChoice]:
        return card_sets.choices(self.game, self.typed)

    @property
    def has_cards(self) -> bool:
        return self.game in CARD_READERS

    def carrying_its_files(self, picture_seconds: float | None = None) -> Self:
        """The form with the sets of its files in it. A refused file costs no other field.

        Pictures are read only if they are given some time.
        """
        typed, refusals, pictures = dict(self.typed), [], {}
        for chooser, carrier in _CARRIERS.items():
            if not (self.has_cards and chooser in self.files):
                continue
            file, name = self.files[chooser]
            try:
                rows, notes, pictures[carrier] = CARD_READERS[self.game](
                    file, name, picture_seconds
                )
            except InvalidSetup as refusal:
                refusals.append(str(refusal))
            else:
                source = CardSource(name=name, notes_by_language=notes)
                typed |= {carrier: json.dumps(rows), f"{carrier}-source": source.model_dump_json()}
                typed.pop(f"{carrier}-album", None)
        return replace(self, typed=typed, refusals=tuple(refusals), pictures=pictures)

    def source(self, carrier: str) -> CardSource | None:
        """Of the set in the field `carrier`, unless there is none or another page sent it."""
        try:
            source = CardSource.model_validate_json(self.typed.get(f"{carrier}-source", ""))
        except ValidationError:
            return None
        return source if self.typed.get(carrier) else None

    @property
    def notes(self) -> list[str]:
        """Of both of its sets, each note after its file's name."""
        sources = filter(None, map(self.source, _CARRIERS.values()))
        return [f"{source.name}: {note}" for source in sources for note in source.notes]

    def match(self) -> Match:
        """Or `InvalidSetup`, in the form's own words, if a file or a field was refused."""
        if self.refusals:
            raise InvalidSetup("\n".join(self.refusals))
        cards = card_sets.chosen_cards(self.game, self.typed)
        try:
            return Match(self.game, self.seats, rule_fields.rules(self.game, self.typed), cards)
        except InvalidSetup as refusal:
            raise InvalidSetup(rule_fields.in_form_words(self.game, str(refusal))) from None
