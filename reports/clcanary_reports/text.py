"""Keeps text from drivers and users inert, wherever it is shown."""

from __future__ import annotations

import difflib
import hashlib
import re
import textwrap
from collections.abc import Iterable

# Controls, what XML forbids, and the marks that reorder text or break its line.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
    "\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f]"
)
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$]|(?<!\w)_|_(?!\w)|^[#+=-]|(?<=^\d)[.)](?= )")


def visible(text: str) -> str:
    """The text with every control but tab and newline written as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return visible(text).replace("\n", " ")


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(lambda match: "\\" + match[0], one_line(text))


def markdown_block(text: str) -> str:
    longest = max((len(run) for run in re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}\n{visible(text).rstrip()}\n{fence}"


def c_string(text: str, encoding: str = "utf-8") -> str:
    """A C string literal. Octal escapes cannot swallow the next character, as hex ones do."""
    named = {ord("\n"): "\\n", ord("\t"): "\\t", ord('"'): '\\"', ord("\\"): "\\\\"}
    body = "".join(
        named.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}")
        for byte in text.encode(encoding, "replace")
    )
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", body) + '"'  # no trigraphs


def c_comment_lines(text: str) -> list[str]:
    plain = one_line(text).encode("ascii", "replace").decode()
    plain = re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", plain).replace("\\", "|")
    return textwrap.wrap(plain, 94, break_on_hyphens=False)


def file_name(text: str) -> str:
    """A name that every file system takes. A digest stands for what lies outside ASCII."""
    plain = re.sub(r"[^A-Za-z0-9]+", "-", text).strip("-")[:100] or "case"
    if text.isascii():
        return plain
    return f"{plain}-{hashlib.sha256(text.encode('utf-8', 'surrogatepass')).hexdigest()[:8]}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def did_you_mean(typed: str, candidates: Iterable[str]) -> str:
    names = list(dict.fromkeys(candidates))
    near = [name for name in names if typed in name][:3] or difflib.get_close_matches(typed, names)
    return " Did you mean " + " or ".join(f"'{name}'" for name in near) + "?" if near else ""
