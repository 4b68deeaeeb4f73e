import pytest
from typer.main import get_command

from asobiba import InvalidSetup
from asobiba.cli import app
from asobiba.cli.compare import read_variants
from asobiba.cli.setup import MatchArguments, read_setup
from asobiba.games.bbqp.cards.built_in import COOKOFF
from asobiba.games.bbqp.cards.rows import from_rows
from tests.games.bbqp.cards.samples import CSV, ROWS


def test_a_rule_on_the_command_line_overrides_the_file(tmp_path):
    rules, cards = tmp_path / "rules.toml", tmp_path / "cards.csv"
    rules.write_text('rounds = 5\nclash = "card"', encoding="utf-8")
    cards.write_text(CSV, encoding="utf-8")
    setup = read_setup("bbqp", 3, ["rounds=2", "workers=8"], rules, cards)
    assert setup == MatchArguments(
        "bbqp",
        3,
        {"rounds": 2, "clash": "card", "workers": [8]},
        from_rows(ROWS),
        str(tmp_path / "cards.csv"),
    )


def test_a_file_and_a_rule_override_a_preset(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("side_market = 5\nitem_market = 5", encoding="utf-8")
    setup = read_setup("bbqp", 4, ["item_market=6"], rules, preset=" Scramble")
    assert setup.rules == {"main_market": 3, "side_market": 5, "item_market": 6}


def test_a_preset_lies_under_every_set_up_of_a_comparison():
    variants = read_variants("jack", 2, [], ["jokers=0,1"], [], [], "even")
    assert [each.rules for each in variants.values()] == [
        {"white_payout": 2, "jokers": jokers} for jokers in (0, 1)
    ]


def test_a_preset_brings_its_own_cards_unless_others_are_given(tmp_path):
    mine = tmp_path / "my.csv"
    mine.write_text(CSV, encoding="utf-8")
    assert read_setup("bbqp", preset="cookoff").cards == COOKOFF.cards
    assert read_setup("bbqp", cards=mine, preset="cookoff").cards == from_rows(ROWS)
    compared = read_variants("bbqp", None, [], [], [], [mine], "cookoff").values()
    assert [setup.cards for setup in compared] == [COOKOFF.cards, from_rows(ROWS)]


def test_an_unknown_preset_is_refused_with_the_games_own_and_their_reasons():
    with pytest.raises(InvalidSetup, match="even: White Company pays double"):
        read_setup("jack", preset="scramble")


def test_every_command_that_takes_a_rule_takes_a_preset():
    def commands(group):
        for each in group.commands.values():
            yield from commands(each) if hasattr(each, "commands") else [each]

    options = [{each.name for each in command.params} for command in commands(get_command(app))]
    with_rules = [each for each in options if "rule" in each]
    assert with_rules
    assert all("preset" in each for each in with_rules)
