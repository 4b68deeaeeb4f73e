"""Card sets: the model, and the tables that they are read from and written to. No Numba here."""
