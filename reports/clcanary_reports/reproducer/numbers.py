"""C for a number that was worked out from the driver's answers. See runner/model/quantity.h."""

from __future__ import annotations

from ..model import Json
from ..text import c_comment_lines, c_string
from .program import Program, identifier, integer

OPERATORS = ("+", "-", "*", "/", "%", "&", "|", "<<", ">>")
TRUTHS = ("==", "!=", "<", "<=", ">", ">=", "&&", "||")


def _operand(program: Program, quantity: Json, operator: str) -> str:
    written = number(program, quantity)
    source = quantity.get("from")
    if not source:
        return written
    if operator in ("&&", "||"):
        return f"({written}) != 0"
    is_plain = source["reading"] in ("value", "size", "address", "length")
    return f"(cl_ulong){written}" if is_plain else f"(cl_ulong)({written})"


def _operation(program: Program, source: Json) -> str:
    operator = source["reading"]
    if operator not in OPERATORS + TRUTHS:
        raise ValueError(f"{operator!r} is no operator")
    left, right = (_operand(program, source[side], operator) for side in ("left", "right"))
    if operator in ("/", "%") and "from" in source["right"]:
        return f"({right} ? {left} {operator} {right} : 0)"
    if operator in ("<<", ">>") and "from" in source["right"]:
        return f"(cl_ulong){left} {operator} {right} % 64"
    return f"{left} {operator} {right}"


def _of_text(program: Program, answer: str, source: Json) -> str:
    text = c_string(source["text"])
    if source["reading"] == "has_word":
        return f"{program.use_routine('lists_word')}({answer}, {text})"
    if source["reading"] == "contains":
        return f"strstr({answer}, {text}) != NULL"
    return f"strcmp({answer}, {text}) == 0"


def _asked_in_place(program: Program, source: Json, query: Json) -> str:
    if source["reading"] == "version":
        return f"{program.use('device_version')}()"
    name = query.get("spellings", {}).get("query_value")
    comment = " ".join(c_comment_lines(query["args"].get("query", "")))
    constant = (
        identifier(name) if name else f"{int(query['args']['query_value']):#06x} /* {comment} */"
    )
    if source["reading"] == "has_word":
        return _of_text(program, f"{program.use('device_text')}({constant})", source)
    return f"{program.use('device_limit')}({constant}, 0)"


def can_be_asked_in_place(query: Json, quantities: list[Json]) -> bool:
    """Whether these read a device's answer only in ways that a small helper has too."""
    is_plain = query.get("call") == "clGetDeviceInfo" and query.get("code") == 0
    if (
        not is_plain
        or query.keys() & {"expects", "origins", "matters"}
        or query["args"].keys() - {"query", "query_value", "type", "count"}
    ):
        return False
    return all(
        source["reading"] == "has_word"
        or (source["reading"], query["args"].get("query")) == ("version", "CL_DEVICE_VERSION")
        or (
            (source["reading"], source.get("index")) == ("value", 0)
            and query["args"].get("count") == 1
        )
        for quantity in quantities
        for source in _sources_in(quantity)
        if source["answer"] == query["makes"]
    )


def number(program: Program, quantity: Json) -> str:
    source = quantity.get("from")
    if not source:
        return integer(quantity["value"])
    if "left" in source:
        return _operation(program, source)
    answer = identifier(source["answer"])
    if program.makers.get(answer, {}).get("in_place"):
        return _asked_in_place(program, source, program.makers[answer])
    if "text" in source:
        return _of_text(program, f"(char *){answer}", source)
    if source["reading"] in ("version", "c_version"):
        prefix = "OpenCL C " if source["reading"] == "c_version" else "OpenCL "
        return f'{program.use("version_in")}({answer}, "{prefix}")'
    if source["reading"] in ("calls", "error_calls"):
        return f"{program.use('await_call')}(&{answer})->{source['reading']}"
    if source["reading"] == "distance":
        mapped = identifier(program.makers[answer]["args"]["object"])
        return f"(size_t)((char *){answer} - (char *){mapped}_data)"
    return {
        "is_complete": f"*{answer} == CL_COMPLETE",
        "value": f"{_unsigned_cast(program, answer)}{answer}[{integer(source['index'])}]",
        "size": f"{answer}_size",
        "address": f"(size_t){answer}",
        "length": f"strlen((char *){answer})",
        "numeric_version": f"({answer}[0] >> 22) * 100 + ({answer}[0] >> 12 & 1023) * 10",
    }[source["reading"]]


def _unsigned_cast(program: Program, answer: str) -> str:
    """The runner reads an element's bits, without extending its sign."""
    type_name = program.makers.get(answer, {}).get("args", {}).get("type")
    return f"(cl_u{type_name})" if type_name in ("char", "short", "int") else ""


def _sources_in(quantity: Json) -> list[Json]:
    source = quantity.get("from")
    if not source:
        return []
    return (
        _sources_in(source["left"]) + _sources_in(source["right"]) if "left" in source else [source]
    )


def names_in(quantity: Json) -> set[str]:
    """The objects that a number is read from."""
    return {source["answer"] for source in _sources_in(quantity)}
