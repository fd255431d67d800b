import logging

from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.hosting.versions import require_current

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        get_user_model().objects.exists()
        # Another machine may have migrated the database since this one started.
        require_current()
    except CommandError as error:
        logger.error("%s", error)
        message = "The database is for another version.\n"
        return HttpResponse(message, content_type="text/plain", status=503)
    except Error as error:
        logger.error("The database is down: %s", str(error).partition("\n")[0])
        return HttpResponse("The database is down.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
