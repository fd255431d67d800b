import shutil
from pathlib import Path


def chromium_path(playwright):
    """The headless shell comes first, since it opens a page in a fraction of the time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    on_path = map(shutil.which, names)
    candidates = (*on_path, playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)
