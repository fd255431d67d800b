"""The public path of the services behind `demo_data`. They live in `games.demo`."""

from games.demo.players import add_games, add_players, remove_players

__all__ = ["add_games", "add_players", "remove_players"]
