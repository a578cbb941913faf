"""OpenCL's scalar types, and exact rounding to them. A Python float holds any of their reals."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Type:
    name: str
    number: int  # in the runner's enumeration, model/element.h
    code: str  # of the module struct
    bits: int
    digits: int = 0  # of a real's significand
    top: int = 0  # the exponent of its largest value

    @property
    def is_real(self) -> bool:
        return self.digits > 0

    @property
    def is_signed(self) -> bool:
        return self.code.islower()

    @property
    def lowest(self) -> int:
        return -(2 ** (self.bits - 1)) if self.is_signed else 0

    @property
    def highest(self) -> int:
        return self.lowest + (1 << self.bits) - 1

    @property
    def largest(self) -> float:
        return math.ldexp(2 - self.epsilon, self.top)

    @property
    def epsilon(self) -> float:
        return math.ldexp(1, 1 - self.digits)

    @property
    def least_normal(self) -> float:
        return math.ldexp(1, 1 - self.top)

    @property
    def least(self) -> float:
        return self.least_normal * self.epsilon

    def holds(self, value: float) -> bool:
        return self.lowest <= value <= self.highest

    def wrap(self, value: int) -> int:
        return (value - self.lowest) % (1 << self.bits) + self.lowest

    def saturate(self, value: int) -> int:
        return min(max(value, self.lowest), self.highest)


CHAR, UCHAR = Type("char", 0, "b", 8), Type("uchar", 1, "B", 8)
SHORT, USHORT = Type("short", 2, "h", 16), Type("ushort", 3, "H", 16)
INT, UINT = Type("int", 4, "i", 32), Type("uint", 5, "I", 32)
LONG, ULONG = Type("long", 6, "q", 64), Type("ulong", 7, "Q", 64)
HALF = Type("half", 9, "e", 16, digits=11, top=15)
FLOAT = Type("float", 10, "f", 32, digits=24, top=127)
DOUBLE = Type("double", 11, "d", 64, digits=53, top=1023)

INTEGERS = (CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG)
SIGNED = (CHAR, SHORT, INT, LONG)
REALS = (FLOAT, DOUBLE, HALF)
ALL = INTEGERS + REALS


def integer_type(bits: int, is_signed: bool) -> Type:
    return next(t for t in INTEGERS if (t.bits, t.is_signed) == (bits, is_signed))


def exponent_of(value: Fraction) -> int:
    """The whole part of log2 of the magnitude, which is not 0."""
    guess = value.numerator.bit_length() - value.denominator.bit_length()
    return guess if abs(value) >= Fraction(2) ** guess else guess - 1


def ulp(t: Type, value: Fraction) -> Fraction:
    """The gap between the two values of the type that `value` lies between."""
    exponent = exponent_of(value) if value else -t.top
    return Fraction(2) ** (min(max(exponent, 1 - t.top), t.top) + 1 - t.digits)


def to_whole(value: Fraction, mode: str) -> int:
    """`mode` is one of OpenCL's suffixes: rte, rtz, rtp or rtn."""
    if mode == "rte":
        return round(value)
    is_upwards = mode == "rtp" or (mode == "rtz" and value < 0)
    return math.ceil(value) if is_upwards else math.floor(value)


def rounded(t: Type, value: float | Fraction, mode: str = "rte") -> float:
    """The value of the type that IEEE 754 rounds to."""
    if isinstance(value, float) and (value == 0 or not math.isfinite(value)):
        return value
    exact, sign = Fraction(value), -1 if value < 0 else 1
    gap = ulp(t, exact)
    magnitude = abs(to_whole(exact / gap, mode) * gap)
    if magnitude <= t.largest:
        return sign * float(magnitude)
    stays_finite = mode in ("rtz", "rtp" if value < 0 else "rtn")
    return sign * (t.largest if stays_finite else math.inf)


def neighbours(t: Type, value: float) -> list[float]:
    """The values of the type just below and just above a finite one."""
    nudge = Fraction(t.least) / 2
    return [rounded(t, Fraction(value) - nudge, "rtn"), rounded(t, Fraction(value) + nudge, "rtp")]
