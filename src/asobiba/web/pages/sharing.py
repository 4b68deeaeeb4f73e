"""Links and QR codes for other devices."""

import segno
from markupsafe import Markup


def qr_code(url: str) -> Markup:
    svg = segno.make_qr(url).svg_inline(border=3, light="#fff", omitsize=True)
    return Markup(svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1))
