"""A card file as its designer keeps it, and notes on what in it may not be as they meant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from asobiba.core.files import MEGABYTE
from asobiba.core.language import N_, _
from asobiba.core.pictures.model import MAX_BYTES, MAX_PIXELS, Flaw, Picture
from asobiba.core.wording import few, listed, quoted
from asobiba.games.bbqp.cards import cells, look
from asobiba.games.bbqp.cards.columns import SKILL_ROW
from asobiba.games.bbqp.cards.headings import column_named, column_resembled, holds_notes
from asobiba.games.bbqp.cards.idle_skills import idle_skill_notes
from asobiba.games.bbqp.cards.model import MAX_CARDS, MAX_ROUNDS, Card, CardSet, Kind, Moment
from asobiba.games.bbqp.cards.rows import Tabs, to_rows
from asobiba.games.bbqp.cards.skills import term_of
from asobiba.games.bbqp.cards.words import SUITS, names_a_picture, suit_word
from asobiba.games.bbqp.options import BbqpOptions

_LONGEST_ICON = 3
_UNREAD = {
    "overlaps": N_("Note: sheets read: {read}. Not read, as they repeat ids: {unread}."),
    "hidden": N_("Note: sheets read: {read}. Not read, as they are hidden: {unread}."),
    "incomplete": N_("Note: sheets read: {read}. Not read, as they lack id or kind: {unread}."),
    "not chosen": N_("Note: sheets read: {read}. Not chosen: {unread}."),
}
_PICTURE_NOTES = {
    Flaw.MISSING: N_("Note: no picture is at this path, so the icon stands in: {cards}."),
    Flaw.NOT_SENT: N_(
        "Note: the sheet came without its pictures, so icons stand in. Upload a zip of the sheet "
        "and its pictures: {cards}."
    ),
    Flaw.OUTSIDE: N_(
        "Note: a picture must be inside the sheet's folder, with a path such as art/ribs.png, so "
        "the icon stands in: {cards}."
    ),
    Flaw.TOO_LARGE: N_(
        "Note: a picture may have up to {megabytes} MB, so the icon stands in: {cards}."
    ),
    Flaw.TOO_MANY_PIXELS: N_(
        "Note: a picture may have up to {megapixels} megapixels, so the icon stands in: {cards}."
    ),
    Flaw.UNREADABLE: N_(
        "Note: the picture is damaged, or is not PNG, JPEG, WebP or SVG, so the icon stands in: "
        "{cards}."
    ),
    Flaw.TOO_INTRICATE: N_(
        "Note: the SVG has too many parts, so the icon stands in. Save it as PNG: {cards}."
    ),
    Flaw.LINKED: N_(
        "Note: the SVG links to another file, so the icon stands in. Embed that file, or save it "
        "as PNG: {cards}."
    ),
    Flaw.OUT_OF_TIME: N_(
        "Note: the pictures took too long for a browser that has not opened the Lab's link, so the "
        "icon stands in: {cards}."
    ),
}


@dataclass(frozen=True)
class Sheet:
    cards: CardSet
    locked: frozenset[str] = frozenset()
    """The cards that its `locked` column keeps from tuning."""
    own_columns: tuple[tuple[str, Mapping[str, str | float]], ...] = ()
    """Each other column's heading, and its cells by their `row_keys`."""
    tabs: Tabs = ()
    encoding: str | None = None
    """Of a text file that is not Unicode."""
    pictures: Mapping[str, Picture] = field(default_factory=dict, repr=False)
    """By a card's `image`, and the files of the set's look, if they were asked for."""
    picture_flaws: Mapping[str, Flaw] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        """Sentences to show wherever the set is used, in the current language."""
        read = reading_notes(self.tabs, self.encoding)
        return [
            *read,
            *self._column_notes(),
            *_set_notes(self.cards),
            *self.picture_notes(),
            *_skill_slip_notes(self.cards),
            *idle_skill_notes(self.cards),
        ]

    def picture_notes(self) -> Iterator[str]:
        cards = [card for card in self.cards.cards if card.id == card.row_id]
        for flaw, message in _PICTURE_NOTES.items():
            paths = [path for path, its_flaw in self.picture_flaws.items() if its_flaw == flaw]
            shown = {path: quoted(path.replace("\\", "/")) for path in paths}
            flawed = [f"{card.id} {shown[card.image]}" for card in cards if card.image in shown]
            if flawed := [*flawed, *(shown[path] for path in paths if look.is_part(path))]:
                yield _(
                    message,
                    cards=few(flawed),
                    megabytes=MAX_BYTES // MEGABYTE,
                    megapixels=MAX_PIXELS // 1_000_000,
                )

    def _column_notes(self) -> Iterator[str]:
        if idle := [quoted(name) for name, _cells in self.own_columns if not holds_notes(name)]:
            yield _("Note: no game reads these columns: {columns}.", columns=few(idle))
        for name, own in self.own_columns:
            column = column_named(name)
            has_numbers = any(cells.is_number(str(cell)) for cell in own.values())
            if column and column.form and column.form.bounds and not has_numbers:
                message = N_("Note: the column {heading} has no numbers, so it is taken for notes.")
                yield _(message, heading=quoted(name))
            elif column:
                message = N_("Note: another column is read as {column}, so {heading} is not.")
                yield _(message, heading=quoted(name), column=column.heading)
            elif column := column_resembled(name):
                message = N_("Note: if {heading} should take effect, name it {column}.")
                yield _(
                    message,
                    heading=quoted(name),
                    column=column.key if name.isascii() else column.ja,
                )


def row_keys(rows: Iterable[Mapping[str, str]]) -> Iterator[str]:
    """What tells a set's rows apart: a card's id, or `I3#1` for its first skill row."""
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row["id"]] += row["kind"] == SKILL_ROW
        yield f"{row['id']}#{seen[row['id']]}" if row["kind"] == SKILL_ROW else row["id"]


def reading_notes(tabs: Tabs, encoding: str | None) -> list[str]:
    """How a file was read, where it could have been read otherwise."""
    message = N_("Note: the file was read as {encoding}. If names look wrong, save it as UTF-8.")
    return [*tab_notes(tabs), *([_(message, encoding=encoding)] if encoding else [])]


def tab_notes(tabs: Tabs) -> Iterator[str]:
    """Which of several sheets were read, and which were not."""
    read = listed(quoted(name) for name, reading in tabs if reading == "read")
    if len(tabs) > 1 and all(reading == "read" for _name, reading in tabs):
        yield _("Note: the sheets {read} were read as one set.", read=read)
    for why, message in _UNREAD.items():
        if unread := [quoted(name) for name, reading in tabs if reading == why]:
            yield _(message, read=read, unread=few(unread))


def _set_notes(card_set: CardSet) -> Iterator[str]:
    cards = [card for card in card_set.cards if card.id == card.row_id]
    decks = {card.round for card in cards}
    empty = next(number for number in range(1, MAX_ROUNDS + 2) if number not in decks)
    if empty <= BbqpOptions().rounds:
        yield _("Note: round {round} has no main, so a game cannot reach it.", round=empty)
    if all(card.kind != Kind.SIDE for card in cards):
        yield _("Note: the set has no sides.")
    if all(card.kind != Kind.ITEM for card in cards):
        yield _("Note: the set has no items.")
    yield from _suit_notes(card_set.suits)
    mains = [row for row in to_rows(card_set) if row["kind"] == "main"]
    if blank := [row["id"] for row in mains if "points" not in row and "effect" not in row]:
        yield _("Note: a main with no points is worth 0: {cards}.", cards=few(blank))
    if paper := [card.id for card in cards if card.is_paper]:
        yield _(
            "Note: a card with text and no skill prints, but its text does nothing in play: "
            "{cards}.",
            cards=few(paper, most=MAX_CARDS),
        )
    if lost := [card.id for card in cards if set(card.icon) == {"?"}]:
        yield _(
            "Note: the icon is “?” on {cards}. Excel's plain CSV loses emoji, so save as xlsx or "
            "CSV UTF-8.",
            cards=few(lost),
        )
    if pictures := [card.id for card in cards if names_a_picture(card.icon)]:
        yield _(
            "Note: an icon is an emoji, not a picture's file, so {cards} will show the usual one.",
            cards=few(pictures),
        )
    wordy = [card.id for card in cards if sum(map(str.isalnum, card.icon)) > _LONGEST_ICON]
    if wordy := [card for card in wordy if card not in pictures]:
        yield _("Note: the icon on {cards} is text, and prints in huge letters.", cards=few(wordy))


def _skill_slip_notes(card_set: CardSet) -> Iterator[str]:
    """Skills that work, but where a cell left empty has probably changed their meaning."""
    cards = [card for card in card_set.cards if card.id == card.row_id]
    if costly := [card.id for card in cards if _pays_for_nothing(card)]:
        yield _(
            "Note: using {cards} costs something and gives nothing. The skill that the cost pays "
            "for needs use in skill_when too.",
            cards=few(costly),
        )
    copied = {card.row_id for card in card_set.cards if card.id != card.row_id}
    if sets := [card.id for card in cards if card.id in copied and _repeats_its_ladder(card)]:
        yield _(
            "Note: every copy of {cards} scores the whole ladder. To score them once as a set, "
            "write once in skill_limit.",
            cards=few(sets),
        )


def _pays_for_nothing(card: Card) -> bool:
    uses = [skill for skill in card.skills if skill.when == Moment.USE]
    costs = [it for it in uses if it.amount < 0 and not (it.for_rivals or term_of(it).changes_die)]
    return 0 < len(costs) == len(uses) < len(card.skills)


def _repeats_its_ladder(card: Card) -> bool:
    return any(
        skill.ladder and not skill.once and skill.per and card in (skill.per.cards or ())
        for skill in card.skills
    )


def _suit_notes(suits: tuple[str, ...]) -> Iterator[str]:
    for place, suit in enumerate(suits):
        if suit in SUITS:
            continue
        within = [
            key
            for key, name in SUITS.items()
            if any(word in suit for word in (key, name.ja, *name.also))
        ]
        within += [word for word in suit.split() if word in suits and word not in (suit, *within)]
        near = get_close_matches(suit, {*SUITS, *suits[:place]}, 1, 0.75)
        if len(within) > 1:
            yield _(
                "Note: a main has one suit, so {suit} is a suit of its own and matches none of "
                "{others}.",
                suit=quoted(suit),
                others=listed(map(suit_word, within)),
            )
        elif near := near or [other for other in within if other in suits]:
            yield _(
                "Note: {suit} counts as a suit of its own. Did you mean {other}?",
                suit=quoted(suit),
                other=near[0],
            )
