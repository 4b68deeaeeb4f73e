import random
import re
from dataclasses import replace

import pytest

from asobiba.core.language import LANGUAGES, speaking
from asobiba.games.bbqp.cards.model import Area, Condition, Count, Group, Whose
from asobiba.games.bbqp.cards.rows import from_rows
from asobiba.games.bbqp.cards.vocabulary import COUNTS, EFFECTS, MOMENTS
from asobiba.render.bbqp.card_text import rule_text, short_text, skill_cause, skill_text
from tests.games.setups import random_cards
from tests.render.bbqp.skilled import card_in_set

# fmt: off
IDIOMS = [
    ("roll|value=1|gain_appeal||1",
     "When you roll a 1, gain 1 appeal.",
     "1の目を出したとき、アピールを+1する。"),
    ("roll|value=8 sides=12|gain_good||-1",
     "When you roll an 8 on a d12, lose 1 quality.",
     "d12で8の目を出したとき、仕上がりを−1する。"),
    ("||flip||||1/round",
     "Once a round, right after you roll, you may flip the die to its opposite number.",
     "各ラウンド1回、サイコロを振った直後に使える：サイコロを裏返して反対の目にする。"),
    ("use|appeal>=2|gain_appeal||-2||1/round & use||gain_good||1",
     "Once a round, right after you roll, you may pay 2 appeal to gain 1 quality.",
     "各ラウンド1回、サイコロを振った直後に使える：アピールを2支払う。そうしたら、仕上がりを+1する。"),
    ("use||gain_appeal||-2 & ||reroll",
     "Once a game, right after you roll, you may pay 2 appeal (or what you have, if less) to "
     "reroll the die.",
     "ゲーム中1回、サイコロを振った直後に使える：アピールを2支払う（足りなければあるだけ）。"
     "そうしたら、そのサイコロを振り直す。"),
    ("||points||1 4 9|plate:S1|once",
     "At judging, score 1/4/9 points for 1/2/3 or more copies of “Coleslaw” on your plate. "
     "This applies once, however many copies you have.",
     "審査のとき、プレートにある『コールスロー』が1/2/3枚以上で、それぞれ1/4/9点を得る。"
     "同じカードが複数あっても、この効果は1回だけ。"),
    ("|lead:plate:spicy>=0|points||5",
     "At judging, score 5 points if nobody serves more spicy cards than you.",
     "審査のとき、プレートの「激辛」のカードの数が最多（同数も可）なら、5点を得る。"),
    ("|plate:beef>=1 plate:pork>=1|points||3",
     "At judging, score 3 points if you serve beef and pork.",
     "審査のとき、プレートに牛と豚があるなら、3点を得る。"),
    ("|plate:S0>=1 empty_pits=0 appeal>=2|points||-1",
     "At judging, lose 1 point if you serve “Buns” and you have no empty pits and at least 2 "
     "appeal.",
     "審査のとき、プレートに『バンズ』があり、自分に空きピットがなく、自分のアピールが2以上なら、"
     "1点を失う。"),
    ("||points||1|age",
     "At judging, score 1 point for each round that you have held this card.",
     "審査のとき、このカードを持っているラウンド数1につき、1点を得る。"),
    ("place|placed:appeal=1 sides>=8|gain_good||1||1/round",
     "When you place a d8 or d12 on Appeal, gain 1 quality (at most once a round).",
     "アピールにd8かd12を置いたとき、仕上がりを+1する（各ラウンド1回まで）。"),
    ("rival_takes|taken:beef=1|gain_appeal||1",
     "When a rival takes beef, gain 1 appeal.",
     "ライバルが牛を取ったとき、アピールを+1する。"),
    ("take_other|taken:item=1|gain_pit||1",
     "When you take an item other than this card, take 1 pit from the stock.",
     "このカード以外のアイテムを取ったとき、ストックからピットを1枚得る。"),
    ("tend|value>=6|gain_good|rivals|-1",
     "When you tend with 6 or more, each rival loses 1 quality.",
     "6以上で火の番をしたとき、各ライバルの仕上がりを−1する。"),
    ("round_end|appeal>=0|gain_good||1|appeal/3|1/round",
     "At the end of each round, gain 1 quality for every 3 appeal that you have.",
     "各ラウンドの終わりに、自分のアピール3につき、仕上がりを+1する。"),
    ("|quality<=0|die_bonus|pit|2",
     "While you have at most 0 quality, your dice in the Pit area get +2.",
     "自分の仕上がりが0以下なら、ピットに置いた自分のサイコロの出目を+2する。"),
]
# fmt: on


@pytest.mark.parametrize(("skills", "english", "japanese"), IDIOMS)
def test_a_common_skill_reads_as_a_person_would_put_it(skills, english, japanese):
    card, cards = card_in_set(*skills.split(" & "))
    assert rule_text(card, cards) == english
    with speaking("ja"):
        assert rule_text(card, cards) == japanese


@pytest.mark.parametrize(
    ("skills", "short"),
    [
        ("roll|value=1|gain_appeal||1", "Roll a 1: appeal +1"),
        ("|plate:beef>=1 plate:pork>=1|points||3", "+3 pts with beef and pork"),
        ("|plate:beef>=1 round=2|points||3", "+3 pts (conditional)"),
        ("use|appeal>=2|gain_appeal||-2||1/round & ||flip", "Appeal −2 → flip a die (1/round)"),
        ("||reroll||2 & ||win_ties", "Reroll (twice) · Win die ties"),
    ],
)
def test_the_short_form_never_hides_that_a_skill_has_strings_attached(skills, short):
    assert short_text(*card_in_set(*skills.split(" & "))) == short


def test_a_skill_says_why_it_fired():
    card, cards = card_in_set("roll|value=1|gain_appeal||1", "|plate:beef>=1|points||2")
    causes = [skill_cause(card, skill, cards) for skill in card.skills]
    assert causes == ["for rolling a 1", "as you serve beef"]


def test_a_sides_judging_skill_says_that_it_must_be_served_and_a_pitmaster_is_not_taken():
    assert rule_text(*card_in_set("||points||2", kind="side")).startswith("When you serve this")
    assert rule_text(*card_in_set("||gain_pit||1", kind="pitmaster")).startswith("At the start")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_effect_and_moment_in_the_vocabulary_has_words_of_its_own(language):
    targets = {"area": "pit", "suit": "beef"}
    skills = [
        f"||{word}|{targets.get(term.target, '')}|{7 if term.amounts else ''}"
        for word, term in EFFECTS.items()
    ]
    with speaking(language):
        texts = [skill_text(card, card.skills[0]) for card, _cards in map(card_in_set, skills)]
        for text, term in zip(texts, EFFECTS.values(), strict=True):
            assert ("7" in text.whole) == ("7" in text.short) == bool(term.amounts)
        assert len({text.whole for text in texts}) == len(EFFECTS)
        assert len({text.short for text in texts}) == len(EFFECTS)
        card, _cards = card_in_set("use||gain_good||1")
        cards = [replace(card, skills=(replace(card.skills[0], when=when),)) for when in MOMENTS]
        assert len(set(map(rule_text, cards))) == len(MOMENTS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_count_in_the_vocabulary_has_words_of_its_own_in_every_use(language):
    counts = [
        Count(
            measure,
            whose,
            Group("tag", "spicy") if term.of == "cards" else None,
            Area.PIT if term.of == "area" else None,
        )
        for measure, term in COUNTS.items()
        for whose in (Whose if term.takes_prefix else [Whose.OWN])
    ]
    card, _cards = card_in_set("||points||1")
    (plain,) = card.skills
    skills = [
        replace(plain, conditions=(Condition(count, comparison, number),))
        for count in counts
        for comparison in (">=", "<=", "=")
        for number in ((-2, -1, 0, 1, 2) if count.whose == Whose.LEAD else (2,))
    ]
    skills = [each for each in skills if skill_text(card, each) != skill_text(card, plain)]
    assert {each.conditions[0].count for each in skills} == set(counts)
    skills += [replace(plain, per=count, divisor=n) for count in counts for n in (1, 3)]
    skills += [replace(plain, per=count, ladder=(1, 4)) for count in counts]
    with speaking(language):
        texts = [skill_text(card, skill).whole for skill in skills]
    assert [text for text in texts if texts.count(text) > 1] == []


def test_random_skills_leave_no_gap_in_either_language_and_no_english_in_japanese():
    for seed in range(12):
        cards = from_rows(random_cards(random.Random(seed)))
        own = {word for card in cards.cards for word in (card.name_en, card.suit, *card.tags)}
        own |= {row.get("name_en", "") for row in cards.rows}
        own |= {tag for row in cards.rows for tag in row.get("tags", "").split()}
        for card in cards.cards:
            for skill in card.skills:
                english = [*skill_text(card, skill, cards), skill_cause(card, skill, cards)]
                with speaking("ja"):
                    japanese = [*skill_text(card, skill, cards), skill_cause(card, skill, cards)]
                assert not re.search(r"[{}]|  |None|[ぁ-龥]", "|".join(english))
                assert not re.search("[{}]", "".join(japanese))
                assert set(re.findall("[a-z]{2,}", " ".join(japanese))) <= own
