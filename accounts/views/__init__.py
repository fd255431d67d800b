"""Where Tercet's account pages differ from django-allauth's."""
