"""Counts a hunt's distinct findings against time, and CLsmith's beside them. See docs/speed.md."""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JOBS = 2
DEADLINE_SECONDS = 20
CLSMITH_FEATURES = (
    "--fake_divergence --group_divergence --vectors --inter_thread_comm --atomics "
    "--atomic_reductions"
).split()


def counts_over_time(moments: list[float], seconds: float) -> str:
    marks = [mark for mark in (10, 30, 60, 120) if mark < seconds]
    counts = [f"{sum(moment <= mark for moment in moments)} by {mark} s" for mark in marks]
    return ", ".join([*counts, f"{len(moments)} in all"])


def resident_megabytes(process_id: int) -> float:
    pages = int(Path(f"/proc/{process_id}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") / 1e6


def time_hunt(options: argparse.Namespace) -> None:
    words = ["--driver", options.icd, "--seconds", options.seconds, "--seed", options.seed]
    words += ["--jobs", JOBS, "--no-report", "--out", options.out]
    memory = []
    with subprocess.Popen([options.build / "clcanary", "hunt", *map(str, words)]) as process:
        while process.poll() is None:
            memory.append(resident_megabytes(process.pid))
            time.sleep(1)
    hunt = json.loads((options.out / "results.json").read_text())["hunt"]
    (effort,), findings = hunt["devices"], hunt["findings"]
    searching = effort["seconds"] - effort["following_seconds"]
    print(f"{effort['kernels']} kernels, of which {effort['failures']} failed")
    print(f"{60 * effort['kernels'] / searching:.0f} a minute, apart from following up failures")
    print("distinct:", counts_over_time([each["seconds"] for each in findings], options.seconds))
    if findings:
        print("median lines:", statistics.median(each["lines"] for each in findings))
    quarter = -(-len(memory) // 4)
    peaks = [f"{max(memory[at : at + quarter]):.0f}" for at in range(0, len(memory), quarter)]
    print("the supervisor's most MB in each quarter:", ", ".join(peaks))


def launch(folder: Path, options: argparse.Namespace, *words: str) -> tuple[str, str]:
    """How CLsmith's launcher failed, or "", and what it printed."""
    launcher = [options.clsmith / "cl_launcher", "-f", "kernel.cl", "-p", "0", "-d", "0", *words]
    variables = {"OCL_ICD_VENDORS": str(options.icd), "POCL_CACHE_DIR": str(folder)}
    try:
        done = subprocess.run(
            launcher,
            cwd=folder,
            env={**os.environ, **variables},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=DEADLINE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "no answer", ""
    last_words = re.sub(r"\d+", "N", "".join(done.stderr.strip().splitlines()[-1:]))
    last_words = "" if "warning" in last_words else last_words[:80]
    return f"status {done.returncode} {last_words}" if done.returncode else "", done.stdout


def try_clsmith_kernel(options: argparse.Namespace, seed: int) -> str:
    """It knows no right output, so it holds the optimised kernel against the plain one."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for header in options.clsmith.glob("*.h"):
            shutil.copy(header, folder)
        shutil.copy(options.clsmith.parent / "runtime" / "CLSmith.h", folder)
        generator = [options.clsmith / "CLSmith", "--seed", str(seed), "-o", "kernel.cl"]
        subprocess.run([*generator, *CLSMITH_FEATURES], cwd=folder, capture_output=True)
        if not (folder / "kernel.cl").exists():
            return ""
        failure, output = launch(folder, options)
        if failure:
            return failure
        failure, plain_output = launch(folder, options, "---disable_opts")
        return failure or ("" if output == plain_output else "outputs differ")


def time_clsmith(options: argparse.Namespace) -> None:
    start = time.monotonic()

    def lane(number: int) -> list[tuple[float, str]]:
        outcomes: list[tuple[float, str]] = []
        while time.monotonic() < start + options.seconds:
            failure = try_clsmith_kernel(options, options.seed + number + JOBS * len(outcomes))
            outcomes.append((time.monotonic() - start, failure))
        return outcomes

    with ThreadPoolExecutor(JOBS) as pool:
        outcomes = sorted(each for outcomes in pool.map(lane, range(JOBS)) for each in outcomes)
    moments: dict[str, list[float]] = {}
    for moment, failure in outcomes:
        if failure:
            moments.setdefault(failure, []).append(moment)
    print(f"{len(outcomes)} kernels, {60 * len(outcomes) / outcomes[-1][0]:.0f} a minute")
    for failure, seen in moments.items():
        print(f"{len(seen):4} {failure}")
    print("distinct:", counts_over_time([seen[0] for seen in moments.values()], options.seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("icd", type=Path, help="the driver's .icd file")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    tool = parser.add_mutually_exclusive_group(required=True)
    tool.add_argument("--out", type=Path, help="hunt, into this new folder")
    tool.add_argument("--clsmith", type=lambda name: Path(name).resolve(), help="its build folder")
    options = parser.parse_args()
    options.icd = options.icd.resolve()
    (time_clsmith if options.clsmith else time_hunt)(options)


if __name__ == "__main__":
    main()
