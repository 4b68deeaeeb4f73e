"""How a benchmark that has targets ends."""

import sys


def report(headings, rows):
    """Print a Markdown table as its rows come, and exit with 1 if a target was missed.

    A row is its cells, and then whether it meets its target.
    """
    print(_line(headings), _line(["---"] * len(headings)), sep="\n")
    all_met = True
    for *cells, last, is_met in rows:
        print(_line([*cells, last if is_met else f"{last} (missed)"]), flush=True)
        all_met &= bool(is_met)
    sys.exit(0 if all_met else 1)


def _line(cells):
    return f"| {' | '.join(map(str, cells))} |"
