"""The folder that holds an instance's database, secret key and collected static files."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def open_data_folder(chosen: str, checkout: Path | None) -> Path:
    """Find the folder, and make it if it is new."""
    if chosen:
        # pathlib's own version raises for a loop of links.
        folder = Path(os.path.realpath(chosen))
    else:
        folder = checkout / "data" if checkout else user_data_path("tercet", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set TERCET_DATA_DIR to another."
        ) from None
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_secret_key(path)
        key = path.read_text(errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the key file {path}: {error.strerror}.") from None
    if not key:
        raise ImproperlyConfigured(f"The key file {path} is empty. Delete it to get a new key.")
    return key


def _create_secret_key(path: Path) -> None:
    # Workers that start together must agree on one key: a link appears whole, and only once.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
