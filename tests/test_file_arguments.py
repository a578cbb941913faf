"""What kernel files have beyond piglit's: each form runs, and its reproducer judges it alike."""

import json
import struct

import pytest

import support
from check_reproducers import run_reproducer
from support import kernel_file

RGBA = "image_channel_order RGBA image_channel_data_type UNSIGNED_INT8"
PIXELS = " ".join(map(str, range(32)))


def storing(value, expected, type_name="float"):
    test = f"arg_out: 0 buffer {type_name}[1] {expected}"
    return kernel_file(test, "global_size: 1", f"*out = {value};", f"global {type_name} *out")


def reading_image(shape, c_type, place, expected):
    image = f"image uchar4 {PIXELS} image_type {shape} {RGBA}"
    test = f"arg_in: 1 {image}\narg_out: 0 buffer uint[1] {expected}"
    body = f"*out = read_imageui(in, {place}).y;"
    return kernel_file(test, "global_size: 1", body, f"global uint *out, read_only {c_type} in")


def writing_image(shape, c_type, place, last):
    pixels = PIXELS.rpartition(" ")[0]
    image = f"image_type {shape} {RGBA}"
    test = (
        f"arg_in: 0 image uchar4 {PIXELS} {image}\narg_out: 0 image uchar4 {pixels} {last} {image}"
    )
    body = f"write_imageui(out, {place}, (uint4)(28, 29, 30, 77));"
    return kernel_file(test, "global_size: 1", body, f"write_only {c_type} out")


def sharing(arguments, expected):
    body = "first[0] = 5; second[0] += 2;"
    parameters = "volatile global int *first, volatile global int *second"
    return kernel_file(f"{arguments}\n{expected}", "global_size: 1", body, parameters)


def with_struct(expected):
    test = (
        "arg_in: 1 struct{char, long, short} 1 2 3\n"
        f"arg_out: 0 buffer struct{{char, long, short}}[1] {expected}"
    )
    body = "out->a = in.a + 1; out->b = in.b + 1; out->c = in.c + 1;"
    text = kernel_file(test, "global_size: 1", body, "global S *out, S in")
    return text.replace(
        "kernel void", "typedef struct { char a; long b; short c; } S;\nkernel void"
    )


ALIAS = "arg_in: 0 buffer int[1] 0\narg_in: 1 alias 0"
POOL = (
    "arg_in: pool buffer int[2048] repeat 1\n"
    "arg_in: 0 sub_buffer pool origin 0 size 4\narg_in: 1 sub_buffer pool origin 4096 size 4"
)
NULL_POINTER = "arg_in: 1 buffer int[1] NULL\narg_out: 0 buffer int[2] "
IMAGES = {
    "1d": ("1d image_width 8", "image1d_t", "7"),
    "1d-buffer": ("1d_buffer image_width 8", "image1d_buffer_t", "7"),
    "1d-array": ("1d_array image_width 4 image_array_size 2", "image1d_array_t", "(int2)(3, 1)"),
    "2d-array": (
        "2d_array image_width 2 image_height 2 image_array_size 2",
        "image2d_array_t",
        "(int4)1",
    ),
    "3d": ("3d image_width 2 image_height 2 image_depth 2", "image3d_t", "(int4)1"),
}
# Each is a pair of files that differ in little: the first must pass, and the second fail.
PAIRS = {
    "fractional-ulp": [
        storing("1.0f", f"0x1p0+0.4ulp tolerance {ulps} ulp") for ulps in (0.5, 0.3)
    ],
    "relative": [storing("1001.0f", f"1000 tolerance {part} relative") for part in (2e-3, 5e-4)],
    "relative-infinity": [
        storing(value, "inf tolerance 0.5 relative") for value in ("INFINITY", "FLT_MAX")
    ],
    "signed-zeros": [storing("-0.0f", expected) for expected in ("0", "0 signed_zeros")],
    "exact-nan": [
        storing("as_float(0x7fc00001)", f"bits:0x7fc0000{last} exact") for last in (1, 2)
    ],
    "subnormals": [
        storing("0x1p-140f", value).replace("[config]", "#@ needs: subnormals\n[config]")
        for value in ("0x1p-140", "0")
    ],
    "npy": [storing(value, "file seven.npy", "int") for value in (7, 8)],
    "struct": [with_struct(expected) for expected in ("2 3 4", "2 3 5")],
    "alias": [sharing(ALIAS, f"arg_out: 1 buffer int[1] {value}") for value in (7, 2)],
    "sub-buffer": [sharing(POOL, f"arg_out: 1 buffer int[1] {value}") for value in (3, 7)],
    "null-pointer": [
        kernel_file(
            NULL_POINTER + expected,
            "",
            "out[get_global_id(0)] = in == 0;",
            "global int *out, global int *in",
        )
        for expected in ("1 1", "0 0")
    ],
    "latin-1": [storing('"é"[0] & 255', value, "int") for value in (0xE9, 0xC3)],
    **{
        f"read-{name}": [reading_image(*image, value) for value in (29, 1)]
        for name, image in IMAGES.items()
    },
    **{
        f"write-{name}": [writing_image(*IMAGES[name], last) for last in (77, 31)]
        for name in ("1d-array", "2d-array")
    },
}


def npy_of_one_int(value):
    header = "{'descr': '<i4', 'fortran_order': False, 'shape': (1,), }".ljust(117) + "\n"
    return (
        b"\x93NUMPY\1\0"
        + struct.pack("<H", len(header))
        + header.encode()
        + struct.pack("<i", value)
    )


# scripts/test takes every sixth, and .ci/run the rest.
@pytest.mark.parametrize(
    "name", [pytest.param(p, marks=pytest.mark.long if n % 6 else ()) for n, p in enumerate(PAIRS)]
)
def test_the_form_is_judged_and_reproduced(name, pocl, run, tmp_path):
    (tmp_path / "seven.npy").write_bytes(npy_of_one_int(7))
    paths = [tmp_path / "right.cl", tmp_path / "wrong.cl"]
    for path, text in zip(paths, PAIRS[name]):
        path.write_text(text, encoding="latin-1")
    outcome = run(*paths, "--driver", pocl, "--no-evidence")
    right, wrong = outcome.results.values()
    assert (right["status"], wrong["harm"]) == ("pass", "wrong-data"), outcome.process.stdout
    support.assert_valid(outcome.document, "results")

    # The steps of the pass, written as if they had failed, must give a reproducer that passes.
    check = max(index for index, step in enumerate(right["steps"]) if step.get("check") == "data")
    right.update(status="fail", decided_by=check, parts=[])
    edited = outcome.folder / "edited.json"
    edited.write_text(json.dumps(outcome.document))
    for case, status in (("wrong", 1), ("right", 0)):
        if case == "right" and name == "exact-nan":
            continue  # only a failing check stores its bits
        program = support.ticket(edited, case, tmp_path / case)
        trial = run_reproducer(program, pocl, 120, support.environment())
        assert trial.status == status, trial.output


def test_an_absolute_include_folder_stays_out_of_the_results(pocl, run, folder_of, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "seven.h").write_text("#define SEVEN 7\n")
    text = kernel_file(
        config=f"build_options: -I {tmp_path}/private", body='#include "seven.h"\n*out = SEVEN;'
    )
    outcome = run(folder_of(text), "--driver", pocl, "--no-evidence")
    assert "private" not in json.dumps(outcome.only["steps"])
    (tmp_path / "private" / "seven.h").unlink()
    program = support.ticket(outcome.folder, "000", tmp_path / "ticket")
    assert "actual 7" in run_reproducer(program, pocl, 120, support.environment()).output
