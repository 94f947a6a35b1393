import pytest

from scoring.analysis import analyse
from scoring.feedback import Task

PROMPT = (
    "Should our school start the day an hour later? Take a position on later school start times, "
    "and support it with reasons and examples."
)
ESSAY = """Every morning at half past six, my street fills with teenagers who are barely awake. Some of them finish their breakfast at the bus stop, and others fall asleep before the second corner. I believe that our school should start an hour later.

The first reason is that rested students learn more. When Maria Lopez moved her chemistry class from first period to third, her average rose by a full grade. Her teacher had not changed, and neither had the textbook. She was simply awake enough to follow the lesson.

A later start would also make the journey safer. In winter, many of us walk along the main road in the dark. Drivers cannot see us, and tired students forget to look both ways. An extra hour of daylight would prevent some of those near misses.

Some parents argue that a later finish would leave no time for sports. However, practice could move to the lunch break twice a week. The coaches at Riverside tried this, and their teams played just as well.

In conclusion, a later bell would give us sharper minds and safer streets. The board should try it for one term and judge the results."""


@pytest.fixture(scope="session")
def task():
    return Task(prompt=PROMPT)


@pytest.fixture(scope="session")
def essay_text():
    return ESSAY


@pytest.fixture(scope="session")
def honest(scorer, task):
    return scorer.score(ESSAY, task)


@pytest.fixture(scope="session")
def analysed(scorer, task):
    return lambda text, task=task: analyse(scorer.stages, text, task)
