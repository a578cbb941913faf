"""C for each kind of check that the harness records."""

from __future__ import annotations

import re

from ..model import Json
from ..text import c_string
from .data_check import write_data_check
from .numbers import number
from .program import RELATIONS, Program, identifier, integer


def _check_number(program: Program, step: Json) -> None:
    relation, what = RELATIONS[step["relation"]], c_string(step["actual"]["what"])
    program.add(
        f"unsigned long long actual = {number(program, step['actual'])}, "
        f"expected = {number(program, step['expected'])};",
        f'printf("%s: expected {relation} %llu, actual %llu\\n", {what}, expected, actual);',
        f"if (!(actual {relation} expected)) return 1;",
    )


def _check_premise(program: Program, step: Json) -> None:
    actual, expected = number(program, step["actual"]), number(program, step["expected"])
    if not re.fullmatch(r"[\w\[\]]+|device_version\(\)", actual):
        actual = f"({actual})"
    program.assume(f"{actual} {RELATIONS[step['relation']]} {expected}")


def _check_output(program: Program, step: Json) -> None:
    program.add_before_last_launch(f"{program.use('capture_output')}();")
    lines = [c_string(line) for line in step["expected"].splitlines(keepends=True)]
    program.add(
        "const char *actual = captured_output(), *expected =",
        *(f"    {line}" for line in lines[:-1]),
        f"    {lines[-1]};",
        'printf("Expected:\\n%sActual:\\n%s\\n", expected, actual);',
        f"ASSUME(strstr(actual, {lines[0]}));",
        "if (!strstr(actual, expected)) return 1;",
    )


def _check_clock(program: Program, step: Json) -> None:
    """The device's time across a pause is at least the pause, and at most the host's whole time."""
    queue, kernel = identifier(step.get("queue", "queue")), identifier(step["kernel"])
    least, most = int(step["least_percent"]) / 100, int(step["most_percent"]) / 100
    pause = int(step["shortest_milliseconds"])
    ask = "    CHECK(clGetEventProfilingInfo(events[{}], CL_PROFILING_COMMAND_{}, 8, &{}, NULL));"
    program.add(
        f"size_t items = {integer(step['global'])}, side = {integer(step['local'])};",
        "for (int misses = 0;;) {",
        "    cl_event events[2];",
        "    cl_ulong queued, end;",
        f"    double start = {program.use('seconds_now')}();",
        "    for (int i = 0; i < 2; i++) {",
        f"        for (double until = seconds_now() + i * {pause / 1000}; seconds_now() < until;)",
        "            continue;",
        f"        CHECK(clEnqueueNDRangeKernel({queue}, {kernel}, 1, NULL, &items, &side, 0, NULL, "
        "&events[i]));",
        "        CHECK(clWaitForEvents(1, &events[i]));",
        "    }",
        "    double host = (seconds_now() - start) * 1e3;",
        ask.format(0, "QUEUED", "queued"),
        ask.format(1, "END", "end"),
        "    double profiled = (cl_long)(end - queued) / 1e6;",
        f'    printf("END - QUEUED: expected {pause} to %g ms, actual %g ms\\n", host, profiled);',
        f"    if (profiled >= {least} * {pause} && profiled <= {most} * host) break;",
        f"    if (++misses == {int(step['launches'])}) return 1;",
        "}",
    )


CHECKS = {
    "number": _check_number,
    "premise": _check_premise,
    "data": write_data_check,
    "output": _check_output,
    "clock": _check_clock,
}


def write_check(program: Program, step: Json) -> None:
    CHECKS[step["check"]](program, step)
