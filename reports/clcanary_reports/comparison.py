"""What changed between two runs."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields

from . import wording
from .accuracy import accuracy_changes
from .changes import Change, changes_in_case, facts
from .model import Device, InputError, Json, Result, Run
from .pairing import pair_devices
from .text import plural

# The device limits that can explain a change in the cases of an area.
LIMITS_OF_AREA = {
    "work-group": ("max_work_group_size", "max_work_item_sizes", "non_uniform_work_group_support"),
    "work-item": ("max_work_group_size", "max_work_item_sizes"),
    "local-memory": ("local_mem_size", "max_work_group_size"),
    "large-range": ("address_bits",),
    "image": ("image_support", "max_work_group_size", "max_work_item_sizes"),
    "buffer": ("max_mem_alloc_size", "mem_base_addr_align"),
}
MOST_DETAILED_PARTS = 8
CASE_CHANGED = "the case itself changed between the two runs"
SECTIONS = {
    "regressions": "Regressions",
    "missing": "Missing or newly skipped",
    "fixes": "Fixes",
    "changed": "Changed codes, observations and accuracy",
    "added": "Only in the new run",
}


@dataclass(frozen=True)
class Item:
    case: str
    device: str
    old: str
    new: str
    message: str
    details: list[str] = field(default_factory=list)
    violates_spec: bool = False
    known_issue: str | None = None
    case_changed: bool = False
    harm: str | None = None
    parts: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)  # the one that speaks for them first

    def as_json(self) -> Json:
        return {
            each.name: getattr(self, each.name) for each in fields(self) if each.name != "changes"
        }


@dataclass(frozen=True)
class DeviceChanges:
    old: str
    new: str
    limits: list[str]
    extensions_added: list[str]
    extensions_removed: list[str]


@dataclass
class Comparison:
    old: Run
    new: Run
    devices: list[DeviceChanges] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    items: dict[str, list[Item]] = field(default_factory=lambda: {key: [] for key in SECTIONS})
    unchanged: int = 0
    pairs: list[tuple[Device, Device]] = field(default_factory=list)

    @property
    def regressed(self) -> set[Result]:
        """The new run's troubles that the old run did not have, or not as badly."""
        news = [
            change.new
            for item in self.items["regressions"]
            for change in item.changes
            if change.new
        ]
        return {trouble for result in news for trouble in result.troubles}

    @property
    def losses(self) -> str:
        counts = (("regressions", "regression"), ("missing", "lost result"))
        return ", ".join(
            plural(len(self.items[key]), noun) for key, noun in counts if self.items[key]
        )

    @property
    def is_worse(self) -> bool:
        return bool(self.items["regressions"] or self.items["missing"])

    def as_json(self) -> Json:
        def run_json(run: Run) -> Json:
            return {"label": run.label, "complete": run.complete, "host": run.host}

        return {
            "old": run_json(self.old),
            "new": run_json(self.new),
            "devices": [asdict(changes) for changes in self.devices],
            "remarks": self.remarks,
            **{key: [item.as_json() for item in items] for key, items in self.items.items()},
            "unchanged": self.unchanged,
        }


def _shown(value: object) -> str:
    return "x".join(map(str, value)) if isinstance(value, list) else str(value)


def _changes(old: Json, new: Json) -> dict[str, str]:
    return {
        key: f"{key.replace('_', ' ')} {_shown(old[key])} -> {_shown(new[key])}"
        for key in old
        if key in new and old[key] != new[key]
    }


def _was_left_out_on_purpose(run: Run, case: str, result: Result | None) -> bool:
    settings = run.raw.get("settings", {})
    if result is None:
        return case not in run.cases and "selection" in settings
    return result.raw.get("held_back") == "gentle"


def _part_line(change: Change) -> str:
    old, new = wording.outcome(change.old), wording.outcome(change.new)
    details = _changes(facts(change.old), facts(change.new)).values()
    said = [f"still {new}" if old == new else f"{old} -> {new}", *details]
    return f"part '{change.part}': {'; '.join(said)}"


def _item(run: Run, device: Device, case: str, changes: list[Change], remarks: list[str]) -> Item:
    """One item for the changes of a case that belong in one section. The worst speaks for them."""
    lead = min(
        changes,
        key=lambda c: (bool(c.new.known_issue), run.mildness(c.new)) if c.new else (True, 0),
    )
    of_parts = [change for change in changes if change.part]
    details = [] if lead.part else list(_changes(facts(lead.old), facts(lead.new)).values())
    details += map(_part_line, of_parts[:MOST_DETAILED_PARTS])
    if len(of_parts) > MOST_DETAILED_PARTS:
        details.append(f"and {len(of_parts) - MOST_DETAILED_PARTS} more parts")
    new = lead.new
    return Item(
        case,
        device.title,
        wording.outcome(lead.old),
        wording.outcome(new),
        new.message if new else "The new run has no result for it.",
        list(dict.fromkeys(details + remarks)),
        bool(new and new.violates_spec),
        new.known_issue or None if new else None,
        CASE_CHANGED in remarks,
        new.harm or None if new else None,
        [change.part for change in of_parts],
        [lead, *(change for change in changes if change is not lead)],
    )


def _remarks_on_case(
    comparison: Comparison, case: str, old: Result | None, new: Result | None
) -> list[str]:
    """What is worth a line even where no verdict changed."""
    remarks = list(_changes(old.observed, new.observed).values()) if old and new else []
    if new and new.flaky:
        remarks.append("flaky in the new run")
    runs = (comparison.old, comparison.new)
    thoroughness = {bool(run.raw.get("settings", {}).get("thorough")) for run in runs}
    if len({run.cases[case].revision for run in runs if case in run.cases} - {""}) > 1:
        remarks.append(CASE_CHANGED)
    elif old and new and len(thoroughness) == 1:
        remarks += accuracy_changes(old, new)
    return remarks


def _compare_case(comparison: Comparison, before: Device, after: Device, case: str) -> None:
    old, new = comparison.old.result(before, case), comparison.new.result(after, case)
    changes = changes_in_case(comparison.new, old, new, was_due=case in comparison.old.cases)
    remarks = _remarks_on_case(comparison, case, old, new)
    if changes:
        limits = _changes(before.limits, after.limits)
        causes = LIMITS_OF_AREA.get(case.split("/")[0], ())
        remarks = [limits[key] for key in causes if key in limits] + remarks
    elif remarks:
        changes = [Change("changed", old, new)]
    else:
        comparison.unchanged += bool(old and new)
    for section, items in comparison.items.items():
        if in_section := [change for change in changes if change.section == section]:
            items.append(_item(comparison.new, after, case, in_section, remarks))


def _compare_pair(comparison: Comparison, before: Device, after: Device, as_baseline: bool) -> None:
    version = _changes({"version": before.version}, {"version": after.version})
    comparison.devices.append(
        DeviceChanges(
            before.title,
            after.title,
            [*version.values(), *_changes(before.limits, after.limits).values()],
            sorted(set(after.extensions) - set(before.extensions)),
            sorted(set(before.extensions) - set(after.extensions)),
        )
    )
    new_run = comparison.new
    for case in sorted({*comparison.old.cases, *new_run.cases}):
        if not (
            as_baseline and _was_left_out_on_purpose(new_run, case, new_run.result(after, case))
        ):
            _compare_case(comparison, before, after, case)


def _compare_drivers(comparison: Comparison) -> None:
    was_broken = {driver.get("library") for driver in comparison.old.broken_drivers}
    comparison.items["regressions"] += [
        Item(
            "(loading the driver)",
            driver["library"],
            "not broken",
            driver["status"],
            driver["message"],
        )
        for driver in comparison.new.broken_drivers
        if driver.get("library") not in was_broken
    ]


def _urgency(comparison: Comparison, item: Item) -> int:
    """By the harm that has come, or else by the harm that has gone."""
    if not item.changes:
        return -1
    sides = (item.changes[0].new, item.changes[0].old)
    return next(
        (comparison.new.mildness(side) for side in sides if side and side.harm),
        len(wording.HARM_TITLES),
    )


def _changes_of_environment(old: Run, new: Run) -> list[str]:
    """Any of these may be the cause of a change, in place of the driver."""

    def setting(run: Run) -> Json:
        host = {
            "Processor:": run.host.get("cpu"),
            "Architecture:": run.host.get("arch"),
            "Rosetta:": run.host.get("rosetta"),
        }
        variables = run.raw.get("environment", {})
        return host | {f"Environment: {name}": value for name, value in variables.items()}

    before, after = setting(old), setting(new)
    return [
        f"{name} {before.get(name, '(unset)')} -> {after.get(name, '(unset)')}"
        for name in before | after
        if before.get(name) != after.get(name)
    ]


def compare_runs(old: Run, new: Run, named_pairs: list[str], as_baseline: bool) -> Comparison:
    """With `as_baseline`, what the new run's own options left out is not counted as missing."""
    for run in (old, new):
        if run.hunt:
            raise InputError(
                f"{run.path}: this is a hunt, whose cases no other run has. To see whether they "
                "are fixed, give its folder 'findings' to 'clcanary run' on each driver."
            )
    comparison = Comparison(old, new)
    pairing = pair_devices(old, new, named_pairs)
    if old.system != new.system:
        comparison.remarks.append(f"System: {old.system} -> {new.system}")
    comparison.remarks += _changes_of_environment(old, new)
    comparison.pairs = pairing.pairs
    comparison.remarks += [
        f"The {side} run is unfinished."
        for side, run in (("old", old), ("new", new))
        if not run.complete
    ]
    for before, after in pairing.pairs:
        _compare_pair(comparison, before, after, as_baseline)
    _compare_drivers(comparison)

    is_narrowed = (
        as_baseline and pairing.pairs and {"device", "drivers"} & set(new.raw.get("settings", {}))
    )
    for device in pairing.only_old:
        comparison.remarks.append(f"Only in the old run: {device.title}")
        if not named_pairs and not is_narrowed:
            comparison.items["missing"] += [
                Item(
                    result.case,
                    device.title,
                    wording.outcome(result),
                    "no result",
                    "The device is gone.",
                )
                for result in old.results_of(device)
            ]
    for device in pairing.only_new:
        comparison.remarks.append(f"Only in the new run: {device.title}")
        comparison.items["added"] += [
            Item(result.case, device.title, "no result", wording.outcome(result), result.message)
            for result in new.results_of(device)
            if result.is_finding
        ]
    for items in comparison.items.values():
        items.sort(key=lambda item: _urgency(comparison, item))
    return comparison
