"""How to write cards, as tables in the current language, for the workbook's help and the docs."""

from collections.abc import Iterable
from typing import NamedTuple

from asobiba.core.language import _, current_language, pgettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.clauses import AREA, LIMIT, MOMENT, PREFIX, count_pattern
from asobiba.games.bbqp.cards.columns import COLUMNS
from asobiba.games.bbqp.cards.model import Limit, Moment
from asobiba.games.bbqp.cards.skills import EFFECT, TARGETS
from asobiba.games.bbqp.cards.vocabulary import (
    COUNTS,
    EFFECTS,
    LIMITS,
    MOMENTS,
    PREFIXES,
    EffectTerm,
)


class Explained(NamedTuple):
    """A word of the card table."""

    en: str
    ja: str
    help: str
    allows: str = ""

    @property
    def word(self) -> str:
        return self.ja if current_language() == "ja" else self.en


class Glossary(NamedTuple):
    title: str
    advice: str
    words: list[Explained]


def glossaries() -> dict[str, Glossary]:
    return {
        "columns": Glossary(
            pgettext("sheet", "Column"),
            _("One row is one card. You may add columns for your own notes."),
            [Explained(it.key, it.ja, _(it.help)) for it in COLUMNS.values()],
        ),
        "effects": Glossary(
            pgettext("sheet", "Effect"),
            _(
                "When a moment comes, if the conditions hold, an effect happens, by its amount for "
                "each of a count, up to a limit. A card has up to 4 skills."
            ),
            [
                Explained(key, EFFECT.write(key, "ja"), _(term.help), _allowed_by(term))
                for key, term in EFFECTS.items()
            ],
        ),
        "moments": Glossary(
            pgettext("sheet", "Moment"),
            _(
                "A card's use skills happen together, as one move. The first has the conditions "
                "and the limit, which is once in the game if you write none."
            ),
            [
                Explained(MOMENT.write(key, "en"), term.name.ja, _(term.help))
                for key, term in MOMENTS.items()
            ],
        ),
        "counts": Glossary(
            pgettext("sheet", "Count"),
            _(
                "Compare a count with >=, <= or = in skill_if, or multiply by it in skill_per. "
                "X is a kind, a suit, a tag or an id. The areas are: {areas}.",
                areas=listed(AREA.words(current_language())),
            ),
            [
                Explained(
                    count_pattern(key, "en"), count_pattern(key, "ja"), _(it.help), _at(it.moments)
                )
                for key, it in COUNTS.items()
            ],
        ),
        "prefixes": Glossary(
            pgettext("sheet", "Prefix"),
            _(
                "A prefix goes before one of these counts, as in lead:appeal>=1: {counts}.",
                counts=listed(count_pattern(key) for key, it in COUNTS.items() if it.takes_prefix),
            ),
            [
                Explained(f"{PREFIX.write(key, 'en')}:", f"{term.name.ja}:", _(term.help))
                for key, term in PREFIXES.items()
            ],
        ),
        "limits": Glossary(
            pgettext("sheet", "Limit"),
            _("N is 1 to 12. A skill spends one when its moment comes and its conditions hold."),
            [_limit(Limit(1, "round")), _limit(Limit(1, "game")), _limit("once")],
        ),
    }


def _limit(limit: Limit | str) -> Explained:
    en, ja = (LIMIT.write(limit, to).replace("1", "N") for to in ("en", "ja"))
    return Explained(en, ja, _(LIMITS[limit if isinstance(limit, str) else limit.each].help))


def _at(moments: Iterable[Moment]) -> str:
    words = [MOMENT.write(moment, current_language()) for moment in moments]
    return (
        _("At any moment.")
        if len(words) == len(Moment)
        else _("At: {moments}.", moments=listed(words))
    )


def _allowed_by(term: EffectTerm) -> str:
    language = current_language()
    parts = [_("A short form: it takes no skill_ column.") if term.is_short else _at(term.moments)]
    if len(term.moments) > 1:
        parts.append(_("Empty is {moment}.", moment=MOMENT.write(term.moments[0], language)))
    if term.amounts:
        parts.append(_("Amount: {low} to {high}.", low=term.amounts[0], high=term.amounts[-1]))
    else:
        parts.append(_("No amount."))
    if term.target == "suit":
        parts.append(_("Target: a suit."))
    elif term.target:
        words = TARGETS[term.target].words(language)
        words += [_("or empty for yourself")] * (term.target == "rivals")
        parts.append(_("Target: {words}.", words=listed(words)))
    if not term.takes_per and not term.is_short:
        parts.append(_("No skill_per."))
    return ("" if language == "ja" else " ").join(parts)
