from typing import NamedTuple

from games.challenges.models import Challenge


class AttemptButton(NamedTuple):
    """Plays the challenge. A guest who has no entry yet must bring a nickname."""

    challenge: Challenge
    label: str
    nickname: str = ""
    template: str = "challenges/_attempt_button.html"
