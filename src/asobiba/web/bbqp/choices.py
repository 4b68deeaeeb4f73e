"""The viewer's choices, each with its consequence in words. The numbers are the previews'."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from asobiba.core.language import _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Effect, Kind
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.games.bbqp.shown.previews import Outcome, Placement, Previews
from asobiba.render.bbqp.card_text import area_name, card_name, rule_text
from asobiba.render.bbqp.score_text import ordinal
from asobiba.render.numbers import signed
from asobiba.web.bbqp.field import Layout, Stall, Station, Worker

Tone = Literal["", "good", "bad"]

_FOOD_AREAS: tuple[AreaWord, ...] = ("main", "side")


class Remark(NamedTuple):
    text: str
    tone: Tone = ""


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

    @property
    def control(self) -> "Proposal":
        """Without the remarks, which only the dock shows, so that fragments can be reused."""
        return self._replace(remarks=())


def choices(layout: Layout) -> dict[str, Proposal]:
    """By move, less its mover. Only the moves that are selected first and then confirmed."""
    mine, die = layout.mine, layout.in_play
    if mine is None or die is None or not layout.scene.legal:
        return {}
    adviser = _Adviser(layout, mine, die)
    return {move.partition(" ")[2]: adviser.choice(move) for move in layout.scene.legal}


def takes(choices: Mapping[str, Proposal], slots: Sequence[Stall]) -> tuple[Proposal | None, ...]:
    """For each slot of a market, the control that takes its card, if the viewer may."""
    found = (choices.get(f"take {slot.card.id}") for slot in slots)
    return tuple(choice and choice.control for choice in found)


def tending_warning(layout: Layout, takes_food: bool = False) -> Remark | None:
    """What the viewer's food will suffer if no die goes to the Pit."""
    mine = layout.mine
    if mine is None or layout.own_dice("pit") or layout.areas["pit"].progress == "done":
        return None
    change = mine.projection.untended
    if not change:
        return None
    tone, quality = _tone(change), signed(change)
    if mine.held.has_food:
        return Remark(_("No die on your pit: quality {change}.", change=quality), tone)
    if takes_food or _awaits_food(layout):
        text = _("If you take food, with no die on your pit: quality {change}.", change=quality)
        return Remark(text, tone)
    return None


def _offers_food(layout: Layout, area: AreaWord) -> bool:
    """Whether a die of the viewer's there could take something that goes on a pit."""
    if layout.mine is None or area not in _FOOD_AREAS or layout.areas[area].progress == "done":
        return False
    has_pit = None in layout.mine.held.pits or (layout.own_dice("stock") and layout.view["stock"])
    return bool(has_pit) and any(
        card.kind == Kind.MAIN or card.grill for card in layout.on_offer(area)
    )


def _awaits_food(layout: Layout) -> bool:
    return any(
        not die.done and _offers_food(layout, area)
        for area in _FOOD_AREAS
        for die in layout.own_dice(area)
    )


def _tone(change: int) -> Tone:
    return "good" if change > 0 else "bad" if change < 0 else ""


def _changes(outcome: Outcome) -> list[str]:
    changes = []
    if outcome["quality"]:
        changes.append(_("quality {change}", change=signed(outcome["quality"])))
    if outcome["grows_to"]:
        changes.append(_("the die grows to a d{sides}", sides=outcome["grows_to"]))
    return changes


@dataclass(frozen=True)
class _Adviser:
    layout: Layout
    mine: Station
    die: Worker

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
            remarks = [self._appeal(outcome), *self._giving_up()]
            return Proposal(key, move, area_name("appeal"), "term-appeal", remarks)
        if verb == "tend":
            remarks = [self._tending(self.die.bonus + (self.die.shows or 0), outcome)]
            return Proposal(key, move, _("Tending"), "term-pit", remarks)
        if argument == "pit":
            remarks = [Remark(_("Room for one more main or grilled side.")), *self._also(outcome)]
            return Proposal(key, move, _("An empty pit"), "term-stock", remarks)
        return self._take(key, move, argument, outcome)

    def _place(self, key: str, move: str, area: AreaWord) -> Proposal:
        faces = self.previews["placements"][area]
        placement = faces[-1]
        badge: Remark | None
        if area == "appeal":
            remarks, badge = [self._appeal(placement["outcome"])], Remark("+1")
        elif area != "pit" and not self._supply(area):
            empty = _("Nothing is on offer here, so the die would go to Appeal.")
            remarks, badge = [Remark(empty, "bad")], Remark(_("Sold out"), "bad")
        elif len(faces) > 1:
            remarks, badge = list(self._blind(area, faces)), None
        elif area == "pit":
            remarks, badge = self._on_the_pit(placement)
        else:
            remarks, badge = self._in_the_queue(area, placement)
        if obstacle := self._obstacle(area):
            remarks = [Remark(obstacle.sentence, "bad")]
            badge = Remark(obstacle.brief, "bad")
        if placement["pushes"] is not None:
            remarks.append(self._pushing(self.layout.dice[placement["pushes"]]))
        is_last = all(die.in_play or die.guts for die in self.mine.workers)
        takes_food = not obstacle and _offers_food(self.layout, area)
        if is_last and area != "pit" and (warning := tending_warning(self.layout, takes_food)):
            remarks.append(warning)
        in_line = area not in ("pit", "appeal") and len(faces) == 1
        ahead = placement["ahead"] if in_line else len(self.layout.areas[area].dice)
        title, pushes = area_name(area), placement["pushes"]
        return Proposal(key, move, title, f"term-{area}", remarks, badge, ahead, pushes)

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
            remarks.append(Remark(_("Here it counts as {n}.", n=placement["value"]), "good"))
        if placement["priority"] > placement["value"]:
            remarks.append(Remark(_("Your dice here add up to {n}.", n=placement["priority"])))
        if reached and (changes := _changes(placement["outcome"])):
            text = _("As it takes: {changes}.", changes=listed(changes))
            remarks.append(Remark(text, _tone(placement["outcome"]["quality"])))
        return remarks, Remark(nth, "bad" if not reached else "" if placement["ahead"] else "good")

    def _pushing(self, pushed: Worker) -> Remark:
        if pushed.seat == self.die.seat:
            return Remark(_("It pushes your own {n} out.", n=pushed.shows), "bad")
        return Remark(_("It pushes {name}'s {n} out.", name=pushed.owner, n=pushed.shows))

    def _on_the_pit(self, placement: Placement) -> tuple[list[Remark], Remark]:
        if placement["ahead"]:
            spare = _("A die as good is there already, and a spare one goes to Appeal.")
            return [Remark(spare)], Remark(_("Spare"))
        change = placement["outcome"]["quality"]
        remarks = [self._tending(placement["value"], placement["outcome"])]
        return remarks, Remark(signed(change), _tone(change))

    def _tending(self, value: int, outcome: Outcome) -> Remark:
        changes = _changes(outcome)
        if not outcome["quality"]:
            changes.insert(0, _("quality stays as it is"))
        if self.mine.held.has_food:
            text = _("It tends your food with {n}: {changes}.", n=value, changes=listed(changes))
        else:
            text = _(
                "If you take food this round, it tends with {n}: {changes}.",
                n=value,
                changes=listed(changes),
            )
        return Remark(text, _tone(outcome["quality"]))

    def _blind(self, area: AreaWord, faces: Sequence[Placement]) -> Iterator[Remark]:
        """The rolls that it would take, for a die that is placed before it is rolled."""
        if bonus := faces[0]["value"] - faces[0]["shows"]:
            yield Remark(_("Here the roll counts {n} more.", n=bonus), "good")
        if area == "pit":
            if not self.mine.held.has_food:
                yield Remark(_("It tends only if you take food this round."))
            bad = [face["shows"] for face in faces if face["outcome"]["quality"] < 0]
            good = [face["shows"] for face in faces if face["outcome"]["quality"] > 0]
            if good:
                yield Remark(_("A roll of {n} or more gains 1 quality.", n=good[0]), "good")
            if bad:
                yield Remark(_("A roll of {n} or less costs 1 quality.", n=bad[-1]), "bad")
            if not good and not bad:
                yield Remark(_("Any roll keeps your quality as it is."))
            return
        best, worst = faces[-1]["ahead"], faces[0]["ahead"]
        if best == worst:
            yield Remark(_("With any roll it picks {nth} for now.", nth=ordinal(best + 1)))
        else:
            needed = next(face["shows"] for face in faces if face["ahead"] == best)
            yield Remark(
                _(
                    "With {n} or more it picks {nth} for now, and at worst {worst}.",
                    n=needed,
                    nth=ordinal(best + 1),
                    worst=ordinal(worst + 1),
                )
            )
        if worst >= self._supply(area):
            yield Remark(_("Only {n} on offer.", n=self._supply(area)), "bad")

    def _obstacle(self, area: AreaWord) -> _Obstacle | None:
        """Why the die would have nothing to do there, as things stand."""
        own, offers = self.layout.own_dice, self.previews["offers"]
        waiting = sum(not die.in_play for die in own("main"))
        new_pits = min(len(own("stock")), self._supply("stock"))
        spare_pits = self.mine.held.pits.count(None) + new_pits - waiting
        sides = self.layout.view["markets"]["side"]
        if area == "main" and spare_pits <= 0:
            return _Obstacle(_("No pit"), _("You have no empty pit for this main."))
        if (
            area == "side"
            and sides
            and spare_pits <= 0
            and not any(offers[s]["fits"] for s in sides)
        ):
            return _Obstacle(_("No pit"), _("You have no empty pit for these sides."))
        if area == "pit" and not self.mine.held.has_food and not _awaits_food(self.layout):
            text = _("You have no food yet. Unless you take some, the die will go to Appeal.")
            return _Obstacle(_("No food"), text)
        return None

    def _appeal(self, outcome: Outcome) -> Remark:
        if outcome["grows_to"]:
            return Remark(_("Appeal +1, and the die grows to a d{n}.", n=outcome["grows_to"]))
        return Remark(_("Appeal +1. The die does not grow."))

    def _giving_up(self) -> list[Remark]:
        change = self.mine.projection.untended
        if self.die.area != "pit" or len(self.layout.own_dice("pit")) > 1 or not change:
            return []
        return [
            Remark(_("No die on your pit: quality {change}.", change=signed(change)), _tone(change))
        ]

    def _also(self, outcome: Outcome) -> list[Remark]:
        changes = _changes(outcome)
        text = _("As it takes: {changes}.", changes=listed(changes))
        return [Remark(text, _tone(outcome["quality"]))] if changes else []

    def _take(self, key: str, move: str, card_id: str, outcome: Outcome) -> Proposal:
        card = self.layout.cards.by_id[card_id]
        remarks = [Remark(rule_text(card, self.layout.cards))] if card.kind == Kind.ITEM else []
        if outcome["plate"]:
            adds = ngettext(
                "It adds {n} point to your best plate.",
                "It adds {n} points to your best plate.",
                outcome["plate"],
            )
            remarks.append(Remark(adds, "good"))
        elif card.kind != Kind.ITEM:
            remarks.append(Remark(_("It adds nothing to your best plate for now.")))
        if card.kind == Kind.MAIN or card.grill:
            remarks.append(Remark(_("It fills one of your pits.")))
            if not self.mine.held.has_food and (warning := tending_warning(self.layout, True)):
                remarks.append(warning)
        return Proposal(
            key, move, card_name(card), f"card-{card_id}", remarks + self._also(outcome)
        )

    def _use(self, key: str, move: str, card_id: str) -> Proposal:
        card = self.layout.cards.by_id[card_id]
        if card.skills[0].effect == Effect.REROLL:
            left = dict(self.mine.held.uses)[card_id]
            text = ngettext(
                "Roll this die again. It has {n} use left.",
                "Roll this die again. It has {n} uses left.",
                left,
            )
            badge = f"↻{left}"
        else:
            change = card.skills[0].amount
            text = _("Add {n} to this die. It works only once.", n=change)
            badge = signed(change)
        remarks = [Remark(text)]
        if lost := self.previews["uses"][card_id]["loses"]:
            text = _("The {change} already used on it will be lost.", change=signed(lost))
            remarks.insert(0, Remark(text, "bad"))
        return Proposal(key, move, card_name(card), f"card-{card_id}", remarks, Remark(badge))
