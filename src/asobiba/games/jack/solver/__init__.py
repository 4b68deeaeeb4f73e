"""The exact solution of a round for two seats. It is compiled only when it is first needed."""
