import gc
import sys


def tune_for_serving() -> None:
    """Keep claims quick beside slow pages. Call it once the application is loaded."""
    # A claim gives up the GIL at each query, and by default waits 5 ms to win it back from a page.
    sys.setswitchinterval(0.0001)
    # What is loaded by now stays, so collections need not walk it, and stop everyone, again.
    gc.freeze()
    gc.set_threshold(20_000)
