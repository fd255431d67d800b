"""How the Python processes that serve Tercet are tuned, and how they end."""

import gc
import multiprocessing
import os
import sys
from threading import Thread


def tune_for_serving() -> None:
    """Keep claims quick beside slow pages. Call this once the application is loaded."""
    # A claim gives up the GIL at each query, and by default waits 5 ms to win it back from a page.
    sys.setswitchinterval(0.0005)
    # What is loaded by now stays, so collections need not walk it, and stop everyone, again.
    gc.freeze()
    # At this threshold most collections take a few milliseconds, and full ones are rare.
    gc.set_threshold(10_000)


def exit_with_parent() -> None:
    """A parent that is killed cannot stop its children, which would keep the port or a lock."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
