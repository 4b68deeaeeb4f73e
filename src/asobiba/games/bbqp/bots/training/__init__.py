"""Fitting the bots' networks by self-play."""
