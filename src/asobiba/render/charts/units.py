"""How a figure and its interval are written."""

from dataclasses import dataclass
from typing import Protocol

from asobiba.core.language import _, pgettext

NOTHING = "—"


class Interval(Protocol):
    @property
    def value(self) -> float: ...

    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...


@dataclass(frozen=True)
class Unit:
    digits: int = 1
    percent: bool = False
    signed: bool = False

    def of(self, found: Interval | None) -> "Reading | None":
        return None if found is None else Reading(found.value, found.low, found.high, self)

    def text(self, value: float) -> str:
        """`25.0%`, `+0.4`, or `−3.0` with a true minus sign."""
        shown = round(value * 100 if self.percent else value, self.digits)
        sign = "−" if shown < 0 else "+" if self.signed and shown else ""
        return f"{sign}{abs(shown):,.{self.digits}f}{'%' if self.percent else ''}"

    def said(self, found: Interval | None) -> str:
        """For a sentence: `25.0% (24.1 to 25.9%)`."""
        reading = self.of(found)
        if reading is None:
            return NOTHING
        return _("{figure} ({interval})", figure=reading.text, interval=reading.interval)


@dataclass(frozen=True)
class Reading:
    value: float
    low: float
    high: float
    unit: Unit

    @property
    def text(self) -> str:
        return self.unit.text(self.value)

    @property
    def interval(self) -> str:
        low, high = self.unit.text(self.low).removesuffix("%"), self.unit.text(self.high)
        return pgettext("an interval", "{low} to {high}", low=low, high=high)


PERCENT = Unit(percent=True)
NUMBER = Unit()
SIGNED = Unit(signed=True)
GAIN = Unit(digits=3, signed=True)
