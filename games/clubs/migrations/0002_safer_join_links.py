from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def close_clubs_with_pupils(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    clubs = apps.get_model("clubs", "Club").objects.using(editor.connection.alias)
    clubs.filter(memberships__player__kind="pupil").update(join_code="")


def keep_invitations_from_staff(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Who made a link was not stored, so it is taken for theirs if staff organise the club."""
    clubs = apps.get_model("clubs", "Club").objects.using(editor.connection.alias)
    of_staff = clubs.filter(memberships__is_organiser=True, memberships__player__is_staff=True)
    of_staff.update(is_link_from_staff=True)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="club",
            name="is_link_from_staff",
            field=models.BooleanField(
                default=False, editable=False, verbose_name="link made by staff"
            ),
        ),
        migrations.RunPython(close_clubs_with_pupils, migrations.RunPython.noop),
        migrations.RunPython(keep_invitations_from_staff, migrations.RunPython.noop),
    ]
