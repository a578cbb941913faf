"""The exact values, against a second calculation that shares no code with MPFR or with ours."""

import math

import mpmath
import pytest

from builtin_tables.forms import Mark, work_out
from builtin_tables.scalars import DOUBLE, FLOAT, HALF, rounded
from builtin_tables.table import CASES

mp = mpmath.mp.clone()
mp.prec = 2400  # enough to reduce the largest double by pi


def odd_root(x, n):
    return mp.sign(x) * abs(x) ** (mp.one / n)


OWN_NAMES = ["sin", "cos", "tan", "sinpi", "cospi", "asin", "acos", "atan", "atan2", "sinh", "cosh"]
OWN_NAMES += ["tanh", "asinh", "acosh", "atanh", "exp", "expm1", "log", "log10", "log1p", "sqrt"]
OWN_NAMES += ["hypot", "erf", "erfc", "floor", "ceil"]
SECOND_OPINIONS = {
    **{name: getattr(mp, name) for name in OWN_NAMES},
    "tanpi": lambda x: mp.sinpi(x) / mp.cospi(x),
    "asinpi": lambda x: mp.asin(x) / mp.pi,
    "acospi": lambda x: mp.acos(x) / mp.pi,
    "atanpi": lambda x: mp.atan(x) / mp.pi,
    "atan2pi": lambda y, x: mp.atan2(y, x) / mp.pi,
    "exp2": lambda x: 2**x,
    "exp10": lambda x: 10**x,
    "log2": lambda x: mp.log(x, 2),
    "pow": mp.power,
    "powr": mp.power,
    "pown": mp.power,
    "rootn": odd_root,
    "cbrt": lambda x: odd_root(x, 3),
    "rsqrt": lambda x: 1 / mp.sqrt(x),
    "tgamma": mp.gamma,
    "degrees": mp.degrees,
    "radians": mp.radians,
    "fma": lambda x, y, z: x * y + z,
    "fmod": lambda x, y: x - y * int(x / y),
    "remainder": lambda x, y: x - y * mp.nint(x / y),
    "rint": mp.nint,
}
# mpmath takes long over these at its full precision.
SLOW = ("erf", "erfc", "tgamma")


def form_of(name, t):
    row = next(
        row for rows in CASES.values() for row in rows if row.name == name and t in row.types
    )
    return work_out(row, t)


def ordinary_samples(form):
    """Each input with its result and residual, but for zeros, infinities and NaNs."""
    columns = [operand.values for operand in form.arguments]
    for *arguments, result, residual, mark in zip(
        *columns, form.result.values, form.residuals, form.marks
    ):
        if mark is Mark.ORDINARY and all(x and math.isfinite(x) for x in (*arguments, result)):
            yield arguments, result, residual


@pytest.mark.parametrize("t", [FLOAT, DOUBLE, HALF], ids=lambda t: t.name)
@pytest.mark.lab
def test_every_type_agrees_with_mpmath(t):
    for name in SECOND_OPINIONS:
        check_against_mpmath(name, t)


@pytest.mark.parametrize("name", ["sin", "pow", "fma"])
def test_doubles_agree_with_mpmath(name):
    check_against_mpmath(name, DOUBLE)


def check_against_mpmath(name, t):
    form = form_of(name, t)
    samples = list(ordinary_samples(form))
    assert len(samples) > 40
    for arguments, result, residual in samples:
        with mp.workprec(200 if name in SLOW else mp.prec):
            exact = SECOND_OPINIONS[name](*map(mp.mpf, arguments))
        exponent = min(max(mp.frexp(exact)[1] - 1, 1 - t.top), t.top)
        error = float((exact - result) / mp.ldexp(1, exponent + 1 - t.digits))
        if form.row.bound.of(t)[0] == 0:
            assert abs(error) <= 0.5, (name, arguments)
        else:
            assert error == pytest.approx(residual, rel=2**-10, abs=2**-20), (name, arguments)


@pytest.mark.parametrize(
    "name, arguments, bits",
    [
        ("pown", (-0.0, 1), "-0.0"),
        ("pown", (math.nan, 0), "1.0"),
        ("powr", (1.0, math.nan), "nan"),
        ("powr", (-0.0, -math.inf), "inf"),
        ("pow", (1.0, math.nan), "1.0"),
        ("pow", (-1.0, math.inf), "1.0"),
        ("rootn", (-0.0, -3), "-inf"),
        ("rootn", (8.0, 0), "nan"),
        ("tanpi", (1.0,), "-0.0"),
        ("tanpi", (-2.0,), "-0.0"),
        ("tanpi", (1.5,), "-inf"),
        ("tanpi", (-0.5,), "-inf"),
        ("cospi", (1.5,), "0.0"),
        ("atan2pi", (math.inf, -math.inf), "0.75"),
        ("fract", (-math.inf,), "-0.0"),
        ("ceil", (-0.5,), "-0.0"),
    ],
)
def test_edge_cases_are_those_that_the_text_lists(name, arguments, bits):
    row = next(row for rows in CASES.values() for row in rows if row.name == name)
    assert repr(float(row.exact(FLOAT, *arguments).value)) == bits


@pytest.mark.parametrize(
    "value, modes",
    [
        (2049.0, (2048, 2048, 2050, 2048)),
        (-2051.0, (-2052, -2050, -2050, -2052)),
        (65520.0, (math.inf, 65504, math.inf, 65504)),
        (-(2.0**-25), (-0.0, -0.0, -0.0, -(2.0**-24))),
    ],
)
def test_rounding_to_half_in_each_mode(value, modes):
    found = [rounded(HALF, value, mode) for mode in ("rte", "rtz", "rtp", "rtn")]
    assert list(map(repr, found)) == [repr(float(each)) for each in modes]
