"""Standard output and standard error, either of which may be full, closed or no longer read."""

from __future__ import annotations

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from .model import InputError
from .text import one_line


def means_reader_left(error: OSError) -> bool:
    """As `head` does when it has seen enough. That is no failure of ours."""
    return error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Or Python would try again as it exits, and then choose the exit status itself.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def print_output(text: str) -> None:
    try:
        if text:
            _write(sys.stdout, text)
    except OSError as error:
        if not means_reader_left(error):
            raise InputError(f"cannot write to standard output: {error.strerror}") from error


def complain(problem: str) -> None:
    with suppress(OSError):  # there is nowhere left to say so
        _write(sys.stderr, one_line(f"clcanary: {problem}") + "\n")
