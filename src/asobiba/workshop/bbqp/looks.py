"""A version's colours and card backs, which its album holds."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from asobiba.core.pictures.model import Picture
from asobiba.core.pictures.reading import file_ending
from asobiba.games.bbqp.cards import look
from asobiba.games.bbqp.cards.look import COLOURS_FILE, read_colours
from asobiba.store.albums import Albums
from asobiba.workshop.blueprints import Blueprint

__all__ = ["COLOURS_FILE", "colours_of", "read_colours", "restyling"]


def colours_of(albums: Albums, blueprint: Blueprint) -> look.Colours:
    stored = albums.stored(blueprint.album).get(COLOURS_FILE)
    return read_colours(albums.large_copy(stored)) if stored else look.Colours()


@contextmanager
def restyling(
    albums: Albums, base: Blueprint, colours: look.Colours, backs: Mapping[str, Picture | None]
) -> Iterator[Blueprint]:
    """`base` with these colours. Each deck in `backs` gets that picture, or loses its own."""
    stored, flaws = albums.stored(base.album), base.source.picture_flaws
    gone = {look.back_among(paths, deck) for paths in (stored, flaws) for deck in backs}
    kept = {path: each for path, each in stored.items() if path not in {*gone, COLOURS_FILE}}
    new = {_path(deck, picture): picture for deck, picture in backs.items() if picture}
    source = base.source.but(picture_flaws={p: flaw for p, flaw in flaws.items() if p not in gone})
    with albums.adding(new | colours.as_pictures(), beside=kept) as album:
        yield base.but(album=album, source=source)


def _path(deck: str, picture: Picture) -> str:
    return f"backs/{deck}.{file_ending(picture.large)}"
