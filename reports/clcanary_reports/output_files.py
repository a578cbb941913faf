"""Writes a command's files so that a failure leaves the earlier ones whole."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .model import InputError, Run
from .terminal import means_reader_left


def _is_same_file(one: Path, other: Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def refuse_to_overwrite(inputs: list[Run], outputs: list[Path]) -> None:
    """Refuses an output that is an input or another output, by whatever name."""
    for index, path in enumerate(outputs):
        for run in inputs:
            if os.path.isfile(path) and _is_same_file(path, Path(run.path)):
                raise InputError(
                    f"{path}: this is the input {run.path}, which is never overwritten"
                )
        if not path.is_char_device() and any(_is_same_file(path, p) for p in outputs[:index]):
            raise InputError(f"{path}: two outputs would go to this one file. Give each its own.")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error


def _standard_file(path: Path) -> int | None:
    """1 or 2 where the path leads to our own standard output or error."""
    for number in (1, 2):
        with suppress(OSError):
            if (path.is_file() or path.is_symlink()) and os.path.samestat(
                path.stat(), os.fstat(number)
            ):
                return number
    return None


def _can_be_replaced(path: Path) -> bool:
    """Not a device, a pipe or a file that we were handed open. And a rename must neither get round
    a file's write protection nor fail for its folder's."""
    try:
        path.stat()
    except FileNotFoundError:
        return True
    return (
        path.is_file()
        and not _standard_file(path)
        and path.parent.resolve() != Path("/dev/fd").resolve()
        and os.access(path, os.W_OK)
        and os.access(path.resolve().parent, os.W_OK)
    )


def _write_in_place(path: Path, content: bytes) -> None:
    number = _standard_file(path)  # opening it anew would undo the shell's >>
    try:
        with open(number or path, "wb", closefd=not number) as file:
            file.write(content)
    except OSError as error:
        if not (means_reader_left(error) and path.is_fifo()):
            raise


def _write_draft(draft: Path, target: Path, content: bytes) -> None:
    with draft.open("xb") as file:
        if target.exists():
            with suppress(OSError, AttributeError):  # for the superuser, and not on Windows
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            with suppress(OSError):  # not every file system has modes
                shutil.copymode(target, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_files(files: dict[Path, bytes]) -> None:
    """Writes each beside its place, and renames them once all are written. A link is followed."""
    drafts = {}
    with ExitStack() as clean_up:
        for path, content in files.items():
            with _blaming(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                if _can_be_replaced(path):
                    drafts[path] = path.resolve().with_name(f".clcanary-{os.urandom(8).hex()}")
                    clean_up.callback(drafts[path].unlink, missing_ok=True)
                    _write_draft(drafts[path], path.resolve(), content)
        for path, content in files.items():
            if path not in drafts:
                with _blaming(path):
                    _write_in_place(path, content)
        for path, draft in drafts.items():
            with _blaming(path):
                draft.replace(path.resolve())
