from asobiba.match import Match
from asobiba.tables import Origin, Seat, Settings, Snapshot, key_of, playing, timing

ANN, BEN = key_of("ann"), key_of("ben")


def table(*holders, origin=Origin("id", "Mine v1")):  # noqa: B008
    """A duel, which begins with both seats' secret picks."""
    match = Match("jack", 2, {"mode": "duel"})
    match.play_chance()
    seats = tuple(Seat(holder=holder) for holder in holders)
    state = Snapshot(
        match=match, seats=seats, hosts=(ANN,), settings=Settings(), started=True, origin=origin
    )
    assert state.due == [0, 1]
    return timing.brought_up_to(state, 1000)


def pick(state, seat, now, monkeypatch):
    monkeypatch.setattr(playing, "time", lambda: now)
    moved = playing.play(state, state.seats[seat].holder, state.legal(seat)[:1], state.turn(seat))
    return playing.carry_on(moved)


def thought(state):
    return [(seat.decisions, seat.seconds) for seat in state.timing.seats]


def test_seats_that_choose_together_are_each_timed_from_when_they_were_due(monkeypatch):
    state = pick(pick(table(ANN, BEN), 0, 1004, monkeypatch), 1, 1010, monkeypatch)
    assert (thought(state), state.timing.seconds) == ([(1, 4), (1, 10)], 10)


def test_people_who_share_a_device_are_timed_as_they_get_the_screen(monkeypatch):
    state = pick(pick(table(ANN, ANN), 0, 1004, monkeypatch), 1, 1010, monkeypatch)
    assert thought(state) == [(1, 4), (1, 6)]


def test_a_night_between_two_moves_counts_as_five_minutes(monkeypatch):
    state = pick(table(ANN, BEN), 0, 50_000, monkeypatch)
    assert (thought(state)[0], state.timing.seconds) == ((1, 300), 300)


def test_an_ordinary_table_keeps_no_time(monkeypatch):
    assert pick(table(ANN, BEN, origin=None), 0, 1004, monkeypatch).timing.seats == ()
