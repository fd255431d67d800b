from django.db import models

from games.models.fields import CardsField
from games.models.game import mode_choices


class DailyDeal(models.Model):
    """The deal that everyone shares on one day. It is drawn when its first player arrives."""

    mode = models.CharField(max_length=20, choices=mode_choices)
    date = models.DateField()
    deck = CardsField()
    seed = models.BigIntegerField()

    class Meta:
        db_table = "games_dailydeal"
        constraints = (models.UniqueConstraint(fields=["mode", "date"], name="one_deal_a_day"),)
