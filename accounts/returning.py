"""Signing up or in leads back to the page that the visitor came from."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode, urlsplit, urlunsplit

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse
from django.utils.http import url_has_allowed_host_and_scheme

_ACCOUNT_PAGES = "/accounts/"
_WAYS_IN_AND_OUT = tuple(
    f"{_ACCOUNT_PAGES}{page}/"
    for page in ("login", "signup", "logout", "inactive", "password/reset")
)


def is_on_site(request: HttpRequest, url: str) -> bool:
    return url_has_allowed_host_and_scheme(url, request.get_host())


def may_return_to(request: HttpRequest, url: str) -> bool:
    """Whether this is a URL on this site that is of use to someone who has just signed in."""
    return is_on_site(request, url) and not urlsplit(url).path.startswith(_WAYS_IN_AND_OUT)


def _page(request: HttpRequest, url: str) -> str:
    """The path and query of one of this site's pages. Empty for an account page or another site."""
    if not may_return_to(request, url):
        return ""
    parts = urlsplit(url)
    if not parts.path.startswith("/") or parts.path.startswith((_ACCOUNT_PAGES, "//")):
        return ""
    return urlunsplit(("", "", parts.path, parts.query, ""))


def _referrer(request: HttpRequest) -> str:
    return _page(request, request.headers.get("Referer", ""))


def _page_with_form(request: HttpRequest) -> str:
    """A form's own URL may take nothing but a POST. Its page is one level up, or else Home.

    The referrer is the form's own URL once the form has been refused before.
    """
    parent = request.path.rstrip("/").rpartition("/")[0] + "/"
    came_from = urlsplit(_referrer(request)).path
    return parent if came_from in {parent, request.path} and is_valid_path(parent) else "/"


def query_for(page: str) -> str:
    return f"?{urlencode({'next': page}, safe='/')}" if page else ""


def return_query(request: HttpRequest) -> str:
    """What a link to Sign in or Sign up ends with, on the page that answers this request."""
    if request.path.startswith(_ACCOUNT_PAGES):
        asked = request.POST.get("next") or request.GET.get("next", "")
        return query_for(asked if may_return_to(request, asked) else "")
    if request.method == "POST":
        return query_for(_page_with_form(request))
    return query_for(_page(request, request.get_full_path()))


def language_query(request: HttpRequest) -> str:
    """The same for the link to the choice of language, which leads back to an account page too."""
    if request.path == reverse("language"):
        return query_for(request.GET.get("next", ""))
    if request.path.startswith(_ACCOUNT_PAGES):
        return query_for(request.path + return_query(request))
    return return_query(request)


def returns_to_referrer(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Fill in `next` for a link that has none, such as one in the middle of a sentence.

    The referrer also has the newer query, where htmx has changed it since the link was drawn.
    """

    @wraps(view)
    def fill_in(request: HttpRequest) -> HttpResponseBase:
        asked, referrer = request.GET.get("next", ""), _referrer(request)
        is_better = referrer != asked and asked.partition("?")[0] in {"", urlsplit(referrer).path}
        if request.method == "GET" and referrer and is_better:
            return redirect(request.path + query_for(referrer))
        return view(request)

    return fill_in
