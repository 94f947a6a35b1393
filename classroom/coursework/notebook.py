"""What one student has typed for one assignment. New typing never costs them the old."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from rapidfuzz.distance import LCSseq, Postfix, Prefix
from sqlalchemy import Select, delete, select, update
from sqlalchemy.orm import Session

from classroom.errors import ChangedElsewhereError
from classroom.storage.tables import DraftRow, UnsentRow, VersionRow, now
from scoring.feedback import Value
from scoring.text.words import count_words, opening_of

MOST_VERSIONS = 50  # of each kind: ordinary ones, and shelved ones
_VERSION_EVERY = timedelta(minutes=5)
_WORDS_WORTH_KEEPING = 5
_OPENING_LENGTH = 90


class EarlierText(Value):
    name: str
    made_at: datetime
    words: int
    opening: str
    text: str


def as_typed(text: str) -> str:
    """As it reads after a trip through a browser's text box and the database."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\N{REPLACEMENT CHARACTER}")


@dataclass(frozen=True)
class Notebook:
    session: Session
    assignment_id: int
    student_id: int

    def seen_drafts(self) -> Select[DraftRow]:
        """The newest first. An upload is hidden until its release: it may be somebody else's."""
        mine = select(DraftRow).filter_by(**self._whose).order_by(-DraftRow.number)
        return mine.where(DraftRow.by_student | DraftRow.release.is_not(None))

    def unsent(self) -> str:
        """Empty if nothing has been typed since the last draft."""
        text = self.session.scalar(select(UnsentRow.text).filter_by(**self._whose)) or ""
        return as_typed(text) if text.strip() else ""

    def text(self) -> str:
        return self.unsent() or self._last_draft()

    def write(self, text: str, base: str | None) -> None:
        """`base` is the text that the writer started from.

        A blank is never written, since nobody means to open an empty page next time.
        """
        text, current = as_typed(text), self.text()
        if not text.strip() or text == current:
            return
        if base is not None and current and as_typed(base) != current:
            self.keep(text, shelved=True)
            raise ChangedElsewhereError("This essay was also changed somewhere else.")
        if self.unsent() and (_loses_words(current, text) or self._version_is_due()):
            self.keep(current, shelved=False)
        self.session.execute(delete(UnsentRow).filter_by(**self._whose))
        if text != self._last_draft():
            self.session.add(UnsentRow(**self._whose, text=text))

    def keep(self, text: str, *, shelved: bool) -> None:
        """It replaces any version that it only adds to, so that steady typing crowds none out."""
        alike = [row for row in self._versions() if row.shelved == shelved]
        outgrown = [row for row in alike if row.draft_id is None and _adds_to(row.text, text)]
        others = [row for row in alike if row not in outgrown]
        for row in outgrown + others[MOST_VERSIONS - 1 :]:
            self.session.delete(row)
        self.session.add(VersionRow(**self._whose, text=text, shelved=shelved))

    def close_with(self, draft: DraftRow) -> None:
        self.session.execute(delete(UnsentRow).filter_by(**self._whose))
        loose = update(VersionRow).filter_by(**self._whose, draft_id=None)
        self.session.execute(loose.values(draft_id=draft.id))

    def earlier(self) -> list[EarlierText]:
        """Every draft and version that can be brought back, the newest first."""
        found = {row.text: ("Saved", row.kept_at) for row in reversed(self._versions())}
        for draft in self.session.scalars(self.seen_drafts()):
            found[as_typed(draft.text)] = f"Draft {draft.number}", draft.handed_in_at
        texts = [
            EarlierText(
                name=name,
                made_at=made_at.replace(tzinfo=UTC),
                words=count_words(text),
                opening=opening_of(text, _OPENING_LENGTH),
                text=text,
            )
            for text, (name, made_at) in found.items()
            if text.strip()
        ]
        return sorted(texts, key=lambda each: each.made_at, reverse=True)

    @property
    def _whose(self) -> dict[str, int]:
        return {"assignment_id": self.assignment_id, "student_id": self.student_id}

    def _last_draft(self) -> str:
        draft = self.session.scalar(self.seen_drafts().limit(1))
        return as_typed(draft.text) if draft else ""

    def _versions(self) -> list[VersionRow]:
        query = select(VersionRow).filter_by(**self._whose).order_by(-VersionRow.id)
        return list(self.session.scalars(query))

    def _version_is_due(self) -> bool:
        recent = select(VersionRow.id).filter_by(**self._whose).limit(1)
        return not self.session.scalar(recent.where(VersionRow.kept_at > now() - _VERSION_EVERY))


def _loses_words(old: str, new: str) -> bool:
    words = old.split()
    lost = len(words) - LCSseq.similarity(words, new.split())
    return lost >= _WORDS_WORTH_KEEPING or 2 * lost > len(words)


def _adds_to(old: str, new: str) -> bool:
    unchanged = Prefix.similarity(old, new) + Postfix.similarity(old, new)
    return len(old) <= min(len(new), unchanged)
