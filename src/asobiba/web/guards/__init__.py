"""Limits and checks that stand before every route. docs/hosting.md states each one."""
