from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from config.urls import urlpatterns as site_patterns

urlpatterns = [*site_patterns, path("nothing/", login_required(lambda request: HttpResponse()))]
