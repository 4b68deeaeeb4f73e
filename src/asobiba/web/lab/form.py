"""From the Lab's form to a run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.options import Option
from asobiba.core.rule_text import parse_rule, read_rules
from asobiba.core.text import plain
from asobiba.core.wording import listed, quoted
from asobiba.games import game_class
from asobiba.lab.plan import Plan, Setup
from asobiba.render.setup_text import house_rules, levels, option_value
from asobiba.tables import DEFAULT_BOT
from asobiba.web.pages import rule_fields
from asobiba.workshop.bbqp.sets import notes_on, sheet_of
from asobiba.workshop.bbqp.tuning import tuning
from asobiba.workshop.runs import Order
from asobiba.workshop.tasks import Comparing, Playtesting, Task
from asobiba.workshop.uploads import Upload, Uploads
from asobiba.workshop.workshop import Workshop

MOST_GAMES = 1_000_000
MOST_VARIANTS = 16
USUAL_GAMES = {"playtest": 10_000, "compare": 5_000, "tune": 3_000}
KINDS = {"playtest": N_("Playtest"), "compare": N_("Compare"), "tune": N_("Tune cards")}

_MOST_SEED = 10**18


class Summary(NamedTuple):
    """A form, for a page that shows it in words and carries it in hidden fields."""

    typed: Mapping[str, str]
    set_up: Mapping[str, str]
    """The fields for the seats and the rules alone."""
    changes: list[tuple[str, str]]
    playtest: str
    error: str


@dataclass(frozen=True)
class LabForm:
    """What the form holds, as typed. Checking it lays out tables, so it is not for the loop."""

    lab: Workshop
    game: str
    typed: Mapping[str, str]

    def order(self) -> Order:
        kind = self.typed.get("kind", "playtest")
        if kind not in KINDS or (kind == "tune" and self.setup().cards is None):
            raise InvalidSetup(_("Choose what the Lab should do."))
        plan = Plan(
            self.setup(),
            (self.typed.get("bot", DEFAULT_BOT),),
            self._games(kind),
            self._number("seed", _("Seed"), 0, 0, _MOST_SEED),
        )
        about = [self._set.name] if self._set else []
        changes = house_rules(self.game, plan.setup.seats, plan.setup.rules)
        about += [f"{title}: {value}" for title, value in changes]
        sets = [self._set] if self._set else []
        task: Task
        if kind == "compare":
            variants = self._variants(plan.setup)
            task = Comparing(plan, variants, self.typed.get("second_bot") or None)
            about = list(variants) if self.typed.get("vary") else about
            sets = self._ticked(self.lab.sets) if self.typed.get("vary") == "sets" else sets
        elif kind == "tune":
            locked = plain(self.typed.get("locked", "")).replace(",", " ").split()
            sheet = sheet_of(self.lab, self._set) if self._set else None
            task = tuning(plan, sheet, locked, hints="hints" in self.typed)
        else:
            task = Playtesting(plan, deep="deep" in self.typed)
        notes = [f"{upload.name} — {note}" for upload in sets for note in notes_on(upload)]
        return Order(task, self.game, listed(about) or _("No option changed"), self.typed, notes)

    def setup(self) -> Setup:
        rules = rule_fields.rules(self.game, self.typed)
        cards = self._set and sheet_of(self.lab, self._set).cards
        name = self._set.name if self._set else ""
        return _checked(Setup(self.game, self._seats(), rules, cards, name))

    def summary(self) -> Summary:
        """The form may have been left with a value that was refused: then `error` says which."""
        kind = game_class(self.game)
        typed = {"seats": str(kind.default_seats), **self.typed}
        rules = rule_fields.rules(self.game, typed)
        set_up = {"seats": typed["seats"], **rule_fields.as_typed(rules)}
        try:
            options = kind.options_model.parse(rules, self._seats()).model_dump(mode="json")
            playtest = _(
                "A playtest plays {games} games. Bots: {level}.",
                games=f"{self._games('playtest'):,}",
                level=levels().get(typed.get("bot", DEFAULT_BOT), typed.get("bot")),
            )
        except InvalidSetup as error:
            return Summary(typed, set_up, [], "", rule_fields.in_form_words(self.game, str(error)))
        if "deep" in typed:
            playtest = _("{playtest} It looks deeper, with hard bots too.", playtest=playtest)
        return Summary(typed, set_up, house_rules(self.game, self._seats(), options), playtest, "")

    @cached_property
    def _set(self) -> Upload | None:
        return self.lab.sets.get(chosen) if (chosen := self.typed.get("set")) else None

    def _seats(self) -> int:
        kind = game_class(self.game)
        low, high = kind.seat_counts[0], kind.seat_counts[-1]
        return self._number("seats", _("Number of players"), kind.default_seats, low, high)

    def _games(self, kind: str) -> int:
        return self._number("games", _("Number of games"), USUAL_GAMES[kind], 1, MOST_GAMES)

    def _variants(self, base: Setup) -> dict[str, Setup]:
        varied = self.typed.get("vary", "")
        standard_too = f"{varied}-" in self.typed
        if varied == "seats":
            rules = rule_fields.rules(self.game, self.typed)
            variants = {
                _("{count} players", count=seats): replace(base, seats=seats, rules=rules)
                for seats in dict.fromkeys([base.seats, *game_class(self.game).seat_counts])
            }
        elif varied == "sets":
            variants = (
                {_("Default set"): replace(base, cards=None, cards_name="")} if standard_too else {}
            )
            for upload in self._ticked(self.lab.sets):
                cards = sheet_of(self.lab, upload).cards
                variants[upload.name] = replace(base, cards=cards, cards_name=upload.name)
        elif varied == "files":
            variants = {_("Standard rules"): replace(base, rules={})} if standard_too else {}
            for file in self._ticked(self.lab.rules):
                rules = read_rules(self.lab.rules.data(file), file.name)
                variants[file.name] = replace(base, rules=rules)
        elif option := game_class(self.game).options_model.described().get(varied):
            variants = self._values(base, option)
        else:
            standard = _checked(replace(base, rules={}, cards=None, cards_name=""))
            if standard == replace(base, cards_name=""):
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

    def _ticked(self, uploads: Uploads) -> list[Upload]:
        """A file that has been deleted since it was ticked is refused, and never left out."""
        prefix = f"{self.typed['vary']}-"
        ids = (name.removeprefix(prefix) for name in self.typed if name.startswith(prefix))
        return [uploads.get(upload_id) for upload_id in ids if upload_id]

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
