"""Every seat is shown exactly what the stored playthroughs say."""

import pytest

from tests.games.playthrough import FOLDER, played, stored


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_stored_playthrough_is_unchanged(path):
    setup, steps = stored(path)
    for before, now in zip(steps, played(setup, [step["move"] for step in steps]), strict=True):
        assert now == before, "If a field was added, run: python -m tests.games.playthrough"
