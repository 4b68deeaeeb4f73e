"""What must hold of whatever a reader accepts."""

import json
from itertools import product

from asobiba import InvalidSetup, Match
from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.cards.reading import read_sheet
from asobiba.games.bbqp.cards.rows import from_rows, to_rows
from asobiba.match.record import read_record, record_bytes
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.bbqp.card_face import card_face, opened_card
from asobiba.render.games import VOICES, names_of
from asobiba.workshop.bbqp.draft_cells import cells_of
from asobiba.workshop.bbqp.proofs import proofs_of
from asobiba.workshop.bbqp.sheets import written

_MOST_MOVES = 400
_SHARE_PLAYED = 0.25
"""Of the sets, as a game takes far longer than reading one."""


def check_sheet(rng, sheet):
    """It is written and read again the same, worded, free of faults in the editor, and played."""
    cards = sheet.cards
    assert from_rows(json.loads(json.dumps(to_rows(cards)))) == cards
    assert not proofs_of(cells_of(written(sheet))).faults
    with speaking(rng.choice(LANGUAGES)):
        kind = "xlsx" if rng.random() < 0.02 else rng.choice(("csv", "tsv"))
        again = read_back(read_sheet, export_bytes(sheet, kind), "again")
    assert to_rows(again.cards) == to_rows(cards)
    assert (again.locked, _notes_in(again)) == (sheet.locked, _notes_in(sheet))
    for language, card in product(LANGUAGES, cards.cards):
        with speaking(language):
            faces = opened_card(card, cards) + card_face(card, cards, brief=True)
            assert b"</style>" not in faces.encode()
    " ".join(sheet.notes).encode()
    if rng.random() > _SHARE_PLAYED:
        return
    try:
        rounds = max((card.round for card in cards.cards), default=0) or 1
        match = Match("bbqp", 3, {"rounds": min(rounds, 2)}, cards)
    except InvalidSetup:
        return  # such as a round with no main
    check_match(rng, match)


def check_match(rng, match):
    """It can be played on, told in both languages, and written and read again the same."""
    for _ in range(_MOST_MOVES):
        if moves := match.legal_moves():
            match.play(rng.choice(moves))
    for language in LANGUAGES:
        with speaking(language):
            lines = VOICES[match.game].narrate(match, None, names_of(match), 0)
            " ".join(line.text for line in lines).encode()
    record = read_back(read_record, record_bytes(match.record()), "again")
    again = read_back(Match.from_record, record)
    assert (again.record(), again.view()) == (match.record(), match.view())


def read_back(read, *arguments):
    """A refusal of what we wrote ourselves is a failure."""
    try:
        return read(*arguments)
    except ValueError as refusal:
        raise AssertionError(f"What was written cannot be read: {refusal}") from refusal


def _notes_in(sheet):
    return [
        (heading, {key: str(cell) for key, cell in column.items() if cell != ""})
        for heading, column in sheet.own_columns
    ]
