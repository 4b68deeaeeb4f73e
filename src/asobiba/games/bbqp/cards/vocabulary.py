"""The words that skills are written in: a row for each effect, moment and count.

Checking, the workbook's drop-downs and help, tuning and the docs all go by these tables. Compiled
code must not import them, or every change of wording would compile it again.
"""

from dataclasses import dataclass
from typing import Literal

from asobiba.core.language import N_
from asobiba.games.bbqp.cards.model import (
    Condition,
    Count,
    Effect,
    Measure,
    Moment,
    Whose,
)
from asobiba.games.bbqp.cards.words import Name

MAX_AMOUNT = 12
MAX_POINTS = 20
MAX_DIVISOR = 12
MAX_TAGS = 32
"""In a set."""
MAX_TIMES = 12
"""In a limit."""


@dataclass(frozen=True)
class Term:
    name: Name
    help: str


@dataclass(frozen=True)
class EffectTerm(Term):
    effect: Effect
    moments: tuple[Moment, ...]
    """The first is what an empty `skill_when` means."""
    amounts: range | None = range(1, MAX_AMOUNT + 1)
    target: Literal["area", "suit", "rivals"] | None = None
    """An area or a suit is required, and `rivals` is a choice."""
    takes_per: bool = True
    takes_ladder: bool = False
    changes_die: bool = False
    stronger: int = 1
    """The way to move `amount` that helps whoever gains the effect: 1, or 0 if it has none."""
    moves: tuple[Measure, ...] = ()
    sets_off: tuple[Moment, ...] = ()
    """The counts that it can change, and the moments that it can bring, for other skills."""
    is_short: bool = False
    """A short form stands for a whole skill, and takes none of the `skill_` columns."""
    conditions: tuple[Condition, ...] = ()
    """Those of a short form."""


@dataclass(frozen=True)
class CountTerm(Term):
    moments: tuple[Moment, ...] = tuple(Moment)
    of: Literal["cards", "area"] | None = None
    """What follows its colon."""
    takes_prefix: bool = False


# fmt: off
MOMENTS = {
    Moment.TAKE: Term(Name("On taking", "獲得時"), N_("When you take this card.")),
    Moment.TAKE_OTHER: Term(
        Name("On taking another", "他カード獲得時"),
        N_("When you take another card. Another copy of this one counts; a pit does not.")),
    Moment.RIVAL_TAKES: Term(
        Name("When a rival takes", "ライバル獲得時"), N_("When a rival takes a card.")),
    Moment.ROLL: Term(
        Name("On rolling", "ロール時"), N_("Each time a die of yours lands, rerolls too.")),
    Moment.USE: Term(
        Name("On use", "使用時"), N_("When you choose to use the card, after rolling a die.")),
    Moment.PLACE: Term(Name("On placing", "配置時"), N_("When you have placed a die.")),
    Moment.TEND: Term(
        Name("On tending", "火の番時"),
        N_("When a die of yours has tended your pit. Automatic tending does not count.")),
    Moment.ROUND_END: Term(
        Name("At round end", "ラウンド終了時"),
        N_("At the end of each round, after the dice on Appeal have given appeal and grown.")),
    Moment.JUDGING: Term(
        Name("At judging", "審査時"),
        N_("When your plate is scored. A main or a side must be on the plate.")),
    Moment.ALWAYS: Term(Name("Always", "常時"), N_("For as long as you hold the card.")),
}

_IN_PLAY = tuple(moment for moment in Moment if moment not in (Moment.JUDGING, Moment.ALWAYS))
_USE, _ALWAYS, _JUDGING = (Moment.USE,), (Moment.ALWAYS,), (Moment.JUDGING,)
_SIGNED = range(-MAX_AMOUNT, MAX_AMOUNT + 1)
_VALUE = (Measure.VALUE,)

EFFECTS = {
    "gain_appeal": EffectTerm(
        Name("Gain appeal", "アピール獲得"),
        N_("Gain that much appeal, or lose it if the amount is negative. Appeal stops at 0."),
        Effect.GAIN_APPEAL, _IN_PLAY, _SIGNED, "rivals", moves=(Measure.APPEAL, Measure.JUDGED)),
    "gain_good": EffectTerm(
        Name("Gain quality", "仕上がり獲得", ("グッド獲得",)),
        N_("Gain that much quality, or lose it if the amount is negative."),
        Effect.GAIN_GOOD, _IN_PLAY, _SIGNED, "rivals", moves=(Measure.QUALITY,)),
    "gain_pit": EffectTerm(
        Name("Gain pits", "ピット獲得"), N_("Gain that many pits, as far as the stock goes."),
        Effect.GAIN_PIT, _IN_PLAY, moves=(Measure.PITS, Measure.EMPTY_PITS)),
    "upgrade_die": EffectTerm(
        Name("Upgrade a die", "ワーカー成長"),
        N_("At the end of the round, your smallest worker grows, that many times."),
        Effect.UPGRADE_DIE, _IN_PLAY, moves=(Measure.SIDES, Measure.VALUE)),
    "reroll": EffectTerm(
        Name("Reroll", "振り直し"),
        N_("Roll the die again. With no limit written, the amount is how many times in a game."),
        Effect.REROLL, _USE, takes_per=False, changes_die=True, moves=_VALUE,
        sets_off=(Moment.ROLL,)),
    "nudge": EffectTerm(
        Name("Nudge", "出目アップ"),
        N_("Add the amount to the die, even past its faces. It shows at least 1."),
        Effect.NUDGE, _USE, _SIGNED, changes_die=True, moves=_VALUE),
    "flip": EffectTerm(
        Name("Flip", "裏返し"), N_("Turn the die over: on a d6, a 1 becomes a 6."),
        Effect.FLIP, _USE, None, takes_per=False, changes_die=True, stronger=0, moves=_VALUE),
    "set_die": EffectTerm(
        Name("Set the die", "出目指定"), N_("The die shows the amount, even past its faces."),
        Effect.SET_DIE, _USE, takes_per=False, changes_die=True, moves=_VALUE),
    "die_bonus": EffectTerm(
        Name("Die bonus", "出目ボーナス"), N_("Your dice in the target area count that much more."),
        Effect.DIE_BONUS, _ALWAYS, target="area", moves=_VALUE),
    "auto_tend": EffectTerm(
        Name("Automatic tending", "自動火の番"),
        N_("When you have food and no die tends it, it is tended with the amount as the value."),
        Effect.AUTO_TEND, _ALWAYS, takes_per=False),
    "extra_side": EffectTerm(
        Name("Extra side", "サイド追加"), N_("Your plate holds that many more sides."),
        Effect.EXTRA_SIDE, _ALWAYS, moves=(Measure.PLATE,)),
    "extra_main": EffectTerm(
        Name("Extra main", "メイン追加"),
        N_("Your plate holds that many more mains, and never more than 4."),
        Effect.EXTRA_MAIN, _ALWAYS, moves=(Measure.PLATE, Measure.SUITS, Measure.SAME_SUIT)),
    "win_ties": EffectTerm(
        Name("Win ties", "同点勝ち"),
        N_("Where seat order would settle a tie between dice in an area, yours comes first."),
        Effect.WIN_TIES, _ALWAYS, None, takes_per=False, stronger=0),
    "points": EffectTerm(
        Name("Points", "得点", ("点数",)),
        N_("Score that many points. With a count, the amount may be a ladder, such as 1 4 9."),
        Effect.POINTS, _JUDGING, range(-MAX_POINTS, MAX_POINTS + 1), takes_ladder=True),
    "clash_shield": EffectTerm(
        Name("Clash shield", "肉被りガード"), N_("Lose up to that many points fewer to clashes."),
        Effect.CLASH_SHIELD, _JUDGING),
    "appeal_each_round": EffectTerm(
        Name("Appeal each round", "毎ラウンドアピール"),
        N_("Gain that much appeal at the end of each round."),
        Effect.GAIN_APPEAL, (Moment.ROUND_END,), takes_per=False, is_short=True),
    "suit_bonus": EffectTerm(
        Name("Suit bonus", "スートボーナス"),
        N_("Score that many points for each main of the target suit on your plate."),
        Effect.POINTS, _JUDGING, target="suit", takes_per=False, is_short=True),
    "variety_bonus": EffectTerm(
        Name("Variety bonus", "盛り合わせボーナス"),
        N_("Score that many points if your plate's mains have two or more suits."),
        Effect.POINTS, _JUDGING, takes_per=False, is_short=True,
        conditions=(Condition(Count(Measure.SUITS), ">=", 2),)),
    "matching_bonus": EffectTerm(
        Name("Matching bonus", "おそろいボーナス"),
        N_("Score that many points if two mains on your plate share a suit."),
        Effect.POINTS, _JUDGING, takes_per=False, is_short=True,
        conditions=(Condition(Count(Measure.SAME_SUIT), ">=", 2),)),
}
"""By the word in the `effect` column."""

_WITH_A_DIE = (Moment.ROLL, Moment.USE, Moment.PLACE)

COUNTS = {
    Measure.ROUND: CountTerm(
        Name("round", "ラウンド"),
        N_("This round's number: 0 before the first, and the last one's at judging.")),
    Measure.AGE: CountTerm(
        Name("age", "所持ラウンド数"),
        N_("The rounds in which you have held this card, this one included.")),
    Measure.QUALITY: CountTerm(
        Name("quality", "仕上がり", ("グッド", "good")), N_("Your quality."),
        takes_prefix=True),
    Measure.APPEAL: CountTerm(Name("appeal", "アピール"), N_("Your appeal."), takes_prefix=True),
    Measure.PITS: CountTerm(
        Name("pits", "ピット", ("ピット数",)), N_("Your pits, filled or empty."),
        takes_prefix=True),
    Measure.EMPTY_PITS: CountTerm(
        Name("empty pits", "空きピット"), N_("Your empty pits."), takes_prefix=True),
    Measure.HELD: CountTerm(
        Name("held", "所持"), N_("Your cards that are X, this one included."),
        of="cards", takes_prefix=True),
    Measure.VALUE: CountTerm(
        Name("value", "出目"),
        N_("What the die shows. When it takes a card or tends, its bonuses count too."),
        (Moment.TAKE, Moment.TAKE_OTHER, *_WITH_A_DIE, Moment.TEND)),
    Measure.SIDES: CountTerm(
        Name("sides", "面数"), N_("How many sides the die has: 8 for a d8."), _WITH_A_DIE),
    Measure.PLACED: CountTerm(
        Name("placed", "配置先"), N_("1 if the die was just placed in that area, and otherwise 0."),
        (Moment.PLACE,), "area"),
    Measure.TAKEN: CountTerm(
        Name("taken", "獲得カード"), N_("1 if the card just taken is X, and otherwise 0."),
        (Moment.TAKE_OTHER, Moment.RIVAL_TAKES), "cards"),
    Measure.DICE: CountTerm(
        Name("dice", "サイコロ数", ("ダイス数",)),
        N_("Your dice in that area. One that moved on to Appeal counts only there."),
        (Moment.PLACE, Moment.ROUND_END), "area", takes_prefix=True),
    Measure.PLATE: CountTerm(
        Name("plate", "プレート", ("皿",)), N_("The cards on your plate that are X."),
        _JUDGING, "cards", takes_prefix=True),
    Measure.SUITS: CountTerm(
        Name("suits", "スート数"), N_("How many suits the mains on your plate have."),
        _JUDGING, takes_prefix=True),
    Measure.SAME_SUIT: CountTerm(
        Name("same suit", "同スート数"), N_("The most mains of one suit on your plate."),
        _JUDGING, takes_prefix=True),
    Measure.JUDGED: CountTerm(
        Name("judged", "審査順"), N_("Your place in the order of judging, from 1."), _JUDGING),
}

PREFIXES = {
    Whose.RIVALS: Term(Name("rivals", "ライバル"), N_("The sum over all your rivals.")),
    Whose.LEAD: Term(
        Name("lead", "リード"),
        N_("Yours less the highest rival's. It is 0 when you tie for most.")),
}

LIMITS = {
    "round": Term(Name("round", "ラウンド"), N_("Up to N times in each round, for each copy.")),
    "game": Term(Name("game", "ゲーム"), N_("Up to N times in the game, for each copy.")),
    "once": Term(
        Name("once", "重複なし"), N_("At judging, only one of your copies of the card scores it.")),
}
# fmt: on
