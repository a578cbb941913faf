"""The call table holds all of CL/cl.h, and some case makes each of its calls."""

import json
import re
from pathlib import Path

import pytest

import support

HEADER = Path("/usr/include/CL/cl.h")


@pytest.fixture(scope="module")
def coverage():
    return json.loads(support.clcanary("internal", "coverage").stdout)


@pytest.mark.skipif(not HEADER.exists(), reason="needs Khronos's headers")
def test_every_function_of_the_header_has_a_row(coverage):
    declared = re.findall(r"CL_API_CALL\s+(cl\w+)\(", HEADER.read_text())
    # Later headers add the functions of versions that are newer than the table.
    assert len(declared) >= 113
    assert set(declared) - set(coverage["core"]) <= {"clGetKernelSuggestedLocalWorkSize"}


def test_some_case_makes_each_call(coverage):
    folders = (support.ROOT / "cases", support.ROOT / "runner" / "harness")
    code = "".join(path.read_text() for folder in folders for path in folder.rglob("*.[ch]"))
    named = set(re.findall(r'"(cl[A-Z][A-Za-z0-9]+)(?:__\w+)?"', code))
    named |= {table["function"] for table in coverage["tables"]}
    assert set(coverage["core"] + coverage["extensions"]) - named == set()


def test_each_table_is_of_a_function_and_names_its_rows_apart(coverage):
    for table in coverage["tables"]:
        assert table["function"] in coverage["core"] + coverage["extensions"]
        assert len(set(table["rows"])) == len(table["rows"]) > 0, table["case"]
