"""C for each kind of check that the harness records."""

from __future__ import annotations

from ..model import Json
from ..text import c_string
from .data_check import write_data_check
from .program import RELATIONS, Program, identifier, integer


def _number(program: Program, side: Json) -> str:
    source = side.get("from")
    if not source:
        return integer(side["value"])
    answer = identifier(source["answer"])
    if source["reading"] in ("version", "c_version"):
        prefix = "OpenCL C " if source["reading"] == "c_version" else "OpenCL "
        return f'{program.use("version_in")}({answer}, "{prefix}")'
    if source["reading"] in ("calls", "error_calls"):
        return f"{program.use('await_call')}(&{answer})->{source['reading']}"
    if source["reading"] == "distance":
        mapped = identifier(program.makers[answer]["args"]["object"])
        return f"(size_t)((char *){answer} - (char *){mapped}_data)"
    return {
        "is_complete": f"*{answer} == CL_COMPLETE",
        "value": f"{answer}[{integer(source['index'])}]",
        "size": f"{answer}_size",
        "numeric_version": f"({answer}[0] >> 22) * 100 + ({answer}[0] >> 12 & 1023) * 10",
    }[source["reading"]]


def _check_number(program: Program, step: Json) -> None:
    relation, what = RELATIONS[step["relation"]], c_string(step["actual"]["what"])
    program.add(
        f"unsigned long long actual = {_number(program, step['actual'])}, "
        f"expected = {_number(program, step['expected'])};",
        f'printf("%s: expected {relation} %llu, actual %llu\\n", {what}, expected, actual);',
        f"if (!(actual {relation} expected)) return 1;",
    )


def _check_premise(program: Program, step: Json) -> None:
    actual, expected = _number(program, step["actual"]), _number(program, step["expected"])
    program.add(f"ASSUME({actual} {RELATIONS[step['relation']]} {expected});")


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
