"""The part of the story, and of the tour, for what format 2 added: drills, challenges and clubs."""

import csv
from urllib.parse import urlsplit

from tests.games.views.markup import read
from tests.upgrade import pages
from tests.upgrade.visitors import Play, Visitor

PUPILS = ("Ilva", "Tomo", "Øyvind")


def play_out(people):
    """Adds its visitors to `people`. Gives their games by name, and the addresses they keep."""
    clock = people["ada"].clock
    people |= {name: Visitor(clock).sign_up(name) for name in ("trainee", "teacher", "friend")}
    people |= {name: Visitor(clock) for name in ("rival", *PUPILS[:2])}
    games, kept = _training(people["trainee"]), {}
    games |= _challenges(people, games["slow"], kept)
    games |= _clubs(people, kept)
    return games, kept


def _training(trainee):
    slow = trainee.begin("sprint10").find(2).find(pace_ms=15_000).find(2).find(pace_ms=19_000)
    return {
        "slow": slow.finish(),
        "third card drill": _drill(trainee, "third").find().miss().finish(),
        "workout": _drill(trainee, "workout").find().move("hint").finish(),
        "running drill": _drill(trainee, "feature", feature="shading").find(17),
    }


def _drill(visitor, drill, **fields):
    return _begin(visitor, "/train/new/", drill, drill=drill, **fields)


def _begin(visitor, path, mode, **fields):
    return Play(visitor, visitor.submit(path, fields), mode).move("start")


def _challenges(people, source, kept):
    maker, rival, friend = people["trainee"], people["rival"], people["friend"]
    link = maker.submit(f"{source.url}challenge/", {})
    games = {
        "guest's entry": _begin(rival, f"{link}play/", "sprint10", nickname="Zoë").finish(1500),
        "running entry": _begin(friend, f"{link}play/", "sprint10").find(6),
        "guest's daily": rival.begin("daily").find(2).move("give-up"),
        "running daily as a guest": rival.begin("daily").find(3),
    }
    kept |= {"challenge": link, "rematch": rival.submit(f"{link}rematch/", {})}
    return games


def _clubs(people, kept):
    teacher = people["teacher"]
    school, school_link = _found(teacher, "4b")
    friends, friends_link = _found(people["trainee"], "Lunch break")
    people["friend"].submit(friends_link, {})
    sheet = read(teacher.post(f"{school}pupils/", {"names": "\n".join(PUPILS), "checked": "on"}))
    cards = pages.cards(sheet)
    people["Ilva"].submit(cards["Ilva"]["link"], {})
    people["Tomo"].submit("/card/", {"words": cards["Tomo"]["words"]})

    closed = teacher.submit(f"{school}rounds/new/", {"mode": "junior", "relaxed": "on"})
    relaxed = _begin(people["Tomo"], f"{closed}play/", "junior").find().miss().finish()
    teacher.submit(f"{closed}close/", {})
    still_open = teacher.submit(f"{school}rounds/new/", {"mode": "sprint10"})
    kept |= {
        "clubs": {"teacher": school, "trainee": friends},
        "join links": {"school": school_link, "friends": friends_link},
        "cards": cards,
        "rounds": {"closed": closed, "open": still_open},
    }
    return {
        "relaxed round": relaxed,
        "round": _begin(people["Tomo"], f"{still_open}play/", "sprint10").finish(2400),
        "running round": _begin(people["Ilva"], f"{still_open}play/", "sprint10").find(5),
        "pupil's own": people["Ilva"].begin("junior").finish(),
    }


def _found(organiser, name):
    club = organiser.submit("/clubs/new/", {"name": name})
    link = read(organiser.client.get(f"{club}settings/")).by_id("join-link")["href"]
    return club, urlsplit(link).path


def look_round(people, kept):
    """It changes nothing."""
    teacher, school = people["teacher"], kept["clubs"]["teacher"]
    export = teacher.download(f"{school}progress.csv").removeprefix("\ufeff")
    return {
        "challenge": {
            who: people[who].look(kept["challenge"], pages.entries)
            for who in ("trainee", "rival", "stranger")
        },
        "rounds": {
            f"{who}: {name}": people[who].look(path, pages.entries)
            for name, path in kept["rounds"].items()
            for who in ("teacher", "Tomo", "friend")
        },
        "members": {who: people[who].look(path, _names) for who, path in kept["clubs"].items()},
        "progress": {
            row["name"]: [row[column] for column in ("games", "typical_find_ms", "hints")]
            for row in csv.DictReader(export.splitlines())
        },
        "join links": {
            name: people["Ben"].client.get(link).status_code
            for name, link in kept["join links"].items()
        },
    }


def go_on(people, kept):
    """What people do next with what they kept. Gives what they see, and the games that they add."""
    clock, retry = people["trainee"].clock, _drill(people["trainee"], "retry").finish()
    seen = {
        "boards to retry": retry.shown["result"]["finds"],
        "rematch": people["rival"].submit(f"{kept['challenge']}rematch/", {}) == kept["rematch"],
        "cards": {
            f"{name}'s {way}": _signed_in_as(Visitor(clock), path, fields)
            for name, card in kept["cards"].items()
            for way, path, fields in (
                ("link", card["link"], {}),
                ("words", "/card/", {"words": card["words"]}),
            )
        },
    }
    return seen, [retry]


def _signed_in_as(visitor, path, fields):
    assert visitor.client.get(path, follow=True).status_code == 200
    visitor.submit(path, fields)
    return visitor.look("/", lambda page: _names(page.all("header")[0]))["shows"]


def _names(element):
    return [name for name in (*PUPILS, "trainee", "friend", "teacher") if name in element.text]
