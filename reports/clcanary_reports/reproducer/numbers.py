"""C for a number that was worked out from the driver's answers. See runner/model/quantity.h."""

from __future__ import annotations

from ..model import Json
from ..text import c_string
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


def number(program: Program, quantity: Json) -> str:
    source = quantity.get("from")
    if not source:
        return integer(quantity["value"])
    if "left" in source:
        return _operation(program, source)
    answer = identifier(source["answer"])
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


def names_in(quantity: Json) -> set[str]:
    """The objects that a number is read from."""
    source = quantity.get("from")
    if not source:
        return set()
    if "left" in source:
        return names_in(source["left"]) | names_in(source["right"])
    return {source["answer"]}
