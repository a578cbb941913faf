"""A reproducer's main function as it is being written, and C for recorded values.

Nothing from a result file reaches the C source except through a function here, as a number, a
checked name or an escaped string.
"""

from __future__ import annotations

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..model import Device, Json, Result
from ..runner import routine_source
from ..text import c_comment_lines

WIDTH = 100
STRING = r'"(?:\\.|[^"\\])*"'
NEIGHBOUR = r'#include "opencl/routines/(\w+)\.h"\n'
NOT_NEEDED = r"#pragma once\n|#include <(?:stddef|stdio|stdlib|string)\.h>\n"
SYSTEM_HELPERS = (
    "seconds_now",
    "await_call",
    "capture_output",
    "write_header",
    "copy_before_guard_page",
    "load_data",
)
RELATIONS = {"==": "==", ">=": ">=", "<=": "<="}
INTEGER_TYPES = ("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong")
C_TYPES = {name: f"cl_{name}" for name in (*INTEGER_TYPES, "half", "float", "double")} | {
    "size_t": "size_t"
}


def identifier(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError(f"{name!r} is no C name")
    return name


def integer(value: int | str) -> str:
    number = int(value)
    if number == -(1 << 63):
        return "(-9223372036854775807LL - 1)"
    return f"{number}{'ULL' if number >= 1 << 32 else 'u' if number >= 1 << 31 else ''}"


def element(type_name: str, value: int | str) -> str:
    if type_name not in ("float", "double"):
        is_sentinel = re.fullmatch("0x(cd)+", hex(int(value)))
        return hex(int(value)) if is_sentinel else integer(value)
    real = float(value)
    if not math.isfinite(real):
        return "NAN" if math.isnan(real) else "INFINITY" if real > 0 else "-INFINITY"
    return repr(real) + ("f" if type_name == "float" else "")


def sizes(values: list[int | str]) -> str:
    return "{" + ", ".join(map(integer, values)) + "}"


class Program:
    def __init__(self, result: Result, device: Device) -> None:
        self.result = result
        self.opencl_version = 120  # of the headers
        self.assumed_version = 120  # of the device that it runs on
        recorded = re.match(r"OpenCL (\d)\.(\d)", device.version)
        self.device_version = int(f"{recorded[1]}{recorded[2]}0") if recorded else 0
        self.makers: dict[str, Json] = {}  # the step that made each object
        self.data_files: list[str] = []
        self.last_launch_line = 0
        self.lines: list[str] = []
        self.sources: list[list[str]] = []
        self.made: list[str] = []
        self.helpers: set[str] = set()
        self.routines: dict[str, str] = {}  # the C of each, after those that it needs
        self.extensions: set[str] = set()
        self._assumed: set[str] = set()
        self._depth = 1
        self._statement_line = 0
        self._name_counts: dict[str, int] = {}

    def add(self, *lines: str) -> None:
        for line in lines:
            indent = "    " * self._depth + line[: len(line) - len(line.lstrip())]
            # Breaks fall after commas and operators, and never inside a string.
            pieces = re.findall(rf"(?:{STRING}|.)+?(?:, |\|\| |&& |$)", line.lstrip())
            self._statement_line = len(self.lines)
            self.lines.append(indent + (pieces[0] if pieces else ""))
            for piece in pieces[1:]:
                if len(self.lines[-1] + piece.rstrip()) > WIDTH:
                    self.lines[-1] = self.lines[-1].rstrip()
                    self.lines.append(indent + "    ")
                self.lines[-1] += piece
            self.lines[-1] = self.lines[-1].rstrip()

    def assume(self, fact: str) -> None:
        """Has the program end where the fact does not hold. A lasting one is checked once."""
        if fact not in self._assumed or re.search(r"(answer|values|callback)\d", fact):
            self.add(f"ASSUME({fact});")
        self._assumed.add(fact)

    def judge_code_with(self, macro: str) -> None:
        """Hands `code` to a macro, within the last statement's own lines where that can be."""
        first = self._statement_line
        if self.lines[first].lstrip().startswith("code = "):
            statement = " ".join(line.strip() for line in self.lines[first:])
            del self.lines[first:]
            self.add(f"{macro}({statement.removeprefix('code = ').removesuffix(';')});")
        elif self.lines[-1].endswith("&code);") and len(self.lines[-1] + macro) < WIDTH - 8:
            self.lines[-1] += f" {macro}(code);"
        else:
            self.add(f"{macro}(code);")

    def add_before_last_launch(self, line: str) -> None:
        self.lines.insert(self.last_launch_line, "    " * self._depth + line)

    def use(self, helper: str) -> str:
        """Has the template define a helper function, and returns its name."""
        self.helpers.add(helper)
        return helper

    def use_routine(self, name: str) -> str:
        """Has the template hold a function of runner/opencl/routines, and returns its name."""
        if name not in self.routines:
            source = routine_source(identifier(name))
            for neighbour in re.findall(NEIGHBOUR, source):
                self.use_routine(neighbour)
            source = re.sub(f"{NEIGHBOUR}|{NOT_NEEDED}", "", source)
            self.routines[name] = re.sub(r"\bcl\.cl", "cl", source).strip()
        return name

    @property
    def is_supervised(self) -> bool:
        """A crash or a hang must become an exit status."""
        return bool(self.result.signal) or self.result.status == "timeout"

    @property
    def needs_system(self) -> bool:
        """Whether a helper calls the operating system, which C99 alone does not declare."""
        is_in_a_routine = any("#include" in source for source in self.routines.values())
        return is_in_a_routine or self.is_supervised or not self.helpers.isdisjoint(SYSTEM_HELPERS)

    def new_name(self, stem: str) -> str:
        self._name_counts[stem] = count = self._name_counts.get(stem, 0) + 1
        return stem if count == 1 else f"{stem}_{count}"

    @contextmanager
    def block(self, comment: str) -> Iterator[None]:
        self.add(f"{{ /* {textwrap.shorten(' '.join(c_comment_lines(comment)), 88)} */")
        self._depth += 1
        first_line = len(self.lines)
        yield
        self.silence_unused(first_line)
        self._depth -= 1
        self.add("}")

    def word_counts(self, first_line: int = 0) -> Counter[str]:
        """The names in the code so far, outside its strings."""
        code = re.sub(STRING, "", "\n".join(self.lines[first_line:]))
        return Counter(re.findall(r"\w+", code))

    def drop_unread_sizes(self, spared: str) -> None:
        """Passes NULL for the size of an answer where nothing reads it."""
        words = self.word_counts()
        for name in [f"{made}_size" for made in self.makers if made != spared]:
            kept = [line for line in self.lines if line.strip() != f"size_t {name} = 0;"]
            if words[name] == 2 and len(kept) < len(self.lines):
                self.lines = [line.replace(f"&{name}", "NULL") for line in kept]

    def silence_unused(self, first_line: int = 0) -> None:
        """A failing call may make an object that nothing uses, which compilers warn of."""
        words = self.word_counts(first_line)
        self.add(*(f"(void){name};" for name in self.made if words[name] == 1))
        self.made.clear()
