"""The tables of docs/design/skills.md, as far as reading goes, spelled out a second time."""

import random
from dataclasses import replace

import pytest

from asobiba import InvalidSetup
from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.cards.default import default_cards, example_cards
from asobiba.games.bbqp.cards.model import (
    Area,
    CardSet,
    Condition,
    Count,
    Effect,
    Group,
    Limit,
    Measure,
    Moment,
    Skill,
    Whose,
)
from asobiba.games.bbqp.cards.rows import from_rows, revised, to_rows, translated
from asobiba.games.bbqp.cards.vocabulary import COUNTS, EFFECTS, MOMENTS
from tests.games.bbqp.cards.samples import faults_of, with_skills
from tests.games.setups import random_cards

IN_PLAY = "take take_other rival_takes roll use place tend round_end"
ANY = f"{IN_PLAY} judging always"
EFFECT_RULES = {
    "gain_appeal": (IN_PLAY, -12, 12),
    "gain_good": (IN_PLAY, -12, 12),
    "gain_pit": (IN_PLAY, 1, 12),
    "upgrade_die": (IN_PLAY, 1, 12),
    "reroll": ("use", 1, 12),
    "nudge": ("use", -12, 12),
    "flip": ("use", None, None),
    "set_die": ("use", 1, 12),
    "die_bonus": ("always", 1, 12),
    "auto_tend": ("always", 1, 12),
    "extra_side": ("always", 1, 12),
    "extra_main": ("always", 1, 12),
    "win_ties": ("always", None, None),
    "points": ("judging", -20, 20),
    "clash_shield": ("judging", 1, 12),
}
COUNT_RULES = {
    "round": (ANY, False),
    "age": (ANY, False),
    "quality": (ANY, True),
    "appeal": (ANY, True),
    "pits": (ANY, True),
    "empty_pits": (ANY, True),
    "held:beef": (ANY, True),
    "value": ("take take_other roll use place tend", False),
    "sides": ("roll use place", False),
    "placed:appeal": ("place", False),
    "taken:side": ("take_other rival_takes", False),
    "dice:stock": ("place round_end", True),
    "plate:spicy": ("judging", True),
    "suits": ("judging", True),
    "same_suit": ("judging", True),
    "judged": ("judging", False),
}
GAIN, POINTS = {"effect": "gain_good", "amount": "1"}, {"effect": "points", "amount": "2"}
USE, FLIP = GAIN | {"skill_when": "use"}, {"effect": "flip"}


def skills_of(*skills):
    return from_rows(with_skills(*skills)).by_id["I9"].skills


def is_read(cells):
    try:
        return bool(skills_of(cells))
    except InvalidSetup:
        return False


def at(moment):
    effect = {"judging": "points", "always": "extra_side"}.get(moment, "gain_good")
    return {"effect": effect, "amount": "1", "skill_when": moment}


def test_the_vocabulary_has_a_row_for_each_effect_moment_and_count():
    assert (list(MOMENTS), list(COUNTS)) == (list(Moment), list(Measure))
    assert [key for key, term in EFFECTS.items() if not term.is_short] == list(EFFECT_RULES)
    assert [EFFECTS[key].effect for key in EFFECT_RULES] == list(Effect)


@pytest.mark.parametrize("effect", EFFECT_RULES)
def test_an_effect_takes_just_its_moments_amounts_and_target(effect):
    moments, low, high = EFFECT_RULES[effect]
    cells = {"effect": effect, "amount": high, "target": "pit" * (effect == "die_bonus")}
    assert skills_of(cells)[0].when.name.lower() == moments.split()[0]
    assert [m for m in ANY.split() if is_read(cells | {"skill_when": m})] == moments.split()
    amounts = [
        n for n in (-21, -20, -13, -12, -1, 1, 12, 13, 20, 21) if is_read(cells | {"amount": n})
    ]
    assert (amounts[:1], amounts[-1:]) == (([low], [high]) if high else ([], []))
    assert is_read(cells | {"amount": ""}) == (high is None)
    assert is_read(cells | {"target": "rivals"}) == (effect in ("gain_appeal", "gain_good"))
    takes_none = effect in ("reroll", "flip", "set_die", "auto_tend", "win_ties")
    assert is_read(cells | {"skill_per": "round"}) != takes_none


@pytest.mark.parametrize("count", COUNT_RULES)
def test_a_count_takes_just_its_moments_and_prefixes(count):
    moments, takes_prefix = COUNT_RULES[count]
    for cells in ({"skill_per": count}, {"skill_if": f"{count}>=1"}):
        assert [m for m in ANY.split() if is_read(at(m) | cells)] == moments.split()
    for prefix in ("rivals", "lead"):
        assert is_read(at(moments.split()[0]) | {"skill_per": f"{prefix}:{count}"}) == takes_prefix


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ({"effect": "appeal_each_round"}, {"effect": "gain_appeal", "skill_when": "round_end"}),
        ({"effect": "suit_bonus", "target": "牛"}, POINTS | {"skill_per": "plate:beef"}),
        ({"effect": "variety_bonus"}, POINTS | {"skill_if": "suits>=2"}),
        ({"effect": "matching_bonus"}, POINTS | {"skill_if": "same_suit>=2"}),
    ],
)
def test_a_short_form_is_its_long_one_and_takes_no_skill_column(short, long):
    short = short | {"amount": "2"}
    assert skills_of(short) == skills_of(long | {"amount": "2"})
    extras = {
        "skill_when": "judging",
        "skill_if": "age=1",
        "skill_per": "age",
        "skill_limit": "once",
    }
    assert [fault.column for fault in faults_of(skills_of, short | extras)] == list(extras)


def test_each_cell_becomes_its_part_of_the_skill():
    cells = {"effect": "gain_appeal", "target": "rivals", "amount": "-2", "skill_when": "place"}
    cells |= {"skill_if": "placed:stock=1, lead:held:S1<=-1", "skill_per": "rivals:held:spicy/3"}
    conditions = (
        Condition(Count(Measure.PLACED, area=Area.STOCK), "=", 1),
        Condition(Count(Measure.HELD, Whose.LEAD, Group("id", "S1")), "<=", -1),
    )
    per = Count(Measure.HELD, Whose.RIVALS, Group("tag", "spicy"))
    skill = Skill(Effect.GAIN_APPEAL, Moment.PLACE, -2, for_rivals=True, conditions=conditions)
    assert skills_of(cells | {"skill_limit": "2/round"}) == (
        replace(skill, per=per, divisor=3, limit=Limit(2, "round")),
    )


def test_a_ladder_stands_in_for_the_amount():
    [skill] = skills_of(POINTS | {"amount": "0 -4 20", "skill_per": "age", "skill_limit": "once"})
    assert (skill.amount, skill.ladder, skill.once, skill.limit) == (0, (0, -4, 20), True, None)


@pytest.mark.parametrize(
    ("skills", "limits"),
    [
        ([GAIN], [None]),
        ([FLIP], [Limit(1, "game")]),
        ([{"effect": "reroll", "amount": 3}], [Limit(3, "game")]),
        ([{"effect": "reroll", "amount": 3, "skill_limit": "1/round"}], [Limit(1, "round")]),
        ([{"effect": "reroll", "skill_limit": "2/game"}], [Limit(2, "game")]),
        ([GAIN, USE, {"effect": "reroll"}], [None, Limit(1, "game"), None]),
    ],
)
def test_only_a_cards_first_use_skill_gets_a_limit_unasked(skills, limits):
    assert [skill.limit for skill in skills_of(*skills)] == limits


@pytest.mark.parametrize(
    ("column", "typed", "normal"),
    [
        ("skill_if", "ＲＯＵＮＤ ＞＝ ３、アピール≦ー１", "round>=3 appeal<=-1"),
        ("skill_if", "round ≥ +3,\nempty-pits == 0 age=<2", "round>=3 empty_pits=0 age<=2"),
        ("skill_if", "リード：プレート：牛≧０　所持:サイド=1", "lead:plate:beef>=0 held:side=1"),
        ("skill_if", "plate: SPICY>=1 plate:s1 >= - 1", "plate:spicy>=1 plate:S1>=-1"),
        ("skill_if", "-", None),
        ("skill_per", "ライバル:仕上がり ÷ ３", "rivals:quality/3"),
        ("skill_when", "審査時", "judging"),
        ("skill_limit", "重複なし", "once"),
        ("amount", "１、４、９", "1 4 9"),
        ("amount", "1/4/−9", "1 4 -9"),
        ("amount", "5,0", "5 0"),
        ("amount", "5,00", "5"),
    ],
)
def test_a_clause_is_normalised(column, typed, normal):
    rows = with_skills(POINTS | {"skill_per": "age", column: typed})
    assert to_rows(from_rows(rows))[-1].get(column) == normal


@pytest.mark.parametrize("typed", ["２／ラウンド", "2回/ラウンド", "2 / Round"])
def test_a_limit_is_normalised(typed):
    assert skills_of(GAIN | {"skill_limit": typed})[0].limit == Limit(2, "round")


@pytest.mark.parametrize(
    ("skills", "column", "cause"),
    [
        ([GAIN | {"skill_when": "rol"}], "skill_when", "Did you mean roll?"),
        ([POINTS | {"skill_when": "take"}], "skill_when", "It works at: judging."),
        ([GAIN | {"skill_if": "round>2"}], "skill_if", "Did you mean round>=3?"),
        ([GAIN | {"skill_if": "apeal>=2"}], "skill_if", "Did you mean appeal?"),
        ([GAIN | {"skill_if": "held:spicey=1"}], "skill_if", "Did you mean spicy?"),
        ([GAIN | {"skill_if": "held>=1"}], "skill_if", "written held:X"),
        ([GAIN | {"skill_if": "held:beef"}], "skill_if", "as in round>=3"),
        ([GAIN | {"skill_if": "round=1.5"}], "skill_if", "whole number"),
        ([GAIN | {"skill_if": "age=1 " * 4}], "skill_if", "at most 3"),
        ([GAIN | {"skill_per": "lead:age"}], "skill_per", "only with these counts: quality"),
        ([GAIN | {"skill_per": "age/1"}], "skill_per", "2 to 12"),
        ([GAIN | {"skill_per": "age/13"}], "skill_per", "2 to 12"),
        ([GAIN | {"skill_per": "age round"}], "skill_per", "one count"),
        ([GAIN | {"skill_per": "age", "amount": "1 2"}], "amount", "ladder is for points"),
        ([POINTS | {"amount": "1 2"}], "amount", "ladder is for points"),
        ([POINTS | {"skill_per": "age", "amount": "1 " * 9}], "amount", "at most 8"),
        ([POINTS | {"skill_per": "age", "amount": "1 21"}], "amount", "-20 to 20"),
        ([GAIN | {"skill_limit": "13/game"}], "skill_limit", "1 to 12"),
        ([GAIN | {"skill_limit": "0/game"}], "skill_limit", "1 to 12"),
        ([GAIN | {"skill_limit": "1/turn"}], "skill_limit", "round, game"),
        ([GAIN | {"skill_limit": "once"}], "skill_limit", "Write 1/game"),
        ([POINTS | {"skill_limit": "1/game"}], "skill_limit", "no limit but once"),
        ([at("always") | {"skill_limit": "1/game"}], "skill_limit", "does not use"),
        ([{"effect": "die_bonus", "amount": 1}], "target", "stock, main, side, item, pit."),
        ([FLIP, USE | {"skill_if": "age=1"}], "skill_if", "first of them"),
        ([FLIP, USE | {"skill_limit": "1/game"}], "skill_limit", "first of them"),
        ([FLIP, USE, {"effect": "reroll"}], "effect", "may change the die"),
        ([GAIN] * 5, "effect", "at most 4"),
        ([GAIN, {"amount": 1}], "effect", "needs a value"),
        ([GAIN, GAIN | {"name_en": "Again"}], "name_en", "does not use"),
        ([GAIN, GAIN | {"copies": 2}], "copies", "does not use"),
        ([GAIN, GAIN | {"id": "I8"}], "id", "No card above"),
        ([{}], "effect", "your own wording"),
        ([{"kind": "pitmaster"}], "effect", "your own wording"),
        ([{"kind": "side", "skill_if": "age=1"}], "skill_if", "With no effect"),
        ([GAIN | {"tags": "beef", "skill_per": "held:牛"}], "skill_per", "more than one"),
        ([GAIN | {"tags": "side", "skill_per": "held:side"}], "skill_per", "more than one"),
        ([GAIN | {"tags": "s1", "skill_per": "held:S1"}], "skill_per", "more than one"),
    ],
)
def test_what_is_not_allowed_is_one_fault_that_says_what_is(skills, column, cause):
    rows = with_skills(*skills)
    [fault] = faults_of(from_rows, rows)
    assert (fault.row, fault.column) == (len(rows), column)
    assert cause in fault.message


def test_a_suit_bonus_may_name_a_suit_that_is_also_a_tag():
    [skill] = skills_of({"effect": "suit_bonus", "target": "beef", "amount": 1, "tags": "beef"})
    assert skill.per.cards == Group("suit", "beef")


def test_a_fault_names_the_words_in_the_designers_language():
    with speaking("ja"):
        [fault] = faults_of(skills_of, GAIN | {"skill_per": "面数"})
    assert (
        "「面数」は獲得時には使えません。使えるタイミングはロール時、使用時、配置時です"
        in fault.message
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_random_set_is_the_same_in_either_language_and_written_from_its_cards(seed):
    rows = random_cards(random.Random(seed))
    cards = from_rows([row for row in rows if row.get("copies") != "0" or row.pop("copies")])
    for language in LANGUAGES:
        assert from_rows(translated(cards, language)).rows == cards.rows
    assert from_rows(to_rows(CardSet(cards.cards))) == cards
    assert revised(cards, cards.cards).rows == cards.rows


def test_the_default_set_is_written_from_its_cards_in_its_own_short_forms():
    items = CardSet(default_cards().cards[60:])
    assert to_rows(items) == to_rows(default_cards())[60:]


def test_a_word_stays_english_where_the_japanese_would_be_a_tag():
    cards = from_rows(with_skills(GAIN | {"tags": "牛", "skill_per": "held:beef"}))
    assert from_rows(translated(cards, "ja")) == cards


def test_jumbled_clauses_are_refused_or_normalised_once_and_for_all():
    rng = random.Random(0)
    rows = [row for row in to_rows(example_cards()) if row["id"] not in ("X01", "X02", "X14")]
    pieces = [
        *"::/<>== ,、・-ー+.0129≧＝\n゛İ",
        "lead",
        "held",
        "age",
        "牛",
        "X05",
        "once",
        "回",
        "game",
    ]
    accepted = 0
    for _ in range(600):
        row = dict(rng.choice([row for row in rows if "effect" in row and row["kind"] != "skill"]))
        key = rng.choice([*(key for key in row if key.startswith("skill_")), "amount", "tags"])
        text = row.get(key, "")
        start = rng.randint(0, len(text))
        row[key] = text[:start] + rng.choice(pieces) + text[start + rng.randint(0, 2) :]
        named = {"id": "X08", "kind": "main", "name_en": "A", "round": 1, "suit": "beef"}
        try:
            cards = from_rows([row, named | {"tags": "spicy pork"}])
        except InvalidSetup:
            continue
        again = from_rows(to_rows(cards))
        assert (again, again.rows) == (cards, cards.rows)
        accepted += 1
    assert 50 < accepted < 550


@pytest.mark.parametrize(
    ("column", "typed", "hint"),
    [
        ("skill_if", "プレート\uff1a焼きナス≧1", "IDの「S1」を"),
        ("skill_per", "plate:wings", "IDの「M2」を"),
        ("skill_if", "牛>=1", "「プレート:牛」、持っているカードなら「所持:牛」"),
        ("skill_per", "焼きナス", "「プレート:S1」"),
        ("skill_if", "アピールが5以上", "「アピール>=5」の間違い"),
        ("skill_if", "所持:サイドが2枚以下", "「所持:サイド<=2」の間違い"),
        ("skill_if", "プレート:焼きナス", "「プレート:S1>=1」の間違い"),
        ("skill_if", "牛と豚", "「プレート:牛>=1」のように"),
    ],
)
def test_a_clause_in_a_designers_own_words_is_answered_with_what_to_write(column, typed, hint):
    with speaking("ja"):
        (fault,) = faults_of(from_rows, with_skills({"effect": "得点", "amount": 1, column: typed}))
    assert hint in fault.message
