"""What the environments for learning agents share. `pettingzoo` and `gymnasium` are the ways in."""

from importlib.util import find_spec

if find_spec("pettingzoo") is None:
    raise ImportError("Install asobiba with its extra: pip install '.[rl]' in its folder")
