"""How long `asobiba print` takes to export a card set in each format. The target is 30 s.

    python benchmarks/exports.py [--cards cookoff] [--lang ja] [--keep FOLDER] [FORMAT ...]

Processor time is the command's and the browser's together.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

FORMATS = {
    "pdf": ["--backs", "-o", "sheets.pdf"],
    "shop": ["--for", "shop", "-o", "shop.zip"],
    "udonarium": ["--for", "udonarium", "-o", "udonarium.zip"],
    "tts": ["--for", "tts", "-o", "tts.zip"],
}


def timed(command, folder):
    """Seconds on the clock and of processor time. Nothing waits for a browser's processes, so the
    system does not add theirs to ours, and they are watched instead.
    """
    start, used = time.perf_counter(), {}
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            for each in [process, *process.children(recursive=True)]:
                used[each.pid] = sum(each.cpu_times()[:2])
        time.sleep(0.1)
    if process.returncode:
        sys.exit(process.returncode)
    return time.perf_counter() - start, sum(used.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=list(FORMATS))
    parser.add_argument("--cards", default="cookoff")
    parser.add_argument("--lang", default="ja")
    parser.add_argument("--keep", type=Path, help="a folder to leave the files in")
    given = parser.parse_args()
    command = [sys.executable, "-m", "asobiba", "print", "bbqp"]
    command += ["--cards", given.cards, "--lang", given.lang]
    print("| format | seconds | processor seconds | MB |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        for name in given.formats:
            seconds, processor = timed([*command, *FORMATS[name]], folder)
            megabytes = (folder / FORMATS[name][-1]).stat().st_size / 1e6
            print(f"| {name} | {seconds:.1f} | {processor:.1f} | {megabytes:.1f} |", flush=True)


if __name__ == "__main__":
    main()
