"""The text of a vendor ticket."""

from __future__ import annotations

from . import steps, wording
from .history import Column, device_groups, find_turn
from .model import Device, Result, Run
from .rendering import render
from .reproducer.slicing import needed_steps

MOST_LISTED_CALLS = 25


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


def ticket_text(run: Run, device: Device, result: Result, history: list[Run]) -> str:
    calls = [steps.describe_call(step) for step in needed_steps(result) if "call" in step]
    others = [
        (other, Column(run, other).result(result.case, result.part))
        for other in run.devices
        if other is not device
    ]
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
        kernel=steps.kernel_text(result),
        logs=steps.logs(result),
        others=[(other, found) for other, found in others if found],
        other_parts=[part for part in whole.troubles if part.part and part.part != result.part],
        controls=[
            (control, run.result(device, control)) for control in run.controls_of(result.case)
        ],
        history=_history_sentence(run, device, result, history),
    )
