"""C that compares data. It accepts what the runner's model/comparison.c accepts."""

from __future__ import annotations

from ..model import Json
from ..text import c_string
from .data import element_at_i, is_described, literal_array
from .program import C_TYPES, Program, element, identifier, integer

SIGNED_TYPES = ("char", "short", "int", "long")
# Digits, lowest exponent and largest value, as <float.h> counts them.
REAL_TYPES = {
    "half": "11, -13, 65504",
    "float": "24, -125, FLT_MAX",
    "double": "53, -1021, DBL_MAX",
}


def _as_number(program: Program, type_name: str, name: str) -> str:
    return f"{program.use('half_value')}({name})" if type_name == "half" else name


def _bounds_missed(program: Program, data: Json, expected: str, actual: str) -> list[str]:
    """One test for each bound on a finite value, which holds where that bound is missed."""
    tests = []
    distance = f"fabs((double){actual} - {expected})"
    if "tolerance" in data:
        tests.append(f"{distance} > {element('double', data['tolerance'])}")
    if "relative" in data:
        tests.append(f"{distance} > {element('double', data['relative'])} * fabs({expected})")
    if "ulps_from_exact" in data:
        residuals = data.get("residuals")
        residual = element_at_i(program, "residuals", residuals) if residuals else "0"
        error = f"{program.use('error_in_ulps')}({expected}, {residual}, {actual}, "
        bound = element("double", data["ulps_from_exact"])
        tests.append(f"{error}{REAL_TYPES[data['type']]}) > {bound}")
    elif "ulps" in data:
        apart = f"{program.use('ulps_apart')}(&expected, &actual, sizeof actual)"
        tests.append(f"{apart} > {integer(data['ulps'])}")
    return tests


def _difference_test(program: Program, data: Json) -> str:
    if data.get("exact_bits"):
        return "memcmp(&expected, &actual, sizeof actual) != 0"
    if data["type"] not in REAL_TYPES:
        distance = "(actual > expected ? (cl_ulong)actual - expected : (cl_ulong)expected - actual)"
        return f"{distance} > {integer(data['ulps'])}" if "ulps" in data else "actual != expected"
    expected, actual = (_as_number(program, data["type"], name) for name in ("expected", "actual"))
    test = f"{actual} != {expected} && !(isnan({expected}) && isnan({actual}))"
    if bounds := _bounds_missed(program, data, expected, actual):
        test = f"isfinite({expected}) && !isnan({actual}) ? {' && '.join(bounds)} : {test}"
    if data.get("signed_zeros"):
        signs = "memcmp(&expected, &actual, sizeof actual)"
        test = f"({test}) || ({expected} == 0 && {actual} == 0 && {signs})"
    return test


def _test_for_padding(program: Program, data: Json, index: str) -> str | None:
    """Holds where the element is no padding."""
    if "struct_padding" in data:
        return f"!{element_at_i(program, 'is_padding', data['struct_padding'])}"
    return f"{index} % 4 != 3" if data.get("padded") else None


def _printed(program: Program, type_name: str, name: str) -> tuple[str, str]:
    """The printf conversion for a variable, and its argument."""
    if type_name in REAL_TYPES:
        digits = {"half": "", "float": ".9", "double": ".17"}[type_name]
        return f"%{digits}g", _as_number(program, type_name, name)
    if type_name in SIGNED_TYPES:
        return "%lld", f"(long long){name}"
    return "%llu", f"(unsigned long long){name}"


def write_data_check(program: Program, step: Json) -> None:
    data = step["expected"]
    type_name, count, index = data["type"], data["count"], "i"
    if is_described(data):
        value = element_at_i(program, "right", data)
    else:
        # Format 1 kept only the places that were wrong.
        differences = step["differences"]
        places = literal_array(program, "places", "size_t", [item["index"] for item in differences])
        right = literal_array(
            program, "right", type_name, [item["expected"] for item in differences]
        )
        value, count, index = f"{right}[i]", len(differences), f"{places}[i]"
    place = f"{integer(step['first'])} + {index}" if step["first"] else index
    memory = identifier(step["of"])
    if program.makers.get(memory, {}).get("args", {}).get("type") != type_name:
        memory = f"(({C_TYPES[type_name]} *){memory})"
    test = _difference_test(program, data)
    if is_no_padding := _test_for_padding(program, data, index):
        test = f"{is_no_padding} && ({test})"
    conversion, expected = _printed(program, type_name, "expected")
    _, actual = _printed(program, type_name, "actual")
    program.add(
        "unsigned wrong = 0;",
        f"for (size_t i = 0; i < {integer(count)}; i++) {{",
        f"    {C_TYPES[type_name]} expected = {value}, actual = {memory}[{place}];",
        f"    int differs = {test};",
        "    if (differs ? wrong++ < 4 : i == 0)",
        f'        printf("[%u] expected {conversion}, actual {conversion}\\n", (unsigned){index}, '
        f"{expected}, {actual});",
        "}",
        f'printf("%s: %u of {int(count)} wrong\\n", {c_string(step["what"])}, wrong);',
        "if (wrong) return 1;",
    )
