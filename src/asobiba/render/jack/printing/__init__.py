"""Black Company Jack needs only an ordinary deck, so it prints a rule sheet and a strategy card."""

from collections.abc import Mapping
from typing import Any

from asobiba.core.language import _
from asobiba.games.jack.game import no_card_set
from asobiba.games.jack.options import LONGEST_RACE, JackOptions, rules_for
from asobiba.games.jack.rules.cards import NAMES
from asobiba.games.jack.shown.previews import ranking
from asobiba.games.jack.solver.solution import solve
from asobiba.match import Match
from asobiba.render.jack import drawing, solution
from asobiba.render.printing.document import Kit, Printing, style_sheets, template
from asobiba.render.rulebook import rulebook
from asobiba.render.setup_text import house_rules

_EARLIEST_SHOWN = 15


def kit(match: Match, printing: Printing) -> Kit:
    if printing.since is not None:
        raise no_card_set()
    rules = match.rules
    table = rules_for(match.seats, JackOptions.parse(rules, match.seats))
    title = rulebook(match.game).title
    changes = house_rules(match.game, match.seats, rules)
    sheet = template(
        "jack/printing/rules.html",
        title=title,
        rules=rules,
        match_text=_match_text(rules),
        start_cards=[NAMES[card] for card in table.start_cards[: table.start_count]],
        rankings=[ranking(overtime, _EARLIEST_SHOWN) for overtime in (False, True)],
        drawing=drawing,
    )
    strategy = template(
        "jack/printing/strategy.html",
        title=title,
        solved=solve(rules),
        words=solution,
        changes=changes,
    )
    return Kit(title, style_sheets("jack/printing/sheets.css"), sheets=[sheet, strategy])


def _match_text(rules: Mapping[str, Any]) -> list[str]:
    if rules["mode"] == "duel":
        return [
            _(
                "Two play three rounds, with the same boss. Each holds a 6, a 7 and an 8, and "
                "picks one in secret as a round's start card. Whoever wins more rounds wins."
            )
        ]
    boss = (
        _("The boss's role passes clockwise each round.")
        if rules["boss"] == "rotate"
        else _("The boss stays the same.")
    )
    if rules["mode"] == "wins":
        race = _(
            "An employee who beats the boss scores 1. The boss scores 1 for more wins than losses "
            "in a round. A sole leader with {target} wins; after {rounds} rounds, the leaders do.",
            target=rules["target_wins"],
            rounds=LONGEST_RACE,
        )
        return [race, boss]
    chips = _(
        "Everyone starts with {chips} chips, and may go below zero. The loser pays the winner the "
        "employee's bet, and an employee's winning White Company gets {payout} times the bet. "
        "The most chips after round {rounds} win. Play for chips, never for money.",
        chips=rules["chips"],
        payout=rules["white_payout"],
        rounds=rules["rounds"],
    )
    return [chips, boss]
