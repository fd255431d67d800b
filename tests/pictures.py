import struct
from pathlib import Path
from urllib.parse import urlsplit

from django.contrib.staticfiles import finders


def size_of(url):
    """The size of the PNG at a static address, such as "192x192"."""
    png = Path(finders.find(urlsplit(url).path.removeprefix("/static/"))).read_bytes()
    assert png.startswith(b"\x89PNG")
    return "{}x{}".format(*struct.unpack(">II", png[16:24]))
