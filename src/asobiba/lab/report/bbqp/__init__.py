"""BBQP's parts of a report."""
