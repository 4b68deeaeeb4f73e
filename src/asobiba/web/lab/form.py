"""From the Lab's form to a run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.options import Option
from asobiba.core.rule_text import parse_rule
from asobiba.core.text import plain
from asobiba.core.wording import listed, quoted
from asobiba.games import game_class
from asobiba.lab.plan import Plan, Setup
from asobiba.render.setup_text import house_rules, option_value
from asobiba.tables import DEFAULT_BOT
from asobiba.web.lab.bbqp.tuning import tuning
from asobiba.web.lab.runs import Run
from asobiba.web.lab.state import Lab, Upload
from asobiba.web.lab.tasks import Comparing, Playtesting, Task
from asobiba.web.pages import rule_fields

MOST_GAMES = 1_000_000
MOST_VARIANTS = 16
USUAL_GAMES = {"playtest": 10_000, "compare": 5_000, "tune": 3_000}
KINDS = {"playtest": N_("Playtest"), "compare": N_("Compare"), "tune": N_("Tune cards")}

_MOST_SEED = 10**18


@dataclass(frozen=True)
class LabForm:
    """What the form holds, as typed. Checking it lays out tables, so it is not for the loop."""

    lab: Lab
    game: str
    typed: Mapping[str, str]

    def run(self) -> Run:
        kind = self.typed.get("kind", "playtest")
        if kind not in KINDS or (kind == "tune" and self.setup().cards is None):
            raise InvalidSetup(_("Choose what the Lab should do."))
        plan = Plan(
            self.setup(),
            (self.typed.get("bot", DEFAULT_BOT),),
            self._number("games", _("Number of games"), USUAL_GAMES[kind], 1, MOST_GAMES),
            self._number("seed", _("Seed"), 0, 0, _MOST_SEED),
        )
        about = [self._set.name] if self._set else []
        changes = house_rules(self.game, plan.setup.seats, plan.setup.rules)
        about += [f"{title}: {value}" for title, value in changes]
        task: Task
        if kind == "compare":
            variants = self._variants(plan.setup)
            task = Comparing(plan, variants, self.typed.get("second_bot") or None)
            about = list(variants) if self.typed.get("vary") else about
        elif kind == "tune":
            locked = plain(self.typed.get("locked", "")).replace(",", " ").split()
            sheet = self._set.content if self._set else None
            task = tuning(plan, sheet, locked, hints="hints" in self.typed)
        else:
            task = Playtesting(plan, deep="deep" in self.typed)
        return Run(task, self.game, listed(about) or _("No option changed"), self.typed)

    def setup(self) -> Setup:
        kind = game_class(self.game)
        counts = kind.seat_counts
        seats = self._number(
            "seats", _("Number of players"), kind.default_seats, counts[0], counts[-1]
        )
        rules = rule_fields.rules(self.game, self.typed)
        return _checked(Setup(self.game, seats, rules, self._set and self._set.content.cards))

    @property
    def _set(self) -> Upload[Any] | None:
        return self.lab.sets.get(chosen) if (chosen := self.typed.get("set")) else None

    def _variants(self, base: Setup) -> dict[str, Setup]:
        varied = self.typed.get("vary", "")
        if varied == "seats":
            rules = rule_fields.rules(self.game, self.typed)
            variants = {
                _("{count} players", count=seats): replace(base, seats=seats, rules=rules)
                for seats in dict.fromkeys([base.seats, *game_class(self.game).seat_counts])
            }
        elif varied == "sets":
            variants = {_("Default set"): replace(base, cards=None)} if self._ticked("") else {}
            for upload in self.lab.sets.of(self.game):
                if self._ticked(upload.id):
                    variants[upload.name] = replace(base, cards=upload.content.cards)
        elif varied == "files":
            variants = {_("Standard rules"): replace(base, rules={})} if self._ticked("") else {}
            for file in self.lab.rules.of(self.game):
                if self._ticked(file.id):
                    variants[file.name] = replace(base, rules=file.content)
        elif option := game_class(self.game).options_model.described().get(varied):
            variants = self._values(base, option)
        else:
            standard = _checked(replace(base, rules={}, cards=None))
            if standard == base:
                raise InvalidSetup(
                    _("This is the standard game. Change a rule or the card set, then compare.")
                )
            variants = {_("Standard game"): standard, _("Your set-up"): base}
        if not 2 <= len(variants) <= MOST_VARIANTS:
            raise InvalidSetup(_("Choose from 2 to {most} things to compare.", most=MOST_VARIANTS))
        return {name: _checked(setup) for name, setup in variants.items()}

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

    def _ticked(self, upload_id: str) -> bool:
        return f"{self.typed['vary']}-{upload_id}" in self.typed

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
    return Setup.of(setup.new_match())
