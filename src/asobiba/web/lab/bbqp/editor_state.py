"""What the editor is told of a draft: each card's face, faults and figures, and the suggestions."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from asobiba.core.language import Language, _, current_language
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.render.bbqp import card_text
from asobiba.render.bbqp.card_changes import card_changes
from asobiba.render.bbqp.card_face import card_face
from asobiba.render.charts import SIGNED
from asobiba.store.contents import hash_of
from asobiba.web.lab.bbqp.editor_menus import groups
from asobiba.web.lab.bbqp.fairness import games_key
from asobiba.web.pages.pictures import addresses
from asobiba.workshop.bbqp import draft_cells
from asobiba.workshop.bbqp.drafts import DesignDraft, VersionCells, behind_text
from asobiba.workshop.bbqp.proofs import Proof, Proofs, proofs_of
from asobiba.workshop.bbqp.tuning import SUGGESTIONS, Suggestions
from asobiba.workshop.designs import Version
from asobiba.workshop.measures import Measure, Measures
from asobiba.workshop.workshop import Workshop

_LOOKED_BACK = 20
"""Versions for a playtest, and runs for a tuning."""

Pairs = tuple[tuple[str, str], ...]


class _Figures(NamedTuple):
    worth: Measure | None = None
    flags: tuple[str, ...] = ()
    is_stale: bool = False


class _Playtest(NamedTuple):
    """The newest that the design has."""

    version: Version
    measures: Measures
    played: VersionCells

    def figures(self, proof: Proof) -> _Figures:
        if not (found := self.measures.cards.get(proof.card.id)):
            return _Figures()
        was = _played_hashes(self.played).get(proof.card.id)
        return _Figures(found.worth, tuple(found.flags), was != proof.played_hash)

    def is_stale(self, draft: DesignDraft, proofs: Proofs) -> bool:
        now = {each.card.id: each.played_hash for each in proofs.cards.values()}
        return (
            now != _played_hashes(self.played)
            or draft.blueprint.rules != self.played.blueprint.rules
        )


def editor_state(
    lab: Workshop, draft: DesignDraft, known: Mapping[str, str], tuning_id: str = ""
) -> dict[str, object]:
    """It leaves out each card whose `stamp` the browser already has in `known`."""
    proofs, pictures = proofs_of(draft.cards), addresses(lab.drafts.pictures(draft))
    playtest = _newest_playtest(lab, draft.latest)
    names = {each.card.id: card_text.card_name(each.card) for each in proofs.cards.values()}
    cards = {}
    for key, proof in proofs.cards.items():
        base = draft.base.cards.get(key)
        cards[key] = _card_state(
            proof,
            tuple(proofs.faults.get(key, {}).items()),
            tuple((each, names.get(each, each)) for each in proof.named_ids),
            pictures.get(proof.card.image, ""),
            "" if base == proof.cells else "changed" if base else "added",
            playtest.figures(proof) if playtest else _Figures(),
        )
    own = draft_cells.own_columns(draft.base.sheet, draft.cards)
    return {
        "keys": list(cards),
        "cards": {key: card for key, card in cards.items() if known.get(key) != card["stamp"]},
        "groups": groups(proofs),
        "ownColumns": [(name, draft_cells.own_heading(name)) for name in own],
        "isChanged": draft.is_changed,
        "games": games_key(draft, proofs),
        "behind": behind_text(draft) if draft.is_behind else "",
        "save": _("Save as v{number}", number=draft.latest.number + 1),
        "measured": _measured(playtest, draft, proofs),
        "suggestions": _suggestions(lab, draft, proofs, tuning_id),
    }


@lru_cache(maxsize=4096)
def _card_state(
    proof: Proof, faults: Pairs, named: Pairs, picture: str, change: str, figures: _Figures
) -> dict[str, Any]:
    """A proof is in one language, so this is too."""
    card, worth = proof.card, SIGNED.of(figures.worth)
    others = CardSet((), tuple({"id": key, "name_en": name} for key, name in named))
    state = {
        "cells": proof.cells,
        "recorded": _differing(proof.recorded, proof.cells),
        "shown": _differing(proof.shown, proof.cells),
        "faults": dict(faults),
        "name": card_text.card_name(card),
        "face": card_face(card, others, picture=picture),
        "rule": card_text.rule_text(card, others),
        "sentences": {
            row: card_text.skill_text(card, skill, others).whole
            for row, skill in proof.skills.items()
        },
        "lacksPicture": bool(card.image and not picture),
        "change": change,
        "worth": worth and {"value": worth.value, "text": worth.text, "interval": worth.interval},
        "flags": [_(card_text.FLAG_MARKS[flag]) for flag in figures.flags],
        "isStale": figures.is_stale,
    }
    return state | {"stamp": hash_of(json.dumps(state).encode())[:12]}


def _differing(texts: Mapping[str, str], cells: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if text != cells.get(name)}


def _newest_playtest(lab: Workshop, latest: Version) -> _Playtest | None:
    for version in lab.designs.versions(latest.design, _LOOKED_BACK):
        if measures := lab.runs.measures(version):
            return _Playtest(version, measures, lab.drafts.cells_of(version.id))
    return None


@lru_cache(maxsize=8)
def _played_hashes(version: VersionCells) -> dict[str, str]:
    return {each.card.id: each.played_hash for each in proofs_of(version.cards).cards.values()}


def _measured(playtest: _Playtest | None, draft: DesignDraft, proofs: Proofs) -> str:
    if not playtest:
        return _("Playtest a version to see every card's worth here.")
    number = playtest.version.number
    if playtest.is_stale(draft, proofs):
        return _(
            "Worth and flags are from the playtest of v{number}. The game has changed since.",
            number=number,
        )
    return _("Worth and flags are from the playtest of v{number}.", number=number)


def _suggestions(
    lab: Workshop, draft: DesignDraft, proofs: Proofs, tuning_id: str
) -> list[dict[str, Any]]:
    """Of that run, or else the newest tuning. One lapses when its card plays differently."""
    design = draft.latest.design
    runs = [lab.runs.get(tuning_id)] if tuning_id else lab.runs.of_design(design, _LOOKED_BACK)
    tunings = (it for it in runs if it.kind == "tune" and it.has_report)
    if not (run := next((it for it in tunings if it.version.design == design), None)):
        return []
    was = _played_hashes(lab.drafts.cells_of(run.version.id))
    keys = {each.played_hash: key for key, each in proofs.cards.items()}
    return [
        each | {"card": keys[was[card_id]]}
        for card_id, each in _suggested(lab, run.id, current_language()).items()
        if was[card_id] in keys
    ]


@lru_cache(maxsize=8)
def _suggested(lab: Workshop, run_id: str, _language: Language) -> dict[str, dict[str, Any]]:
    run = lab.runs.get(run_id)
    before = lab.drafts.cells_of(run.version.id)
    tuned = Suggestions.model_validate_json(lab.runs.file(run_id, SUGGESTIONS))
    after = draft_cells.cells_of(before.sheet.but(rows=tuned.rows))
    changes = card_changes(from_rows(before.sheet.rows), from_rows(tuned.rows))
    return {
        card_id: {
            "id": f"{run_id}/{card_id}",
            "reason": tuned.reasons.get(card_id, ""),
            "changes": change.cells,
            "cells": draft_cells.changed_cells(before.cards[card_id], after[card_id]),
        }
        for change in changes
        if (card_id := change.card.id)
    }
