import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import apps, finders
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

_MINIFIERS = {".css": cssmin, ".js": jsmin}
_OF_LIBRARIES = ("account/", "admin/", "django_htmx/")


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx bundles htmx 4 and extensions that go unused, and whose imports do not resolve.
    ignore_patterns = [*apps.StaticFilesConfig.ignore_patterns, "ext", "htm*-4*.js"]  # noqa: RUF012


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, compressed files, with the hashes written into the imports of ES modules too."""

    support_js_module_import_aggregation = True

    def post_process(
        self, paths: dict[str, tuple[Storage, str]], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        """Minify Tercet's own files first, so that each hash is of what a browser gets."""
        for name, (source, path) in paths.items():
            minify = _MINIFIERS.get(Path(name).suffix)
            if minify and not dry_run and not name.startswith(_OF_LIBRARIES):
                with source.open(path) as file:
                    minified = ContentFile(minify(file.read()))
                self.delete(name)
                paths[name] = (self, self.save(name, minified))
        yield from super().post_process(paths, dry_run=dry_run, **options)


def collect_if_changed() -> None:
    """Minifying and compressing would otherwise be most of the time that `serve` takes to start."""
    record = settings.STATIC_ROOT / "fingerprint"
    if not (record.exists() and record.read_bytes() == _fingerprint(record)):
        call_command("collectstatic", interactive=False, verbosity=0)
        record.write_bytes(_fingerprint(record))


def _fingerprint(record: Path) -> bytes:
    """Of the sources, of this code, and of what was collected, in case some of that is lost."""
    sources = {
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(StaticFilesConfig.ignore_patterns)
    }
    collected = {file for file in record.parent.rglob("*") if file.is_file()} - {record}
    digest = hashlib.sha256()
    for file in [Path(__file__), *sorted(sources), *sorted(collected)]:
        digest.update(file.name.encode(errors="replace") + file.read_bytes())
    return digest.digest()
