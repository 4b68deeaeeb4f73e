"""The Lab page: card sets, rules files and runs, for whoever has the secret link."""
