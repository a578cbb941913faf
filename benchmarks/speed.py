"""Times kernel files through clcanary and piglit.

Each gets the same launches and a cold cache. It also lists every file on which clcanary and
piglit's cl-program-tester disagree. Needs Debian's piglit package; see docs/speed.md.
"""

from __future__ import annotations

import argparse
import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
DEADLINE_SECONDS = 60
Verdicts = dict[Path, str]


@dataclass(frozen=True)
class Setup:
    build: Path
    piglit: Path
    icd: Path
    jobs: int
    rounds: int
    options: tuple[str, ...] = ()


def find_piglit() -> Path:
    listing = subprocess.run(["dpkg", "-L", "piglit"], capture_output=True, text=True, check=True)
    return next(
        Path(line).parent for line in listing.stdout.split() if line.endswith("/generated_tests")
    )


def kernel_files(*folders: Path) -> list[Path]:
    found = (path for folder in folders for path in folder.rglob("*"))
    return sorted(
        path
        for path in found
        if path.suffix == ".program_test" or (path.suffix == ".cl" and b"/*!" in path.read_bytes())
    )


def with_local_sizes(folders: list[Path], copy: Path) -> list[Path]:
    """Copies the files, and spells out the groups of one that piglit takes for no local size."""
    for number, folder in enumerate(folders):
        shutil.copytree(folder, copy / str(number))
    for path in kernel_files(copy):
        text = path.read_bytes()
        path.write_bytes(
            re.sub(rb"(?m)^\s*\[config\].*\n", rb"\g<0>local_size: 1 1 1\n", text, count=1)
        )
    return kernel_files(copy)


def run_piglit(setup: Setup, files: list[Path], variables: dict[str, str]) -> Verdicts:
    """`piglit run`, as its users call it, on a profile of just these files."""
    folder = Path(variables["POCL_CACHE_DIR"]).parent
    tests = ElementTree.Element("PiglitTestList", count=str(len(files)), name="benchmark")
    for index, path in enumerate(files):
        test = ElementTree.SubElement(tests, "Test", type="cl_prog", name=f"file@{index}")
        ElementTree.SubElement(test, "option", name="filename", value=repr(str(path)))
    profile = folder / "profile.xml.gz"
    profile.write_bytes(gzip.compress(ElementTree.tostring(tests)))
    options = f"--all-concurrent --jobs {setup.jobs} --timeout {DEADLINE_SECONDS}".split()
    subprocess.run(
        ["piglit", "run", *options, profile, folder / "out"],
        cwd=setup.piglit,
        env=variables,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return {}


def run_tester(setup: Setup, files: list[Path], variables: dict[str, str]) -> Verdicts:
    """One process a file, as piglit does it, but without the cost of its Python runner."""

    def verdict(path: Path) -> str:
        try:
            done = subprocess.run(
                [setup.piglit / "bin" / "cl-program-tester", path],
                cwd=setup.piglit,
                env=variables,
                capture_output=True,
                timeout=DEADLINE_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return "timeout"
        results = re.findall(rb'"result": "(\w+)"', done.stdout)
        return results[-1].decode() if results and done.returncode >= 0 else "crash"

    with ThreadPoolExecutor(setup.jobs) as pool:
        return dict(zip(files, pool.map(verdict, files)))


def run_clcanary(setup: Setup, files: list[Path], variables: dict[str, str]) -> Verdicts:
    """With the journal, repeats and evidence, but no HTML, which the others lack as well."""
    out = Path(variables["POCL_CACHE_DIR"]).parent / "out"
    subprocess.run(
        [
            setup.build / "clcanary",
            "run",
            *map(str, files),
            *setup.options,
            "--no-report",
            "--jobs",
            str(setup.jobs),
            "--out",
            out,
            "--timeout",
            str(DEADLINE_SECONDS),
        ],
        cwd=setup.piglit,
        env=variables,
        stdout=subprocess.DEVNULL,
    )
    results = json.loads((out / "results.json").read_bytes())["results"]
    statuses = {result["case"]: result["status"] for result in results}
    return {path: statuses[path.stem] for path in files}


def timed(
    runner: Callable[[Setup, list[Path], dict[str, str]], Verdicts], setup: Setup, files: list[Path]
) -> tuple[float, Verdicts]:
    with tempfile.TemporaryDirectory() as folder:
        vendors, cache = Path(folder, "vendors"), Path(folder, "cache")
        vendors.mkdir()
        (vendors / "only.icd").write_bytes(setup.icd.read_bytes())
        variables = {**os.environ, "OCL_ICD_VENDORS": f"{vendors}/", "POCL_CACHE_DIR": str(cache)}
        start = time.monotonic()
        verdicts = runner(setup, files, variables)
        return time.monotonic() - start, verdicts


def measure(name: str, setup: Setup, files: list[Path]) -> Verdicts:
    """Prints the median times. The tools take turns, so that a busy spell slows them all."""
    rounds = []
    for _ in range(setup.rounds):
        seconds = {}
        seconds["clcanary"], ours = timed(run_clcanary, setup, files)
        seconds["--no-evidence"], _ = timed(
            run_clcanary, replace(setup, options=("--no-evidence",)), files
        )
        seconds["piglit run"], _ = timed(run_piglit, setup, files)
        seconds["its tester alone"], theirs = timed(run_tester, setup, files)
        rounds.append(seconds)

    medians = {tool: statistics.median(each[tool] for each in rounds) for tool in rounds[0]}
    print(f"{setup.icd.stem}, {name}, {len(files)} files, {setup.jobs} jobs:")
    for tool, median in medians.items():
        share = medians["clcanary"] / median
        shares = [each["clcanary"] / each[tool] for each in rounds]
        spread = f"{min(shares):.2f} to {max(shares):.2f} in single rounds"
        print(f"  {tool:20}{median:7.1f} s, clcanary takes {share:.2f} of it ({spread})")
    for path in files:
        if ours[path] != theirs[path]:
            print(f"  {path.name}: clcanary {ours[path]}, piglit {theirs[path]}")
    return ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("icd", type=Path, help="the .icd file of the driver")
    parser.add_argument("files", choices=["small", "piglit"], help="our kernel files, or piglit's")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--every", type=int, default=1, help="take only every Nth file")
    parser.add_argument("--passing", action="store_true", help="time the passing files apart too")
    parser.add_argument("--without", default="", help="leave out the file of this name")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    options = parser.parse_args()
    setup = Setup(options.build.resolve(), find_piglit(), options.icd, options.jobs, options.rounds)
    subprocess.run(
        ["cmake", "--build", setup.build, "--target", "clcanary"],
        check=True,
        stdout=subprocess.DEVNULL,
    )

    theirs = [setup.piglit / "tests/cl/program", setup.piglit / "generated_tests/cl"]
    with tempfile.TemporaryDirectory() as copy:
        files = with_local_sizes(
            theirs if options.files == "piglit" else [ROOT / "cases"], Path(copy)
        )
        # A hang would time the deadline and not the tools.
        files = [path for path in files if b"may-stall" not in path.read_bytes()]
        files = [path for path in files if path.name != options.without]
        verdicts = measure(options.files, setup, files[:: options.every])
        if options.passing:
            measure(
                "those that pass", setup, [path for path in verdicts if verdicts[path] == "pass"]
            )


if __name__ == "__main__":
    main()
