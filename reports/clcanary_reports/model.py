"""A run as the reports see it. docs/formats.md describes the fields."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

Json = dict[str, Any]

STATUSES = ("pass", "note", "skip", "fail", "crash", "timeout", "interrupted", "error")
STORED_NAME = re.compile(r"data/[0-9a-f]+\.bin")
WITNESS_NAME = re.compile(r"findings/[\w-]+\.cl", re.ASCII)
FINDINGS = frozenset({"fail", "crash", "timeout", "interrupted"})


class InputError(Exception):
    """A mistake in the user's files or options. The message names it and is shown as it is."""


@dataclass(frozen=True)
class Case:
    id: str
    asks: str = ""
    story: str = ""
    source: str = ""
    rule: str = ""
    revision: str = ""
    control_of: str = ""


@dataclass(frozen=True, eq=False)
class Device:
    id: str
    name: str
    platform: str
    version: str
    driver_version: str
    type: str
    limits: Json
    extensions: list[str]
    raw: Json

    @property
    def title(self) -> str:
        return f"{self.name} ({self.platform}, driver {self.driver_version})"


def device_list(devices: list[Device]) -> str:
    """For a message that asks the user to choose one."""
    return "; ".join(f"{device.id} {device.title}" for device in devices)


@dataclass(frozen=True)
class Accuracy:
    """A built-in function's worst error."""

    worst_ulps: float
    bound: float | None
    input: str


@dataclass(frozen=True, eq=False)
class Result:
    """The verdict on a case, or on one of its parts. The runner's judge made it."""

    case: str
    device: str
    status: str
    violates_spec: bool
    harm: str
    kind: str
    message: str
    rule: str
    code: int | None
    code_name: str
    signal: str
    known_issue: str
    flaky: bool
    observed: Json
    raw: Json
    code_names: Json
    part: str = ""
    parts: dict[str, Result] = field(default_factory=dict)
    accuracy: dict[str, Accuracy] = field(default_factory=dict)  # by function
    witness: str = ""  # a kernel file that shows this part's finding, from the results' folder

    @property
    def is_finding(self) -> bool:
        return self.status in FINDINGS

    @property
    def is_good(self) -> bool:
        return self.status in ("pass", "note")

    @property
    def call(self) -> str:
        """That gave the code, or was in progress at a crash or a hang."""
        return str((self.raw.get("error") or {}).get("call") or self.raw.get("call") or "")

    @property
    def evidence(self) -> Json:
        evidence: Json = self.raw.get("evidence", {})
        return evidence

    @property
    def troubles(self) -> list[Result]:
        """The parts that need attention, or the result itself where it has no such parts."""
        return [part for part in self.parts.values() if part.kind] or [self] * bool(self.kind)

    def of_part(self, name: str) -> Result | None:
        """What this result says of a part of another run's result. "" names the whole."""
        if not name or not self.parts:
            return self
        return self.parts.get(name)

    @property
    def steps(self) -> list[Json]:
        steps: list[Json] = self.raw.get("steps", [])
        return steps

    @property
    def deciding_index(self) -> int:
        return int(self.raw.get("decided_by", len(self.steps) - 1))


@dataclass(frozen=True)
class Effort:
    """What a hunt did on one device."""

    kernels: int
    failures: int
    unconfirmed: int
    left_out: int
    seconds: float
    ended_early: str


@dataclass(frozen=True)
class Catch:
    """What a hunt knows of one of its findings, beyond the result."""

    pattern: str
    seen: int
    is_reduced: bool


@dataclass(frozen=True)
class Hunt:
    seed: str
    efforts: dict[str, Effort]  # by device
    catches: dict[str, Catch]  # by case


@dataclass(frozen=True, eq=False)
class Run:
    path: str
    label: str
    complete: bool
    host: Json
    drivers: list[Json]
    devices: list[Device]
    cases: dict[str, Case]
    results: dict[tuple[str, str], Result]
    raw: Json
    hunt: Hunt | None = None

    def cases_of(self, device: Device) -> list[str]:
        """Those that the device was to run. Each case of a hunt belongs to one device."""
        return [case for case in self.cases if not self.hunt or self.result(device, case)]

    def kernel_file(self, result: Result) -> str:
        """The file beside the results that shows a finding, or "" where there is none."""
        hunted = f"findings/{result.case.removeprefix('hunt/')}.cl"
        return hunted if self.hunt and WITNESS_NAME.fullmatch(hunted) else result.witness

    def result(self, device: Device, case: str) -> Result | None:
        return self.results.get((device.id, case))

    def results_of(self, device: Device) -> list[Result]:
        return [result for case in self.cases if (result := self.result(device, case))]

    def drivers_of(self, device: Device) -> list[Json]:
        return [d for d in self.drivers if d.get("library") == device.raw.get("library")]

    def row(self, case: str) -> list[Result | None]:
        return [self.result(device, case) for device in self.devices]

    def counts(self, device: Device) -> Counter[str]:
        return Counter(
            result.status if (result := self.result(device, case)) else "not run"
            for case in self.cases_of(device)
        )

    def controls_of(self, case: str) -> list[str]:
        return self._controls.get(case, [])

    @cached_property
    def _controls(self) -> dict[str, list[str]]:
        controls: dict[str, list[str]] = {}
        for case in self.cases.values():
            controls.setdefault(case.control_of, []).append(case.id)
        return controls

    def rule(self, rule_id: str) -> Json:
        rule: Json = self.raw.get("rules", {}).get(rule_id, {})
        return rule

    @cached_property
    def known_issues(self) -> dict[str, Json]:
        return {entry["id"]: entry for entry in self.raw.get("known_issues", [])}

    @property
    def broken_drivers(self) -> list[Json]:
        return [driver for driver in self.drivers if driver.get("broken")]

    def mildness(self, result: Result) -> int:
        """0 for the worst harm. The runner gives their order."""
        harms = self.raw.get("harms", [])
        return harms.index(result.harm) if result.harm in harms else len(harms)

    def lead(self, result: Result) -> Result:
        """The trouble that matters most in a result: a new one first, then by harm."""
        return min(
            result.troubles,
            key=lambda trouble: (
                not trouble.is_finding,
                bool(trouble.known_issue),
                self.mildness(trouble),
                not trouble.violates_spec,
            ),
            default=result,
        )

    def leads_on(self, device: Device) -> list[Result]:
        return [self.lead(result) for result in self.results_of(device) if result.troubles]

    @property
    def system(self) -> str:
        name = f"{self.host.get('os', '')} {self.host.get('os_version', '')}".strip()
        build = self.host.get("os_build")
        return f"{name} ({build})" if build else name

    def select_devices(self, text: str) -> list[Device]:
        """The device with that id, or else those with the text in a name or the driver version."""
        wanted = text.casefold()
        return [device for device in self.devices if device.id == text] or [
            device for device in self.devices if wanted in device.title.casefold()
        ]
