import os
import re
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application

from config.hosting.sqlite_files import mark_in_use

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_CODEC_PARAMETER = re.compile(r";(?:\s*charset|[^;=*]*\*)[^;]*", re.IGNORECASE)

_django = get_wsgi_application()
_in_use = mark_in_use()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    """Read every request as UTF-8.

    Django uses any codec that Content-Type names, before the first middleware. Some crash it.
    """
    if content_type := environ.get("CONTENT_TYPE"):
        environ["CONTENT_TYPE"] = _CODEC_PARAMETER.sub("", content_type)
    return _django(environ, start_response)
