"""One student, two devices and a teacher act at random. The database must hold what was meant."""

import random
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import pytest
from playwright.sync_api import Page, expect

from classroom.marking import release
from lab.live.processes import wait_until
from lab.live.relay import Relay

from .students import box, click, says

ACTIONS = 60


@dataclass
class Device:
    page: Page
    network: Relay
    text: str = ""
    base: str = ""  # the stored text, when it was last in touch
    may_hand_in: bool = True
    to_hand_in: list[str] = field(default_factory=list)

    @property
    def online(self):
        return not self.network.is_cut


class Story:
    """Acts on the pages, and keeps its own account of how things should stand."""

    def __init__(self, small_class, devices, seed, *, instant):
        self.school, self.devices, self.instant = small_class, devices, instant
        self.random, self.numbers = random.Random(seed), count()
        self.stored, self.drafts, self.kept, self.is_open = "", [], [], True

    def act(self):
        device = self.random.choice(self.devices)
        actions = [self.type] * 4 + [self.type_and_hand_in, self.cut_or_mend] * 2
        actions += [self.rewrite, self.hand_in, self.empty, self.type_and_reload]
        action = self.random.choice([*actions, self.release, self.close_or_open])
        action(device)
        if device.online:
            self.deliver(device)
        return action.__name__

    def type(self, device):
        words = f" word{next(self.numbers)}"
        box(device.page).press("Control+End")
        device.page.keyboard.type(words, delay=0 if self.instant else 25)
        device.text += words

    def rewrite(self, device):
        device.text = f"Fresh{next(self.numbers)} start"
        box(device.page).fill(device.text)

    def empty(self, device):
        if device.online and device.text:
            box(device.page).fill("")
            click(device.page, "Bring my writing back")

    def hand_in(self, device):
        if device.may_hand_in:
            button = device.page.get_by_role("button", name="Hand in")
            button.click(click_count=2 if self.instant else 1)
            device.to_hand_in += [device.text] * bool(device.text)

    def type_and_hand_in(self, device):
        self.type(device)
        self.hand_in(device)

    def type_and_reload(self, device):
        self.type(device)
        if device.online:
            device.page.reload()
            device.page.get_by_role("tab").first.click()

    def cut_or_mend(self, device):
        device.network.cut() if device.online else device.network.mend()

    def release(self, _):
        for work in [work for work in self.school.drafts if not work.waiting][-1:]:
            release.release_one(self.school.teacher, work.id)

    def close_or_open(self, _):
        self.is_open = not self.is_open or not self.stored or self.random.random() < 0.3
        self.school.allow(accepts_drafts=self.is_open)

    def deliver(self, device):
        """Writing goes in unless it would replace writing that this device never saw."""
        has_typed = device.text != device.base
        if self.stored in (device.base, ""):
            for text in device.to_hand_in:
                self.drafts += [text] * (self.is_open and self.drafts[-1:] != [text])
            self.stored = device.text
        elif has_typed:
            says(device.page, "Both versions are safe")
            says(device.page, "· Choose a version")
            assert self.school.stored == self.stored
            mine = self.random.random() < 0.5
            click(device.page, "Keep the one in my box" if mine else "Use the other version")
            self.kept.append(self.stored if mine else device.text)
            self.stored = device.text if mine else self.stored
        device.to_hand_in = []

    def check(self):
        online = [device for device in self.devices if device.online]
        for device in online if self.instant else ():
            look_at(device.page)
        meant = self.stored, self.drafts, set()
        with suppress(TimeoutError):
            wait_until(lambda: self.found() == meant, 30)
        assert self.found() == meant
        for device in online:
            device.text = device.base = self.stored
            device.may_hand_in = self.is_open
            look_at(device.page)
            area = device.page.locator("textarea")
            expect(area).to_have_value(self.stored)
            expect(device.page.locator("[data-part=hand-in]")).to_be_enabled(enabled=self.is_open)
            expect(device.page.locator("[data-part=status]")).to_contain_text(
                "· Saved" if self.stored else "0 words"
            )

    def found(self):
        versions = self.school.versions
        lost = {text for text in self.kept if not any(text in each for each in versions)}
        return self.school.stored, self.school.handed_in, lost


def look_at(page):
    """What a browser tells a page when its window is brought forward."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize(("seed", "instant"), [(1, False), (2, True)], ids=["human", "instant"])
def test_the_database_holds_what_the_student_meant(small_class, new_page, seed, instant):
    with Relay(small_class.url) as school, Relay(small_class.url) as home:
        devices = [
            Device(small_class.open(new_page(phone=network is home), url=network.url), network)
            for network in (school, home)
        ]
        story = Story(small_class, devices, seed, instant=instant)
        for device in devices:
            box(device.page).focus()
        for _ in range(ACTIONS):
            print(story.act())  # shown if the test fails
            story.check()
    assert story.drafts and story.kept
