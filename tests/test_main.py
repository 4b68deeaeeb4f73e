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


def test_ctrl_c_at_the_very_start_is_quiet():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED, "--version"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
