"""For each case that goes down the specification, a fault of any_call.c that it catches.

Each module's FAULTS maps a case's id, or a glob, to the switches. A table of errors needs no entry.
"""

import importlib
import pkgutil
from fnmatch import fnmatch

FAULTS = {
    pattern: switches
    for module in pkgutil.iter_modules(__path__)
    for pattern, switches in importlib.import_module(f"{__name__}.{module.name}").FAULTS.items()
}


def fault_for(case):
    area, _, name = case.partition("/")
    listed = [switches for pattern, switches in FAULTS.items() if fnmatch(case, pattern)]
    return FAULTS.get(case) or next(iter(listed), f"miscodes={name}" if area == "errors" else None)
