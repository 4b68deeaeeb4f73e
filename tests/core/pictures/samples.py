"""Pictures and zips, as cameras, drawing programs and archivers make them."""

import io
import zipfile

from PIL import Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def painted(colour, kind="PNG", size=(60, 40)):
    return saved(Image.new("RGB", size, colour), kind)


def shown(copy):
    return Image.open(io.BytesIO(copy))


def svg(body, attributes='viewBox="0 0 10 10"', head=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{head}<svg {names} {attributes}>{body}</svg>".encode()


def zipped(files, encoding=None, method=zipfile.ZIP_DEFLATED):
    """With an `encoding`, the names are written in it, and nothing in the zip says so."""

    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(encoding), self.flag_bits

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(Unflagged(name) if encoding else name, data, method)
    return file.getvalue()
