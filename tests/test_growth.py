"""Builds a copy of the project with a new call, a new case, and C cases of the last release."""

import re
import shutil
import subprocess

import pytest

import support
from check_reproducers import run_reproducer

pytestmark = pytest.mark.long

# Every function of CL/cl.h has its row, so this one takes the place of another, with other keys.
OLD_ROW = r"CALL\(clEnqueueCopyBuffer,.*?ITS_EVENT\)"
ROW = """
CALL(clEnqueueCopyBuffer, 100, QUEUES,
     THE_QUEUE, AN_OBJECT(object), AN_OBJECT(target), A_NUMBER(size_t, skipped),
     A_NUMBER(size_t, left), A_NUMBER(size_t, size), A_WAIT_LIST, ITS_EVENT)
"""
CASE = """
#include "harness/calls.h"

static void copy(Test *t)
{
    Buffer *source = buffer(t, UINTS(1, 2, 3)), *target = buffer(t, UINTS(0, 0, 0));
    await(t, call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", source),
                            with_object("target", target), with_number("skipped", 8),
                            with_number("size", 4))));
    expect_data(t, "The copy", target, UINTS(99, 0, 0));
}

static const Case cases[] = {{"new/copy", "Is it copied?", "", "", .run = copy}};
"""
RELEASED = {
    "event/profiling-matches-wall-clock": "pass",
    "buffer/copy-rect-same-buffer-no-overlap": "pass",
    "work-group/sweep": "pass",
}


def build_grown_project(folder):
    for name in ("runner", "cases", "cmake", "known-issues", "reports"):
        shutil.copytree(support.ROOT / name, folder / name)
    for area in support.RULE_AREAS:  # they would only lengthen the build
        shutil.rmtree(folder / "cases" / area)
    for name in ("CMakeLists.txt", "README.md", "LICENSE"):
        shutil.copy(support.ROOT / name, folder)
    shutil.copytree(support.FIXTURES / "released-cases", folder / "cases", dirs_exist_ok=True)
    table = folder / "runner/opencl/calls.def"
    table.write_text(re.sub(OLD_ROW, "", table.read_text(), flags=re.DOTALL) + ROW)
    (folder / "cases/new").mkdir()
    (folder / "cases/new/copy.c").write_text(CASE)
    options = "-DBUILD_TESTING=OFF -DCLCANARY_VENV=OFF -DCLCANARY_WERROR=ON -DCMAKE_BUILD_TYPE=None"
    subprocess.run(["cmake", "-S", folder, "-B", folder / "build", *options.split()], check=True)
    subprocess.run(["cmake", "--build", folder / "build", "-j", "2"], check=True)
    return folder / "build" / "clcanary"


def test_a_call_is_one_row_and_released_cases_still_work(driver, run, tmp_path, monkeypatch):
    library = driver()
    with monkeypatch.context() as patch:
        patch.setattr(support, "CLCANARY", build_grown_project(tmp_path / "project"))
        released = run(*RELEASED, "--driver", library)
        faulty = run(
            *RELEASED,
            "--driver",
            driver("profiling-times=1000 overlap-test-too-eager offset-ignored"),
        )
        grown = run("new/copy", "--driver", library)
    assert {case: result["status"] for case, result in released.results.items()} == RELEASED
    assert [result["violates_spec"] for result in faulty.results.values()] == [True] * 3

    # This ticket is written by the unchanged project, which has never heard of that row.
    program = support.ticket(grown.folder, "new/copy", tmp_path / "ticket")
    assert (
        "clEnqueueCopyBuffer(queue, buffer1, buffer2, 8, 0, 4,"
        in program.with_name("repro.c").read_text()
    )
    assert (
        "[0] expected 99, actual 3"
        in run_reproducer(program, library, 120, support.environment()).output
    )
