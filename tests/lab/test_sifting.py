import random
from itertools import count

from asobiba.lab.sifting import Sample, Sifting
from tests.lab.plans import plan


class Noise(Sifting):
    """A suspect is a number to seed it with, and the mean of its points."""

    line = 4
    trials_a_look = 8

    def _samples(self, suspect, stop):
        rng = random.Random(str(suspect))
        return (Sample((round(rng.gauss(suspect[1], 3) * 10), 10), (0, 1)) for _trial in count())


def sifted(suspects, trials=80):
    work = Noise(plan("jack", games=trials), tuple(suspects))
    return list(work.play(range(work.games), lambda: False).values())


def test_suspects_on_the_line_raise_a_false_alarm_in_at_most_one_run_in_twenty():
    runs = [sifted(((run, each), 4) for each in range(10)) for run in range(100)]
    assert sum(any(each.is_past for each in run) for run in runs) <= 5


def test_one_past_the_line_is_found_and_the_rest_cost_few_trials():
    guilty, *others = sifted([(0, 7), *((each, 1) for each in range(50))])
    assert (guilty.is_past, guilty.points.games) == (True, 80)
    assert not any(each.is_past for each in others)
    assert sum(each.points.games for each in others) < 50 * 10


def test_a_handful_of_trials_flags_nothing():
    assert not sifted([(0, 40)], trials=16)[0].is_past
