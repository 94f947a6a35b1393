"""The queue of drafts to score. The database is the record, so a lost task is only a delay."""

from collections.abc import Iterable

from huey import MemoryHuey

huey = MemoryHuey("marginote", results=False)


def enqueue(draft_ids: Iterable[int], *, urgent: bool = False) -> None:
    """Call it after the drafts are committed. A student who is waiting goes before a class."""
    for draft_id in draft_ids:
        _score(draft_id, priority=int(urgent))


@huey.task()  # type: ignore[untyped-decorator]
def _score(draft_id: int) -> None:
    from classroom.workers import WORKERS  # it imports the modules that enqueue

    WORKERS.score(draft_id)
