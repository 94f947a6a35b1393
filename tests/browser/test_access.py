"""Who can reach what, once the app is shared."""

from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from classroom.coursework import intake
from classroom.importing import Student
from classroom.importing.rubrics import starter_rubrics
from classroom.importing.sample import load_sample
from classroom.jobs import leases
from classroom.marking import assignments, criteria, release, review, rewording
from classroom.marking.assignments import Setup
from classroom.marking.markbook import open_markbook
from classroom.people import accounts, roster
from classroom.scales import Scale
from classroom.storage.records import Edits, KnownStep
from classroom.web.downloads import FOR_TEACHERS
from lab.live.processes import wait_until

from . import driver
from .driver import PASSWORD

PAGES = ["results", "review", "class_view", "hand_back", "settings", "classes", "backup"]


@pytest.fixture
def lesson(account):
    """Two essays: the first is released with a mark of 4.37, which is hidden from the student."""
    name, teacher = account
    task, sample = load_sample()
    setup = Setup(task=task.model_copy(update={"model_answer": "The key"}), title="Private title")
    key = intake.bring_in(teacher, setup, ["A"], sample.essays[:2]).assignment_id
    # The app's sweep finds what this process stored.
    wait_until(lambda: not leases.progress(teacher, key)[0])
    first, second = open_markbook(teacher, key).latest
    review.set_marks(teacher, first.id, {"overall": Scale().read("4.37")})
    review.add_comment(teacher, first.id, "Released remark")
    review.add_comment(teacher, second.id, "Unreleased remark")
    release.release_one(teacher, first.id)
    roster.issue_codes(teacher, [first.pupil.id, second.pupil.id])
    pupils = open_markbook(teacher, key).pupils
    query = f"assignment={key}&draft={first.id}&group={first.pupil.class_id}&form=html"
    return SimpleNamespace(name=name, teacher=teacher, id=key, pupils=pupils, query=query)


def client(school, *, teacher=None, code=None):
    http = requests.Session()
    http.trust_env = False
    if teacher:
        http.post(f"{school.url}/door/teacher", {"username": teacher, "password": PASSWORD})
    if code:
        http.get(f"{school.url}/s/{code}")
    return http


def received_by(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    return lambda: b"".join(frame for frame in frames if isinstance(frame, bytes))


def test_each_download_checks_who_is_asking(school, lesson):
    def statuses(http):
        kinds = set(FOR_TEACHERS) - {"backup", "gradebook"}
        return {http.get(f"{school.url}/files/{kind}?{lesson.query}").status_code for kind in kinds}

    criteria.set_scheme(lesson.teacher, lesson.id, starter_rubrics()[0])
    shared_step = Edits(steps=[KnownStep(start=0, end=6, kind="be_specific", message="Say more.")])
    for work in open_markbook(lesson.teacher, lesson.id).latest:  # so that there is a lesson
        rewording.copy_advice(lesson.teacher, work.id, shared_step)
    accounts.add_account("colleague", PASSWORD)
    owner, stranger = client(school, teacher=lesson.name), client(school)
    released, waiting = (client(school, code=pupil.code) for pupil in lesson.pupils)
    assert statuses(owner) == {200}
    assert statuses(client(school, teacher="colleague")) == {404}
    assert statuses(stranger) == statuses(released) == {403}
    backups = [http.get(f"{school.url}/files/backup") for http in (owner, stranger, released)]
    assert [response.status_code for response in backups] == [200, 403, 403]

    mine = f"{school.url}/files/mine?{lesson.query}"
    assert "Released remark" in released.get(mine).text
    assert "4.37" not in released.get(mine).text
    assert [http.get(mine).status_code for http in (waiting, stranger)] == [404, 403]
    roster.revoke_codes(lesson.teacher, [lesson.pupils[0].id])
    assert released.get(mine).status_code == 403


def test_no_page_shows_one_persons_work_to_another(school, lesson, new_page):
    accounts.add_account("neighbour", PASSWORD)
    stranger, colleague, classmate = new_page(), new_page(), new_page()
    received = [received_by(page) for page in (stranger, colleague, classmate)]
    driver.sign_in(colleague, school.url, "neighbour")
    classmate.goto(f"{school.url}/s/{lesson.pupils[1].code}")
    expect(classmate.get_by_text("Your newest draft is in")).to_be_visible()
    for page in (stranger, colleague, classmate):
        for path in PAGES if page is colleague else PAGES[1:2]:
            page.goto(f"{school.url}/{path}?{lesson.query}")
            expect(page.locator(".mn-heading")).to_be_attached()
            driver.settle(page)
    for seen in received:
        assert b"mn-heading" in seen()
        for secret in (lesson.pupils[0].name, "eleased remark", "The key"):
            assert secret.encode() not in seen()
    assert b"Private title" not in received[0]() + received[1]()


def test_hidden_scores_never_reach_the_browser_and_revoking_works(school, lesson, new_page):
    page = new_page()
    received = received_by(page)
    page.goto(f"{school.url}/s/{lesson.pupils[0].code}")
    expect(page.get_by_text("Released remark")).to_be_visible()
    driver.settle(page)
    assert b"Released remark" in received()
    for secret in (b"4.37", b"of 6", b'"baseline"', b"baseline=", b"The key"):
        assert secret not in received()
    assignments.change_policy(lesson.teacher, lesson.id, show_scores=True)
    expect(page.get_by_text("4.37 of 6")).to_be_visible()
    roster.revoke_codes(lesson.teacher, [lesson.pupils[0].id])
    expect(page.get_by_label("The code on your slip")).to_be_visible()
    page.goto(f"{school.url}/s/{lesson.pupils[0].code}")
    expect(page.get_by_text("That code does not work")).to_be_visible()


def test_a_student_hands_in_a_first_draft(school, account, new_page):
    _, teacher = account
    key = intake.bring_in(teacher, Setup(task=load_sample()[0]), ["A"], []).assignment_id
    intake.add_students(teacher, "A", [Student(name="Ana Ruiz")])
    roster.issue_codes(teacher, [open_markbook(teacher, key).pupils[0].id])
    link = f"{school.url}/s/{open_markbook(teacher, key).pupils[0].code}"
    chromebook, phone = new_page(), new_page(phone=True)
    chromebook.goto(link)
    chromebook.get_by_role("textbox", name="Your essay").fill("My first try.")
    expect(chromebook.get_by_text("3 words · Saved")).to_be_visible()
    phone.goto(link)
    expect(phone.get_by_role("textbox", name="Your essay")).to_have_value("My first try.")
    driver.press(phone, "Hand in")
    expect(phone.get_by_text("Draft 1 is handed in")).to_be_visible()
    assert review.read_text(teacher, open_markbook(teacher, key).latest[0].id) == "My first try."


def test_signing_in_is_guarded(school, account):
    door, form = f"{school.url}/door/teacher", {"username": account[0], "password": PASSWORD}
    http = client(school)
    assert http.post(door, form, headers={"Origin": "http://elsewhere.example"}).status_code == 403
    assert http.post(door, form, headers={"Host": "elsewhere.example"}).status_code == 403
    assert "Sign in first" in http.put(f"{school.url}/_stcore/upload_file/a/b").text
    cookie = http.post(door, form, allow_redirects=False).headers["set-cookie"]
    assert "HttpOnly" in cookie
    backup = f"{school.url}/files/backup"
    assert http.get(backup, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    stolen = http.cookies.get_dict()
    assert client(school).get(backup, cookies=stolen).status_code == 200
    http.post(f"{school.url}/door/out")
    assert client(school).get(backup, cookies=stolen).status_code == 403
    for _ in range(5):
        assert http.post(door, form | {"password": "wrong"}).url.endswith("problem=password")
    assert http.post(door, form).url.endswith("problem=tries")
