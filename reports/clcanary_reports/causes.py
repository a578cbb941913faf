"""Groups a device's findings by what a program would suffer, and by their cause."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field

from . import wording
from .model import Device, Result, Run


@dataclass(eq=False)
class Cause:
    """The findings of one device that look like one fault."""

    kind: wording.Kind
    results: list[Result] = field(default_factory=list)
    is_new: bool = False

    @property
    def lead(self) -> Result:
        return self.results[0]


@dataclass(frozen=True)
class Risk:
    """The causes of one harm, the new ones first. The harm "" holds what is no driver's fault."""

    harm: str
    causes: list[Cause]

    @property
    def title(self) -> str:
        return wording.HARM_TITLES.get(self.harm, self.harm or "Not the driver's fault")

    @property
    def new_count(self) -> int:
        return sum(cause.is_new for cause in self.causes)


def _mark_of_cause(trouble: Result, kind: wording.Kind) -> object:
    """As the runner has it. Wrong data in two cases need have nothing in common."""
    if trouble.known_issue:
        return trouble.known_issue
    if trouble.witness:
        return trouble.case, trouble.part.partition("(")[0]
    if trouble.code is not None or kind in (wording.SETUP, wording.INTERRUPTED):
        return trouble.rule, trouble.code
    return trouble.case


def risks_on(run: Run, device: Device, regressed: Container[Result] | None = None) -> list[Risk]:
    """New is what has `regressed` since a baseline, or without one what no known issue covers."""
    by_harm: dict[str, dict[object, Cause]] = {harm: {} for harm in (*wording.HARM_TITLES, "")}
    for trouble in (each for result in run.results_of(device) for each in result.troubles):
        kind = wording.kind_of(trouble) or wording.ERROR
        harm = (
            ""
            if kind in (wording.ERROR, wording.INVALID_KERNEL)
            else trouble.harm or "wrong-answer"
        )
        cause = by_harm.setdefault(harm, {}).setdefault(
            (kind, _mark_of_cause(trouble, kind)), Cause(kind)
        )
        cause.is_new |= not trouble.known_issue if regressed is None else trouble in regressed
        if not cause.results or cause.results[-1].case != trouble.case:
            cause.results.append(trouble)
    for cause in (cause for causes in by_harm.values() for cause in causes.values()):
        cause.results.sort(key=lambda result: run.cases[result.case].rule != result.rule)

    def urgency(cause: Cause) -> tuple[object, ...]:
        is_remote = cause.lead.case.startswith("errors/")  # it takes an invalid call
        return not cause.is_new, is_remote, cause.kind is not wording.VIOLATION, -len(cause.results)

    return [
        Risk(harm, sorted(causes.values(), key=urgency))
        for harm, causes in by_harm.items()
        if causes
    ]
