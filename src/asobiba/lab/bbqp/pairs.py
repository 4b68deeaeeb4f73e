"""Pairs of cards that are worth much more together than apart, by intervention.

A seat is given both cards, each alone, and neither, in one game with the same luck. No copy of
either is anywhere else in that game. What both add, less what each adds alone, is the pair's own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, count

from asobiba.games.bbqp.cards.model import Kind
from asobiba.lab.bbqp.links import Link, links
from asobiba.lab.bbqp.staging import Stage
from asobiba.lab.estimates import FEWEST_GAMES
from asobiba.lab.loop import NO_MOVE
from asobiba.lab.plan import Plan
from asobiba.lab.running import Stop
from asobiba.lab.sifting import Sample, Sifting

BROKEN_PAIR = 4
MOST_PAIRS = 200
MOST_TRIALS = 160
"""Of one pair. Most are cleared by their first 8 or 16."""
_GAMES_A_PAIR = 25


class PairTrials(Sifting[Link]):
    line = BROKEN_PAIR
    trials_a_look = 8

    def _samples(self, suspect: Link, stop: Stop) -> Iterator[Sample]:
        stage, cards = Stage(self.plan, stop), self.plan.setup.cards.cards
        gifts = [cards.index(card) for card in suspect.cards if card.kind != Kind.PITMASTER]
        dealt = [cards.index(card) for card in suspect.cards if card.kind == Kind.PITMASTER]
        withdrawn = [
            number
            for number, card in enumerate(cards)
            if card.row_id in suspect.ids and card.kind != Kind.PITMASTER
        ]
        of_mains = max(card.round for card in suspect.cards)
        for game in count():
            lap, seat = divmod(game, stage.rules.seats)
            number = of_mains or (lap + seat) % stage.rules.rounds + 1
            together, wins = 0, []
            for sign, deck in zip((1, -1), _deals(stage, game, seat, dealt), strict=False):
                stage.deal(deck)
                stage.play_without(game, withdrawn, until_round=number)
                for left_out, margin, won in _branches(stage, seat, gifts):
                    together += sign * (-1) ** left_out * margin
                    wins.append(won)
            yield Sample((together, stage.rivals), (wins[0], 1))


def pair_trials(plan: Plan, times: int = 1) -> PairTrials:
    """`normal` always plays them: weaker bots waste a pair, and `hard` is slow."""
    pairs = times * min(plan.games // _GAMES_A_PAIR, MOST_PAIRS)
    trials = times * min(max(plan.games // 4, FEWEST_GAMES), MOST_TRIALS)
    its_plan = replace(plan.reseeded("pairs"), bots=("normal",), games=trials)
    return PairTrials(its_plan, tuple(links(plan.setup)[:pairs]))


def _deals(stage: Stage, game: int, seat: int, dealt: Sequence[int]) -> Iterator[list[int]]:
    """If the pair has a pitmaster, a deck that gives it to the seat, and then one that does not."""
    deck = [card for card in stage.pitmasters(game) if card not in dealt]
    deck[seat:seat] = dealt
    yield deck
    if dealt:
        other = -1 if len(deck) > stage.rules.seats else seat - 1
        deck[seat], deck[other] = deck[other], deck[seat]
        yield deck


def _branches(stage: Stage, seat: int, gifts: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    """With all the gifts first: how many were left out, the seat's margin, and whether it won."""
    stage.make_room(seat, gifts)
    paused = stage.saved()
    for left_out in range(len(gifts) + 1):
        for given in combinations(gifts, len(gifts) - left_out):
            stage.restore(paused)
            for card in given:
                stage.give(seat, card)
            stage.scores_after([NO_MOVE])
            yield left_out, stage.ending(seat).margin, bool(stage.batch.won[seat])
