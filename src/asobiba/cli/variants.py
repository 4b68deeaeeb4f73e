"""From `compare`'s options to the set-ups that it compares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from asobiba.cli.lab_options import words_of
from asobiba.cli.setup import MatchArguments, card_file_name, read_card_file, read_setup
from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.rule_text import load_rules, parse_rule
from asobiba.core.text import plain
from asobiba.games import game_class, preset_rules


class _Variant(NamedTuple):
    name: str
    varies: str
    setup: MatchArguments


def read_variants(
    game: str,
    seats: int | None,
    rule: Sequence[str],
    vary: Sequence[str],
    rules: Sequence[Path],
    cards: Sequence[Path],
    preset: str | None = None,
    sheets: Sequence[str] = (),
) -> dict[str, MatchArguments]:
    """The set-ups by name, with the one that the rest are set against first.

    Several values of one thing are set against the first of them. Otherwise each is set against
    the base. A lone file is part of the base, unless there is nothing else to compare.
    A preset lies under them all.
    """
    sets = _card_sets(cards, sheets)
    others_vary = bool(vary) or len(rules) > 1 or len(sets) > 1
    base_rules = rules[0] if others_vary and len(rules) == 1 else None
    base_cards, base_sheet = sets[0] if others_vary and len(sets) == 1 else (None, None)
    base = read_setup(game, seats, rule, base_rules, base_cards, sheet=base_sheet)
    variants = [variant for text in vary for variant in _values(base, text)]
    for path in () if base_rules else rules:
        variants.append(
            _Variant(str(path), "--rules", replace(base, rules=load_rules(path) | base.rules))
        )
    for path, sheet in () if base_cards else sets:
        name = card_file_name(path, sheet)
        setup = replace(base, cards=read_card_file(path, sheet).cards, cards_name=name)
        variants.append(_Variant(name, "--cards", setup))
    if not variants:
        raise InvalidSetup(
            _("Say what to compare: --vary KEY=A,B, or files with --rules or --cards.")
        )
    if len(variants) == 1 or len({variant.varies for variant in variants}) > 1:
        variants.insert(0, _Variant(_("base"), "", base))
    named: dict[str, MatchArguments] = {}
    under = preset_rules(game, preset)
    for number, (name, _varies, setup) in enumerate(variants, start=1):
        named[f"{name} ({number})" if name in named else name] = replace(
            setup, rules=under | setup.rules
        )
    return named


def _card_sets(files: Sequence[Path], sheets: Sequence[str]) -> list[tuple[Path, str]]:
    """Each file with its sheet. A lone file goes with every sheet, and a lone sheet likewise."""
    if sheets and not files:
        raise InvalidSetup(_("--sheet chooses a sheet of the workbook that --cards names."))
    if len(files) <= 1 or len(sheets) <= 1:
        return [(file, sheet) for file in files for sheet in sheets or [""]]
    if len(files) != len(sheets):
        raise InvalidSetup(_("Give one --sheet for each --cards, in the same order."))
    return list(zip(files, sheets, strict=True))


def _values(base: MatchArguments, text: str) -> Iterator[_Variant]:
    known = game_class(base.game).options_model.described()
    key, whole = parse_rule(text, known)
    written = plain(text).partition("=")[2].strip()
    # A list has commas of its own, so it takes a --vary to itself.
    for word in [written] if isinstance(whole, list) else words_of(written) or [""]:
        value = parse_rule(f"{key}={word}", known)[1]
        if key == "seats":
            setup = replace(base, seats=value)  # type: ignore[arg-type]  # the match checks it
        else:
            setup = replace(base, rules=base.rules | {key: value})
        yield _Variant(f"{key}={word}", key, setup)
