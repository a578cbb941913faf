"""Exact results of the integer functions, operators and conversions, in Python's own integers.

Each takes the row's type first. A result is cut to its type afterwards, as C cuts an unsigned one.
None stands for what is undefined, or is the implementation's to define.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from .rows import Prescribed
from .scalars import INT, Type, integer_type, rounded, to_whole

Reference = Callable[..., Any]


def untyped(function: Reference) -> Reference:
    return lambda _, *arguments: function(*arguments)


def without_overflow(function: Reference) -> Reference:
    """Signed overflow is undefined, and a narrow unsigned scalar is calculated as an int."""

    def exact(t: Type, *arguments: int) -> int | None:
        value: int = function(*arguments)
        limits = t if t.is_signed else INT if t.bits < 32 else None
        return value if limits is None or limits.holds(value) else None

    return exact


def saturated(function: Reference) -> Reference:
    return lambda t, *arguments: t.saturate(function(*arguments))


def pattern(t: Type, x: Any) -> int:
    """A value's bits."""
    return int.from_bytes(struct.pack(f"<{t.code}", x), "little")


def from_pattern(t: Type, bits: int) -> Any:
    """None for a NaN, which need not keep its bits."""
    (value,) = struct.unpack(f"<{t.code}", bits.to_bytes(t.bits // 8, "little"))
    return None if math.isnan(value) else value


def quotient(t: Type, x: int, y: int) -> int | None:
    value = math.trunc(Fraction(x, y)) if y else None
    return value if value is not None and t.holds(value) else None


def remainder(t: Type, x: int, y: int) -> int | None:
    whole = quotient(t, x, y)
    return None if whole is None else x - whole * y


def clz(t: Type, x: int) -> int:
    return t.bits - pattern(t, x).bit_length()


def ctz(t: Type, x: int) -> int:
    return (x & -x).bit_length() - 1 if x else t.bits


def popcount(t: Type, x: int) -> int:
    return bin(pattern(t, x)).count("1")


def mad_hi(t: Type, x: int, y: int, z: int) -> int | None:
    value = (x * y >> t.bits) + z
    return None if t.is_signed and not t.holds(value) else value


def rotate(t: Type, x: int, count: int) -> int:
    shifted = pattern(t, x) << count % t.bits
    return shifted | shifted >> t.bits


def bit_reverse(t: Type, x: int) -> int:
    return int(f"{pattern(t, x):0{t.bits}b}"[::-1], 2)


def bitfield_insert(base: int, insert: int, offset: int, count: int) -> int:
    mask = (1 << count) - 1 << offset
    return base & ~mask | insert << offset & mask


def bitfield(base: int, offset: int, count: int, is_signed: bool) -> int:
    field = base >> offset & (1 << count) - 1
    return field - (1 << count) if is_signed and count and field >> count - 1 else field


def dot_of_bytes(left: Type, right: Type) -> Reference:
    """Of two vectors, or of the bytes of two words. With an addend, the sum saturates."""

    def lanes(t: Type, operand: Sequence[int]) -> Sequence[int]:
        is_word = len(operand) == 1
        return struct.unpack(f"4{t.code}", struct.pack("<I", *operand)) if is_word else operand

    def exact(t: Type, x: Sequence[int], y: Sequence[int], addend: Sequence[int] = (0,)) -> Any:
        return [t.saturate(sum(a * b for a, b in zip(lanes(left, x), lanes(right, y))) + addend[0])]

    return exact


def bitselect(t: Type, x: Any, y: Any, mask: Any) -> Any:
    chosen = pattern(t, mask)
    return from_pattern(t, pattern(t, x) & ~chosen | pattern(t, y) & chosen)


def select_by_top_bit(t: Type, x: Any, y: Any, mask: int) -> Any:
    return y if integer_type(t.bits, True).wrap(mask) < 0 else x


def shuffle(_: Type, *arguments: Sequence[Any]) -> list[Any]:
    lanes = [lane for vector in arguments[:-1] for lane in vector]
    return [lanes[place % len(lanes)] for place in arguments[-1]]


def reinterpreted(target: Type) -> Reference:
    return lambda t, x: None if x != x else from_pattern(target, pattern(t, x))


def converted(target: Type, mode: str, saturates: bool = False) -> Reference:
    """`mode` is a suffix such as "rte", or empty for the default."""

    def exact(t: Type, x: Any) -> Any:
        if target.is_real:
            return rounded(target, x if t.is_real else Fraction(x), mode or "rte")
        if not saturates and not target.holds(x):
            return None if t.is_real or target.is_signed else x
        if math.isnan(x):
            return Prescribed(0)
        return to_whole(Fraction(min(max(x, target.lowest), target.highest)), mode or "rtz")

    return exact
