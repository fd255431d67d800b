"""Three days on a small site, which leave one of everything in its database."""

from datetime import UTC, datetime

from django.contrib.auth import get_user_model

from tests.upgrade import features, pages
from tests.upgrade.visitors import PASSWORD, Visitor

BEGINS = datetime(2026, 3, 9, 9, tzinfo=UTC)
MODES = ("classic", "sprint10", "sprint30", "blitz", "daily", "junior", "chain", "ultra")
EMAIL = "ada@example.org"
REASONS = {"void": "Played by a script <b>twice</b>", "approve": "Très rapide", "ban": "Rude name"}

_OWN_SETTINGS = {
    "theme": "dark",
    "colours": "custom",
    "colour_1": "#aa0000",
    "colour_2": "#006600",
    "colour_3": "#0000cc",
    "colour_marks": "on",
    "orientation": "sideways",
    "key_labels": "on",
    "hide_clock": "on",
    "sound": "on",
}
_USUAL_SETTINGS = _OWN_SETTINGS | {"theme": "light", "colours": "colour-blind"}


def play_out(clock):
    """Gives each visitor's cookies, the games by name, and the addresses of all else."""
    get_user_model().objects.create_superuser("admin", "", PASSWORD)
    people = {"admin": Visitor(clock).sign_in("admin"), "guest": Visitor(clock)}
    people["ada"] = Visitor(clock).sign_up("ada", EMAIL)
    people |= {name: Visitor(clock).sign_up(name) for name in ("Ben", "private", "banned")}
    people["ada"].submit("/accounts/settings/", _OWN_SETTINGS)
    people["private"].submit("/accounts/settings/", _USUAL_SETTINGS | {"is_private": "on"})
    people["guest"].submit("/accounts/settings/", _USUAL_SETTINGS)

    games = _first_day(people)
    people["ada"].wait(days=1)
    games |= _second_day(people)
    people["ada"].wait(days=1)
    of_features, kept = features.play_out(people)
    games |= of_features | _last_day(people)
    owners = {visitor: name for name, visitor in people.items()}
    return {
        "cookies": {name: visitor.cookies for name, visitor in people.items()},
        "features": kept,
        "games": {
            name: {"player": owners[play.visitor], "url": play.url, "mode": play.mode}
            | ({"found": play.found} if name.startswith("running") else {})
            for name, play in games.items()
        },
    }


def _first_day(people):
    ada, ben = people["ada"], people["Ben"]
    games = {mode: ada.begin(mode).find().miss().finish() for mode in MODES if mode != "blitz"}
    games["blitz"] = ada.begin("blitz").find().miss().find(7)
    ada.wait(minutes=3)
    return games | {
        "rival's daily": ben.begin("daily").finish(3000),
        "rival's junior": ben.begin("junior").finish(1200),
        "expired": ben.begin("classic").find(2),
        "private": people["private"].begin("junior").finish(900),
        "banned": people["banned"].begin("junior").finish(800),
        "guest's": people["guest"].begin("junior").find().miss().finish(1000),
    }


def _second_day(people):
    ada, ben, admin = people["ada"], people["Ben"], people["admin"]
    games = {f"junior {pace}": ada.begin("junior").finish(pace) for pace in (2600, 1700, 3100)}
    games |= {
        "given up": ada.begin("junior").find(2).move("give-up"),
        "hinted": ada.begin("junior").find().move("hint").move("hint").finish(),
        "held": ben.begin("sprint10").finish(200),
        "approved": ben.begin("sprint10").finish(400),
        "void": ben.begin("sprint10").finish(900),
        "past daily": ben.begin("daily", date="2026-03-01").finish(),
    }
    for action, name in (("void", "void"), ("approve", "approved")):
        _rule(admin, "/admin/games/game/", games[name].url, action)
    _rule(admin, "/admin/accounts/user/", "banned", "ban")
    return games


def _rule(admin, path, search, action):
    (page,) = admin.look(f"{path}?q={search}", pages.admin_list)["shows"]
    key = page.split("/")[-3]
    admin.submit(path, {"action": action, "_selected_action": key, "reason": REASONS[action]})


def _last_day(people):
    ada, ben = people["ada"], people["Ben"]
    games = {
        "today's daily": ben.begin("daily").find().miss().finish(),
        "practice daily": ben.begin("daily").finish(1000),
        "today's junior": ben.begin("junior").finish(),
        "left running": ben.begin("junior").find(2),
        "running, paused": ada.begin("sprint10").find(3).move("pause"),
        "running, face down": ben.deal("sprint10"),
        "running classic": ada.begin("classic").find().miss().find(17),
        "running chain": ada.begin("chain").find(18),
        "running ultra": ben.begin("ultra").find(13),
        "running daily": ada.begin("daily").find().miss().find(),
        "running as a guest": people["guest"].begin("sprint10").find(4),
        "running blitz": ben.begin("blitz").find().miss().find(3),
    }
    ada.wait(seconds=20)
    return games
