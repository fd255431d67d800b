from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from config import __version__
from config.hosting.health import healthz
from config.hosting.offline import service_worker

admin.site.site_header = f"Tercet {__version__} admin"
admin.site.site_title = "Tercet admin"
admin.site.index_title = "Overview"
admin.site.enable_nav_sidebar = False

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.challenges.urls")),
    path("", include("games.clubs.urls")),
    path("daily/", include("games.daily.urls")),
    path("train/", include("games.training.urls")),
    path("accounts/", include("accounts.urls")),
    # The admin's own form has no rate limit, so admins sign in where everyone does.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    # A worker serves only the addresses under its own folder.
    path("service-worker-<slug:language>.js", service_worker, name="service_worker"),
]

handler400 = "config.common.errors.bad_request"
handler403 = "config.common.errors.forbidden"
handler404 = "config.common.errors.not_found"
handler500 = "config.common.errors.server_error"
