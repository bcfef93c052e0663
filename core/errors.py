"""Errors whose text is written for the user."""

from pathlib import Path


class TeaScoutError(Exception):
    """Something the user can put right. The message says what happened and what to do."""


class FileProblem(TeaScoutError):
    """What is wrong with one file. Work on a folder collects these and goes on."""

    def __init__(self, path: Path, cause: str | OSError) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = (cause.strerror or str(cause)).lower() if isinstance(cause, OSError) else cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"
