"""A target spoils one reader's input, and reads it. It may raise a refusal, and nothing else."""

import base64
import csv
import io
import json
import random
import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from asobiba import IllegalMove, InvalidSetup, Match
from asobiba.core.language import LANGUAGES, speaking
from asobiba.core.pictures.model import BadPicture
from asobiba.core.pictures.reading import read_picture
from asobiba.core.rule_text import read_rules
from asobiba.games import GAME_IDS, game_class
from asobiba.games.bbqp.cards.columns import COLUMNS, SKILL_COLUMNS
from asobiba.games.bbqp.cards.files import opened
from asobiba.games.bbqp.cards.look import Colours
from asobiba.games.bbqp.cards.rows import from_rows, translated
from asobiba.games.bbqp.cards.sheet import Sheet
from asobiba.games.bbqp.cards.vocabulary import COUNTS, EFFECTS, MOMENTS
from asobiba.match.record import read_record
from asobiba.render.bbqp.card_export import export_bytes
from asobiba.render.setup_text import house_rules
from asobiba.tables import TooMany
from asobiba.web.lab.bbqp.editor_state import editor_state
from asobiba.web.lab.bbqp.gallery import Gallery
from asobiba.workshop.bbqp.drafts import Edit
from asobiba.workshop.bbqp.pasting import pasted
from asobiba.workshop.bbqp.proofs import proofs_of
from asobiba.workshop.bbqp.sheets import sheet_of, written
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.design_zip import export_design, import_design, is_design_zip
from tests.core.pictures.samples import RED, painted, svg, zipped
from tests.fuzz import mutations
from tests.fuzz.mutations import spoilt_bytes, spoilt_file, spoilt_text, spoilt_value
from tests.fuzz.promises import check_match, check_sheet, read_back
from tests.games.bbqp.cards import samples
from tests.games.bbqp.random_skills import random_skills

REFUSALS = (InvalidSetup, IllegalMove, BadPicture, TooMany)
_TESTS = Path(__file__).parent.parent
_TERMS = (*EFFECTS.values(), *COUNTS.values(), *MOMENTS.values())
_WORDS = (*COLUMNS, *(word for term in _TERMS for word in term.name[:2]), "M1", "pork", "spicy")
_SHEET = Sheet(
    from_rows(samples.with_skills({"effect": "flip"}, {"effect": "points", "amount": "2"})),
    frozenset({"M1"}),
    (("notes", {"M1": "=strong?", "I9#1": 3}),),
)
_PHOTO = base64.b64encode(painted(RED, size=(4, 4))).decode()
_SVG = svg(
    '<style>.a{fill:url(#g)} @import "x.css";</style><linearGradient id="g"><stop/>'
    '</linearGradient><g id="a"><path class="a" d="M0 0h5z" style="fill:url(http://x/y)"/></g>'
    '<use xlink:href="#a"/><a href="javascript:x()" onclick="x()"><text>&n;</text></a>'
    f'<script>x()</script><image href="data:image/png;base64,{_PHOTO}"/>',
    'width="20mm" height="10"',
    '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY n "肉">]>',
)
_SVG_WORDS = ("script", "use", "style", "image", "href", "url(", "@import", "\\", "onload", "&n;")


def attempt(target, seed, lab):
    """Whether the input that `seed` stands for was accepted."""
    rng = random.Random(f"{target.__name__} {seed}")
    try:
        with speaking(rng.choice(LANGUAGES)):
            target(rng, lab)
    except REFUSALS as refusal:
        str(refusal).encode()  # or no page could show it
        return False
    return True


def skills(rng, _lab):
    words = ["main", "beef", "spicy", "M1", "I9"]
    rows = samples.with_skills(*random_skills(rng, rng.randint(1, 3), ["beef"], words))
    rows = translated(from_rows(rows), rng.choice(LANGUAGES))
    row = rows[-1]
    key = rng.choice([*SKILL_COLUMNS, *(key for key in SKILL_COLUMNS if key in row)])
    row[key] = spoilt_text(rng, row.get(key, ""), _WORDS)
    check_sheet(rng, Sheet(from_rows(rows)))


def combos(rng, _lab):
    """With a suit and a tag of the designer's own, which a skill counts too."""
    suit, tag = (spoilt_text(rng, rng.choice(("lamb", "豚", "a b"))) for _ in range(2))
    suit, tag = rng.choice(((suit, "hot"), ("lamb", tag), ("lamb", "hot")))
    combo = rng.choice((f"{suit}+2 beef-1", f"牛＋２、{suit}ー１"))
    skill = {"effect": "points", "amount": "1", "skill_per": f"plate:{rng.choice((suit, tag))}"}
    combo = spoilt_text(rng, combo, _WORDS) if (suit, tag) == ("lamb", "hot") else combo
    rows = [
        {"id": "M1", "kind": "main", "name_en": "A", "round": "1", "suit": "beef"},
        {"id": "M2", "kind": "main", "name_en": "B", "round": "1", "suit": suit, "tags": tag},
        {"id": "S1", "kind": "side", "name_en": "C", "combo": combo} | rng.choice(({}, skill)),
    ]
    check_sheet(rng, Sheet(from_rows(rows)))


def card_files(rng, _lab):
    def spoil(name, data):
        return spoilt_bytes(rng, data) if name.endswith("png") else spoilt_file(rng, data, _WORDS)

    name, data = rng.choice(list(_card_files().items()))
    if name.endswith("xls"):
        data = spoilt_bytes(rng, data)
    else:
        data = spoil(name, data) if name.endswith("csv") else mutations.spoilt_zip(rng, data, spoil)
    with opened(io.BytesIO(data), name, trusted=True) as found:
        check_sheet(rng, found.read_with_pictures())


def records(rng, _lab):
    stored = rng.choice(sorted((_TESTS / "match/records").glob("*.json")))
    record = json.loads(stored.read_bytes())["record"]
    record["moves"] = record["moves"][: rng.randrange(60)]
    if rng.random() < 0.7:
        data = json.dumps(spoilt_value(rng, record, _option_words())).encode()
    else:
        data = spoilt_file(rng, json.dumps(record, ensure_ascii=False).encode())
    check_match(rng, Match.from_record(read_record(data, "game.json")))


def rule_files(rng, _lab):
    game = rng.choice(GAME_IDS)
    options = list(game_class(game).options_model.described().values())
    rules = {each.key: _allowed(rng, each) for each in rng.sample(options, 3)}
    rules = read_rules(spoilt_file(rng, _toml(rules), _option_words()), "rules.toml")
    blueprint = Blueprint(seats=4).with_rules(game, rules)
    assert read_back(read_rules, _toml(blueprint.rules), "again") == blueprint.rules
    for language in LANGUAGES:
        with speaking(language):
            house_rules(game, blueprint.seats, blueprint.options(game))
    check_match(rng, Match(game, blueprint.seats, blueprint.rules))


def pictures(rng, _lab):
    if rng.random() < 0.2:
        data = spoilt_bytes(rng, painted(RED, rng.choice(("PNG", "JPEG", "WEBP"))))
    else:
        data = spoilt_file(rng, _SVG, _SVG_WORDS)
    for copy in read_picture(data):
        try:
            again = read_picture(copy).large
        except BadPicture as bad:
            raise AssertionError(f"Its own copy is {bad.flaw}.") from bad
        for element in ElementTree.fromstring(again).iter() if copy.startswith(b"<") else ():
            sheet = element.text or "" if element.tag.endswith("style") else ""
            css = " ".join([sheet, *element.attrib.values()])
            assert "@import" not in sheet.lower()
            assert not re.search(r"""(?i)url\(\s*["']?\s*[a-z]*:?//""", css)
            assert not re.search("script|foreign", element.tag)
            assert not any(name.lower().startswith("on") for name in element.attrib)
            assert element.get("href", "#").startswith(("#", "data:image/"))


def pastes(rng, lab):
    """Whatever is pasted can be written and shown, and is saved unless it shows a fault."""
    design = lab.designs.create("bbqp", "Pasted", Blueprint(seats=3, cards=written(_SHEET))).design
    try:
        cards = lab.drafts.get(design).cards
        table = [list(line) for line in _table(rng.choice(LANGUAGES))]
        columns = sorted(rng.sample(range(len(table[0])), rng.choice((2, 5, len(table[0])))))
        lines = [table[0], *rng.choices(table[1:], k=rng.randint(1, 3))][rng.random() < 0.3 :]
        columns = dict.fromkeys([0, *columns])
        lines = [[line[at] for at in columns] for line in lines]
        line = rng.choice(lines)
        at = rng.randrange(len(line))
        line[at] = spoilt_text(rng, line[at], _WORDS)
        text = "".join("\t".join(line) + "\r\n" for line in lines)
        keys, names = list(cards)[rng.randrange(len(cards)) :], [*COLUMNS, "own:1:notes", "locked"]
        changes = pasted(text, cards, keys, names[rng.choice((0, 0, 3, 18)) :])
        edits = [
            Edit(key, name, cards.get(key, {}).get(name, ""), new)
            for key, cells in changes.items()
            for name, new in cells.items()
        ]
        draft, clashes = read_back(lab.drafts.edit, design, edits)
        assert not clashes
        json.dumps(editor_state(lab, draft, {}), ensure_ascii=False).encode()
        if proofs_of(draft.cards).faults:
            lab.drafts.publish(design, lambda _old, _new: "")
            raise AssertionError("A draft with faults was saved.")
        version = read_back(lab.drafts.publish, design, lambda _old, _new: "")
        check_sheet(rng, sheet_of(lab.designs.blueprint(version)))
    finally:
        _remove(lab, design)


def design_zips(rng, lab):
    def spoil(name, data):
        if name.endswith("json") and rng.random() < 0.85:
            words = (*_WORDS, *_option_words(), *files, "jack", "backs/main.png")
            return json.dumps(spoilt_value(rng, json.loads(data), words)).encode()
        return spoilt_file(rng, data)

    archive = (_TESTS / "workshop/design-format-1.zip").read_bytes()
    files = mutations.files_of(archive)
    file, before = io.BytesIO(mutations.spoilt_zip(rng, archive, spoil)), _row_counts(lab)
    if not is_design_zip(file):
        raise InvalidSetup("It is read as a card file instead.")
    try:
        design = import_design(lab.designs, lab.albums, file, "design.zip")
        try:
            _check_design(rng, lab, design)
        finally:
            _remove(lab, design)
    finally:
        assert _row_counts(lab) == before


TARGETS = (skills, combos, card_files, records, rule_files, pictures, pastes, design_zips)


def _check_design(rng, lab, design):
    def described(design):
        versions = lab.designs.versions(design)
        blueprints = map(lab.designs.blueprint, versions)
        return [
            (version.note, version.created, it.but(album=""), {*lab.albums.get(it.album).small})
            for version, it in zip(versions, blueprints, strict=True)
        ]

    file = io.BytesIO(read_back(export_design, lab.designs, lab.albums, design))
    again = read_back(import_design, lab.designs, lab.albums, file, "again.zip")
    try:
        assert described(again) == described(design)
    finally:
        _remove(lab, again)
    for version in lab.designs.versions(design):
        if (blueprint := lab.designs.blueprint(version)).cards:
            gallery = read_back(Gallery.of, lab, blueprint, None)
            check_sheet(rng, gallery.sheet)


def _remove(lab, design):
    lab.designs.delete(design)
    lab.designs.purge(design.id)


def _row_counts(lab):
    read = lab.designs._database.read
    tables = read("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name: read(f"SELECT count(*) FROM {name}") for (name,) in tables}


@cache
def _table(language):
    with speaking(language):
        return list(csv.reader(io.StringIO(export_bytes(_SHEET, "csv").decode("utf-8-sig"))))


@cache
def _card_files():
    sheet = export_bytes(_SHEET, "csv")
    colours = Colours({"beef": "#123456"}).as_pictures()["colours.toml"].large
    folder = {"a.csv": samples.illustrated(M1="a.png"), "a.png": painted(RED)}
    return {
        "a.csv": sheet,
        "b.csv": samples.CSV.encode(),
        "a.xlsx": samples.workbook(samples.TABLE, merge=["G2:G3"]),
        "a.ods": samples.ods(samples.TABLE),
        "a.xls": (_TESTS / "games/bbqp/cards/merged.xls").read_bytes(),
        "a.zip": zipped(folder | {"colours.toml": colours}),
    }


@cache
def _option_words():
    options = [
        it for game in GAME_IDS for it in game_class(game).options_model.described().values()
    ]
    return tuple(str(word) for each in options for word in (each.key, *each.choices))


def _allowed(rng, option):
    def one():
        return rng.choice(option.choices or (option.low or 0, option.high or 1))

    if option.kind == "list":
        return [one() for _ in range(rng.randint(option.shortest, option.longest))]
    return rng.random() < 0.5 if option.kind == "flag" else one()


def _toml(rules):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items()).encode()
