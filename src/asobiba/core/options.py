"""Rule options. One model a game drives validation, `--rule`, the set-up form and the docs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import did_you_mean, listed, quoted


@dataclass(frozen=True)
class About:
    """What a person needs to know of an option. The texts are marked with `N_`."""

    title: str
    help: str
    labels: Mapping[object, str] = field(default_factory=dict)
    """Names for its values, where the values themselves say too little."""
    idea: bool = False
    """One of the designer's other ideas, which the final rules leave out."""
    only_with: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """It is ignored unless each of these other options has one of these values."""


@dataclass(frozen=True)
class Option:
    """One option, described for a form or a table. For a list, the bounds are each entry's."""

    key: str
    about: About
    default: object
    kind: Literal["flag", "choice", "number", "list"]
    choices: tuple[object, ...]
    low: int | None
    high: int | None
    step: int
    shortest: int
    longest: int

    @property
    def allowed(self) -> str:
        if self.kind == "flag":
            return _("true or false")
        if self.choices:
            each = listed(self.choices)
        elif self.step == 2:
            each = _("an even number from {low} to {high}", low=self.low, high=self.high)
        else:
            each = _("a whole number from {low} to {high}", low=self.low, high=self.high)
        if self.kind != "list":
            return each
        if self.default == []:
            return _("an empty list, or {count} numbers ({each})", count=self.longest, each=each)
        return _(
            "a list of {shortest} to {longest} numbers ({each})",
            shortest=self.shortest,
            longest=self.longest,
            each=each,
        )


class Options(BaseModel):
    """The base of each game's options. Every field is annotated with an `About`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def parse(cls, rules: object, seats: int) -> Self:
        """Check `rules`, a mapping from key to value, and fill in the defaults."""
        if rules is None:
            rules = {}
        if not isinstance(rules, Mapping):
            raise InvalidSetup(
                _("The rules must map option names to values, not be {value}.", value=quoted(rules))
            )
        known = cls.described()
        for key in rules:
            if key not in known:
                raise InvalidSetup(
                    _("There is no option {key}.", key=quoted(key))
                    + did_you_mean(key, known)
                    + _(" The options are: {keys}.", keys=listed(known))
                )
        try:
            options = cls.model_validate(dict(rules))
        except ValidationError as error:
            keys = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
            faults = [not_allowed(key, rules[key], known[key].allowed) for key in keys]
            raise InvalidSetup("\n".join(faults)) from None
        return options.fitted(seats)

    def fitted(self, seats: int) -> Self:
        """These options for a table of `seats`. A game refuses here what cannot go together."""
        return self

    @classmethod
    def described(cls) -> Mapping[str, Option]:
        return _describe(cls)

    @field_validator("*", mode="before")
    @classmethod
    def _keep_flags_and_numbers_apart(cls, value: object, info: ValidationInfo) -> object:
        is_flag = cls.model_fields[str(info.field_name)].annotation is bool
        entries = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(entry, bool) != is_flag for entry in entries):
            raise ValueError("a flag is not a number")
        return value


def not_allowed(key: str, value: object, allowed: str) -> str:
    return _(
        "{key} cannot be {value}. Allowed: {allowed}.",
        key=key,
        value=quoted(value),
        allowed=allowed,
    )


@cache
def _describe(model: type[Options]) -> dict[str, Option]:
    schemas = model.model_json_schema()["properties"]
    return {
        key: _option(key, next(m for m in info.metadata if isinstance(m, About)), schemas[key])
        for key, info in model.model_fields.items()
    }


def _option(key: str, about: About, schema: dict[str, Any]) -> Option:
    whole = schema.get("anyOf", [schema])[0]  # of `int | None`, the int
    each = whole.get("items", whole)
    kind: Literal["flag", "choice", "number", "list"]
    if whole.get("type") == "boolean":
        kind = "flag"
    elif whole.get("type") == "array":
        kind = "list"
    else:
        kind = "choice" if "enum" in whole else "number"
    return Option(
        key=key,
        about=about,
        default=schema["default"],
        kind=kind,
        choices=tuple(each.get("enum", ())),
        low=each.get("minimum"),
        high=each.get("maximum"),
        step=each.get("multipleOf", 1),
        shortest=whole.get("minItems", 0),
        longest=whole.get("maxItems", 0),
    )
