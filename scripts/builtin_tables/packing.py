"""Lays the forms out as the file that runner/builtins/forms.c reads.

It is little-endian: the number of forms, a record for each, and a pool of texts and columns that
the records point into. What two forms share lies in the pool once.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from typing import Any

from .forms import Form, Operand

MOST_ARGUMENTS = 4
NO_BOUND = -1.0
# In the order of their bits in a record.
WIDTHS = (1, 2, 3, 4, 8, 16)


class Pool:
    def __init__(self) -> None:
        self.contents = bytearray(1)  # so that 0 stands for an empty text, and for no column
        self.places: dict[bytes, int] = {b"\0": 0}

    def place(self, item: bytes) -> int:
        if item not in self.places:
            self.places[item] = len(self.contents)
            self.contents += item
        return self.places[item]

    def text(self, text: str) -> int:
        return self.place(text.encode() + b"\0")

    def column(self, code: str, values: Sequence[Any]) -> int:
        # Processors differ in the sign of the NaN that they make.
        plain = [math.nan if value != value else value for value in values]
        return self.place(struct.pack(f"<{len(plain)}{code}", *plain))

    def column_unless_zero(self, code: str, values: Sequence[Any]) -> int:
        return self.column(code, values) if any(values) else 0


def _bits(widths: Sequence[int]) -> int:
    return sum(1 << WIDTHS.index(width) for width in set(widths))


def _row_record(case: str, form: Form, pool: Pool) -> bytes:
    """What all the types of a row share."""
    row = form.row
    call = f"out[i] = $f({', '.join('xyzw'[: len(form.arguments)])});"
    texts = (case, row.name, row.remark, row.code or call, row.rule, row.edge_rule)
    needs = (row.option, row.extension, row.feature)
    versions = (row.since, row.bound.since, row.edges_since)
    small = (_bits(row.widths), row.constants, len(form.arguments))
    flags = (row.any_zero, row.may_flush, row.only_stores_half)
    return struct.pack("<9I3H3B3?", *map(pool.text, texts + needs), *versions, *small, *flags)


def _operand_record(operand: Operand, pool: Pool) -> bytes:
    place = pool.column(operand.type.code, operand.values)
    return struct.pack("<I3Bx", place, operand.type.number, operand.shape, operand.lanes)


def _form_record(case: str, form: Form, pool: Pool) -> bytes:
    arguments = b"".join(_operand_record(operand, pool) for operand in form.arguments)
    bounds = [NO_BOUND if bound is None else bound for bound in form.row.bound.of(form.type)]
    return _operand_record(form.result, pool) + struct.pack(
        "<5I2f2H2B?x",
        pool.place(_row_record(case, form, pool)),
        pool.place(arguments),
        pool.column_unless_zero("B", form.marks),
        pool.column_unless_zero("e", form.residuals),
        pool.column_unless_zero("d", form.distances),
        *bounds,
        form.usual_count,
        len(form.marks),
        form.type.number,
        _bits(form.usual_widths),
        form.type in form.row.folded_types,
    )


def packed(forms: list[tuple[str, Form]]) -> bytes:
    """`forms` pairs each with the name of its case. The build embeds whole words of 8 bytes."""
    pool = Pool()
    records = b"".join(_form_record(case, form, pool) for case, form in forms)
    contents = struct.pack("<I", len(forms)) + records + pool.contents
    return contents + bytes(-len(contents) % 8)
