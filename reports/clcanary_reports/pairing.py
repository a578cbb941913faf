"""Decides which device of one run is which device of another. Order means nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from .model import Device, InputError, Run, device_list


@dataclass(frozen=True)
class Pairing:
    pairs: list[tuple[Device, Device]]
    only_old: list[Device]
    only_new: list[Device]


# From the strictest likeness to the loosest.
LIKENESSES: list[Callable[[Device], object]] = [
    lambda device: (
        device.platform,
        device.name,
        device.driver_version,
        device.raw.get("library"),
        device.raw.get("twin"),
    ),
    lambda device: (device.platform, device.name, device.driver_version, device.raw.get("twin")),
    lambda device: (device.platform, device.name, device.raw.get("twin")),
    lambda device: (device.platform, device.type, device.raw.get("vendor")),
    lambda device: (device.platform, device.type),
]


def _named_device(run: Run, text: str) -> Device:
    found = run.select_devices(text)
    if len(found) != 1:
        raise InputError(
            f"--pair: '{text}' matches {len(found)} devices of {run.path}. "
            f"Its devices are: {device_list(run.devices)}"
        )
    return found[0]


def _named_pair(old: Run, new: Run, option: str) -> tuple[Device, Device]:
    old_text, separator, new_text = option.partition("=")
    if not separator:
        raise InputError(f"--pair takes OLD=NEW, as in --pair d0=d1, not '{option}'")
    return _named_device(old, old_text), _named_device(new, new_text)


def pair_devices(old: Run, new: Run, named: list[str]) -> Pairing:
    pairs = [_named_pair(old, new, option) for option in named]

    # With "d0=d1" on two runs of both devices, what is left over would be the reverse.
    spoken_for = {(device.id, device.title) for pair in pairs for device in pair}

    def unpaired(run: Run, side: int) -> list[Device]:
        return [device for device in run.devices if all(pair[side] is not device for pair in pairs)]

    def free(run: Run, side: int) -> list[Device]:
        return [
            device for device in unpaired(run, side) if (device.id, device.title) not in spoken_for
        ]

    for likeness in LIKENESSES:
        for device in free(old, 0):
            olds = [other for other in free(old, 0) if likeness(other) == likeness(device)]
            news = [other for other in free(new, 1) if likeness(other) == likeness(device)]
            if len(olds) == len(news) == 1:
                pairs.append((device, news[0]))
            elif news and likeness is LIKENESSES[-1]:
                raise InputError(
                    f"the pairing of devices is ambiguous. Old: {device_list(olds)}. New: "
                    f"{device_list(news)}. "
                    f"Say which to compare, as in: clcanary compare {old.path} {new.path} "
                    f"--pair {olds[0].id}={news[0].id}"
                )
    # Two lone devices were put side by side on purpose, unless a GPU's run landed on a CPU.
    if (
        not pairs
        and len(old.devices) == len(new.devices) == 1
        and old.devices[0].type == new.devices[0].type
    ):
        pairs.append((old.devices[0], new.devices[0]))
    return Pairing(pairs, unpaired(old, 0), unpaired(new, 1))
