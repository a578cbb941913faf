"""Works a row out for one type: its operands, and the right result for each input."""

from __future__ import annotations

import math
import re
import zlib
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import Any

from . import exact_reals as real
from .rows import Arguments, Prescribed, Row, Within
from .scalars import ALL, HALF, INT, Type, integer_type, rounded, ulp

# An exact value this many ulps past the largest finite one allows only infinity.
FAR_OVERFLOW = 2**15


class Shape(IntEnum):
    """As in runner/builtins/forms.h."""

    LANES = 0
    SCALAR = 1
    WHOLE = 2
    PACKED = 3
    ALIGNED = 4


class Mark(IntEnum):
    """As in runner/builtins/forms.h."""

    ORDINARY = 0
    EDGE = 1
    OPEN = 2


@dataclass
class Operand:
    type: Type
    shape: Shape
    lanes: int  # of one input: more than 1 only for a whole vector
    values: list[Any] = field(default_factory=list)


@dataclass
class Form:
    row: Row
    type: Type
    result: Operand
    arguments: list[Operand]
    usual_count: int = 0
    marks: list[Mark] = field(default_factory=list)
    residuals: list[float] = field(default_factory=list)  # the exact value less the result, in ulps
    distances: list[float] = field(default_factory=list)  # absolute tolerances

    @property
    def usual_widths(self) -> list[int]:
        """A checksum deals the widths out, so that a new row changes no other's."""
        row = self.row
        if not row.is_usual or row.option:
            return []
        fixed = [n for n in row.widths if n == 1 or (n == 16 and row.always_widest)]
        others = [n for n in row.widths if n not in fixed]
        turn = zlib.crc32(f"{row.name} {row.signature}".encode()) + self.type.number
        return fixed + [
            others[(turn + k) % len(others)] for k in range(row.usual_vectors) if others
        ]


def _type_of(word: str, t: Type) -> Type:
    if word in ("I", "U"):
        return integer_type(t.bits, word == "I")
    if word == "W":
        return integer_type(2 * t.bits, t.is_signed)
    if word == "P":
        return INT if t.bits < 32 else t
    return t if word == "T" else next(each for each in ALL if each.name == word)


def _operand(text: str, row: Row, t: Type) -> Operand:
    match = re.fullmatch(r"(?:(scalar|packed|aligned) )?(\w+)(?:\[(\w+)\])?", text.strip())
    if not match:
        raise ValueError(f"{row.name}: '{text}' is no operand")
    place, word, lanes = match.groups()
    if lanes:
        return Operand(
            _type_of(word, t), Shape.WHOLE, row.widths[0] if lanes == "n" else int(lanes)
        )
    return Operand(_type_of(word, t), Shape[(place or "lanes").upper()], 1)


def _with_residual(t: Type, exact: Any) -> tuple[float, float]:
    """The nearest value of the type, and how far the exact one lies from it."""
    if not real.is_ordinary(exact):
        return float(exact), 0.0
    fraction = real.as_fraction(exact)
    nearest = min(max(rounded(t, fraction), -t.largest), t.largest)
    residual = (fraction - Fraction(nearest)) / ulp(t, fraction)
    if abs(residual) > FAR_OVERFLOW:
        return nearest * math.inf, 0.0
    # A half is enough: rounding never carries it across a bound, as those are halves too.
    kept = rounded(HALF, residual)
    # The ulp above a power of two is twice the one below. In doubt, the larger counts.
    is_in_doubt = kept == 0 and abs(math.frexp(nearest)[0]) == 0.5
    return nearest, math.copysign(HALF.least, nearest) if is_in_doubt else kept


def _add_result(form: Form, answer: Any) -> None:
    t, is_edge = form.result.type, isinstance(answer, Prescribed)
    has_tolerance = not is_edge and form.row.bound.of(form.type)[0] != 0
    form.marks.append(Mark.OPEN if answer is None else Mark.EDGE if is_edge else Mark.ORDINARY)
    exact = answer.value if isinstance(answer, (Prescribed, Within)) else answer
    lanes = [0] * form.result.lanes if exact is None else exact
    for lane in lanes if isinstance(lanes, list) else [lanes]:
        value: float
        if not t.is_real:
            value, residual = t.wrap(int(lane)), 0.0
        elif has_tolerance:
            value, residual = _with_residual(t, lane)
        else:
            value, residual = lane if isinstance(lane, float) else real.narrowed(t, lane), 0.0
        form.result.values.append(value)
        form.residuals.append(residual)
        # The distance is measured from the rounded value, so it has an ulp to spare.
        spare = float(ulp(t, Fraction(value))) if isinstance(answer, Within) else 0.0
        form.distances.append(answer.distance + spare if spare else 0.0)


def _add_input(form: Form, arguments: Arguments) -> None:
    for operand, value in zip(form.arguments, arguments):
        operand.values += value if isinstance(value, tuple) else [value]
    _add_result(form, form.row.exact(form.type, *arguments))


def work_out(row: Row, t: Type) -> Form:
    result, arguments = row.signature.split("<-")
    operands = [_operand(text, row, t) for text in arguments.split(",")]
    inputs = row.inputs(t)
    form = Form(row, t, _operand(result, row, t), operands, len(inputs.usual))
    for each in (*inputs.usual, *inputs.thorough):
        _add_input(form, each)
    return form
