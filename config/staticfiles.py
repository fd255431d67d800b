from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hashed, compressed files, with the hashes written into the imports of ES modules too."""

    support_js_module_import_aggregation = True
