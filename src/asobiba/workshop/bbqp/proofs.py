"""A draft's cards as far as they can be read, with each fault at its cell.

The checks are the card reader's own. Each card's result is remembered, so a keystroke reads one
card again and not all of them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from asobiba.core.language import Language, _, current_language
from asobiba.games.bbqp.cards import cells as forms
from asobiba.games.bbqp.cards.clauses import Groups
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS, SKILL_ROW
from asobiba.games.bbqp.cards.headings import Grid
from asobiba.games.bbqp.cards.model import Card, Kind, Skill
from asobiba.games.bbqp.cards.row_drafts import (
    RowDraft,
    check_limits,
    check_suits,
    read_skills,
    record_row,
    usual_pits,
)
from asobiba.games.bbqp.cards.skills import skill_forms
from asobiba.games.bbqp.cards.vocabulary import EFFECTS
from asobiba.games.bbqp.cards.words import tag_key
from asobiba.render.bbqp.card_text import named_cards
from asobiba.store.contents import hash_of
from asobiba.workshop.bbqp.draft_cells import Cards, Cells, cell_name, in_order, rows_of

_GRID = Grid((), ())
_REMEMBERED = 8192
_MOST_PASSES = 10
"""A set that is far too large would lose only one card in each."""
_WORD = re.compile(r"[^:<>=≥≧⩾≤≦⩽/÷,\s]+")
_WORDING = ("name_ja", "name_en", "icon", "flavor_ja", "flavor_en", "image", "text_ja", "text_en")

_Filled = tuple[tuple[str, str], ...]


class Names(NamedTuple):
    """What a set's skills may count."""

    ids: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Proof:
    """One card. While its cells stay the same, so does this object."""

    cells: Cells
    card: Card
    """Without the cells, and the skills, that have faults."""
    copies: int
    skills: Mapping[int, Skill]
    """By the number of their row."""
    recorded: Cells
    """Each cell that can be read, as a record holds it."""
    shown: Cells
    """The same in the words of the current language."""
    faults: Cells
    rows: Mapping[int, RowDraft]

    @cached_property
    def played_hash(self) -> str:
        """Of all in it that can change a game."""
        played = {key: value for key, value in vars(self.card).items() if key not in _WORDING}
        return hash_of(repr((played, self.copies)).encode())

    @cached_property
    def mentions(self) -> list[str]:
        """Every word that its skills' counts could take for an id, a suit or a tag."""
        texts = (it for name, it in self.cells.items() if name.endswith(("skill_if", "skill_per")))
        words = {word for text in texts for word in _WORD.findall(forms.folded(text))}
        kinds = (kind.name.lower() for kind in Kind if words)
        return sorted({*words, *map(forms.suit_key, words), *map(tag_key, words), *kinds})

    @cached_property
    def named_ids(self) -> tuple[str, ...]:
        """Of the cards that its skills name."""
        return tuple(named_cards(self.card, None))


class Proofs(NamedTuple):
    cards: dict[str, Proof]
    """In the set's order."""
    faults: dict[str, Cells]
    """Of the cards that have any, with those that come of other cards."""
    names: Names


def proofs_of(cards: Cards) -> Proofs:
    language = current_language()
    filled = {key: tuple(card.items()) for key, card in in_order(cards).items()}
    alone = {key: _proof(each, Names(), language) for key, each in filled.items()}
    values = [each.rows[1].values for each in alone.values()]
    names = Names(
        tuple(dict.fromkeys(each["id"] for each in values if "id" in each)),
        tuple(dict.fromkeys(each["suit"] for each in values if "suit" in each)),
        tuple(dict.fromkeys(tag for each in values for tag in each.get("tags", ()))),
    )
    spelt = _by_spelling(names)
    proofs = {key: _among(each, names, spelt) for key, each in alone.items()}
    faults = {key: dict(each.faults) for key, each in proofs.items()}
    _check_together(proofs, faults)
    return Proofs(proofs, {key: each for key, each in faults.items() if each}, names)


def without_faults(cards: Cards) -> Cards:
    """Also without the cards that then have some, such as one that counts a card that has gone."""
    for _pass in range(_MOST_PASSES):
        if not (faults := proofs_of(cards).faults):
            return cards
        cards = {key: card for key, card in cards.items() if key not in faults}
    return {}


def _by_spelling(names: Names) -> dict[str, list[tuple[int, str]]]:
    """Each name, and which field of `Names` has it."""
    spelt = defaultdict(list)
    for field, some in enumerate(names):
        for name in some:
            spelt[name.lower()].append((field, name))
    return spelt


def _among(alone: Proof, names: Names, spelt: Mapping[str, list[tuple[int, str]]]) -> Proof:
    """With only the names that it mentions, so that typing an id reads few cards again.

    A fault's message offers the others, so a card with faults gets them all.
    """
    if not alone.mentions:
        return alone
    filled, language = tuple(alone.cells.items()), current_language()
    found = [each for word in alone.mentions for each in spelt.get(word, ())]
    mentioned = Names(
        *(tuple(it for at, it in found if at == field) for field in range(len(names)))
    )
    proof = _proof(filled, mentioned, language)
    return _proof(filled, names, language) if proof.faults else proof


def _check_together(proofs: Mapping[str, Proof], faults: Mapping[str, Cells]) -> None:
    rows, ids = [], set()
    for key, proof in proofs.items():
        if proof.card.id in ids:
            faults[key].setdefault("id", _("Another card has the id {id}.", id=proof.card.id))
        ids.add(proof.card.id)
        for number, row in proof.rows.items():
            rows.append(copy(row))
            rows[-1].refuse = partial(_refuse, faults[key], number)
    check_limits(rows)
    check_suits(rows)


def _refuse(faults: Cells, row: int, column: str, message: str) -> None:
    faults.setdefault(cell_name(row, column), message)


@lru_cache(maxsize=_REMEMBERED)
def _proof(filled: _Filled, names: Names, language: Language) -> Proof:
    cells, groups = dict(filled), Groups(*names)
    faults: Cells = {}
    rows = {}
    for number, texts in rows_of(cells).items():
        rows[number] = RowDraft(_GRID, number, partial(_refuse, faults, number))
        # A further row has no id of its own to be wrong, and the name that is missed is the user's.
        rows[number].read(texts | {"id": "id"} if number > 1 else {f"name_{language}": ""} | texts)
    first, *further = rows.values()
    if first.kind == SKILL_ROW:
        faults["kind"] = _("A card is a main, a side, an item or a pitmaster.")
        del first.values["kind"]
    read_skills([first, *further], dict.fromkeys(further, first), groups)
    skilled = [number for number, row in rows.items() if row.skill_cells]
    skills = {
        number: skill
        for number, skill in zip(skilled, first.skills, strict=True)
        if not any(cell_name(number, column) in faults for column in SKILL_COLUMNS)
    }
    values = {"id": "?", "kind": Kind.ITEM, **first.values, "skills": tuple(skills.values())}
    values.pop("copies", None)
    card = Card(**{"pits": usual_pits(values), **values})
    recorded, shown = {}, {}
    for number, row in rows.items():
        for column, text, word in _spellings(row, groups, language):
            recorded[cell_name(number, column)], shown[cell_name(number, column)] = text, word
    return Proof(cells, card, first.copies, skills, recorded, shown, faults, rows)


def _spellings(row: RowDraft, groups: Groups, language: Language) -> Iterator[tuple[str, str, str]]:
    """Each readable cell's column, its text in a record, and its text in the language."""
    effect = row.skill_cells.get("effect")
    skill = skill_forms(EFFECTS[effect], groups, has_per=True) if effect else {}
    for column, text in record_row(row.values if row.number == 1 else {}, row.skill_cells).items():
        form, word = COLUMNS[column].form or skill[column], text
        with suppress(forms.BadCell):
            word = form.write(form.read(text), language)
        yield column, text, word
