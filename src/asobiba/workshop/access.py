"""Who may use the Lab: each browser that has opened its secret link."""

from typing import NamedTuple

from asobiba.store import Database
from asobiba.tables.keys import Key, key_of, new_secret, same

LINK_PATH = "/lab/open/{secret}"


class Link(NamedTuple):
    address: str
    secret: str

    @property
    def path(self) -> str:
        return LINK_PATH.format(secret=self.secret)

    @property
    def url(self) -> str:
        return self.address + self.path


class Access:
    """Nothing is remembered outside the database, so a new link binds a running server at once."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def link(self) -> Link | None:
        """There is none until a server has started."""
        rows = self._database.read("SELECT address, secret FROM lab")
        return Link(*rows[0]) if rows else None

    def serve_at(self, address: str) -> Link:
        """The link for a server that is starting. Only the first start makes a secret."""
        known = self.link()
        link = Link(address, known.secret if known else new_secret())
        if link != known:
            with self._database.transaction() as db:
                db.execute(
                    "INSERT INTO lab VALUES (1, :secret, :address) "
                    "ON CONFLICT (only_row) DO UPDATE SET address = :address",
                    link._asdict(),
                )
        return link

    def renew(self) -> None:
        """Make a new link, and shut out every browser until it opens that one."""
        with self._database.transaction() as db:
            db.execute("UPDATE lab SET secret = ?", (new_secret(),))
            db.execute("DELETE FROM lab_browsers")

    def unlock(self, device: Key, secret: str) -> None:
        """From then on the browser's own cookie opens the Lab, and no address holds the secret."""
        link = self.link()
        if link and same(key_of(secret), key_of(link.secret)) and not self.admits(device):
            with self._database.transaction() as db:  # unless the link has just been renewed
                admit = "INSERT OR IGNORE INTO lab_browsers SELECT ? FROM lab WHERE secret = ?"
                db.execute(admit, (device, link.secret))

    def admits(self, device: Key) -> bool:
        return bool(self._database.read("SELECT 1 FROM lab_browsers WHERE key = ?", device))
