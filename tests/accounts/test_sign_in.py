import pytest
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.hashers import Argon2Hasher
from accounts.models import User
from tests.accounts.visits import NEW_PASSWORD, name_of, sign_in, sign_out, sign_up
from tests.factories import PASSWORD, UserFactory
from tests.games.views.markup import read

pytestmark = pytest.mark.django_db


def test_a_name_and_a_password_are_enough_to_sign_up_out_and_in(client, mailoutbox):
    assert sign_up(client).url == "/"
    assert name_of(client) == "Ada"
    sign_out(client)
    assert name_of(client) == ""
    assert sign_in(client).url == "/"
    assert name_of(client) == "Ada"
    assert mailoutbox == []


def test_many_accounts_can_have_no_email():
    for name in ("Ada", "Bob"):
        sign_up(Client(), name)
    assert User.objects.filter(email="").count() == 2


def test_following_a_link_does_not_sign_out(signed_in, player):
    signed_in.get("/accounts/logout/")
    assert name_of(signed_in) == player.username


@pytest.mark.parametrize("login", ["ada", " ADA ", "ada@example.org", " Ada@EXAMPLE.org "])
def test_case_and_stray_spaces_make_no_difference(client, outbox, login):
    sign_up(Client(), "  Ada ", " ADA@Example.org ")
    sign_in(client, login)
    assert name_of(client) == "Ada"


def test_a_name_is_taken_in_any_case(client):
    sign_up(Client(), "Ada")
    assert "username is taken" in read(sign_up(client, " aDA ")).text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_between_the_check_and_the_save_is_refused(client, monkeypatch):
    save_user = AccountAdapter.save_user

    def lose_the_race(*args, **kwargs):
        UserFactory(username="ADA")
        return save_user(*args, **kwargs)

    monkeypatch.setattr(AccountAdapter, "save_user", lose_the_race)
    assert "username is taken" in read(sign_up(client)).text
    assert User.objects.get().username == "ADA"


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        *(({"username": name}, "Use only") for name in ("A da", "Åda", "guest.1", "a@b.org")),
        ({"username": "a" * 31}, "at most 30"),
        ({"username": " "}, "required"),
        ({"email": "ada"}, "valid email"),
        ({"email": f"{'a' * 250}@example.org"}, "at most 254"),
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
        ({"password2": NEW_PASSWORD}, "same password"),
    ],
)
def test_a_bad_sign_up_says_what_is_wrong(client, outbox, fields, answer):
    assert answer in read(sign_up(client, **fields)).text
    assert not User.objects.exists()


@pytest.mark.parametrize("login", ["Ada", "nobody"])
def test_a_wrong_password_or_name_is_refused_alike(client, login):
    UserFactory(username="Ada")
    assert "don't match" in read(sign_in(client, login, NEW_PASSWORD)).text
    assert name_of(client) == ""


def test_a_banned_player_is_told_so(client):
    UserFactory(username="Ada", is_active=False)
    assert "This account is banned" in sign_in(client, follow=True).text
    assert name_of(client) == ""


def test_signing_in_never_leads_off_the_site(client, player):
    fields = {"login": player.username, "password": PASSWORD, "next": "https://example.org/"}
    assert client.post("/accounts/login/", fields).url == "/"


def test_changing_the_password_needs_the_old_one_and_signs_other_browsers_out(signed_in, player):
    def change(old):
        fields = {"oldpassword": old, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        return signed_in.post("/accounts/password/change/", fields)

    other = Client()
    other.force_login(player)
    assert "current password" in read(change("a guess")).text
    assert name_of(other) == player.username

    change(PASSWORD)
    assert (name_of(signed_in), name_of(other)) == (player.username, "")
    sign_in(other, player.username, NEW_PASSWORD)
    assert name_of(other) == player.username


def test_passwords_are_hashed_with_argon2id_at_19_mebibytes():
    hasher = Argon2Hasher()
    assert "$argon2id$v=19$m=19456,t=2,p=1$" in hasher.encode(PASSWORD, hasher.salt())


def test_no_field_repeats_its_label_inside_itself(client, db):
    for path in ("/accounts/signup/", "/accounts/login/"):
        page = client.get(path).text
        assert 'type="password"' in page
        assert "placeholder=" not in page
