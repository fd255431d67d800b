"""The game page loads many small scripts and styles, whose headers would be a quarter of it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

_NEEDLESS = (
    # These govern a page. What a script or a style may load is set by the page that uses it.
    "Content-Security-Policy",
    "Cross-Origin-Opener-Policy",
    "Referrer-Policy",
    # Only this site's pages use them.
    "Access-Control-Allow-Origin",
    # A file with a hash in its name never changes, so no browser asks whether it has.
    "ETag",
    "Last-Modified",
)


def trim_asset_headers(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_hashed = "immutable" in response.get("Cache-Control", "")
        if is_hashed and request.path.endswith((".css", ".js")):
            for name in _NEEDLESS:
                del response[name]
        return response

    return middleware
