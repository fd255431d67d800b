from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def with_words(request: HttpRequest) -> HttpResponse:
    return redirect("account_login")


def with_link(request: HttpRequest, key: str) -> HttpResponse:
    return redirect("account_login")
