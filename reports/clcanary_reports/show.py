"""`clcanary show`: a run's findings, or all that is known of one result, on the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from . import specification, steps, wording
from .causes import risks_on
from .model import Device, InputError, Result, Run, device_list
from .reproducer.slicing import kernel_text, needed_steps
from .text import did_you_mean, one_line, visible

MOST_KERNEL_LINES = 80
MOST_LISTED_PARTS = 40


def chosen_devices(run: Run, text: str | None) -> list[Device]:
    devices = run.select_devices(text) if text else run.devices
    if text and not devices:
        raise InputError(f"no device matches '{text}'. The devices are: {device_list(run.devices)}")
    return devices


def chosen_results(run: Run, case: str, device_text: str | None) -> list[tuple[Device, Result]]:
    if case not in run.cases:
        raise InputError(f"{run.path} has no case '{case}'.{did_you_mean(case, run.cases)}")
    devices = chosen_devices(run, device_text)
    return [(device, result) for device in devices if (result := run.result(device, case))]


def _finding_lines(run: Run, device: Device) -> Iterator[str]:
    yield f"{device.id}  {device.title}"
    risks = risks_on(run, device)
    if not risks:
        yield "  No fault found."
    for risk in risks:
        yield f"  {risk.title}: {len(risk.causes)}, {risk.new_count} new"
        for cause in risk.causes:
            cases = ", ".join(result.case for result in cause.results)
            age = "new" if cause.is_new else "known"
            yield f"    {age:<5}  {wording.sentence_for(run, cause.lead)}"
            if workaround := wording.workaround_for(run, cause.lead):
                yield f"           Workaround: {workaround}"
            yield f"           {cause.kind.label}: {cases}"


def findings_text(run: Run, device_text: str | None) -> str:
    lines = [
        line for device in chosen_devices(run, device_text) for line in _finding_lines(run, device)
    ]
    return "\n".join(map(one_line, lines + ([] if run.complete else ["This run is unfinished."])))


def _facts(run: Run, whole: Result, result: Result) -> Iterator[tuple[str, str]]:
    case = run.cases[result.case]
    yield "Asks", case.asks
    yield "Result", result.message
    yield "Compiler", steps.compiler_error(result)
    if kind := wording.kind_of(result):
        yield (
            kind.label,
            f"{wording.meaning_of(result)} {wording.HARM_MEANINGS.get(result.harm, '')}",
        )
    yield from zip(("Expected", "Actual"), steps.expected_and_actual(result) or ())
    yield "Workaround", wording.workaround_for(run, result)
    if rule := run.rule(result.rule or case.rule):
        yield "Rule", f"{result.rule or case.rule}: {rule['text']}"
        yield "Specification", f"{rule['section']} {specification.link_to(rule['section'], result)}"
    if known := run.known_issues.get(result.known_issue):
        yield (
            "Known issue",
            " ".join([f"{known['id']}:", known["summary"], *known.get("links", [])]),
        )
    yield "Story", case.story
    yield "Source", case.source
    if result.is_finding:
        yield "Attempts", wording.attempts_sentence(result)
    yield from (("Evidence", sentence) for sentence in wording.evidence_sentences(result))
    yield from (("Observed", f"{key}: {value}") for key, value in whole.observed.items())
    others = [part for part in whole.parts.values() if part is not result and part.status != "pass"]
    yield from ((f"Part, {part.status}", part.message) for part in others[:MOST_LISTED_PARTS])
    yield "Further parts", str(len(others[MOST_LISTED_PARTS:]) or "")
    yield "Repeat", result.raw.get("command", "")


def _blocks(result: Result) -> Iterator[tuple[str, str]]:
    yield from steps.logs(result)
    if result.is_finding and result.steps:
        yield (
            "Calls",
            "\n".join(steps.describe_call(step) for step in needed_steps(result) if "call" in step),
        )
        lines = kernel_text(result).splitlines()
        yield (
            "Kernel",
            "\n".join(lines[:MOST_KERNEL_LINES] + ["..."] * (len(lines) > MOST_KERNEL_LINES)),
        )


def result_text(run: Run, device: Device, whole: Result) -> str:
    result = run.lead(whole)
    lines = [one_line(f"{result.case} on {device.id} {device.title}: {wording.outcome(result)}")]
    lines += [
        one_line(f"  {name + ':':<14} {text}") for name, text in _facts(run, whole, result) if text
    ]
    for title, text in _blocks(result):
        if text:
            lines += [f"  {title}:", *(f"    | {line}" for line in visible(text).splitlines())]
    return "\n".join(lines)
