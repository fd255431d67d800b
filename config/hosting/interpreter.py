"""Python, tuned so that claims stay quick beside slow pages."""

import ctypes
import gc
import sys

_PR_SET_TIMERSLACK = 29
_PATIENCE_NS = 5_000_000


def tune_for_serving() -> None:
    """Call it once the application is loaded."""
    # A claim gives up the GIL at each query, and by default waits 5 ms to win it back from a page.
    sys.setswitchinterval(0.0001)
    # What is loaded by now stays, so collections need not walk it, and stop everyone, again.
    gc.freeze()
    # Most collections then take a millisecond or two, and full ones are rare.
    gc.set_threshold(2_500)


def give_way() -> None:
    """Make this thread slow to take the GIL from others. Only Linux can.

    A thread demands the GIL when its wait for it times out. Python has one timeout for all threads,
    but Linux lets a thread's own timers run late.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_TIMERSLACK, ctypes.c_ulong(_PATIENCE_NS))
