"""The question whether a card is fair, asked of a draft and answered in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import N_, _
from asobiba.core.wording import few
from asobiba.games.bbqp.cards.model import Kind
from asobiba.lab.plan import Plan, Setup
from asobiba.match import Match
from asobiba.render.charts import SIGNED
from asobiba.store.contents import hash_of
from asobiba.web.pages import rule_fields
from asobiba.workshop.bbqp.appraiser import Answer, Question
from asobiba.workshop.bbqp.draft_cells import in_order, rows_of
from asobiba.workshop.bbqp.drafts import DesignDraft
from asobiba.workshop.bbqp.proofs import Proofs, proofs_of, without_faults
from asobiba.workshop.workshop import Workshop

_VERDICTS = {
    "strong": N_("▲ Too strong"),
    "maybe strong": N_("△ Perhaps too strong"),
    "fair": N_("✓ Fair"),
    "maybe weak": N_("▽ Perhaps too weak"),
    "weak": N_("▼ Too weak"),
    "unclear": N_("Too close to call"),
}


@dataclass(frozen=True)
class _Games:
    key: str
    draft: DesignDraft = field(compare=False)


class _Playable(NamedTuple):
    setup: Setup
    left_out: dict[int, str]
    """The ids of the cards that faults keep out of it, by their places in the draft."""


def games_key(draft: DesignDraft, proofs: Proofs) -> str:
    """It changes when the draft's games would, and not with a name or a picture."""
    played = [(each.played_hash, key in proofs.faults) for key, each in proofs.cards.items()]
    rules = (draft.blueprint.seats, draft.blueprint.rules)
    return hash_of(repr((played, rules)).encode())


def fairness(lab: Workshop, draft: DesignDraft, key: str) -> dict[str, object]:
    """Or `TimeoutError`, if there is nothing new to say yet."""
    proofs = proofs_of(draft.cards)
    games = _Games(games_key(draft, proofs), draft)
    try:
        answer = lab.appraiser.ask(_question(games, proofs, key))
    except InvalidSetup as refusal:
        return {"text": rule_fields.in_form_words("bbqp", str(refusal)), "finished": True}
    if not answer:
        return {"text": _("The trials stopped. The server's terminal says why."), "finished": True}
    is_dealt = proofs.cards[key].card.kind == Kind.PITMASTER
    played = _(
        "{games} games, {seats} players", games=f"{answer.games:,}", seats=draft.blueprint.seats
    )
    if left_out := _playable(games).left_out:
        played = _("{games}, without {cards}", games=played, cards=few([*left_out.values()]))
    is_untaken = answer.is_finished and not answer.worth
    return {
        "verdict": answer.lead and answer.verdict,
        "title": answer.lead and _(_VERDICTS[answer.verdict]),
        "lead": answer.lead,
        "figures": list(_figures(answer, is_dealt)),
        "text": _("Hardly any seat had the pits to take it.") if is_untaken else played,
        "finished": answer.is_finished,
    }


def _question(games: _Games, proofs: Proofs, key: str) -> Question:
    if key in proofs.faults or key not in proofs.cards:
        raise InvalidSetup(_("Bots can try this card once its faults are mended."))
    card, (setup, left_out) = proofs.cards[key].card, _playable(games)
    if list(proofs.cards).index(key) in left_out:
        raise _mend_first()
    if card.kind == Kind.PITMASTER and not setup.rules["pitmasters"]:
        raise InvalidSetup(_("These rules leave the set's pitmasters out of the game."))
    if not proofs.cards[key].copies or card.round > setup.rules["rounds"]:
        raise InvalidSetup(_("This card is not in the game: it has no copies, or no round."))
    if card.is_paper:
        raise InvalidSetup(_("This text does nothing in the app's games."))
    return Question(Plan(setup), card.id, games.key + card.id)


@lru_cache(maxsize=4)
def _playable(games: _Games) -> _Playable:
    """Reading the whole set again for each answer would hold the keystrokes up."""
    blueprint, cards = games.draft.blueprint, in_order(games.draft.cards)
    kept = without_faults(cards)
    rows = [row for card in kept.values() for row in rows_of(card).values()]
    left_out = {at: cards[key].get("id", "?") for at, key in enumerate(cards) if key not in kept}
    try:
        return _Playable(Setup.of(Match("bbqp", blueprint.seats, blueprint.rules, rows)), left_out)
    except InvalidSetup:
        if left_out:  # it may lack just those
            raise _mend_first() from None
        raise


def _mend_first() -> InvalidSetup:
    return InvalidSetup(_("Bots can play the draft once its faults are mended."))


def _figures(answer: Answer, is_dealt: bool) -> Iterator[tuple[str, str, str]]:
    figures = {_("Against the other pitmasters"): answer.lead}
    if not is_dealt:
        figures = {_("Against other cards on offer"): answer.lead, _("Worth"): answer.worth}
    for title, measure in figures.items():
        if reading := SIGNED.of(measure):
            yield title, reading.text, reading.interval
