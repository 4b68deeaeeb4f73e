"""Writes the standard rulebooks into docs/rules/, for those who read the repository."""

from pathlib import Path

from asobiba import Match
from asobiba.core.language import LANGUAGES, speaking
from asobiba.games import GAME_IDS
from asobiba.render.rulebook import rulebook_markdown

FOLDER = Path(__file__).parent.parent / "docs" / "rules"
NOTICE = "<!-- Written by scripts/rulebooks.py. Edit render/rulebooks/, then run it. -->"


def pages() -> dict[Path, str]:
    written = {}
    for language in LANGUAGES:
        with speaking(language):
            for game in GAME_IDS:
                text = rulebook_markdown(Match(game))
                written[FOLDER / f"{game}.{language}.md"] = f"{NOTICE}\n\n{text}\n"
    return written


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
