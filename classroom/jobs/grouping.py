"""Gives each short answer a topic, once all the answers to its question have been scored."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import select, update

from classroom.marking.answer_kinds import AnswerKind, is_grouped
from classroom.marking.work import in_need_of_care
from classroom.storage.database import reading, writing
from classroom.storage.tables import AssignmentRow, DraftRow
from scoring.downloads.part import MissingPartError
from scoring.feedback import LanguageCode, Task

if TYPE_CHECKING:
    from classroom.jobs.clustering import Embed
    from scoring.pipeline import Scorer

_READ = (
    DraftRow.id,
    DraftRow.student_id,
    DraftRow.text,
    DraftRow.brief,
    DraftRow.care_cleared,
    DraftRow.ungrouped,
    DraftRow.topic,
)
_log = logging.getLogger(__name__)


def due() -> list[int]:
    """The ids of the assignments."""
    busy = select(DraftRow.assignment_id).filter_by(waiting=True)
    query = select(DraftRow.assignment_id).filter_by(ungrouped=True).distinct()
    with reading() as session:
        return sorted(session.scalars(query.where(DraftRow.assignment_id.not_in(busy))))


def group_answers(assignment_id: int, scorer: "Scorer") -> None:
    """No score or mark changes. If it fails, each answer is shown by itself."""
    query = select(*_READ).filter_by(assignment_id=assignment_id, waiting=False)
    query = query.order_by(DraftRow.number)
    with reading() as session:
        row = session.get(AssignmentRow, assignment_id)
        if row is None:
            return
        task, is_wanted = row.task, is_grouped(row.task, in_quiz=bool(row.quiz))
        drafts = session.execute(query if is_wanted else query.filter_by(ungrouped=True)).all()
    newest = list({draft.student_id: draft for draft in drafts}.values())
    try:
        topics = _topics(newest, task, scorer) if is_wanted else {}
    except MissingPartError:  # it is tried again once the part is there
        raise
    except Exception:
        _log.exception("The answers of assignment %s could not be grouped.", assignment_id)
        topics = {}
    with writing() as session:
        for draft in drafts:
            if draft.ungrouped or draft.topic != topics.get(draft.id):
                change = update(DraftRow).filter_by(id=draft.id)
                session.execute(change.values(topic=topics.get(draft.id), ungrouped=False))


@cache
def _encoder(scorer: "Scorer", language: LanguageCode) -> "Embed":
    from scoring.encoders.embedding import SentenceEncoder
    from scoring.languages.ar.encoder import encoder_part

    return SentenceEncoder(encoder_part()).embed if language == "ar" else scorer.stages.embed


def _topics(drafts: Sequence[Any], task: Task, scorer: "Scorer") -> dict[int, str]:
    """The group's number, then its name. An answer that may tell of harm is in none.

    The name is kept only with the answers that say it, so that it goes when they do.
    """
    from classroom.jobs.clustering import Said, cluster
    from scoring.points.disagreement import contradicts

    def clash(one: str, other: str) -> bool:
        return task.language == "en" and contradicts(task.prompt, one, other)

    embed = _encoder(scorer, task.language)
    ids, answers = [], []
    for draft in drafts:
        if draft.brief and not in_need_of_care(draft.brief, cleared=draft.care_cleared):
            kind = AnswerKind.of(draft.brief)
            if kind.rightness != "blank":
                ids.append(draft.id)
                answers.append(Said(draft.text, kind, bool(kind.made or kind.contradicted)))
    return {
        ids[place]: f"{number} {found.name * (place in found.named_by)}"
        for number, found in enumerate(cluster(answers, task.prompt, embed, clash))
        for place in found.members
    }
