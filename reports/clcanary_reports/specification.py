"""Where a rule stands in Khronos's documents."""

from __future__ import annotations

import re

from .model import Result

REGISTRY = "https://registry.khronos.org/OpenCL"
NUMBERING = "Section numbers are those of OpenCL 1.2, unless another version is named."


def link_to(section: str, result: Result) -> str:
    """A section reads "API, Title (5.8; anchor)". See runner/model/rules.def."""
    if extension := re.match(r"cl_(ext|intel)_\w+", section):
        return f"{REGISTRY}/extensions/{extension[1]}/{extension[0]}.html"
    if not section.startswith(("API", "OpenCL C", "C99")):
        return ""
    document = "OpenCL_API" if section.startswith("API") else "OpenCL_C"
    page = f"{REGISTRY}/specs/3.0-unified/html/{document}.html"
    anchor = re.search(r"(?:; |\()([a-z][\w-]+)[,)]", section)
    is_of_the_call = re.search("(call|function) named", section)
    name = (
        result.call
        if is_of_the_call and result.call.startswith("cl")
        else anchor[1]
        if anchor
        else ""
    )
    return f"{page}#{name}" if re.fullmatch(r"[\w-]+", name, re.ASCII) else page
