from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from config.common.requests import mark_as_move
from config.urls import urlpatterns as site_patterns


# As a move it skips the work before a page that would flatter the ratio.
@mark_as_move
@login_required
def nothing(request):
    return HttpResponse()


urlpatterns = [*site_patterns, path("nothing/", nothing)]
