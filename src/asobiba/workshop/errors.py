"""Why the workshop says no. A limit that has been reached is the tables' `TooMany`."""


class NotKept(Exception):
    """There is no such design, file or run. It may have been deleted."""
