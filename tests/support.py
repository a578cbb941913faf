"""Runs the built executable as a user would."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jsonschema

from check_reproducers import COMPILE

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CLCANARY_BUILD", ROOT / "build")).resolve()
CLCANARY = BUILD / "clcanary"
FIXTURES = ROOT / "tests" / "fixtures"
VERDICTS = FIXTURES / "verdicts"
FULL_PATH = os.environ["PATH"]
POCL = "libpocl.so.2"
FINDINGS = {"fail", "crash", "timeout", "interrupted"}
RULE_AREAS = ("errors", "info", "data", "object", "language", "extension")
# A loaded machine must not turn a slow case into a timeout.
PATIENCE = ("--timeout", "120")


def environment(**changes):
    base = {name: value for name, value in os.environ.items() if not name.startswith("OCL_ICD")}
    base["POCL_CACHE_DIR"] = str(ROOT / "build" / "pocl-cache")
    # A sanitized worker must die of the driver's signal, as a plain one does.
    base["ASAN_OPTIONS"] = "handle_segv=0:handle_sigfpe=0:handle_abort=0:exitcode=99"
    base["UBSAN_OPTIONS"] = "exitcode=99"
    # A driver is not instrumented, so what looks like a race in it means nothing.
    base["TSAN_OPTIONS"] = f"{base['ASAN_OPTIONS']}:ignore_noninstrumented_modules=1"
    base["PATH"] = path_with()
    base.pop("PYTHONDONTWRITEBYTECODE", None)  # or every command would compile the package anew
    return {name: str(value) for name, value in {**base, **changes}.items() if value is not None}


@cache
def path_with(*programs):
    """Oclgrind's opinion and a debugger's of every injected fault would take most of the time."""
    folder = BUILD / "-".join(("test-path", *programs))
    folder.mkdir(exist_ok=True)
    for name in ("ld", "as", "cc", "sh", *programs):
        with suppress(FileExistsError):
            (folder / name).symlink_to(shutil.which(name))
    return str(folder)


def clcanary(*words, cwd=None, **variables):
    done = subprocess.run(
        [CLCANARY, *map(str, words)],
        capture_output=True,
        text=True,
        errors="replace",
        cwd=cwd,
        env=environment(**variables),
        timeout=280,
    )
    assert done.returncode in (0, 1, 2, 3, 125), done.stderr
    assert "Traceback" not in done.stderr
    return done


@dataclass
class Outcome:
    folder: Path
    process: subprocess.CompletedProcess

    def __post_init__(self):
        assert (self.folder / "results.json").exists(), self.process.stderr
        self.document = json.loads((self.folder / "results.json").read_text())
        self.results = {result["case"]: result for result in self.document["results"]}
        self.status = self.process.returncode

    @property
    def only(self):
        (result,) = self.document["results"]
        return result

    @property
    def findings(self):
        return {
            case: result for case, result in self.results.items() if result["status"] in FINDINGS
        }


def run(folder, *words, report=False, **variables):
    defaults = [] if "--timeout" in words else list(PATIENCE)
    defaults += [] if "--jobs" in words else ["--jobs", "1"]
    defaults += [] if report else ["--no-report"]
    return Outcome(folder, clcanary("run", *words, *defaults, "--out", folder, **variables))


def simulated_driver(folder, switches=""):
    """A copy of the test driver with these switches. See tests/driver/simulation.h."""
    folder.mkdir(parents=True, exist_ok=True)
    library = folder / "libsimulated.so"
    shutil.copy(BUILD / "tests" / "libsimulated_driver.so", library)
    set_switches(library, switches)
    return library


def set_switches(library, switches):
    Path(f"{library}.conf").write_text(switches)


@cache
def catalogue():
    return {case["id"]: case for case in json.loads(clcanary("list", "--json").stdout)}


def _written_in_c(is_by_rule):
    return sorted(
        case
        for case, about in catalogue().items()
        if about["file"].endswith(".c") and (case.partition("/")[0] in RULE_AREAS) == is_by_rule
    )


def builtin_cases():
    return sorted(case for case in catalogue() if case.startswith("builtin/"))


def c_cases():
    """The scenarios from public reports. The plain simulated driver passes them all."""
    return [case for case in _written_in_c(is_by_rule=False) if case not in builtin_cases()]


def rule_cases():
    """Those that go down the specification. PoCL's own faults show through the simulated driver."""
    return _written_in_c(is_by_rule=True)


@cache
def oclgrind_library():
    program = shutil.which("oclgrind")
    return (
        next(Path(program).parent.parent.glob("lib/oclgrind/*-icd.so"), None) if program else None
    )


@cache
def validator_of(schema_name):
    schema = ROOT / "reports" / "clcanary_reports" / "schemas" / f"{schema_name}.schema.json"
    return jsonschema.Draft202012Validator(json.loads(schema.read_text()))


def assert_valid(document, schema_name):
    validator_of(schema_name).validate(document)


def kernel_file(
    test="arg_out: 0 buffer int[2] 1 2",
    config="",
    body="out[get_global_id(0)] = get_global_id(0) + 1;",
    parameters="global int *out",
):
    return (
        f"/*!\n[config]\nkernel_name: k\nglobal_size: 2 0 0\n{config}\n[test]\n{test}\n!*/\n"
        f"kernel void k({parameters})\n{{\n    {body}\n}}\n"
    )


def ticket(results, case, folder, *options):
    """Writes a ticket, and returns what its reproducer is built as."""
    done = clcanary("ticket", results, case, *options, "--out", folder)
    assert done.returncode == 0, done.stderr
    subprocess.run(COMPILE, cwd=folder, check=True)
    return folder / "a.out"


def file_of_tests(*tests, config="", **kernel):
    """A kernel file whose tests are called a, b, c and so on."""
    named = (f"name: {name}\n{test}" for name, test in zip("abcdefgh", tests))
    return kernel_file("\n[test]\n".join(named), config, **kernel)
