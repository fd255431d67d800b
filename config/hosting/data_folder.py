"""The folder that holds an instance's database, secret key and collected static files."""

import os
import secrets
import tempfile
from hashlib import sha256
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

DATABASE = "tercet.sqlite3"
KEY = "secret-key"
BACKUPS = "backups"
# Any command makes a key, even `help`. This file names that key until a site has used it.
_UNUSED = "secret-key-is-unused"


def of_user() -> Path:
    """The default folder of an installed Tercet."""
    return user_data_path("tercet", appauthor=False)


def open_data_folder(chosen: str, checkout: Path | None) -> Path:
    """Find the folder, and make it if it is new."""
    if chosen:
        # pathlib's own version raises for a loop of links.
        folder = Path(os.path.realpath(chosen))
    else:
        folder = checkout / "data" if checkout else of_user()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set TERCET_DATA_DIR to another."
        ) from None
    return folder


def has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def has_database(folder: Path) -> bool:
    # pathlib's own version raises for a folder of another user's.
    return os.path.isfile(folder / DATABASE)  # noqa: PTH113


def has_had_a_site(folder: Path) -> bool:
    has_used_key = (folder / KEY).exists() and not has_unused_key(folder)
    return has_used_key or any(folder.glob(f"{BACKUPS}/*.sqlite3"))


def has_unused_key(folder: Path) -> bool:
    try:
        return (folder / _UNUSED).read_bytes() == _digest(folder / KEY)
    except FileNotFoundError:
        return False


def _digest(file: Path) -> bytes:
    return sha256(file.read_bytes()).hexdigest().encode()


def mark_key_used(folder: Path) -> None:
    (folder / _UNUSED).unlink(missing_ok=True)


def stored_secret_key(folder: Path) -> str:
    path = folder / KEY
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
    path.with_name(_UNUSED).write_bytes(_digest(path))
