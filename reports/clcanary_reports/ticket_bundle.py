"""`clcanary ticket`: chooses the finding, and writes its files and their zip."""

from __future__ import annotations

import io
import json
import stat
import time
import zipfile
from pathlib import Path

from . import wording
from .loading import load_run, parse_run
from .model import STORED_NAME, Device, InputError, Json, Result, Run, device_list
from .output_files import refuse_to_overwrite, write_files
from .reproducer import can_reproduce, reproducer_source
from .reproducer.slicing import kernel_text
from .run_page import run_page
from .show import chosen_results
from .steps import stored_files
from .text import file_name
from .ticket import ticket_text


def _choose_part(run: Run, result: Result, name: str | None) -> Result:
    if name is None:
        return run.lead(result)
    failing = {part.part: part for part in result.parts.values() if part.is_finding}
    if name not in failing:
        listed = "; ".join(failing) or "it has none"
        raise InputError(f"no failing part of {result.case} is called '{name}': {listed}")
    return failing[name]


def _refuse_without_reproducer(finding: Result) -> None:
    if wording.kind_of(finding) is wording.INVALID_KERNEL:
        raise InputError(
            f"{finding.case} is nothing to send to a vendor. {wording.INVALID_KERNEL.meaning} "
            "'clcanary show' has Oclgrind's words."
        )
    if not can_reproduce(finding):
        raise InputError(
            f"{finding.case} has no recorded steps that show a fault ({finding.message}) "
            "Run it again first."
        )


def choose_finding(
    run: Run, case: str, device_text: str | None, part: str | None
) -> tuple[Device, Result]:
    """Of a case with several failing parts, the one that is named or else matters most."""
    found = chosen_results(run, case, device_text)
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
    device, result = findings[0]
    finding = _choose_part(run, result, part)
    _refuse_without_reproducer(finding)
    return device, finding


def cut_down(run: Run, device: Device, result: Result) -> Json:
    cases = {result.case, *result.raw.get("depends_on", [])}
    results = [found for found in run.results_of(device) if found.case in cases]
    troubles = [trouble for found in results for trouble in found.troubles]
    rules = {trouble.rule for trouble in troubles} | {
        run.cases[found.case].rule for found in results
    }
    issues = {trouble.known_issue for trouble in troubles}
    top = dict(run.raw)
    if run.hunt:
        whole = top["hunt"]
        top["hunt"] = {
            **whole,
            "devices": [each for each in whole.get("devices", []) if each["device"] == device.id],
            "findings": [each for each in whole.get("findings", []) if each["case"] in cases],
        }
    return {
        **top,
        "complete": True,
        "drivers": run.drivers_of(device),
        "devices": [device.raw],
        "settings": {},
        "rules": {rule: run.rule(rule) for rule in sorted(rules) if run.rule(rule)},
        "known_issues": [entry for key, entry in run.known_issues.items() if key in issues],
        "cases": [case for case in run.raw.get("cases", []) if case["id"] in cases],
        "results": [found.raw for found in results],
        "not_run": [],
    }


def bulk_data(run: Run, names: set[str]) -> dict[str, bytes]:
    """The contents of the named files, which lie beside the results."""
    files = {}
    for name in sorted(names):
        if not STORED_NAME.fullmatch(name):
            raise InputError(f"{run.path}: '{name}' is no name of a data file")
        path = Path(run.path).parent / name
        try:
            files[name] = path.read_bytes()
        except OSError as error:
            raise InputError(
                f"{path}: {error.strerror}. The finding needs this data, so copy the run's 'data' "
                "folder along with its results."
            ) from error
    return files


def _witness(run: Run, result: Result) -> dict[str, bytes]:
    """The reproducer does not need it, so results that travelled without it still give a ticket."""
    name = run.kernel_file(result)
    path = Path(run.path).parent / name
    return {name: path.read_bytes()} if name and path.is_file() else {}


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
    if kernel := kernel_text(result):
        texts["kernel.cl"] = kernel
    files = {name: text.encode() for name, text in texts.items()}
    archive = folder / f"{file_name(result.case)}.zip"
    if any((folder / name).exists() for name in files) and not _is_ticket_of(result.case, archive):
        raise InputError(f"{folder} already holds a run or another ticket. Choose another --out.")
    files |= bulk_data(run, stored_files(document["results"])) | _witness(run, result)
    outputs = {folder / name: content for name, content in files.items()}
    outputs[archive] = _zipped(files)
    refuse_to_overwrite([run, *history], list(outputs))
    write_files(outputs)
    return list(outputs)
