"""Signing in and out on a computer that people share."""

from playwright.sync_api import expect

from classroom.people import accounts
from classroom.web import editing

from . import driver
from .students import box, click, says, write


def is_signed_out(page, *secrets):
    expect(page.get_by_label("The code on your slip")).to_be_visible()
    assert not [secret for secret in secrets if secret in page.content()]
    return True


def test_signing_out_ends_the_session_and_clears_the_other_tab(small_class, new_page):
    first = small_class.open(new_page())
    other = small_class.open(first.context.new_page())
    [cookie] = (c for c in first.context.cookies() if c["name"] == "marginote_student")
    assert small_class.ana.code.replace("-", "") not in cookie["value"]
    box(first).fill("Typed just before leaving.")
    click(first, "Sign out")
    assert is_signed_out(first, "Ana Ruiz") and is_signed_out(other, "Ana Ruiz", "before leaving")
    assert small_class.stored == "Typed just before leaving."
    assert accounts.student_with(cookie["value"]) is None
    assert "leaving" not in other.evaluate("JSON.stringify([localStorage, sessionStorage])")
    first.go_back()
    assert "Ana Ruiz" not in first.content()


def test_the_next_students_link_clears_the_last_ones_page(small_class, new_page):
    anas = small_class.open(new_page())
    write(anas, "Ana’s secret.")
    bens = small_class.open(anas.context.new_page(), small_class.ben)
    expect(anas.get_by_role("heading", name="Ben Okoro")).to_be_visible()
    expect(box(anas)).to_have_value("")
    # What Ana's page still had on its way is neither hers to send now, nor Ben's.
    late = {"action": "hand_in", "text": "Late", "base": "Ana’s secret."}
    path = editing.path(small_class.ana.id, small_class.id)
    assert bens.request.post(small_class.url + path, data=late).status == 403
    assert bens.request.get(f"{small_class.url}{path}/earlier").status == 403
    assert small_class.book.every == []
    bens.request.post(f"{small_class.url}/door/out", form={"tag": "an older page's"})
    assert bens.request.get(f"{small_class.url}/door/who").json()["tag"]


def test_signing_out_during_a_network_cut_still_counts(small_class, new_page, network):
    page = small_class.open(new_page(), url=network.url)
    write(page, "Saved in time.")
    network.cut()
    box(page).fill("Saved in time. Typed in the cut.")
    click(page, "Sign out")
    says(page, "You will be signed out as soon as")
    assert "Ana Ruiz" not in page.content()
    context = page.context
    page.close()
    network.mend()
    next_student = context.new_page()
    next_student.goto(network.url)
    assert is_signed_out(next_student, "Ana Ruiz")
    small_class.open(next_student, url=network.url)
    says(next_student, "7 words · Saved")
    assert small_class.stored == "Saved in time. Typed in the cut."


def test_a_teachers_bookmark_other_tab_and_a_students_link(small_class, account, new_page):
    page, bookmark = new_page(), f"{small_class.url}/results?assignment={small_class.id}"
    page.goto(bookmark)
    assert is_signed_out(page, "Page not found")
    page.get_by_label("Name").fill(account[0])
    page.get_by_label("Password").fill(driver.PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Results")).to_be_visible()

    other = page.context.new_page()
    other.goto(f"{small_class.url}/grade")
    expect(other.get_by_role("heading", name="Grade essays")).to_be_visible()
    assert "Page not found" not in other.content()
    other.goto(f"{small_class.url}/s/WRONG")
    says(other, "link does not work")
    other.goto(f"{small_class.url}/s/{small_class.ana.code}")
    says(other, "Opening it signs you out")
    other.get_by_role("link", name="Stay signed in").click()
    driver.visit(other, "Sign out")
    click(other, "Sign out")
    assert is_signed_out(page, "Results", "Page not found")

    driver.sign_in(other, small_class.url, account[0])
    other.goto(f"{small_class.url}/s/{small_class.ana.code}")
    click(other, "Sign out and open it")
    expect(other.get_by_role("heading", name="Ana Ruiz")).to_be_visible()
    other.goto(bookmark)
    expect(box(other)).to_be_visible()
    assert "Page not found" not in other.content()
