import json
import sys
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests.hosting.conftest import bytecode, new_database, postgres  # noqa: F401
from tests.hosting.servers import ROOT, Instance

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("releases/*/story.json"))
assert RELEASES, "Without a recorded release, every test here would be skipped."


class Revisited(Instance):
    def report(self, name):
        file = self.folder.parent / f"{name}.json"
        self.run(name, file)
        return json.loads(file.read_text())


@dataclass
class Release:
    """What `make.py` recorded."""

    folder: Path

    @property
    def data(self):
        return self.folder / "data"

    def corrections(self, kind):
        """What the release got wrong: `where` it showed that, or the `sql` that mends its rows."""
        listed = self.folder / "corrections.json"
        return (
            [one for one in json.loads(listed.read_text()) if kind in one]
            if listed.exists()
            else []
        )

    def recorded(self, name):
        """What the release showed, corrected: a fact `is` another, or a list is `without` some."""
        records = {name: json.loads((self.folder / f"{name}.json").read_text())}
        for correction in self.corrections("where"):
            *path, last = correction["where"]
            if path[0] != name:
                continue
            parent = reduce(getitem, path, records)
            if "without" in correction:
                for fact in correction["without"]:
                    parent[last].remove(fact)
            else:
                parent[last] = correction["is"]
        return records[name]

    def instance(self, data_folder, **settings):
        """Today's code, at the moment of the recording."""
        program = (sys.executable, "-m", "tests.upgrade.revisit", str(self.folder))
        return Revisited(data_folder, {"PYTHONPATH": str(ROOT)} | settings, program)


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return Release(request.param)
