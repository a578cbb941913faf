"""Bulk data lies beside the JSON, and travels with tickets."""

import array
import os
import shutil
import subprocess
import zipfile

import pytest

import support
from check_reproducers import run_reproducer
from support import kernel_file

COPY = {
    "parameters": "global uint *out, global uint *in",
    "body": "out[get_global_id(0)] = in[get_global_id(0)];",
}


def failing_copy(folder, count):
    """A file whose last expected value is wrong."""
    numbers = array.array("I", range(count))
    (folder / "in.bin").write_bytes(numbers)
    numbers[-1] = 0
    (folder / "out.bin").write_bytes(numbers)
    test = (
        f"arg_in: 1 buffer uint[{count}] file in.bin\narg_out: 0 buffer uint[{count}] file out.bin"
    )
    (folder / "copy.cl").write_text(kernel_file(test, f"global_size: {count}", **COPY))
    return folder / "copy.cl"


def test_a_ticket_carries_the_data_that_its_reproducer_reads(pocl, run, tmp_path):
    outcome = run(failing_copy(tmp_path, 300_000), "--driver", pocl, report=True)
    support.assert_valid(outcome.document, "results")
    for name in ("results.json", "journal.jsonl", "report.html"):
        assert (outcome.folder / name).stat().st_size < 200_000

    support.ticket(outcome.folder, "copy", tmp_path / "ticket")
    with zipfile.ZipFile(tmp_path / "ticket" / "copy.zip") as bundle:
        bundle.extractall(tmp_path / "vendor")
    shutil.rmtree(outcome.folder)
    program = support.ticket(tmp_path / "vendor", "copy", tmp_path / "again")
    trial = run_reproducer(program, pocl, 120, support.environment())
    assert (trial.status, "[299999] expected 0, actual 299999" in trial.output) == (1, True)

    shutil.rmtree(tmp_path / "again" / "data")
    assert run_reproducer(program, pocl, 120, support.environment()).status == 2
    done = support.clcanary("ticket", tmp_path / "again", "copy", "--out", tmp_path / "third")
    assert (done.returncode, "copy the run's 'data' folder" in done.stderr) == (2, True)


def test_a_result_cannot_send_another_file_with_its_ticket(pocl, run, tmp_path):
    outcome = run(failing_copy(tmp_path, 2000), "--driver", pocl, "--no-evidence")
    results = outcome.folder / "results.json"
    results.write_text(results.read_text().replace('"data/', '"../'))
    done = support.clcanary("ticket", results, "copy", "--out", tmp_path / "ticket")
    assert (done.returncode, (tmp_path / "ticket").exists()) == (2, False)


def test_a_long_list_in_the_file_itself_is_no_crash(pocl, run, folder_of):
    count = 4_800_000
    test = f"arg_in: 1 buffer double[{count}] {'.1 ' * count}\narg_out: 0 buffer int[2] 1 2"
    text = kernel_file(test, parameters="global int *out, global long *in")
    assert run(folder_of(text), "--driver", pocl).only["status"] == "pass"


def peak_megabytes(*words):
    """Of the largest process among clcanary and all that it starts."""
    with subprocess.Popen(
        [support.CLCANARY, *words], env=support.environment(), stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 1
    return usage.ru_maxrss / 1024


@pytest.mark.long
def test_memory_grows_with_the_data_and_no_faster(pocl, tmp_path):
    """The worker holds the input, the expected values and what it read, and PoCL two buffers."""
    peaks = {}
    for mebibytes in (1, 1, 25):  # the first run fills PoCL's cache, and its compiler is large
        path = failing_copy(tmp_path, mebibytes << 18)
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        peaks[mebibytes] = peak_megabytes(
            "run", path, "--driver", pocl, *support.PATIENCE, "--out", tmp_path / "out"
        )
    assert peaks[25] - peaks[1] < 6 * 24
