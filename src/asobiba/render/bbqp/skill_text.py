"""A skill as a sentence, built from its clauses: when, if, effect, amount, per and limit.

A new effect gets its words in `_effect`, and a new moment in `_occasion`.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from asobiba.core.language import _, current_language, ngettext, pgettext
from asobiba.games.bbqp.cards.model import (
    Card,
    Condition,
    Count,
    Effect,
    Kind,
    Limit,
    Measure,
    Moment,
    Skill,
)
from asobiba.games.bbqp.cards.words import AREAS
from asobiba.render.bbqp import count_text as counts
from asobiba.render.bbqp.count_text import CardNames
from asobiba.render.numbers import number, signed


class Wording(NamedTuple):
    whole: str
    short: str


class _Occasion(NamedTuple):
    """A moment in words, which take in the conditions that they can: "when you roll a 1"."""

    whole: str
    short: str
    cause: str
    conditions: list[Condition]
    """Those that are left to say."""


def skill_wording(card: Card, skill: Skill, names: CardNames) -> Wording:
    """One of the card's skills. Any `use` skill gives the whole move that it is part of."""
    if skill.when == Moment.USE:
        return _move(card, names)
    occasion, deed = _occasion(card, skill, names), _deed(card, skill, names)
    conditions = counts.conditions_text(occasion.conditions, names)
    whole = deed.whole
    if conditions and skill.when == Moment.ALWAYS:
        whole = _("while {conditions}, {deed}", conditions=conditions, deed=whole)
    elif conditions and skill.when == Moment.JUDGING and not skill.per:
        whole = _("{deed} if {conditions}", conditions=conditions, deed=whole)
    elif conditions:
        whole = _("if {conditions}, {deed}", conditions=conditions, deed=whole)
    if occasion.whole:
        whole = _("{when}, {deed}", when=occasion.whole, deed=whole)
    short = _qualified(deed.short, counts.short_conditions(occasion.conditions, names))
    if occasion.short:
        short = _("{when}: {deed}", when=occasion.short, deed=short)
    if skill.limit and _can_run_out(skill.when, skill.limit):
        limit = _limit(skill.limit)
        whole = _("{deed} (at most {limit})", deed=whole, limit=limit.whole)
        short = _("{deed} ({limit})", deed=short, limit=limit.short)
    whole = _sentence(whole)
    if skill.once and card.kind != Kind.PITMASTER:
        whole = _("{skill} This applies once, however many copies you have.", skill=whole)
    return Wording(whole, _capital(short))


def cause_wording(card: Card, skill: Skill, names: CardNames) -> str:
    """Why the skill fired, to follow what it did: `for rolling a 1`. It may be empty."""
    occasion = _occasion(card, skill, names)
    if skill.when not in (Moment.JUDGING, Moment.ALWAYS):
        return occasion.cause
    if conditions := counts.conditions_text(occasion.conditions, names):
        return _("as {conditions}", conditions=conditions)
    return occasion.cause


def _move(card: Card, names: CardNames) -> Wording:
    skills = [skill for skill in card.skills if skill.when == Moment.USE]
    first = skills[0]
    assert first.limit is not None
    conditions = [each for each in first.conditions if not counts.always_holds(each)]
    deeds = [_deed(card, skill, names) for skill in skills]
    # Appeal stops at 0, so "pay" alone is right only where a condition asks for the price.
    price = Condition(Count(Measure.APPEAL), ">=", -first.amount)
    for index, skill in enumerate(skills):
        if not _is_cost(skill) or skill.effect != Effect.GAIN_APPEAL:
            continue
        if index == 0 and not skill.per and price in conditions:
            conditions.remove(price)
        else:
            whole = _("{pay} (or what you have, if less)", pay=deeds[index].whole)
            deeds[index] = deeds[index]._replace(whole=whole)
    costs = len(list(takewhile(_is_cost, skills)))
    whole, short = _in_turn(deeds)
    if 0 < costs < len(skills):
        paid, gained = _in_turn(deeds[:costs]), _in_turn(deeds[costs:])
        whole = _("{pay} to {deed}", pay=paid.whole, deed=gained.whole)
        short = f"{paid.short} → {gained.short}"
    limit = _limit(first.limit)
    if first.limit.times > 2:
        limit = limit._replace(whole=_("up to {limit}", limit=limit.whole))
    if conditions:
        whole = _(
            "{limit}, right after you roll, if {conditions}, you may {deed}",
            limit=limit.whole,
            conditions=counts.conditions_text(conditions, names),
            deed=whole,
        )
    else:
        whole = _("{limit}, right after you roll, you may {deed}", limit=limit.whole, deed=whole)
    short = _qualified(short, counts.short_conditions(conditions, names))
    short = _("{deed} ({limit})", deed=short, limit=limit.short)
    return Wording(_sentence(whole), _capital(short))


def _is_cost(skill: Skill) -> bool:
    gains = skill.effect in (Effect.GAIN_APPEAL, Effect.GAIN_GOOD)
    return gains and skill.when == Moment.USE and skill.amount < 0 and not skill.for_rivals


def _in_turn(deeds: Sequence[Wording]) -> Wording:
    return reduce(
        lambda a, b: Wording(
            _("{first}, then {second}", first=a.whole, second=b.whole),
            pgettext("short", "{first}, {second}", first=a.short, second=b.short),
        ),
        deeds,
    )


def _deed(card: Card, skill: Skill, names: CardNames) -> Wording:
    """The effect, with its amount and what that is for each of."""
    whole, short = _effect(card, skill)
    if skill.per is None:
        return Wording(whole, short)
    if skill.ladder:
        rate = counts.ladder_text(skill.per, skill.divisor, len(skill.ladder), names)
        brief = _("by {things}", things=counts.noun(skill.per, names, short=True).many)
        if skill.per.cards and skill.per.cards.by == "id" and card in skill.per.cards:
            brief = _("as a set")
    else:
        rate = counts.rate_text(skill.per, skill.divisor, names)
        brief = counts.rate_text(skill.per, skill.divisor, names, short=True)
    return Wording(_("{deed} {rate}", deed=whole, rate=rate), _qualified(short, brief))


def _effect(card: Card, skill: Skill) -> Wording:
    """A `use` skill's whole wording must be able to follow "you may"."""
    n = skill.amount
    match skill.effect:
        case Effect.GAIN_APPEAL:
            return _gain(skill, pgettext("counted", "appeal"))
        case Effect.GAIN_GOOD:
            return _gain(skill, pgettext("counted", "quality"))
        case Effect.GAIN_PIT:
            return Wording(
                ngettext("take {n} pit from the stock", "take {n} pits from the stock", n),
                _("pits +{n}", n=n),
            )
        case Effect.UPGRADE_DIE:
            grow = _("grow your smallest worker")
            if n != 1 or skill.per:
                grow = _("grow your smallest worker {times}", times=_times(n))
            at_start = card.kind == Kind.PITMASTER and skill.when == Moment.TAKE
            if skill.when != Moment.ROUND_END and not at_start:
                grow = _("{grow} at the end of the round", grow=grow)
            return Wording(grow, _("grow a die") if n == 1 else _("grow a die ×{n}", n=n))
        case Effect.REROLL:
            return Wording(_("reroll the die"), _("reroll"))
        case Effect.NUDGE:
            return Wording(
                _("add {n} to the die", n=n)
                if n >= 0
                else _("subtract {n} from the die (to no less than 1)", n=-n),
                _("roll {change}", change=signed(n)),
            )
        case Effect.FLIP:
            return Wording(_("flip the die to its opposite number"), _("flip a die"))
        case Effect.SET_DIE:
            return Wording(_("set the die to {n}", n=n), _("set a die to {n}", n=n))
        case Effect.DIE_BONUS:
            assert skill.area is not None
            area = AREAS[skill.area].shown
            return Wording(
                _("your dice in the {area} area get +{n}", area=area, n=n),
                _("{area} dice +{n}", area=area, n=n),
            )
        case Effect.AUTO_TEND:
            return Wording(
                _("food that no die tends counts as tended with a value of {n}", n=n),
                _("auto-tend at {n}", n=n),
            )
        case Effect.EXTRA_SIDE:
            return Wording(
                ngettext("your plate holds {n} more side", "your plate holds {n} more sides", n),
                _("plate sides +{n}", n=n),
            )
        case Effect.EXTRA_MAIN:
            return Wording(
                ngettext(
                    "your plate holds {n} more main (4 at most in all)",
                    "your plate holds {n} more mains (4 at most in all)",
                    n,
                ),
                _("plate mains +{n}", n=n),
            )
        case Effect.WIN_TIES:
            return Wording(_("you win ties when an area's dice are ranked"), _("win die ties"))
        case Effect.POINTS if skill.ladder:
            steps = "/".join(map(number, skill.ladder))
            return Wording(_("score {steps} points", steps=steps), _("{steps} pts", steps=steps))
        case Effect.POINTS:
            return Wording(
                ngettext("score {n} point", "score {n} points", n)
                if n >= 0
                else ngettext("lose {n} point", "lose {n} points", -n),
                ngettext("{change} pt", "{change} pts", n, change=signed(n)),
            )
        case Effect.CLASH_SHIELD:
            return Wording(
                ngettext(
                    "cancel up to {n} point of clash penalties",
                    "cancel up to {n} points of clash penalties",
                    n,
                ),
                _("clash shield {n}", n=n),
            )


def _gain(skill: Skill, what: str) -> Wording:
    gains, used = skill.amount >= 0, skill.when == Moment.USE
    if not skill.for_rivals:
        lose = _("pay {n} {what}") if used else _("lose {n} {what}")
        whole = _("gain {n} {what}") if gains else lose
    elif used:
        whole = (
            _("let each rival gain {n} {what}") if gains else _("make each rival lose {n} {what}")
        )
    else:
        whole = _("each rival gains {n} {what}") if gains else _("each rival loses {n} {what}")
    short = _("rivals' {what} {change}") if skill.for_rivals else _("{what} {change}")
    return Wording(
        whole.format(n=abs(skill.amount), what=what),
        short.format(what=what, change=signed(skill.amount)),
    )


def _occasion(card: Card, skill: Skill, names: CardNames) -> _Occasion:
    left = [each for each in skill.conditions if not counts.always_holds(each)]

    def take_in(measure: Measure) -> Condition | None:
        is_flag = measure in (Measure.PLACED, Measure.TAKEN)
        for each in left:
            if each.count.measure == measure and (not is_flag or counts.asks_for_some(each)):
                left.remove(each)
                return each
        return None

    def take_in_die() -> str:
        """Empty when any die will do."""
        sizes = [each for each in left if each.count.measure == Measure.SIDES]
        die = counts.a_die(sizes) if sizes else ""
        if die:
            left[:] = [each for each in left if each not in sizes]
        return die

    match skill.when:
        case Moment.TAKE if card.kind == Kind.PITMASTER:
            words = _("at the start of the game"), _("at setup"), _("to start the game")
        case Moment.TAKE:
            words = _("when you take this card"), _("when taken"), _("for taking the card")
        case Moment.TAKE_OTHER:
            what = _("a card") if card.kind == Kind.PITMASTER else _("another card")
            if taken := take_in(Measure.TAKEN):
                group = counts.group_of(taken.count)
                what = counts.a_card(group, names)
                if card in group:
                    what = _("{card} other than this card", card=what)
            words = _filled(
                (_("when you take {what}"), _("take {what}"), _("for taking {what}")), what
            )
        case Moment.RIVAL_TAKES:
            taken = take_in(Measure.TAKEN)
            words = _filled(
                (
                    _("when a rival takes {what}"),
                    _("rival takes {what}"),
                    _("as a rival took {what}"),
                ),
                counts.a_card(counts.group_of(taken.count), names) if taken else _("a card"),
            )
        case Moment.ROLL:
            value, die = take_in(Measure.VALUE), take_in_die()
            if value:
                what = counts.a_value(value)
                what = _("{value} on {die}", value=what, die=die) if die else what
                forms = _("when you roll {what}"), _("roll {what}"), _("for rolling {what}")
            else:
                what = die or _("a die")
                forms = (
                    pgettext("a die", "when you roll {what}"),
                    pgettext("a die", "roll {what}"),
                    pgettext("a die", "for rolling {what}"),
                )
            words = _filled(forms, what)
        case Moment.USE:
            words = "", "", _("for using the card")
        case Moment.PLACE:
            placed, die = take_in(Measure.PLACED), take_in_die()
            what = die or _("a die")
            brief = _("place {what}", what=what)
            if placed:
                area = counts.area_of(placed.count)
                what = _("{die} on {area}", die=what, area=area)
                brief = _("place {what}", what=what) if die else _("place on {area}", area=area)
            words = _("when you place {what}", what=what), brief, _("for placing {what}", what=what)
        case Moment.TEND:
            value = take_in(Measure.VALUE)
            what = counts.a_value(value) if value else _("a die")
            words = (
                _("when you tend with {what}", what=what),
                _("tend with {what}", what=what) if value else _("when tending"),
                _("for tending with {what}", what=what),
            )
        case Moment.ROUND_END:
            words = _("at the end of each round"), _("each round"), _("as the round ends")
        case Moment.JUDGING if card.kind in (Kind.MAIN, Kind.SIDE):
            words = _("when you serve this card"), "", ""
        case Moment.JUDGING:
            words = _("at judging"), "", ""
        case Moment.ALWAYS:
            words = "", "", ""
    return _Occasion(*words, left)


def _filled(forms: tuple[str, str, str], what: str) -> tuple[str, str, str]:
    whole, short, cause = (form.format(what=what) for form in forms)
    return whole, short, cause


def _can_run_out(when: Moment, limit: Limit) -> bool:
    return when != Moment.TAKE and (when, limit.each) != (Moment.ROUND_END, "round")


def _limit(limit: Limit) -> Wording:
    times = _times(limit.times)
    if limit.each == "round":
        return Wording(_("{times} a round", times=times), _("{n}/round", n=limit.times))
    return Wording(_("{times} a game", times=times), times)


def _times(n: int) -> str:
    return {1: pgettext("times", "once"), 2: _("twice")}.get(n) or _("{n} times", n=n)


def _qualified(deed: str, qualifier: str) -> str:
    return _("{deed} {qualifier}", deed=deed, qualifier=qualifier) if qualifier else deed


def _capital(text: str) -> str:
    return text if current_language() == "ja" else text[:1].upper() + text[1:]


def _sentence(text: str) -> str:
    return _("{sentence}.", sentence=_capital(text))
