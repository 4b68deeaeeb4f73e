"""A deck's back as HTML. It fills its parent, and needs `card_back.css`."""

from pathlib import Path

from markupsafe import Markup

from asobiba.games.bbqp.cards.model import Kind
from asobiba.render.bbqp import card_text
from asobiba.render.templating import templates_in

_templates = templates_in(Path(__file__).parent)


def card_back(kind: Kind, round_number: int, picture: str = "") -> Markup:
    """In the current language. A main's shows its round, even over the `picture` at an address."""
    html = _templates.get_template("card_back.html").render(
        kind=kind.name.lower(),
        name=card_text.kind_name(kind),
        number=round_number if kind == Kind.MAIN else None,
        picture=picture,
    )
    return Markup(html)
