"""Every message in the source has one Japanese translation, and every translation a message."""

from collections import defaultdict
from pathlib import Path
from string import Formatter

import polib
import pytest
import typer
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

import asobiba
from asobiba.cli import app
from asobiba.cli.common import parts_with_help
from asobiba.core.language import CATALOGUES

SOURCE = Path(asobiba.__file__).parent
READERS = [
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.svg", "jinja2.ext:babel_extract"),
]
OPTIONS = {"**.html": {"silent": "false", "extensions": "jinja2.ext.do,jinja2.ext.loopcontrols"}}


@pytest.fixture(scope="module")
def messages():
    found = extract_from_dir(SOURCE, READERS, OPTIONS, DEFAULT_KEYWORDS)
    helps = {(None, part.help): "--help" for part in parts_with_help(typer.main.get_command(app))}
    return helps | {
        (context, message if isinstance(message, str) else message[0]): f"{file}:{line}"
        for file, line, message, _comments, context in found
    }


@pytest.fixture(scope="module")
def translations():
    found = defaultdict(set)
    for path in (CATALOGUES / "ja").glob("*.po"):
        for entry in polib.pofile(str(path)).translated_entries():
            found[entry.msgctxt, entry.msgid].add(entry.msgstr or entry.msgstr_plural[0])
    return found


def placeholders(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def test_every_message_is_translated(messages, translations):
    missing = [f"{place} {key}" for key, place in messages.items() if key not in translations]
    assert not missing, "\n".join(missing)


def test_no_translation_is_left_over(messages, translations):
    unused = [str(key) for key in translations if key not in messages]
    assert not unused, "\n".join(unused)


def test_catalogues_that_share_a_message_agree(translations):
    assert {key: texts for key, texts in translations.items() if len(texts) > 1} == {}


def test_translations_keep_their_placeholders(translations):
    for (_context, message), texts in translations.items():
        for text in texts:
            assert placeholders(text) - {"n"} == placeholders(message) - {"n"}, message
