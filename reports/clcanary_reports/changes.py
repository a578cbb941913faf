"""What changed in one case between two runs, part by part."""

from __future__ import annotations

from dataclasses import dataclass

from . import wording
from .model import Json, Result, Run


@dataclass(frozen=True)
class Change:
    """Of a whole case, or of one part."""

    section: str
    old: Result | None
    new: Result | None

    @property
    def part(self) -> str:
        return (self.new.part if self.new else "") or (self.old.part if self.old else "")


def facts(result: Result | None) -> Json:
    """What may differ between two results of one status."""
    if result is None:
        return {}
    found = {
        **result.observed,
        "boundary": result.raw.get("boundary", {}).get("text"),
        "harm": result.harm or None,
        "during": result.raw.get("during"),
    }
    if result.status == "fail" and result.code is None and not result.parts:
        found["wrong_result"] = f'"{result.message}"'
    return {key: value for key, value in found.items() if value is not None}


def _has_grown_worse(run: Run, old: Result, new: Result) -> bool:
    """Both are findings. Better evidence for the same fault makes nothing worse."""
    if run.mildness(new) != run.mildness(old):
        return run.mildness(new) < run.mildness(old)
    return new.violates_spec and wording.kind_of(old) is wording.ROBUSTNESS


def _section_without_old(new: Result | None) -> str | None:
    """The old run should have told, and did not. That excuses only a known issue."""
    if new and new.is_finding and not new.known_issue:
        return "regressions"
    return "added" if new and new.status != "error" else None


def _section(run: Run, old: Result, new: Result | None) -> str | None:
    """None where nothing has changed."""
    if old.status == "error":
        return "added" if new and new.status != "error" else None
    if new is None or new.status == "error" or (new.status == "skip" and old.status != "skip"):
        return None if old.status == "skip" else "missing"
    if old.status == "interrupted" and new.status != "interrupted":
        return "regressions" if _section_without_old(new) == "regressions" else "changed"
    if new.is_finding and (not old.is_finding or _has_grown_worse(run, old, new)):
        return "regressions"
    if old.is_finding and new.is_good:
        return "fixes"
    before, after = facts(old), facts(new)
    is_same = (wording.outcome(old), old.flaky) == (wording.outcome(new), new.flaky) and all(
        before[key] == after[key] for key in before.keys() & after.keys()
    )
    return None if is_same else "changed"


def _take_renamed(old_parts: dict[str, Result], new: Result) -> Result | None:
    """A case that shrinks its failures names them by what it found, which varies."""
    for name, old in old_parts.items():
        if old.is_finding and (old.harm, old.rule, old.code) == (new.harm, new.rule, new.code):
            return old_parts.pop(name)
    return None


def _change_of_new_part(
    run: Run, old: Result, gone: dict[str, Result], part: Result
) -> Change | None:
    """Of a part that the old result does not list."""
    if not part.is_finding:
        return None
    if _take_renamed(gone, part):
        return None
    if not old.parts:
        section = _section(run, old, part)
        return Change(section, old, part) if section else None
    is_excused = old.raw.get("ended_early") and part.known_issue
    return Change("added" if is_excused else "regressions", None, part)


def _changes_of_parts(run: Run, old: Result, new: Result) -> list[Change]:
    gone = {name: part for name, part in old.parts.items() if name not in new.parts}
    changes = []
    for name, part in new.parts.items():
        if name not in old.parts:
            if change := _change_of_new_part(run, old, gone, part):
                changes.append(change)
        elif section := _section(run, old.parts[name], part):
            changes.append(Change(section, old.parts[name], part))
    if new.is_good and old.is_finding and not any(c.section == "fixes" for c in changes):
        changes.append(Change("changed" if old.status == "interrupted" else "fixes", old, new))
    return changes


def changes_in_case(
    run: Run, old: Result | None, new: Result | None, was_due: bool
) -> list[Change]:
    """`run` is the new one. `was_due` says that the old run had selected the case."""
    if old is None:
        is_there = new is not None and new.status != "error"
        section = _section_without_old(new) if was_due else "added" if is_there else None
    elif (
        new
        and new.parts
        and (old.parts or new.is_finding)
        and "skip" not in (old.status, new.status)
    ):
        return _changes_of_parts(run, old, new)
    elif new and new.is_finding and any(part.is_good for part in old.parts.values()):
        section = "regressions"  # it now fails before the parts that used to pass
    else:
        section = _section(run, old, new)
    return [Change(section, old, new)] if section else []
