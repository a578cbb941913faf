"""C for one argument of a call, by the kind of its parameter.

runner/opencl/parameters.h defines the kinds. Nothing here knows any OpenCL function by name.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from ..model import Json
from ..text import c_comment_lines, c_string
from .data import bytes_of, host_array, small_array
from .numbers import number
from .program import C_TYPES, Program, identifier, integer, sizes

# The parameters that are the same in every call. The template declares what they name.
AT_HAND = {
    "null": "NULL",
    "one": "1",
    "nothing": "",
    "platform": "platform",
    "device": "device",
    "devices": "&device",
    "context": "context",
    "context_properties": "properties",
    "context_callback": "NULL",
    "code": "&code",
}
TYPES_AT_HAND = {"device": "cl_device_id", "context": "cl_context", "queue": "cl_command_queue"}


def _replacing_key(parameter: str) -> str:
    """The key of the argument that takes a parameter's place, if the step has it."""
    kind, _, key = parameter.partition(":")
    if kind in ("length", "bytes"):
        return f"{key}_{kind}"
    return key.partition(":")[0] if kind == "struct" else "" if key else kind


class Arguments:
    """Gives each argument of one step as a C expression, and first declares what that needs."""

    def __init__(self, program: Program, step: Json) -> None:
        self.program = program
        self.step = step
        self.given: Json = step["args"]
        self.made = identifier(step["makes"]) if "makes" in step else program.new_name("unused")
        self.queue = identifier(self.given.get("queue") or "queue")
        self.declared_sizes: list[str] = []
        self.afterwards: list[str] = []
        self._sources: dict[str, str] = {}

    def of(self, parameter: str) -> str:
        kind, _, key = parameter.partition(":")
        if _replacing_key(parameter) in self.given:
            return self._replacement(_replacing_key(parameter))
        if key:
            return KEYED[kind](self, key)
        return AT_HAND[kind] if kind in AT_HAND else PLAIN[kind](self)

    def _replacement(self, key: str) -> str:
        value = self.given[key]
        if isinstance(value, int) or str(value).isdigit():
            return self.number(key)
        if key.endswith("_callback"):
            return self.function(key)
        is_handle = isinstance(value, str) and not value.startswith(("values", "answer"))
        return self.one_object(key) if is_handle and key != "devices" else self.pointer(key)

    def _comment(self, key: str) -> str:
        """The names of constants, which may be newer than the headers that a reproducer meets."""
        origin = self.step.get("origins", {}).get(key)
        return f" /* {' '.join(c_comment_lines(origin['what']))} */" if origin else ""

    def number(self, key: str) -> str:
        value = self.given.get(key) or False
        if "from" in (origin := self.step.get("origins", {}).get(key, {})):
            return number(self.program, origin)
        if spelling := self.step.get("spellings", {}).get(key):
            return " | ".join(map(identifier, spelling.split(" | ")))
        if (
            key == "query_value" and "query" in self.given and not origin
        ):  # newer than the headers that a reproducer may meet
            return f"{int(value):#06x} /* {' '.join(c_comment_lines(self.given['query']))} */"
        if isinstance(self.given.get(key), bool):
            return "CL_TRUE" if value else "CL_FALSE"
        return integer(value) + self._comment(key)

    def _exact_text(self, key: str) -> tuple[str, str]:
        """The text and its encoding. `exact` has one character for each byte."""
        exact = self.step.get("exact", {})
        return (exact[key], "latin-1") if key in exact else (self.given[key], "utf-8")

    def text(self, key: str) -> str:
        if self.given.get(key) is None:
            return "NULL"
        literal = c_string(*self._exact_text(key))
        return self._options_with_header(literal) if "header" in self.given else literal

    def _options_with_header(self, options: str) -> str:
        """Adds the lines that write a header under the working folder, and names the options."""
        header = self.given["header"]
        folder = header["folder"]
        if not re.fullmatch(r"\w[\w ]*", folder, re.ASCII):
            raise ValueError(f"{folder!r} is no plain folder name")
        path = c_string(f"{folder}/{identifier(header['name'])}.h")
        quote = '"' if " " in folder else ""
        pattern = c_string(f"-I {quote}%s/{folder}{quote} %s")
        name = self.program.new_name("options")
        self.program.add(
            f"char {name}[8192];",
            f"snprintf({name}, sizeof {name}, {pattern}, {self.program.use('write_header')}("
            f"{c_string(folder)}, {path}, {c_string(header['text'])}), {options});",
        )
        return name

    def source(self, key: str) -> str:
        if not isinstance(self.given.get(key), str):
            return self.pointer(key)
        if key not in self._sources:
            text, encoding = self._exact_text(key)
            lines = re.findall(r"[^\n]*\n+|[^\n]+", text)  # a blank line joins the one before it
            self.program.sources.append([c_string(line, encoding) for line in lines] or ['""'])
            self._sources[key] = f"source{len(self.program.sources)}"
        return self._sources[key]

    def length(self, key: str) -> str:
        if f"source:{key}" in self.step["parameters"] and isinstance(self.given.get(key), str):
            return f"sizeof {self.source(key)} / sizeof *{self.source(key)}"
        value = self.given.get(key)
        return str(len(value) if isinstance(value, list) else int(value is not None))

    def one_object(self, key: str) -> str:
        return identifier(self.given[key]) if self.given.get(key) else "NULL"

    def devices_length(self) -> str:
        return self.length("devices") if "devices" in self.given else "1"

    def _type_of(self, name: str) -> str:
        if name in self.program.makers:
            return str(self.program.makers[name].get("returns", "cl_event"))
        return TYPES_AT_HAND.get(name, "void *")

    def objects(self, key: str) -> str:
        names = self.given.get(key)
        if not names:
            return "NULL"
        listed = list(map(identifier, names if isinstance(names, list) else [names]))
        types = set(map(self._type_of, listed))
        if len(types) > 1 or types == {"void *"}:
            return f"(void *)(void *[]){{{', '.join(listed)}}}"
        if isinstance(names, str):
            return f"&{listed[0]}"
        return f"({identifier(types.pop())}[]){{{', '.join(listed)}}}"

    def function(self, key: str) -> str:
        if not self.given.get(key):
            return "NULL"
        cast = "(Function)" if "prototype" in self.step else ""
        return cast + self.program.use_routine(self.given[key])

    def pointer(self, key: str) -> str:
        written = self.data(key)
        return written if written.startswith(("NULL", "(void *)")) else f"(void *){written}"

    def list_of_sizes(self, key: str) -> str:
        if not self.given.get(key):
            return "NULL"
        if isinstance(self.given[key], dict):  # more sizes than a range has
            return self.pointer(key)
        if key not in ("global", "local", "offset"):
            return f"(size_t[]){sizes(self.given[key])}"
        name = self.program.new_name(key)
        self.declared_sizes.append(f"{name}[] = {sizes(self.given[key])}")
        return name

    def data(self, key: str) -> str:
        data, storage = self.given.get(key), self.given.get("storage")
        if not data:
            return "NULL"
        if isinstance(data, list):
            return self.objects(key)
        if isinstance(data, str):
            offset = f"{key}_offset"
            name = identifier(data)
            return f"((char *){name} + ({self.number(offset)}))" if offset in self.given else name
        stem = (
            f"{self.made}_data" if "returns" in self.step else f"{identifier(key)}_for_{self.made}"
        )
        array = host_array(self.program, stem, data, is_const=storage == "static const")
        if storage == "reused":
            self.afterwards.append(
                f"memset({array}, 0xEE, {bytes_of(data)}); /* the caller may reuse it at once */"
            )
        if self.given.get("guard_page"):
            return f"{self.program.use('copy_before_guard_page')}({array}, {bytes_of(data)})"
        return array + self._comment(key)

    def bytes_of_data(self, key: str) -> str:
        data = self.given.get(key)
        if isinstance(data, list):
            return f"{len(data)} * sizeof(void *)"
        return bytes_of(data) if isinstance(data, dict) else "0"

    def structure(self, description: str) -> str:
        """`description` is "type:member=key,member=key"."""
        c_type, _, listed = description.partition(":")
        members = [
            f".{identifier(member)} = {self._member(key)}"
            for member, _, key in (pair.partition("=") for pair in listed.split(","))
            if self.given.get(key)
        ]
        name = self.program.new_name(f"{self.made}_{identifier(c_type).rpartition('_')[2]}")
        self.program.add(f"{c_type} {name} = {{{', '.join(members) or '0'}}};")
        return f"&{name}"

    def _member(self, key: str) -> str:
        value: Any = self.given[key]
        is_object = isinstance(value, str) and not value.isdigit()
        return self.one_object(key) if is_object else self.number(key)

    def argument_size(self) -> str:
        if "object" in self.given:
            return (
                f"sizeof {self.one_object('object')}" if self.given["object"] else "sizeof(cl_mem)"
            )
        return self.bytes_of_data("value") if "value" in self.given else self.number("local_bytes")

    def argument_value(self) -> str:
        if "object" in self.given:
            return f"&{self.one_object('object')}" if self.given["object"] else "&(cl_mem){NULL}"
        data = self.given.get("value")
        if isinstance(data, dict):
            return small_array(self.program, "argument", data)
        return self.data("value")

    @property
    def _room_is_for_data(self) -> bool:
        """Data may be large, and must not look as if it had been read. An answer is small."""
        return "size_returned" not in self.step["parameters"] and "room" in self.step["parameters"]

    def room_bytes(self) -> str:
        if "room" in self.given:
            return "0"
        if self._room_is_for_data:
            return f"{integer(self.given['count'])} * sizeof *{self.made}"
        return f"sizeof {self.made}"

    def room(self) -> str:
        type_name, size = self.given["type"], self.room_bytes()
        if self._room_is_for_data:
            self.program.add(
                f"{C_TYPES[type_name]} *{self.made} = memset(malloc({size}), 0xEE, {size});"
            )
        else:
            c_type = "char" if type_name == "char" else C_TYPES[type_name]
            self.program.add(f"{c_type} {self.made}[{integer(self.given['count'])}] = {{0}};")
        return self.made

    def size_returned(self) -> str:
        self.program.add(f"size_t {self.made}_size = 0;")
        return f"&{self.made}_size"

    def count_returned(self) -> str:
        self.program.add(f"cl_uint {self.made}_size = 0;")
        return f"&{self.made}_size"

    def event(self) -> str:
        has_room = "room" in self.step["parameters"] and "room" not in self.given
        if "returns" in self.step or has_room:
            return "NULL"  # the step is known by what it makes or reads
        self.program.add(f"cl_event {self.made} = NULL;")
        return f"&{self.made}"

    def callback_data(self) -> str:
        if "event_callback" in self.given:
            return "NULL"
        releases = int(bool(self.given.get("releases_event")))
        self.program.add(f"static Callback {self.made} = {{.releases_event = {releases}}};")
        return f"&{self.made}"


KEYED: dict[str, Callable[[Arguments, str], str]] = {
    "number": Arguments.number,
    "text": Arguments.text,
    "source": Arguments.source,
    "length": Arguments.length,
    "object": Arguments.one_object,
    "objects": Arguments.objects,
    "sizes": Arguments.list_of_sizes,
    "data": Arguments.data,
    "pointer": Arguments.pointer,
    "function": Arguments.function,
    "bytes": Arguments.bytes_of_data,
    "struct": Arguments.structure,
}
PLAIN: dict[str, Callable[[Arguments], str]] = {
    "queue": lambda arguments: arguments.queue,
    "argument_size": Arguments.argument_size,
    "argument_value": Arguments.argument_value,
    "room_bytes": Arguments.room_bytes,
    "room": Arguments.room,
    "list": lambda arguments: f"(void *){arguments.room()}",
    "size_returned": Arguments.size_returned,
    "count_returned": Arguments.count_returned,
    "devices_length": Arguments.devices_length,
    "event": Arguments.event,
    "event_callback": lambda arguments: arguments.program.use("count_call"),
    "callback_data": Arguments.callback_data,
}
