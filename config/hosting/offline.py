"""The service worker, and the page that it shows while the server is out of reach."""

import json
from base64 import b64encode
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_DAY_S = 24 * 60 * 60


@require_safe
@cache_control(private=True, max_age=_DAY_S)
def service_worker(request: HttpRequest, language: str) -> HttpResponse:
    """Its page needs no other file, so no upgrade of the site can leave that page half there.

    Each language has its own address, so a page in a new language installs a new worker.
    """
    if language not in dict(settings.LANGUAGES):
        raise Http404
    worker = render_to_string("offline/worker.js", {"page": json.dumps(_page(language))})
    return HttpResponse(worker, content_type="text/javascript; charset=utf-8")


def _page(language: str) -> dict[str, object]:
    style, script = render_to_string("offline/page.css"), render_to_string("offline/return.js")
    with translation.override(language):
        context = {"language": language, "style": style, "script": script}
        html = render_to_string("offline/page.html", context)
    policy = (
        f"default-src 'none'; style-src {_hash_of(style)}; script-src {_hash_of(script)}; "
        "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    )
    headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy}
    return {"html": html, "headers": headers}


def _hash_of(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
