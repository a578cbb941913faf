"""`clcanary ticket`: chooses the finding, and writes its files and their zip."""

from __future__ import annotations

import io
import json
import stat
import time
import zipfile
from pathlib import Path

from .loading import load_run, parse_run
from .model import Device, InputError, Json, Result, Run, device_list
from .output_files import refuse_to_overwrite, write_files
from .reproducer import can_reproduce, reproducer_source
from .run_page import run_page
from .text import did_you_mean, file_name
from .ticket import ticket_text


def choose_finding(run: Run, case: str, device_text: str | None) -> tuple[Device, Result]:
    if case not in run.cases:
        raise InputError(f"{run.path} has no case '{case}'.{did_you_mean(case, run.cases)}")
    devices = run.select_devices(device_text) if device_text else run.devices
    if not devices:
        listed = device_list(run.devices)
        raise InputError(f"no device matches '{device_text}'. The devices are: {listed}")
    found = [(device, result) for device in devices if (result := run.result(device, case))]
    findings = [(device, result) for device, result in found if result.is_finding]
    if not findings:
        said = "; ".join(
            f"'{result.status}' on {device.id}: {result.message}" for device, result in found
        )
        raise InputError(
            f"{case} is no finding, so there is no ticket to write: {said or 'it was not run'}"
        )
    if len(findings) > 1:
        listed = device_list([device for device, _ in findings])
        raise InputError(f"{case} fails on several devices. Choose one with --device: {listed}")
    if not can_reproduce(findings[0][1]):
        raise InputError(
            f"{case} has no recorded steps that show a fault ({findings[0][1].message}) "
            "Run it again first."
        )
    return findings[0]


def cut_down(run: Run, device: Device, result: Result) -> Json:
    cases = {result.case, *result.raw.get("depends_on", [])}
    rules = {result.rule, *(run.cases[case].rule for case in cases if case in run.cases)}
    return {
        **run.raw,
        "complete": True,
        "drivers": run.drivers_of(device),
        "devices": [device.raw],
        "settings": {},
        "rules": {rule: run.rule(rule) for rule in sorted(rules) if run.rule(rule)},
        "known_issues": [
            entry for key, entry in run.known_issues.items() if key == result.known_issue
        ],
        "cases": [case for case in run.raw.get("cases", []) if case["id"] in cases],
        "results": [found.raw for found in run.results_of(device) if found.case in cases],
        "not_run": [],
    }


def _zipped(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as bundle:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            bundle.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _is_ticket_of(case: str, archive: Path) -> bool:
    """The archive's name cannot tell: the cases a/b and a-b share it."""
    results = archive.with_name("results.json")
    return archive.exists() and (not results.exists() or case in load_run(str(results)).cases)


def write_ticket(
    run: Run, device: Device, result: Result, history: list[Run], folder: Path
) -> list[Path]:
    document = cut_down(run, device, result)
    texts = {
        "ticket.md": ticket_text(run, device, result, history),
        "repro.c": reproducer_source(run, device, result),
        "report.html": run_page(parse_run(document, run.path)),
        "results.json": json.dumps(document, indent=1) + "\n",
    }
    files = {name: text.encode() for name, text in texts.items()}
    archive = folder / f"{file_name(result.case)}.zip"
    if any((folder / name).exists() for name in files) and not _is_ticket_of(result.case, archive):
        raise InputError(f"{folder} already holds a run or another ticket. Choose another --out.")
    outputs = {folder / name: content for name, content in files.items()}
    outputs[archive] = _zipped(files)
    refuse_to_overwrite([run, *history], list(outputs))
    write_files(outputs)
    return list(outputs)
