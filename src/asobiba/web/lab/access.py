"""What the Lab's routes ask for: the workshop, if this browser has been admitted, and the form."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from asobiba.core.language import _
from asobiba.web.context import Device, TheWorkshop
from asobiba.web.pages import rule_fields
from asobiba.web.pages.responses import REDRAW
from asobiba.workshop.workshop import Workshop


def _open_lab(workshop: TheWorkshop, device: Device) -> Workshop:
    if not workshop.access.admits(device):
        raise HTTPException(
            403,
            _(
                "The Lab opens only with its secret link, which asobiba prints in its terminal "
                "when it starts."
            ),
        )
    return workshop


admitted_only = Depends(_open_lab)
OpenLab = Annotated[Workshop, admitted_only]


async def posted_form(request: Request, game: str) -> dict[str, str]:
    """The text fields. An upload brings the Lab's form along with its file."""
    typed = await rule_fields.posted_fields(request, game)
    return {name: text for name, text in typed.items() if name != "file"}


Posted = Annotated[dict[str, str], Depends(posted_form)]


def keep_form(lab: Workshop, game: str, typed: Mapping[str, str]) -> dict[str, str]:
    """A button on another page may send only a part of the form, and the rest stays."""
    whole = {**({} if "seats" in typed else lab.form(game)), **typed}
    whole.pop(REDRAW, None)
    lab.keep_form(game, whole)
    return whole
