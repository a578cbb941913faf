"""Exact values of the functions of reals, by MPFR, where MPFR alone is not OpenCL.

Each takes and gives MPFR's numbers. None stands for a result that the specification leaves open.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import gmpy2 as mp  # type: ignore[import-untyped]

from .rows import Prescribed, Within
from .scalars import FLOAT, HALF, Type, neighbours, rounded, ulp

Real = Any
Reference = Callable[..., Any]

PRECISION = 320
# The sum of a product of doubles and a double never needs more.
LOSSLESS_PRECISION = 4400
NAN, INF, ZERO, ONE = mp.nan(), mp.inf(), mp.mpfr(0), mp.mpfr(1)
# Far outside every type, and yet cheap to calculate with.
FAR_EXPONENT = 5000
HUGE, TINY = mp.mpfr(2) ** FAR_EXPONENT, mp.mpfr(2) ** -FAR_EXPONENT


def as_fraction(value: Real) -> Fraction:
    """Outside by_mpfr(), even abs() of such a number would round it to a double."""
    if value and abs(mp.get_exp(value)) > FAR_EXPONENT:
        value = mp.copy_sign(HUGE if mp.get_exp(value) > 0 else TINY, value)
    return Fraction(*map(int, value.as_integer_ratio()))


def narrowed(t: Type, value: Real) -> float:
    return rounded(t, as_fraction(value) if is_ordinary(value) else float(value))


def _as_mpfr(argument: Any) -> Any:
    if isinstance(argument, tuple):
        return tuple(map(_as_mpfr, argument))
    return mp.mpfr(argument) if isinstance(argument, float) else argument


def by_mpfr(function: Reference, precision: int = PRECISION, typed: bool = False) -> Reference:
    """Makes a row's `exact`. With `typed`, the function takes the row's type first."""

    def exact(t: Type, *arguments: Any) -> Any:
        with mp.context(precision=precision):
            value = function(*(t,) * typed, *map(_as_mpfr, arguments))
            context = mp.get_context()
            # Even MPFR's range ends. Such a zero or infinity is no exact one.
            if isinstance(value, mp.mpfr) and context.underflow and value == 0:
                return mp.copy_sign(TINY, value)
            if isinstance(value, mp.mpfr) and context.overflow and mp.is_infinite(value):
                return mp.copy_sign(HUGE, value)
            return value

    return exact


def with_edges(exact: Reference, unlisted: Reference | None = None) -> Reference:
    """Marks what C99's annex F.9 and OpenCL's additions to it prescribe.

    That is a result that needs no rounding, where it or an argument is a zero, an infinity or a
    NaN. `unlisted` is true of the few such inputs that neither text names.
    """

    def marked(t: Type, *arguments: Any) -> Any:
        value = exact(t, *arguments)
        if not isinstance(value, mp.mpfr) or (unlisted and unlisted(*arguments)):
            return value
        is_special = any(x == 0 or not math.isfinite(x) for x in arguments)
        is_edge = not mp.is_regular(value) or (is_special and value == narrowed(t, value))
        return Prescribed(value) if is_edge else value

    return marked


def over_pi(function: Reference) -> Reference:
    """The last bits are dropped, so that 3/4 of pi over pi is 3/4."""
    return lambda *arguments: mp.mpfr(function(*arguments) / mp.const_pi(), PRECISION - 20)


def sinpi(x: Real) -> Real:
    if mp.is_integer(x):
        return mp.copy_sign(ZERO, x)
    return mp.mpfr(mp.sin(mp.fmod(x, 2) * mp.const_pi()), PRECISION - 20)


def cospi(x: Real) -> Real:
    if mp.is_integer(2 * x) and not mp.is_integer(x):
        return ZERO
    return mp.mpfr(mp.cos(mp.fmod(x, 2) * mp.const_pi()), PRECISION - 20)


def tanpi(x: Real) -> Real:
    """The division gives the signs that the text lists for zeros and poles."""
    return sinpi(x) / cospi(x)


def rsqrt(x: Real) -> Real:
    return None if x == 0 and mp.is_signed(x) else mp.rec_sqrt(x)


def power(x: Real, y: Real) -> Real:
    return Prescribed(ONE) if x == 1 else x**y


def pown(x: Real, n: int) -> Real:
    return x ** mp.mpfr(n)


def powr(x: Real, y: Real) -> Real:
    has_no_limit = (y == 0 and not mp.is_regular(x)) or (x == 1 and mp.is_infinite(y))
    if x < 0 or mp.is_nan(x) or mp.is_nan(y) or has_no_limit:
        return NAN
    return power(abs(x), y)


def powr_is_unlisted(x: float, y: float) -> bool:
    return (x == math.inf and y != 0) or (math.isinf(y) and x > 0 and x != 1)


def rootn(x: Real, n: int) -> Real:
    if n == 0 or (x < 0 and n % 2 == 0):
        return NAN
    magnitude = mp.mpfr(abs(x) ** (1 / mp.mpfr(n)), PRECISION - 20)
    return mp.copy_sign(magnitude, x) if n % 2 else magnitude


def lgamma(x: Real) -> Real:
    return mp.lgamma(x)[0]


def sign_of_gamma(x: Real) -> int | None:
    """The text gives 0 at a pole, which C's lgamma_r and conformant drivers do not."""
    is_pole = x <= 0 and mp.is_integer(x)
    return None if is_pole or not mp.is_finite(x) else mp.lgamma(x)[1]


def copysign(x: Real, y: Real) -> Real:
    return None if mp.is_nan(y) else mp.copy_sign(x, y)


def fdim(x: Real, y: Real) -> Real:
    return ZERO if x <= y else x - y


def by_magnitude(choose: Reference) -> Reference:
    """maxmag from fmax, and minmag from fmin."""

    def chosen(x: Real, y: Real) -> Real:
        if not mp.is_lessgreater(abs(x), abs(y)):
            return choose(x, y)
        return x if choose(abs(x), abs(y)) == abs(x) else y

    return chosen


def fma(t: Type, x: Real, y: Real, z: Real) -> Real:
    """A half may be calculated as a float, and so be rounded twice."""
    value = mp.fma(x, y, z)
    is_ambiguous = t is HALF and rounded(HALF, narrowed(FLOAT, value)) != narrowed(HALF, value)
    return None if is_ambiguous and mp.is_finite(value) else value


def mad(t: Type, x: Real, y: Real, z: Real) -> Real:
    """It may be fused or not, so only what both ways agree on is judged."""
    product = narrowed(t, x * y)
    fused, unfused = mp.fma(x, y, z), mp.mpfr(product) + z
    is_plain = mp.is_regular(fused) and abs(product) >= t.least_normal
    return fused if is_plain and narrowed(t, fused) == narrowed(t, unfused) else None


def fract(t: Type, x: Real) -> Real:
    if not mp.is_regular(x):
        return Prescribed(x if mp.is_nan(x) else mp.copy_sign(ZERO, x))
    return min(x - mp.rint_floor(x), mp.mpfr(1 - t.epsilon / 2))


def modf(x: Real) -> Real:
    return mp.copy_sign(ZERO if mp.is_infinite(x) else x - mp.rint_trunc(x), x)


def frexp(x: Real) -> Real:
    return mp.frexp(x)[1] if mp.is_regular(x) else x


def exponent_of_frexp(x: Real) -> Any:
    return mp.frexp(x)[0] if mp.is_regular(x) else Prescribed(0)


def logb(x: Real) -> Real:
    if mp.is_regular(x):
        return mp.mpfr(mp.get_exp(x) - 1)
    return Prescribed(-INF if x == 0 else abs(x))


def ilogb(x: Real) -> int | None:
    return int(logb(x)) if mp.is_regular(x) else None


def ldexp(x: Real, n: int) -> Real:
    return x * mp.mpfr(2) ** min(max(n, -3000), 3000)


def nextafter(t: Type, x: Real, y: Real) -> Real:
    if not mp.is_lessgreater(x, y):
        return y if x == y else NAN
    if mp.is_infinite(x):
        return mp.copy_sign(mp.mpfr(t.largest), x)
    return mp.mpfr(neighbours(t, float(x))[y > x])


def quotient_of_remquo(x: Real, y: Real) -> Any:
    """Its sign and its last seven bits."""
    if mp.is_nan(mp.remainder(x, y)):
        return Prescribed(0)
    quotient = 0 if mp.is_infinite(y) else round(as_fraction(x) / as_fraction(y))
    return abs(quotient) % 128 * (-1 if quotient < 0 else 1)


def if_finite(function: Reference) -> Reference:
    return lambda *values: function(*values) if all(map(mp.is_finite, values)) else None


def clamp(x: Any, low: Any, high: Any) -> Any:
    return min(max(x, low), high) if low <= high else None


def sign(x: Real) -> Real:
    if x == 0:
        return Prescribed(x)
    return ZERO if mp.is_nan(x) else mp.copy_sign(ONE, x)


def mix(x: Real, y: Real, a: Real) -> Within | None:
    return Within(x + (y - x) * a, 1e-3) if 0 <= a <= 1 else None


def smoothstep(low: Real, high: Real, x: Real) -> Within:
    t = clamp((x - low) / (high - low), ZERO, ONE)
    return Within(t * t * (3 - 2 * t), 1e-5)


def is_moderate(*vectors: tuple[Real, ...]) -> bool:
    """No product of two lanes leaves the normal numbers of any type."""
    return all(2**-6 < abs(lane) < 2**4 for vector in vectors for lane in vector)


def _within_epsilons(t: Type, count: int, value: Any, *vectors: tuple[Real, ...]) -> Within | None:
    """The table for double names the epsilon of float too."""
    largest = max(abs(lane) for vector in vectors for lane in vector)
    distance = float(largest * largest * count * max(t.epsilon, FLOAT.epsilon))
    return Within(value, distance) if is_moderate(*vectors) else None


def dot(t: Type, x: tuple[Real, ...], y: tuple[Real, ...]) -> Within | None:
    return _within_epsilons(t, 2 * len(x) - 1, [sum(a * b for a, b in zip(x, y))], x, y)


def cross(t: Type, x: tuple[Real, ...], y: tuple[Real, ...]) -> Within | None:
    lanes = [x[a] * y[b] - x[b] * y[a] for a, b in ((1, 2), (2, 0), (0, 1))]
    return _within_epsilons(t, 3, [*lanes, ZERO][: len(x)], x, y)


def length(x: tuple[Real, ...]) -> list[Real] | None:
    return [mp.sqrt(sum(lane * lane for lane in x))] if all(map(mp.is_finite, x)) else None


def distance(t: Type, x: tuple[Real, ...], y: tuple[Real, ...]) -> list[Real] | None:
    """A subnormal difference may be flushed."""
    apart = tuple(a - b for a, b in zip(x, y))
    return length(apart) if all(abs(lane) >= t.least_normal for lane in apart) else None


def normalize(x: tuple[Real, ...]) -> list[Real]:
    if any(map(mp.is_nan, x)):
        return [NAN] * len(x)
    if any(map(mp.is_infinite, x)):
        x = tuple(mp.copy_sign(ONE if mp.is_infinite(lane) else ZERO, lane) for lane in x)
    size = mp.sqrt(sum(lane * lane for lane in x))
    return [lane / size if size else lane for lane in x]


def if_moderate(function: Reference) -> Reference:
    return lambda *vectors: function(*vectors) if is_moderate(*vectors) else None


def up_to(limit: float, function: Reference) -> Reference:
    return lambda x: function(x) if abs(x) <= limit else None


def relaxed_wave(limit: float, function: Reference) -> Reference:
    return up_to(limit, lambda x: Within(function(x), 2.0**-11))


def relaxed_exponential(function: Reference) -> Reference:
    """With the embedded profile's one ulp more."""

    def exact(x: Real) -> Within:
        value = function(x)
        return Within(value, float((4 + int(abs(2 * x))) * ulp(FLOAT, as_fraction(value))))

    return exact


def relaxed_logarithm(function: Reference) -> Reference:
    return lambda x: Within(function(x), 2.0**-21) if 0.5 <= x <= 2 else function(x)


def is_ordinary(value: Real) -> bool:
    return isinstance(value, mp.mpfr) and bool(mp.is_regular(value))
