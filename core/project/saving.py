"""Bringing label files up to date with the edits, without ever writing over something unseen."""

import time
from pathlib import Path
from typing import NamedTuple

from teascout.core.errors import FileProblem
from teascout.core.formats.document import AnyDocument, Reading, Subject
from teascout.core.project.project import Project
from teascout.core.project.review import Review

FILES_AT_ONCE = 50
SECONDS_BETWEEN_VERSIONS = 60


class Outcome(NamedTuple):
    conflicts: list[str]  # photos whose labels another program changed as well
    failures: list[FileProblem]


class _Staged(NamedTuple):
    photo: str
    review: Review
    before: Reading
    after: Reading


class Saver:
    """Its methods touch the disk. Call them from one thread at a time."""

    def __init__(self, project: Project) -> None:
        self._project, self._store = project, project.store
        self._versioned: dict[str, float] = {}

    def save(self, whole_folder_files: bool = True) -> Outcome:
        """Write what can be written. The rest stays in the journal, or failing that in memory."""
        project, outcome = self._project, Outcome([], [])
        if not project.editable:
            return outcome
        try:
            project.journal()
            while project.renames:
                self._store.rename(*project.renames[0])
                del project.renames[0]
            by_file: dict[Path, list[str]] = {}
            for photo in sorted(project.unwritten.copy()):
                path = project.path(photo)
                if whole_folder_files or not self._store.holds_many(path):
                    by_file.setdefault(self._store.destination(path).path, []).append(photo)
            groups = list(by_file.values())
            for start in range(0, len(groups), FILES_AT_ONCE):
                with self._store.lock:
                    self._write(groups[start : start + FILES_AT_ONCE], outcome)
            project.journal()
        except FileProblem as problem:
            outcome.failures.append(problem)
        return outcome

    def keep_mine(self, photo: str) -> None:
        """Settle a conflict. The other program's boxes become an earlier version."""
        with self._store.lock:
            self._project.note_file(photo, (self._store.read(self._subject(photo)).digest,))
        self._versioned.pop(photo, None)

    def take_theirs(self, photo: str) -> None:
        """Settle a conflict. The edits made here become an earlier version."""
        mine = self._project.entries[photo].review.labels or ()
        self._project.database.keep_versions([(photo, mine)])
        self._project.load(photo, discard_edits=True)

    def put_aside_broken(self, photo: str) -> Path:
        """Rename a label file that cannot be read, so that its photo can be labelled afresh."""
        path = self._store.destination(self._project.path(photo)).path
        names = (path.with_name(f"{path.name}.broken{n or ''}") for n in range(10_000))
        kept = next(name for name in names if not name.exists())
        try:
            path.rename(kept)
        except OSError as error:
            raise FileProblem(path, error) from error
        self._store.problems[:] = [x for x in self._store.problems if x.path != path]
        for other, entry in list(self._project.entries.items()):
            if entry.broken:
                self._project.load(other)
        return kept

    def _write(self, groups: list[list[str]], outcome: Outcome) -> None:
        project = self._project
        files: list[tuple[AnyDocument, list[_Staged]]] = []
        try:
            for photos in groups:
                try:
                    document = self._store.for_writing(project.path(photos[0]))
                    files.append((document, []))
                    files[-1][1].extend(self._stage(document, photos, outcome))
                except FileProblem as problem:
                    outcome.failures.append(problem)
            # The journal learns of each new state first, so a crash cannot look like a conflict.
            staged = [one for _, group in files for one in group]
            for one in staged:
                project.note_file(one.photo, (one.before.digest, one.after.digest))
            self._keep_versions(staged)
            project.journal()
            while files:
                self._commit(*files.pop(), outcome)
        finally:
            for document, _ in files:
                self._store.discard(document)

    def _stage(self, document: AnyDocument, photos: list[str], outcome: Outcome) -> list[_Staged]:
        staged = []
        for photo in photos:
            entry, subject = self._project.entries[photo], self._subject(photo)
            # Only a read-only folder's first copy is read from one file and written to another.
            before = document.read(subject) if document.path.exists() else self._store.read(subject)
            if before.digest not in entry.digests:
                outcome.conflicts.append(photo)
                continue
            document.write(subject, entry.review.labels, entry.review.checked)
            staged.append(_Staged(photo, entry.review, before, document.read(subject)))
        return staged

    def _commit(self, document: AnyDocument, staged: list[_Staged], outcome: Outcome) -> None:
        try:
            if any(_differ(one.before, one.after) for one in staged):
                self._store.commit(document)
        except FileProblem as problem:
            outcome.failures.append(problem)
            return
        for one in staged:
            self._project.note_file(one.photo, (one.after.digest,), holds=one.review)

    def _keep_versions(self, staged: list[_Staged]) -> None:
        now = time.monotonic()
        due = [
            (one.photo, one.before.labels)
            for one in staged
            if one.before.labels is not None
            and one.before.digest != one.after.digest
            and (
                now - self._versioned.get(one.photo, -SECONDS_BETWEEN_VERSIONS)
                >= SECONDS_BETWEEN_VERSIONS
                or len(one.after.labels or ()) < len(one.before.labels)
            )
        ]
        self._project.database.keep_versions(due)
        self._versioned |= {photo: now for photo, _ in due}

    def _subject(self, photo: str) -> Subject:
        return Subject(self._project.path(photo), self._project.entries[photo].frame)


def _differ(before: Reading, after: Reading) -> bool:
    return before.digest != after.digest or before.checked != after.checked
