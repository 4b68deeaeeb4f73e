"""What skills did, would do and have left, in words: for the log, the dock and the terminal."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Card, CardSet, Limit, Measure, Moment
from asobiba.games.bbqp.shown.events import BbqpEvent
from asobiba.games.bbqp.shown.previews import Gain, GainWord, Outcome, Use
from asobiba.games.bbqp.shown.view import BbqpView, HoldingsView
from asobiba.render.bbqp.card_text import card_name, owned_name, skill_text
from asobiba.render.numbers import signed

Tone = Literal["", "good", "bad"]

_MOST_RIVAL_CARDS_NAMED = 2
_GAINS = {
    "quality": N_("quality {change}"),
    "appeal": N_("appeal {change}"),
    "pits": N_("pits {change}"),
    "growth": N_("worker growth {change} at the round's end"),
}


class Remark(NamedTuple):
    text: str
    tone: Tone = ""


def tone_of(change: int) -> Tone:
    return "good" if change > 0 else "bad" if change < 0 else ""


def gains_in(events: Iterable[BbqpEvent]) -> list[Gain]:
    """What skills brought about in these events. An event may pool several skills."""
    found = []
    for event in events:
        match event["type"]:
            case "quality" | "appeal" | "pits" | "grew":
                of: GainWord = "growth" if event["type"] == "grew" else event["type"]
                found += [
                    Gain(card=each["card"], seat=event["seat"], of=of, change=each["amount"])
                    for each in event["skills"]
                ]
    return found


def holders(view: BbqpView) -> dict[str, int]:
    """The seat of each card that is held."""
    return {card: seat for seat, held in enumerate(view["pitmasters"]) for card in held["ages"]}


def gain_text(of: GainWord, change: int) -> str:
    return _(_GAINS[of], change=signed(change))


def gains_text(
    gains: Iterable[Gain], seat: int, names: Sequence[str], *, yours: bool = False
) -> str:
    """Added up, from `seat`'s side: `appeal +1, each rival's quality −1`, or `your appeal +1`."""
    totals: dict[GainWord, Counter[int]] = {}
    for gain in gains:
        totals.setdefault(gain["of"], Counter())[gain["seat"]] += gain["change"]
    own, others = [], []
    for of, changes in totals.items():
        if changes[seat]:
            text = gain_text(of, changes[seat])
            own.append(_("your {gain}", gain=text) if yours else text)
        alike = {changes[other] for other in range(len(names)) if other != seat}
        if len(alike) == 1 and alike != {0}:
            others.append(_("each rival's {gain}", gain=gain_text(of, alike.pop())))
        else:
            others += [
                _("{name}'s {gain}", name=name, gain=gain_text(of, changes[other]))
                for other, name in enumerate(names)
                if other != seat and changes[other]
            ]
    return listed(own + others)


def quality_from_skills(outcome: Outcome, seat: int) -> int:
    gains = gains_in(outcome["fires"])
    return sum(gain["change"] for gain in gains if (gain["seat"], gain["of"]) == (seat, "quality"))


def by_face(remarks: Mapping[int, Sequence[Remark]]) -> list[Remark]:
    """For a die that is yet to be rolled: each remark once, with the faces on which it holds."""
    faces: dict[Remark, list[int]] = {}
    for face, said in remarks.items():
        for remark in said:
            faces.setdefault(remark, []).append(face)
    return [
        remark
        if set(on) == set(remarks)
        else Remark(_("On {faces}: {text}", faces=faces_text(on), text=remark.text), remark.tone)
        for remark, on in faces.items()
    ]


def faces_text(faces: Iterable[int]) -> str:
    """`1–3, 6`."""
    runs = groupby(enumerate(sorted(set(faces))), lambda each: each[1] - each[0])
    spans = ([face for _at, face in run] for _gap, run in runs)
    return listed(_("{low}–{high}", low=s[0], high=s[-1]) if s[1:] else s[0] for s in spans)


def card_status(card: Card, held: HoldingsView, cards: CardSet) -> list[str]:
    """What is left of a held card's limits, the growth that it owes, and its age if it counts."""
    limited = [
        (skill, _left(left, skill.limit))
        for skill, left in zip(card.skills, held["limits"].get(card.id, ()), strict=False)
        if skill.limit and left is not None and skill.when != Moment.TAKE
    ]
    notes = [
        _("{skill}: {left}", skill=skill_text(card, skill, cards).short, left=left)
        for skill, left in limited
    ]
    if len(card.skills) == 1:
        notes = [left for _skill, left in limited]
    if due := held["growth_due"].get(card.id):
        notes.append(_("Growth due at the round's end: {n}", n=due))
    if any(count.measure == Measure.AGE for skill in card.skills for count in skill.counts):
        notes.append(ngettext("Held for {n} round", "Held for {n} rounds", held["ages"][card.id]))
    return notes


def _left(times: int, limit: Limit) -> str:
    if limit.each == "round":
        return _("{n} left this round", n=times)
    return _("{n} left this game", n=times)


@dataclass(frozen=True)
class SkillPreviews:
    """The skills' part in the previews of one seat's moves."""

    view: BbqpView
    seat: int
    names: Sequence[str]
    cards: CardSet

    def outcome(self, outcome: Outcome) -> list[Remark]:
        """A remark for each card that the move sets off, and for what it changes later."""
        remarks = self._by_card([*gains_in(outcome["fires"]), *outcome["growth"]])
        return remarks + [
            Remark(_("Its effect on this round's end, for now: {text}", text=text), tone)
            for text, tone in self._by_card(outcome["round_end"])
        ]

    def outcome_and_plate(self, outcome: Outcome) -> list[Remark]:
        """The same, and the best plate's change if there is more to that than quality."""
        return self.outcome(outcome) + ([self.in_all(outcome)] if outcome["plate"] else [])

    def in_all(self, outcome: Outcome) -> Remark:
        change = outcome["plate"] + outcome["quality"]
        return Remark(_("In all: best plate {change}.", change=signed(change)), tone_of(change))

    def use(self, card: Card, use: Use) -> list[Remark]:
        workers = self.view["pitmasters"][self.seat]["workers"]
        shows = next(die["shows"] for die in workers if die["die"] == self.view["die"])
        remarks = []
        if use["loses"]:
            text = _("The {change} already used on it will be lost.", change=signed(use["loses"]))
            remarks.append(Remark(text, "bad"))
        if use["shows"] is None:
            remarks.append(Remark(_("Roll this die again.")))
        elif use["shows"] == shows:
            remarks.append(Remark(_("The die stays at {n}.", n=shows)))
        else:
            remarks.append(Remark(_("The die goes from {n} to {to}.", n=shows, to=use["shows"])))
        limit = next(skill.limit for skill in card.skills if skill.when == Moment.USE)
        if limit and limit.each == "round":
            left = ngettext("{n} use left this round.", "{n} uses left this round.", use["left"])
        else:
            left = ngettext("{n} use left this game.", "{n} uses left this game.", use["left"])
        return [*remarks, *self.outcome_and_plate(use["outcome"]), Remark(left)]

    def _by_card(self, gains: Sequence[Gain]) -> list[Remark]:
        """The seat's own cards, and then the rivals', which are added up if there are many."""
        held_by = holders(self.view) if gains else {}
        own: dict[str, list[Gain]] = {}
        rivals: dict[str, list[Gain]] = {}
        for gain in gains:
            owner = held_by.get(gain["card"], self.seat)  # a card being taken has no holder yet
            card, rival = self.cards.by_id[gain["card"]], self.names[owner]
            if owner == self.seat:
                own.setdefault(card_name(card), []).append(gain)
            else:
                name = _("{name}'s {card}", name=rival, card=owned_name(card, rival))
                rivals.setdefault(name, []).append(gain)
        if len(rivals) > _MOST_RIVAL_CARDS_NAMED:
            rivals = {_("Rivals' skills"): [gain for its in rivals.values() for gain in its]}
        return [
            Remark(_("{card}: {changes}.", card=name, changes=changes), self._tone(its))
            for cards in (own, rivals)
            for name, its in cards.items()
            if (changes := gains_text(its, self.seat, self.names, yours=cards is rivals))
        ]

    def _tone(self, gains: Sequence[Gain]) -> Tone:
        tones = {tone_of(g["change"] if g["seat"] == self.seat else -g["change"]) for g in gains}
        return tones.pop() if len(tones) == 1 else ""
