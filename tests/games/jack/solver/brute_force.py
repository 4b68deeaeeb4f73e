"""A slow second solver, written from the rulebook alone, for small piles.

It shares no code with the product, prunes nothing, and deals the face-down card for real: the
employee keeps a weight for each card that it might be, and updates them with every draw.
"""

from collections import Counter

JOKER = 0


def total(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 13 else sum(hand)


def is_white(hand):
    return sorted(hand) == [8, 10]


def place(hand, overtime):
    if overtime:
        ranking = [23, 22, 21, 20, 19, "white", *range(18, 0, -1)]
    else:
        ranking = ["white", *range(18, 24), *range(17, 0, -1)]
    return ranking.index("white" if is_white(hand) else total(hand))


def draws(pile):
    for card, count in Counter(pile).items():
        yield card, count / len(pile), less(pile, card)


def less(pile, card):
    index = pile.index(card)
    return pile[:index] + pile[index + 1 :]


class BruteForce:
    def __init__(self, boss_min=16, boss_chooses=True, white_payout=1.5):
        self.boss_min, self.boss_chooses, self.white_payout = boss_min, boss_chooses, white_payout
        self.known = {}

    def deal(self, own, boss, pile, overtime=False):
        if len(own) == 1:
            return sum(
                chance * self.deal((*own, card) if card else own, boss, rest, overtime or not card)
                for card, chance, rest in draws(pile)
            )
        holes = {card: chance for card, chance, _rest in draws(pile) if card != JOKER}
        value = self.in_the_dark(own, boss, pile, holes, overtime)
        if JOKER in pile:
            value += pile.count(JOKER) / len(pile) * self.deal(own, boss, less(pile, JOKER), True)
        return value

    def in_the_dark(self, own, boss, unseen, holes, overtime):
        """The employee's turn. The value is scaled by the sum of the weights in `holes`."""
        if total(own) > 23:
            return -sum(holes.values())
        stand = sum(
            weight * self.boss_turn(own, (*boss, hole), less(unseen, hole), overtime)
            for hole, weight in holes.items()
        )
        return max(stand, self.dark_hit(own, boss, unseen, holes, overtime))

    def dark_hit(self, own, boss, unseen, holes, overtime):
        value = 0
        for card in set(unseen):
            then = {
                hole: weight * left / (len(unseen) - 1)
                for hole, weight in holes.items()
                if (left := less(unseen, hole).count(card))
            }
            if card == JOKER:
                value += self.dark_hit(own, boss, less(unseen, card), then, True)
            else:
                value += self.in_the_dark((*own, card), boss, less(unseen, card), then, overtime)
        return value

    def boss_turn(self, own, boss, pile, overtime):
        key = (tuple(sorted(own)), tuple(sorted(boss)), pile, overtime)
        if key not in self.known:
            options = []
            if total(boss) >= self.boss_min:
                options.append(self.settle(own, boss, overtime))
            if total(boss) <= 23 and (total(boss) < self.boss_min or self.boss_chooses):
                options.append(self.boss_draws(own, boss, pile, overtime, self.boss_turn))
            self.known[key] = min(options)
        return self.known[key]

    def boss_draws(self, own, boss, pile, overtime, then):
        return sum(
            chance * then(own, (*boss, card), rest, overtime)
            if card
            else chance * self.boss_draws(own, boss, rest, True, self.called_back)
            for card, chance, rest in draws(pile)
        )

    def called_back(self, own, boss, pile, overtime):
        if total(own) > 23 or total(boss) > 23:
            return self.settle(own, boss, overtime)
        key = ("called back", tuple(sorted(own)), tuple(sorted(boss)), pile)
        if key not in self.known:
            stand = self.boss_turn(own, boss, pile, True)
            self.known[key] = max(stand, self.open_hit(own, boss, pile))
        return self.known[key]

    def open_hit(self, own, boss, pile):
        return sum(
            chance * self.called_back((*own, card), boss, rest, True)
            if card
            else chance * self.open_hit(own, boss, rest)
            for card, chance, rest in draws(pile)
        )

    def settle(self, own, boss, overtime):
        if total(own) > 23:
            return -1
        if total(boss) > 23 or place(own, overtime) < place(boss, overtime):
            return self.white_payout if is_white(own) else 1
        return 0 if place(own, overtime) == place(boss, overtime) else -1
