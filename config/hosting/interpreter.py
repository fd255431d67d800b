"""Python, tuned so that claims stay quick beside slow pages."""

import gc
import sys


def tune_for_serving() -> None:
    """Call this once the application is loaded."""
    # A claim gives up the GIL at each query, and by default waits 5 ms to win it back from a page.
    sys.setswitchinterval(0.0005)
    # What is loaded by now stays, so collections need not walk it, and stop everyone, again.
    gc.freeze()
    # At this threshold most collections take a millisecond or two, and full ones are rare.
    gc.set_threshold(2_500)
