"""Recorded steps in words."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from .model import Json, Result
from .wording import code_label

SHOWN_VALUES = 8


@dataclass(frozen=True)
class StepLine:
    number: int
    action: str
    outcome: str
    is_deciding: bool


def describe_data(data: Json) -> str:
    head = f"{data['type']}[{data['count']}]"
    if "fill" in data:
        return (
            f"{data['type']} {data['fill']}"
            if data["count"] == 1
            else f"{head}, each {data['fill']}"
        )
    if rule := data.get("sequence"):
        every = f" every {rule['every']}" if rule["every"] != 1 else ""
        cycle = f", again after {rule['period']}" if rule["period"] != data["count"] else ""
        return f"{head} from {rule['start']}, by {rule['step']}{every}{cycle}"
    if rule := data.get("random"):
        return f"{head} random below {rule['range']}, seed {rule['seed']}"
    if "stored" in data:
        return f"{head} as in {data['stored']}"
    if "values" not in data:
        return f"{head} as computed on the host"
    shown = ", ".join(map(str, data["values"][:SHOWN_VALUES]))
    return (
        f"{head} {{{shown}{', …' if data['count'] > len(data['values'][:SHOWN_VALUES]) else ''}}}"
    )


def _describe_tolerance(expected: Json) -> str:
    bounds = {
        "tolerance": "{}",
        "relative": "{} of the value",
        "ulps": "{} ulp",
        "ulps_from_exact": "{} ulp of the exact value",
    }
    given = [
        pattern.format(f"{float(expected[key]):.15g}")  # the digits that somebody typed
        for key, pattern in bounds.items()
        if key in expected
    ]
    within = f", within {' or '.join(given)}" if given else ""
    signs = ", with the sign of zero" if expected.get("signed_zeros") else ""
    return ", bit for bit" if expected.get("exact_bits") else within + signs


def _describe_argument(name: str, value: Any, spelling: str | None) -> str:
    if name == "source" and isinstance(value, str):
        return f"source of {len(value.splitlines())} lines"
    if spelling:
        return spelling
    if name in ("object", "program", "kernel", "event", "query", "queue", "mapping") and value:
        return str(value)
    if name == "after" and value:
        return f"after {value if isinstance(value, str) else ' and '.join(value)}"
    if isinstance(value, list) and all(str(item)[:1].isalpha() for item in value):
        return ", ".join(value)
    if name == "header":
        return f'-I of a new folder "{value["folder"]}" that holds {value["name"]}.h'
    if name in ("from", "to", "origin") and isinstance(value, list):
        return f"{name} ({', '.join(map(str, value))})"
    if isinstance(value, str) and re.fullmatch(r"(buffer|image|values|context|device)\d+", value):
        return f"{name} {value}"
    if isinstance(value, bool):
        return f"{name} {'yes' if value else 'no'}"
    if isinstance(value, dict):
        return describe_data(value)
    if isinstance(value, list):
        return f"{name} {'x'.join(map(str, value))}"
    return (
        f'{name} "{value}"'
        if isinstance(value, str)
        else f"{name} {'NULL' if value is None else value}"
    )


def describe_call(step: Json) -> str:
    arguments = ", ".join(
        _describe_argument(name, value, step.get("spellings", {}).get(name))
        for name, value in step["args"].items()
        if name != "query_value"
    )
    made = f"{step['makes']} = " if "makes" in step else ""
    return f"{made}{step['call']}({arguments})"


def _call_outcome(result: Result, step: Json) -> str:
    if "code" not in step:
        return "did not return"
    if "answer" in step:
        answer = step["answer"]
        return ", ".join(map(str, answer)) if isinstance(answer, list) else f'"{answer}"'
    return code_label(result, step["code"]) + (
        f", status {step['status']}" if step.get("status") else ""
    )


def _either(result: Result, codes: list[int]) -> str:
    return " or ".join(code_label(result, code) for code in codes)


def acceptable_codes(result: Result, call: Json) -> str:
    expects = call.get("expects", {"allowed": [0], "tolerated": [], "any_error_tolerated": False})
    if expects["any_error_tolerated"]:
        can_succeed = 0 in expects["allowed"] + expects["tolerated"]
        return "CL_SUCCESS or an error code" if can_succeed else "an error code"
    return _either(result, expects["allowed"] + expects["tolerated"])


def _output_sides(expected: list[str], actual: list[str]) -> tuple[str, str]:
    for wanted, printed in zip(expected, chain(actual, repeat(""))):
        if wanted != printed:
            return f'The kernel prints "{wanted}"', f'It printed "{printed}"'
    return f'The kernel prints "{" / ".join(expected)}"', "As expected"


def _check_sides(result: Result, index: int) -> tuple[str, str]:
    step = result.steps[index]
    if step["check"] == "code":
        call = result.steps[index - 1]
        allowed = _either(result, step["allowed"]) or acceptable_codes(result, call)
        reason = f": {step['reason']}" if step["reason"] else ""
        return (
            f"{call['call']} returns {allowed}{reason}",
            f"{call['call']} returned {code_label(result, step['actual'])}",
        )
    if step["check"] == "completion":
        return (
            "The command reaches CL_COMPLETE",
            f"It ended with {code_label(result, step['actual'])}",
        )
    if step["check"] == "clock":
        return (
            f"END minus QUEUED is {step['least_percent']}% to {step['most_percent']}% of the "
            f"host's time, in one of {step['launches']} tries",
            f"It was {step['percent']}% in the last",
        )
    if step["check"] in ("number", "premise"):
        actual, expected = step["actual"], step["expected"]
        why = f" ({expected['what']})" if expected["what"] else ""
        return (
            f"{actual['what']} {step['relation']} {expected['value']}{why}",
            f"It is {actual['value']}",
        )
    if step["check"] == "output":
        return _output_sides(step["expected"].splitlines(), step["actual"].splitlines())
    differences = "; ".join(
        f"[{item['index']}] is {item['actual']}, not {item['expected']}"
        for item in step["differences"][:3]
    )
    return (
        f"{step['what']}: {describe_data(step['expected'])}{_describe_tolerance(step['expected'])}",
        f"{step['wrong']} of {step['expected']['count']} wrong: {differences}"
        if differences
        else "As expected",
    )


def expected_and_actual(result: Result) -> tuple[str, str] | None:
    if not result.steps or not (result.is_finding or result.status == "note"):
        return None
    index = result.deciding_index
    step = result.steps[index]
    if result.status in ("crash", "timeout"):
        call = result.raw.get("call")
        expected = (
            f"{call} returns {acceptable_codes(result, step)}" if call else "The process goes on"
        )
        return expected, result.message
    if "check" in step and (not step["ok"] or step["check"] in ("code", "completion")):
        return _check_sides(result, index)
    return ("The call succeeds", result.message) if result.is_finding else None


def step_line(result: Result, index: int) -> StepLine:
    step = result.steps[index]
    is_deciding = result.is_finding and index == result.deciding_index
    if "call" in step:
        return StepLine(index + 1, describe_call(step), _call_outcome(result, step), is_deciding)
    expected, actual = _check_sides(result, index)
    verb = "assume" if step["check"] == "premise" else "check"
    return StepLine(index + 1, f"{verb}: {expected}", actual, is_deciding)


def start_of_witness(result: Result) -> int:
    """Each witness has a program of its own, and the steps before that are other parts'."""
    earlier = result.steps[: result.deciding_index + 1] if result.witness else []
    return max((i for i, step in enumerate(earlier) if "source" in step.get("args", {})), default=0)


def _own_steps(result: Result) -> list[Json]:
    end = result.deciding_index + 1 if result.witness else None
    return result.steps[start_of_witness(result) : end]


def kernel_sources(result: Result) -> list[str]:
    sources = (step.get("args", {}).get("source") for step in _own_steps(result))
    return list(dict.fromkeys(source for source in sources if isinstance(source, str)))


def stored_files(value: Any) -> set[str]:
    """The files of bulk data that a piece of a result names."""
    if isinstance(value, dict):
        own = {value["stored"]} if "stored_count" in value else set()
        return own.union(*map(stored_files, value.values()))
    return set().union(*map(stored_files, value)) if isinstance(value, list) else set()


def _oclgrind_text(oclgrind: Json) -> str:
    """Its own output quotes the wrong lines of a kernel file, and says nothing of a clean one."""
    return (
        ""
        if oclgrind.get("verdict") == "clean"
        else str(oclgrind.get("complaint") or oclgrind.get("output", ""))
    )


def compiler_error(result: Result) -> str:
    """The first error in the log of a build that was refused, without the name of its file."""
    if (
        result.call not in ("clBuildProgram", "clCompileProgram", "clLinkProgram")
        or not result.code
    ):
        return ""
    log = next(
        (
            step["log"]
            for step in reversed(result.steps[: result.deciding_index + 1])
            if "log" in step
        ),
        "",
    )
    line = next((line for line in log.splitlines() if "error" in line.lower()), "")
    return re.sub(r"\S*:(\d+):\d+:", r"line \1:", line).strip()[:300]


def kernel_name(result: Result) -> str:
    """Of the kernel that was made last before the failure."""
    earlier = reversed(result.steps[: result.deciding_index + 1])
    return next(
        (str(s["args"].get("name") or "") for s in earlier if s.get("call") == "clCreateKernel"), ""
    )


def logs(result: Result) -> list[tuple[str, str]]:
    dropped = result.raw.get("output_dropped")
    found = [
        ("Build log", log)
        for log in dict.fromkeys(s["log"] for s in _own_steps(result) if "log" in s)
    ]
    found += [
        ("Context callback", "\n".join(result.raw.get("callbacks", []))),
        (
            f"The end of the driver's output ({dropped} earlier bytes left out)"
            if dropped
            else "The driver's output",
            result.raw.get("output", ""),
        ),
        ("Backtrace", result.evidence.get("backtrace", "")),
        ("Oclgrind's output", _oclgrind_text(result.evidence.get("oclgrind", {}))),
    ]
    return [(title, text) for title, text in found if text.strip()]
