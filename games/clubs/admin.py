from django.contrib import admin

from accounts.admin_lists import RecordAdmin

from .models import SignInCard


@admin.register(SignInCard)
class SignInCardAdmin(RecordAdmin[SignInCard]):
    """The digests are left out, so that staff have nothing to test guesses against."""

    list_display = ("__str__", "membership", "issued_at")
    list_filter = ("issued_at",)
    list_select_related = ("membership__club",)
    search_fields = ("membership__pupil_name", "membership__club__name")
    search_help_text = "Part of a pupil's or a club's name."
    fields = ("membership", "issued_at")
