"""One row's skill cells to a `Skill`, checked against the vocabulary, and back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from asobiba.core.language import _, current_language
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards import cells, clauses
from asobiba.games.bbqp.cards.cells import BadCell, Form, one_of
from asobiba.games.bbqp.cards.clauses import MOMENT, Groups, Per
from asobiba.games.bbqp.cards.model import (
    Area,
    Count,
    Effect,
    Group,
    Limit,
    Measure,
    Moment,
    Skill,
    Whose,
)
from asobiba.games.bbqp.cards.vocabulary import COUNTS, EFFECTS, PREFIXES, EffectTerm
from asobiba.games.bbqp.cards.words import AREAS

EFFECT = one_of({key: term.name for key, term in EFFECTS.items()})
TARGETS = {
    "area": one_of({area: name for area, name in AREAS.items() if area != Area.APPEAL}),
    "rivals": one_of({Whose.RIVALS: PREFIXES[Whose.RIVALS].name}),
    "suit": cells.SUIT,
}
_ONE_USE = Limit(1, "game")


def term_of(skill: Skill) -> EffectTerm:
    """Its effect's row in the vocabulary."""
    return EFFECTS[skill.effect.name.lower()]


def skill_forms(term: EffectTerm, groups: Groups, has_per: bool) -> dict[str, Form]:
    """How each column that an effect takes is read and written."""
    forms = {"effect": EFFECT}
    if term.target:
        forms["target"] = TARGETS[term.target]
    if term.amounts:
        forms["amount"] = clauses.amounts(term.amounts, term.takes_ladder and has_per)
    if not term.is_short:
        forms |= {"skill_when": MOMENT, "skill_if": clauses.conditions_in(groups)}
        if term.takes_per:
            forms["skill_per"] = clauses.per_in(groups)
        if Moment.ALWAYS not in term.moments:
            forms["skill_limit"] = clauses.LIMIT
    return forms


class SkillDraft:
    """One row's skill while it is checked. `refuse` is told each fault, with its column."""

    def __init__(
        self, effect: str, earlier: Sequence[Skill], refuse: Callable[[str, str], None]
    ) -> None:
        self.row = {"effect": effect}
        """The filled cells, as a record holds them."""
        self._effect, self._term = effect, EFFECTS[effect]
        self._uses = [skill for skill in earlier if skill.when == Moment.USE]
        self._refuse = refuse
        self._values: dict[str, Any] = {}

    def read(self, texts: Mapping[str, str], groups: Groups) -> Skill:
        """`texts` has the filled cells. After a fault, the skill lacks what could not be read."""
        texts = {key: text for key, text in texts.items() if self._means_something(key, text)}
        forms = skill_forms(self._term, groups, "skill_per" in texts)
        for key, text in texts.items():
            try:
                if key not in forms:
                    raise BadCell(self._unused(key, text))
                value = forms[key].read(text)
                # In English it may be longer, and a record must be able to hold that.
                if written := cells.text_of(forms[key].write(value, "en")):
                    self.row[key], self._values[key] = written, value
            except BadCell as error:
                self._refuse(key, str(error))
        skill = _skill(self._term, self._values, is_first_use=not self._uses)
        self._check_filled(texts)
        if ("skill_when" in texts) == ("skill_when" in self._values):
            self._check_moment(skill)
        return skill

    def _means_something(self, key: str, text: str) -> bool:
        """A dash or a 0 is as good as an empty cell, but for an amount or a suit."""
        is_amount = key == "amount" and self._term.amounts and self._effect != "reroll"
        is_suit = key == "target" and self._term.target == "suit"
        return bool(is_amount or is_suit) or not cells.says_nothing(text)

    def _unused(self, key: str, text: str) -> str:
        message = cells.unused(text, EFFECT.write(self._effect, current_language()))
        if self._term.is_short and key.startswith("skill_"):
            long_form = EFFECT.write(self._term.effect.name.lower(), current_language())
            return message + _(" It is a short form. Write it out with {effect}.", effect=long_form)
        return message

    def _check_filled(self, texts: Mapping[str, str]) -> None:
        term = self._term
        if term.target in ("area", "suit") and "target" not in texts:
            words = TARGETS[term.target].words(current_language())
            hint = _(" Write one of: {words}.", words=listed(words)) if words else ""
            self._refuse("target", _("This card needs a value here.") + hint)
        is_spared = term.effect == Effect.REROLL and (self._uses or "skill_limit" in texts)
        if term.amounts and not is_spared and "amount" not in texts:
            low, high = term.amounts[0], term.amounts[-1]
            hint = _(" Write a number from {low} to {high}.", low=low, high=high)
            self._refuse("amount", _("This card needs a value here.") + hint)

    def _check_moment(self, skill: Skill) -> None:
        language = current_language()
        if skill.when not in self._term.moments:
            message = _(
                "{word} does not work at {moment}. It works at: {moments}.",
                word=EFFECT.write(self._effect, language),
                moment=MOMENT.write(skill.when, language),
                moments=listed(MOMENT.write(each, language) for each in self._term.moments),
            )
            self._refuse("skill_when", message)
            return
        for condition in skill.conditions:
            self._check_count("skill_if", condition.count, skill.when)
        if skill.per:
            self._check_count("skill_per", skill.per, skill.when)
        if skill.when == Moment.USE and self._uses:
            self._check_later_use()
        elif "skill_limit" in self._values and skill.once != (skill.when == Moment.JUDGING):
            self._refuse(
                "skill_limit",
                _("once is only for judging. Write 1/game for once in a game, or 1/round.")
                if skill.once
                else _("A skill at judging takes no limit but once."),
            )

    def _check_count(self, key: str, count: Count, when: Moment) -> None:
        language, moments = current_language(), COUNTS[count.measure].moments
        if when not in moments:
            message = _(
                "{word} does not work at {moment}. It works at: {moments}.",
                word=clauses.count_pattern(count.measure),
                moment=MOMENT.write(when, language),
                moments=listed(MOMENT.write(each, language) for each in moments),
            )
            self._refuse(key, message)

    def _check_later_use(self) -> None:
        for key in ("skill_if", "skill_limit"):
            if key in self._values:
                message = _("A card's use skills make one move. Write this on the first of them.")
                self._refuse(key, message)
        if self._term.changes_die and any(term_of(each).changes_die for each in self._uses):
            self._refuse("effect", _("Only one of a card's skills may change the die."))


def plain_skill(effect: str, amount: int, target: str = "") -> Skill:
    """The skill of a row with no `skill_` column, for cards that are made in code."""
    term = EFFECTS[effect]
    aimed = TARGETS[term.target].read(target) if term.target and target else None
    return _skill(term, {"amount": (amount,), "target": aimed}, is_first_use=True)


def _skill(term: EffectTerm, values: Mapping[str, Any], is_first_use: bool) -> Skill:
    """Spell a short form out, and fill in what empty cells mean."""
    when = values.get("skill_when", term.moments[0])
    steps, target = values.get("amount", (0,)), values.get("target")
    per, divisor = values.get("skill_per", (None, 1))
    if term.target == "suit" and target:
        per = Count(Measure.PLATE, cards=Group("suit", target))
    limit = values.get("skill_limit")
    if when == Moment.USE and is_first_use and not limit:
        limit = Limit(steps[0], "game") if term.effect == Effect.REROLL else _ONE_USE
    return Skill(
        term.effect,
        when,
        amount=steps[0] if len(steps) == 1 and term.effect != Effect.REROLL else 0,
        ladder=steps if len(steps) > 1 else (),
        area=target if term.target == "area" else None,
        for_rivals=target is Whose.RIVALS,
        conditions=values.get("skill_if", term.conditions),
        per=per,
        divisor=divisor,
        limit=limit if isinstance(limit, Limit) else None,
        once=limit == "once",
    )


def skill_cells(skill: Skill, like: Mapping[str, str] | None = None) -> dict[str, str]:
    """A skill as a record holds it: in the fewest cells, or in the style of the row `like`."""
    like = like or {}
    values = _short_values(skill, like.get("effect")) or _long_values(skill, like)
    forms = skill_forms(EFFECTS[values["effect"]], Groups(), has_per=True)
    return {key: form.write(values[key], "en") for key, form in forms.items() if key in values}


def _short_values(skill: Skill, wanted: str | None) -> dict[str, Any] | None:
    suit = skill.per.cards.word if skill.per and skill.per.cards else None
    for key, term in EFFECTS.items():
        if term.is_short and wanted in (None, key) and skill.amount in (term.amounts or ()):
            values = {"effect": key, "amount": (skill.amount,), "target": suit}
            if _skill(term, values, is_first_use=False) == skill and (suit or not term.target):
                return values
    return None


def _long_values(skill: Skill, like: Mapping[str, str]) -> dict[str, Any]:
    values: dict[str, Any] = {"effect": skill.effect.name.lower()}
    if skill.effect == Effect.REROLL:
        if skill.limit and skill.limit.each == "game" and "skill_limit" not in like:
            values["amount"], skill = (skill.limit.times,), replace(skill, limit=None)
        elif "amount" in like:
            values["amount"] = (like["amount"],)
    else:
        values["amount"] = skill.ladder or (skill.amount,)
    if skill.area is not None or skill.for_rivals:
        values["target"] = Whose.RIVALS if skill.for_rivals else skill.area
    if skill.when != term_of(skill).moments[0] or "skill_when" in like:
        values["skill_when"] = skill.when
    if skill.conditions:
        values["skill_if"] = skill.conditions
    if skill.per:
        values["skill_per"] = Per(skill.per, skill.divisor)
    is_usual = skill.when == Moment.USE and skill.limit == _ONE_USE and "skill_limit" not in like
    if skill.once or (skill.limit and not is_usual):
        values["skill_limit"] = skill.limit or "once"
    return values
