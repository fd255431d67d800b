from collections.abc import Iterator
from typing import Any

from django.contrib.staticfiles import apps
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

OUR_SCRIPTS = tuple(
    f"{app}/js/" for app in ("accounts", "challenges", "clubs", "games", "home", "training")
)


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx bundles htmx 4 and extensions that go unused, and whose imports do not resolve.
    ignore_patterns = [*apps.StaticFilesConfig.ignore_patterns, "ext", "htm*-4*.js"]  # noqa: RUF012


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, compressed files, with the hashes written into the imports of ES modules too."""

    support_js_module_import_aggregation = True

    def post_process(
        self, paths: dict[str, tuple[Storage, str]], dry_run: bool = False, **options: Any
    ) -> Iterator[Any]:
        """Minify Tercet's own scripts first, so that each hash is of what a browser gets."""
        scripts = [] if dry_run else [name for name in paths if name.startswith(OUR_SCRIPTS)]
        for name in scripts:
            source, path = paths[name]
            with source.open(path) as script:
                minified = ContentFile(jsmin(script.read()))
            self.delete(name)
            paths[name] = (self, self.save(name, minified))
        yield from super().post_process(paths, dry_run=dry_run, **options)
