"""Live tables: seats, one move at a time, bot turns and the store. Knows no HTTP."""
