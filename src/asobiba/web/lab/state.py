"""What the Lab holds while the server runs, and who may see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar, cast

from fastapi import Depends, HTTPException, Request

from asobiba.core.language import _
from asobiba.tables import Key, key_of, new_secret
from asobiba.tables.keys import same
from asobiba.web.context import Device
from asobiba.web.lab.runs import Runs
from asobiba.web.pages.responses import REDRAW

T = TypeVar("T")

UPLOADS_KEPT = 16
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Upload(Generic[T]):
    id: str
    game: str
    name: str
    content: T


class Uploads(Generic[T]):
    """The latest files of one kind. Each has its own name, so that versions can be told apart."""

    def __init__(self) -> None:
        self._kept: list[Upload[T]] = []

    def of(self, game: str) -> list[Upload[T]]:
        return [upload for upload in self._kept if upload.game == game]

    def add(self, game: str, name: str, content: T) -> Upload[T]:
        name, taken = name[:_LONGEST_NAME], {upload.name for upload in self.of(game)}
        names = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
        upload = Upload(new_secret(), game, next(n for n in names if n not in taken), content)
        self._kept = [*self._kept, upload][-UPLOADS_KEPT:]
        return upload

    def get(self, upload_id: str) -> Upload[T]:
        for upload in self._kept:
            if upload.id == upload_id:
                return upload
        raise HTTPException(404, _("The Lab no longer has this file. Upload it again."))


class Lab:
    def __init__(self) -> None:
        self.runs = Runs()
        self.sets: Uploads[Any] = Uploads()
        self.rules: Uploads[dict[str, object]] = Uploads()
        self.forms: dict[str, Mapping[str, str]] = {}
        """Each game's form, as it was last left."""
        self._secret = new_secret()
        self._admitted: set[Key] = set()

    @property
    def secret_path(self) -> str:
        return f"/lab/open/{self._secret}"

    def keep_form(self, game: str, typed: Mapping[str, str]) -> Mapping[str, str]:
        """A button on another page sends only a part of the form, and the rest stays."""
        if "seats" not in typed:
            typed = {**self.forms.get(game, {}), **typed}
        self.forms[game] = {name: text for name, text in typed.items() if name != REDRAW}
        return typed

    def unlock(self, device: Key, secret: str) -> None:
        """From then on the browser's own cookie opens the Lab, and no address holds the secret."""
        if same(key_of(secret), key_of(self._secret)):
            self._admitted.add(device)

    def admits(self, device: Key) -> bool:
        return device in self._admitted


def lab_of(request: Request) -> Lab:
    return cast(Lab, request.app.state.lab)


async def _open_lab(request: Request, device: Device) -> Lab:
    if not lab_of(request).admits(device):
        raise HTTPException(
            403,
            _(
                "The Lab opens only with its secret link. asobiba prints a new one in its terminal "
                "each time it starts."
            ),
        )
    return lab_of(request)


admitted_only = Depends(_open_lab)
OpenLab = Annotated[Lab, admitted_only]
