"""A folder of runner/ includes only folders from rows above its own. See docs/architecture.md."""

import re

import pytest

import support

RUNNER = support.ROOT / "runner"
ROWS = [
    ["base"],
    ["model"],
    ["kernel_file"],
    ["opencl"],
    ["harness"],
    ["builtins", "capture"],
    ["catalogue", "record", "known"],
    ["worker", "supervisor"],
    ["hunt", "reduce", "explain"],
    ["cli"],
]
ROW_OF = {folder: number for number, row in enumerate(ROWS) for folder in row}


def sources(folder):
    return {
        path.name: path.read_text()
        for path in (RUNNER / folder).rglob("*.*")
        if path.suffix != ".bin"
    }


def files_with(pattern, *folders):
    return [
        f"{folder}/{name}"
        for folder in folders
        for name, text in sources(folder).items()
        if re.search(pattern, text)
    ]


def test_every_folder_has_a_row():
    assert {path.name for path in RUNNER.iterdir() if path.is_dir()} == set(ROW_OF)


@pytest.mark.parametrize("folder", ROW_OF)
def test_a_folder_includes_only_those_above_it(folder):
    included = {
        (name, path.partition("/")[0])
        for name, text in sources(folder).items()
        for path in re.findall(r'(?m)^#\s*include "([^"]+)"', text)
    }
    assert included
    assert [
        (name, other)
        for name, other in included
        if other != folder and ROW_OF.get(other, len(ROWS)) >= ROW_OF[folder]
    ] == []


def test_the_model_does_no_input_or_output():
    assert files_with(r'#include ("base/(files|terminal|os|event_pipe|bulk)|<uv)\.h', "model") == []


def test_only_workers_call_opencl():
    callers = {path.partition("/")[0] for path in files_with(r"\bcl\.cl[A-Z]", *ROW_OF)}
    assert callers == {"opencl", "harness"}


def test_only_the_judge_accuses():
    assert files_with(r'violates_spec\s*\|?=[^=]|put\w*\([^;]*"violates_spec"', *ROW_OF) == [
        "model/judge.c"
    ]
