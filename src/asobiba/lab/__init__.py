"""The playtest lab: bots play many games, and every figure comes with its interval.

`playtest.playtest` and `comparing.compare` take a `plan.Plan`, and a `running.Control` that says
where to play, hears of progress and may cancel. The figures depend only on the plan.
"""
