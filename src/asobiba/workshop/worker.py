"""The process that performs one task, so that compiling and drawing never hold the server's GIL.

Its input is the pickled order, then one byte to cancel. The input's end means that the server is
gone. Its output is pickled messages: `(fraction, seconds left)` any number of times, and then an
`Outcome`, the text of a refusal, or `None` if it was cancelled with nothing to show.
"""

import os
import pickle
import signal
import sys
import threading
from typing import BinaryIO

from asobiba.core.garbage import collect_seldom


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's, and it ends us
    collect_seldom()
    orders, messages = private_pipes()
    language, task, viewer, facts = pickle.load(orders)
    cancelled = threading.Event()
    threading.Thread(target=_listen, args=[orders.fileno(), cancelled], daemon=True).start()

    from asobiba.core.errors import InvalidSetup
    from asobiba.core.language import speaking
    from asobiba.lab.running import Cancelled, Control

    def send(message: object) -> None:
        pickle.dump(message, messages)
        messages.flush()

    control = Control(progress=lambda now: send(tuple(now)), cancelled=cancelled.is_set)
    try:
        with speaking(language):
            send(task.perform(control, viewer, facts))
    except Cancelled:
        send(None)
    except InvalidSetup as error:
        send(str(error))


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams, where a library's print would corrupt them."""
    orders, messages = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    return orders, messages


def _listen(orders: int, cancelled: threading.Event) -> None:
    while os.read(orders, 1):
        cancelled.set()
    os._exit(0)


if __name__ == "__main__":
    main()
