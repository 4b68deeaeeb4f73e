"""BBQP as a `Voice`: its moves in words, and its table in a terminal."""

from collections.abc import Iterable, Sequence
from typing import cast

from rich.console import Group, RenderableType
from rich.text import Text

from asobiba.core.advice import Ground
from asobiba.core.language import N_, _, pgettext
from asobiba.games.bbqp.cards.model import Card, CardSet, Kind
from asobiba.games.bbqp.cards.words import tag_word
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.plate_preview import PlatePreview
from asobiba.games.bbqp.shown.previews import Placement, Previews
from asobiba.games.bbqp.shown.view import BbqpView, DieView, HoldingsView
from asobiba.match import Match
from asobiba.render.bbqp import grounds, narration
from asobiba.render.bbqp.card_text import (
    area_name,
    card_name,
    kind_name,
    own_text,
    rule_text,
    short_text,
)
from asobiba.render.bbqp.firing_text import Remark, SkillPreviews, by_face, card_status
from asobiba.render.bbqp.score_text import tally
from asobiba.render.lines import LogLine, Phrase
from asobiba.render.numbers import number, signed
from asobiba.render.terminal import grid, round_title, seat_text

_WITH_A_CARD = {"use": N_("Use {card}"), "take": N_("Take {card}"), "plate": N_("Plate {card}")}
_PLAIN = {
    "take": N_("Take a pit"),
    "tend": N_("Tend the fire"),
    "appeal": N_("Move the die to Appeal"),
    "serve": N_("Serve the plate"),
    "guts": N_("Play the guts die"),
    "pass": N_("Save the guts die"),
    "keep": N_("Keep the roll"),
}


def narrate(match: Match, seat: int | None, names: Sequence[str], since: int) -> list[LogLine]:
    events, view = cast(list[BbqpEvent], match.events(seat)), cast(BbqpView, match.view(seat))
    judging, tie_break = view["judging"], match.rules["tie_break"]
    return narration.narrate(
        events,
        names,
        match.cards,
        since,
        judging=judging,
        tie_break=tie_break,
        priority=match.rules["priority"],
    )


def move_text(match: Match, move: str) -> str:
    match move.split()[1:]:
        case ["roll", die]:
            return _("Pick the d{sides}", sides=die[1:])
        case ["place", area]:
            return _("Place it on {area}", area=area_name(area))
        case [verb, card] if card != "pit":
            return _(_WITH_A_CARD[verb], card=card_name(match.cards.by_id[card]))
    return _(_PLAIN[move.split()[1]])


def choice_text(match: Match, moves: Sequence[str]) -> Phrase:
    seat, verb, *rest = moves[-1].split()
    if verb == "serve":
        dishes = [*match.view(int(seat))["plate"], *(move.split()[2] for move in moves[:-1])]
        text = _("Serve {cards}") if dishes else _("Serve an empty plate")
        return grounds.naming(text, dishes, match.cards)
    if verb in _WITH_A_CARD and rest != ["pit"]:
        return grounds.naming(_(_WITH_A_CARD[verb], card=grounds.CARDS), rest, match.cards)
    return Phrase([move_text(match, moves[0])])


def ground_text(match: Match, ground: Ground) -> Phrase:
    return grounds.ground_text(ground, match.cards)


def situation(match: Match, seat: int) -> str:
    view = cast(BbqpView, match.view(seat))
    now = view["round"]
    if view["due"] == "plates":
        return _("Judging: your plate")
    if view["die"] is None:
        return _("Round {round}: picking a worker", round=now)
    (die,) = (die for die in view["pitmasters"][seat]["workers"] if die["die"] == view["die"])
    if view["step"]:
        area = area_name(view["step"])
        return _("Round {round}: your {value} in {area}", round=now, value=die["value"], area=area)
    if die["shows"] is None:
        return _("Round {round}: placing a d{sides}", round=now, sides=die["sides"])
    return _("Round {round}: placing your {value}", round=now, value=die["shows"])


def draw(match: Match, seat: int, names: Sequence[str]) -> RenderableType:
    view, previews = cast(BbqpView, match.view(seat)), cast(Previews, match.previews(seat))
    parts = [_seats(view, names, match.cards)]
    if plate := previews["plate"]:
        return Group(*parts, _plate(plate, view["pitmasters"][seat], names, match.cards))
    parts.append(_areas(view, match.cards))
    words = SkillPreviews(view, seat, names, match.cards)
    rows = [
        [move_text(match, move), "\n".join(remark.text for remark in remarks)]
        for move in match.legal_moves(seat)
        if (remarks := _skills_of(move.partition(" ")[2], previews, words))
    ]
    if rows:
        parts.append(grid("", ["", pgettext("terminal", "What skills would do")], rows))
    return Group(*parts)


def _skills_of(move: str, previews: Previews, words: SkillPreviews) -> list[Remark]:
    verb, _space, argument = move.partition(" ")
    card = words.cards.by_id.get(argument)
    if verb == "use" and card:
        return words.use(card, previews["uses"][card.id])
    if outcome := previews["effects"].get(move):
        if not card or not (card.skills or card.is_paper):
            return words.outcome(outcome)
        rule = " ".join(filter(None, [own_text(card), rule_text(card, words.cards)]))
        return [Remark(rule), *words.outcome_and_plate(outcome)]
    for area, faces in previews["placements"].items():
        if verb == "keep" or (verb, argument) == ("place", area):
            return by_face({face["shows"]: _placing(face, words) for face in faces})
    return []


def _placing(face: Placement, words: SkillPreviews) -> list[Remark]:
    later = [] if face["ahead"] else words.outcome(face["outcome"])
    tending = (Remark(_("If it tends, as things stand: {text}", text=it.text)) for it in later)
    return [*words.outcome(face["placing"]), *tending]


def _plate(
    plate: PlatePreview, held: HoldingsView, names: Sequence[str], cards: CardSet
) -> RenderableType:
    rows = [
        [
            _("{card} [{skill}]", card=it.label, skill=it.skill) if it.skill else it.label,
            signed(it.points),
        ]
        for it in tally(plate["sheet"], names, cards)
    ]
    rows.append([_("Before clashes"), number(plate["sheet"]["total"])])
    room = _(
        "Your plate holds mains up to {mains} and sides up to {sides}.",
        mains=held["room_for_mains"],
        sides=held["room_for_sides"],
    )
    return Group(grid("", [pgettext("terminal", "Your plate"), ""], rows), Text(room))


def _seats(view: BbqpView, names: Sequence[str], cards: CardSet) -> RenderableType:
    headings = ["", pgettext("terminal", "Workers"), pgettext("terminal", "Cards")]
    rows: list[list[Text | str]] = [
        [
            seat_text(seat, names[seat]) + "\n" + _counters(each),
            " ".join(_die(die) for die in each["workers"] if not die["area"]),
            _held_cards(each, cards),
        ]
        for seat, each in enumerate(view["pitmasters"])
    ]
    table = grid(round_title(view["round"], view["rounds"]), headings, rows)
    table.show_lines = True
    return table


def _counters(held: HoldingsView) -> str:
    return _(
        "pits {used}/{pits}\nquality {quality}, appeal {appeal}",
        used=held["pits"] - held["empty_pits"],
        pits=held["pits"],
        quality=signed(held["quality"]),
        appeal=held["appeal"],
    )


def _areas(view: BbqpView, cards: CardSet) -> RenderableType:
    dice = {die["die"]: die for each in view["pitmasters"] for die in each["workers"]}
    offers: dict[str, str] = {
        area: _cards(market, cards) for area, market in view["markets"].items()
    }
    offers["stock"] = _("Pits left: {count}", count=view["stock"])
    rows: list[list[Text | str]] = [
        [
            Text(area_name(area), style="reverse" if area == view["step"] else "bold"),
            Text(" ").join(seat_text(dice[die]["seat"], _die(dice[die])) for die in there),
            offers.get(area, ""),
        ]
        for area, there in view["areas"].items()
    ]
    return grid("", ["", pgettext("terminal", "Dice"), pgettext("terminal", "On offer")], rows)


def _die(die: DieView) -> str:
    value = die["value"] or die["shows"]
    return f"d{die['sides']}{'*' * die['guts']}" + (f"={value}" if value else "")


def _cards(ids: Iterable[str], cards: CardSet) -> str:
    return "\n".join(_card(cards.by_id[card], cards) for card in ids)


def _held_cards(held: HoldingsView, cards: CardSet) -> str:
    ids = filter(None, [held["pitmaster"], *held["mains"], *held["sides"], *held["items"]])
    lines = []
    for card in map(cards.by_id.__getitem__, ids):
        lines += [_card(card, cards), *(f"  {note}" for note in card_status(card, held, cards))]
    return "\n".join(lines)


def _card(card: Card, cards: CardSet) -> str:
    has_points, is_main = card.points != 0, card.kind == Kind.MAIN
    facts = [
        kind_name(card.kind) if card.kind == Kind.PITMASTER else "",
        pgettext("terminal", "{n} pt", n=number(card.points)) if has_points or is_main else "",
        short_text(card, cards),
        _("pits: {n}", n=card.pits) if card.pits != int(is_main) else "",
        " ".join(f"#{tag_word(tag)}" for tag in card.tags),
    ]
    return f"{card_name(card)} [{' · '.join(filter(None, facts))}]"
