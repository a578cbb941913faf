"""The report of one run."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import quote

from . import accuracy, steps, wording
from .hunts import faults_of, searches_of
from .model import Device, Result, Run
from .rendering import render
from .reproducer import can_reproduce, reproducer_source
from .text import plural
from .ticket import ticket_text

# These keep a page quick. results.json always has everything.
MOST_SHOWN_STEPS = 150
MOST_RESULTS_WITH_EVERY_STEP = 3000
LONGEST_SHOWN_KERNEL = 20_000
MOST_PARTS_WITH_PASSES = 50
MOST_TICKETS = 300


def anchor(result: Result) -> str:
    return quote(f"{result.device}/{result.case}", errors="replace")


@dataclass(frozen=True)
class Cause:
    """The findings of one device that look like one fault."""

    kind: wording.Kind
    results: list[Result]

    @property
    def lead(self) -> Result:
        return self.results[0]


def causes_on(run: Run, device: Device) -> list[Cause]:
    groups: dict[object, Cause] = {}
    for trouble in (each for result in run.results_of(device) for each in result.troubles):
        kind = wording.kind_of(trouble) or wording.ERROR
        # Wrong data and crashes in two cases need not have anything in common.
        is_by_code = trouble.code is not None or kind in (wording.SETUP, wording.INTERRUPTED)
        function = trouble.part.partition("(")[0] if trouble.witness else ""
        place = (trouble.case, function)
        key = trouble.known_issue or (
            (trouble.rule, trouble.code) if is_by_code and not function else place
        )
        cause = groups.setdefault((kind, key, trouble.harm), Cause(kind, []))
        if not cause.results or cause.results[-1].case != trouble.case:
            cause.results.append(trouble)
    for cause in groups.values():
        cause.results.sort(key=lambda result: run.cases[result.case].rule != result.rule)
    return sorted(
        groups.values(),
        key=lambda cause: (
            bool(cause.lead.known_issue),
            run.mildness(cause.lead),
            wording.KINDS.index(cause.kind),
        ),
    )


@dataclass(frozen=True)
class Headline:
    tone: str
    title: str
    detail: str


def headline(run: Run) -> Headline:
    troubles = [run.lead(result) for result in run.results.values() if result.troubles]
    new = [result for result in troubles if not result.known_issue]
    known = [result for result in troubles if result.known_issue]
    passes = sum(result.status == "pass" for result in run.results.values())
    detail = f"Already known: {wording.tally(known)}. " if known else ""
    if run.hunt:
        passes = sum(effort.kernels for effort in run.hunt.efforts.values())
        detail += f"{plural(passes, 'random kernel')} tried, with seed {run.hunt.seed}."
    else:
        detail += f"{passes:,} of {plural(len(run.cases) * len(run.devices), 'result')} passed."
    news = [wording.tally(new)] if new else []
    if run.broken_drivers:
        news.insert(0, f"{plural(len(run.broken_drivers), 'driver')} that did not load")
    if not run.complete:
        so_far = f"New so far: {', '.join(news)}. " if news else ""
        return Headline("bad", "This run is unfinished", so_far + detail)
    if news:
        return Headline("bad", f"New: {', '.join(news)}", detail)
    if known:
        return Headline("warn", "Nothing new, but there are known faults", detail)
    if not passes and not any(result.is_good for result in run.results.values()):
        return Headline(
            "warn", "Nothing was checked", "" if run.hunt else "Every case was skipped."
        )
    return Headline("good", "No fault found", detail)


class Details:
    """What a cell opens to, within the page's limits."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.is_large = len(run.results) > MOST_RESULTS_WITH_EVERY_STEP
        findings = [lead for lead in map(run.lead, run.results.values()) if can_reproduce(lead)]
        self.with_ticket = set(sorted(findings, key=lambda r: bool(r.known_issue))[:MOST_TICKETS])

    def step_lines(self, result: Result) -> list[steps.StepLine]:
        if self.is_large and not result.is_finding:
            return []
        end = result.deciding_index + 1 if result.is_finding else len(result.steps)
        start = steps.start_of_witness(result)
        shown = [
            index
            for index, step in enumerate(result.steps[:end])
            if index >= start
            if step.get("effect") != "releases" or (result.is_finding and index == end - 1)
        ]
        kept = shown[-MOST_SHOWN_STEPS:] if result.is_finding else shown[:MOST_SHOWN_STEPS]
        return [steps.step_line(result, index) for index in kept]

    def parts(self, result: Result) -> list[Result]:
        hides_passes = self.is_large or len(result.parts) > MOST_PARTS_WITH_PASSES
        return [part for part in result.parts.values() if part.status != "pass" or not hides_passes]

    def kernels(self, result: Result) -> list[str]:
        if self.is_large and not result.is_finding:
            return []
        return [
            source[:LONGEST_SHOWN_KERNEL] + "\n… (results.json has the rest)"
            if len(source) > LONGEST_SHOWN_KERNEL
            else source
            for source in steps.kernel_sources(result)
        ]

    def ticket_files(self, device: Device, result: Result) -> dict[str, str]:
        if result not in self.with_ticket:
            return {}
        return {
            "ticket.md": ticket_text(self.run, device, result, []),
            "repro.c": reproducer_source(self.run, device, result),
        }


def run_page(run: Run) -> str:
    causes = {device.id: [] if run.hunt else causes_on(run, device) for device in run.devices}
    return render(
        "run.html",
        run=run,
        headline=headline(run),
        causes=causes,
        searches=searches_of([run]),
        faults=faults_of([run]),
        devices_with_news_first=sorted(
            run.devices, key=lambda d: all(cause.lead.known_issue for cause in causes[d.id])
        ),
        fixed=[result for result in run.results.values() if result.raw.get("fixed_issues")],
        details=Details(run),
        accuracy=accuracy,
        anchor=anchor,
        steps=steps,
    )
