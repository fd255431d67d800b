"""Looks round a site that holds the story. The release and today's code get the same tour."""

from tests.upgrade import features, pages
from tests.upgrade.story import EMAIL, MODES, REASONS
from tests.upgrade.visitors import Play, Visitor

PLAYERS = ("ada", "Ben", "private", "guest")
_DAYS = ("2026-03-01", "2026-03-09", "2026-03-11")


class Tour:
    def __init__(self, clock, story):
        self.clock, self.games = clock, story["games"]
        self.people = {name: Visitor(clock, cookies) for name, cookies in story["cookies"].items()}
        # The story of format 1 has none.
        self.features = story.get("features")
        self.people["stranger"] = Visitor(clock)

    def at_a_glance(self):
        return {"cookies": self._cookies(), "games": self._games(), "exports": self._exports()}

    def in_full(self):
        return self.at_a_glance() | self._as_it_was_left() | self._playing_on()

    def _as_it_was_left(self):
        return {
            "reviews": self._reviews(),
            "strangers": self._strangers(),
            "history": self._history(),
            "stats": self._stats(),
            "leaderboards": self._leaderboards(),
            "profiles": self._profiles(),
            "admin": self._admin(),
            "passwords": self._passwords(),
            "features": self.features and features.look_round(self.people, self.features),
        }

    def _playing_on(self):
        """The deals follow from the stored decks and seeds, so every version must agree on them."""
        running = [name for name in self.games if name.startswith("running")]
        # Blitz goes first, since its time runs out while the others are played.
        running.sort(key=lambda name: self.games[name]["mode"] != "blitz")
        seen = {"finished games": {name: self._finish(self.games[name]) for name in running}}
        added = []
        if self.features:
            seen["features after play"] = features.look_round(self.people, self.features)
            seen["features in use"], added = features.go_on(self.people, self.features)
        self.people["guest"].sign_up("newcomer")
        seen["leaderboards after play"] = self._leaderboards()
        self.people["ada"].wait(days=2)
        seen["exports two days on"] = self._exports()
        seen["a new game"] = self._new_game()
        return seen | {"games added": len(added) + 1}

    def _finish(self, game):
        play = Play(self.people[game["player"]], game["url"], game["mode"])
        play.found = list(game["found"])
        play.move("start").move("resume")
        boards = []
        while not play.shown["result"]:
            boards.append(" ".join(play.shown["board"] + play.shown["chain"]))
            play.find(pace_ms=20_000 if game["mode"] == "blitz" else 1800)
        return {"boards": boards, "result": play.shown["result"]}

    def _new_game(self):
        """Its rows need keys that no old row has."""
        return self.people["ada"].begin("sprint10").miss().finish().shown["result"]

    def _look(self, reader, visits):
        return {f"{who}: {path}": self.people[who].look(path, reader) for who, path in visits}

    def _cookies(self):
        return self._look(pages.settings, [(who, "/accounts/settings/") for who in self.people])

    def _passwords(self):
        logins = ("ada", EMAIL, "ben", "private", "admin", "banned")
        visitors = {login: Visitor(self.clock).sign_in(login) for login in logins}
        visitors["a wrong password"] = Visitor(self.clock).sign_in("ada", "not-her-password")
        return {
            login: visitor.look("/accounts/settings/", pages.settings)["shows"]["signed_in_as"]
            for login, visitor in visitors.items()
        }

    def _games(self):
        return {
            name: self.people[game["player"]].look(game["url"], pages.game)
            for name, game in self.games.items()
        }

    def _reviews(self):
        """The story puts each miss and hint on a game's second board."""
        return {
            f"{name}, turn {turn}": self.people[game["player"]].look(
                f"{game['url']}review/?turn={turn}", pages.review
            )
            for name, game in self.games.items()
            if not name.startswith("running")
            for turn in ((1, 5) if name in MODES else (1,))
        }

    def _strangers(self):
        """Someone signed out asks for each game, and another member for its review."""
        stranger, member = self.people["stranger"], self.people["private"]
        return {
            name: {
                "game": stranger.look(game["url"], pages.game),
                "review": member.look(f"{game['url']}review/", _shows_cards),
            }
            for name, game in self.games.items()
        }

    def _history(self):
        visits = [(who, "/games/") for who in PLAYERS]
        return self._look(pages.rows, [*visits, ("ada", "/games/?mode=junior&sort=result")])

    def _stats(self):
        visits = [("ada", f"/stats/?mode={mode}&last=all") for mode in MODES]
        visits += [("Ben", "/stats/?mode=sprint10"), ("Ben", "/stats/?mode=daily")]
        visits += [(who, "/stats/?mode=junior") for who in ("private", "guest")]
        return self._look(pages.stats, visits)

    def _leaderboards(self):
        queries = [f"mode={mode}&period=all" for mode in MODES if mode != "daily"]
        queries += [f"mode={mode}&period=week" for mode in ("junior", "sprint10")]
        queries += [f"mode={mode}&period=day" for mode in ("junior", "classic")]
        queries += [f"mode=daily&date={day}" for day in _DAYS]
        return self._look(pages.rows, [("stranger", f"/leaderboards/?{one}") for one in queries])

    def _profiles(self):
        visits = [("stranger", f"/players/{name}/") for name in ("ada", "Ben", "private", "banned")]
        return self._look(pages.rows, [*visits, ("private", "/players/private/")])

    def _admin(self):
        lists = ["games/game/?held__exact=1", "games/game/?void__exact=1"]
        lists += [f"games/game/?q={self.games['approved']['url']}", "accounts/user/?q=banned"]
        seen = self._look(pages.admin_list, [("admin", f"/admin/{one}") for one in lists])
        subjects = [page for listed in seen.values() for page in listed["shows"]]
        return seen | self._look(_reasons, [("admin", page) for page in subjects])

    def _exports(self):
        return {
            f"{who}: {name}": self.people[who].download(f"/stats/{name}")
            for who in PLAYERS
            for name in ("games.csv", "finds.csv")
        }


def _shows_cards(page):
    return bool(page.all(having="data-code"))


def _reasons(page):
    return [reason for reason in REASONS.values() if reason in page.text]
