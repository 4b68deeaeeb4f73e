"""A design's draft: its cards between two versions, saved at each keystroke, faults and all."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import RLock
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.pictures.model import Picture
from asobiba.core.pictures.reading import file_ending
from asobiba.core.wording import quoted
from asobiba.games.bbqp.cards.look import is_part
from asobiba.games.bbqp.cards.rows import check_own_columns
from asobiba.store import Database, contents
from asobiba.store.albums import Album, Albums, StoredPicture
from asobiba.tables import Conflict, TooMany
from asobiba.workshop.bbqp import draft_cells
from asobiba.workshop.bbqp.draft_cells import LONGEST_CELL, PLACE, Cards
from asobiba.workshop.bbqp.proofs import proofs_of
from asobiba.workshop.blueprints import Blueprint, Source, WrittenCards
from asobiba.workshop.designs import Design, Designs, Version

MOST_CARDS = 2_000
MOST_PICTURES = 1_000

_PLACE = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?(e-[0-9]+)?")


class Edit(NamedTuple):
    card: str
    name: str
    old: str
    """What its editor saw in the cell."""
    new: str


@dataclass(frozen=True, eq=False)
class VersionCells:
    """A version, as the editor reads it. Nothing may change its `cards`."""

    version_id: str
    blueprint: Blueprint
    sheet: WrittenCards
    cards: Cards


@dataclass(frozen=True)
class DesignDraft:
    """With no changes, it is simply the latest version's cards."""

    cards: Cards
    base: VersionCells
    """The version whose cards it changes."""
    latest: Version
    blueprint: Blueprint
    """The latest version's, which gives the draft its rules, its look and its older pictures."""
    album: str = ""
    """The pictures that were dropped on it."""

    @property
    def is_changed(self) -> bool:
        return self.cards != self.base.cards

    @property
    def is_behind(self) -> bool:
        """Whether a version with other cards has been saved since it began."""
        return self.base.version_id != self.latest.id


class Drafts:
    def __init__(self, database: Database, designs: Designs, albums: Albums) -> None:
        self._database, self._designs, self._albums = database, designs, albums
        self._lock = RLock()
        self.cells_of = lru_cache(maxsize=32)(self._cells_of)

    def get(self, design: Design) -> DesignDraft:
        latest = self._designs.latest(design)
        newest = self.cells_of(latest.id)
        draft = DesignDraft(newest.cards, newest, latest, newest.blueprint)
        query = "SELECT version_id, cards, album FROM drafts WHERE design_id = ?"
        for version_id, written, album in self._database.read(query, design.id):
            base, cards = self.cells_of(version_id), json.loads(written)
            if cards == base.cards:
                return replace(draft, album=album)
            base = newest if base.cards == newest.cards else base
            return replace(draft, cards=cards, base=base, album=album)
        return draft

    def edit(self, design: Design, edits: Sequence[Edit]) -> tuple[DesignDraft, list[str]]:
        """Also gives the cards left as they were, as another tab had changed the same cells.

        Sending the same edits again changes nothing, so a browser may when no answer comes.
        """
        by_card = defaultdict(list)
        for edit in edits:
            by_card[edit.card].append(_checked(edit))
        with self._lock:
            draft = self.get(design)
            cards, clashes = dict(draft.cards), []
            for key, its_edits in by_card.items():
                old = cards.get(key, {})
                new = draft_cells.with_cells(old, {each.name: each.new for each in its_edits})
                is_seen = all(old.get(it.name, "") in (it.old, it.new) for it in its_edits)
                if not is_seen or (new and PLACE not in new):
                    clashes.append(key)
                else:
                    cards[key] = new
            cards = {key: card for key, card in cards.items() if card}
            if cards != draft.cards:
                self._write(draft := replace(draft, cards=cards))
            return draft, clashes

    def add_picture(self, design: Design, picture: Picture) -> str:
        """Gives the path by which a card's `image` names it."""
        path = f"art/{contents.hash_of(picture.large)[:12]}.{file_ending(picture.large)}"
        with self._lock:
            draft = self.get(design)
            stored = self._albums.stored(draft.album)
            if len(stored) >= MOST_PICTURES:
                message = _(
                    "A draft holds up to {limit} new pictures. Save it as a version first.",
                    limit=f"{MOST_PICTURES:,}",
                )
                raise TooMany(message)
            with self._albums.adding({path: picture}, beside=stored) as album:
                self._write(replace(draft, album=album))
        return path

    def pictures(self, draft: DesignDraft) -> Album:
        older, dropped = map(self._albums.get, (draft.blueprint.album, draft.album))
        return Album(small={**older.small, **dropped.small})

    def catch_up(self, design: Design) -> None:
        """Make the draft's changes to the latest version's cards instead."""
        with self._lock:
            draft = self.get(design)
            newest = self.cells_of(draft.latest.id)
            cards = draft_cells.carried_over(draft.cards, draft.base.cards, newest.cards)
            self._write(replace(draft, cards=cards, base=newest))

    def publish(self, design: Design, note_on: Callable[[Blueprint, Blueprint], str]) -> Version:
        """Save the draft as the next version, unless it has faults, and begin afresh from it."""
        with self._lock:
            draft = self.get(design)
            if draft.is_behind:
                raise Conflict(behind_text(draft))
            if proofs_of(draft.cards).faults:  # reading its rows would pass over some cards
                raise InvalidSetup(_("Mend the faults first. The draft is saved as it is."))
            version, before = draft.latest, draft.blueprint
            sheet = draft_cells.sheet_from(draft.cards, draft.base.sheet)
            if draft_cells.cells_of(sheet) != draft.base.cards:
                kept = self._pictures_kept(draft, sheet)
                source = Source(picture_flaws=before.source.picture_flaws)
                with self._albums.adding({}, beside=kept) as album:
                    after = before.but(cards=sheet, album=album, source=source)
                    version = self._designs.save(design, after, note_on(before, after))
            with self._database.transaction() as db:
                db.execute("DELETE FROM drafts WHERE design_id = ?", (design.id,))
        self._albums.sweep()
        return version

    def _pictures_kept(self, draft: DesignDraft, sheet: WrittenCards) -> dict[str, StoredPicture]:
        """All but those that were for a card, and that no card names any longer."""
        older, dropped = map(self._albums.stored, (draft.blueprint.album, draft.album))
        then, now = ({row.get("image") for row in it.rows} for it in (draft.base.sheet, sheet))
        unused = {*then, *dropped} - now
        return {
            it: each for it, each in (older | dropped).items() if is_part(it) or it not in unused
        }

    def _cells_of(self, version_id: str) -> VersionCells:
        blueprint = self._designs.blueprint(self._designs.version(version_id))
        if not blueprint.cards:
            raise InvalidSetup(_("This game has no cards of its own to edit."))
        return VersionCells(
            version_id, blueprint, blueprint.cards, draft_cells.cells_of(blueprint.cards)
        )

    def _write(self, draft: DesignDraft) -> None:
        if len(draft.cards) > MOST_CARDS:
            raise TooMany(_("A draft holds up to {limit} cards.", limit=f"{MOST_CARDS:,}"))
        check_own_columns(len(draft_cells.own_columns(draft.base.sheet, draft.cards)))
        row = (draft.latest.design.id, draft.base.version_id, json.dumps(draft.cards), draft.album)
        with self._database.transaction() as db:
            db.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?)", row)


def behind_text(draft: DesignDraft) -> str:
    return _(
        "v{number} was saved after this draft began, and has other cards. Carry your changes "
        "over to it before you save. Where both changed a cell, yours stays.",
        number=draft.latest.number,
    )


def _checked(edit: Edit) -> Edit:
    is_misplaced = edit.name == PLACE and edit.new and not _PLACE.fullmatch(edit.new)
    if is_misplaced or not draft_cells.is_cell_name(edit.name):
        raise InvalidSetup(_("A card has no such cell: {name}.", name=quoted(edit.name)))
    if len(edit.new) > LONGEST_CELL:
        raise InvalidSetup(_("A cell holds at most {limit} characters.", limit=f"{LONGEST_CELL:,}"))
    # The browser must be told just what is stored, and no answer can hold half of a character.
    return Edit(*(text.encode(errors="replace").decode() for text in edit))
