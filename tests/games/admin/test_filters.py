import pytest
from django.contrib import admin
from django.db import transaction
from django.urls import reverse

from tests.games.admin.support import GAMES, GROUPS, PLAYERS

TESTS = ("", "__in", "__contains", "__year__lte", "__range")
VALUES = ("-1", str(10**30), "0001-01-01 00:00+23:59")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (f"{PLAYERS}?date_joined__year=-1", "date_joined__year is malformed"),
        (f"{PLAYERS}?last_login__iso_year={10**30}", "last_login__iso_year is malformed"),
        (f"{PLAYERS}?id=1&id=x&e=1", "id is malformed"),
        (f"{PLAYERS}?username__regex=(", "no filter called “username__regex”"),
        (f"{PLAYERS}?colour=red", "no filter called “colour”"),
        (f"{PLAYERS}?q={'a+' * 1100}", "1500 characters at most"),
        (f"{GROUPS}?name__iregex=(", "no filter called “name__iregex”"),
        (f"{GROUPS}?id__range=123", "no filter called “id__range”"),
        (f"{GAMES}?player=x", "player is malformed"),
        (f"{GAMES}?held__exact=x", "held__exact is malformed"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_filter_is_refused_by_name(site, url, cause):
    response = site.get(url)
    assert response.status_code == 400
    assert cause in response.text


@pytest.mark.parametrize(
    ("url", "name", "value"),
    [
        (GAMES, "_selected_action", "one"),
        (GAMES, "newest", "x"),
        (GAMES, "count", ""),
        (GAMES, "then_show", "../"),
        (f"{GAMES}1/delete/", "newest", "x"),
        (f"{GAMES}1/change/", "_to_field", ""),
        (f"{GROUPS}add/", "permissions", str(2**63)),
    ],
)
def test_a_malformed_parameter_is_refused_by_name(site, url, name, value):
    response = site.post(url, {name: value})
    assert response.status_code == 400
    assert f"{name} is malformed" in response.text


@pytest.mark.parametrize("bound", ["9999-12-31 23:59:59-01:00", "2026-03-11 00:00:00-23:00"])
def test_a_date_that_only_one_database_takes_is_no_server_error(site, bound):
    assert site.get(GAMES, {"started_at__gte": bound}).status_code in {200, 400}


def test_a_filter_typed_into_the_address_works(site, boss, player):
    for query in ("is_superuser__exact=1", f"id__in={boss.pk},0", f"q={'bo+' * 499}"):
        page = site.get(f"{PLAYERS}?{query}")
        assert list(page.context["cl"].result_list) == [boss], query
    assert site.get(f"{PLAYERS}?date_joined__year=2026").context["cl"].result_count == 2


@pytest.mark.slow
def test_no_filter_on_any_kind_of_field_of_any_list_is_a_server_error(site):
    models = [model for app in site.get("/admin/").context["app_list"] for model in app["models"]]
    assert len(models) >= 3
    for opts in (one["model"]._meta for one in models):
        url = reverse(f"{admin.site.name}:{opts.app_label}_{opts.model_name}_changelist")
        for field in {type(field): field for field in opts.get_fields()}.values():
            for query in ({field.name + test: value} for test in TESTS for value in VALUES):
                # On PostgreSQL, a failed query would end the test's own transaction.
                with transaction.atomic():
                    assert site.get(url, query).status_code in {200, 400}, query
                    transaction.set_rollback(True)
