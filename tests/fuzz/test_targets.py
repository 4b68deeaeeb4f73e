"""The first cases of each target. `python -m benchmarks.fuzz` goes on from here."""

from contextlib import closing

import pytest

from asobiba.store import Database
from asobiba.workshop.workshop import Workshop
from tests.fuzz import targets

CASES = {targets.pictures: 150, targets.pastes: 8, targets.design_zips: 10}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with closing(Database.for_a_server(tmp_path_factory.mktemp("fuzz") / "tables.db")) as database:
        yield Workshop(database)


@pytest.mark.parametrize("target", targets.TARGETS)
def test_spoilt_input_is_refused_clearly_or_else_keeps_every_promise(target, lab):
    accepted = {targets.attempt(target, seed, lab) for seed in range(CASES.get(target, 25))}
    assert accepted == {True, False}
