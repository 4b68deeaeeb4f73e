"""The viewer's choices, each with its consequence in words. The numbers are the previews'."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from asobiba.core.language import _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Card, Kind
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.games.bbqp.shown.previews import Outcome, Placement, Previews
from asobiba.render.bbqp.card_text import area_name, card_name, paper_note, skill_texts
from asobiba.render.bbqp.firing_text import (
    Remark,
    SkillPreviews,
    by_face,
    faces_text,
    gain_text,
    quality_from_skills,
    tone_of,
)
from asobiba.render.bbqp.score_text import ordinal
from asobiba.render.numbers import signed
from asobiba.web.bbqp.field import Layout, Station, Worker

_FOOD_AREAS: tuple[AreaWord, ...] = ("main", "side")
_LONGEST_RULE = 150
"""In bytes of UTF-8, which is about two lines of a phone's dock in either language."""
_SHORTEST_COUNTDOWN_MS, _LONGEST_COUNTDOWN_MS = 2000, 4500


class _Obstacle(NamedTuple):
    brief: str
    sentence: str


class Proposal(NamedTuple):
    """A move on offer. `title` opens the template `zoom`, and `badge` sums up `remarks`."""

    id: str
    move: str
    title: str
    zoom: str
    remarks: Sequence[Remark]
    badge: Remark | None = None
    ahead: int | None = None
    """How many of the area's dice would lie before this one."""
    pushes: int | None = None
    ticked: bool = False
    """It is selected from the start, so that one tap confirms it."""
    countdown: int = 0
    """The milliseconds after which it confirms itself once tapped, or 0 if it never does."""

    @property
    def control(self) -> "Proposal":
        """Without the remarks, which only the dock shows, so that fragments can be reused."""
        return self._replace(remarks=())


def choices(layout: Layout) -> dict[str, Proposal]:
    """By move, less its mover. Only the moves that are selected first and then confirmed."""
    mine, die = layout.mine, layout.in_play
    if mine is None or die is None or not layout.scene.legal:
        return {}
    skills = SkillPreviews(layout.view, die.seat, layout.scene.names, layout.cards)
    adviser = _Adviser(layout, mine, die, skills)
    offered = {move.partition(" ")[2]: adviser.choice(move) for move in layout.scene.legal}
    usual = _usual(layout, offered)
    return {
        words: it._replace(ticked=words == usual, countdown=_countdown(layout, words, it.remarks))
        for words, it in offered.items()
    }


def _usual(layout: Layout, offered: Mapping[str, Proposal]) -> str | None:
    """What the die was put there for: of several cards, the one that adds most to the plate."""
    for move in ("keep", "tend"):
        if move in offered:
            return move
    effects = layout.scene.previews["effects"]
    adds = {move: effects[move]["plate"] for move in offered if move.startswith("take")}
    best = [move for move in adds if adds[move] == max(adds.values())]
    is_plain = len(adds) == 1 or (len(best) == 1 and layout.view["step"] in _FOOD_AREAS)
    return best[0] if is_plain and (best[0] == "take pit" or adds[best[0]] >= 0) else None


def _countdown(layout: Layout, words: str, remarks: Sequence[Remark]) -> int:
    """Long enough to read the remarks. There is none for a move with a catch or with much to say,
    for a card that may have been tapped only to read its skills, or in the guided round.
    """
    verb, _space, argument = words.partition(" ")
    card = layout.cards.by_id.get(argument) if verb != "place" else None
    if (card and card.skills) or (layout.scene.guided and layout.view["round"] == 1):
        return 0
    reading = 1300 + 15 * sum(len(remark.text.encode()) for remark in remarks)
    if reading > _LONGEST_COUNTDOWN_MS or any(remark.tone == "bad" for remark in remarks):
        return 0
    return max(reading, _SHORTEST_COUNTDOWN_MS)


def tending_warning(
    layout: Layout, after: Outcome | None = None, *, takes_food: bool = False
) -> Remark | None:
    """What the viewer's food will suffer if no die goes to the Pit, now or `after` a move."""
    mine = layout.mine
    if mine is None or layout.own_dice("pit") or layout.areas["pit"].progress == "done":
        return None
    change = after["untended"] if after else mine.projection.untended
    if change and mine.held.food:
        text = _("As things stand, no die tends your food: quality {change}.")
    elif change and (takes_food or _awaits_food(layout)):
        text = _("Food would go without a die on your pit: quality {change} as things stand.")
    else:
        return None
    return Remark(text.format(change=signed(change)), tone_of(change))


def _pits_to_come(layout: Layout) -> int:
    """The viewer's empty pits, with those that its dice on the Pit stock may bring."""
    waiting = sum(not die.done for die in layout.own_dice("stock"))
    return (layout.mine.held.empty_pits if layout.mine else 0) + min(waiting, layout.view["stock"])


def _offers_food(layout: Layout, area: AreaWord, more_pits: int = 0) -> bool:
    """Whether a die of the viewer's there could take something that goes on a pit."""
    if area not in _FOOD_AREAS or layout.areas[area].progress == "done":
        return False
    return any(0 < card.pits <= _pits_to_come(layout) + more_pits for card in layout.on_offer(area))


def _awaits_food(layout: Layout) -> bool:
    return any(
        not die.done and _offers_food(layout, area)
        for area in _FOOD_AREAS
        for die in layout.own_dice(area)
    )


def _starred(badge: Remark) -> Remark:
    """The badge of a move that sets a skill off."""
    return badge._replace(text=f"{badge.text.removesuffix(' ✦')} ✦".lstrip())


@dataclass(frozen=True)
class _Adviser:
    layout: Layout
    mine: Station
    die: Worker
    skills: SkillPreviews

    @property
    def previews(self) -> Previews:
        return self.layout.scene.previews

    def choice(self, move: str) -> Proposal:
        words = move.partition(" ")[2]
        verb, _space, argument = words.partition(" ")
        key = f"choice-{verb}-{argument}"
        if verb == "place":
            return self._place(key, move, cast(AreaWord, argument))
        if verb == "use":
            return self._use(key, move, argument)
        if verb == "keep" and (area := self.die.area):
            remarks = self._place(key, move, area).remarks
            return Proposal(key, move, area_name(area), f"term-{area}", remarks)
        outcome = self.previews["effects"][words]
        if verb == "appeal":
            remarks = [self._appeal(outcome), *self._giving_up(), *self.skills.outcome(outcome)]
            return Proposal(key, move, area_name("appeal"), "term-appeal", remarks)
        if verb == "tend":
            value, changes = self.die.bonus + (self.die.shows or 0), self._by_tending(outcome)
            text = _("It tends your food with {n}: {changes}.", n=value, changes=changes.text)
            remarks = [Remark(text, changes.tone), *self.skills.outcome_and_plate(outcome)]
            return Proposal(key, move, _("Tending"), "term-pit", remarks)
        if argument == "pit":
            empty = self.mine.held.empty_pits + 1
            text = ngettext("You will have {n} empty pit.", "You will have {n} empty pits.", empty)
            remarks = [
                Remark(text),
                *self._by_taking(outcome),
                *self.skills.outcome_and_plate(outcome),
            ]
            return Proposal(key, move, _("An empty pit"), "term-stock", remarks)
        card = self.layout.cards.by_id[argument]
        return Proposal(key, move, card_name(card), f"card-{card.id}", self._take(card, outcome))

    def _place(self, key: str, move: str, area: AreaWord) -> Proposal:
        faces = self.previews["placements"][area]
        placement = faces[-1]
        more_pits = max(self._pits_gained(face["placing"]) for face in faces)
        obstacle = self._obstacle(area, more_pits)
        badge: Remark | None
        if obstacle:
            remarks, badge = [Remark(obstacle.sentence, "bad")], Remark(obstacle.brief, "bad")
        elif area == "appeal":
            remarks, badge = [self._appeal(placement["outcome"])], Remark("+1")
        elif len(faces) > 1:
            blind = self._blind_on_the_pit(faces) if area == "pit" else self._blind(area, faces)
            remarks, badge = [*self._blind_bonus(faces), *blind], None
        elif area == "pit":
            remarks, badge = self._on_the_pit(placement)
        else:
            remarks, badge = self._in_the_queue(area, placement)
        if placement["pushes"] is not None:
            remarks.append(self._pushing(self.layout.dice[placement["pushes"]]))
        fired = by_face({f["shows"]: self.skills.outcome_and_plate(f["placing"]) for f in faces})
        if fired:
            remarks += fired
            badge = _starred(badge or Remark(""))
        if area != "pit" and all(die.in_play or die.guts for die in self.mine.workers):
            takes_food = not obstacle and _offers_food(self.layout, area, more_pits)
            warnings = {
                f["shows"]: tending_warning(self.layout, f["placing"], takes_food=takes_food)
                for f in faces
            }
            remarks += by_face({face: [it] if it else [] for face, it in warnings.items()})
        in_line = area not in ("pit", "appeal") and len(faces) == 1
        ahead = placement["ahead"] if in_line else len(self.layout.areas[area].dice)
        title, pushes = area_name(area), placement["pushes"]
        return Proposal(key, move, title, f"term-{area}", remarks, badge, ahead, pushes)

    def _pits_gained(self, outcome: Outcome) -> int:
        return sum(event["change"] for event in outcome["fires"] if event["type"] == "pits")

    def _supply(self, area: AreaWord) -> int:
        return self.layout.view["stock"] if area == "stock" else len(self.layout.on_offer(area))

    def _in_the_queue(self, area: AreaWord, placement: Placement) -> tuple[list[Remark], Remark]:
        nth, supply = ordinal(placement["ahead"] + 1), self._supply(area)
        reached = placement["ahead"] < supply
        if reached:
            remarks = [Remark(_("It picks {nth} for now, from {n} on offer.", nth=nth, n=supply))]
        else:
            late = _("It picks {nth} with {n} on offer, so it may get nothing.", nth=nth, n=supply)
            remarks = [Remark(late, "bad")]
        if placement["value"] != placement["shows"]:
            remarks.append(Remark(_("It now counts as {n} here.", n=placement["value"]), "good"))
        if placement["priority"] > placement["value"]:
            remarks.append(Remark(_("Your dice here add up to {n}.", n=placement["priority"])))
        if reached:
            remarks += self._by_taking(placement["outcome"])
        return remarks, Remark(nth, "bad" if not reached else "" if placement["ahead"] else "good")

    def _pushing(self, pushed: Worker) -> Remark:
        if pushed.seat == self.die.seat:
            return Remark(_("It pushes your own {n} out.", n=pushed.shows), "bad")
        return Remark(_("It pushes {name}'s {n} out.", name=pushed.owner, n=pushed.shows))

    def _on_the_pit(self, placement: Placement) -> tuple[list[Remark], Remark]:
        if placement["ahead"]:
            spare = _("A die as good is there already, and a spare one goes to Appeal.")
            return [Remark(spare)], Remark(_("Spare"))
        outcome, changes = placement["outcome"], self._by_tending(placement["outcome"])
        if self.mine.held.food:
            text = _("As things stand, it tends your food with {n}: {changes}.")
        else:
            text = _("If you take food this round, it tends with {n} as things stand: {changes}.")
        tends = Remark(text.format(n=placement["value"], changes=changes.text), changes.tone)
        fired = [
            Remark(_("As it tends, {text}", text=text), tone)
            for text, tone in self.skills.outcome(outcome)
        ]
        badge = Remark(signed(outcome["quality"]), tone_of(outcome["quality"]))
        return [tends, *fired], _starred(badge) if fired else badge

    def _by_the_die(self, outcome: Outcome) -> tuple[int, list[str]]:
        """The quality that the die earns, skills aside, and that in words with its growth."""
        quality = outcome["quality"] - quality_from_skills(outcome, self.die.seat)
        changes = [gain_text("quality", quality)] if quality else []
        if outcome["grows_to"]:
            changes.append(_("the die grows to a d{sides}", sides=outcome["grows_to"]))
        return quality, changes

    def _by_tending(self, outcome: Outcome) -> Remark:
        quality, changes = self._by_the_die(outcome)
        return Remark(
            listed(changes if quality else [gain_text("quality", 0), *changes]), tone_of(quality)
        )

    def _by_taking(self, outcome: Outcome) -> list[Remark]:
        quality, changes = self._by_the_die(outcome)
        text = _("As it takes: {changes}.", changes=listed(changes))
        return [Remark(text, tone_of(quality))] if changes else []

    def _blind_bonus(self, faces: Sequence[Placement]) -> list[Remark]:
        bonuses = {face["shows"]: face["value"] - face["shows"] for face in faces}
        return by_face(
            {
                face: [Remark(_("The roll now counts {n} more here.", n=n), "good")] if n else []
                for face, n in bonuses.items()
            }
        )

    def _blind_on_the_pit(self, faces: Sequence[Placement]) -> Iterator[Remark]:
        if self.mine.held.food:
            yield Remark(_("As things stand, it tends your food."))
        else:
            yield Remark(_("As things stand, it tends only if you take food this round."))
        said = {}
        for face in faces:
            changes = self._by_tending(face["outcome"])
            tends = Remark(_("{sentence}.", sentence=changes.text), changes.tone)
            spare = Remark(_("a spare die goes to Appeal."))
            said[face["shows"]] = (
                [spare] if face["ahead"] else [tends, *self.skills.outcome(face["outcome"])]
            )
        yield from by_face(said)

    def _blind(self, area: AreaWord, faces: Sequence[Placement]) -> Iterator[Remark]:
        """The rolls that it would take, for a die that is placed before it is rolled."""
        best, worst = min(face["ahead"] for face in faces), max(face["ahead"] for face in faces)
        needed = faces_text(face["shows"] for face in faces if face["ahead"] == best)
        if best == worst:
            yield Remark(_("With any roll it picks {nth} for now.", nth=ordinal(best + 1)))
        else:
            yield Remark(
                _(
                    "On {faces} it picks {nth} for now, and at worst {worst}.",
                    faces=needed,
                    nth=ordinal(best + 1),
                    worst=ordinal(worst + 1),
                )
            )
        if worst >= self._supply(area):
            yield Remark(_("Only {n} on offer.", n=self._supply(area)), "bad")

    def _obstacle(self, area: AreaWord, more_pits: int) -> _Obstacle | None:
        """Why the die would have nothing to do there, as things stand."""
        layout = self.layout
        if area == "pit" and not self.mine.held.food and not _awaits_food(layout):
            text = _("Your pits hold no food yet. Unless they get some, the die will go to Appeal.")
            return _Obstacle(_("No food"), text)
        if area not in ("pit", "appeal") and not self._supply(area):
            text = _("Nothing is on offer here, so the die would go to Appeal.")
            return _Obstacle(_("Sold out"), text)
        if area not in _FOOD_AREAS:
            return None
        mains_to_come = sum(not die.in_play for die in layout.own_dice("main"))
        mains = sorted(card.pits for card in layout.on_offer("main"))
        spare = max(_pits_to_come(layout) + more_pits - sum(mains[:mains_to_come]), 0)
        needs = (
            mains[mains_to_come:] or mains
            if area == "main"
            else [c.pits for c in layout.on_offer(area)]
        )
        if min(needs) <= spare:
            return None
        if mains_to_come:
            return _Obstacle(
                _("No pit"),
                _("After the mains that you are waiting for, too few of your pits would be empty."),
            )
        return _Obstacle(
            _("No pit"), _("As things stand, you have too few empty pits for these cards.")
        )

    def _appeal(self, outcome: Outcome) -> Remark:
        if outcome["grows_to"]:
            return Remark(_("Appeal +1, and the die grows to a d{n}.", n=outcome["grows_to"]))
        return Remark(_("Appeal +1. The die does not grow."))

    def _giving_up(self) -> list[Remark]:
        change = self.mine.projection.untended
        if self.die.area != "pit" or len(self.layout.own_dice("pit")) > 1 or not change:
            return []
        text = _("No die on your pit: quality {change}.", change=signed(change))
        return [Remark(text, tone_of(change))]

    def _take(self, card: Card, outcome: Outcome) -> list[Remark]:
        remarks = [*self._rule(card), *self.skills.outcome(outcome), *self._by_taking(outcome)]
        points = outcome["plate"]
        if outcome["quality"] or points < 0:
            remarks.append(self.skills.in_all(outcome))
        elif points:
            adds = ngettext(
                "It adds {n} point to your best plate.",
                "It adds {n} points to your best plate.",
                points,
            )
            remarks.append(Remark(adds, "good"))
        elif card.kind != Kind.ITEM:
            remarks.append(Remark(_("It adds nothing to your best plate for now.")))
        if card.pits:
            fills = _("It fills {n} of your pits.", n=card.pits)
            remarks.append(Remark(fills))
            warning = tending_warning(self.layout, outcome, takes_food=True)
            remarks += [warning] if warning and not self.mine.held.food else []
        elif card.kind == Kind.MAIN:
            remarks.append(Remark(_("It needs no pit.")))
        return remarks

    def _rule(self, card: Card) -> list[Remark]:
        if card.is_paper:
            return [Remark(paper_note(), "bad")]
        rules = [Remark(skill.whole) for skill in skill_texts(card, self.layout.cards)]
        if sum(len(rule.text.encode()) for rule in rules) <= _LONGEST_RULE:
            return rules
        return [Remark(_("Tap its name to read its skills."))]

    def _use(self, key: str, move: str, card_id: str) -> Proposal:
        card, use = self.layout.cards.by_id[card_id], self.previews["uses"][card_id]
        effect = (
            "↻"
            if use["shows"] is None
            else "✦"
            if use["shows"] == self.die.shows
            else f"→{use['shows']}"
        )
        remarks = self.skills.use(card, use)
        return Proposal(key, move, card_name(card), f"card-{card_id}", remarks, Remark(effect))
