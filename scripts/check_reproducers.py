"""Builds the reproducer of every finding in a run, and tries it on the run's drivers.

It must exit with 1 on the driver where the case failed, and exit with 0 on one where it passed.
"""

from __future__ import annotations

import os
import re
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
MOST_HOST_LINES = 150


@dataclass(frozen=True)
class Trial:
    status: int | None  # None for a hang
    output: str

    @property
    def shows_fault(self) -> bool:
        return self.status not in (0, CANNOT_RUN)


def count_host_lines(source: str) -> int:
    """All but the kernels' text, comments and blank lines."""
    host = re.sub(r"(?ms)^static const char \*source\d+\[\] = \{$.*?^\};$|^/\*.*?\*/$", "", source)
    return sum(bool(line.strip()) for line in host.splitlines())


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
    seconds = 3 * run.raw["settings"]["timeout"]  # longer than its own watchdog waits
    trial = run_reproducer(program, device.raw["library"], seconds, dict(os.environ), through)
    if trial.status != 1:
        yield f"exits with {trial.status}, and not with 1: {trial.output}"
    passing = [
        d
        for d in run.devices
        if (other := Column(run, d).result(result.case, result.part)) and other.status == "pass"
    ]
    for other_device in passing[:1]:
        trial = run_reproducer(program, other_device.raw["library"], seconds, dict(os.environ))
        if trial.status != 0:
            yield f"fails on {other_device.title}, where the case passed: {trial.output}"


def _one_of_each_cause(result: Result) -> list[Result]:
    """Hundreds of parts may fail for one known issue, each with the same program but for a name."""
    troubles = filter(can_reproduce, reversed(result.troubles))
    return list({trouble.known_issue or trouble.part: trouble for trouble in troubles}.values())


def main(results: str, *through: str) -> int:
    run = load_run(results)
    findings = [
        (device, trouble)
        for device in run.devices
        for result in run.results_of(device)
        for trouble in _one_of_each_cause(result)
    ]

    def check(finding: tuple[Device, Result]) -> tuple[bool, int]:
        device, result = finding
        with tempfile.TemporaryDirectory() as folder:
            found = list(complaints(run, device, result, Path(folder), through))
            length = count_host_lines(Path(folder, "repro.c").read_text(encoding="utf-8"))
        found += [f"has {length} lines of host code"] * (length > MOST_HOST_LINES)
        for complaint in found:
            print(f"{result.case} {result.part} from {device.title} {complaint}", flush=True)
        return bool(found), length

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checked = list(pool.map(check, findings))
    bad, lengths = sum(is_bad for is_bad, _ in checked), [length for _, length in checked]
    print(
        f"{len(findings) - bad} of {len(findings)} reproducers behave; "
        f"the longest has {max(lengths, default=0)} lines of host code."
    )
    return 1 if bad else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
