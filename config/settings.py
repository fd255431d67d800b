"""The one settings module. docs/hosts/settings.md lists what the environment can change."""

from pathlib import Path
from socket import AddressFamily
from typing import Any
from wsgiref.headers import Headers

import django_stubs_ext

from config import environment as env
from config.accounts import *  # noqa: F403
from config.hosting.data_folder import DATABASE, open_data_folder, stored_secret_key

# This lets generic classes such as `ModelAdmin[Game]` take their type arguments at run time.
django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates inside this package; a checkout keeps them at the top level.
_CHECKOUT = None if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Tercet's own

TERCET_DATA_DIR = open_data_folder(env.folder("TERCET_DATA_DIR"), _CHECKOUT)
TERCET_SITE = env.site("TERCET_SITE_URL")
TERCET_SITE_NAME = env.line("TERCET_SITE_NAME", longest=40, default="Tercet")
TERCET_CONTACT = env.line("TERCET_CONTACT", longest=100)
TERCET_TRUSTED_PROXY = env.networks("TERCET_TRUSTED_PROXY")
TERCET_TRUST_REQUEST_START = env.proxy_switch("TERCET_TRUST_REQUEST_START", TERCET_TRUSTED_PROXY)
TERCET_MAIL = env.mail("TERCET_EMAIL_URL", TERCET_SITE)
TERCET_MIN_FIND_MS = env.milliseconds("TERCET_MIN_FIND_MS", default=700)
TERCET_RATE_LIMITS = env.switch("TERCET_RATE_LIMITS", default=True)
TERCET_SIGNUPS = env.choice("TERCET_SIGNUPS", ("open", "invite", "off"), default="open")
TERCET_LOCK_WAIT_S = env.DATABASE_WAIT_S
# `serve` sets this when it listens on every interface. IPv6 takes in IPv4 too.
TERCET_NETWORK_FAMILY: AddressFamily | None = None
# `serve` sets this to the number of daily backups that it keeps, which is none on PostgreSQL.
TERCET_DAILY_BACKUPS = 0

# Core

DEBUG = env.switch("TERCET_DEBUG", default=False)
SECRET_KEY = env.secret("TERCET_SECRET_KEY") or stored_secret_key(TERCET_DATA_DIR)
TIME_ZONE = env.time_zone("TERCET_TIME_ZONE")
LANGUAGE_CODE = "en-gb"
# Each is named in itself, for those who cannot read the one on show.
LANGUAGES = [(LANGUAGE_CODE, "English"), ("de", "Deutsch"), ("es", "Español")]
LOCALE_PATHS = [_PACKAGE / "locale"]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

INSTALLED_APPS = [
    "config.hosting.apps.HostingConfig",
    "accounts",
    "games",
    "games.challenges",
    "games.clubs",
    "games.daily",
    "games.home",
    "games.learning",
    "games.paper",
    "games.training",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "config.hosting.staticfiles.StaticFilesConfig",
    "django.forms",
]

MIDDLEWARE = [
    # Error pages read `request.htmx`, so this comes before all that can fail.
    "django_htmx.middleware.HtmxMiddleware",
    # The headers that govern a page would be a large part of each small script and style.
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.security.SecurityMiddleware",
    # This needs no database, so every error page is at least in the browser's language.
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.hosting.middleware.guard",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.follow_player",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.middleware.SettleOverdueGames",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(_CHECKOUT or _PACKAGE) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.viewer",
                "accounts.context_processors.way_back",
                "games.clubs.context_processors.signed_in_pupil",
            ],
        },
    },
]
FORM_RENDERER = "config.rendering.FormRenderer"

# Storage

DATABASES = {
    "default": env.database("DATABASE_URL", default_file=TERCET_DATA_DIR / DATABASE),
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The cache holds rate limits and the marks of repeated forms, which every process must share.
CACHES = {
    "default": {
        "BACKEND": "config.hosting.rate_limits.RateLimitCache",
        "LOCATION": "rate_limits",
        # Each write deletes what has expired. Culling a full table would drop live counts.
        "OPTIONS": {"MAX_ENTRIES": 1_000_000},
    },
    # For figures that each process can work out again, so that a page need not write to keep them.
    "local": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

STATIC_URL = "/static/"
STATIC_ROOT = TERCET_DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "config.hosting.staticfiles.StaticStorage"}}
WHITENOISE_ALLOW_ALL_ORIGINS = False


def WHITENOISE_ADD_HEADERS_FUNCTION(headers: Headers, path: str, url: str) -> None:
    """Static files are answered before SecurityMiddleware, which adds this to all else."""
    headers["X-Content-Type-Options"] = "nosniff"


# Security

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_FAILURE_VIEW = "config.common.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

if TERCET_SITE:
    ALLOWED_HOSTS.append(TERCET_SITE.host)
    CSRF_TRUSTED_ORIGINS = [TERCET_SITE.origin]

if TERCET_SITE and TERCET_SITE.is_https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = TERCET_SITE.origin.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for `includeSubDomains` and `preload`, which would bind the host's other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600

if TERCET_MAIL:
    EMAIL_HOST, EMAIL_PORT = TERCET_MAIL.host, TERCET_MAIL.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = TERCET_MAIL.user, TERCET_MAIL.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = TERCET_MAIL.use_tls, TERCET_MAIL.use_ssl
    DEFAULT_FROM_EMAIL = TERCET_MAIL.sender
    EMAIL_TIMEOUT = 5

# Django logs errors only by mail when DEBUG is off. Send them to stderr instead.
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
