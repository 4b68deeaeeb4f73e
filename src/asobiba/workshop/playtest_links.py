"""The links with which anyone can open a table on a version, and do nothing else."""

import secrets
from typing import NamedTuple

from asobiba.core.language import _
from asobiba.store import Database
from asobiba.workshop.designs import Designs, Version
from asobiba.workshop.errors import NotKept

LINK_PATH = "/playtest/{secret}"


class PlaytestLink(NamedTuple):
    secret: str
    is_on: bool

    @property
    def path(self) -> str:
        return LINK_PATH.format(secret=self.secret)


class PlaytestLinks:
    """A version has none until its designer asks for one."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, version: Version) -> PlaytestLink | None:
        query = "SELECT secret, is_on FROM playtest_links WHERE version_id = ?"
        rows = self._database.read(query, version.id)
        return PlaytestLink(rows[0][0], bool(rows[0][1])) if rows else None

    def switch(self, version: Version, *, on: bool, renew: bool = False) -> None:
        """A link that comes back on is the same link, so a printed QR code works again."""
        secret = secrets.token_hex(16)  # chat apps cut a link at a trailing `-`
        with self._database.transaction() as db:
            db.execute(
                "INSERT INTO playtest_links VALUES (:version, :secret, :on) ON CONFLICT "
                "(version_id) DO UPDATE SET is_on = :on, secret = iif(:renew, :secret, secret)",
                {"version": version.id, "secret": secret, "on": on, "renew": renew},
            )

    def version(self, secret: str) -> Version:
        """A link that is off, replaced, made up or a deleted design's gets the same refusal."""
        query = """
            SELECT version_id FROM playtest_links
            JOIN versions ON versions.id = version_id JOIN designs ON designs.id = design_id
            WHERE secret = ? AND is_on AND deleted IS NULL
        """
        for (version_id,) in self._database.read(query, secret):
            return Designs(self._database).version(version_id)
        raise NotKept(_("This playtest is closed. Ask its designer for a new link."))
