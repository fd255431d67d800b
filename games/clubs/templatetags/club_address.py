from django import template

from games.clubs.presenters.address import address_advice

register = template.Library()
register.filter(address_advice)
