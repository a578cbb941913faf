"""Writes a standalone C program from a result's recorded steps."""

from __future__ import annotations

from .. import wording
from ..model import Device, Result, Run
from ..rendering import render
from .calls import write_call
from .checks import write_check
from .program import Program
from .slicing import needed_steps, whole_case, with_premises_in_place


def can_reproduce(result: Result) -> bool:
    """A kernel with a fault of its own shows nothing about a driver."""
    is_fault = result.status in ("fail", "crash", "timeout")
    return is_fault and bool(result.steps) and wording.kind_of(result) is not wording.INVALID_KERNEL


def reproducer_source(run: Run, device: Device, result: Result) -> str:
    program = Program(result, device)
    for case in result.raw.get("depends_on", []):
        if earlier := run.result(device, case):
            with program.block(f"First, the work of {case}."):
                for step in whole_case(earlier):
                    write_call(program, step, is_last=False)
    needed = with_premises_in_place(needed_steps(result))
    calls = [step for step in needed if "call" in step]
    for step in needed:
        if step.get("in_place"):
            program.makers[step["makes"]] = step
        elif "call" in step:
            write_call(program, step, is_last=step is calls[-1] and "check" not in needed[-1])
        else:
            write_check(program, step)
    program.drop_unread_sizes(spared=calls[-1].get("makes", "") if calls else "")
    program.silence_unused()
    return render(
        "repro.c.j2",
        device=device,
        result=result,
        case=run.cases[result.case],
        patience=max(1, round(float(run.raw.get("settings", {}).get("timeout", 20)))),
        rule=run.rule(result.rule),
        program=program,
    )
