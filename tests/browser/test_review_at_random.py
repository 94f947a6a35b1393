"""Random actions on Review, against a plain model of what the teacher meant by them."""

import os
import random
from dataclasses import dataclass, field

from playwright.sync_api import expect

from classroom.jobs import leases
from classroom.storage.records import Edits
from lab.live.processes import wait_until

from . import driver
from .driver import button
from .marking import NAMES, Marking, box, click_now, sample_text, shows

ACTIONS, FIRST = 200, NAMES[:4]
SEED = int(os.environ.get("REVIEW_SEED", 1))
IDLE = """() => document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-stale=true]')"""


@dataclass
class Meant:
    marks: dict = field(default_factory=dict)
    comments: list = field(default_factory=list)
    own_steps: list = field(default_factory=list)
    praise: str | None = None
    dismissed: int = 0
    checked: bool = False
    sent: tuple | None = None  # the edits as released

    @property
    def edits(self):
        return dict(self.marks), [*self.comments], [*self.own_steps], self.praise, self.dismissed


def plainly(edits: Edits):
    return (
        {aspect: mark.value for aspect, mark in edits.marks.items()},
        [comment.text for comment in edits.comments],
        [step.message for step in edits.steps or () if not step.kind],
        edits.went_well,
        len(edits.dismissed),
    )


class Teacher:
    """Types something, presses something, or does the one straight after the other."""

    def __init__(self, marking):
        self.marking, self.page, self.random = marking, marking.page, random.Random(SEED)
        self.model, self.log, self.aspect = {}, [], "overall"
        self.work = marking.queue[1]
        self.arrived = {work.id for work in marking.queue}  # surely known to the page
        marking.open(self.work)

    @property
    def meant(self):
        return self.model.setdefault(self.work.id, Meant())

    def take_a_turn(self):
        pick = self.random.choice
        self.before_turn = {work.id for work in self.marking.queue}
        self.instant = pick([True, False])
        self.can_release = self.meant.sent != self.meant.edits
        typing = pick([self.mark, self.mark, self.add_step, self.reword, self.praise, None])
        moves = [self.check, self.step_on, self.release, self.comment]
        moves += [self.choose_trait] if typing in (self.mark, None) else [self.drop, self.remove]
        moves += [] if typing else [self.choose_essay, self.dismiss, self.reload, self.take_back]
        self.show_tab("Scores" if typing in (self.mark, None) else "Comments")
        for action in filter(None, (typing, pick(moves))):
            self.log.append((action.__name__, self.work.id, self.instant))
            action()
            if action == typing and not self.instant:
                self.page.keyboard.press("Tab")
                self.verify()
        self.verify()

    def verify(self):
        def differences():
            found = {}
            for work in self.marking.book.every:
                meant = self.model.get(work.id, Meant())
                sent = work.release and plainly(work.release.edits)
                stored = plainly(work.edits), work.checked, sent
                if stored != (meant.edits, meant.checked, meant.sent):
                    found[work.id] = stored, meant
            return found

        try:
            wait_until(lambda: not differences(), seconds=30, pause=0.03)
            shows(self.page, self.work)
            self.wait_for_page()
        except (AssertionError, TimeoutError) as error:
            raise AssertionError((differences(), self.log[-8:])) from error
        assert not differences(), self.log[-8:]

    def wait_for_page(self):
        meant, page = self.meant, self.page
        expect(page.locator("[class*=st-key-once-remove-]")).to_have_count(len(meant.comments))
        expect(
            page.locator(f"[class*=st-key-draft-{self.work.id}-mark-{self.aspect}-]")
        ).to_be_attached()
        expect(page.locator("[class*=st-key-once-take-back-]")).to_have_count(
            1 if meant.sent else 0
        )
        page.wait_for_function(IDLE)

    def show_tab(self, name):
        tab = self.page.get_by_role("tab", name=name)
        if tab.get_attribute("aria-selected") != "true":
            tab.click()

    def words(self):
        return f"Words {len(self.log)}."

    def press(self, target, *, twice=True):
        if not self.instant:
            target.click(delay=60)
            return
        click_now(self.page, target, click_count=self.random.choice([1, 1 + twice]))

    def moved(self, to):
        if to.id != self.work.id:
            self.work, self.aspect = to, "overall"

    def mark(self):
        value = self.random.choice(["2", "3.5", "4", "5.5", ""])
        self.page.get_by_role("textbox", name="Your mark").fill(value)
        if self.aspect == "overall" and value and value != self.meant.marks.get("overall"):
            self.meant.checked = True
        self.meant.marks = {k: v for k, v in (self.meant.marks | {self.aspect: value}).items() if v}

    def add_step(self):
        box(self.page, "Add a step").fill(self.words())
        self.meant.own_steps.append(self.words())

    def own_step(self):
        """The place of one of the teacher's own steps that is on screen, in the model and there."""
        boxes = self.page.get_by_role("textbox", name="Next step")
        texts = boxes.evaluate_all("boxes => boxes.map(box => box.value)")
        own = [(at, texts.index(s)) for at, s in enumerate(self.meant.own_steps) if s in texts]
        return self.random.choice(own) if own else (None, None)

    def reword(self):
        index, place = self.own_step()
        if index is None:
            self.add_step()
            return
        box(self.page, f"Next step {place + 1}").fill(self.words())
        self.meant.own_steps[index] = self.words()

    def praise(self):
        box(self.page, "What went well").fill(self.words())
        self.meant.praise = self.words()

    def leave_box(self):
        self.page.evaluate("document.activeElement.blur()")

    def drop(self):
        index, place = self.own_step()
        if index is None:
            self.leave_box()
            return
        self.press(self.page.get_by_role("button", name="Drop").nth(place))
        del self.meant.own_steps[index]

    def remove(self):
        if not self.meant.comments:
            self.leave_box()
            return
        self.press(button(self.page, "Remove"))
        removed = self.meant.comments.pop(0)
        if self.random.random() < 0.3:
            self.verify()
            self.press(button(self.page, "Undo"))
            self.meant.comments.append(removed)

    def comment(self):
        self.press(self.page.locator("[class*=st-key-once-comment-] button"), twice=False)
        expect(self.page.get_by_role("dialog")).to_contain_text(f"For {self.work.pupil.name}")
        box(self.page, "Comment").fill(self.words())
        button(self.page, "Save comment").click(delay=0 if self.instant else 60)
        self.meant.comments.append(self.words())
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def dismiss(self):
        highlights = self.page.locator(".mn-text [role=button][aria-label$=Spelling]")
        if count := highlights.count():
            highlights.first.click()
            button(self.page, "Dismiss").click()
            self.meant.dismissed += 1
            expect(highlights).to_have_count(count - 1)

    def release(self):
        target = self.page.locator("[class*=st-key-once-release-] button")
        if not (self.can_release and target.count()):
            self.leave_box()
            return
        self.press(target)
        self.meant.sent, self.meant.checked = self.meant.edits, True

    def take_back(self):
        if self.meant.sent:
            self.press(button(self.page, "Take back"))
            self.meant.sent = None

    def choose_trait(self):
        aspect = self.random.choice(["overall", "content", "conventions"])
        self.press(self.page.locator(f"[data-choice={aspect}]"))
        self.aspect = aspect

    def arrive_elsewhere(self):
        """Which essay comes next depends on what has arrived, so the teacher reads the screen."""
        self.arrived |= self.before_turn
        expect(self.page.locator(f".st-key-once-check-{self.work.id}")).to_have_count(0)
        opened = self.page.locator("[class*=st-key-once-check-]").get_attribute("class")
        self.moved(self.marking.book.find(int(opened.split("st-key-once-check-")[1].split()[0])))
        # An essay that is still being scored cannot be checked, and has no advice yet.
        expect(button(self.page, "Checked, next")).to_be_enabled(timeout=driver.SCORING_MS)

    def check(self):
        others = (w for w in self.marking.queue if w.id != self.work.id and w.id in self.arrived)
        if all(work.checked for work in others):  # it would leave for Hand back
            self.step_on()
            return
        self.press(button(self.page, "Checked, next"))
        self.meant.checked = True
        self.arrive_elsewhere()

    def step_on(self):
        self.press(button(self.page, self.random.choice(["Next", "Previous"])), twice=False)
        self.arrive_elsewhere()

    def choose_essay(self):
        name = self.random.choice([name for name in FIRST if name != self.work.pupil.name])
        essays = self.page.get_by_role("combobox", name="Essay")
        essays.click()
        essays.fill(name)
        self.page.get_by_role("option", name=name).click()
        self.arrive_elsewhere()
        assert self.work.pupil.name == name

    def reload(self):
        self.page.reload()
        self.aspect = "overall"


def test_the_database_holds_what_the_teacher_meant(school, account, new_page):
    texts = {name: sample_text(index) for index, name in enumerate(FIRST)}
    marking = Marking(school, account, new_page, texts)
    teacher = Teacher(marking)
    late = [{name: sample_text(index)} for index, name in enumerate(NAMES) if name not in texts]
    late += [{name: sample_text(index) + " That is my view."} for index, name in enumerate(texts)]
    arrivals = len(late)
    while len(teacher.log) < ACTIONS:
        if late and len(teacher.log) > ACTIONS * (arrivals - len(late) + 0.5) / arrivals:
            marking.bring_in(late.pop(teacher.random.randrange(len(late))))
        teacher.take_a_turn()
    assert leases.progress(marking.teacher, marking.id)[1] == len(texts) + arrivals
    expect(marking.page.get_by_test_id("stException")).to_have_count(0)
