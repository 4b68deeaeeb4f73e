"""Short ways to write a game of BBQP with a few made-up cards."""

from asobiba import Match


def main(name, suit="beef", points=0, in_round=1):
    return _row(name, "main", suit=suit, points=points, round=in_round)


def side(name, combo="", points=0, grill=""):
    return _row(name, "side", combo=combo, points=points, grill=grill)


def item(name, effect, amount, target=""):
    return _row(name, "item", effect=effect, amount=amount, target=target)


def skill(name, effect, amount="", *, kind="skill", target="", **clauses):
    """A row with a skill. The clauses are `when`, `only_if`, `per` and `limit`."""
    cells = {f"skill_{key.removeprefix('only_')}": text for key, text in clauses.items()}
    row = _row(name, kind, effect=effect, amount=amount, target=target, **cells)
    return {key: text for key, text in row.items() if kind != "skill" or key != "name_en"}


def _row(name, kind, **cells):
    return {"id": name, "kind": kind, "name_en": name} | {k: str(v) for k, v in cells.items()}


class Cookoff:
    """Three seats, one d12 each and one round, unless told. Cards turn up in the order given."""

    def __init__(self, *cards, seats=3, **rules):
        rules = {"rounds": 1, "workers": [12], "main_market": 8, "side_market": 8} | rules
        spares = [main(f"spare{n}", "spare", 0, n) for n in range(1, rules["rounds"] + 1)]
        self.match = Match("bbqp", seats=seats, rules=rules, cards=[*cards, *spares])
        self.play("")

    def play(self, moves):
        """Play moves separated by commas."""
        for move in filter(None, map(str.strip, moves.split(","))):
            self.match.play(move)
        while not self.match.to_move and self.view["due"] == "card":
            self.match.play(self.legal[0])
        return self

    def place(self, turns):
        """For each `area face`, the seat that is due rolls its smallest worker and places it."""
        for turn in turns.split(","):
            area, face = turn.split()
            self.play(f"{self.legal[0]}, chance {face}, {self.due} place {area}")
        return self

    def serve(self, *plates):
        """Each seat's cards, separated by spaces. Seats left out serve an empty plate."""
        for seat in range(self.match.seats):
            cards = plates[seat].split() if seat < len(plates) else []
            self.play(", ".join([*(f"{seat} plate {card}" for card in cards), f"{seat} serve"]))
        return self

    @property
    def view(self):
        return self.match.view()

    @property
    def legal(self):
        return self.match.legal_moves()

    @property
    def due(self):
        (seat,) = self.match.to_move
        return seat

    def each(self, key):
        return [pitmaster[key] for pitmaster in self.view["pitmasters"]]

    def workers(self, seat):
        return [die["sides"] for die in self.each("workers")[seat]]

    def happened(self, kind, *keys):
        events = [event for event in self.match.events() if event["type"] == kind]
        return [tuple(event[key] for key in keys) for event in events]

    def ranking(self, area):
        """The seat and value of each die that has been ranked there, first to last."""
        ranked = self.happened("ranked", "area", "seat", "value")
        return [(seat, value) for there, seat, value in ranked if there == area]

    def points(self, seat, source):
        (sheet,) = (sheet for sheet in self.view["judging"] if sheet["seat"] == seat)
        return sum(line["points"] for line in sheet["lines"] if line["source"] == source)


def holding(*hands, appeal_dice=(), **rules):
    """A game at its plating, in which each seat has taken its hand, and has no quality."""
    hands = [*hands, *[[]] * (3 - len(hands))]
    rules = {"workers": [12] * 6, "start_pits": 4, "untended_penalty": 0, "item_market": 8} | rules
    cards = [card for hand in hands for card in hand]
    game = Cookoff(*cards, seats=len(hands), pit_cards=32, **rules)
    for turn in range(6):
        for seat, hand in enumerate(hands):
            spare = "appeal" if turn - len(hand) < (*appeal_dice, 0, 0, 0, 0)[seat] else "stock"
            game.place(f"{hand[turn]['kind'] if turn < len(hand) else spare} 5")
    while game.view["phase"] == "resolving":
        wanted = ["pit", *(card["id"] for card in hands[game.due])]
        game.play(next(move for move in game.legal if move.split()[-1] in wanted))
    return game


IDLE = [{"id": f"idle{n}", "kind": "pitmaster", "name_en": "-", "text_en": "-"} for n in range(3)]


def chef(*skills, cards=(), **rules):
    """Seat 0 is dealt a pitmaster with these skills, and the others one with none."""
    first, *more = (skill("P", effect, amount, **clauses) for effect, amount, clauses in skills)
    rows = [first | {"kind": "pitmaster", "name_en": "P"}, *more, *IDLE, *cards]
    return Cookoff(*rows, pitmasters=True, untended_penalty=0, **rules)


def does(effect, amount="", **clauses):
    return effect, amount, clauses
