from http import HTTPStatus

from config.common.requests import HtmxRequest
from games.presenters.paging import Paging


def status_of_page(request: HtmxRequest, paging: Paging) -> HTTPStatus:
    """Past the end a player sees the last page, and a script gets the 404 that it stops at.

    htmx would show nothing of a 404.
    """
    return HTTPStatus.NOT_FOUND if paging.past_the_end and not request.htmx else HTTPStatus.OK
