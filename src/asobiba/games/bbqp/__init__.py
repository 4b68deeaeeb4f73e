"""BBQP. `game.Bbqp` is the way in; this file stays empty of Numba."""
