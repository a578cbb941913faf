"""What a row of the table says, and what its reference function may answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .scalars import ALL, FLOAT, HALF, Type

Arguments = tuple[Any, ...]
VECTORS = (2, 3, 4, 8, 16)
EVERY_WIDTH = (1, *VECTORS)


@dataclass(frozen=True)
class Inputs:
    """The most telling come first, since only the first few are tried as constants too."""

    usual: Sequence[Arguments]
    thorough: Sequence[Arguments] = ()


@dataclass(frozen=True)
class Prescribed:
    """An edge case: the text names the result, so no tolerance applies."""

    value: Any


@dataclass(frozen=True)
class Within:
    """A result whose tolerance is absolute, and depends on the input."""

    value: Any
    distance: float


@dataclass(frozen=True)
class Bound:
    """The error allowed, in ulps. 0 is the correctly rounded result, and None is no bound."""

    single: float | None = 0
    double: float | None = 0
    half: float | None = 0
    embedded_single: float | None = 0
    embedded_half: float | None = 0
    since: int = 100  # the first version whose text has it. Before that, a miss is a note

    def of(self, t: Type) -> tuple[float | None, float | None]:
        """For the full profile and the embedded one."""
        if t is FLOAT:
            return self.single, self.embedded_single
        return (self.half, self.embedded_half) if t is HALF else (self.double, self.double)


EXACT = Bound()
UNBOUNDED = Bound(None, None, None, None, None)


def ulps(full: float, half: float, embedded: float = 0, embedded_half: float = 0) -> Bound:
    """Double has the bound of float, and the embedded profile at least that of the full one."""
    return Bound(full, full, half, max(full, embedded), max(half, embedded_half))


@dataclass(frozen=True)
class Row:
    """One function, or one overload or result of it, for several types.

    `signature` is "RESULT <- ARGUMENT, ...". A type is named, or is one of these letters:

        T  the row's type    I, U  the signed and the unsigned integer of its size
        W  the integer of twice its size    P  what a scalar is promoted to

    A bare type is a vector of the width being tried, whose lanes are independent. Otherwise:

        scalar T   one value for all lanes      T[3]  all lanes are one input; T[n] has the width
        packed T   a pointer for vloadn or vstoren, one element past an aligned address
        aligned T  a pointer for vloada_half or vstorea_half

    `code` is OpenCL C that sets out[i] from x, y, z and w, or from the pointer xs. In it and in
    `name`, $f is the name, $n the width (nothing for a scalar), $T the row's type with that width,
    $S the type alone and $R the result's type. Without `code` the function is called.

    `exact` takes the row's type and an input. It gives a number (a list for T[n]), a Prescribed, a
    Within, or None where the specification leaves the result open.
    """

    name: str
    exact: Callable[..., Any]
    signature: str
    types: Sequence[Type]
    inputs: Callable[[Type], Inputs]
    rule: str
    bound: Bound = EXACT
    code: str = ""
    remark: str = ""  # tells the rows of one name and signature apart
    widths: Sequence[int] = EVERY_WIDTH
    any_zero: bool = False  # an exact result of zero may have either sign
    edge_rule: str = "C-EDGE-CASES"
    edges_since: int = 100  # before this version, a missed edge case is a note
    may_flush: bool = False  # subnormals, on any device
    only_stores_half: bool = False  # so it needs no cl_khr_fp16
    since: int = 100  # the OpenCL C that has it
    extension: str = ""
    feature: str = ""
    option: str = ""  # a build option that changes the rules; tried with --thorough

    # What a default run tries, besides the scalar. --thorough tries every width.
    usual_vectors: int = 1  # how many widths, which take turns among functions and types
    always_widest: bool = False
    constants: int = 8  # how many inputs
    folded_types: Sequence[Type] = ALL
    is_usual: bool = True
