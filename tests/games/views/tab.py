"""A game played over HTTP, as its page plays it."""

from uuid import uuid4

from games.engine import code_of
from games.models import Game
from tests.games.views.markup import read
from tests.playing import board_of, deal_game, wrong_cards

HTMX = {"HX-Request": "true"}
MOVES = ("start", "claim", "hint", "pause", "resume", "give-up")


def codes(cards):
    return [code_of(card) for card in cards]


class Tab:
    def __init__(self, client, mode="classic", top=(), **fields):
        """The site makes the player and a game, for which a game on a known deal stands in."""
        self.client = client
        self.url = client.post("/games/new/", {"mode": mode, **fields}).url
        if self.url.startswith("/games/"):
            made = self.game
            made.delete()
            self.url = deal_game(made.player, mode, made.daily_date, top).get_absolute_url()

    @classmethod
    def started(cls, client, mode="classic", **fields):
        tab = cls(client, mode, **fields)
        read(tab.post("start"))
        return tab

    @property
    def game(self):
        return Game.objects.get(uuid=self.url.split("/")[2])

    @property
    def board(self):
        return board_of(self.game)

    def load(self):
        return read(self.client.get(self.url))

    def post(self, move, **fields):
        """A field that is None is left out."""
        data = {name: value for name, value in fields.items() if value is not None}
        return self.client.post(f"{self.url}{move}/", data, headers=HTMX)

    def claim_fields(self, cards):
        return {"card": codes(cards), "claim_id": uuid4().hex, "turn": self.game.turn}

    def claim(self, cards, **fields):
        return self.post("claim", **self.claim_fields(cards) | fields)

    def find(self, **fields):
        return self.claim(self.board.sets[0], **fields)

    def miss(self, **fields):
        return self.claim(wrong_cards(self.board), **fields)

    def finish(self, clock):
        """Find a set every ten seconds, and give the reply that ends the game."""
        while self.game.is_running:
            clock.advance(seconds=10)
            reply = self.find()
        return reply
