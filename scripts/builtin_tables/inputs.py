"""The inputs: special values and their neighbours first, and a few ordinary ones."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from .rows import Arguments, Inputs
from .scalars import DOUBLE, FLOAT, HALF, INT, INTEGERS, Type, integer_type, neighbours, rounded

INF, NAN = math.inf, math.nan
LN_2 = 0.6931471805599453
LOG10_2 = 0.3010299956639812
# Where tgamma overflows, and where erfc leaves the normal numbers.
LIMITS = {HALF: (9.22, 2.83), FLOAT: (35.04, 9.19), DOUBLE: (171.62, 26.54)}


def distinct(items: Iterable[Any]) -> list[Any]:
    """In order. The two zeros differ, and all NaNs are one."""
    return list({repr(item): item for item in items}.values())


def listed(usual: Iterable[Arguments], thorough: Iterable[Arguments] = ()) -> Inputs:
    return Inputs(distinct(usual), distinct(thorough))


def singles(values: Iterable[Any]) -> list[Arguments]:
    return [(value,) for value in values]


def grouped(values: list[Any], size: int) -> list[Arguments]:
    return list(zip(*[iter(values)] * size))


def both_signs(values: Iterable[float]) -> list[float]:
    return [signed for value in values for signed in (value, -value)]


def in_type(t: Type, values: Iterable[float | Fraction]) -> list[float]:
    return [rounded(t, value) for value in values]


def around(t: Type, values: Iterable[float | Fraction]) -> list[float]:
    finite = [value for value in in_type(t, values) if math.isfinite(value)]
    return [each for value in finite for each in (value, *neighbours(t, value))]


def drawn_reals(t: Type, seed: int, count: int, lowest: int, highest: int) -> list[float]:
    """With exponents spread evenly from `lowest` to `highest`, and either sign."""
    draw = random.Random(seed).random  # the one method whose numbers Python promises to keep
    exponents = [lowest + int(draw() * (highest - lowest + 1)) for _ in range(count)]
    return in_type(t, [math.copysign(math.ldexp(1 + draw(), e), draw() - 0.5) for e in exponents])


def drawn_integers(t: Type, seed: int, count: int) -> list[int]:
    """Half of them fill the type, and the others are of any length."""
    draw = random.Random(seed).random
    words = [int(draw() * 2**32) << 32 | int(draw() * 2**32) for _ in range(count)]
    return [t.wrap(word) >> int(draw() * t.bits) * (draw() < 0.5) for word in words]


def telling_reals(t: Type) -> list[float]:
    return [NAN, INF, -0.0, 0.75, -2.5, -INF, t.largest, 1.0, 0.0, 0.5, -1.0, 1.5]


@cache
def one_real(t: Type) -> Inputs:
    whole = 2.0 ** (t.digits - 1)  # from here on every value is a whole number
    exponents = (t.top + 1, t.top - 1, t.top + t.digits - 2)  # of overflow and underflow
    special = [
        *(0.0, t.least_normal, t.largest, t.epsilon / 2, 2.0 ** -(t.digits // 2), 0.25, 0.5, 1.0),
        *(1.5, 2.0, 2.5, 3.0, 10.0, math.pi / 4, math.pi / 2, math.pi, 2 * math.pi, whole / 2),
        *(whole, 2 * whole, 2.0**16, 2.0**31, 2.0 ** ((t.top + 1) // 2), (t.top + 2) * LN_2),
        *(exponent * factor for exponent in exponents for factor in (1.0, LN_2, LOG10_2)),
        *LIMITS[t],
    ]
    plain = [1e-20, 3e-9, 2e-6, 3.5, 4.5, 7.0, 27.0, 100.0, 1000.0, whole - 1.5, 2.0**25, 2.0**63]
    usual = telling_reals(t) + both_signs(around(t, special) + in_type(t, plain))
    usual += drawn_reals(t, 1, 64, -4, 6)
    thorough = drawn_reals(t, 2, 40, -8, 9) + drawn_reals(t, 3, 24, 1 - t.top, t.top)
    return listed(singles(usual), singles(thorough))


@cache
def to_square(t: Type) -> Inputs:
    """Adds values a little below powers of two, where a sum with the square gains an exponent."""
    near = [2.0**exponent * (1 - step / 1999) for exponent in range(5) for step in range(1, 9)]
    return listed([*one_real(t).usual, *singles(in_type(t, near))], one_real(t).thorough)


@cache
def two_reals(t: Type) -> Inputs:
    first = [(NAN, 1.5), (1.5, NAN), (-0.0, -INF), (-2.5, 3.0), (t.largest, t.largest), (7.0, 2.0)]
    first += [(INF, INF), (5.0, -2.0), (0.0, -0.0), (1.0, INF), (-8.0, 0.5), (0.75, 0.0)]
    sizes = [0.0, INF, 1.0, 0.5, 2.0, 3.0, t.largest, t.least_normal]
    grid = [NAN, *both_signs(sizes), t.least, 1 + t.epsilon]
    root = 2.0 ** ((t.top + 1) // 2)
    hard = [
        # Sums and products that are ties, or just beside one.
        *product((1.0, 1 + t.epsilon), both_signs(around(t, [t.epsilon / 2]))),
        *product((1 + t.epsilon, 1 + 3 * t.epsilon), (1.5, -1.5, 1 - t.epsilon / 2)),
        # Squares that overflow or vanish, though the result does not.
        *((3 * size, 4 * size) for size in (root, 1 / root / 8, t.largest / 8, t.least_normal)),
        # Powers near the ends of the range, of bases near 1, and by the last odd number.
        *product((2.0, -2.0, 0.5), (float(t.top), t.top + 0.5, 1.0 - t.top)),
        *product((1 + t.epsilon, 1 - t.epsilon / 2, -1.0), (1 / t.epsilon, 2 / t.epsilon - 1)),
        # Quotients that are ties, or have more than seven bits.
        *product((2.5, 3.5, -4.5, 16.0, 81.0, 1001.0), (1.0, 4.0, 0.75)),
    ]
    usual = [*first, *product(grid, grid), *(tuple(in_type(t, pair)) for pair in hard)]
    usual += grouped(drawn_reals(t, 4, 96, -3, 4), 2)
    return listed(usual, grouped(drawn_reals(t, 5, 96, 1 - t.top, t.top), 2))


@cache
def three_reals(t: Type) -> Inputs:
    near, whole = 1 + t.epsilon, 2.0 ** (t.digits // 2 + 1)
    first = [(near, near, -1 - 2 * t.epsilon), (t.largest, 2.0, -t.largest), (INF, 0.0, 1.0)]
    first += [(1.5, -2.5, 0.75), (-0.0, 1.0, -0.0), (2.0, 1.0, 3.0), (NAN, 1.0, 2.0)]
    # A product that is a tie, and an addend too small to survive a wider type.
    ties = [(near, 1.5, tiny) for tiny in both_signs([t.least_normal, t.epsilon**2])]
    ties += [(whole + 1, whole - 1, -whole * whole), (t.least_normal, 0.5, t.least)]
    grid = [-0.0, 1.0, -3.0, INF, t.largest]
    usual = [*first, *(tuple(in_type(t, tie)) for tie in ties), *product(grid, grid, grid)]
    usual += grouped(drawn_reals(t, 6, 144, -3, 3), 3)
    return listed(usual, grouped(drawn_reals(t, 7, 144, -t.top // 2, t.top // 2), 3))


@cache
def real_and_int(t: Type) -> Inputs:
    first = [(NAN, 0), (-0.0, -3), (-8.0, 3), (16.0, 4), (t.least_normal, t.top), (1.5, INT.lowest)]
    reals = [NAN, *both_signs([0.0, INF, 1.0, 8.0, t.largest, t.least]), 0.75, 1 + t.epsilon, 81.0]
    counts = [0, 1, -1, 2, -2, 3, -3, 4, t.top, 1 - t.top - t.digits, 2 * t.top, -2 * t.top]
    counts += [INT.highest, INT.lowest]
    drawn = list(zip(drawn_reals(t, 8, 80, -3, 3), [*range(-20, 20)] * 2))
    return listed([*first, *product(reals, counts), *drawn[:40]], drawn[40:])


@cache
def tame(t: Type, count: int) -> Inputs:
    """For functions whose range is narrow, or is the implementation's to choose."""
    values = [abs(value) for value in drawn_reals(t, 9, 32 * count, -4, 0)]
    return listed(grouped(values + drawn_reals(t, 10, 32 * count, -4, 3), count))


@cache
def blends(t: Type) -> Inputs:
    """Two ends, and a number that mostly lies between them, and between 0 and 1."""
    ends = [(0.0, 1.0), (-1.0, 3.0), (0.25, 0.75), (-2.0, -0.5)]
    places = [0.5, 0.0, 1.0, -3.0, 4.0, *map(abs, drawn_reals(t, 11, 12, -4, -1))]
    return listed((*pair, place) for place in places for pair in ends)


@cache
def vectors(t: Type, width: int, count: int) -> Inputs:
    """Ordinary vectors, and then some whose squares overflow or vanish."""
    plain = grouped(drawn_reals(t, 12, 16 * width * count, -2, 2), width)
    root = 2.0 ** ((t.top + 1) // 2)
    scaled = [
        tuple(lane * scale for lane in vector)
        for scale in (4 * root, 1 / root / 16, t.largest / 64 / (2 - t.epsilon), t.least_normal * 8)
        for vector in plain[: 2 * count]
    ]
    odd = [(value, 1.0, -INF, -0.0)[:width] for value in (INF, NAN)] + [(0.0,) * width]
    usual = grouped([*plain[:count], *scaled, *plain[count:]], count)
    return listed(usual + singles(odd) * (count == 1))


@cache
def special_integers(t: Type) -> list[int]:
    half = 1 << t.bits // 2
    values = [t.lowest, t.highest, -1, 1, 0, t.highest // 2 + 1, 3, t.bits - 1, t.bits, -3]
    values += [t.lowest + 1, half - 1, half, t.bits + 1]
    return distinct(map(t.wrap, values))


@cache
def one_integer(t: Type) -> Inputs:
    powers = [value for bit in range(t.bits) for value in (1 << bit, (1 << bit) - 1)]
    usual = special_integers(t) + powers + drawn_integers(t, 13, 16)
    return listed(singles(map(t.wrap, usual)), singles(drawn_integers(t, 14, 32)))


@cache
def two_integers(t: Type) -> Inputs:
    low, high = t.lowest, t.highest
    first = [(high, 1), (low, high), (high, high), (low, -1), (-7, 2), (1, 3), (low, 1), (low, low)]
    usual = [tuple(map(t.wrap, pair)) for pair in first]
    usual += [*product(special_integers(t), repeat=2), *grouped(drawn_integers(t, 15, 64), 2)]
    return listed(usual, grouped(drawn_integers(t, 16, 64), 2))


@cache
def three_integers(t: Type) -> Inputs:
    low, high = t.lowest, t.highest
    first = [(high, 2, low), (high, high, high), (low, 1, 3), (5, 1, 3), (low, high, 1), (2, 3, 4)]
    grid = distinct(map(t.wrap, (low, high, -1, 0, 2)))
    usual = [*first, *product(grid, repeat=3), *grouped(drawn_integers(t, 17, 96), 3)]
    return listed(usual, grouped(drawn_integers(t, 18, 96), 3))


@cache
def narrow_factors(t: Type, count: int) -> Inputs:
    """Of 24 bits, for mul24 and mad24."""
    low = -(2**23) if t.is_signed else 0
    factors = [low + 2**24 - 1, 3, low, 255, 1, 0, 2**15 + 1, low + 1, 2**23 - 1, low // 2**23]
    addends: list[Arguments] = [(t.wrap(value),) for value in (7, -(2**30))] if count == 3 else [()]
    return listed((x, y, *z) for y in factors[1:] + factors[:1] for x in factors for z in addends)


@cache
def high_and_low(t: Type) -> Inputs:
    unsigned = integer_type(t.bits, False)
    return listed((x, unsigned.wrap(y)) for x, y in two_integers(t).usual[::3])


@cache
def bit_fields(t: Type, values: int) -> Inputs:
    """That many values, an offset and a count."""
    fields = [(1, 3), (0, t.bits), (t.bits - 1, 1), (t.bits, 0), (0, 0), (t.bits // 2 - 1, 4)]
    drawn = grouped([-1 if t.is_signed else t.highest, *drawn_integers(t, 19, 8 * values)], values)
    return listed((*value, *field) for value in drawn for field in fields)


@cache
def to_convert(t: Type) -> Inputs:
    """Values beside the ends of every type, and beside the ties of every narrower real."""
    ends = sorted({end for each in INTEGERS for end in (each.lowest, each.highest + 1) if end})
    ties = [
        Fraction(2) ** exponent * (1 + Fraction(odd, 2**narrow.digits))
        for narrow in (HALF, FLOAT, DOUBLE)
        for exponent in ((0, 1 - narrow.top) if t.is_real else (narrow.digits + 1, t.bits - 2))
        for odd in (1, 3)
        if narrow.digits < (t.digits or exponent + 1)
    ]
    if not t.is_real:
        marks = [*ends, 65504, 65520, *(sign * int(tie) for tie in ties for sign in (1, -1))]
        near = [mark + step for mark in marks for step in (-1, 0, 1) if t.holds(mark + step)]
        usual = special_integers(t)[:6] + near + drawn_integers(t, 20, 8)
        return listed(singles(usual), singles(drawn_integers(t, 21, 12)))
    for narrow in (each for each in (HALF, FLOAT) if each.digits < t.digits):
        gap = Fraction(2) ** (narrow.top + 1 - narrow.digits)
        ties += [Fraction(narrow.largest) + gap / 2, Fraction(narrow.least) / 2]
    first = [2.5, NAN, -1.5, INF, 0.5, -t.largest, 3.5, -0.0, 0.0, -INF, t.largest, t.least]
    whole = 2.0 ** (t.digits - 1)
    values = both_signs([*around(t, [0.5, 1.0, *ties]), 2.5, whole - 0.5, whole + 1, t.least])
    values += around(t, map(float, ends)) + in_type(t, [end - 0.5 for end in ends])
    return listed(singles(first + values), singles(drawn_reals(t, 22, 16, -2, min(t.top, 64))))


@cache
def plain_values(t: Type) -> list[Any]:
    """48 that differ in every byte that they can, for what only moves data."""
    if t.is_real:
        return drawn_reals(t, 23, 48, -10, 10)
    return [t.wrap((0x9E3779B97F4A7C15 * number) >> 64 - t.bits) for number in range(1, 49)]


@cache
def to_move(t: Type) -> Inputs:
    special = [-0.0, INF, t.least, t.largest, NAN] if t.is_real else special_integers(t)[:5]
    return listed(singles(plain_values(t) + special))


@cache
def choices(t: Type, chooser: Type) -> Inputs:
    """Two values, and what chooses between them."""
    values = plain_values(t)
    masks = plain_values(t)[20:36] if chooser.is_real else special_integers(chooser)
    return listed((values[n], values[n + 32], mask) for n, mask in enumerate(masks))


@cache
def sign_patterns(t: Type, width: int) -> Inputs:
    """For any and all: no top bit, every top bit, and each lane in turn as the odd one."""
    plain = [(t.highest,) * width, (t.lowest,) * width]
    odd = [(*v[:lane], ~v[lane], *v[lane + 1 :]) for lane in reversed(range(width)) for v in plain]
    return listed(singles(plain + odd))


@cache
def to_shuffle(t: Type, sources: int, length: int, width: int) -> Inputs:
    """The masks have their unused bits set at times."""
    values = grouped(plain_values(t)[: sources * length], length)
    masks = grouped(drawn_integers(integer_type(t.bits, False), 24, 5 * width), width)
    return listed((*values, mask) for mask in [tuple(reversed(range(width))), *masks])


@cache
def byte_vectors(t: Type, left: Type, right: Type, is_packed: bool, accumulates: bool) -> Inputs:
    """Two of them, or the words that hold them, and perhaps an addend of type `t`."""

    def operand(lane_type: Type, word: int) -> tuple[int, ...]:
        lanes = tuple(lane_type.wrap(word >> shift) for shift in (0, 8, 16, 24))
        return (word,) if is_packed else lanes

    words = [0xFFFFFFFF, 0x80808080, 0x7F7F7F7F, 0x01FF807F, 0x1234ABCD]
    near_the_ends = (t.highest - 9, t.lowest + 9, 1000)
    addends: list[Arguments] = [((z,),) for z in near_the_ends] if accumulates else [()]
    pairs = product(words, repeat=2)
    return listed((operand(left, x), operand(right, y), *z) for x, y in pairs for z in addends)


def ones(t: Type, width: int) -> Inputs:
    return listed([((1.0 if t.is_real else 1,) * width,)])
