"""Shorthands that make the rows of table.py, one for each kind of function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from . import exact_integers as whole
from . import exact_reals as real
from . import inputs
from .rows import EXACT, UNBOUNDED, VECTORS, Bound, Inputs, Row, Within
from .scalars import (
    ALL,
    CHAR,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    INTEGERS,
    REALS,
    UCHAR,
    UINT,
    ULONG,
    Type,
    integer_type,
)

Reference = Callable[..., Any]
MODES = ("", "rte", "rtz", "rtp", "rtn")
REAL_INPUTS = {1: inputs.one_real, 2: inputs.two_reals, 3: inputs.three_reals}
INTEGER_INPUTS = {1: inputs.one_integer, 2: inputs.two_integers, 3: inputs.three_integers}
# A long function has a version of its own for the widest vector, and is slow to fold.
INTRICATE: dict[str, Any] = {"always_widest": True, "usual_vectors": 0, "constants": 4}


def same_types(count: int) -> str:
    return "T <- " + ", ".join("T" * count)


def changed(rows: list[Row], **changes: Any) -> list[Row]:
    return [replace(row, **changes) for row in rows]


def math(
    name: str,
    function: Reference,
    bound: Bound = EXACT,
    count: int = 1,
    unlisted: Reference | None = None,
    typed: bool = False,
    **details: Any,
) -> list[Row]:
    """A function of `count` reals, with the edge cases of C99. See real.with_edges."""
    precision = real.LOSSLESS_PRECISION if bound == EXACT else real.PRECISION
    exact = real.with_edges(real.by_mpfr(function, precision, typed), unlisted)
    row = Row(name, exact, same_types(count), REALS, REAL_INPUTS[count], "C-ACCURACY", bound)
    if bound != EXACT:
        row = replace(row, **INTRICATE)
    return changed([row], **details)


def plain(
    name: str, function: Reference, bound: Bound = EXACT, count: int = 1, **details: Any
) -> list[Row]:
    """A function of reals for which no text lists edge cases."""
    return math(name, function, bound, count, lambda *_: True, **{"any_zero": True, **details})


def with_two_results(first: list[Row], second: list[Row], remark: str) -> list[Row]:
    """The second result goes through a pointer: into private memory, or with --thorough global."""
    (returned,), (stored,) = first, second
    arguments = "x, y" if "," in returned.signature else "x"
    room = "int$n" if stored.signature.startswith("int") else "$T"
    call = f"{room} other; $T value = $f({arguments}, &other); out[i] = "
    rows = [
        replace(returned, code=call + "value;"),
        replace(stored, code=call + (stored.code or "other;"), remark=remark),
    ]
    if stored.code:
        return rows
    code, remark = f"$f({arguments}, &out[i]);", f"{remark} in global memory"
    return [*rows, replace(stored, code=code, remark=remark, is_usual=False)]


def with_scalars(rows: list[Row], signature: str, **details: Any) -> list[Row]:
    """Adds the overload that takes some arguments as scalars."""
    return rows + changed(rows, signature=signature, widths=VECTORS, constants=0, **details)


def reduced(name: str, rows: list[Row]) -> list[Row]:
    """The half_ and native_ versions of a function."""
    (row,) = changed(rows, types=[FLOAT], may_flush=True, always_widest=False, usual_vectors=1)
    count = row.signature.count(",") + 1

    def measured(t: Type, *arguments: float) -> Any:
        return row.exact(t, *arguments) if min(arguments) > 0 else None

    bound = Bound(8192, embedded_single=8192)
    tame = partial(inputs.tame, count=count)
    return [
        replace(row, name=f"half_{name}", bound=bound, constants=2),
        replace(
            row, name=f"native_{name}", bound=UNBOUNDED, exact=measured, inputs=tame, constants=0
        ),
    ]


def relaxed(
    name: str, function: Reference, bound: float | None, count: int = 1, **details: Any
) -> list[Row]:
    """Under -cl-fast-relaxed-math, which has bounds from OpenCL C 2.0 and knows no edge cases."""
    exact = real.by_mpfr(function)

    def if_ordinary(t: Type, *arguments: float) -> Any:
        value = exact(t, *arguments)
        return value if isinstance(value, Within) or real.is_ordinary(value) else None

    embedded = None if bound is None else bound + 1
    row = Row(name, if_ordinary, same_types(count), [FLOAT], partial(inputs.tame, count=count), "")
    limits = Bound(bound, embedded_single=embedded)
    option = "-cl-fast-relaxed-math"
    return changed([row], rule="C-FAST-MATH", bound=limits, option=option, since=200, **details)


def geometric(
    name: str,
    exact: Reference,
    signature: str,
    bound: Callable[[int], Bound],
    widths: tuple[int, ...] = (1, 2, 3, 4),
    **details: Any,
) -> list[Row]:
    """`bound` takes the width. The embedded profile has none, nor has any text before 2.2."""
    rows = []
    for width in widths:
        vectors = partial(inputs.vectors, width=width, count=signature.count(",") + 1)
        limits = replace(bound(width), embedded_single=None, embedded_half=None, since=300)
        rows.append(Row(name, exact, signature, REALS, vectors, "C-GEOMETRY", limits))
        rows[-1] = replace(rows[-1], widths=[width], constants=2, any_zero=True, **details)
    return rows


def integer(name: str, exact: Reference, count: int, **details: Any) -> list[Row]:
    row = Row(name, exact, same_types(count), INTEGERS, INTEGER_INPUTS[count], "C-BUILT-IN")
    return changed([row], **details)


def test(name: str, holds: Reference, count: int, **details: Any) -> list[Row]:
    """True is 1 in a scalar, and all bits in a vector. `holds` takes the type first."""

    def truth(value: int) -> Reference:
        def exact(t: Type, *arguments: Any) -> int | None:
            answer = holds(t, *arguments)
            return None if answer is None else value * bool(answer)

        return exact

    def fitting_inputs(t: Type) -> Inputs:
        return (REAL_INPUTS if t.is_real else INTEGER_INPUTS)[count](t)

    arguments = ", ".join("T" * count)
    scalar = Row(name, truth(1), f"int <- {arguments}", REALS, fitting_inputs, "C-RELATIONAL")
    vector = replace(scalar, exact=truth(-1), signature=f"I <- {arguments}", widths=VECTORS)
    return changed([replace(scalar, widths=[1]), replace(vector, constants=0)], **details)


def operator(symbol: str, rows: list[Row]) -> list[Row]:
    """Turns the rows of a function into those of the operator that does the same."""
    expression = f"x {symbol} y" if "," in rows[0].signature else f"{symbol}x"
    return changed(
        rows, name=f"operator{symbol}", code=f"out[i] = {expression};", rule="C-OPERATOR"
    )


def shift(symbol: str, function: Reference) -> list[Row]:
    """The count is taken modulo the size of a lane, or of a scalar once that is promoted."""
    vector = integer("", lambda t, x, y: function(x, y % t.bits), 2, widths=VECTORS, constants=0)
    scalar = integer("", lambda t, x, y: function(x, y % max(t.bits, 32)), 2, widths=[1])
    rows = changed(scalar, signature="P <- T, T") + with_scalars(vector, "T <- T, scalar T")
    return operator(symbol, rows)


def choice(name: str, chooser: str, code: str = "") -> list[Row]:
    """A scalar chooses by being other than 0, and a lane by its top bit."""

    def choices(t: Type) -> Inputs:
        return inputs.choices(t, integer_type(t.bits, chooser == "I"))

    signature = f"T <- T, T, {chooser}"
    vector = Row(name, whole.select_by_top_bit, signature, ALL, choices, "C-RELATIONAL", code=code)
    scalar = replace(vector, exact=lambda _, x, y, z: y if z else x, widths=[1])
    return changed([scalar, replace(vector, widths=VECTORS)], constants=4)


def over_lanes(name: str, combine: Reference) -> list[Row]:
    def exact(_: Type, lanes: tuple[int, ...]) -> list[int]:
        return [int(combine(lane < 0 for lane in lanes))]

    signed = [t for t in INTEGERS if t.is_signed]
    return [
        Row(
            name, exact, "int[1] <- T[n]", signed, patterns, "C-RELATIONAL", widths=[n], constants=3
        )
        for n in (1, *VECTORS)
        for patterns in [partial(inputs.sign_patterns, width=n)]
    ]


def dots_of_bytes() -> list[Row]:
    rows = []
    for left, right in ((UCHAR, UCHAR), (CHAR, CHAR), (UCHAR, CHAR), (CHAR, UCHAR)):
        result = INT if CHAR in (left, right) else UINT
        signs = "".join("s" if t is CHAR else "u" for t in (left, right))
        for name, addend in (("dot", ""), ("dot_acc_sat", ", T[1]")):
            given = partial(inputs.byte_vectors, left=left, right=right, accumulates=bool(addend))
            signature = f"T[1] <- {left.name}[4], {right.name}[4]{addend}"
            vectors, words = partial(given, is_packed=False), partial(given, is_packed=True)
            row = Row(name, whole.dot_of_bytes(left, right), signature, [result], vectors, "")
            rows += [
                replace(row, feature="__opencl_c_integer_dot_product_input_4x8bit"),
                replace(
                    row,
                    name=f"{name}_4x8packed_{signs}_{result.name}",
                    signature=f"T[1] <- uint[1], uint[1]{addend}",
                    inputs=words,
                    feature="__opencl_c_integer_dot_product_input_4x8bit_packed",
                ),
            ]
    return changed(rows, rule="C-BUILT-IN", widths=[1], since=300, constants=3)


def with_idle_mode(row: Row, turn: int) -> list[Row]:
    """Between integers a rounding mode changes nothing, so a default run tries two sources."""
    idle = replace(row, usual_vectors=0, constants=0)
    return [replace(idle, types=[t], is_usual=(t.number + turn) % 4 == 0) for t in row.types]


def conversions(sources: tuple[Type, ...], targets: tuple[Type, ...]) -> list[Row]:
    rows = []
    for target in targets:
        for saturation in ("",) if target.is_real else ("", "sat"):
            for mode in MODES:
                suffix = "".join(f"_{word}" for word in (saturation, mode) if word)
                exact = whole.converted(target, mode, bool(saturation))
                row = Row(
                    f"convert_{target.name}$n{suffix}",
                    exact,
                    f"{target.name} <- T",
                    sources,
                    inputs.to_convert,
                    "C-SATURATED" if saturation else "C-CONVERSION",
                    edge_rule="C-SATURATED-NAN",
                    edges_since=310,
                    folded_types=[FLOAT, INT, ULONG],
                    constants=4,
                )
                if mode and not (target.is_real or sources[0].is_real):
                    rows += with_idle_mode(row, turn=target.number + MODES.index(mode))
                else:
                    rows.append(row)
                if not suffix:
                    cast = f"cast to {target.name}"
                    code = "out[i] = ($R)x;"
                    rows.append(replace(row, name=cast, code=code, widths=[1], constants=0))
    return rows


def reinterpretations() -> list[Row]:
    rows = []
    for target in ALL:
        sources = [t for t in ALL if t.bits == target.bits]
        exact, signature = whole.reinterpreted(target), f"{target.name} <- T"
        rows.append(Row(f"as_{target.name}$n", exact, signature, sources, inputs.to_move, "C-BITS"))
    return changed(rows, constants=2)


def shuffles(name: str, sources: int) -> list[Row]:
    """Each type has one pair of lengths in a default run."""
    lengths = [(length, width) for length in (2, 4, 8, 16) for width in (2, 4, 8, 16)]
    return [
        Row(
            name,
            whole.shuffle,
            f"T[n] <- {f'T[{length}], ' * sources}U[n]",
            [t],
            partial(inputs.to_shuffle, sources=sources, length=length, width=width),
            "C-SHUFFLE",
            widths=[width],
            since=110,
            constants=2,
            is_usual=turn == (5 * t.number + 7 * sources) % len(lengths),
        )
        for turn, (length, width) in enumerate(lengths)
        for t in ALL
    ]


def loads_and_stores() -> list[Row]:
    load = Row("vload$n", lambda _, x: x, "T <- packed T", ALL, inputs.to_move, "C-VECTOR-MEMORY")
    private = "$S room[17]; vstore$n(x, 0, room + 1); out[i] = vload$n(0, room + 1);"
    rows = [
        replace(load, code="out[i] = $f(i, xs + 1);"),
        replace(load, name="vstore$n", signature="packed T <- T", code="$f(x, i, out + 1);"),
        replace(load, name="vstore$n", signature="T <- T", code=private, remark="private memory"),
    ]
    return changed(rows, widths=VECTORS, usual_vectors=2, constants=0)


def half_loads_and_stores() -> list[Row]:
    rows = []
    for letter, place, shift, widths in (
        ("", "packed", " + 1", (1, *VECTORS)),
        ("a", "aligned", "", VECTORS),
    ):
        load = Row(
            f"vload{letter}_half$n",
            lambda _, x: x,
            f"float <- {place} T",
            [HALF],
            inputs.one_real,
            "C-HALF-STORAGE",
            code=f"out[i] = $f(i, xs{shift});",
            widths=widths,
            only_stores_half=True,
            usual_vectors=len(VECTORS),
            constants=0,
        )
        rows.append(load)
        rows += [
            replace(
                load,
                name=f"vstore{letter}_half$n{'_' if mode else ''}{mode}",
                exact=whole.converted(HALF, mode),
                signature=f"{place} half <- T",
                types=[FLOAT, DOUBLE],
                inputs=inputs.to_convert,
                code=f"$f(x, i, out{shift});",
                usual_vectors=1,
                constants=4,
            )
            for mode in MODES
        ]
    return rows
