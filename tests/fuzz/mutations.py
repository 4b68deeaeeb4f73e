"""Ways to spoil good input: its bytes, its words, its JSON values or the files of its zip."""

import io
import re
import zipfile

from tests.core.pictures.samples import zipped

NASTY_TEXTS = (
    *"\"'\\,;:/+-=<>.#%&{}[]()*?|~$@_ \t\n\r\0\x1b\x7f\x85\xa0\xad\u2028\u202e\u200b\ufeff\uffff",
    *"０９－ー−＋：／，、・≧≦÷＝○〇×牛鶏²½①㍉ßİǅ\u0301\u3099゛\ufdd0\ufdfa\ud83d🍖",
    *("", "0", "-0", "00", "1", "-1", "12", "13", "21", "1.0", "1.5", "1,0", "1e1", "1e999", "nan"),
    *("inf", "9" * 20, "9" * 400, "9" * 5000, "x" * 199, "x" * 201, "牛" * 150, "a " * 99, "٣"),
    *("{name}", "%s", "{{7*7}}", "<b>", "</style>", "&amp;", "=1+1", "'=1", "_x0041_", "..", "../"),
    *("true", "null", "no", "pit", "id", "kind", "skill", "main", "locked", "point", "copies"),
    *(
        "lead:",
        "rivals:",
        "held:",
        ">=",
        "once",
        "/round",
        "beef",
        "メイン",
        "激辛",
        "colours.toml",
    ),
)
NASTY_VALUES = (None, True, False, 0, -1, 2, 7, 1.5, 2**63, 10**400, 1e308, float("nan"), [], {})
_WORD = re.compile(r"[A-Za-z_]+|[0-9]+|\s+|.", re.DOTALL)


def nasty(rng, words=()):
    return rng.choice(words if words and rng.random() < 0.6 else NASTY_TEXTS)


def spoilt_text(rng, text, words=()):
    """A few of its words are replaced, added, dropped, repeated or typed another way."""
    parts = _WORD.findall(text) or [""]
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        at = rng.randrange(len(parts))
        old, new = parts[at], nasty(rng, words)
        wide = "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in old)
        others = (rng.choice(parts), old * rng.choice((2, 40)), old.upper(), f" {old} ", wide)
        parts[at] = rng.choice((new, new, old + new, new + old, "", *others))
    return "".join(parts)


def spoilt_bytes(rng, data):
    """Stretches of it are overwritten, put in or cut out. Now and then it is only noise."""
    if rng.random() < 0.05:
        return data[: rng.choice((0, 4, 8))] + rng.randbytes(rng.randrange(200))
    for _ in range(rng.choice((1, 1, 2, 8))):
        near_the_end = max(0, len(data) - rng.randrange(300))  # where a zip has its index
        start, size = rng.choice((rng.randint(0, len(data)), near_the_end)), rng.randint(1, 4)
        new = rng.choice((rng.randbytes(size), b"\xff" * size, bytes(size)))
        end = rng.choice((*[start + size] * 7, start, start + 30, len(data)))
        data = data[:start] + new + data[end:]
    return data


def spoilt_file(rng, data, words=()):
    """A text file, spoilt as text and saved in some encoding, or spoilt as bytes."""
    if rng.random() < 0.25:
        return spoilt_bytes(rng, data)
    encoding = rng.choice((*["utf-8"] * 6, "utf-8-sig", "utf-16", "cp932"))
    return spoilt_text(rng, data.decode(errors="replace"), words).encode(encoding, "replace")


def spoilt_value(rng, value, words=()):
    """Data as JSON holds it, with one place in it changed."""
    if rng.random() < 0.07 or not value or not isinstance(value, str | list | dict):
        return rng.choice((*NASTY_VALUES, nasty(rng, words), [value]))
    if isinstance(value, str):
        return spoilt_text(rng, value, words)
    is_object = isinstance(value, dict)
    pairs = list(value.items() if is_object else enumerate(value))
    at = rng.randrange(len(pairs))
    key, inner = pairs[at]
    changed = [(key, spoilt_value(rng, inner, words))]
    added = [pairs[at], (nasty(rng, words), inner)]
    pairs[at : at + 1] = rng.choice((*[changed] * 8, added, added[1:], []))
    return dict(pairs) if is_object else [inner for _key, inner in pairs]


def files_of(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def spoilt_zip(rng, archive, spoil):
    """Its own bytes are spoilt, or a file is renamed, or `spoil(name, data)` replaces one."""
    if rng.random() < 0.2:
        return spoilt_bytes(rng, archive)
    files = files_of(archive)
    name = rng.choice(list(files))
    if rng.random() < 0.1:
        files[spoilt_text(rng, name)[:500].encode(errors="replace").decode()] = files.pop(name)
    else:
        files[name] = spoil(name, files[name])
    return zipped({name.partition("\0")[0] or "?": data for name, data in files.items()})
