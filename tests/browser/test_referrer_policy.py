"""Many proxies add `Referrer-Policy: no-referrer`, under which a form would send no origin."""

import pytest
from django.contrib.auth.models import Group
from django.middleware.security import SecurityMiddleware
from playwright.sync_api import expect

from tests.browser.helpers import fill_sign_in
from tests.factories import UserFactory


@pytest.fixture(autouse=True)
def no_referrer(monkeypatch):
    """The live server has read its settings already, so the header is changed on its way out."""

    def as_the_proxy_does(middleware, request, response):
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    monkeypatch.setattr(SecurityMiddleware, "process_response", as_the_proxy_does)


@pytest.mark.sample
def test_forms_work_on_the_site_and_in_the_admin(page, db):
    assert page.goto("/admin/auth/group/add/").headers["referrer-policy"] == "no-referrer"
    fill_sign_in(page, UserFactory(admin=True))
    page.get_by_label("Name").fill("Moderators")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("was added")
    assert Group.objects.get().name == "Moderators"
