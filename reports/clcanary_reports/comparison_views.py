"""A comparison on the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from .comparison import SECTIONS, Comparison, Item
from .text import one_line, plural

MOST_NAMED_CASES = 4


def grouped(items: list[Item]) -> list[list[Item]]:
    """One changed limit shows in many cases; they are listed together."""
    groups: dict[object, list[Item]] = {}
    for item in items:
        is_routine = item.old == item.new or item.new == "pass"
        key = (item.device, item.old, item.new, *item.details, "" if is_routine else item.message)
        groups.setdefault(key, []).append(item)
    return list(groups.values())


def summary(comparison: Comparison) -> str:
    count = {key: len(items) for key, items in comparison.items.items()}
    return (
        f"{plural(count['regressions'], 'regression')}, {count['missing']} missing, "
        f"{count['fixes']} fixed, {count['changed']} changed, {comparison.unchanged} unchanged"
    )


def _group_lines(group: list[Item], names_device: bool) -> Iterator[str]:
    item = group[0]
    cases = ", ".join(member.case for member in group[:MOST_NAMED_CASES])
    more = f" and {len(group) - MOST_NAMED_CASES} more" if len(group) > MOST_NAMED_CASES else ""
    change = f"still {item.new}" if item.old == item.new else f"{item.old} -> {item.new}"
    known = f"  [known: {item.known_issue}]" if item.known_issue else ""
    yield f"  {cases}{more}: {change}{known}"
    if names_device:
        yield f"      on {item.device}"
    if item.old != item.new and item.new != "pass":
        yield f"      {item.message}"
    yield from (f"      {detail}" for detail in item.details)


def _lines(comparison: Comparison) -> Iterator[str]:
    yield from comparison.remarks
    for changes in comparison.devices:
        yield f"Old: {changes.old}"
        yield f"New: {changes.new}"
        yield from (f"  {change}" for change in changes.limits)
        for verb, names in (
            ("added", changes.extensions_added),
            ("removed", changes.extensions_removed),
        ):
            if names:
                yield f"  extensions {verb}: {' '.join(names)}"
    for key, title in SECTIONS.items():
        if items := comparison.items[key]:
            yield ""
            yield f"{title} ({len(items)})"
            for group in grouped(items):
                yield from _group_lines(
                    group, len(comparison.new.devices) + len(comparison.old.devices) > 2
                )
    yield ""
    yield summary(comparison)


def comparison_text(comparison: Comparison) -> str:
    return "\n".join(map(one_line, _lines(comparison)))
