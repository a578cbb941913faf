"""Every injected fault is caught, and its reproducer fails with the fault and passes without."""

from fnmatch import fnmatch

import pytest

import support
from api_faults import API_FAULTS
from check_reproducers import build_reproducer, run_reproducer
from clcanary_reports.loading import load_run
from launch_faults import LAUNCH_FAULTS

FAULTS = LAUNCH_FAULTS + API_FAULTS


def mark_of(number):
    """scripts/test takes every twelfth, .ci/run every third, and `-m lab` the rest."""
    return pytest.mark.lab if number % 3 != 1 else pytest.mark.long if number % 12 != 1 else ()


@pytest.mark.parametrize(
    "fault",
    [pytest.param(fault, marks=mark_of(number)) for number, fault in enumerate(FAULTS)],
    ids=lambda fault: fault.switch,
)
def test_fault_is_caught_and_reproduced(fault, driver, run, tmp_path):
    library = driver(f"{fault.switch} {fault.device}")
    outcome = run(*fault.cases.split(), "--driver", library)

    assert outcome.status == 1
    for case, result in outcome.results.items():
        verdict = (case, result["status"], result["violates_spec"], result["flaky"])
        assert verdict == (case, fault.status, fault.violates_spec, False), result["message"]
        assert fault.says in result["message"]

    loaded = load_run(str(outcome.folder))
    for result in loaded.results.values():
        program = build_reproducer(loaded, loaded.devices[0], result, tmp_path / result.case)
        support.set_switches(library, f"{fault.switch} {fault.device}")
        faulty = run_reproducer(program, library, 120, support.environment())
        assert faulty.shows_fault, (result.case, faulty.output)
        support.set_switches(library, fault.device)
        sound = run_reproducer(program, library, 120, support.environment())
        assert sound.status == 0, (result.case, sound.output)


def test_every_c_case_catches_some_fault():
    patterns = [pattern for fault in FAULTS for pattern in fault.cases.split()]
    unproven = [case for case in support.c_cases() if not any(fnmatch(case, p) for p in patterns)]
    assert not unproven, "add a fault for these: see docs/adding-a-case.md"
