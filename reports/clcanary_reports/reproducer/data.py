"""C for described data: a fill, a sequence, a seed, a list, or a file beside the results."""

from __future__ import annotations

from ..model import STORED_NAME, Json
from ..text import c_string
from .program import C_TYPES, Program, element, integer


def bytes_of(data: Json) -> str:
    size = f"sizeof({C_TYPES[data['type']]})"
    return size if data["count"] == 1 else f"{integer(data['count'])} * {size}"


def is_described(data: Json) -> bool:
    """False for a long list that was not kept."""
    return not {"fill", "sequence", "random", "values", "stored"}.isdisjoint(data)


def literal_array(
    program: Program, stem: str, type_name: str, values: list[int | str], is_const: bool = False
) -> str:
    name = program.new_name(stem)
    listed = ", ".join(element(type_name, value) for value in values)
    program.add(
        f"static {'const ' if is_const else ''}{C_TYPES[type_name]} {name}[] = {{{listed}}};"
    )
    return name


def _list_length(data: Json) -> int:
    return int(data["stored_count"]) if "stored" in data else len(data.get("values", []))


def _listed_array(program: Program, stem: str, data: Json, is_const: bool = False) -> str:
    if "stored" not in data:
        return literal_array(program, stem, data["type"], data["values"], is_const)
    if not STORED_NAME.fullmatch(data["stored"]):
        raise ValueError(f"{data['stored']!r} is no name of a data file")
    name, size = program.new_name(stem), bytes_of({**data, "count": _list_length(data)})
    program.data_files.append(data["stored"])
    program.add(
        f"{C_TYPES[data['type']]} *{name} = "
        f"{program.use('load_data')}(argv[0], {c_string(data['stored'])}, {size});"
    )
    return name


def element_at_i(program: Program, stem: str, data: Json) -> str:
    """A C expression for element `i`. The formulas are part of the result format."""
    if "fill" in data:
        return element(data["type"], data["fill"])
    if period := _list_length(data):
        array = _listed_array(program, stem, data)
        return f"{array}[i]" if period == data["count"] else f"{array}[i % {period}]"
    if rule := data.get("random"):
        expression = (
            f"{program.use('scramble')}(i + {integer(rule['seed'])}) % {integer(rule['range'])}"
        )
    else:
        rule = data["sequence"]
        expression = "i" if rule["every"] == 1 else f"i / {integer(rule['every'])}"
        if int(rule["every"]) * int(rule["period"]) < int(data["count"]):
            expression += f" % {integer(rule['period'])}"
        if rule["step"] != 1:
            expression = f"{integer(rule['step'])} * (cl_long)({expression})"
        if rule["start"] != 0:
            expression = f"{integer(rule['start'])} + {expression}"
    return f"({C_TYPES[data['type']]})({expression})"


def host_array(program: Program, stem: str, data: Json, is_const: bool = False) -> str:
    """Declares an array that holds the data, and returns its name."""
    if _list_length(data) == data["count"]:
        return _listed_array(program, stem, data, is_const)
    value, name = element_at_i(program, f"{stem}_cycle", data), program.new_name(stem)
    count = integer(data["count"])
    program.add(f"{C_TYPES[data['type']]} *{name} = calloc({count}, sizeof *{name});")
    if value != "0":
        program.add(f"for (size_t i = 0; i < {count}; i++) {name}[i] = {value};")
    return name


def small_array(program: Program, stem: str, data: Json) -> str:
    """Like host_array(), but written in place where that is short."""
    values = [data["fill"]] if "fill" in data else data.get("values", [])
    if len(values) != data["count"]:
        return host_array(program, stem, data)
    return f"({C_TYPES[data['type']]}[]){{{', '.join(element(data['type'], v) for v in values)}}}"
