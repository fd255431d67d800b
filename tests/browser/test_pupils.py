import re

import pytest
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
    page.get_by_role("button", name="Check the names").click()
    expect(page.get_by_label("Pupils to add")).to_have_value(re.compile(r"^Sam\nSam \(2\)"))
    assert faults_in_either_theme(page) == []

    page.get_by_role("button", name="Make sign-in cards").dblclick()
    cards = page.locator(".sign-in-card")
    expect(cards).to_have_count(17)
    assert faults_in_either_theme(page) == []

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


@pytest.mark.sample
def test_the_table_changes_the_names_and_keeps_the_teachers_edits(member_page, player):
    page, club = member_page, MembershipFactory(player=player, is_organiser=True).club
    MembershipFactory(club=club, pupil=True, pupil_name="Di Ng")
    page.goto(f"{club.get_absolute_url()}pupils/")
    page.get_by_label("Your list").fill("Last;First\nLee;Ann\nChan;Bo\nOz;Cy\nNg;Di")
    page.get_by_role("button", name="Check the names").click()
    names, namesake = page.get_by_label("Pupils to add"), page.get_by_label("Add another Di Ng")
    expect(names).to_have_value("Ann Lee\nBo Chan\nCy Oz")
    assert faults_in_either_theme(page) == []

    names.fill("Annie\nBo Chan\nCy Oz")
    namesake.check()
    page.get_by_label("Chan Bo").press("Space")
    expect(names).to_have_value("Cy Oz\nAnnie")
    expect(page.get_by_label("Chan Bo")).to_be_focused()
    expect(page.locator("#edits-kept")).to_be_visible()
    expect(namesake).to_be_checked()

    page.get_by_label("Then", exact=True).select_option(label="No column")
    expect(names).to_have_value("Ann\nCy\nDi\nAnnie")
    expect(page.locator("col.chosen")).to_have_count(1)
    page.get_by_role("button", name="Several children").press("Enter")
    expect(page.get_by_role("button", name="Several children", pressed=True)).to_be_focused()
    page.get_by_label("Lee", exact=True).uncheck()
    expect(names).to_have_value("Ann\nChan\nBo\nOz\nCy\nNg\nDi\nAnnie")
    page.get_by_role("button", name="Make sign-in cards").click()
    expect(page.locator(".sign-in-card")).to_have_count(8)


def test_a_list_too_large_to_send_stays_in_its_box_with_advice(member_page, player):
    page, club = member_page, MembershipFactory(player=player, is_organiser=True).club
    page.goto(f"{club.get_absolute_url()}pupils/")
    box = page.get_by_label("Your list")
    box.fill(("Zoë Müller\t" * 30 + "\n") * 200)
    page.get_by_role("button", name="Check the names").click()
    assert "Copy only the columns" in box.evaluate("box => box.validationMessage")
    box.fill("Zoë Müller")
    page.get_by_role("button", name="Check the names").click()
    expect(page.get_by_label("Pupils to add")).to_have_value("Zoë Müller")


@pytest.fixture
def sheet(member_page, player):
    club = MembershipFactory(player=player, is_organiser=True).club
    zoe = MembershipFactory(club=club, pupil=True, pupil_name="Zoë")
    member_page.goto(f"{club.get_absolute_url()}pupils/cards/?pupil={zoe.pk}")
    member_page.get_by_role("button", name="Make 1 new card").click()
    member_page.wait_for_url("**/cards/")
    return member_page


def test_a_sheet_asks_before_it_is_left_even_after_print(sheet):
    asked, answers = [], ["dismiss", "dismiss", "accept"]
    sheet.on("dialog", lambda one: (asked.append(one.type), getattr(one, answers.pop(0))()))
    # A browser sends this after Cancel too.
    sheet.evaluate("dispatchEvent(new Event('afterprint'))")
    back = sheet.get_by_role("link", name="Back to the pupils")
    back.click()
    with sheet.expect_event("dialog"):
        sheet.evaluate("setTimeout(() => location.reload())")
    expect(sheet.locator(".sign-in-card")).to_be_visible()
    back.click()
    expect(sheet.locator("#pupils")).to_be_visible()
    assert asked == ["confirm", "beforeunload", "confirm"]


def test_a_sheet_can_still_be_printed_after_a_card_is_tried_in_another_tab(sheet, failing_requests):
    tab = sheet.context.new_page()
    tab.goto(sheet.locator(".sign-in-card").get_attribute("data-link"))
    tab.get_by_role("button", name="Yes, sign me in").click()
    expect(tab.locator(".own-name")).to_have_text("Zoë")

    sheet.evaluate("() => { print = () => (document.title = 'printed') }")
    sheet.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    sheet.get_by_role("button", name="Print the cards").click()
    expect(sheet).to_have_title("printed")
    expect(sheet.locator(".sign-in-card")).to_be_visible()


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
    page.get_by_role("button", name="Check the names").click()
    page.get_by_role("button", name="Make sign-in cards").click()
    expect(page.locator(".sign-in-card")).to_contain_text("palabras")
