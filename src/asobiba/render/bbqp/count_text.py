"""A skill's counts in words: as conditions ("you serve beef") and as rates ("for each round").

These are phrases, which `skill_text` puts into sentences. A common shape has its own idiom, and
any other falls back on a general form.
"""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from asobiba.core.language import _, current_language, ngettext, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Condition, Count, Group, Kind, Measure, Whose
from asobiba.games.bbqp.cards.words import AREAS, KINDS, SUITS, tag_word
from asobiba.render.numbers import number

CardNames = Mapping[str, str]
"""The name of each card that a skill names by its id."""

_COMPARE = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
_DIE_SIZES = (4, 6, 8, 12)
_SERVED = (Measure.PLATE, Measure.SUITS, Measure.SAME_SUIT)
_OWNED = (Measure.QUALITY, Measure.APPEAL, Measure.PITS, Measure.EMPTY_PITS, Measure.HELD)
_CONTINUING_FORMS = {"ある": "あり", "ない": "なく", "いる": "いて", "多い": "多く"}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


class Noun(NamedTuple):
    """What a count counts."""

    one: str
    many: str
    counter: str = "{n}"
    """How a number of them is written. Japanese adds a word, such as 枚 for cards."""

    def of(self, n: int) -> str:
        return self.one if abs(n) == 1 else self.many

    def counted(self, n: int | str) -> str:
        return self.counter.format(n=n if isinstance(n, str) else number(n))


def noun(count: Count, names: CardNames, *, short: bool = False) -> Noun:
    area = area_of(count)
    cards, dice = pgettext("cards", "{n}"), pgettext("dice", "{n}")
    match count.measure:
        case Measure.ROUND if short:
            return _noun(lambda n: ngettext("round played", "rounds played", n))
        case Measure.ROUND:
            return _noun(lambda n: ngettext("round so far", "rounds so far", n))
        case Measure.AGE if short:
            return _noun(lambda n: ngettext("round held", "rounds held", n))
        case Measure.AGE:
            return _noun(
                lambda n: ngettext(
                    "round that you have held this card", "rounds that you have held this card", n
                )
            )
        case Measure.QUALITY:
            return _noun(lambda _n: pgettext("counted", "quality"))
        case Measure.APPEAL:
            return _noun(lambda _n: pgettext("counted", "appeal"))
        case Measure.PITS:
            return _noun(lambda n: ngettext("pit", "pits", n), cards)
        case Measure.EMPTY_PITS:
            return _noun(lambda n: ngettext("empty pit", "empty pits", n), cards)
        case Measure.HELD | Measure.PLATE:
            return _noun(partial(_group_noun, group_of(count), names, short), cards)
        case Measure.TAKEN:
            group = partial(_group_noun, group_of(count), names, short)
            return _noun(lambda n: _("{cards} just taken", cards=group(n)), cards)
        case Measure.VALUE if short:
            return _noun(lambda n: ngettext("pip", "pips", n))
        case Measure.VALUE:
            return _noun(
                lambda n: ngettext("point of the die's value", "points of the die's value", n)
            )
        case Measure.SIDES:
            return _noun(lambda n: ngettext("face of the die", "faces of the die", n))
        case Measure.PLACED:
            return _noun(
                lambda n: ngettext(
                    "die just placed on {area}", "dice just placed on {area}", n, area=area
                ),
                dice,
            )
        case Measure.DICE:
            return _noun(lambda n: ngettext("die on {area}", "dice on {area}", n, area=area), dice)
        case Measure.SUITS:
            return _noun(lambda n: ngettext("suit", "suits", n), pgettext("suits", "{n}"))
        case Measure.SAME_SUIT if short:
            return _noun(lambda n: ngettext("matching main", "matching mains", n), cards)
        case Measure.SAME_SUIT:
            return _noun(
                lambda n: ngettext("main of the commonest suit", "mains of the commonest suit", n),
                cards,
            )
        case Measure.JUDGED if short:
            return _noun(lambda n: ngettext("place in judging", "places in judging", n))
        case Measure.JUDGED:
            return _noun(
                lambda n: ngettext(
                    "plate judged up to and including yours",
                    "plates judged up to and including yours",
                    n,
                )
            )


def area_of(count: Count) -> str:
    return "" if count.area is None else AREAS[count.area].shown


def group_of(count: Count) -> Group:
    assert count.cards is not None
    return count.cards


def a_card(group: Group, names: CardNames) -> str:
    """Some card of the group: `a side`, `beef`, `any spicy card`, `“Coleslaw”`."""
    if group.by == "tag":
        return _("any {tag} card", tag=tag_word(group.word))
    if group.by != "kind":
        return _group_name(group, names)
    kind = _group_name(group, names)
    return _("an {thing}", thing=kind) if kind[0] in "aeiou" else _("a {thing}", thing=kind)


def a_die(conditions: Sequence[Condition]) -> str:
    """The dice whose sides meet the conditions, such as `a d8 or d12`. Empty if none does."""
    sizes = [f"d{n}" for n in _DIE_SIZES if all(holds(each, n) for each in conditions)]
    if len(sizes) == len(_DIE_SIZES):
        return _("a die")
    either = _("{a} or {b}")
    return _("a {thing}", thing=_joined(sizes, either)) if sizes else ""


def a_value(condition: Condition) -> str:
    """`a 1`, `6 or more`."""
    n = number(condition.number)
    if condition.comparison == "=":
        return _("an {thing}", thing=n) if n in ("8", "11", "18") else _("a {thing}", thing=n)
    return _("{n} or more", n=n) if condition.comparison == ">=" else _("{n} or less", n=n)


def holds(condition: Condition, count: int) -> bool:
    return bool(_COMPARE[condition.comparison](count, condition.number))


def always_holds(condition: Condition) -> bool:
    """Whether the condition goes without saying, as `appeal>=0` does."""
    count = condition.count
    if count.measure in (Measure.PLACED, Measure.TAKEN):
        return holds(condition, 0) and holds(condition, 1)
    if count.measure == Measure.SIDES:
        return all(holds(condition, sides) for sides in _DIE_SIZES)
    if count.measure == Measure.QUALITY or count.whose == Whose.LEAD:
        return False
    return condition.comparison == ">=" and holds(condition, int(count.measure == Measure.JUDGED))


def asks_for_some(condition: Condition) -> bool:
    """Whether it holds just when there is at least one of the things."""
    if condition.count.measure in (Measure.PLACED, Measure.TAKEN):
        return holds(condition, 1) and not holds(condition, 0)
    return (condition.comparison, condition.number) == (">=", 1)


def conditions_text(conditions: Sequence[Condition], names: CardNames) -> str:
    """What follows "if": `you serve beef and pork and it is round 5`."""
    phrases, rest = [], list(conditions)
    for measure, message in (
        (Measure.PLATE, _("you serve {cards}")),
        (Measure.HELD, _("you have {cards}")),
    ):
        if wanted := [c for c in rest if c.count.measure == measure and _wants_a_card(c)]:
            cards = [a_card(group_of(each.count), names) for each in wanted]
            phrases.append(message.format(cards=_joined(cards, _("{a} and {b}"))))
            rest = [each for each in rest if each not in wanted]
    phrases += [_condition(each, names) for each in rest]
    return _all_of(phrases) if phrases else ""


def short_conditions(conditions: Sequence[Condition], names: CardNames) -> str:
    """`with beef and pork`, or only a warning that there are conditions, if they are long."""
    if not conditions:
        return ""
    if all(map(_wants_a_card, conditions)):
        cards = [_group_name(group_of(each.count), names) for each in conditions]
        return _("with {things}", things=_joined(cards, _("{a} and {b}")))
    return (len(conditions) == 1 and _short_condition(conditions[0], names)) or _("(conditional)")


def rate_text(count: Count, divisor: int, names: CardNames, *, short: bool = False) -> str:
    """`for each side on your plate`, `for every 3 appeal that you have`."""
    what = noun(count, names, short=short)
    things, n = what.of(divisor), what.counted(divisor)
    if count.measure in (Measure.QUALITY, Measure.APPEAL) and divisor == 1 and not short:
        things = _("point of {what}", what=things)
    if count.measure == Measure.DICE and count.whose == Whose.OWN and not short:
        things = ngettext(
            "die that you have on {area}",
            "dice that you have on {area}",
            divisor,
            area=area_of(count),
        )
    else:
        things = _whose(count, things, short)
    if short and divisor == 1:
        return _("per {things}", things=things, n=n)
    if short:
        return _("per {n} {things}", things=things, n=n)
    if divisor == 1:
        return _("for each {things}", things=things, n=n)
    return _("for every {n} {things}", things=things, n=n)


def ladder_text(count: Count, divisor: int, steps: int, names: CardNames) -> str:
    """`for 1/2/3 or more sides on your plate`."""
    what = noun(count, names)
    counts = "/".join(str(divisor * step) for step in range(1, steps + 1))
    things = _whose(count, what.many, short=False)
    return _("for {n} or more {things}", n=what.counted(counts), things=things)


def _noun(word: Callable[[int], str], counter: str = "{n}") -> Noun:
    return Noun(word(1), word(2), counter)


def _joined(words: Sequence[str], pair: str) -> str:
    return pair.format(a=listed(words[:-1]), b=words[-1]) if len(words) > 1 else words[0]


def _all_of(phrases: Sequence[str]) -> str:
    """Clauses joined by "and", for which Japanese inflects them and English drops a repeat."""
    if current_language() == "ja":
        *others, last = phrases
        return "".join(f"{_continuing(phrase)}、" for phrase in others) + last
    joined = [phrases[0]]
    for before, phrase in pairwise(phrases):
        repeat = re.match("you (have|serve) (?=at |no |exactly )", phrase)
        is_alike = repeat and before.startswith(repeat[0]) and not re.search("held|than", before)
        joined.append(phrase[repeat.end() :] if repeat and is_alike else phrase)
    return " and ".join(joined)


def _continuing(phrase: str) -> str:
    for ending, form in _CONTINUING_FORMS.items():
        if phrase.endswith(ending):
            return phrase.removesuffix(ending) + form
    return phrase + "で"


def _group_name(group: Group, names: CardNames) -> str:
    match group.by:
        case "kind":
            return KINDS[Kind[group.word.upper()]].shown.lower()
        case "suit":
            return SUITS[group.word].shown.lower() if group.word in SUITS else group.word
        case "tag":
            return tag_word(group.word)
        case "id":
            return _("“{card}”", card=names.get(group.word, group.word))


def _group_noun(group: Group, names: CardNames, short: bool, n: int) -> str:
    name = _group_name(group, names)
    if group.by == "kind":
        return ngettext("{kind}", "{kind}s", n, kind=name)
    if short:
        return name
    if group.by == "suit":
        return ngettext("{suit} main", "{suit} mains", n, suit=name)
    if group.by == "tag":
        return ngettext("{tag} card", "{tag} cards", n, tag=name)
    return ngettext("copy of {card}", "copies of {card}", n, card=name)


def _whose(count: Count, things: str, short: bool) -> str:
    served = count.measure in _SERVED
    if count.whose == Whose.LEAD:
        if short:
            return _("{things} ahead", things=things)
        if served:
            return _("{things} by which your plate leads all others", things=things)
        return _("{things} by which you lead all rivals", things=things)
    if count.whose == Whose.RIVALS:
        if short:
            return _("{things} of rivals", things=things)
        if count.measure == Measure.PLATE:
            return _("{things} on your rivals' plates", things=things)
        if served:
            return _("{things} on your rivals' plates, plate by plate", things=things)
        return _("{things} that your rivals have", things=things)
    if served and not short:
        return _("{things} on your plate", things=things)
    if count.measure in _OWNED and not short:
        return _("{things} that you have", things=things)
    return things


def _wants_a_card(condition: Condition) -> bool:
    count = condition.count
    in_hand = count.measure in (Measure.PLATE, Measure.HELD) and count.whose == Whose.OWN
    return in_hand and asks_for_some(condition)


def _asks_for_none(condition: Condition) -> bool:
    can_be_negative = condition.count.measure == Measure.QUALITY
    return condition.number == 0 and condition.comparison != ">=" and not can_be_negative


def _condition(condition: Condition, names: CardNames) -> str:
    count = condition.count
    what, served = noun(count, names), count.measure in _SERVED
    if count.whose == Whose.LEAD:
        return _lead(condition, what)
    if count.whose == Whose.OWN and (idiom := _idiom(condition, names)):
        return idiom
    if _asks_for_none(condition):
        if count.whose == Whose.RIVALS and served:
            return _("your rivals serve no {things}", things=what.many)
        if count.whose == Whose.RIVALS:
            return _("your rivals have no {things}", things=what.many)
        if served:
            return _("you serve no {things}", things=what.many)
        return _("you have no {things}", things=what.many)
    some = _some(condition, what)
    if count.whose == Whose.RIVALS and served:
        return _("your rivals' plates add up to {some}", some=some)
    if count.whose == Whose.RIVALS:
        return _("your rivals have {some} between them", some=some)
    return _("you serve {some}", some=some) if served else _("you have {some}", some=some)


def _idiom(condition: Condition, names: CardNames) -> str:
    """The words for a condition on one's own count, where "you have…" would not do."""
    count, n = condition.count, condition.number
    match count.measure, condition.comparison:
        case Measure.ROUND, ">=":
            return _("it is round {n} or later", n=number(n))
        case Measure.ROUND, "<=":
            return _("it is round {n} or earlier", n=number(n))
        case Measure.ROUND, "=":
            return _("it is round {n}", n=number(n))
        case Measure.AGE, "<=" | "=" if n == 1:
            return _("this is your first round with this card")
        case Measure.AGE, _:
            rounds = _some(condition, _noun(lambda n: ngettext("round", "rounds", n)))
            return _("you have held this card for {rounds}", rounds=rounds)
        case Measure.VALUE, _:
            value = number(n) if condition.comparison == "=" else a_value(condition)
            return _("the die's value is {value}", value=value)
        case Measure.SIDES, _ if die := a_die([condition]):
            return _("the die is {die}", die=die)
        case Measure.SIDES, _:
            faces = _noun(lambda n: ngettext("face", "faces", n))
            return _("the die has {faces}", faces=_some(condition, faces))
        case Measure.PLACED, _ if asks_for_some(condition):
            return _("the die is on {area}", area=area_of(count))
        case Measure.PLACED, _ if _asks_for_none(condition):
            return _("the die is not on {area}", area=area_of(count))
        case Measure.TAKEN, _ if asks_for_some(condition):
            return _("that card is {card}", card=a_card(group_of(count), names))
        case Measure.TAKEN, _ if _asks_for_none(condition):
            return _("that card is not {card}", card=a_card(group_of(count), names))
        case Measure.SAME_SUIT, ">=" if n > 1:
            return _("you serve at least {n} mains of one suit", n=n)
        case Measure.SAME_SUIT, "<=" if n == 1:
            return _("no two mains on your plate share a suit")
        case Measure.JUDGED, "<=" | "=" if n == 1:
            return _("your plate is judged first")
        case Measure.JUDGED, ">=":
            return _("your plate is judged {nth} or later", nth=_ordinal(n))
        case Measure.JUDGED, "<=":
            return _("your plate is judged {nth} or earlier", nth=_ordinal(n))
        case Measure.JUDGED, "=":
            return _("your plate is judged {nth}", nth=_ordinal(n))
    return ""


def _lead(condition: Condition, what: Noun) -> str:
    served, n = condition.count.measure in _SERVED, condition.number
    things = _("{things} served", things=what.many) if served else what.many
    gap = what.counted(abs(n))
    match condition.comparison:
        case ">=" if n == 0 and served:
            return _("nobody serves more {things} than you", things=what.many)
        case ">=" if n == 0:
            return _("nobody has more {things} than you", things=things)
        case ">=" if n == 1 and served:
            return _("you serve more {things} than anyone else", things=what.many)
        case ">=" if n == 1:
            return _("you have more {things} than anyone else", things=things)
        case ">=" if n > 1:
            return _("you lead every rival in {things} by {gap} or more", things=things, gap=gap)
        case ">=":
            return _("no rival leads you in {things} by more than {gap}", things=things, gap=gap)
        case "<=" if n == -1 and served:
            return _("a rival serves more {things} than you", things=what.many)
        case "<=" if n == -1:
            return _("a rival has more {things} than you", things=things)
        case "<=" if n < 0:
            return _("a rival leads you in {things} by {gap} or more", things=things, gap=gap)
        case "<=" if n == 0:
            return _("a rival matches or beats you in {things}", things=things)
        case "<=":
            return _("your lead in {things}, if any, is at most {gap}", things=things, gap=gap)
        case "=" if n == 0:
            return _("you are tied for the lead in {things}", things=things)
        case "=" if n > 0:
            return _("you lead in {things} by exactly {gap}", things=things, gap=gap)
        case _:
            return _("you trail the leader in {things} by exactly {gap}", things=things, gap=gap)


def _short_condition(condition: Condition, names: CardNames) -> str:
    count, n = condition.count, condition.number
    what = noun(count, names, short=True)
    match count.whose, count.measure, condition.comparison:
        case Whose.LEAD, _, ">=" if n == 0:
            return _("with most {things}", things=what.many)
        case Whose.LEAD, _, ">=" if n == 1:
            return _("if sole leader in {things}", things=what.many)
        case Whose.LEAD, _, "<=" if n == -1:
            return _("if behind in {things}", things=what.many)
        case Whose.LEAD | Whose.RIVALS, _, _:
            return ""
        case _, Measure.ROUND, ">=":
            return _("from round {n}", n=number(n))
        case _, Measure.ROUND, "<=":
            return _("up to round {n}", n=number(n))
        case _, Measure.ROUND, "=":
            return _("in round {n}", n=number(n))
        case _, Measure.VALUE, _:
            return _("on {value}", value=a_value(condition))
        case _, Measure.SIDES, _ if die := a_die([condition]):
            return _("with {die}", die=die)
        case _, Measure.JUDGED, "=":
            return _("if judged {nth}", nth=_ordinal(n))
        case _, Measure.SAME_SUIT, ">=" if n > 1:
            return _("with {n} of a suit", n=n)
    if count.measure not in (*_OWNED, Measure.DICE, Measure.PLATE, Measure.SUITS):
        return ""
    if _asks_for_none(condition):
        return _("with no {things}", things=what.many)
    return {
        ">=": _("with {n}+ {things}"),
        "<=": _("with ≤{n} {things}"),
        "=": _("with just {n} {things}"),
    }[condition.comparison].format(
        n=what.counted(n), things=what.many if condition.comparison == ">=" else what.of(n)
    )


def _some(condition: Condition, what: Noun) -> str:
    form = {
        ">=": _("at least {n} {things}"),
        "<=": _("at most {n} {things}"),
        "=": _("exactly {n} {things}"),
    }[condition.comparison]
    return form.format(n=what.counted(condition.number), things=what.of(condition.number))


def _ordinal(n: int) -> str:
    ending = "番目" if current_language() == "ja" else _ORDINAL_ENDINGS.get(n, "th")
    return number(n) + ending
