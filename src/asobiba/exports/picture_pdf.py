"""A PDF with one picture on each page, and the page's cut marked as its trim box.

A browser's own PDF will not do for a print shop: it rounds the page's size, draws patterns at
72 dpi, and has no trim box.
"""

from collections.abc import Sequence

from asobiba.exports.order import MM_AN_INCH, CardSize

_POINTS_A_MM = 72 / MM_AN_INCH


def picture_pdf(jpegs: Sequence[bytes], size: CardSize) -> bytes:
    """Each picture is RGB, and has the size's `pixels`."""
    bleed = size.bleed * _POINTS_A_MM
    width, height = (side * _POINTS_A_MM for side in size.with_bleed)
    whole = f"[0 0 {width:.3f} {height:.3f}]"
    cut = f"[{bleed:.3f} {bleed:.3f} {width - bleed:.3f} {height - bleed:.3f}]"
    numbers = range(4, 4 + 2 * len(jpegs), 2)  # of the pages, each followed by its picture
    pages = " ".join(f"{number} 0 R" for number in numbers)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(jpegs)} /Kids [{pages}] >>".encode(),
        _stream("", f"q {width:.3f} 0 0 {height:.3f} 0 0 cm /Side Do Q".encode()),
    ]
    for number, jpeg in zip(numbers, jpegs, strict=True):
        page = (
            f"<< /Type /Page /Parent 2 0 R /MediaBox {whole} /BleedBox {whole} /TrimBox {cut} "
            f"/Contents 3 0 R /Resources << /XObject << /Side {number + 1} 0 R >> >> >>"
        )
        picture = (
            f"/Type /XObject /Subtype /Image /Width {size.pixels[0]} /Height {size.pixels[1]} "
            "/ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode"
        )
        objects += [page.encode(), _stream(picture, jpeg)]
    return _file(objects)


def _stream(entries: str, data: bytes) -> bytes:
    return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (entries.encode(), len(data), data)


def _file(objects: Sequence[bytes]) -> bytes:
    """The objects are numbered from 1, and the first is the catalogue."""
    file = bytearray(b"%PDF-1.4\n%\xff\xff\xff\xff\n")
    index = bytearray(b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1))
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
    return bytes(file + index + trailer % (len(objects) + 1, len(file)))
