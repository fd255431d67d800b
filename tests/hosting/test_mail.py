"""Mail from a real site to a real mail server, both on loopback."""

import select
import socket
import ssl
import sys
from contextlib import ExitStack, contextmanager
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from config.hosting.gateway import POOL_THREADS
from tests.factories import PASSWORD
from tests.games.views.markup import read
from tests.hosting.servers import ONE_WORKER, free_port
from tests.hosting.visitors import PATIENCE_S, Visitor

pytestmark = pytest.mark.hosting

SITE_URL = "http://tercet.example.org"


def sign_up_form(name):
    email = f"{name}@example.org"
    return {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}


def page_after_signing_up(port, name):
    visitor = Visitor(port)
    read(visitor.post("/accounts/signup/", sign_up_form(name)), 302)
    return read(visitor.get("/")).text


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        if not session.authenticated:
            return "530 Sign in first"
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"club", b"p@ss"), handled=False)


@contextmanager
def mail_server(scheme, port, authority):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    options = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        # aiosmtpd counts only STARTTLS as encryption.
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
    }[scheme]
    inbox = Inbox()
    server = Controller(inbox, "127.0.0.1", port, authenticator=check_password, **options)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_mail_goes_encrypted_and_only_to_a_trusted_server(copy_of_prepared, tmp_path, scheme):
    port, authority = free_port(), trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    instance = copy_of_prepared(
        TERCET_SITE_URL=SITE_URL,
        TERCET_EMAIL_URL=f"{scheme}://club:p%40ss@127.0.0.1:{port}",
        SSL_CERT_FILE=str(tmp_path / "authority.pem"),
    )
    with instance.serve() as site:
        with mail_server(scheme, port, trustme.CA()) as impostors:
            assert "could not be sent" in page_after_signing_up(site.port, "ada")
        assert impostors == []
        assert "CERTIFICATE_VERIFY_FAILED" in site.log

        with mail_server(scheme, port, authority) as inbox:
            # The second sign-up shows that a site with mail lets a registered address pass.
            assert "email sent" in page_after_signing_up(site.port, "bob")
            again = sign_up_form("bob") | {"username": "cyd"}
            read(Visitor(site.port).post("/accounts/signup/", again), 302)
    assert [message["To"] for message in inbox] == ["bob@example.org"] * 2
    assert f"{SITE_URL}/accounts/confirm-email/" in inbox[0].get_content()


# The sign-ups must still be waiting when the other pages have come, however slow the machine.
PATIENT = f"from config import cli, settings; settings.EMAIL_TIMEOUT = {PATIENCE_S}; cli.main()"


def test_sign_ups_that_wait_for_a_silent_mail_server_hold_up_no_other_page(copy_of_prepared):
    silent = socket.create_server(("127.0.0.1", 0))
    silent.settimeout(PATIENCE_S)
    url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
    instance = copy_of_prepared(TERCET_SITE_URL=SITE_URL, TERCET_EMAIL_URL=url)
    instance.program = (sys.executable, "-c", PATIENT)
    with silent, instance.serve(arguments=ONE_WORKER) as site:
        bystander, *newcomers = (Visitor(site.port) for _ in range(1 + 2 * POOL_THREADS))
        for visitor in (bystander, *newcomers):
            read(visitor.get("/accounts/signup/"))
        lines = [
            visitor.send("/accounts/signup/", sign_up_form(f"pupil{number}"))
            for number, visitor in enumerate(newcomers)
        ]
        with ExitStack() as calls:
            for _ in range(POOL_THREADS):
                calls.enter_context(silent.accept()[0])
            read(bystander.get("/accounts/signup/"))
            bystander.begin().find()
            read(bystander.sign_in("nobody"))
            answered, _, _ = select.select([line.sock for line in lines], [], [], 0)
            silent.close()
        assert answered == []
        for visitor, line in zip(newcomers, lines, strict=True):
            read(visitor.receive(line), 302)
            assert "could not be sent" in read(visitor.get("/")).text


# Every look-up of a name needs this codec. Slowed down, its import is under way as workers fork.
SLOW_LOOK_UP = """
import sys, time

def slow_down(event, details):
    if event == "exec" and details[0].co_filename.endswith("encodings/idna.py"):
        time.sleep(1)

sys.addaudithook(slow_down)
from config.cli import main
main()
"""


def test_a_worker_can_send_mail_however_slow_the_look_ups_at_the_start(copy_of_prepared):
    url = f"smtp://127.0.0.1:{free_port()}"
    instance = copy_of_prepared(TERCET_SITE_URL=SITE_URL, TERCET_EMAIL_URL=url)
    instance.program = (sys.executable, "-c", SLOW_LOOK_UP)
    with instance.serve(arguments=ONE_WORKER) as site:
        assert "could not be sent" in page_after_signing_up(site.port, "ada")
