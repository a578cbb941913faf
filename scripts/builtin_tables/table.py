"""The table of OpenCL C's built-in functions and operators. Adding a function is adding a row.

Each list is one case, builtin/NAME. rows.py says what a row holds, and row_kinds.py has the
shorthands. ulps(4, 2, 5, 3) reads: 4 ulp for float and double, 2 for half, and in the embedded
profile 5 for float and 3 for half. Where versions of the text differ, the widest bound stands.
"""

from __future__ import annotations

import operator as op
from functools import partial
from math import copysign, isfinite, isinf, isnan, pi
from typing import Any

import gmpy2 as mp  # type: ignore[import-untyped]

from . import exact_integers as whole
from . import exact_reals as real
from . import inputs
from .exact_integers import saturated, untyped, without_overflow
from .row_kinds import (
    INTRICATE,
    changed,
    choice,
    conversions,
    dots_of_bytes,
    geometric,
    half_loads_and_stores,
    integer,
    loads_and_stores,
    math,
    operator,
    over_lanes,
    plain,
    reduced,
    reinterpretations,
    relaxed,
    shift,
    shuffles,
    test,
    with_scalars,
    with_two_results,
)
from .rows import EVERY_WIDTH, EXACT, UNBOUNDED, Bound, Row, ulps
from .scalars import ALL, FLOAT, INT, INTEGERS, REALS, UINT, integer_type

WITH_INT: dict[str, Any] = {"signature": "T <- T, int", "inputs": inputs.real_and_int}
TO_INT: dict[str, Any] = {"signature": "int <- T"}
DIVISION = Bound(2.5, 0, 1, 3, 1)

# These have half_ and native_ versions too.
EXP = math("exp", mp.exp, ulps(3, 2, 4, 3))
EXP2 = math("exp2", mp.exp2, ulps(3, 2, 4, 3))
EXP10 = math("exp10", mp.exp10, ulps(3, 2, 4, 3), unlisted=lambda x: x == 0)
LOG = math("log", mp.log, ulps(3, 2, 4, 3))
LOG2 = math("log2", mp.log2, ulps(3, 2, 4, 3))
LOG10 = math("log10", mp.log10, ulps(3, 2, 4, 3))
POWR = math("powr", real.powr, ulps(16, 4, 16, 5), 2, real.powr_is_unlisted)
SQRT = math("sqrt", mp.sqrt, Bound(3, 0, 1.5, 4, 1.5))
RSQRT = plain("rsqrt", real.rsqrt, ulps(2, 1, 4))
DIVIDE = plain("divide", op.truediv, DIVISION, 2)
RECIP = plain("recip", lambda x: 1 / x, DIVISION)

TRIGONOMETRIC = [
    *math("sin", mp.sin, ulps(4, 2)),
    *math("cos", mp.cos, ulps(4, 2)),
    *math("tan", mp.tan, ulps(5, 2.5, 5, 3)),
    *with_two_results(
        math("sincos", mp.sin, ulps(4, 2)), math("sincos", mp.cos, ulps(4, 2)), "the cosine"
    ),
    *math("sinpi", real.sinpi, ulps(4, 2)),
    *math("cospi", real.cospi, ulps(4, 2)),
    *math("tanpi", real.tanpi, ulps(6, 2, 6, 3)),
]

INVERSE_TRIGONOMETRIC = [
    *math("asin", mp.asin, ulps(4, 2, 4, 3)),
    *math("acos", mp.acos, ulps(4, 2, 4, 3)),
    *math("atan", mp.atan, ulps(5, 2, 5, 3)),
    *math("atan2", mp.atan2, ulps(6, 2, 6, 3), 2),
    *math("asinpi", real.over_pi(mp.asin), ulps(5, 2, 5, 3)),
    *math("acospi", real.over_pi(mp.acos), ulps(5, 2, 5, 3), unlisted=lambda x: x == 0),
    *math("atanpi", real.over_pi(mp.atan), ulps(5, 2, 5, 3)),
    *math("atan2pi", real.over_pi(mp.atan2), ulps(6, 2, 6, 3), 2),
]

HYPERBOLIC = [
    *math("sinh", mp.sinh, ulps(4, 2, 4, 3)),
    *math("cosh", mp.cosh, ulps(4, 2, 4, 3)),
    *math("tanh", mp.tanh, ulps(5, 2, 5, 3)),
    *math("asinh", mp.asinh, ulps(4, 2, 4, 3)),
    *math("acosh", mp.acosh, ulps(4, 2, 4, 3)),
    *math("atanh", mp.atanh, ulps(5, 2, 5, 3)),
]

EXPONENTIAL = [
    *EXP,
    *EXP2,
    *EXP10,
    *math("expm1", mp.expm1, ulps(3, 2, 4, 3)),
    *LOG,
    *LOG2,
    *LOG10,
    *math("log1p", mp.log1p, ulps(2, 2, 4, 3)),
]

POWERS = [
    *math("pow", real.power, ulps(16, 4, 16, 5), 2),
    *POWR,
    *math("pown", real.pown, ulps(16, 4, 16, 5), 2, lambda x, n: isinf(x) and n != 0, **WITH_INT),
    *math("rootn", real.rootn, ulps(16, 4, 16, 5), 2, lambda x, n: isinf(x) and n != 0, **WITH_INT),
    *SQRT,
    *RSQRT,
    *math("cbrt", mp.cbrt, ulps(2, 2, 4)),
    *math("hypot", mp.hypot, ulps(4, 2, 4, 3), 2),
]

ERROR_AND_GAMMA = [
    *math("erf", mp.erf, ulps(16, 4)),
    *math("erfc", mp.erfc, ulps(16, 4), unlisted=lambda x: x == 0, inputs=inputs.to_square),
    *math("tgamma", mp.gamma, ulps(16, 4)),
    *math("lgamma", real.lgamma, UNBOUNDED),
    *with_two_results(
        math("lgamma_r", real.lgamma, UNBOUNDED),
        plain("lgamma_r", real.sign_of_gamma, constants=0, **TO_INT),
        "the sign",
    ),
]

ROUNDING = [
    *math("ceil", mp.rint_ceil),
    *math("floor", mp.rint_floor),
    *math("trunc", mp.rint_trunc),
    *math("round", mp.rint_round),
    *math("rint", mp.rint),
    *with_two_results(
        math("fract", real.fract, typed=True, unlisted=isfinite, any_zero=True),
        math("fract", mp.rint_floor),
        "the floor",
    ),
    *with_two_results(math("modf", real.modf), math("modf", mp.rint_trunc), "the whole part"),
    *math("fmod", mp.fmod, count=2, **INTRICATE),
    *math("remainder", mp.remainder, count=2, **INTRICATE),
    *with_two_results(
        math("remquo", mp.remainder, count=2),
        math(
            "remquo", real.quotient_of_remquo, count=2, signature="int <- T, T", code="other % 128;"
        ),
        "the quotient's last seven bits",
    ),
]

EXACT_MATH = [
    *math("fabs", abs),
    *math("copysign", real.copysign, count=2),
    *math("fdim", real.fdim, count=2),
    *with_scalars(plain("fmax", mp.maxnum, count=2), "T <- T, scalar T"),
    *with_scalars(plain("fmin", mp.minnum, count=2), "T <- T, scalar T"),
    *plain("maxmag", real.by_magnitude(mp.maxnum), count=2, since=110),
    *plain("minmag", real.by_magnitude(mp.minnum), count=2, since=110),
    *plain("fma", real.fma, count=3, typed=True, any_zero=False),
    *changed(
        plain("mad", real.mad, count=3, typed=True), bound=Bound(0, None, None, None, None, 220)
    ),
    *with_two_results(
        math("frexp", real.frexp), math("frexp", real.exponent_of_frexp, **TO_INT), "the exponent"
    ),
    *with_scalars(math("ldexp", real.ldexp, count=2, **WITH_INT), "T <- T, scalar int"),
    *plain("logb", real.logb),
    *plain("ilogb", real.ilogb, **TO_INT),
    *plain(
        "ilogb",
        lambda x: 0 if x == 0 or isnan(x) else None,
        code="out[i] = ilogb(x) ^ "
        "select((int$n)FP_ILOGBNAN, (int$n)FP_ILOGB0, convert_int$n(x == x));",
        remark="against FP_ILOGB0 and FP_ILOGBNAN",
        **TO_INT,
    ),
    *plain("nextafter", real.nextafter, count=2, typed=True),
    *plain(
        "nan",
        lambda _: real.NAN,
        signature="T <- U",
        inputs=lambda t: inputs.one_integer(integer_type(t.bits, False)),
    ),
]

REDUCED_ACCURACY = [
    *reduced("sin", math("", real.up_to(2**16, mp.sin), ulps(4, 2))),
    *reduced("cos", math("", real.up_to(2**16, mp.cos), ulps(4, 2))),
    *reduced("tan", math("", real.up_to(2**16, mp.tan), ulps(5, 2))),
    *(
        row
        for rows in (EXP, EXP2, EXP10, LOG, LOG2, LOG10, POWR, SQRT, RSQRT, DIVIDE, RECIP)
        for row in reduced(rows[0].name, rows)
    ),
]

# No text before 2.2 bounds these.
ANGLE = Bound(2, 2, 2, 2, 2, since=220)
BLEND = {"inputs": inputs.blends, "bound": Bound(0, None, None, None, None, since=220)}
COMMON = changed(
    [
        *with_scalars(plain("max", real.if_finite(max), count=2), "T <- T, scalar T"),
        *with_scalars(plain("min", real.if_finite(min), count=2), "T <- T, scalar T"),
        *with_scalars(
            plain("clamp", real.if_finite(real.clamp), count=3), "T <- T, scalar T, scalar T"
        ),
        *plain("degrees", lambda x: x * 180 / mp.const_pi(), ANGLE),
        *plain("radians", lambda x: x / 180 * mp.const_pi(), ANGLE),
        *with_scalars(changed(plain("mix", real.mix, count=3), **BLEND), "T <- T, T, scalar T"),
        *with_scalars(
            plain("step", lambda edge, x: real.ZERO if x < edge else real.ONE, count=2),
            "T <- scalar T, T",
        ),
        *with_scalars(
            changed(plain("smoothstep", real.smoothstep, count=3), **BLEND),
            "T <- scalar T, scalar T, T",
        ),
        *plain("sign", real.sign),
    ],
    rule="C-COMMON",
    edge_rule="C-COMMON",
)

ONE_TO_ONE, TWO_TO_ONE, ONE_TO_ALL = "T[1] <- T[n]", "T[1] <- T[n], T[n]", "T[n] <- T[n]"
GEOMETRIC = [
    *geometric("dot", real.by_mpfr(real.dot, typed=True), TWO_TO_ONE, lambda _: EXACT),
    *geometric(
        "cross", real.by_mpfr(real.cross, typed=True), "T[n] <- T[n], T[n]", lambda _: EXACT, (3, 4)
    ),
    *geometric(
        "length",
        real.by_mpfr(real.length),
        ONE_TO_ONE,
        lambda n: Bound(2.75 + n / 2, 5.5 + n, 0.25 + n / 2),
    ),
    *geometric(
        "distance",
        real.by_mpfr(real.distance, typed=True),
        TWO_TO_ONE,
        lambda n: Bound(2.5 + 2 * n, 5.5 + 2 * n, 2 * n),
    ),
    *geometric(
        "normalize",
        real.by_mpfr(real.normalize),
        ONE_TO_ALL,
        lambda n: Bound(2 + n, 4.5 + n, 1 + n),
    ),
    *geometric(
        "fast_length",
        real.by_mpfr(real.if_moderate(real.length)),
        ONE_TO_ONE,
        lambda n: Bound(8191.5 + n),
        types=[FLOAT],
    ),
    *geometric(
        "fast_distance",
        real.by_mpfr(real.if_moderate(partial(real.distance, FLOAT))),
        TWO_TO_ONE,
        lambda n: Bound(8191.5 + 2 * n),
        types=[FLOAT],
    ),
    *geometric(
        "fast_normalize",
        real.by_mpfr(real.if_moderate(real.normalize)),
        ONE_TO_ALL,
        lambda n: Bound(8192 + n),
        types=[FLOAT],
    ),
]

COMPARISONS = {
    "==": ("isequal", op.eq),
    "!=": ("isnotequal", op.ne),
    ">": ("isgreater", op.gt),
    ">=": ("isgreaterequal", op.ge),
    "<": ("isless", op.lt),
    "<=": ("islessequal", op.le),
}
RELATIONAL = [
    *(row for name, holds in COMPARISONS.values() for row in test(name, untyped(holds), 2)),
    *test("islessgreater", lambda _, x, y: x < y or x > y, 2),
    *test("isordered", lambda _, x, y: not (isnan(x) or isnan(y)), 2),
    *test("isunordered", lambda _, x, y: isnan(x) or isnan(y), 2),
    *test("isfinite", untyped(isfinite), 1),
    *test("isinf", untyped(isinf), 1),
    *test("isnan", untyped(isnan), 1),
    *test("isnormal", lambda t, x: t.least_normal <= abs(x) <= t.largest, 1),
    *test("signbit", lambda _, x: None if isnan(x) else copysign(1, x) < 0, 1),
    *over_lanes("any", any),
    *over_lanes("all", all),
    *integer(
        "bitselect",
        whole.bitselect,
        3,
        types=ALL,
        inputs=lambda t: inputs.choices(t, t),
        constants=2,
    ),
    *choice("select", "I"),
    *choice("select", "U"),
]

BIT_OPERATIONS = {"extension": "cl_khr_extended_bit_ops", "since": 120, "constants": 4}
FIELD = "T, scalar uint, scalar uint"
INTEGER = [
    *integer("abs", untyped(abs), 1, signature="U <- T"),
    *integer("abs_diff", lambda _, x, y: abs(x - y), 2, signature="U <- T, T"),
    *integer("add_sat", saturated(op.add), 2),
    *integer("sub_sat", saturated(op.sub), 2),
    *integer("mad_sat", saturated(lambda x, y, z: x * y + z), 3),
    *integer("hadd", lambda _, x, y: x + y >> 1, 2),
    *integer("rhadd", lambda _, x, y: x + y + 1 >> 1, 2),
    *integer("mul_hi", lambda t, x, y: x * y >> t.bits, 2),
    *integer("mad_hi", whole.mad_hi, 3),
    *with_scalars(integer("max", untyped(max), 2), "T <- T, scalar T", since=110),
    *with_scalars(integer("min", untyped(min), 2), "T <- T, scalar T", since=110),
    *with_scalars(
        integer("clamp", untyped(real.clamp), 3, since=110), "T <- T, scalar T, scalar T"
    ),
    *integer("clz", whole.clz, 1),
    *integer("popcount", whole.popcount, 1, since=120),
    *integer("rotate", whole.rotate, 2),
    *integer(
        "upsample",
        lambda t, high, low: high << t.bits | low,
        2,
        signature="W <- T, U",
        types=INTEGERS[:6],
        inputs=inputs.high_and_low,
    ),
    *integer(
        "mul24",
        without_overflow(op.mul),
        2,
        types=[INT, UINT],
        inputs=partial(inputs.narrow_factors, count=2),
    ),
    *integer(
        "mad24",
        lambda t, x, y, z: None if t is INT and abs(x * y) + abs(z) > t.highest else x * y + z,
        3,
        types=[INT, UINT],
        inputs=partial(inputs.narrow_factors, count=3),
    ),
    *integer("bit_reverse", whole.bit_reverse, 1, **BIT_OPERATIONS),
    *integer(
        "bitfield_insert",
        untyped(whole.bitfield_insert),
        1,
        signature=f"T <- T, {FIELD}",
        inputs=partial(inputs.bit_fields, values=2),
        **BIT_OPERATIONS,
    ),
    *(
        row
        for word, letter in (("signed", "I"), ("unsigned", "U"))
        for row in integer(
            f"bitfield_extract_{word}",
            untyped(partial(whole.bitfield, is_signed=letter == "I")),
            1,
            signature=f"{letter} <- {FIELD}",
            inputs=partial(inputs.bit_fields, values=1),
            **BIT_OPERATIONS,
        )
    ),
    *integer("ctz", whole.ctz, 1, since=200),
    *dots_of_bytes(),
]

OPERATORS = [
    *operator(
        "+", integer("", without_overflow(op.add), 2) + plain("", op.add, count=2, any_zero=False)
    ),
    *operator(
        "-", integer("", without_overflow(op.sub), 2) + plain("", op.sub, count=2, any_zero=False)
    ),
    *with_scalars(
        operator(
            "*",
            integer("", without_overflow(op.mul), 2) + plain("", op.mul, count=2, any_zero=False),
        ),
        "T <- T, scalar T",
    ),
    *operator("/", integer("", whole.quotient, 2) + changed(DIVIDE, usual_vectors=1, constants=8)),
    *operator("%", integer("", whole.remainder, 2)),
    *changed(operator("/", RECIP), code="out[i] = ($S)1 / x;", remark="the reciprocal"),
    *operator("-", integer("", without_overflow(op.neg), 1) + plain("", op.neg, any_zero=False)),
    *operator("+", integer("", untyped(op.pos), 1, is_usual=False)),
    *operator("~", integer("", untyped(op.invert), 1, constants=2)),
    *operator("&", integer("", untyped(op.and_), 2, constants=2)),
    *operator("|", integer("", untyped(op.or_), 2, constants=2)),
    *operator("^", integer("", untyped(op.xor), 2, constants=2)),
    *shift("<<", op.lshift),
    *shift(">>", op.rshift),
    *operator("++", integer("", without_overflow(lambda x: x + 1), 1, constants=0)),
    *operator("--", integer("", without_overflow(lambda x: x - 1), 1, constants=0)),
    *(
        row
        for symbol, (_, holds) in COMPARISONS.items()
        for row in operator(symbol, test("", untyped(holds), 2, types=ALL))
    ),
    # Before OpenCL C 1.2 the logical operators take no reals.
    *(
        row
        for types, since in ((INTEGERS, 100), (REALS, 120))
        for symbol, holds, count in (
            ("&&", lambda _, x, y: x != 0 and y != 0, 2),
            ("||", lambda _, x, y: x != 0 or y != 0, 2),
            ("!", lambda _, x: x == 0, 1),
        )
        for row in operator(symbol, test("", holds, count, types=types, since=since, constants=0))
    ),
    *changed(choice("operator?:", "I", "out[i] = z ? y : x;"), rule="C-OPERATOR"),
]

SHUFFLES = [
    *shuffles("shuffle", 1),
    *shuffles("shuffle2", 2),
    *(
        Row(
            "vec_step",
            lambda _, lanes: [4 if len(lanes) == 3 else len(lanes)],
            "int[1] <- T[n]",
            ALL,
            partial(inputs.ones, width=width),
            "C-SHUFFLE",
            widths=[width],
            since=110,
            constants=0,
            is_usual=width == 3,
        )
        for width in EVERY_WIDTH
    ),
]

# A function that may be derived from others has no bound that holds for every driver.
DERIVED = [
    *INVERSE_TRIGONOMETRIC[3:],
    *HYPERBOLIC,
    *POWERS[:2],
    *(row for row in TRIGONOMETRIC if row.name in ("tan", "tanpi")),
    *(row for row in EXPONENTIAL + POWERS if row.name in ("exp10", "expm1", "log1p", "cbrt")),
]
ROUNDED_CORRECTLY = {
    "option": "-cl-fp32-correctly-rounded-divide-sqrt",
    "types": [FLOAT],
    "bound": EXACT,
    "since": 120,
    "rule": "C-ROUNDED-DIVISION",
}
BUILD_OPTIONS = [
    *relaxed("operator/", op.truediv, 2.5, 2, code="out[i] = x / y;"),
    *relaxed("sqrt", mp.sqrt, 3),
    *relaxed("asin", mp.asin, 4096),
    *relaxed("acos", mp.acos, 4096),
    *relaxed("atan", mp.atan, 4096),
    *relaxed("sin", real.relaxed_wave(pi, mp.sin), 0),
    *relaxed("cos", real.relaxed_wave(pi, mp.cos), 0),
    *relaxed("sinpi", real.relaxed_wave(1, real.sinpi), 0),
    *relaxed("cospi", real.relaxed_wave(1, real.cospi), 0),
    *relaxed("exp", real.relaxed_exponential(mp.exp), 0),
    *relaxed("exp2", real.relaxed_exponential(mp.exp2), 0),
    *relaxed("log", real.relaxed_logarithm(mp.log), 3),
    *relaxed("log2", real.relaxed_logarithm(mp.log2), 3),
    *relaxed("log10", real.relaxed_logarithm(mp.log10), 3),
    *(
        relaxed_row
        for row in DERIVED
        for relaxed_row in relaxed(
            row.name, partial(row.exact, FLOAT), None, row.signature.count(",") + 1
        )
    ),
    *changed(operator("/", DIVIDE), **ROUNDED_CORRECTLY),
    *changed(SQRT, **ROUNDED_CORRECTLY),
    *changed(
        [*EXP, *LOG, *SQRT, *POWERS[:1], *POWERS[-1:], *ROUNDING[:5], *EXACT_MATH]
        + [row for row in OPERATORS if row.types == REALS],
        option="-cl-denorms-are-zero",
        types=REALS[:2],
        may_flush=True,
    ),
]

CASES = {
    "trigonometric": TRIGONOMETRIC,
    "inverse-trigonometric": INVERSE_TRIGONOMETRIC,
    "hyperbolic": HYPERBOLIC,
    "exponential": EXPONENTIAL,
    "powers": POWERS,
    "error-and-gamma": ERROR_AND_GAMMA,
    "rounding": ROUNDING,
    "exact-math": EXACT_MATH,
    "half-and-native": REDUCED_ACCURACY,
    "common": COMMON,
    "geometric": GEOMETRIC,
    "relational": RELATIONAL,
    "integer": INTEGER,
    "operators": OPERATORS,
    "convert-between-integers": conversions(INTEGERS, INTEGERS),
    "convert-to-integer": conversions(REALS, INTEGERS),
    "convert-to-real": conversions(ALL, REALS),
    "reinterpret-and-shuffle": reinterpretations() + SHUFFLES,
    "loads-and-stores": loads_and_stores() + half_loads_and_stores(),
    "build-options": BUILD_OPTIONS,
}
