"""A skill's conditions, count, ladder and limit: from a cell's text to a value, and back."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple, cast

from asobiba.core.language import Language, _, current_language
from asobiba.core.text import plain
from asobiba.core.wording import did_you_mean, few, listed, quoted
from asobiba.games.bbqp.cards import cells
from asobiba.games.bbqp.cards.cells import BadCell, Form, one_of, spelling
from asobiba.games.bbqp.cards.model import (
    MAX_CARDS,
    MAX_CONDITIONS,
    MAX_LADDER,
    MAX_SUITS,
    Condition,
    Count,
    Group,
    Kind,
    Limit,
    Measure,
    Whose,
)
from asobiba.games.bbqp.cards.vocabulary import (
    COUNTS,
    LIMITS,
    MAX_DIVISOR,
    MAX_TAGS,
    MAX_TIMES,
    MOMENTS,
    PREFIXES,
)
from asobiba.games.bbqp.cards.words import AREAS, KINDS, suit_word, tag_key, tag_word

MOMENT = one_of({moment: term.name for moment, term in MOMENTS.items()})
MEASURE = one_of({measure: term.name for measure, term in COUNTS.items()})
PREFIX = one_of({whose: term.name for whose, term in PREFIXES.items()})
AREA = one_of(AREAS)

_KIND = one_of(KINDS)
_PERIOD = one_of({key: LIMITS[key].name for key in ("round", "game")})
_COMPARED = cells.between(-999_999, 999_999)
_SIGNS = {"≥": ">=", "≧": ">=", "⩾": ">=", "=>": ">=", "≤": "<=", "≦": "<=", "⩽": "<=", "=<": "<="}
_COMPARISON = re.compile(r"([^<>=]+)(>=|<=|=|<|>)([^<>=]+)")
_IN_JAPANESE = re.compile(r"(.+?)[がは]?(-?[0-9]+)[枚点個]?(以上|以下)")


class Per(NamedTuple):
    counted: Count
    divisor: int = 1


@dataclass(frozen=True)
class Groups:
    """What a set's skills may name as X, besides the kinds."""

    ids: Collection[str] = ()
    suits: Collection[str] = ()
    tags: Collection[str] = ()
    ids_by_name: Mapping[str, str] = field(default_factory=dict)
    """Only for hints: a skill cannot name a card by its name."""

    @classmethod
    def in_rows(cls, rows: Collection[Mapping[str, str]]) -> "Groups":
        """Of rows as a record holds them."""
        return cls(
            dict.fromkeys(row["id"] for row in rows),
            dict.fromkeys(row["suit"] for row in rows if "suit" in row),
            dict.fromkeys(tag for row in rows for tag in row.get("tags", "").split()),
            {
                spelling(row[key]): row["id"]
                for row in rows
                for key in ("name_ja", "name_en")
                if key in row
            },
        )

    def meant_by(self, word: str) -> str | None:
        """What to write as X for the cards that `word` stands for, if it stands for any."""
        return word if self._meanings(word) else self.ids_by_name.get(spelling(word))

    def named(self, word: str) -> Group:
        found = self._meanings(word) or self._in_any_case.get(word.lower())
        if not found:
            raise BadCell(self._unknown(word))
        # A record holds the English word, so that too must mean one thing.
        if len(found) > 1 or len(self._meanings(found[0].word)) > 1:
            message = _(
                "{word} could mean more than one of a kind, a suit, a tag and an id. Rename one.",
                word=quoted(word),
            )
            raise BadCell(message)
        return found[0]

    @cached_property
    def _in_any_case(self) -> dict[str, list[Group]]:
        found = defaultdict(list)
        for card in self.ids:
            found[card.lower()].append(Group("id", card))
        return found

    def _meanings(self, word: str) -> list[Group]:
        folded = cells.folded(word)
        kind, suit, tag = cells.meaning(word, KINDS), cells.suit_key(folded), tag_key(folded)
        return [
            *([] if kind is None else [Group("kind", kind.name.lower())]),
            *([Group("suit", suit)] if suit in self.suits else []),
            *([Group("tag", tag)] if tag in self.tags else []),
            *([Group("id", word)] if word in self.ids else []),
        ]

    def _unknown(self, word: str) -> str:
        if card := self.meant_by(word):
            return _("{word} is a card's name. Write its id, {id}.", word=quoted(word), id=card)
        # A faulty set may have thousands of each, and a search among them is slow.
        suits, tags = list(islice(self.suits, MAX_SUITS)), islice(self.tags, MAX_TAGS)
        ids = list(islice(self.ids, MAX_CARDS))
        words = [*_KIND.words(current_language()), *map(suit_word, suits), *map(tag_word, tags)]
        message = _(
            "{word} is not a kind, a suit, a tag or an id in this set. It has {words}.",
            word=quoted(word),
            words=few([*words, *ids], 16),
        )
        return message + (did_you_mean(word, [*words, *suits]) or did_you_mean(word, ids))


def _tight(text: str) -> str:
    """The text in plain signs, with no spaces round them."""
    text = re.sub("ー(?=[0-9])", "-", " ".join(plain(text).split()))
    text = re.sub(r" ?([:/<>=≥≧⩾≤≦⩽]) ?", r"\1", text.replace("÷", "/"))
    for sign, usual in _SIGNS.items():
        text = text.replace(sign, usual)
    return re.sub("(?<=[<>=][+-]) ", "", text.replace("==", "="))


def _count(text: str, groups: Groups) -> Count:
    word, *rest = text.split(":")
    whose = cells.meaning(word, {whose: term.name for whose, term in PREFIXES.items()})
    if whose and rest:
        word, *rest = rest
    else:
        whose = Whose.OWN
    measure = _measure(word, groups)
    term, language = COUNTS[measure], current_language()
    if whose and not term.takes_prefix:
        message = _(
            "{prefix} goes only with these counts: {counts}.",
            prefix=PREFIX.write(whose, language) + ":",
            counts=listed(count_pattern(key) for key, it in COUNTS.items() if it.takes_prefix),
        )
        raise BadCell(message)
    if len(rest) != bool(term.of) or not all(rest):
        hints = {
            None: _("Nothing follows it."),
            "cards": _("X is a kind, a suit, a tag or an id."),
            "area": _("The areas are: {areas}.", areas=listed(AREA.words(language))),
        }
        message = _(
            "This count is written {pattern}, not {value}. {hint}",
            pattern=count_pattern(measure),
            value=quoted(text),
            hint=hints[term.of],
        )
        raise BadCell(message)
    cards = groups.named(rest[0]) if term.of == "cards" else None
    return Count(measure, whose, cards, AREA.read(rest[0]) if term.of == "area" else None)


def _measure(word: str, groups: Groups) -> Measure:
    try:
        return cast(Measure, MEASURE.read(word))
    except BadCell:
        if not (cards := groups.meant_by(word)):
            raise
    message = _(
        "Say where to count {word}: plate:{cards} on the plate at judging, or held:{cards} among "
        "the cards that you hold.",
        word=quoted(word),
        cards=cards,
    )
    raise BadCell(message)


def count_pattern(measure: Measure, language: Language | None = None) -> str:
    """A count as the docs and messages show it: `held:X`."""
    language = language or current_language()
    area = ":エリア" if language == "ja" else ":AREA"
    after = {None: "", "cards": ":X", "area": area}[COUNTS[measure].of]
    return MEASURE.write(measure, language) + after


def count_text(count: Count, language: Language) -> str:
    words = [PREFIX.write(count.whose, language)] if count.whose else []
    words.append(MEASURE.write(count.measure, language))
    if count.area is not None:
        words.append(AREA.write(count.area, language))
    match count.cards:
        case Group("kind", word):
            words.append(_KIND.write(Kind[word.upper()], language))
        case Group("suit", word):
            words.append(suit_word(word, language))
        case Group("tag", word):
            words.append(tag_word(word, language))
        case Group(_, word):
            words.append(word)
    return ":".join(words)


def _conditions(text: str, groups: Groups) -> tuple[Condition, ...]:
    parts = _tight(text).replace(",", " ").split()
    conditions = tuple(_condition(part, groups) for part in parts)
    if len(conditions) > MAX_CONDITIONS:
        raise BadCell(_("A skill has at most {limit} conditions.", limit=MAX_CONDITIONS))
    return conditions


def _condition(text: str, groups: Groups) -> Condition:
    if not (found := _COMPARISON.fullmatch(text)):
        message = _(
            "A condition is a count, then >=, <= or =, then a number, as in round>=3 or "
            "plate:beef>=1. {value} is not.",
            value=quoted(text),
        )
        raise BadCell(message + did_you_mean(text, _conditions_meant(text, groups), closeness=0))
    count, sign, number = _count(found[1], groups), found[2], _COMPARED.read(found[3])
    if sign in "<>":
        meant = f"{found[1]}{sign}={number + (1 if sign == '>' else -1)}"
        raise BadCell(_("Compare with >=, <= or =.") + did_you_mean(text, [meant], closeness=0))
    return Condition(count, cast(Literal[">=", "<=", "="], sign), number)


def _conditions_meant(text: str, groups: Groups) -> list[str]:
    """For a comparison in Japanese words, or a count with none."""
    counted, number, sign = text, "1", ">="
    if found := _IN_JAPANESE.fullmatch(text):
        counted, number, sign = found[1], found[2], ">=" if found[3] == "以上" else "<="
    head, colon, last = counted.rpartition(":")
    counted = head + colon + (groups.meant_by(last) or last)
    try:
        _count(counted, groups)
    except BadCell:
        return []
    return [counted + sign + number]


def conditions_text(conditions: Iterable[Condition], language: Language) -> str:
    return " ".join(
        f"{count_text(each.count, language)}{each.comparison}{each.number}" for each in conditions
    )


def _per(text: str, groups: Groups) -> Per:
    tight = _tight(text)
    if not (found := re.fullmatch("([^/<>= ,]+)(?:/([^/]+))?", tight)):
        message = _(
            "Write one count, or a count and a divisor, as in appeal/3, not {value}.",
            value=quoted(text),
        )
        raise BadCell(message)
    divisor = cells.between(2, MAX_DIVISOR).read(found[2]) if found[2] else 1
    return Per(_count(found[1], groups), divisor)


def _per_text(per: Per, language: Language) -> str:
    return count_text(per.counted, language) + (f"/{per.divisor}" if per.divisor > 1 else "")


def _limit(text: str) -> Limit | Literal["once"]:
    if cells.meaning(text, {"once": LIMITS["once"].name}):
        return "once"
    if not (found := re.fullmatch("([^/]+?)回?/([^/]+)", _tight(text))):
        usual = LIMIT.words(current_language())
        message = _(
            "A limit is written like {words}, not {value}.", words=listed(usual), value=quoted(text)
        )
        raise BadCell(message + did_you_mean(spelling(text), usual))
    return Limit(cells.between(1, MAX_TIMES).read(found[1]), _PERIOD.read(found[2]))


def _limit_text(limit: Limit | Literal["once"], language: Language) -> str:
    if isinstance(limit, Limit):
        return f"{limit.times}/{_PERIOD.write(limit.each, language)}"
    return LIMITS[limit].name.ja if language == "ja" else limit


def _steps(text: str, allowed: range, takes_ladder: bool) -> tuple[int, ...]:
    number = cells.between(allowed[0], allowed[-1])
    steps = re.split("[ ,/・]+", re.sub("(?<=[+-]) ", "", cells.folded(text)).strip(" ,"))
    # With a decimal comma 5,0 is one number, unless it can be a ladder.
    if len(steps) == 1 or (cells.is_number(text) and not (takes_ladder and len(steps[1]) < 2)):
        return (number.read(text),)
    ladder = tuple(map(number.read, steps))
    if not takes_ladder:
        raise BadCell(_("Write one number. A ladder is for points, with a count in skill_per."))
    if len(ladder) > MAX_LADDER:
        raise BadCell(_("A ladder has at most {limit} steps.", limit=MAX_LADDER))
    return ladder


def conditions_in(groups: Groups) -> Form:
    return Form(lambda text: _conditions(text, groups), conditions_text)


def per_in(groups: Groups) -> Form:
    return Form(lambda text: _per(text, groups), _per_text)


def amounts(allowed: range, takes_ladder: bool) -> Form:
    """One number or a ladder's steps, as a tuple either way."""
    return Form(
        lambda text: _steps(text, allowed, takes_ladder),
        lambda steps, _language: " ".join(map(str, steps)),
    )


LIMIT = Form(_limit, _limit_text, [Limit(1, "round"), Limit(2, "game"), "once"])
