"""What one or many hunts found, with each fault of a platform told once."""

from __future__ import annotations

from dataclasses import dataclass

from . import wording
from .model import Catch, Device, Effort, Result, Run
from .reproducer.slicing import kernel_text


@dataclass(frozen=True)
class Sighting:
    """One finding of one hunt."""

    run: Run
    device: Device
    result: Result
    catch: Catch

    @property
    def kernel(self) -> str:
        return kernel_text(self.result).strip() if self.result.steps else ""


@dataclass(frozen=True)
class Fault:
    """The findings that have one pattern on one platform. The one to read comes first."""

    sightings: list[Sighting]

    @property
    def lead(self) -> Sighting:
        return self.sightings[0]


@dataclass(frozen=True)
class Search:
    run: Run
    device: Device
    effort: Effort


def searches_of(runs: list[Run]) -> list[Search]:
    return [
        Search(run, device, effort)
        for run in runs
        for device in run.devices
        if run.hunt and (effort := run.hunt.efforts.get(device.id))
    ]


def _sightings(run: Run) -> list[Sighting]:
    """A hunt that was killed may not have listed its last findings, which have results anyway."""
    catches = run.hunt.catches if run.hunt else {}
    return [
        Sighting(run, device, lead, catches.get(lead.case, Catch("", 1, is_reduced=False)))
        for device in run.devices
        for lead in run.leads_on(device)
    ]


def _urgency(sighting: Sighting) -> tuple[bool, bool, int, int]:
    result = sighting.result
    return (
        bool(result.known_issue),
        not sighting.catch.is_reduced,
        sighting.run.mildness(result),
        len(sighting.kernel),
    )


def faults_of(runs: list[Run]) -> list[Fault]:
    groups: dict[tuple[str, ...], list[Sighting]] = {}
    for sighting in (each for run in runs if run.hunt for each in _sightings(run)):
        result, catch = sighting.result, sighting.catch
        pattern = catch.pattern if catch.is_reduced else result.case
        key = (sighting.device.platform, pattern, wording.outcome(result), result.kind)
        groups.setdefault(key, []).append(sighting)
    faults = [Fault(sorted(sightings, key=_urgency)) for sightings in groups.values()]
    return sorted(faults, key=lambda fault: _urgency(fault.lead))
