import re

from playwright.sync_api import expect

from games.clubs.services.cards import issue_card
from tests.browser.test_accessibility import faults_in_either_theme
from tests.games.clubs.factories import MembershipFactory


def test_a_teacher_pastes_a_class_and_prints_only_cards_that_work(member_page, player):
    page, club = member_page, MembershipFactory(player=player, is_organiser=True).club
    url = f"{club.get_absolute_url()}pupils/"
    page.goto(url)
    page.get_by_label("Your list").fill(
        "Name\n" + "Sam\n" * 16 + "Maria de los Angeles de la Cruz Fernandez"
    )
    page.get_by_role("button", name="Make sign-in cards").click()
    expect(page.get_by_label("Pupils to add")).to_have_value(re.compile(r"^Sam\nSam \(2\)"))
    assert faults_in_either_theme(page) == []

    page.get_by_role("button", name="Make sign-in cards").dblclick()
    cards = page.locator(".sign-in-card")
    expect(cards).to_have_count(17)
    assert faults_in_either_theme(page) == []

    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Back to the pupils").click(no_wait_after=True)

    issue_card(club.memberships.get(pupil_name="Sam"))
    page.get_by_role("button", name="Print the cards").click()
    expect(cards).to_have_count(16)
    expect(page.locator("#ended-cards")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2

    pupil = club.memberships.get(pupil_name__startswith="Maria").pk
    for path in ("", "cards/", f"{pupil}/rename/", f"{pupil}/delete/"):
        page.goto(url + path)
        assert faults_in_either_theme(page) == []


def test_choosing_a_language_keeps_the_list_and_prints_the_cards_in_it(
    member_page, player, failing_requests
):
    page, club = member_page, MembershipFactory(player=player, is_organiser=True).club
    page.route("**/pupils/language/", lambda route: route.abort(), times=1)
    page.goto(f"{club.get_absolute_url()}pupils/")
    page.get_by_label("Your list").fill("Ming")
    page.get_by_label("Language for pupils").select_option("de")
    expect(page.locator("#notice")).to_contain_text("Can't reach the server")
    page.get_by_label("Language for pupils").select_option("es")
    expect(page.locator("#language-saved")).to_have_text("The language for pupils is saved.")
    page.get_by_role("button", name="Make sign-in cards").click()
    expect(page.locator(".sign-in-card")).to_contain_text("palabras")
