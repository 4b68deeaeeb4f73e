"""Numbers as people read them, with a true minus sign."""


def number(value: float, form: str = "") -> str:
    """`3` or `−3`. `form` is as for `format`."""
    return format(value, form).replace("-", "−")


def signed(change: int) -> str:
    """`+2`, `−2` or `±0`."""
    return number(change, "+") if change else "±0"
