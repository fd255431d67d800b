from contextlib import AbstractContextManager, nullcontext
from typing import Any, cast

from allauth.account.admin import EmailAddress
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from accounts import services
from accounts.admin_actions import ruling
from accounts.admin_base import BaseAdmin
from accounts.admin_forms import OwnPasswordForm, PasswordForm, PlayerForm
from accounts.admin_log import DELETED_ADMIN, log_deleted_player
from accounts.models import PUPILS_HAVE_CARDS, User
from accounts.signals import StillNeeded
from accounts.superusers import locked_with_superusers
from config.common.pacing import paced


def change_own_password(request: HttpRequest) -> HttpResponseBase:
    """The admin site's own view, which takes no other form, with one that cannot undo a ban."""
    return PasswordChangeView.as_view(
        form_class=OwnPasswordForm,
        success_url=reverse("admin:password_change_done"),
        extra_context=admin.site.each_context(request),
    )(request)


admin.site.password_change = change_own_password  # type: ignore[method-assign, assignment]
# A player's email is edited on their own page, so allauth's list of addresses is not needed.
admin.site.unregister([EmailAddress, Group])


@admin.register(Group)
class GroupAdmin(BaseAdmin[Group], auth_admin.GroupAdmin):
    pass


@admin.register(User)
class PlayerAdmin(BaseAdmin[User], auth_admin.UserAdmin[User]):
    form = PlayerForm
    change_password_form = PasswordForm
    list_display = ("name", "kind", "is_active", "is_private", "is_staff", "date_joined")
    list_filter = ("kind", "is_active", "is_private", "is_staff")
    search_fields = ("username", "email")
    ordering = ("-pk",)
    # Django's two-pane picker has labels that screen readers cannot use.
    filter_horizontal = ()
    # Guests have no profile, so the page draws its own link.
    view_on_site = False
    actions = ("delete_selected", ruling(services.ban, "Ban"), ruling(services.unban, "Unban"))
    deletion_note = (
        "Deleting an organiser ends the sign-in cards of their club's pupils. A club with nobody "
        "else in it is deleted too. The last organiser of any other club is kept."
    )
    readonly_fields = ("kind", "is_active", "is_private", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", *readonly_fields, "shown")}),
        ("Permissions", {"fields": ("is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    @admin.display(description="username", ordering=Lower("username"))
    def name(self, player: User) -> str:
        return format_html('<span translate="no">{}</span>', player.username)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=DELETED_ADMIN)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Guests, pupils and simulated players have no sign-in to edit."""
        is_editable = obj is None or (
            obj.kind == User.Kind.MEMBER and services.may_manage(cast(User, request.user), obj)
        )
        return is_editable and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        is_deletable = obj is None or services.may_ban_or_delete(cast(User, request.user), obj)
        return is_deletable and super().has_delete_permission(request, obj)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            # Shown read-only, the password field would be its whole hash.
            return ((None, {"fields": ("username", "email", *self.readonly_fields)}),)
        fieldsets = super().get_fieldsets(request, obj)
        # The form is built from these, so only a superuser's has the permissions.
        return fieldsets if cast(User, request.user).is_superuser else fieldsets[:1]

    def _locked(self, request: HttpRequest, key: str | None) -> AbstractContextManager[object]:
        """Nothing may change the player between a form's reading them and its saving them."""
        if request.method != "POST":
            return nullcontext()
        player = self.get_object(request, unquote(key)) if key else None
        return locked_with_superusers(player.pk if player else None)

    def _refuse_pupil(self, request: HttpRequest, key: str) -> None:
        player = self.get_object(request, unquote(key))
        if player and player.is_pupil and self.has_view_permission(request, player):
            raise PermissionDenied(PUPILS_HAVE_CARDS)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if object_id and request.method == "POST":
            self._refuse_pupil(request, object_id)
        with self._locked(request, object_id):
            try:
                return super().changeform_view(request, object_id, *args, **kwargs)
            except IntegrityError:
                # A sign-up took the name after the form was checked. A second check says so.
                return super().changeform_view(request, object_id, *args, **kwargs)

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        self._refuse_pupil(request, id)
        with self._locked(request, id):
            return super().user_change_password(request, id, form_url)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if edited := context["original"]:
            # A refused form has left what was typed on its player, perhaps another player's name.
            player = self.get_object(request, edited.pk) or edited
            context |= {"original": player, "subtitle": str(player)}
            offered = []
            if services.may_ban_or_delete(cast(User, request.user), player):
                offered.append("ban" if player.is_active else "unban")
            context |= self.rulings_context(request, player, offered)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: User, form: ModelForm[User], change: bool
    ) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # Forget the old address, which could otherwise still sign in and reset the password.
            EmailAddress.objects.filter(user=obj).exclude(email=obj.email).delete()

    def reason_to_keep(self, subject: User) -> str:
        # A guest has no duties, and a selection can hold many thousands of them.
        effects = [] if subject.is_guest else services.effects_of_deleting(subject)
        return format_html_join(" ", "{}", ([one.sentence] for one in effects if one.is_obstacle))

    def log_and_delete(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        for player in paced(rows):
            try:
                services.retire(player)
                log_deleted_player(cast(User, request.user))
                services.delete_player(player.pk)
            except StillNeeded as refusal:
                # The one who would have taken over has just gone, perhaps in this same selection.
                messages.warning(request, format_html("Kept {}. {}", player, refusal.args[0]))
