"""Nothing that a student types is lost, and the page says what is happening."""

from playwright.sync_api import expect

from classroom.marking import release
from scoring.text.words import count_words

from . import driver
from .students import box, click, revise, says, write


def test_an_editor_left_open_never_overwrites_newer_writing(small_class, new_page):
    laptop = small_class.open(new_page())
    write(laptop, "Begun at school.")
    asleep = "**/editor/**"
    laptop.route(asleep, lambda route: route.abort())
    phone = small_class.open(new_page(phone=True))
    write(phone, "Begun at school. Finished at home.")
    box(laptop).press("x")
    laptop.unroute(asleep)
    says(laptop, "Both versions are safe")
    assert driver.accessibility_faults(laptop) == []
    click(laptop, "Hand in")
    says(laptop, "Not handed in yet")
    assert (small_class.stored, small_class.drafts) == ("Begun at school. Finished at home.", [])
    click(laptop, "Use the other version")
    expect(box(laptop)).to_have_value("Begun at school. Finished at home.")

    laptop.get_by_text("Earlier versions").click()
    laptop.locator(".mn-remark", has_text="school.x").get_by_role("button").click()
    expect(box(phone)).to_have_value("Begun at school.x")
    assert "Begun at school. Finished at home." in small_class.versions


def test_typing_and_handing_in_during_a_network_cut(small_class, new_page, network):
    page = small_class.open(new_page(), url=network.url)
    write(page, "Before.")
    network.cut()
    # Long enough for Streamlit to give up on its socket, and to open a dialog.
    during = " During the cut I went on typing, and every letter of it must arrive."
    page.keyboard.type(during, delay=70)
    says(page, "Not saved yet")
    click(page, "Hand in")
    says(page, "Not handed in yet")
    expect(page.get_by_text("· Saved")).to_have_count(0)
    network.mend()
    says(page, "Draft 1 is handed in")
    assert small_class.handed_in == ["Before." + during]


def test_a_hand_in_whose_answer_is_lost_counts_once(small_class, new_page):
    def lose_answer(route):
        route.fetch()
        route.abort()

    page = small_class.open(new_page())
    write(page, "Once only.")
    page.route("**/editor/**", lose_answer)
    click(page, "Hand in")
    says(page, "Not handed in yet")
    box(page).fill("Once only. And more.")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    says(page, "4 words · Saved")
    assert (small_class.handed_in, small_class.stored) == (["Once only."], "Once only. And more.")


def test_an_empty_hand_in_a_release_and_closed_drafts_cost_nothing(small_class, new_page):
    upload = small_class.upload(small_class.essay)
    page = small_class.open(new_page())
    click(page, "Hand in")
    says(page, "Write your essay first")
    release.release_one(small_class.teacher, upload.id)
    expect(box(page)).to_have_value(small_class.essay)
    box(page).fill("")
    click(page, "Hand in")
    says(page, "Your last writing is still safe")
    page.reload()
    revise(page)
    expect(box(page)).to_have_value(small_class.essay)

    box(page).fill("I am in the middle")
    release.take_back(small_class.teacher, [upload.id])
    expect(page.get_by_role("tab", name="Write")).to_be_visible()
    page.keyboard.type(" of a")
    release.release_one(small_class.teacher, upload.id)
    small_class.allow(accepts_drafts=False)
    says(page, "What went well")
    says(page, "Your writing is kept here")
    page.keyboard.type(" sentence—with 😀 dashes -- and well-known 1–2 words…")
    typed = "I am in the middle of a sentence—with 😀 dashes -- and well-known 1–2 words…"
    assert f"{count_words(typed)} words" in page.locator("[data-part=status]").inner_text()
    says(page, f"{count_words(typed)} words · Saved")
    page.reload()
    revise(page)
    expect(box(page)).to_have_value(typed)
    expect(page.get_by_role("button", name="Hand in")).to_be_disabled()
