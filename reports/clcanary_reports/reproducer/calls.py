"""C for a recorded call. A step describes its parameters, so a new call needs no code here."""

from __future__ import annotations

import re

from ..model import Json
from ..steps import acceptable_codes
from ..text import c_string
from .arguments import Arguments
from .premises import write_premises
from .program import C_TYPES, Program, identifier

# Codes below this one are newer than the OpenCL 1.2 headers, which every system has.
LAST_NAMED_CODE = -68


def _code_constant(program: Program, code: int) -> str:
    name = program.result.code_names.get(str(code))
    return identifier(name) if name and code >= LAST_NAMED_CODE else str(int(code))


def _declaration(step: Json, made: str) -> str:
    if step["returns"] != "void *":
        return f"{identifier(step['returns'])} {made}"
    return f"{C_TYPES.get(step['args'].get('type'), 'void')} *{made}"


def _write_poll(program: Program, step: Json, made: str, call: str) -> None:
    seconds = int(step["args"]["polled_milliseconds"]) / 1000
    program.add(
        f"double {made}_deadline = {program.use('seconds_now')}() + {seconds};",
        f"do code = {call};",
        f"while (code == CL_SUCCESS && *{made} > CL_COMPLETE && seconds_now() < {made}_deadline);",
    )


def _function(program: Program, step: Json) -> str:
    """The function's name, after declaring what no header has."""
    name = identifier(step["call"])
    if step.get("home") == "routine":
        return program.use_routine(name)
    if step.get("home") == "extension" and name not in program.extensions:
        program.extensions.add(name)
        prototype = f"{step.get('returns', 'cl_int')} (CL_API_CALL *{name})({step['prototype']})"
        if not re.fullmatch(r"[\w *]+\([\w *]+\)\([\w *,]+\)", prototype, re.ASCII):
            raise ValueError(f"{prototype!r} is no prototype")
        if "Function" in prototype:
            program.use("Function")
        program.add(
            f"{prototype};",
            f"ASSUME({program.use('find_function')}({c_string(name)}, &{name}));",
        )
    return name


def _write_statement(program: Program, step: Json, arguments: Arguments) -> None:
    """Adds the lines that make the call and leave its result in `code`."""
    listed = ", ".join([arguments.of(parameter) for parameter in step["parameters"]])
    call = f"{_function(program, step)}({listed})"
    if (
        step["call"] == "clWaitForEvents"
        and isinstance(step["args"].get("event"), str)
        and "event_length" not in step["args"]
    ):
        call = (
            f"{program.use('wait_for')}({arguments.one_object('event')})"  # and asks how it ended
        )
    if arguments.declared_sizes:
        program.add(f"size_t {', '.join(arguments.declared_sizes)};")
    if "polled_milliseconds" in step["args"]:
        _write_poll(program, step, arguments.made, call)
    elif step.get("returns") == "void":
        program.add(f"{call};")
    elif "returns" in step:
        program.add(f"{_declaration(step, arguments.made)} = {call};")
    else:
        program.add(f"code = {call};")
    program.add(*arguments.afterwards)
    if step.get("code") and step["effect"] == "shapes" and step["args"].get("program"):
        program.add(f"{program.use('print_log')}({arguments.one_object('program')});")


def _judge(program: Program, step: Json, is_last: bool) -> bool:
    """Adds the judgement of `code`. Returns whether the call may succeed."""
    call, expects = c_string(step["call"]), step.get("expects")
    if not expects:
        program.judge_code_with("CHECK")
        return True
    codes = expects["allowed"] + expects["tolerated"]
    tests = [f"code == {_code_constant(program, code)}" for code in codes]
    if expects["any_error_tolerated"]:
        tests = ["1" if 0 in codes else "code != CL_SUCCESS"]
    ends_there = 0 in codes and not step.get("code")
    # A call that only leads up to the fault need not be judged closely.
    if ends_there and (tests == ["1"] or not is_last):
        program.judge_code_with("MAY_REFUSE")
        return True
    expected = c_string(acceptable_codes(program.result, step))
    program.add(f"{program.use('expect_code')}({call}, code, {expected}, {' || '.join(tests)});")
    # The steps after a call that succeeded cannot follow where another driver refuses it.
    if ends_there or (step.get("code") == 0 and not is_last):
        program.add("if (code != CL_SUCCESS) return 0;")
    return 0 in codes


def write_call(program: Program, step: Json, is_last: bool) -> None:
    arguments = Arguments(program, step)
    program.opencl_version = max(program.opencl_version, int(step["since"]))
    language = re.search(r"-cl-std=CL([23])\.(\d)", str(step["args"].get("options")))
    needed = max(int(step["since"]), int(f"{language[1]}{language[2]}0") if language else 0)
    if program.assumed_version < needed <= program.device_version:
        program.assumed_version = needed
        program.assume(f"{program.use('device_version')}() >= {needed}")
    if "premises" in step:
        write_premises(program, step)
        program.last_launch_line = len(program.lines)
    _write_statement(program, step, arguments)
    has_code = "returns" not in step or "code" in step["parameters"]
    may_succeed = not has_code or _judge(program, step, is_last)
    is_queued = {"queue", "event"} <= set(step["parameters"]) and not step["args"].get("after")
    if is_last and is_queued and may_succeed:
        # A queued command runs on the driver's threads, and may crash only later.
        program.add(f"clFinish({arguments.queue});")
    if "makes" in step:
        program.makers[arguments.made] = step
        program.made.append(arguments.made)
