"""The worst errors of the built-in functions, in one run and between two."""

from __future__ import annotations

from .model import Accuracy, Result, Run

# Smaller changes come with any new compiler, and tell nothing.
LEAST_CHANGE_IN_ULPS = 0.1
LEAST_FACTOR = 1.1
# From here on a result has nothing to do with the right one.
WILD_ULPS = 1e9


def ulps_text(ulps: float) -> str:
    return "over 10^9" if ulps > WILD_ULPS else f"{ulps:,.0f}" if ulps >= 100 else f"{ulps:.2f}"


def share_of_bound(accuracy: Accuracy | None) -> float:
    return accuracy.worst_ulps / accuracy.bound if accuracy and accuracy.bound else -1


def accuracy_rows(run: Run) -> list[tuple[str, list[Accuracy | None]]]:
    """Each function with its error on each device. Those nearest to their bound come first."""
    of_devices = [
        {name: each for result in run.results_of(device) for name, each in result.accuracy.items()}
        for device in run.devices
    ]
    names = dict.fromkeys(name for of_device in of_devices for name in of_device)
    rows = [(name, [of_device.get(name) for of_device in of_devices]) for name in names]
    return sorted(rows, key=lambda row: -max(map(share_of_bound, row[1])))


def _is_clearly_larger(larger: float, smaller: float) -> bool:
    return smaller < WILD_ULPS and larger > max(
        smaller + LEAST_CHANGE_IN_ULPS, smaller * LEAST_FACTOR
    )


def accuracy_changes(old: Result, new: Result) -> list[str]:
    """A line for each function, the losses first. Both runs must have had the same inputs."""
    lost, gained = [], []
    for name, after in new.accuracy.items():
        before = old.accuracy.get(name, after)
        change = f"{ulps_text(before.worst_ulps)} -> {ulps_text(after.worst_ulps)} ulp at worst"
        change += f", bound {after.bound:g}" if after.bound else ", no bound"
        if _is_clearly_larger(after.worst_ulps, before.worst_ulps):
            lost.append(f"{name} lost accuracy: {change}")
        elif _is_clearly_larger(before.worst_ulps, after.worst_ulps):
            gained.append(f"{name} gained accuracy: {change}")
    return lost + gained
