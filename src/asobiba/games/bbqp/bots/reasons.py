"""Why one choice beats another: what differs between the games that follow each.

Each kind of ground has a test against those games. They are tried from the most particular to the
most general, and the first that holds is given.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from asobiba.core.advice import Appraisal, Contrast, Ground
from asobiba.core.log import with_room
from asobiba.core.moves import argument_of, verb_of
from asobiba.core.slices import in_slices
from asobiba.core.wording import word_for
from asobiba.games.bbqp.bots.coach import before_last_move
from asobiba.games.bbqp.bots.policy import Knowledge
from asobiba.games.bbqp.bots.rollouts import Scratch
from asobiba.games.bbqp.bots.tracing import Trace, Trail, trace_move
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.setup import log_room
from asobiba.games.bbqp.rules.state import Detour, Due, Source, State, Verb
from asobiba.games.bbqp.shown.plate_preview import plate_preview

GAMES = 240
"""After each choice. A difference in points is then good to about half a point."""
_GAMES_A_SLICE = 10

_MOSTLY = 0.5
_USUALLY = 0.8
_SURELY = 0.9
_MORE_OFTEN = 0.3
"""The least difference between two chances that is worth a word."""
_POINTS = 0.3
"""And between two scores."""
_CLEAR = 2 * _POINTS
_MORE_WINS = 0.03


class Decision(NamedTuple):
    state: State
    rules: Rules
    knowledge: Knowledge
    ids: Sequence[str]
    seat: int
    seed: int

    @property
    def rounds_to_come(self) -> int:
        return self.rules.rounds - self.state.round


class Sequel:
    """What follows one choice, on average. The fields are a `Trace`'s."""

    def __init__(self, decision: Decision, choice: Sequence[int], games: int = GAMES) -> None:
        state, rules, knowledge, _ids, seat, seed = decision
        self.start, self.move = before_last_move(state, rules, seat, tuple(choice))
        self.games = games
        trace, log = Trace(), with_room(Log, log_room(rules))
        luck, trail, scratch = seed % (1 << 63), Trail(), Scratch()
        for count in in_slices(games, _GAMES_A_SLICE):
            trace_move(
                self.start,
                rules,
                seat,
                self.move,
                knowledge,
                luck,
                count,
                trace,
                trail,
                log,
                scratch,
            )

        def mean(sums: object) -> NDArray[np.float64]:
            return np.array(sums, np.float64) / games

        self.took, self.got, self.rivals_got = (
            mean(trace.took),
            mean(trace.got),
            mean(trace.rivals_got),
        )
        self.brought, self.served = mean(trace.brought), mean(trace.served)
        self.parts, self.detours = mean(trace.parts), mean(trace.detours)
        self.took_pit, self.grew = trace.took_pit / games, trace.grew / games
        self.tended, self.tended_for = trace.tended / games, trace.tended_for / games
        self.untended, self.fire = trace.untended / games, trace.fire / games
        self.later_fire, self.later_tenders = trace.later_fire / games, trace.later_tenders / games
        self.wins, self.place = trace.wins / games, trace.place / games
        self.food, self.empty_pits = trace.food / games, trace.empty_pits / games
        self.rivals = trace.rivals / games / (rules.seats - 1)

    @property
    def lead(self) -> float:
        return float(self.parts.sum()) - self.rivals

    @property
    def clashes(self) -> float:
        """The points that they cost."""
        return -float(self.parts[Source.CLASHES] + self.parts[Source.SHIELD])

    @property
    def card(self) -> int | None:
        """What the die most often takes, if it mostly takes a card."""
        return int(self.took.argmax()) if self.took.sum() >= _MOSTLY else None

    @property
    def is_for_appeal(self) -> bool:
        verb = verb_of(self.move)
        return verb == Verb.APPEAL or (verb == Verb.PLACE and argument_of(self.move) == Area.APPEAL)

    def worth(self, card: int) -> float:
        """The points that a card of this round's markets brings, when it is got."""
        return float(self.brought[card] / self.got[card])


def _identity(decision: Decision, choice: Sequence[int]) -> Hashable:
    position = bytes(decision.state) + bytes(decision.rules)  # type: ignore[call-overload]
    return position, decision.seat, decision.seed, tuple(choice)


_sequel = cached(LRUCache(16), _identity, lock=Lock())(Sequel)
"""A hint may set the best choice against several others, and need play its games only once."""


def explain(decision: Decision, best: Appraisal, other: Appraisal | None) -> Contrast | None:
    if other is None:
        return Contrast(Ground("any_worker" if decision.state.due == Due.WORKER else "alike"))
    return contrast(decision, (best.move, *best.then), (other.move, *other.then))


def contrast(decision: Decision, first: Sequence[int], second: Sequence[int]) -> Contrast | None:
    """None unless the games that follow the first choice really go better."""
    better, worse = _sequel(decision, first), _sequel(decision, second)
    if better.lead - worse.lead < _POINTS and not _wins_more(better, worse):
        return None
    merits, flaws = grounds(decision, better, worse)
    if not flaws and better.lead - worse.lead < 1 and not _wins_more(better, worse):
        return None  # a small difference with no cause to be seen may be only luck
    return Contrast(merits[0], flaws[0] if flaws else None)


def _wins_more(better: Sequel, worse: Sequel) -> bool:
    """By more than twice what luck would do."""
    variance = sum(each.wins * (1 - each.wins) / each.games for each in (better, worse))
    return better.wins - worse.wins > max(_MORE_WINS, 2 * math.sqrt(variance))


def grounds(decision: Decision, better: Sequel, worse: Sequel) -> tuple[list[Ground], list[Ground]]:
    """All that speaks for the better choice, and against the worse, the most telling first."""
    if decision.state.due == Due.PLATES:
        return _of_plates(decision, better, worse)
    return list(_merits(decision, better, worse)), list(_flaws(decision, better, worse))


def _merits(decision: Decision, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    fire, gains = better.fire - worse.fire, better.parts - worse.parts
    if better.tended >= _MOSTLY and fire >= _POINTS:
        is_high = better.tended_for >= _SURELY
        yield Ground("tends_well") if is_high else Ground("tends", {"quality": fire})
    if (card := better.card) is not None and _is_gained(card, better, worse):
        yield from _taking(decision, card, better, worse)
    if better.took_pit >= _MOSTLY and better.food - worse.food >= _MORE_OFTEN:
        dishes = float(gains[Source.FOOD] + gains[Source.COMBOS])
        if dishes >= _POINTS:
            yield Ground("room", {"points": dishes})
    if better.is_for_appeal or better.detours.sum() >= _MOSTLY:
        yield from _charming(decision, better, worse)
    card = int((better.got - worse.got).argmax())
    if better.got[card] - worse.got[card] >= _MORE_OFTEN / 2 and better.worth(card) >= 1:
        facts = {"card": decision.ids[card], "points": better.worth(card)}
        frees = better.tended >= _MOSTLY > worse.tended
        yield Ground("frees" if frees else "likelier", facts)
    if fire >= _POINTS and better.tended < _MOSTLY:
        yield Ground("better_fire", {"quality": fire})
    yield from _in_the_end(decision, better, worse)


def _is_gained(card: int, better: Sequel, worse: Sequel) -> bool:
    """Whether the die's card is one that the other choice would not bring just as often."""
    return bool(better.got[card] - worse.got[card] >= _MORE_OFTEN / 3)


def _taking(decision: Decision, card: int, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    facts, worth = _about(decision, card, better), better.worth(card)
    printed, combos = decision.rules.cards[card], float((better.parts - worse.parts)[Source.COMBOS])
    if worth >= 1:
        facts["points"] = worth
        if printed.kind == Kind.ITEM:
            yield Ground("item", facts)
        elif printed.kind == Kind.MAIN and combos >= _CLEAR:
            yield Ground("suits_sides", facts | {"combos": combos})
        elif printed.combo_count and not printed.skill_count and worth > printed.points + _CLEAR:
            yield Ground("combo", facts)
        yield Ground("dish", facts)
    elif printed.skill_count:
        source, points = _greatest_gain(better, worse)
        if points >= max(_CLEAR, (better.lead - worse.lead) / 2):
            yield Ground("helps", facts | {"points": points, "source": source})
        if better.lead - worse.lead >= _POINTS:
            yield Ground("helps_a_little", facts | {"points": better.lead - worse.lead})


def _charming(decision: Decision, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    saved = worse.clashes - better.clashes + float((better.parts - worse.parts)[Source.HOT])
    is_sooner = better.place < worse.place and saved >= _POINTS
    facts = {"by_detour": not better.is_for_appeal}
    if decision.rounds_to_come and better.grew - worse.grew >= _MOSTLY:
        kind = "grows_and_charms" if is_sooner else "grows"
        yield Ground(kind, {**facts, "rounds": decision.rounds_to_come})
    if is_sooner:
        yield Ground("judged_sooner", {**facts, "points": saved})


def _in_the_end(decision: Decision, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    """Of a choice that really is better, one of the last two always holds."""
    source, points = _greatest_gain(better, worse)
    held_back = worse.rivals - better.rivals
    if held_back > points:
        card = int((worse.rivals_got - better.rivals_got).argmax())
        if held_back >= _POINTS / 2 and worse.rivals_got[card] - better.rivals_got[card] >= _MOSTLY:
            yield Ground("denies", {"card": decision.ids[card]})
        if held_back >= _POINTS:
            yield Ground("holds_back", {"points": held_back})
    if points >= _POINTS:
        yield Ground("gains", {"points": points, "source": source})
    if better.lead - worse.lead >= _POINTS:
        yield Ground("adds_up", {"points": better.lead - worse.lead})
    elif _wins_more(better, worse):
        yield Ground("wins_more", {"wins": better.wins, "other_wins": worse.wins})


def _greatest_gain(better: Sequel, worse: Sequel) -> tuple[str, float]:
    gains = better.parts - worse.parts
    gains[Source.CLASHES], gains[Source.SHIELD] = worse.clashes - better.clashes, 0
    return word_for(Source, int(gains.argmax())), float(gains.max())


def _flaws(decision: Decision, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    fire = better.fire - worse.fire
    yield from _lighting_up(decision, better, worse)
    if worse.untended - better.untended >= _MORE_OFTEN and fire >= _POINTS:
        cost = decision.rules.untended_penalty
        yield Ground("untended", {"often": worse.untended, "cost": cost})
    if worse.tended_for <= -_SURELY and fire >= _POINTS:
        yield Ground("burns")
    yield from _idling(decision, better, worse)
    if (card := worse.card) is not None:
        yield from _mistaking(decision, card, better, worse)
    if worse.took_pit >= _MOSTLY and worse.empty_pits - better.empty_pits >= _MOSTLY:
        yield Ground("idle_pit")
    if worse.tended >= _MOSTLY > better.tended and fire > -_POINTS:
        yield Ground("fire_can_wait")
    works = better.took.sum() + better.took_pit + better.tended
    if worse.is_for_appeal and works >= _MOSTLY:
        yield Ground("only_appeal" if decision.rounds_to_come else "late_appeal")
    if fire >= _POINTS:
        yield Ground("worse_fire", {"quality": fire})
    card = int((better.got - worse.got).argmax())
    if better.got[card] - worse.got[card] >= _MORE_OFTEN and better.worth(card) >= 1:
        to_rival = worse.rivals_got[card] - better.rivals_got[card] >= _MORE_OFTEN
        yield Ground("leaves" if to_rival else "misses", {"card": decision.ids[card]})
    if (taken := worse.card) is not None and better.lead - worse.lead >= _POINTS:
        facts = _about(decision, taken, worse) | {"points": better.lead - worse.lead}
        yield Ground("outweighed", facts)


def _lighting_up(decision: Decision, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    """The die takes the seat's first food, which wants tending from now on."""
    is_first = not decision.state.holdings[decision.seat].food and decision.rounds_to_come
    if is_first and worse.card is not None and decision.rules.cards[worse.card].pits:
        rounds = {"rounds": decision.rounds_to_come}
        cost = better.fire + better.later_fire - worse.fire - worse.later_fire
        dice = worse.later_tenders - better.later_tenders
        if _food_got(decision, worse) - _food_got(decision, better) >= _MOSTLY:
            if cost >= _CLEAR:
                yield Ground("must_tend", rounds | {"quality": cost})
            if dice >= _MORE_OFTEN:
                yield Ground("ties_up_dice", rounds)


def _food_got(decision: Decision, sequel: Sequel) -> float:
    cards = decision.rules.cards
    return float(sum(sequel.got[card] for card in range(len(decision.ids)) if cards[card].pits))


def _idling(decision: Decision, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    """The die is sent somewhere, and ends on Appeal."""
    if worse.is_for_appeal or worse.detours.sum() - better.detours.sum() < _MORE_OFTEN:
        return
    crowded = [Detour.NOTHING_LEFT, Detour.PUSHED_OUT]
    kinds = {
        "crowded_out": crowded,
        "no_pit": [Detour.NO_EMPTY_PIT],
        "no_food": [Detour.NO_FOOD],
        "second_tender": [Detour.ALREADY_TENDED],
    }
    if verb_of(worse.move) == Verb.PLACE and argument_of(worse.move) != Area.PIT:
        kinds[_why_declined(decision, argument_of(worse.move))] = [*crowded, Detour.GAVE_UP]
    for kind, detours in (kinds | {"idle": list(Detour)}).items():
        if (often := float(worse.detours[detours].sum())) >= _MOSTLY:
            yield Ground(kind, {"often": often})


def _why_declined(decision: Decision, area: int) -> str:
    held = decision.state.holdings[decision.seat]
    if area == Area.STOCK:
        return "has_pits" if held.pits > held.food else "no_use_for_pit"
    if area == Area.MAIN and not held.food and decision.rounds_to_come:
        return "meat_too_soon"
    return "poor_items" if area == Area.ITEM else "poor_dishes"


def _mistaking(decision: Decision, card: int, better: Sequel, worse: Sequel) -> Iterator[Ground]:
    """The die takes a card, which does less good than it seems to."""
    facts, kind = _about(decision, card, worse), decision.rules.cards[card].kind
    worth, gains = worse.worth(card), better.parts - worse.parts
    if kind != Kind.ITEM and worse.served[card] < _MORE_OFTEN * worse.got[card]:
        yield Ground("unserved", facts)
    is_got_anyway = better.got[card] >= max(_MOSTLY, worse.got[card] - _MORE_OFTEN / 2)
    if is_got_anyway and better.took[card] < 1 - _SURELY:
        yield Ground("no_hurry", {"card": facts["card"]})
    if kind == Kind.ITEM and worth < _CLEAR:
        yield Ground("no_points", facts)
    plate = float(gains[[Source.FOOD, Source.COMBOS, Source.ITEMS]].sum())
    if _fills_the_pits(decision, card) and better.card is None and plate >= _POINTS:
        yield Ground("last_pit", facts)
    losses = []
    if better.card is not None:
        is_benched = kind != Kind.ITEM and worse.served[card] < _USUALLY * worse.got[card]
        gap = better.worth(better.card) - worth
        losses.append((gap, "displaced" if is_benched else "lesser", worth))
    if kind == Kind.MAIN:
        clashes, combos = worse.clashes - better.clashes, float(gains[Source.COMBOS])
        losses += [(clashes, "clashing", clashes), (combos, "wrong_suit", combos)]
    for loss, name, points in sorted(losses, reverse=True):
        if loss >= _CLEAR:
            yield Ground(name, facts | {"points": points})
    if plate > -_CLEAR and kind != Kind.ITEM:
        yield Ground("no_better", facts)


def _fills_the_pits(decision: Decision, card: int) -> bool:
    held = decision.state.holdings[decision.seat]
    return 0 < decision.rules.cards[card].pits == held.pits - held.food


def _about(decision: Decision, card: int, sequel: Sequel) -> dict[str, object]:
    return {"card": decision.ids[card], "sure": bool(sequel.took[card] >= _SURELY)}


def _of_plates(
    decision: Decision, better: Sequel, worse: Sequel
) -> tuple[list[Ground], list[Ground]]:
    _state, rules, _knowledge, ids, seat, _seed = decision
    good, bad = (plate_preview(each.start, rules, seat, ids, ()) for each in (better, worse))
    wanted, served = good["sheet"]["plate"], bad["sheet"]["plate"]
    score, other_score = good["sheet"]["total"], bad["sheet"]["total"]
    clashes = worse.clashes - better.clashes
    if score > other_score and score - other_score >= clashes:
        facts = {"score": other_score, "cards": [card for card in wanted if card not in served]}
        extras = [card for card in served if card not in wanted]
        idle = [card for card in extras if bad["worth"][card] + bad["skills"].get(card, 0) <= 0]
        if idle:
            flaw = Ground("mismatch", facts | {"cards": idle})
        elif facts["cards"]:
            flaw = Ground("without" if extras else "left_off", facts)
        else:
            flaw = Ground("too_much", facts | {"cards": extras})
        return [Ground("plate", {"score": score})], [flaw]
    if clashes >= _POINTS:
        merit = Ground("fresh_plate", {"score": score, "points": clashes})
        return [merit], [Ground("stale_plate", {"score": other_score, "points": worse.clashes})]
    return list(_in_the_end(decision, better, worse)), []
