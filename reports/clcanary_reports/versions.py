"""Orders driver and OS versions."""

from __future__ import annotations

import re

from .model import Device, Run
from .runner import version_key


def _build_key(text: str) -> list[tuple[int, str]]:
    """Puts the macOS build 19H2 before 19H15."""
    return [(int(number or 0), rest) for number, rest in re.findall(r"(\d*)(\D*)", text)]


def follows_the_os(device: Device) -> bool:
    """Apple's driver version never changes, so the macOS version stands for it."""
    return device.platform == "Apple"


def release_name(run: Run, device: Device) -> str:
    return run.system if follows_the_os(device) else device.driver_version


def release_key(run: Run, device: Device) -> tuple[object, ...]:
    return (
        () if follows_the_os(device) else version_key(device.driver_version),
        version_key(str(run.host.get("os_version", ""))),
        _build_key(str(run.host.get("os_build", ""))),
        str(run.raw.get("started", "")),
    )
