from django.contrib.staticfiles import apps
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx bundles htmx 4 and extensions that go unused, and whose imports do not resolve.
    ignore_patterns = [*apps.StaticFilesConfig.ignore_patterns, "ext", "htm*-4*.js"]  # noqa: RUF012


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, compressed files, with the hashes written into the imports of ES modules too."""

    support_js_module_import_aggregation = True
