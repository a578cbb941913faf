"""Writes the built-ins' tables, or with --check says whether the file is current."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from .forms import work_out
from .packing import packed
from .table import CASES

TABLES = Path(__file__).resolve().parents[2] / "runner" / "builtins" / "tables.bin"
LARGEST = 2_000_000


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.builtin_tables", description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    rows = [(case, row) for case, of_case in CASES.items() for row in of_case]
    contents = packed([(case, work_out(row, t)) for case, row in rows for t in row.types])
    if len(contents) > LARGEST:
        sys.exit(f"The tables would have {len(contents):,} bytes; the limit is {LARGEST:,}.")
    if not only_checks:
        TABLES.write_bytes(contents)
    elif TABLES.read_bytes() != contents:
        sys.exit(f"{TABLES} is out of date. Run '{parser.prog}'.")


main()
