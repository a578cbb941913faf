"""Each case that goes down the specification can fail, and its reproducer tells the two apart."""

import os
import subprocess
from pathlib import Path

import pytest

import support
from check_reproducers import build_reproducer, run_reproducer
from clcanary_reports.history import Column
from clcanary_reports.loading import load_run
from rule_faults import fault_for

LAB = Path(os.environ.get("CLCANARY_LAB", Path.home() / ".cache" / "clcanary-lab"))
# For what Debian's PoCL lacks or gets wrong. `scripts/lab --install` brings them.
NEWER_DRIVERS = ("pocl71", "intel2026")
QUICK = {"errors/clEnqueueReadBuffer"}
# No real driver of the lab runs these, so the simulated one poses as a driver that does.
POSES = {"errors/clSetCommandQueueProperty": "version=10"}
OF_THE_LOADER = "errors/clGetPlatformIDs"


def real_drivers():
    files = [LAB / "icd" / f"{name}.icd" for name in NEWER_DRIVERS]
    return [support.POCL] + [file.read_text().strip() for file in files if file.exists()]


def newly_failing(case, sound, faulty):
    """A part that passes on the sound driver, and is a finding on the faulty one."""
    before = Column(sound, sound.devices[0])
    for trouble in faulty.results["d0", case].troubles:
        earlier = before.result(case, trouble.part)
        if earlier and earlier.status == "pass" and trouble.status in support.FINDINGS:
            return trouble
    return None


def test_every_case_names_a_fault():
    assert [case for case in support.rule_cases() if not fault_for(case)] == []


def marks_of(number, case):
    """Each takes seconds, so .ci/run has a sample, and `-m lab` the rest."""
    return () if case in QUICK else pytest.mark.lab if number % 40 else pytest.mark.long


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=marks_of(number, case))
        for number, case in enumerate(support.rule_cases())
        if case != OF_THE_LOADER
    ],
)
def test_fault_is_caught_and_reproduced(case, driver, run, tmp_path):
    for real in real_drivers():
        plain = f"{POSES.get(case, 'transparent')} wraps={real}"
        library = driver(plain)
        sound = load_run(str(run(case, "--driver", library, "--no-evidence").folder))
        if sound.results["d0", case].status == "skip":
            continue
        support.set_switches(library, f"{plain} {fault_for(case)}")
        faulty = load_run(str(run(case, "--driver", library, "--no-evidence").folder))
        if trouble := newly_failing(case, sound, faulty):
            break
    else:
        assert len(real_drivers()) <= len(NEWER_DRIVERS), "no driver of the lab shows the fault"
        pytest.skip("needs a newer driver of the lab")

    program = build_reproducer(faulty, faulty.devices[0], trouble, tmp_path / "reproducer")
    trial = run_reproducer(program, library, 120, support.environment())
    assert trial.shows_fault, trial.output
    support.set_switches(library, plain)
    trial = run_reproducer(program, library, 120, support.environment())
    assert (trial.status, "Nothing to check" in trial.output) == (0, False), trial.output


@pytest.mark.long
def test_fault_of_a_loader_is_caught_and_reproduced(driver, run, tmp_path):
    loader, library = tmp_path / "libfaulty-loader.so", driver()
    source = support.ROOT / "tests" / "faulty_loader.c"
    linking = ("-Wl,--no-as-needed", "-lOpenCL", "-ldl")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", loader, source, *linking], check=True)
    words = (OF_THE_LOADER, "--driver", library, "--no-evidence")
    sound = load_run(str(run(*words).folder))
    faulty = load_run(str(run(*words, CLCANARY_LOADER=loader).folder))
    trouble = newly_failing(OF_THE_LOADER, sound, faulty)
    assert trouble
    program = build_reproducer(faulty, faulty.devices[0], trouble, tmp_path / "reproducer")
    trials = [
        run_reproducer(program, library, 120, support.environment(LD_PRELOAD=preloaded))
        for preloaded in (loader, None)
    ]
    assert [trial.status for trial in trials] == [1, 0]
