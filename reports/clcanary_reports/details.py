"""The panel that a page opens for one result."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import quote

from . import steps
from .model import Device, Result, Run
from .reproducer import can_reproduce, reproducer_source
from .ticket import ticket_text

# These keep a page quick. results.json always has everything.
MOST_SHOWN_STEPS = 150
MOST_RESULTS_WITH_EVERY_STEP = 3000
LONGEST_SHOWN_KERNEL = 20_000
MOST_PARTS_WITH_PASSES = 50
MOST_TICKETS = 300


def anchor(result: Result) -> str:
    return quote(f"{result.device}/{result.case}", errors="replace")


class Details:
    """What a cell opens to, within the page's limits."""

    def __init__(self, run: Run, shown: Iterable[Result], history: list[Run]) -> None:
        """Of the results `shown`, those that come first get the tickets."""
        self.history = history
        self.run = run
        self.is_large = len(run.results) > MOST_RESULTS_WITH_EVERY_STEP
        findings = [lead for lead in map(run.lead, shown) if can_reproduce(lead)]
        self.with_ticket = set(findings[:MOST_TICKETS])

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
            "ticket.md": ticket_text(self.run, device, result, self.history),
            "repro.c": reproducer_source(self.run, device, result),
        }
