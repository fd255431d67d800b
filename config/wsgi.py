import os

from django.core.wsgi import get_wsgi_application

from config.sqlite_files import mark_in_use

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()
_in_use = mark_in_use()
