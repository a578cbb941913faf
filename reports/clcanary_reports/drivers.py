"""What is known of each maker's driver: its name, its switches and where its faults are filed."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from .model import Device, Run
from .versions import follows_the_os


@dataclass(frozen=True)
class Profile:
    """An entry of drivers.json, which the runner reads too."""

    platform: str
    name: str
    file_at: str = ""
    advice: str = ""
    variables: list[str] = field(default_factory=list)
    switches: list[str] = field(default_factory=list)
    switches_are_for: str = ""
    without_cache: str = ""


@cache
def _profiles() -> list[Profile]:
    entries = json.loads(Path(__file__).with_name("drivers.json").read_bytes())
    return [Profile(**entry) for entry in entries]


def profile_of(device: Device) -> Profile:
    matching = (each for each in _profiles() if fnmatchcase(device.platform, each.platform))
    return next(matching, Profile(device.platform, device.platform))


def driver_title(run: Run, device: Device) -> str:
    """As in "PoCL 7.1"."""
    if follows_the_os(device):
        return f"{device.name}, {run.system}"
    name = profile_of(device).name
    return f"{name} {device.driver_version.removeprefix(name + ' ')}"


def variables_for(run: Run, device: Device) -> dict[str, str]:
    """Those of the run's environment that steer this driver."""
    patterns = profile_of(device).variables
    return {
        name: str(value)
        for name, value in run.raw.get("environment", {}).items()
        if any(fnmatchcase(name, pattern) for pattern in patterns)
    }
