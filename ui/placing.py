"""The preview of who gets what, with a question for each name that is in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from classroom.coursework.intake import Effect, Preview
from classroom.importing import Student, Submission
from classroom.importing.names import name_key
from classroom.people.enrolling import Choice, Choices, SameAs
from classroom.people.roster import Pupil
from scoring.feedback import MAX_ESSAY_CHARACTERS
from scoring.text.proper import EssayProper
from scoring.text.words import count_words
from ui import actions, markup, visit
from ui.choices import pupil_label

_MOST_QUESTIONS, _MOST_ROWS = 40, 200
_EFFECTS: dict[Effect, str] = {
    "new": "",
    "revised": "Supersedes their essay, as a new draft",
    "unchanged": "Already here",
    "blank": "Blank, so their essay stays",
}


@dataclass(frozen=True)
class _PreviewRow:
    number: int
    name: str
    source: str
    goes_to: str
    effect: str = ""
    warns: bool = False
    words: str = ""
    opening: str = ""


def place(
    preview: Preview, pupils: Sequence[Pupil], class_names: Sequence[str], key: str
) -> Choices | None:
    """None until each question has an answer. `key` changes whenever the people do."""
    people, matches = preview.people, preview.matches
    labels: dict[Choice, str] = {p.id: f"{pupil_label(p)}, {p.class_name}" for p in pupils}
    labels |= {name: f"New student in {name}" for name in class_names}
    labels |= {SameAs(i): f"The same student as no. {i + 1}" for i in range(len(people))}
    key = f"answers-{key}"
    answers: dict[int, Choice] = visit.value_of(key) or st.session_state.setdefault(key, {})
    for index in [index for index, answer in answers.items() if answer not in labels]:
        del answers[index]  # that student or class is no longer on offer

    def goes_to(index: int) -> Choice | None:
        found = matches[index]
        usual = found.pupil.id if found.pupil else None if found.is_unsure else class_names[0]
        return answers.get(index, usual)

    def ask(index: int, label: str, label_visibility: str = "collapsed") -> None:
        name = name_key(people[index].name)
        namesakes = [SameAs(i) for i in range(index) if name_key(people[i].name) == name]
        likely = [pupil.id for pupil in matches[index].candidates]
        options: list[Choice] = [*likely, *namesakes[:1], *class_names, *(p.id for p in pupils)]
        actions.select(
            label,
            (key, label, index),
            {option: labels[option] for option in options},
            goes_to(index),
            partial(answers.__setitem__, index),
            placeholder="Choose a student",
            label_visibility=label_visibility,
            width=280,
        )

    unsure = [index for index, found in enumerate(matches) if found.is_unsure]
    unanswered = [index for index in unsure if index not in answers]
    with st.container():
        if unsure:
            with st.container(border=True):
                count = markup.count(len(unsure), "name")
                markup.notice(f"Who is who? {count} to check.", "warning")
                # Those past the first lot come up as it is answered.
                for index in unsure[: len(unsure) - len(unanswered) + _MOST_QUESTIONS]:
                    with st.container(horizontal=True, vertical_alignment="center"):
                        with st.container():  # so that a long hint wraps, and the boxes line up
                            name = people[index].name or "This essay"
                            markup.show("person", name, _hint(people[index]))
                        ask(index, f"Who is number {index + 1}?")
                if len(unanswered) > 1:
                    as_new = dict.fromkeys(unanswered, class_names[0])
                    about = (key, "rest")
                    actions.button(
                        "Add the rest as new students", about, partial(_fill, answers, as_new)
                    )
    effects = preview.effects(answers)
    rows = [
        _row(index, people[index], labels.get(goes_to(index) or "", "Not sure yet"), effects[index])
        for index in range(min(len(people), _MOST_ROWS))
    ]
    with st.container():
        if superseded := effects.count("revised"):
            drafts = "a new draft" if superseded == 1 else "new drafts"
            essays = markup.count(superseded, "essay")
            markup.notice(f"{essays} will become {drafts}, superseding what is there.", "warning")
    markup.show("upload_preview", rows)
    with (
        st.expander("Change a student"),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        names = [f"{i + 1}. {person.name or 'This essay'}" for i, person in enumerate(people)]
        picked = st.selectbox(
            "Row", range(len(people)), format_func=names.__getitem__, key=f"{key}-row", width=240
        )
        ask(picked, "Goes to", "visible")
    return None if unanswered else dict(answers)


def _fill(answers: dict[int, Choice], rest: Mapping[int, Choice]) -> None:
    answers.update({index: choice for index, choice in rest.items() if index not in answers})


def _row(index: int, person: Student, goes_to: str, effect: Effect) -> _PreviewRow:
    if not isinstance(person, Submission):
        return _PreviewRow(index + 1, person.name, _hint(person), goes_to)
    said = _EFFECTS[effect]
    if person.mark and effect in ("unchanged", "blank"):
        said += f", and gets the mark {person.mark}"
    return _PreviewRow(
        number=index + 1,
        name=person.name or "No name",
        source=_source(person),
        goes_to=goes_to,
        effect=said,
        warns=effect == "revised",
        words=markup.count(
            count_words(EssayProper.of(person.text[:MAX_ESSAY_CHARACTERS]).text), "word"
        ),
        opening=opening(person.text),
    )


def _source(essay: Submission) -> str:
    return f"{essay.origin}, row {essay.row}" if essay.row else essay.path or essay.origin


def _hint(person: Student) -> str:
    details = [person.student_id, person.email]
    if isinstance(person, Submission):
        details += [_source(person), f"“{opening(person.text)}”"]
    return " · ".join(filter(None, details))


def opening(text: str) -> str:
    start = " ".join(text[:200].split())
    return start if len(start) <= 48 else start[:47] + "…"
