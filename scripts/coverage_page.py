"""Prints docs/coverage.md: python3 scripts/coverage_page.py build/clcanary > docs/coverage.md"""

from __future__ import annotations

import json
import subprocess
import sys
from typing import Any

INTRODUCTION = """# Coverage of the API

`scripts/coverage_page.py` generates this page from the cases' tables. They hold {errors} ways to
meet an error condition and {queries} queries, and leave out {left_out} things, each with a reason.
The call table has the {core} functions of `CL/cl.h` and {extensions} of extensions. What each does
with valid arguments is checked by the other cases of [the catalogue](catalogue.md).

These are left out for every function:

- `CL_OUT_OF_RESOURCES`, `CL_OUT_OF_HOST_MEMORY` and `CL_MEM_OBJECT_ALLOCATION_FAILURE`, which no
  program can provoke at will.
- NULL for the handle by which a loader finds the driver, usually the first. The loader answers it.
- A handle that was released, or is of another type. No driver could tell it from a valid one
  without reading through it."""
HEADINGS = {"errors": "Errors", "queries": "Queries"}


def _section(function: str, tables: list[dict[str, Any]], files: dict[str, str]) -> list[str]:
    lines = ["", f"## {function}"]
    for table in tables:
        link = f"[{HEADINGS[table['kind']]}](../{files[table['case']]})"
        if table["kind"] == "queries":
            lines += ["", f"{link}: {', '.join(f'`{row}`' for row in table['rows'])}."]
        else:
            lines += ["", f"{link}:", "", *(f"- {row}" for row in table["rows"])]
    if left_out := [item for table in tables for item in table["left_out"]]:
        lines += ["", "| left out | why |", "|---|---|"]
        lines += [f"| {item['what']} | {item['reason']} |" for item in left_out]
    return lines


def coverage_page(clcanary: str) -> str:
    coverage = json.loads(subprocess.check_output([clcanary, "internal", "coverage"]))
    cases = json.loads(subprocess.check_output([clcanary, "list", "--json"]))
    files = {case["id"]: case["file"] for case in cases}
    tables = sorted(coverage["tables"], key=lambda table: (table["kind"], table["case"]))
    lines = [
        INTRODUCTION.format(
            **{
                kind: sum(len(table["rows"]) for table in tables if table["kind"] == kind)
                for kind in HEADINGS
            },
            left_out=sum(len(table["left_out"]) for table in tables),
            core=len(coverage["core"]),
            extensions=len(coverage["extensions"]),
        )
    ]
    without_table = []
    for function in coverage["core"] + coverage["extensions"]:
        if own := [table for table in tables if table["function"] == function]:
            lines += _section(function, own, files)
        else:
            without_table.append(f"`{function}`")
    lines += ["", "## Without a table", "", "These are called with valid arguments only:", ""]
    return "\n".join([*lines, ", ".join(without_table) + "."]) + "\n"


if __name__ == "__main__":
    sys.stdout.write(coverage_page(sys.argv[1]))
