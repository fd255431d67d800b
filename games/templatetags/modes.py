"""What `_mode_chooser.html` needs."""

from django import template

from games.presenters.families import families_of

register = template.Library()

register.filter(families_of)
