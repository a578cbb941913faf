"""`new`, `run --reference` and `reduce`."""

import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

import support
from support import clcanary, file_of_tests, kernel_file, path_with

PLAIN = """
typedef struct { float scale; int shift; } Options;
kernel void other(global int *out) { *out = 1; }
kernel void k(global const float *in, global float *out, global uint *ids, local int *slots,
              Options options, int count)
{
    int i = get_global_id(0);
    slots[get_local_id(0)] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < count) {
        out[i] = in[i] * options.scale + slots[0];
        ids[i] = get_group_id(0) + (count - count);
    }
}
"""


@pytest.fixture
def open_file(tmp_path):
    (tmp_path / "plain.cl").write_text(PLAIN)
    done = clcanary("new", tmp_path / "plain.cl", "--kernel", "k", "--out", tmp_path / "open.cl")
    assert done.returncode == 0, done.stderr
    return tmp_path / "open.cl"


@pytest.fixture
def finding(open_file, run, driver):
    return run(open_file, "--driver", driver("group-id-zero"), "--reference", support.POCL)


def reduce(outcome, *options, programs=()):
    out = outcome.folder.parent / "small" / "small.cl"
    done = clcanary(
        "reduce",
        outcome.folder,
        outcome.only["case"],
        *options,
        "--out",
        out,
        PATH=path_with(*programs),
    )
    return done, out


def source_of(path):
    return " ".join(path.read_text().partition("!*/")[2].split())


def test_a_reference_fills_in_what_new_leaves_open(open_file, finding, run):
    assert "arg_out" not in open_file.read_text()
    assert "arg_in: 4 struct{float,int}" in open_file.read_text()
    assert (finding.status, finding.only["violates_spec"]) == (1, False)
    assert "Argument 2" in finding.only["message"]
    filled = (finding.folder / "filled/open.cl").read_text()
    assert [line.split()[1] for line in filled.splitlines() if line.startswith("arg_out")] == [
        "1",
        "2",
    ]
    assert run(open_file, "--driver", support.POCL, "--reference", support.POCL).status == 0


def test_a_reference_that_fails_is_no_pass(open_file, run, driver):
    outcome = run(open_file, "--driver", support.POCL, "--reference", driver("compiler-broken"))
    assert outcome.status == 2
    assert "the reference gave no outputs" in outcome.process.stderr


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        (PLAIN, (), "choose with --kernel"),
        (PLAIN, ("--kernel", "othre"), "Did you mean 'other'"),
        ("int f(void);", (), "defines no kernel"),
        ("kernel void k(Unknown value) {}", (), "the size of 'Unknown'"),
        (kernel_file(), (), "has a header with tests already"),
    ],
)
def test_new_refuses_clearly(source, options, complaint, tmp_path):
    (tmp_path / "in.cl").write_text(source)
    done = clcanary("new", tmp_path / "in.cl", *options, "--out", tmp_path / "out.cl")
    assert (done.returncode, (tmp_path / "out.cl").exists()) == (2, False)
    assert "in.cl" in done.stderr
    assert complaint in done.stderr


def test_new_writes_a_launch_for_images_in_two_dimensions(tmp_path, run, pocl):
    (tmp_path / "in.cl").write_text(
        "kernel void k(read_only image2d_t in, sampler_t s, write_only image2d_t out) {\n"
        "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
        "    write_imagef(out, at, 2 * read_imagef(in, s, at));\n}\n"
    )
    clcanary("new", tmp_path / "in.cl", "--out", tmp_path / "k.cl")
    steps = run(tmp_path / "k.cl", "--driver", pocl).only["steps"]
    flags = [step["spellings"]["flags"] for step in steps if step.get("call") == "clCreateImage"]
    assert sorted(each.split()[0] for each in flags) == ["CL_MEM_READ_ONLY", "CL_MEM_READ_WRITE"]
    outcome = run(tmp_path / "k.cl", "--driver", pocl, "--reference", pocl)
    assert outcome.only["status"] == "pass"
    assert "arg_out: 2 image float4 2 4 6 8" in (outcome.folder / "filled/k.cl").read_text()


@pytest.mark.long
@pytest.mark.usefixtures("path_with_oclgrind")
def test_it_shrinks_source_arguments_and_data(finding, run, driver):
    done, small = reduce(finding, programs=["oclgrind"])
    assert done.returncode == 0, done.stderr
    assert "C-Vise is not installed" in done.stdout
    assert source_of(small) == (
        "kernel void k(global uint *ids, int count) { int i = get_global_id(0); "
        "ids[i] = get_group_id(0) + (count - count); }"
    )
    assert "global_size: 32 0 0" in small.read_text()
    assert [path.name for path in small.parent.iterdir()] == ["small.cl"]
    assert run(small, "--driver", driver("group-id-zero")).only["status"] == "fail"
    assert run(small, "--driver", support.POCL).only["status"] == "pass"


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("cvise"), reason="needs C-Vise")
def test_cvise_simplifies_expressions_until_it_is_stopped(finding, tmp_path):
    small = tmp_path / "small.cl"
    scratch = Path(tempfile.mkdtemp())  # C-Vise has a socket in it, whose path must be short
    process = subprocess.Popen(
        [support.CLCANARY, "reduce", finding.folder, "open", "--seconds", "280", "--out", small],
        env=support.environment(PATH=support.FULL_PATH, TMPDIR=scratch),
    )
    while process.poll() is None and (not small.exists() or "count - count" in source_of(small)):
        time.sleep(0.2)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 0
    assert "get_group_id" in source_of(small)
    assert "count - count" not in source_of(small)
    scratch.rmdir()  # which fails unless all has been cleaned up


@pytest.mark.usefixtures("path_with_oclgrind")
@pytest.mark.parametrize("has_race", [False, True])
def test_items_write_one_value_to_one_place_only_if_they_did_before(
    has_race, folder_of, run, driver
):
    body = (
        f"int place = 0;\n{'' if has_race else 'place = get_global_id(0);'}\n"
        "out[place] = get_global_id(0) - get_group_id(0);"
    )
    text = kernel_file(
        "arg_in: 0 buffer int[2] 0 0\narg_out: 0 buffer int[2] 0 0", "local_size: 1 0 0", body
    )
    outcome = run(folder_of(text), "--driver", driver("group-id-zero"))
    done, small = reduce(outcome, programs=["oclgrind"])
    assert done.returncode == 0, done.stdout
    assert ("strictly a race" in done.stdout) == has_race
    assert ("place = get_global_id(0)" in source_of(small)) != has_race


def test_without_oclgrind_it_changes_no_statement(folder_of, run, driver):
    text = file_of_tests(
        "arg_out: 0 buffer int[2] 0 0\nglobal_size: 2 0 0\nlocal_size: 2 0 0",
        "arg_out: 0 buffer int[2] 0 1\nglobal_size: 2 0 0\nlocal_size: 1 0 0",
        body="int idle = 1;\n    out[get_global_id(0)] = get_group_id(0);",
    )
    done, small = reduce(
        run(folder_of(text + "kernel void spare() {}"), "--driver", driver("group-id-zero"))
    )
    assert done.returncode == 0
    assert "Oclgrind is not installed" in done.stdout
    assert "name: a" not in small.read_text()
    assert (
        source_of(small) == "kernel void k(global int *out) { int idle = 1; "
        "out[get_global_id(0)] = get_group_id(0); }"
    )


@pytest.mark.usefixtures("path_with_oclgrind")
def test_a_stray_access_is_the_answer_with_its_line(folder_of, run, pocl):
    text = kernel_file(body="out[get_global_id(0) + 1] = 5;")
    done, small = reduce(run(folder_of(text), "--driver", pocl), programs=["oclgrind"])
    line = 1 + text.splitlines().index("    out[get_global_id(0) + 1] = 5;")
    assert (done.returncode, small.exists()) == (1, False)
    assert f"000.cl, line {line}: out[get_global_id(0) + 1] = 5;" in done.stdout
    assert "the driver is not accused" in done.stdout


@pytest.mark.usefixtures("path_with_oclgrind")
@pytest.mark.parametrize(("angle", "verdict"), [("0.0f", "clean"), ("unset", "objects")])
def test_oclgrind_still_judges_a_kernel_with_sincos(angle, verdict, folder_of, run, driver):
    body = (
        f"float unset, cosine, sine = sincos({angle}, &cosine);\n"
        "    out[get_global_id(0)] = get_group_id(0) + cosine + sine;"
    )
    text = kernel_file(config="local_size: 1 0 0", body=body)
    outcome = run(folder_of(text), "--driver", driver("group-id-zero"), PATH=path_with("oclgrind"))
    assert outcome.only["evidence"]["oclgrind"]["verdict"] == verdict


def test_a_wrong_expectation_is_not_reduced(folder_of, run, pocl):
    outcome = run(folder_of(kernel_file("arg_out: 0 buffer int[2] 1 3")), "--driver", pocl)
    done, small = reduce(outcome, "--reference", pocl)
    assert (done.returncode, small.exists()) == (1, False)
    assert "The reference does not pass" in done.stdout


def test_it_refuses_what_it_cannot_reduce(finding, run, driver):
    filled = finding.folder / "filled/open.cl"
    before = filled.read_text()
    assert clcanary("reduce", finding.folder, "open", "--out", filled).returncode == 2
    assert filled.read_text() == before
    assert (
        "Did you mean 'open'" in clcanary("reduce", finding.folder, "opne", "--out", "x.cl").stderr
    )
    done, _ = reduce(run("work-item/ids-3d-offset", "--driver", driver("group-id-zero")))
    assert done.returncode == 2
    assert "only a kernel file can be reduced" in done.stderr


@pytest.mark.parametrize(
    ("switches", "config", "status"),
    [
        ("", "", 0),
        ("group-id-zero", "", 1),
        ("crashes=load", "", 125),
        ("", "device_regex: none", 125),
        (None, "", 125),
    ],
)
def test_bisect_exits_as_git_wants(switches, config, status, folder_of, driver, tmp_path):
    text = kernel_file(
        "arg_out: 0 buffer int[2] 0 1",
        f"local_size: 1 0 0\n{config}",
        "out[get_global_id(0)] = get_group_id(0);",
    )
    library = tmp_path / "unbuilt.so" if switches is None else driver(switches)
    done = clcanary(
        "run",
        folder_of(text),
        "--bisect",
        "--driver",
        library,
        "--no-report",
        "--out",
        tmp_path / "run",
    )
    assert done.returncode == status
