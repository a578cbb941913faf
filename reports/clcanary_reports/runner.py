"""Asks the clcanary executable for what C has decided, so that no logic stands here twice."""

from __future__ import annotations

import json
import os
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from .model import InputError, Json


def _ask(*words: str, given: bytes = b"") -> Any:
    """The executable sets CLCANARY_EXECUTABLE when it starts us."""
    command = [os.environ.get("CLCANARY_EXECUTABLE", "clcanary"), "internal", *words]
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().removeprefix("clcanary: ")
        raise InputError(complaint.removeprefix(f"{words[-1]}: "))
    return json.loads(done.stdout)


def upgraded(document: Json) -> Json:
    """Results of an older format, in the present one."""
    present: Json = _ask(
        "upgrade", given=json.dumps(document, ensure_ascii=False).encode(errors="replace")
    )
    return present


def results_of_journal(path: Path) -> Json:
    results: Json = _ask("journal", str(path))
    return results


@cache
def version_key(text: str) -> tuple[int, ...]:
    """A version's numbers, as known issues read them; () where there are none."""
    return tuple(map(int, _ask("version", text.replace("\0", " ")[:1000])))


@cache
def routine_source(name: str) -> str:
    """The C of a function of runner/opencl/routines. No result file can supply code."""
    source: str = _ask("routine", name)
    return source


@cache
def source_for_kernels(source: str, kernels: str) -> str:
    """Without the functions that the kernels, with spaces between them, do not reach."""
    rest: str = _ask("kernels", kernels, given=json.dumps(source).encode())
    return rest
