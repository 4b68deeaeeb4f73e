"""BBQP in the browser."""
