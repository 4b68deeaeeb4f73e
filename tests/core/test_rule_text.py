from contextlib import suppress

import pytest
from hypothesis import given

from asobiba import InvalidSetup
from asobiba.core.rule_text import parse_rule, read_rules
from asobiba.games.bbqp.options import BbqpOptions
from tests.fuzzing import damaged, fuzzed

TOML = '# ハウスルール\nrounds = 3\nclash = "card"\nworkers = [4, 8]\n'
RULES = {"rounds": 3, "clash": "card", "workers": [4, 8]}


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("workers=4,4,6,6", "workers", [4, 4, 6, 6]),
        ("workers=[4, 4, 6, 6]", "workers", [4, 4, 6, 6]),
        ("workers=d8 D12", "workers", [8, 12]),
        ("workers=6", "workers", [6]),
        ("workers=[]", "workers", []),
        ("ｗｏｒｋｅｒｓ＝４、６", "workers", [4, 6]),
        ("kings=True", "kings", True),
        ("kings=false", "kings", False),
        ("white_payout=1.5", "white_payout", 1.5),
        ("rounds=3.0", "rounds", 3),
        (' Start-Player = "Rotate" ', "start_player", "rotate"),
    ],
)
def test_a_rule_is_read_as_it_is_typed(text, key, value):
    assert repr(parse_rule(text, BbqpOptions.described())) == repr((key, value))


@pytest.mark.parametrize("text", ["rounds", "=3", ""])
def test_a_rule_needs_a_key_and_a_value(text):
    with pytest.raises(InvalidSetup, match="KEY=VALUE"):
        parse_rule(text, {})


@pytest.mark.parametrize(
    "data",
    [
        TOML.encode("utf-8-sig"),
        TOML.encode("utf-16"),
        TOML.replace("\n", "\r\n").encode("cp932"),
        TOML.replace('"card"', "“Card”").replace(" = 3", "　＝　３").encode(),
        f"[rules]\n{TOML}".encode(),
    ],
    ids=["bom", "utf-16", "cp932", "typed", "headed"],
)
def test_a_rules_file_reads_the_same_however_it_was_saved(data):
    assert read_rules(data, "f") == RULES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rounds = 3\nclash = card", "line 2"),
        ("rounds = 3\nRounds = 4", "twice"),
        ("rounds = 2024-01-01", "must be a number"),
        ("rounds = 0x" + "f" * 900, "must be a number"),
        ("a." * 100_000 + "a = 1", "too long"),
        ('"#".' + "a." * 100_000 + "a = 1", "too long"),
        ("a = " + "[\n" * 5000, "not valid TOML"),
        ("a = [" + "1," * 100_000 + "]", "too long"),
        ('a = ["""\n#""", ' + "1," * 100_000 + "]", "not valid TOML"),
        ("# a comment\n" * 20_000 + "= 1", "line 20001"),
    ],
    ids=range(10),
)
def test_a_bad_rules_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidSetup, match=cause):
        read_rules(text.encode(), "f")


@fuzzed
@given(damaged(TOML.encode()))
def test_damage_to_a_rules_file_raises_nothing_but_invalid_setup(data):
    with suppress(InvalidSetup):
        assert 1 <= BbqpOptions.parse(read_rules(data, "f"), 4).rounds <= 8
