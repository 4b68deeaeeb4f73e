"""All that touches Numba. `core/jit.py` imports it only when compiled code is first needed."""
