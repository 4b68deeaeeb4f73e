"""Black Company Jack. `game.Jack` is the way in; this file stays empty of Numba."""
