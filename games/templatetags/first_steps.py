from django import template

from games.presenters.first_steps import step_after

register = template.Library()

register.filter(step_after)
