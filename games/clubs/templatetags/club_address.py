from django import template

from games.clubs.presenters.sheets import address_advice

register = template.Library()
register.filter(address_advice)
