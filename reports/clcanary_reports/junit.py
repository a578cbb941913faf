"""JUnit XML as Jenkins and GitLab read it. Known issues are skips, so only news is red."""

from __future__ import annotations

from collections import Counter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from . import steps, wording
from .history import Column, hardware_key
from .model import Device, Result, Run
from .text import one_line, plural, visible

RUN_ITSELF = "the run itself"
ABSENT_HOSTS = "hosts without results"


def _add_case(suite: Element, name: str, seconds: float = 0) -> Element:
    return SubElement(suite, "testcase", name=one_line(name), time=f"{seconds:.3f}")


def _mark(case: Element, tag: str, kind: str, message: str) -> Element:
    attributes = {"message": one_line(message)} | (
        {} if tag == "skipped" else {"type": one_line(kind)}
    )
    element = SubElement(case, tag, attributes)
    element.text = visible(message)
    return element


def _add_result(suite: Element, result: Result, lead: Result) -> None:
    case = _add_case(suite, result.case, result.raw.get("milliseconds", 0) / 1000)
    if result.known_issue:
        _mark(case, "skipped", "", f"Known issue {result.known_issue}: {result.message}")
    elif result.status == "skip":
        _mark(case, "skipped", "", result.message)
    elif kind := wording.kind_of(lead):
        tag = "error" if lead.status in ("error", "interrupted") else "failure"
        lines = [
            lead.message,
            kind.meaning,
            *wording.evidence_sentences(lead),
            *(f"Also: {other.message}" for other in result.troubles if other is not lead),
            result.raw.get("command", ""),
        ]
        _mark(case, tag, lead.status, lead.message).text = visible("\n".join(lines))
    if result.status != "pass":
        logs = "".join(f"\n{title}:\n{text}" for title, text in steps.logs(result))
        SubElement(case, "system-out").text = visible(f"{result.status}: {result.message}{logs}")


def _suite_name(run: Run, title: str) -> str:
    return one_line(f"{run.label}: {title}" if run.label else title)


def _device_suite(run: Run, device: Device) -> Element:
    suite = Element("testsuite", name=_suite_name(run, device.title))
    properties = SubElement(suite, "properties")
    for name, value in (
        ("label", run.label),
        ("device", device.name),
        ("driver_version", device.driver_version),
        ("system", run.system),
    ):
        SubElement(properties, "property", name=name, value=one_line(value))
    for case in run.cases_of(device):
        if result := run.result(device, case):
            _add_result(suite, result, run.lead(result))
        else:
            _mark(_add_case(suite, case), "error", "not run", "The run ended before this case.")
    if run.hunt and (effort := run.hunt.efforts.get(device.id)):
        # So that a hunt that finds nothing is a test that passed, and not an empty report.
        search = _add_case(suite, "hunt", effort.seconds)
        SubElement(search, "system-out").text = f"{plural(effort.kernels, 'kernel')} tried."
        if not effort.kernels:
            _mark(search, "skipped", "", effort.ended_early or "No kernel was tried.")
    return suite


def _run_suite(run: Run) -> Element:
    suite = Element("testsuite", name=_suite_name(run, RUN_ITSELF))
    for driver in run.broken_drivers:
        _mark(
            _add_case(suite, f"load {driver['library']}"),
            "failure",
            driver["status"],
            driver["message"],
        )
    if not run.complete:
        _mark(_add_case(suite, "finish"), "error", "unfinished", "The run is unfinished.")
    return suite


def _count(parent: Element) -> None:
    for attribute, tag in (
        ("tests", "testcase"),
        ("failures", "failure"),
        ("errors", "error"),
        ("skipped", "skipped"),
    ):
        parent.set(attribute, str(sum(1 for _ in parent.iter(tag))))
    parent.set("time", f"{sum(float(case.attrib['time']) for case in parent.iter('testcase')):.3f}")


def _absent_suite(absent: list[str]) -> Element:
    suite = Element("testsuite", name=ABSENT_HOSTS)
    for host in absent:
        _mark(_add_case(suite, host), "error", "absent", host)
    return suite


def _name_classes(suites: list[tuple[str, Element]]) -> None:
    """A CI follows a test by its class name, so that holds no label and no version. Suites that
    would share one are numbered in their order."""
    seen: Counter[str] = Counter()
    for subject, suite in suites:
        name = one_line(subject).replace(".", "_")  # Jenkins splits it at its last dot
        seen[name] += 1
        for case in suite.iter("testcase"):
            case.set("classname", name if seen[name] == 1 else f"{name} #{seen[name]}")


def junit_xml(runs: list[Run], absent: list[str]) -> str:
    suites = [
        (", ".join(filter(None, hardware_key(Column(run, device)))), _device_suite(run, device))
        for run in runs
        for device in run.devices
    ]
    suites += [(RUN_ITSELF, _run_suite(run)) for run in runs]
    suites.append((ABSENT_HOSTS, _absent_suite(absent)))
    _name_classes(suites)
    root = Element("testsuites", name="clcanary")
    root.extend([suite for _, suite in suites if suite.find("testcase") is not None])
    for element in (root, *root):
        _count(element)
    del root.attrib["skipped"]  # the schema has it only for a single suite
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"
