from typing import Any, cast

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse

from accounts import services
from accounts.admin_rulings import RulingAdmin, ruling
from accounts.models import User

# A player's email is edited on their own page, so allauth's list of addresses is not needed.
admin.site.unregister(EmailAddress)


class PlayerForm(UserChangeForm[User]):
    def clean_email(self) -> str:
        email = User.objects.normalize_email(self.cleaned_data["email"])
        if email and User.objects.filter(email=email).exclude(pk=self.instance.pk).exists():
            raise ValidationError("Another player signs in with that address.")
        return email


@admin.register(User)
class PlayerAdmin(RulingAdmin[User], auth_admin.UserAdmin[User]):
    form = PlayerForm
    list_display = ("username", "kind", "is_active", "is_private", "is_staff", "date_joined")
    list_filter = ("kind", "is_active", "is_private", "is_staff")
    search_fields = ("username", "email")
    ordering = ("-pk",)
    # Django's two-pane picker has labels that screen readers cannot use.
    filter_horizontal = ()
    # Guests have no profile, so the page draws its own link.
    view_on_site = False
    actions = (ruling(services.ban, "Ban"), ruling(services.unban, "Unban"))
    readonly_fields = ("kind", "is_active", "is_private", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", *readonly_fields)}),
        ("Permissions", {"fields": ("is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Guests and simulated players have no sign-in to edit."""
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

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if player := context["original"]:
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

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        services.delete_player(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in queryset:
            services.delete_player(player.pk)
