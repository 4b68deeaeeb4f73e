import os
import subprocess
import sys
from contextlib import suppress

import psutil

from tests.serving import wait_until

SERVER = "from asobiba.tables.warming import *; Compilers().compile('bbqp', STRONG)"


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_compiler_ends_when_its_server_is_killed(tmp_path):
    environment = os.environ | {"ASOBIBA_CACHE": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", SERVER], env=environment) as server:
        try:
            (compiler,) = wait_until(
                lambda: [
                    child
                    for child in psutil.Process(server.pid).children()
                    if not has_ended(child) and "asobiba.tables.precompile" in child.cmdline()
                ]
            )
        finally:
            server.kill()
    try:
        wait_until(lambda: has_ended(compiler))
    finally:
        with suppress(psutil.NoSuchProcess):
            compiler.kill()
    assert not list(tmp_path.glob("*/*/bbqp-hard"))
