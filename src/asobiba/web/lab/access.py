"""What the Lab's routes ask for: the workshop, if this browser has been admitted, and its parts."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from asobiba.core.language import _
from asobiba.web.context import Device, TheWorkshop
from asobiba.web.pages import rule_fields
from asobiba.workshop.designs import Design, Version
from asobiba.workshop.runs import Run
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


def _design(lab: OpenLab, design_id: str) -> Design:
    return lab.designs.get(design_id)


def _version(lab: OpenLab, version_id: str) -> Version:
    return lab.designs.version(version_id)


def _run(lab: OpenLab, run_id: str) -> Run:
    return lab.runs.get(run_id)


ThisDesign = Annotated[Design, Depends(_design)]
ThisVersion = Annotated[Version, Depends(_version)]
ThisRun = Annotated[Run, Depends(_run)]


async def _posted(request: Request, version: ThisVersion) -> dict[str, str]:
    return await rule_fields.posted_fields(request, version.game)


Posted = Annotated[dict[str, str], Depends(_posted)]
"""The fields of a form that is posted to one of a version's addresses."""
