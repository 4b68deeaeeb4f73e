"""The exact solution of a round for two seats. Only what needs it imports it: it compiles apart."""
