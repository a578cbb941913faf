"""The report of one run."""

from __future__ import annotations

from dataclasses import dataclass

from . import accuracy, steps, wording
from .causes import Cause, Risk, risks_on
from .comparison import Comparison
from .details import Details, anchor
from .hunts import faults_of, searches_of
from .model import Run
from .rendering import render
from .text import plural

MOST_NAMED_HARMS = 3


@dataclass(frozen=True)
class Headline:
    tone: str
    title: str
    detail: str


def _what_programs_risk(run: Run, risks: list[Risk]) -> str:
    """Only what is laid at a driver's door is called a risk."""
    nouns = {
        "valid-refused": "refused calls",
        "wrong-answer": "wrong answers",
        "invalid-accepted": "unreported mistakes",
    }
    harms = {
        risk.harm
        for risk in risks
        if any(c.kind in wording.KINDS_OF_THE_DRIVER for c in risk.causes)
    }
    words = [
        nouns.get(harm, title.lower())
        for harm, title in wording.HARM_TITLES.items()
        if harm in harms
    ]
    where = "this driver" if len(run.devices) == 1 else "these drivers"
    named = words if len(words) <= MOST_NAMED_HARMS else [*words[:MOST_NAMED_HARMS], "more"]
    return f"A program on {where} risks {wording.listed(named)}" if words else ""


def _counts_sentence(run: Run, causes: list[Cause]) -> str:
    known = sum(bool(cause.lead.known_issue) for cause in causes)
    split = f"{len(causes) - known} not known before, {known} known"
    found = f"{plural(len(causes), 'distinct finding')}: {split}. " if causes else ""
    if run.hunt:
        kernels = sum(effort.kernels for effort in run.hunt.efforts.values())
        return f"{found}{plural(kernels, 'random kernel')} tried, with seed {run.hunt.seed}."
    passes = sum(result.status == "pass" for result in run.results.values())
    return f"{found}{passes:,} of {plural(len(run.cases) * len(run.devices), 'result')} passed."


def _headline_of_own_kernels(run: Run, causes: list[Cause], counts: str) -> Headline | None:
    """A user's kernel cites no rule, so it leads only where Oclgrind bears its file out."""
    leads = [cause.lead for cause in causes if wording.is_right_in_oclgrind(cause.lead)]
    if not leads:
        return None
    names = {steps.kernel_name(lead)[:60] for lead in leads}
    deeds = {wording.DEEDS.get(lead.harm, "fails") for lead in leads}
    where = "this driver" if len(run.devices) == 1 else "one of these drivers"
    if len(names) > 1:
        title = f"{len(names)} kernels go wrong on {where}"
    else:
        subject = f"Kernel {name}" if (name := names.pop()) else "A kernel"
        title = f"{subject} {deeds.pop() if len(deeds) == 1 else 'goes wrong'} on {where}"
    second_opinion = "Oclgrind, a simulator that checks kernels, gets the expected results."
    return Headline("bad", title, f"{second_opinion} {counts}")


def headline(run: Run, risks: list[Risk], since_baseline: Comparison | None) -> Headline:
    causes = [cause for risk in risks for cause in risk.causes]
    risked, counts = _what_programs_risk(run, risks), _counts_sentence(run, causes)
    whole = f"{risked}. {counts}" if risked else counts
    if not run.complete:
        return Headline("bad", "This run is unfinished", whole)
    if since_baseline and since_baseline.is_worse:
        return Headline("bad", f"Worse than the baseline: {since_baseline.losses}", whole)
    if run.broken_drivers:
        return Headline("bad", f"{plural(len(run.broken_drivers), 'driver')} did not load", whole)
    if since_baseline:
        return Headline("warn" if causes else "good", "Nothing new since the baseline", whole)
    if not risked and (of_own_kernels := _headline_of_own_kernels(run, causes, counts)):
        return of_own_kernels
    if causes:
        return Headline(
            "bad" if risked else "warn",
            risked or wording.tally([cause.lead for cause in causes]),
            counts,
        )
    has_hunted = run.hunt and any(effort.kernels for effort in run.hunt.efforts.values())
    if not has_hunted and not any(result.is_good for result in run.results.values()):
        return Headline(
            "warn", "Nothing was checked", "" if run.hunt else "Every case was skipped."
        )
    return Headline("good", "No fault found", counts)


def run_page(run: Run, since_baseline: Comparison | None = None) -> str:
    regressed = since_baseline.regressed if since_baseline else None
    risks = {device.id: risks_on(run, device, regressed) for device in run.devices}
    by_urgency = sorted(
        run.results.values(), key=lambda result: (bool(result.known_issue), run.mildness(result))
    )
    return render(
        "run.html",
        run=run,
        headline=headline(run, [risk for each in risks.values() for risk in each], since_baseline),
        has_baseline=since_baseline is not None,
        risks=risks,
        searches=searches_of([run]),
        faults=faults_of([run]),
        devices_with_news_first=sorted(
            run.devices, key=lambda d: not any(risk.new_count for risk in risks[d.id])
        ),
        fixed=[result for result in run.results.values() if result.raw.get("fixed_issues")],
        details=Details(run, by_urgency, [since_baseline.old] if since_baseline else []),
        accuracy=accuracy,
        anchor=anchor,
    )
