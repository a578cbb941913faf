"""The Jinja environments, one for each kind of output."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from . import drivers, specification, steps, text, wording

_LINK = re.compile(r"(https?://[^\s<>\"']*[^\s<>\"'.,;:)])")


def linked(plain: str) -> Markup:
    """Text whose web addresses are links."""
    return Markup().join(
        Markup('<a href="{0}" rel="noreferrer">{0}</a>').format(piece)
        if index % 2
        else escape(piece)
        for index, piece in enumerate(_LINK.split(text.visible(plain)))
    )


def _for_markdown(value: Any) -> Any:
    return value if isinstance(value, Markup) else text.markdown_text(str(value))


def _markdown_address(plain: str) -> str:
    """A plain web address stays whole, and anything else is text."""
    return Markup(plain) if re.fullmatch(r"https?://[\w./#?=%+-]+", plain, re.ASCII) else plain


@cache
def _environment(suffix: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=suffix == ".html",
        finalize=_for_markdown if suffix == ".md" else None,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        wording=wording,
        steps=steps,
        drivers=drivers,
        specification=specification,
        plural=text.plural,
    )
    environment.filters.update(
        linked=linked,
        block=lambda value: Markup(text.markdown_block(value)),
        address=_markdown_address,
        c_string=text.c_string,
        c_comment_lines=text.c_comment_lines,
    )
    return environment


def render(template: str, **values: Any) -> str:
    suffix = Path(template.removesuffix(".j2")).suffix
    try:
        # On the whole, so that no macro, filter or attribute can carry a control past it.
        return text.visible(_environment(suffix).get_template(template).render(**values))
    except jinja2.UndefinedError as error:
        raise LookupError(str(error)) from error
