"""A launch was valid, or not, on one device. These lines check that it still is on the next."""

from __future__ import annotations

from ..model import Json
from .program import RELATIONS, Program, identifier, integer


def _fact(program: Program, premise: Json, kernel: str) -> str:
    fact = premise["fact"]
    if fact == "device_version":
        return f"{program.use('device_version')}()"
    if fact == "kernel_group_limit":
        return f"{program.use('kernel_limit')}({kernel})"
    limit = program.use("device_limit")
    if fact == "non_uniform_groups":
        query = "0x1065 /* CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT */"  # newer than 1.2's headers
        return f"({program.use('device_version')}() / 100 == 2 || {limit}({query}, 0))"
    query = {
        "device_group_limit": "CL_DEVICE_MAX_WORK_GROUP_SIZE",
        "device_side_limit": "CL_DEVICE_MAX_WORK_ITEM_SIZES",
    }[fact]
    return f"{limit}({query}, {int(premise.get('dimension', 0))})"


def write_premises(program: Program, step: Json) -> None:
    for premise in step["premises"]:
        fact = _fact(program, premise, identifier(step["args"]["kernel"]))
        program.add(f"ASSUME({fact} {RELATIONS[premise['relation']]} {integer(premise['value'])});")
