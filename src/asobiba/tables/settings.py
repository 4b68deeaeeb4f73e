"""How a table is run, as against the rules of its game. The host may change these in play."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import _
from asobiba.core.wording import listed, quoted

Pace = Literal["slow", "normal", "fast", "instant"]
Seconds = Annotated[int, Field(ge=1, le=86_400)]


class Settings(BaseModel):
    """Stored as JSON. A setting added later needs a default, and no migration."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    pace: Pace = "normal"
    """How long bots wait before they move."""
    timer: Seconds | None = None
    """The seconds that a person has for a move, after which a bot takes the seat."""
    coach: bool = True
    """Whether players may ask for hints."""

    def changed(self, changes: Mapping[str, object]) -> Self:
        known = type(self).model_fields
        for name in changes.keys() - known.keys():
            raise InvalidSetup(
                _(
                    "There is no setting {name}. The settings are: {names}.",
                    name=quoted(name),
                    names=listed(known),
                )
            )
        try:
            return self.model_validate({**self.model_dump(), **changes})
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise InvalidSetup(
                _("The setting {name} cannot be {value}.", name=name, value=quoted(changes[name]))
            ) from None
