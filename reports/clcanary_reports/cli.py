"""The commands that the clcanary executable hands to Python."""

from __future__ import annotations

import argparse
import gc
import io
import json
import os
import signal
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NoReturn

from .comparison import Comparison, compare_runs
from .comparison_page import comparison_page
from .comparison_views import comparison_text
from .history import history_page
from .junit import junit_xml
from .loading import blaming_damaged_input, load_run
from .model import InputError, Run
from .output_files import refuse_to_overwrite, write_files
from .run_page import run_page
from .show import chosen_results, findings_text, result_text
from .terminal import complain, print_output
from .text import did_you_mean, one_line
from .ticket_bundle import choose_finding, write_ticket

WORSE, TROUBLE = 1, 2
RESULTS_HELP = "a results.json, or the folder of a run"


def _check_outputs(runs: list[Run], *named: Path | None) -> None:
    paths = [path for path in named if path]
    for path in paths:
        if any(
            name.lower().endswith((".json", ".jsonl"))
            for name in (path.name, os.path.realpath(path))
        ):
            raise InputError(
                f"{path}: this is the name of a result file, and none is ever overwritten"
            )
    refuse_to_overwrite(runs, paths)


def _since_baseline(path: str, run: Run) -> Comparison | None:
    """The run deserves its report even where its devices cannot be paired."""
    baseline = load_run(path)
    try:
        return compare_runs(baseline, run, [], as_baseline=True)
    except InputError as error:
        complain(f"the report leaves the baseline out: {error}")
        return None


def report(options: argparse.Namespace, runs: list[Run]) -> int:
    if not options.out and not options.junit:
        raise InputError("'report' needs --out FILE.html, --junit FILE.xml, or both")
    if not options.results and not options.absent:
        raise InputError("'report' needs RESULTS: " + RESULTS_HELP)
    runs += map(load_run, options.results)
    _check_outputs(runs, options.out, options.junit)
    said = [f"{run.path}: this run is unfinished." for run in runs if not run.complete]
    outputs = {}
    if options.out:
        is_single = len(runs) == 1 and not options.absent
        if options.baseline and not is_single:
            raise InputError("--baseline is for the report of one run")
        since = _since_baseline(options.baseline, runs[0]) if options.baseline else None
        page = run_page(runs[0], since) if is_single else history_page(runs, options.absent)
        outputs[options.out] = page.encode()
        said.append(f"Report: {options.out}")
    if options.junit:
        outputs[options.junit] = junit_xml(runs, options.absent).encode()
        said.append(f"JUnit: {options.junit}")
    write_files(outputs)
    if not options.quiet:
        print("\n".join(map(one_line, said)))
    return 0


def compare(options: argparse.Namespace, runs: list[Run]) -> int:
    runs += map(load_run, (options.old, options.new))
    comparison = compare_runs(runs[0], runs[1], options.pair, options.as_baseline)
    if options.out:
        _check_outputs(runs, options.out)
        write_files({options.out: comparison_page(comparison).encode()})
    if options.json:
        print(json.dumps(comparison.as_json(), indent=2))
    else:
        print(comparison_text(comparison))
        if options.out:
            print(one_line(f"Comparison: {options.out}"))
    return WORSE if comparison.is_worse else 0 if runs[1].complete else TROUBLE


def ticket(options: argparse.Namespace, runs: list[Run]) -> int:
    runs += map(load_run, (options.results, *options.history))
    device, result = choose_finding(runs[0], options.case, options.device, options.part)
    for path in write_ticket(runs[0], device, result, runs[1:], options.out):
        print(one_line(str(path)))
    return 0


def show(options: argparse.Namespace, runs: list[Run]) -> int:
    runs.append(run := load_run(options.results))
    if options.case is None:
        print(findings_text(run, options.device))
        return 0
    found = chosen_results(run, options.case, options.device)
    texts = [result_text(run, device, result) for device, result in found]
    print("\n\n".join(texts) or one_line(f"{options.case} was not run."))
    return 0


def check(options: argparse.Namespace, runs: list[Run]) -> int:
    runs.append(load_run(options.results))
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message may quote any word of the command line."""
        raise InputError(f"{message}. See '{self.prog} --help'.")


def _parser(command: str, description: str, *examples: str) -> argparse.ArgumentParser:
    return _Parser(
        prog=f"clcanary {command}",
        description=description,
        epilog="Examples:\n" + "\n".join(f"  clcanary {command} {example}" for example in examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )


def report_parser() -> argparse.ArgumentParser:
    parser = _parser(
        "report",
        "Render one run as a report, or many as one matrix by device and version.",
        "results.json --out report.html",
        "results/* --out matrix.html --junit junit.xml",
    )
    parser.add_argument("results", nargs="*", metavar="RESULTS", help=RESULTS_HELP)
    parser.add_argument("--out", type=Path, metavar="FILE.html", help="the page to write")
    parser.add_argument("--junit", type=Path, metavar="FILE.xml", help="JUnit XML to write")
    parser.add_argument(
        "--absent",
        action="append",
        default=[],
        metavar="TEXT",
        help="list a host that gave no results, and why",
    )
    parser.add_argument(
        "--baseline", metavar="RESULTS", help="an earlier run, against which findings are new"
    )
    parser.add_argument("--quiet", action="store_true", help="print only errors")
    return parser


def compare_parser() -> argparse.ArgumentParser:
    parser = _parser(
        "compare",
        "Show what changed between two runs. Exits with 1 for a regression or a lost result.",
        "results/before results/after",
        "old.json new.json --pair d0=d1 --out comparison.html",
    )
    parser.add_argument("old", metavar="OLD", help=RESULTS_HELP)
    parser.add_argument("new", metavar="NEW", help="the same, for the later run")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--out", type=Path, metavar="FILE.html", help="also write a page")
    parser.add_argument(
        "--pair",
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="compare these devices, each by id, name or driver version",
    )
    parser.add_argument(
        "--as-baseline", action="store_true", help="do not miss what NEW's own options left out"
    )
    return parser


def ticket_parser() -> argparse.ArgumentParser:
    parser = _parser(
        "ticket",
        "Write ticket.md, repro.c, kernel.cl, a report and their zip for one finding.",
        "results/new large-range/above-int32 --out ticket",
        "results/new local-memory/size-query --device pocl --history results/old --out ticket",
    )
    parser.add_argument("results", metavar="RESULTS", help=RESULTS_HELP)
    parser.add_argument("case", metavar="CASE", help="the id of the case")
    parser.add_argument("--device", metavar="TEXT", help="a device's id, or part of its name")
    parser.add_argument(
        "--part", metavar="NAME", help="a failing part, in place of the new one that does most harm"
    )
    parser.add_argument(
        "--history",
        action="append",
        default=[],
        metavar="RESULTS",
        help="another run, for the last good and first bad version",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder to write"
    )
    return parser


def show_parser() -> argparse.ArgumentParser:
    parser = _parser(
        "show",
        "Print every finding of a run, or all that is known of one case.",
        "results/new",
        "results/new large-range/above-int32 --device nvidia",
    )
    parser.add_argument("results", metavar="RESULTS", help=RESULTS_HELP)
    parser.add_argument("case", nargs="?", metavar="CASE", help="the id of a case")
    parser.add_argument("--device", metavar="TEXT", help="a device's id, or part of its name")
    return parser


def check_parser() -> argparse.ArgumentParser:
    parser = _parser("check", "Read a result file, and say what is wrong with it.")
    parser.add_argument("results")
    return parser


Handler = Callable[[argparse.Namespace, list[Run]], int]
COMMANDS: dict[str, tuple[Callable[[], argparse.ArgumentParser], Handler]] = {
    "report": (report_parser, report),
    "compare": (compare_parser, compare),
    "ticket": (ticket_parser, ticket),
    "show": (show_parser, show),
    "check": (check_parser, check),
}


def _parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    known = [
        word.strip("[],")
        for word in parser.format_help().split()
        if word.strip("[").startswith("--")
    ]
    for name in (word.partition("=")[0] for word in words if word.startswith("--")):
        if name not in known and name != "--":
            raise InputError(
                f"there is no option {name}.{did_you_mean(name, known)} See '{parser.prog} --help'."
            )
    return parser.parse_intermixed_args(words)


def _stop(number: int, _frame: object) -> NoReturn:
    # A Ctrl-C comes twice, from the terminal and from the executable. One must not cut short the
    # cleaning up after the other.
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _catch_stop_signals() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)


def _obey(words: list[str], runs: list[Run]) -> int:
    make_parser, handler = COMMANDS[words[0]]
    try:
        options = _parse(make_parser(), words[1:])
    except SystemExit:  # argparse has printed the help
        return 0
    with blaming_damaged_input(runs):
        return handler(options, runs)


def main(words: list[str]) -> int:
    gc.disable()  # results hold no cycles, and searching them for some doubles the time to load
    runs: list[Run] = []
    try:
        _catch_stop_signals()
        # Printed last, so that a reader who leaves early changes neither files nor status.
        with redirect_stdout(io.StringIO()) as output:
            status = _obey(words, runs)
        print_output(output.getvalue())
        return status
    except (InputError, OSError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        problem = "stopped"
    except Exception as error:
        problem = f"failed on {', '.join(run.path for run in runs)}: {error!r}. Please report this."
    complain(problem)
    return TROUBLE
