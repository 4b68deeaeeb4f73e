"""From the form that starts a run to its order."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.options import Option
from asobiba.core.rule_text import parse_rule
from asobiba.core.text import plain
from asobiba.core.wording import listed, quoted
from asobiba.games import game_class
from asobiba.lab.plan import MAX_VARIANTS, Plan, Setup
from asobiba.match import Match
from asobiba.render.setup_text import option_value
from asobiba.tables import DEFAULT_BOT
from asobiba.workshop.bbqp.sheets import notes_on, sheet_of
from asobiba.workshop.bbqp.tuning import tuning
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.designs import Version
from asobiba.workshop.runs import Order
from asobiba.workshop.tasks import Comparing, Playtesting, Task
from asobiba.workshop.workshop import Workshop

MOST_GAMES = 1_000_000
USUAL_GAMES = {"playtest": 10_000, "compare": 5_000, "tune": 3_000}

_MOST_SEED = 10**18
TICK = "with-"
"""Before a version's id, it names the field that adds that version to a comparison."""


@dataclass(frozen=True)
class RunForm:
    """What the form holds, as typed. Checking it lays out tables, so it is not for the loop."""

    lab: Workshop
    version: Version
    typed: Mapping[str, str]

    @cached_property
    def blueprint(self) -> Blueprint:
        return self.lab.designs.blueprint(self.version)

    def filled_in(self) -> dict[str, str]:
        """With a default for each choice. A comparison is with the version before, at first."""
        usual = {"kind": "playtest", "seats": str(self.blueprint.seats), "bot": DEFAULT_BOT}
        if "vary" not in self.typed and self.version.number > 1:
            before = self.lab.designs.numbered(self.version.design, self.version.number - 1)
            usual |= {"vary": "versions", TICK + before.id: "on"}
        return {**usual, **self.typed}

    def order(self) -> Order:
        typed = self.filled_in()
        kind = typed["kind"]
        if kind not in USUAL_GAMES or (kind == "tune" and not self.blueprint.cards):
            raise InvalidSetup(_("Choose what the Lab should do."))
        plan = Plan(
            self._setup(self.version, self.blueprint),
            (typed["bot"],),
            self._number("games", _("Number of games"), USUAL_GAMES[kind], 1, MOST_GAMES),
            self._number("seed", _("Seed"), 0, 0, _MOST_SEED),
        )
        task: Task
        title = ""
        if kind == "compare":
            variants = self._variants(plan.setup, typed)
            task = Comparing(plan, variants, typed.get("second_bot") or None)
            title = listed(variants)
        elif kind == "tune":
            locked = plain(typed.get("locked", "")).replace(",", " ").split()
            task = tuning(plan, sheet_of(self.blueprint), locked, hints="hints" in typed)
        else:
            task = Playtesting(plan, deep="deep" in typed)
        facts = [(_("Version"), self.version.label)]
        facts += [(_("Card file"), note) for note in notes_on(self.blueprint)]
        typed["seats"] = str(plan.setup.seats)
        return Order(task, self.version, title, typed, plan.games, facts)

    def _setup(self, version: Version, blueprint: Blueprint) -> Setup:
        counts = game_class(version.game).seat_counts
        usual = self.blueprint.seats
        seats = self._number("seats", _("Number of players"), usual, counts[0], counts[-1])
        return Setup.of(Match(version.game, seats, blueprint.rules, blueprint.rows), version.label)

    def _variants(self, base: Setup, typed: Mapping[str, str]) -> dict[str, Setup]:
        varied, kind = typed.get("vary", ""), game_class(self.version.game)
        if varied == "seats":
            rules = self.blueprint.rules
            variants = {
                _("{count} players", count=seats): replace(base, seats=seats, rules=rules)
                for seats in dict.fromkeys([base.seats, *kind.seat_counts])
            }
        elif varied == "versions":
            variants = self._versions(typed)
        elif option := kind.options_model.described().get(varied):
            variants = self._values(base, option)
        else:
            standard = _checked(replace(base, rules={}, cards=None, cards_name=""))
            if standard == replace(base, cards_name=""):
                raise InvalidSetup(
                    _("This is the standard game. Change a rule or the card set, then compare.")
                )
            variants = {_("Standard game"): standard, self.version.label: base}
        _check_count(len(variants))
        return {name: _checked(setup) for name, setup in variants.items()}

    def _versions(self, typed: Mapping[str, str]) -> dict[str, Setup]:
        """Oldest first. One that has been deleted since it was ticked is refused, not left out."""
        ids = {name.removeprefix(TICK) for name in typed if name.startswith(TICK)}
        _check_count(len(ids | {self.version.id}))
        versions = {self.version, *map(self.lab.designs.version, ids)}
        if any(each.game != self.version.game for each in versions):
            raise InvalidSetup(_("Only versions of one game can be compared."))
        return {
            each.label: self._setup(each, self.lab.designs.blueprint(each))
            for each in sorted(versions, key=lambda each: (each.created, each.number))
        }

    def _values(self, base: Setup, option: Option) -> dict[str, Setup]:
        """The option as it is set comes first. With no values typed, it meets all its choices."""
        apart = r"[;/]" if option.kind == "list" else r"[;/,\s]"
        words = [word for word in re.split(apart, plain(self.typed.get("values", ""))) if word]
        every = {"flag": (False, True), "choice": option.choices}.get(option.kind, ())
        values = [parse_rule(f"{option.key}={word}", {option.key: option})[1] for word in words]
        if not (values or every):
            raise InvalidSetup(_("Type at least one value under “Values to try”."))
        return {
            _named(option, value): replace(base, rules={**base.rules, option.key: value})
            for value in [base.rules[option.key], *(values or every)]
        }

    def _number(self, name: str, title: str, usual: int, low: int, high: int) -> int:
        text = plain(self.typed.get(name, "")).replace(",", "").strip() or str(usual)
        if re.fullmatch("[0-9]{1,19}", text) and low <= int(text) <= high:
            return int(text)
        raise InvalidSetup(
            _(
                "“{title}” must be a whole number from {low} to {high}, not {text}.",
                title=title,
                low=low,
                high=f"{high:,}",
                text=quoted(text),
            )
        )


def _named(option: Option, value: object) -> str:
    return ": ".join([_(option.about.title), option_value(option, value) or "—"])


def _checked(setup: Setup) -> Setup:
    return Setup.of(setup.new_match(), setup.cards_name)


def _check_count(variants: int) -> None:
    if not 2 <= variants <= MAX_VARIANTS:
        raise InvalidSetup(_("Choose from 2 to {most} things to compare.", most=MAX_VARIANTS))
