"""Lists what a program may rely on. A release and today's code are listed in the same way."""

import dataclasses
import inspect
import os
import re
import runpy
from enum import Enum
from importlib import import_module
from typing import get_origin
from unittest import mock

from django.apps import apps
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

# A recording may list more than this, which is all that docs/developers/interface.md promises.
PROMISED = {
    "games.engine": "DECK DRILLS MODES RULES_VERSION AlreadyFound GameOver MalformedClaim Mode "
    "NotACard NotASet NotOnBoard Table cards_ahead deal deal_script find_sets get_mode is_set "
    "third_card",
    "games.engine.patterns": "Pattern Chained Ultra",
    "games.engine.dealers": "FromStock Endless Puzzle",
    "games.errors": "LimitReached Refused",
    "games.models": "Game",
    "games.services.claims": "Outcome Verdict submit_claim",
    "games.services.lifecycle": "new_game start_game",
    "accounts.models": "User",
    "config.gunicorn": "bind timeout wsgi_app",
    "config.wsgi": "application",
}
MODELS = ("accounts.User", "games.Game")
# Of the engine's classes, only what docs/developers/engine.md shows.
ATTRIBUTES = {
    "games.engine.Table": "cards claim is_over sets",
    "games.engine.Mode": "board_size dealer deck key name pace pattern ranking rule target "
    "time_limit_ms",
}
_ADDRESS = re.compile(r" at 0x\w+")
_MODE_FIGURES = ("name", "board_size", "target", "time_limit_ms")

_COMMAND_LINES = (
    "backup a.sqlite3",
    "cleanup",
    "demo_data",
    "demo_data --players 3 --games 5 --remove",
    "import_sqlite a.sqlite3",
    "prepare",
    "restore a.sqlite3",
    "serve",
    "serve --host localhost --port 8123",
    "verify_games",
    "verify_games --rebuild",
)

# Each variable, a value for it, and the settings that it decides. The database and the key are
# listed apart, since their defaults come from TERCET_DATA_DIR, which every test here sets.
_VARIABLES = {
    "DATABASE_URL": ("postgres://club@localhost/cards", ""),
    "TERCET_DEBUG": ("on", "DEBUG"),
    "TERCET_EMAIL_URL": (
        "smtp+tls://club:word@localhost?from=club@example.org",
        "EMAIL_HOST EMAIL_PORT EMAIL_HOST_USER EMAIL_HOST_PASSWORD EMAIL_USE_TLS "
        "DEFAULT_FROM_EMAIL",
    ),
    "TERCET_MIN_FIND_MS": ("450", "TERCET_MIN_FIND_MS"),
    "TERCET_RATE_LIMITS": ("off", "TERCET_RATE_LIMITS"),
    "TERCET_SECRET_KEY": ("a key", ""),
    "TERCET_SITE_URL": (
        "https://tercet.example.org",
        "ALLOWED_HOSTS CSRF_TRUSTED_ORIGINS SECURE_SSL_REDIRECT",
    ),
    "TERCET_TIME_ZONE": ("Europe/Paris", "TIME_ZONE"),
    "TERCET_TRUSTED_PROXY": ("127.0.0.1,127.0.1.0/24", "TERCET_TRUSTED_PROXY"),
}
# Sessions and passwords in the database depend on these.
_STORED_PATHS = "AUTH_USER_MODEL AUTHENTICATION_BACKENDS PASSWORD_HASHERS SESSION_ENGINE"


def promised_part(recorded):
    """What a release's recording says of the names that are promised."""
    names = {f"{path}.{name}" for path, listed in PROMISED.items() for name in listed.split()}
    return recorded | {
        "names": {
            name: _promised_of(name, about)
            for name, about in recorded["names"].items()
            if name in names
        },
        "modes": {key: _pick(mode, _MODE_FIGURES) for key, mode in recorded["modes"].items()},
        "models": {label: recorded["models"][label] for label in MODELS},
        "routes": {route: {} for route in recorded["routes"]},
    }


def _promised_of(name, about):
    if name.startswith("games.engine") and "attributes" in about:
        return {"attributes": _pick(about["attributes"], ATTRIBUTES.get(name, "").split())}
    if name.endswith(".new_game"):
        # No release's docs showed `keep`.
        return {"parameters": [one for one in about["parameters"] if one["name"] != "keep"]}
    return about


def describe():
    return {
        "names": dict(_names()),
        "modes": _modes(),
        "models": _models(),
        "routes": dict(_routes(get_resolver())),
        "commands": {line: _parsed(*line.split()) for line in _COMMAND_LINES},
        "settings": _settings(),
    }


def _names():
    for path, names in PROMISED.items():
        for name in names.split():
            thing = getattr(import_module(path), name)
            # The version is meant to rise.
            yield f"{path}.{name}", {} if name == "RULES_VERSION" else _about(thing)


def _about(thing):
    if isinstance(thing, str | int | tuple):
        return {"value": repr(thing)}
    if inspect.isclass(thing):
        return _about_class(thing)
    if callable(thing) and not get_origin(thing):
        return {"parameters": parameters(thing)}
    return {}


def _about_class(cls):
    if issubclass(cls, Enum):
        return {"members": {member.name: member.value for member in cls}}
    if issubclass(cls, Exception):
        return {"caught as": {base.__name__: True for base in cls.__mro__}}
    if not (cls.__module__.startswith("games.engine") or dataclasses.is_dataclass(cls)):
        return {}
    about = {"parameters": parameters(cls)}
    if cls.__module__ != "games.engine.dealers":
        fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
        names = sorted({*dir(cls), *(field.name for field in fields)})
        about["attributes"] = {
            name: _about(member) if inspect.isroutine(member := getattr(cls, name, None)) else {}
            for name in names
            if not name.startswith("_")
        }
    return about


def parameters(function):
    return [
        {"name": one.name, "kind": one.kind.name}
        | ({} if one.default is one.empty else {"default": _ADDRESS.sub("", repr(one.default))})
        for one in inspect.signature(function).parameters.values()
    ]


def _modes():
    return {
        key: {name: getattr(mode, name, "gone") for name in _MODE_FIGURES}
        for key, mode in import_module("games.engine").MODES.items()
    }


def _models():
    models = map(apps.get_model, MODELS)
    return {
        model._meta.label: {
            "table": model._meta.db_table,
            "fields": {field.name: _about_field(field) for field in model._meta.get_fields()},
            "required": [field.name for field in model._meta.fields if _is_required(field)],
        }
        for model in models
    }


def _about_field(field):
    about = {"type": field.get_internal_type()}
    if field.is_relation:
        return about | {"to": field.related_model._meta.label}
    return about | {"choices": {value: True for value, _ in field.flatchoices}}


def _is_required(field):
    has_default = field.has_default() or field.has_db_default()
    return not (has_default or field.null or field.blank or field.generated)


def _routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + re.sub(r"<[^>]*>", "<>", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from _routes(entry, route)
        elif "(" not in route:
            yield f"/{route}", {}


def _parsed(name, *arguments):
    parser = load_command_class(get_commands()[name], name).create_parser("tercet", name)
    of_django = vars(BaseCommand().create_parser("tercet", name).parse_args([]))
    options = vars(parser.parse_args(arguments))
    return {option: str(value) for option, value in options.items() if option not in of_django}


def _settings():
    decided = " ".join(names for _, names in _VARIABLES.values()).split()
    file = import_module("config.settings").__file__
    usual = runpy.run_path(file)
    with mock.patch.dict(os.environ, {name: value for name, (value, _) in _VARIABLES.items()}):
        chosen = runpy.run_path(file)
    database = chosen["DATABASES"]["default"]
    return {
        "by default": _pick(usual, decided + _STORED_PATHS.split()),
        "with every variable set": _pick(chosen, [*decided, "SECRET_KEY"])
        | _pick(database, ["ENGINE", "HOST", "NAME", "USER"]),
    }


def _pick(settings, names):
    """A list is given as keys, since it may grow."""
    values = {name: settings[name] for name in names if name in settings}
    return {
        name: dict.fromkeys(map(str, value), True) if isinstance(value, list | tuple) else value
        for name, value in values.items()
    }
