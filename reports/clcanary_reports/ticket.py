"""The text of a vendor ticket."""

from __future__ import annotations

import re
import shlex

from . import steps, wording
from .drivers import driver_title, profile_of, variables_for
from .history import Column, device_groups, find_turn
from .model import Device, Result, Run
from .rendering import render
from .reproducer.slicing import kernel_text, needed_steps
from .versions import follows_the_os

MOST_LISTED_CALLS = 25
MOST_INLINE_LINES = 60
# These wait for a kernel, so what goes wrong in them is the kernel's doing.
WAITS = ("", "clWaitForEvents", "clFinish", "clEnqueueReadBuffer", "clEnqueueNDRangeKernel")


def _what_happens(result: Result, has_siblings: bool) -> str:
    kernel, deed = steps.kernel_name(result)[:60], wording.DEEDS.get(result.harm, "fails")
    if result.witness:
        return f"{result.part} {deed}"
    if result.call == "clBuildProgram" and result.harm in ("crash", "hang", "valid-refused"):
        error = re.sub(
            r"^.*?(line \d+:|error:)( error:| line \d+:)?", "", steps.compiler_error(result)
        )
        what = "refuses a program" if result.code else deed
        return f"clBuildProgram {what}: {error.strip()[:80]}".removesuffix(": ")
    part = f" ({result.part[:70]})" if result.part else ""
    if kernel and result.call in WAITS and result.code is None and result.harm != "wrong-answer":
        return f"Kernel {kernel} {deed}{part if has_siblings else ''}"
    calls = [step["call"] for step in needed_steps(result) if step.get("call", "").startswith("cl")]
    acting = [call for call in calls if call not in WAITS] or calls
    subject = result.call or (acting[-1] if acting else "The driver")
    return f"{subject} {deed}{part}"


def title_of(run: Run, device: Device, result: Result) -> str:
    summary = run.known_issues.get(result.known_issue, {}).get("summary", "")
    is_of_one_function = result.case.startswith(("errors/", "info/", "builtin/"))
    is_short = summary and len(summary) <= 130 and not is_of_one_function
    whole = run.result(device, result.case) or result
    what = summary.rstrip(".") if is_short else _what_happens(result, len(whole.parts) > 1)
    kind = wording.kind_of(result) or wording.ERROR
    caveat = (
        ""
        if kind in (wording.VIOLATION, wording.EXPECTATION, wording.UNCHECKED)
        else f"{kind.label}: "
    )
    return f"{caveat}{driver_title(run, device)}: {what} (case {result.case})"


def _shell_word(value: str) -> str:
    """A shell reads "~/" only outside quotes."""
    return f"~/{shlex.quote(value[2:])}" if value.startswith("~/") else shlex.quote(value)


def _commands(run: Run, device: Device) -> str:
    libraries = "-framework OpenCL" if follows_the_os(device) else "-lOpenCL -pthread"
    if run.host.get("os", "").startswith("Windows"):
        return "cl repro.c OpenCL.lib\nrepro.exe"
    settings = [
        f"{name}={_shell_word(value)}"
        for name, value in variables_for(run, device).items()
        if name.isidentifier() and not name.endswith("CACHE_DIR")
    ]
    return f"cc repro.c {libraries} -o repro\n{' '.join([*settings, './repro'])}"


def _history_sentence(run: Run, device: Device, result: Result, history: list[Run]) -> str:
    group: list[Column] = next(
        columns
        for columns in device_groups([*history, run])
        if any(c.device is device for c in columns)
    )
    # A fault that came back after this version is another story.
    position = next(index for index, column in enumerate(group) if column.device is device)
    verdicts = [column.result(result.case, result.part) for column in group]
    end = next(
        (i + 1 for i in range(position, len(group)) if (r := verdicts[i]) and r.is_good), len(group)
    )
    turn = find_turn(group[:end], result.case, result.part)
    return turn.sentence if turn and len(group) > 1 else ""


def _name_of(column: Column) -> str:
    title = driver_title(column.run, column.device)
    return title if follows_the_os(column.device) else f"{column.device.name} ({title})"


def ticket_text(run: Run, device: Device, result: Result, history: list[Run]) -> str:
    calls = [steps.describe_call(step) for step in needed_steps(result) if "call" in step]
    columns = [column for group in device_groups([*history, run]) for column in group]
    others = [
        (_name_of(column), column.result(result.case, result.part))
        for column in columns
        if column.device is not device
    ]
    kernel = kernel_text(result)
    whole = run.results[device.id, result.case]
    return render(
        "ticket.md.j2",
        run=run,
        device=device,
        result=result,
        case=run.cases[result.case],
        kind=wording.kind_of(result),
        driver=next(iter(run.drivers_of(device)), {}),
        calls="\n".join(
            calls if len(calls) <= MOST_LISTED_CALLS else ["…", *calls[-MOST_LISTED_CALLS:]]
        ),
        needs_data=bool(steps.stored_files(needed_steps(result))),
        sides=steps.expected_and_actual(result),
        title=title_of(run, device, result),
        profile=profile_of(device),
        commands=_commands(run, device),
        kernel=kernel,
        is_kernel_short=len(kernel.splitlines()) <= MOST_INLINE_LINES,
        logs=steps.logs(result),
        others=[(other, found) for other, found in others if found],
        other_parts=[part for part in whole.troubles if part.part and part.part != result.part],
        controls=[
            (control, run.result(device, control)) for control in run.controls_of(result.case)
        ],
        history=_history_sentence(run, device, result, history),
    )
