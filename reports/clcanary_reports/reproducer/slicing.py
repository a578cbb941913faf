"""Chooses the steps that a failure needs."""

from __future__ import annotations

import re

from ..model import Json, Result
from ..runner import source_for_kernels
from .numbers import can_be_asked_in_place, names_in


def _is_implied(step: Json) -> bool:
    """The reproducer makes such a call itself: at its start, or with each wait."""
    return bool(step.get("implied"))


def _names_used(step: Json) -> set[str]:
    """The objects that a step needs, among other words that name none."""
    if "call" in step:
        values = step["args"].values()
        listed = [
            item for value in values for item in (value if isinstance(value, list) else [value])
        ]
        read = [names_in(origin) for origin in step.get("origins", {}).values()]
        return {name for name in listed if isinstance(name, str)}.union(*read)
    if step["check"] in ("number", "premise"):
        return names_in(step["actual"]) | names_in(step["expected"])
    return {step[key] for key in ("of", "queue", "kernel") if key in step}


def _only_looks(step: Json) -> bool:
    return step["effect"] in ("looks", "releases") and not step.get("matters")


def _shaped(step: Json) -> tuple[str, str, object] | None:
    """What a step sets for good: the object, by which call, and at which index if it has one."""
    if step["effect"] != "shapes":
        return None
    key = next(kind.partition(":")[2] for kind in step["parameters"] if kind.startswith("object:"))
    return step["args"].get(key), step["call"], step["args"].get("index")


def _without_idle_kernels(step: Json, kept: list[Json]) -> Json:
    """A program that is only built and asked for kernels by name needs no other kernels."""
    source = step.get("args", {}).get("source")
    if not isinstance(source, str) or "exact" in step or re.search("__LINE__|\0", source):
        return step
    users = [each for each in kept if each is not step and step.get("makes") in _names_used(each)]
    names = [each["args"].get("name") for each in users if each.get("call") == "clCreateKernel"]
    is_plain = all(each.get("call") in ("clBuildProgram", "clCreateKernel") for each in users)
    is_in_its_making = kept[0] in users
    if (
        not is_plain
        or is_in_its_making
        or not names
        or not all(isinstance(name, str) and name.isidentifier() for name in names)
    ):
        return step
    if len(re.findall(r"kernel\b", source)) <= len(set(names)):
        return step
    rest = re.sub(r"\n{3,}", "\n\n", source_for_kernels(source, " ".join(names)))
    return {**step, "args": {**step["args"], "source": rest.rstrip() + "\n"}}


def needed_steps(result: Result) -> list[Json]:
    """The deciding step, the calls of its part, and what made the objects that those use."""
    *earlier, deciding = result.steps[: result.deciding_index + 1]
    if deciding.get("check") in ("code", "completion") or _is_implied(deciding):
        # The call carries its own expectation.
        while earlier and ("check" in deciding or _is_implied(deciding)):
            deciding = earlier.pop()
    if _is_implied(deciding):
        return []
    is_in_clean_up = deciding.get("effect") == "releases" and _only_looks(deciding)
    kept, needed = [deciding], _names_used(deciding)
    shaped_later = set()
    for step in reversed(earlier):
        if step.get("check") == "premise" and step["part"] in (0, deciding["part"]):
            kept.append(step)
            needed |= _names_used(step)
        if "check" in step or _is_implied(step):
            continue
        is_near = step["part"] == deciding["part"] and not _only_looks(step)
        shaped = _shaped(step)
        prepares = shaped is not None and shaped[0] in needed and shaped not in shaped_later
        if is_in_clean_up or is_near or step.get("makes") in needed or prepares:
            kept.append(step)
            needed |= _names_used(step)
            shaped_later.add(shaped)
    return [_without_idle_kernels(step, kept) for step in reversed(kept)]


def with_premises_in_place(steps: list[Json]) -> list[Json]:
    """Marks the queries that only premises need. Each premise then asks for itself, in one line."""
    premises = [step for step in steps if step.get("check") == "premise"]
    quantities = [step[side] for step in premises for side in ("actual", "expected")]
    needed_otherwise = set().union(
        *(_names_used(step) for step in steps if step.get("check") != "premise")
    )
    read = set().union(*map(names_in, quantities)) - needed_otherwise
    return [
        {**step, "in_place": True}
        if step is not steps[-1]
        and step.get("makes") in read
        and can_be_asked_in_place(step, quantities)
        else step
        for step in steps
    ]


def whole_case(result: Result) -> list[Json]:
    """Every call of a case that passed, and left the driver in a bad state."""
    return [step for step in result.steps if "call" in step and not _is_implied(step)]


def kernel_text(result: Result) -> str:
    """Without the line that makes a compiler count lines as the kernel's file does."""
    sources = (step.get("args", {}).get("source") for step in needed_steps(result))
    whole = "\n".join(source for source in sources if isinstance(source, str))
    return re.sub(r"\A#line \d+\n+", "", whole)
