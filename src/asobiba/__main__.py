"""`python -m asobiba`, for when the `asobiba` command is not on the path."""

from asobiba.cli import main

main()
