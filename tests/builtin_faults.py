"""Built-in functions that are nearly right, as OpenCL C that the simulated driver puts first."""

from dataclasses import dataclass

DOUBLES = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
WIDTHS = ("", "2", "3", "4", "8", "16")


def swapped(name, signature, body):
    """Replaces one overload, such as "float (float x, float y)". The others are left alone."""
    result, parameters = signature.split(" ", 1)
    declared = [parameter.split() for parameter in parameters.strip("()").split(", ")]
    names = ", ".join(parameter for _, parameter in declared)
    as_declared = ", ".join(
        f"__builtin_choose_expr(IS_SWAPPED_{name}({names}), {parameter}, ({kind})0)"
        for kind, parameter in declared
    )
    is_swapped = " && ".join(
        f"__builtin_types_compatible_p(__typeof__({parameter}), {kind})"
        for kind, parameter in declared
    )
    return f"""{DOUBLES}
static {result} swapped_{name}{parameters} {{ {body} }}
#define IS_SWAPPED_{name}({names}) ({is_swapped})
#ifdef {name}
#undef {name}
#define REAL_{name} _cl_{name}
#else
#define REAL_{name} {name}
#endif
#define {name}({names}) __builtin_choose_expr(IS_SWAPPED_{name}({names}), \\
    swapped_{name}({as_declared}), REAL_{name}({names}))
"""


def off_by(name, ulps):
    """The float whose error is more than `ulps` less 1, and at most `ulps`. Edge cases stay."""
    body = f"""
        double exact = fabs({name}((double)x));
        if (!isnormal(x) || !(exact > FLT_MIN && exact < FLT_MAX / 2))
            return {name}((double)x);
        float away = as_float(as_int(convert_float_rtp(exact)) - {ulps});
        return copysign(away, (float){name}((double)x));"""
    return swapped(name, "float (float x)", body)


@dataclass(frozen=True)
class BuiltinFault:
    case: str
    part: str
    prelude: str
    says: str
    options: tuple = ()


def replaced(case, part, body, says, result=None):
    """`part` is a signature, such as "hadd(int, int)". Its arguments are x, y and z."""
    name, _, types = part.partition("(")
    types = types.partition(")")[0].split(", ")
    parameters = ", ".join(f"{kind} {letter}" for kind, letter in zip(types, "xyz"))
    prelude = swapped(name, f"{result or types[0]} ({parameters})", f"return {body};")
    return BuiltinFault(f"builtin/{case}", part, prelude, says)


def past_bound(case, name, bound):
    says = f"and the bound is {bound}."
    return BuiltinFault(f"builtin/{case}", f"{name}(float)", off_by(name, bound + 1), says)


FAULTS = {
    "one ulp past the bound": past_bound("error-and-gamma", "erf", 16),
    "a tie rounded the wrong way": replaced(
        "convert-to-real",
        "convert_float(int)",
        "x ? (float)(x * (1 + 0x1p-40)) : 0",
        "1 ulp",
        "float",
    ),
    "a tie of round": replaced("rounding", "round(float)", "rint(x)", "; expected"),
    "an overflow in the middle": replaced(
        "powers", "hypot(float, float)", "sqrt(x * x + y * y)", "is inf; expected"
    ),
    "NaN by a plain comparison": replaced(
        "exact-math", "fmax(float, float)", "x > y ? x : y", "For 1.5, nan the result is nan;"
    ),
    "an overflow of integers": replaced(
        "integer", "hadd(uint, uint)", "(x + y) >> 1", "For 4294967295, 1 the result is 0;"
    ),
    "a tie of a conversion": replaced(
        "convert-to-integer", "convert_int_rte(float)", "round(x)", "2.5 the result is 3;", "int"
    ),
    "cos": past_bound("trigonometric", "cos", 4),
    "atan": past_bound("inverse-trigonometric", "atan", 5),
    "asinh": past_bound("hyperbolic", "asinh", 4),
    "log1p": past_bound("exponential", "log1p", 2),
    "half_log": replaced("half-and-native", "half_log(float)", "log(x) * 1.002f", "is 8192."),
    "sign": replaced(
        "common", "sign(float), edge cases", "(x > 0) - (x < 0)", "The zero has the wrong sign."
    ),
    "length": replaced("geometric", "length(float3)", "sqrt(dot(x, x))", "ulp", "float"),
    "isnormal": replaced("relational", "isnormal(double)", "isfinite(x) && x != 0", "is 1;", "int"),
    "saturation": replaced(
        "convert-between-integers", "convert_int_sat(uint)", "x", "expected 2147483647.", "int"
    ),
    "rounding twice": replaced(
        "convert-to-real", "convert_float(long)", "(volatile double){x}", "is 1 ulp", "float"
    ),
    "as_int": BuiltinFault(
        "builtin/reinterpret-and-shuffle",
        "as_int(float)",
        "#undef as_int\n#define as_int(x) __builtin_astype((x) + 0, int)\n",
        "For -0 the result is 0;",
    ),
    "vstore_half": BuiltinFault(
        "builtin/loads-and-stores",
        "vstore_half_rtp(float)",
        "#undef vstore_half_rtp\n#define vstore_half_rtp vstore_half_rte\n",
        "; expected",
    ),
    "an operator": BuiltinFault(
        "builtin/operators",
        "operator>>(short, short)",
        "#define short unsigned short\n",
        "; expected",
    ),
    "an option": BuiltinFault(
        "builtin/build-options",
        "log2(float), under -cl-fast-relaxed-math",
        swapped("log2", "float (float x)", "return log2(x) + 0x1p-20f;"),
        "the bound is",
        ("--thorough",),
    ),
}

FLUSHED = "(x != 0 && fabs(x) < FLT_MIN ? -0.0f : x)"

# By case: what a driver may do, and a naive judge would accuse. It has no float subnormals.
ALLOWANCES = {
    "error-and-gamma": off_by("erf", 16)
    + swapped("erfc", "float (float x)", f"x = erfc(x); return {FLUSHED};")
    + swapped("lgamma", "float (float x)", "return lgamma(x) * 1.01f;"),
    "exponential": off_by("log1p", 2)
    + swapped("expm1", "float (float x)", f"return expm1({FLUSHED});"),
    "powers": off_by("cbrt", 2)
    + swapped("rsqrt", "float (float x)", "return x == 0 ? INFINITY : rsqrt(x);")
    + swapped(
        "hypot",
        "float (float x, float y)",
        "double h = hypot((double)x, (double)y); return h > FLT_MAX ? INFINITY : h;",
    ),
    "exact-math": swapped("fmin", "float (float x, float y)", "return x == y ? y : fmin(x, y);")
    + swapped("mad", "float (float x, float y, float z)", "return (volatile float){x * y} + z;")
    + "#undef FP_ILOGB0\n#undef FP_ILOGBNAN\n"
    + "#define FP_ILOGB0 -INT_MAX\n#define FP_ILOGBNAN INT_MIN\n"
    + "#undef ilogb\n#define ilogb(x) chosen_ilogb(x)\n"
    + "".join(
        f"static __attribute__((overloadable)) int{n} chosen_ilogb({real}{n} x) {{ return "
        f"convert_int{n}(x == 0) ? FP_ILOGB0 : convert_int{n}(x != x) ? FP_ILOGBNAN "
        ": _cl_ilogb(x); }\n"
        for real in ("float", "double")
        for n in WIDTHS
    ),
    "common": swapped(
        "max", "float (float x, float y)", "return isfinite(x) && isfinite(y) ? max(x, y) : 7;"
    ),
    "half-and-native": swapped("native_sin", "float (float x)", "return 7;")
    + swapped("half_sin", "float (float x)", "return fabs(x) > 0x1p16f ? 7 : sin(x) * 1.0004f;"),
    "convert-to-integer": swapped(
        "convert_int", "int (float x)", "return fabs(x) <= 0x1p31f ? (int)x : 7;"
    )
    + swapped("convert_int_sat", "int (float x)", "return isnan(x) ? 7 : convert_int_sat(x);"),
}
