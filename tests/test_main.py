import subprocess
import sys

# Ctrl-C comes while the commands are being imported, however fast the machine is.
INTERRUPTED = """
import runpy, sys

class Interrupting:
    def find_spec(name, *_rest):
        if name == "typer":
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupting)
runpy.run_module("asobiba", run_name="__main__")
"""

# A server that is stopped just after its start has a thread inside LLVM.
STILL_AT_WORK = """
import atexit, sys, threading
from asobiba import __main__, cli

class TornDown:
    def __del__(self, write=sys.stdout.write):
        write("torn down")

def command():
    sys.library = TornDown()
    threading.Thread(target=threading.Event().wait, daemon=True).start()
    atexit.register(print, "tidied up", end="")
    sys.exit(3)

cli.main = command
__main__.main()
"""


def test_ctrl_c_at_the_very_start_is_quiet():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, "--version"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_nothing_is_torn_down_under_a_thread_that_is_still_at_work():
    done = subprocess.run([sys.executable, "-c", STILL_AT_WORK], capture_output=True)
    assert (done.returncode, done.stdout) == (3, b"tidied up")
