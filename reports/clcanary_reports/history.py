"""Many runs as one matrix: columns grouped by device and ordered by version."""

from __future__ import annotations

import re
from dataclasses import dataclass

from . import wording
from .changes import Change, changes_in_case
from .hunts import faults_of, searches_of
from .model import Case, Device, Result, Run
from .rendering import render
from .versions import release_key, release_name


@dataclass(frozen=True, eq=False)
class Column:
    run: Run
    device: Device

    @property
    def release(self) -> str:
        return release_name(self.run, self.device)

    def result(self, case: str, part: str = "") -> Result | None:
        whole = self.run.result(self.device, case)
        return whole.of_part(part) if whole else None


@dataclass(frozen=True)
class Turn:
    """Where a case last went bad on one device, and where it came right again."""

    last_good: Column | None
    first_bad: Column
    fixed_in: Column | None

    def _name(self, column: Column) -> str:
        columns = [other for other in (self.last_good, self.first_bad, self.fixed_in) if other]
        if len({other.release for other in columns}) == len(columns):
            return column.release
        return f"{column.release} ({column.run.label or column.run.system})"

    @property
    def sentence(self) -> str:
        parts = [
            f"last good {self._name(self.last_good)}"
            if self.last_good
            else "no good version before"
        ]
        parts.append(f"first bad {self._name(self.first_bad)}")
        if self.fixed_in:
            parts.append(f"fixed in {self._name(self.fixed_in)}")
        return ", ".join(parts)


def hardware_key(column: Column) -> tuple[str, str, str]:
    """Names change with drivers: PoCL's with its version, and Mesa's in their brackets."""
    device = column.device
    cpu = str(column.run.host.get("cpu", "")) if device.type == "CPU" else ""
    return device.platform, device.type, cpu or re.sub(r" \(.*\)$|^(pthread|cpu)-", "", device.name)


def device_groups(runs: list[Run]) -> list[list[Column]]:
    groups: dict[tuple[str, str, str], list[Column]] = {}
    for run in runs:
        for device in run.devices:
            column = Column(run, device)
            groups.setdefault(hardware_key(column), []).append(column)
    return [
        sorted(columns, key=lambda column: release_key(column.run, column.device))
        for _, columns in sorted(groups.items())
    ]


def find_turn(columns: list[Column], case: str, part: str = "") -> Turn | None:
    turn, last_good = None, None
    for column in columns:
        result = column.result(case, part)
        if result and result.is_good:
            if turn and not turn.fixed_in:
                turn = Turn(turn.last_good, turn.first_bad, column)
            last_good = column
        elif result and result.is_finding and (not turn or turn.fixed_in):
            turn = Turn(last_good, column, None)
    return turn


@dataclass(frozen=True)
class Row:
    case: Case
    results: list[list[Result | None]]
    turns: list[Turn | None]

    @property
    def differs(self) -> bool:
        return wording.outcomes_differ([result for group in self.results for result in group])

    @property
    def statuses(self) -> list[str]:
        return sorted(
            {result.status if result else "not run" for group in self.results for result in group}
        )

    @property
    def messages(self) -> list[tuple[str, str]]:
        """Each different thing that was said, other than for a pass."""
        results = [result for group in self.results for result in group if result]
        return list(dict.fromkeys((r.status, r.message) for r in results if r.status != "pass"))


@dataclass(frozen=True)
class Step:
    """From one version of a device to the next, counted in cases as `compare` counts them."""

    before: Column
    after: Column
    regressions: list[Change]
    fixes: list[Change]


def _step(before: Column, after: Column) -> Step:
    step = Step(before, after, [], [])
    for case in after.run.cases:
        changes = changes_in_case(
            after.run, before.result(case), after.result(case), case in before.run.cases
        )
        for section, found in (("regressions", step.regressions), ("fixes", step.fixes)):
            found += [change for change in changes if change.section == section][:1]
    step.regressions.sort(key=lambda change: after.run.mildness(change.new) if change.new else 0)
    return step


def _steps_between_versions(columns: list[Column]) -> list[Step]:
    """The last run of a version stands for it. Builds that all share one are told apart by run."""
    latest = list({column.release: column for column in columns}.values())
    chosen = latest if len(latest) > 1 else columns
    return [_step(*pair) for pair in zip(chosen, chosen[1:])]


def history_page(runs: list[Run], absent: list[str]) -> str:
    plain = [run for run in runs if not run.hunt]
    groups = device_groups(plain)
    cases = {case.id: case for run in plain for case in run.cases.values()}
    rows = [
        Row(
            case,
            [[column.result(case_id) for column in columns] for columns in groups],
            [find_turn(columns, case_id) for columns in groups],
        )
        for case_id, case in sorted(cases.items())
    ]
    steps = [_steps_between_versions(columns) for columns in groups]
    return render(
        "history.html",
        runs=runs,
        groups=groups,
        rows=rows,
        version_steps=[step for of_device in steps for step in of_device],
        newest_steps=[of_device[-1] for of_device in steps if of_device],
        absent=absent,
        searches=searches_of(runs),
        faults=faults_of(runs),
    )
