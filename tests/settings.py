"""The real settings, pointed at a scratch folder, with the slow parts swapped out."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("TERCET_")]:
    del os.environ[_name]
_scratch = os.environ["TERCET_DATA_DIR"] = tempfile.mkdtemp(prefix="tercet-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# The live server starts a thread for each connection, which would leave a database connection open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A database in memory would not lock as a real one does.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    # Nothing in it has to outlast a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
