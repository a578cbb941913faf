"""The page that answers "should I upgrade?"."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .causes import Risk, risks_on
from .comparison import Comparison, Item
from .comparison_views import grouped, summary
from .details import Details, anchor
from .model import Device, Result, Run
from .rendering import render
from .run_page import Headline
from .text import plural


@dataclass(frozen=True)
class Side:
    """Lost or gained: the causes on each device."""

    run: Run
    risks: list[tuple[Device, Risk]]

    @property
    def count(self) -> int:
        return sum(len(risk.causes) for _, risk in self.risks)

    @property
    def by_harm(self) -> str:
        counts: dict[str, int] = {}
        for _, risk in self.risks:
            counts[risk.title.lower()] = counts.get(risk.title.lower(), 0) + len(risk.causes)
        return " · ".join(f"{title}\N{NO-BREAK SPACE}{count}" for title, count in counts.items())


def _side(run: Run, devices: list[Device], chosen: set[Result], wants_chosen: bool) -> Side:
    risks = []
    for device in devices:
        for risk in risks_on(run, device, chosen):
            causes = [cause for cause in risk.causes if cause.is_new == wants_chosen]
            if causes:
                risks.append((device, replace(risk, causes=causes)))
    return Side(run, sorted(risks, key=lambda each: run.mildness(each[1].causes[0].lead)))


def _answer(comparison: Comparison, lost: Side, gained: Side) -> Headline:
    if not comparison.new.complete:
        return Headline("bad", "Too early to say: the new run is unfinished", summary(comparison))
    if comparison.items["regressions"]:
        is_grave = not lost.risks or lost.risks[0][1].harm in ("wrong-data", "crash", "hang")
        advice = "Check before you upgrade" if is_grave else "Upgrade with care"
        return Headline(
            "bad" if is_grave else "warn", f"{advice}: something got worse", summary(comparison)
        )
    if comparison.is_worse:
        return Headline("bad", "Check before you upgrade: results were lost", summary(comparison))
    gain = f", and {plural(gained.count, 'fault')} went away" if gained.count else ""
    return Headline(
        "good",
        f"Nothing here speaks against upgrading: nothing got worse{gain}",
        summary(comparison),
    )


def _is_of_accuracy(item: Item) -> bool:
    return any(" accuracy: " in detail for detail in item.details)


def comparison_page(comparison: Comparison) -> str:
    old, new, items = comparison.old, comparison.new, comparison.items
    befores, afters = [pair[0] for pair in comparison.pairs], [pair[1] for pair in comparison.pairs]
    mended = {
        t
        for item in items["fixes"]
        for change in item.changes
        if change.old
        for t in change.old.troubles
    }
    regressed = comparison.regressed
    lost, still = _side(new, afters, regressed, True), _side(new, afters, regressed, False)
    gained = _side(old, befores, mended, True)
    linked = {
        (device, new.results[device.id, result.case]): None
        for device, risk in lost.risks + still.risks
        for cause in risk.causes
        for result in cause.results
    }
    all_items = [item for section in items.values() for item in section]
    return render(
        "comparison.html",
        comparison=comparison,
        headline=_answer(comparison, lost, gained),
        lost=lost,
        gained=gained,
        still=still,
        losses_without_result=[item for item in items["regressions"] if not item.changes],
        item_of={change.new: item for item in items["regressions"] for change in item.changes},
        accuracy_lines=sorted(
            (line for item in all_items for line in item.details if " accuracy: " in line),
            key=lambda line: " gained " in line,
        ),
        changed=grouped(
            [item for item in items["changed"] if not _is_of_accuracy(item) or item.old != item.new]
        ),
        grouped=grouped,
        linked=list(linked),
        run=new,
        details=Details(new, [result for _, result in linked], [old]),
        anchor=anchor,
    )
