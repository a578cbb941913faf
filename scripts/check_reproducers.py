"""Builds the reproducer of every finding in a run, and tries it on the run's drivers.

It must show the fault on the driver where the case failed, and exit with 0 on one where it passed.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from clcanary_reports.history import Column
from clcanary_reports.loading import load_run
from clcanary_reports.model import Device, Result, Run
from clcanary_reports.output_files import write_files
from clcanary_reports.reproducer import can_reproduce, reproducer_source
from clcanary_reports.steps import stored_files
from clcanary_reports.ticket_bundle import bulk_data

WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
COMPILE = ["cc", "-std=c99", *WARNINGS, "repro.c", "-lOpenCL", "-pthread"]
CANNOT_RUN = 2


@dataclass(frozen=True)
class Trial:
    status: int | None  # None for a hang
    output: str

    @property
    def shows_fault(self) -> bool:
        return self.status not in (0, CANNOT_RUN)


def build_reproducer(run: Run, device: Device, result: Result, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "repro.c").write_text(reproducer_source(run, device, result), encoding="utf-8")
    write_files(
        {folder / name: data for name, data in bulk_data(run, stored_files(result.steps)).items()}
    )
    subprocess.run(COMPILE, cwd=folder, check=True)
    return folder / "a.out"


def run_reproducer(
    program: Path,
    library: Path | str,
    seconds: float,
    environment: dict[str, str],
    through: Sequence[str] = (),
) -> Trial:
    """`through` is a command that runs its arguments where the driver can be loaded."""
    vendors = program.parent / "vendors"
    vendors.mkdir(exist_ok=True)
    (vendors / "only.icd").write_text(f"{os.path.expanduser(library)}\n")
    variables = {**environment, "OCL_ICD_VENDORS": f"{vendors}/"}
    variables.pop("OCL_ICD_FILENAMES", None)
    try:
        done = subprocess.run(
            [*through, program],
            cwd=program.parent,
            env=variables,
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return Trial(None, "")
    return Trial(done.returncode, (done.stdout + done.stderr).decode(errors="replace"))


def complaints(
    run: Run, device: Device, result: Result, folder: Path, through: Sequence[str]
) -> Iterator[str]:
    program = build_reproducer(run, device, result, folder)
    seconds = run.raw["settings"]["timeout"]
    trial = run_reproducer(program, device.raw["library"], seconds, dict(os.environ), through)
    if not trial.shows_fault:
        yield f"does not show the fault: {trial.output}"
    passing = [
        d
        for d in run.devices
        if (other := Column(run, d).result(result.case, result.part)) and other.status == "pass"
    ]
    for other_device in passing[:1]:
        trial = run_reproducer(program, other_device.raw["library"], seconds, dict(os.environ))
        if trial.status != 0:
            yield f"fails on {other_device.title}, where the case passed: {trial.output}"


def main(results: str, *through: str) -> int:
    run = load_run(results)
    findings = [
        (device, trouble)
        for device in run.devices
        for result in run.results_of(device)
        for trouble in result.troubles
        if can_reproduce(trouble)
    ]

    def check(finding: tuple[Device, Result]) -> tuple[bool, int]:
        device, result = finding
        with tempfile.TemporaryDirectory() as folder:
            found = list(complaints(run, device, result, Path(folder), through))
            for complaint in found:
                print(f"{result.case} {result.part} from {device.title} {complaint}", flush=True)
            return bool(found), len(Path(folder, "repro.c").read_bytes().splitlines())

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checked = list(pool.map(check, findings))
    bad, lengths = sum(is_bad for is_bad, _ in checked), [length for _, length in checked]
    print(
        f"{len(findings) - bad} of {len(findings)} reproducers behave; "
        f"{sum(length < 150 for length in lengths)} have under 150 lines, "
        f"the longest {max(lengths, default=0)}."
    )
    return 1 if bad else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
