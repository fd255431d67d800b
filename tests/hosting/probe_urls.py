"""The site's routes, and some more that show how the server treats a request and its reply."""

import os
import time

from django.conf import settings
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from config.urls import urlpatterns as site_patterns


@csrf_exempt
def echo(request):
    return JsonResponse(
        {
            "body": request.body.decode(),
            "address": request.META["REMOTE_ADDR"],
            "scheme": request.scheme,
            "worker": os.getpid(),
        }
    )


def download(request, megabytes):
    """It streams as the exports do, at a size that would take thousands of games."""
    return StreamingHttpResponse(b"x" * 2**16 for _ in range(megabytes * 16))


def numbers(request):
    """A download in which a piece that is lost, repeated or moved would show."""
    return StreamingHttpResponse(f"{number}\n" for number in range(50_000))


def broken_download(request):
    def chunks():
        yield b"The first rows"
        raise RuntimeError("The rest cannot be read.")

    return StreamingHttpResponse(chunks())


def stuck(request):
    """It holds its thread until the data folder has a file named `release`."""
    while not (settings.TERCET_DATA_DIR / "release").exists():
        time.sleep(0.02)
    return HttpResponse()


urlpatterns = [
    path("admin/stuck/", stuck),
    *site_patterns,
    path("echo/", echo),
    path("download/<int:megabytes>/", download),
    path("download/broken/", broken_download),
    path("download/numbers/", numbers),
    path("stuck/", stuck),
]
