"""Ideas, themes and the text type, then an Arabic class from upload to hand-back."""

from playwright.sync_api import expect

from . import driver
from .driver import press, tab, visit

PROMPT = "ما أثر تلوث البحار على الإنسان والكائنات الحية؟"
SEA = """يعد تلوث البحار من أخطر المشكلات في عصرنا، لأن المصانع تلقي نفاياتها في الماء كل يوم. تبتلع الأسماك والسلاحف ايضا أكياس البلاستيك فتموت، وتختفي الشعاب المرجانية شيئا فشيئا.
Greenpeace منظمة تحذر من أن السموم تنتقل الى الإنسان حين يأكل السمك الملوث. لذلك يجب أن ننظف الشواطئ كما في حملة Clean Seas 2030 وأن نعاقب السفن التي تسرب النفط."""


def test_ideas_link_to_sentences_and_fill_the_class_grid(school, account, new_page):
    page = new_page()
    driver.sign_in(page, school.url, account[0])
    press(page, "Try a sample class")
    driver.wait_for_scores(page)
    visit(page, "Class view")
    tab(page, "Ideas")
    expect(page.locator(".mn-themes")).to_contain_text("sleep")
    faults = driver.accessibility_faults(page)
    press(page, "Amara Okafor")
    tab(page, "Relevance")
    link = page.locator(".mn-ideas button").last
    opening = link.inner_text()[:20]
    link.click()
    expect(page.locator(".mn-text p", has=page.locator(".mn-lit"))).to_contain_text(opening)
    faults += driver.accessibility_faults(page)
    visit(page, "Settings")
    driver.select(page, "Type of text", "Dialogue")
    press(page, "Save assignment")
    expect(page.get_by_text("being scored again")).to_be_visible()
    assert faults == []


def test_an_arabic_class_reads_right_to_left(school, account, new_page):
    page = new_page()
    driver.sign_in(page, school.url, account[0])
    driver.select(page, "Language", "Arabic")
    faults = driver.accessibility_faults(page)
    driver.upload(page, PROMPT, [["Name", "Essay"], ["Layla", SEA], ["Omar", SEA[:90]]])
    driver.wait_for_scores(page)
    expect(page.get_by_text("Arabic essays get relevance and corrections")).to_be_visible()
    press(page, "Layla")
    expect(page.locator(".mn-text p").last).to_have_css("direction", "rtl")
    tab(page, "Relevance")
    expect(page.get_by_role("heading", name="On topic")).to_be_visible()
    page.get_by_role("button", name="ايضا: Spelling").click()
    expect(page.locator(".mn-card")).to_contain_text("أيضا")
    faults += driver.accessibility_faults(page)
    visit(page, "Class view")
    tab(page, "Ideas")
    expect(page.get_by_role("region", name="Ideas by student")).to_contain_text("Layla")
    assert faults == []
