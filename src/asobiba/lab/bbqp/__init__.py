"""BBQP in the lab."""
