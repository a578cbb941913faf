"""Reads results.json files and the journals of unfinished runs."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from . import runner
from .model import (
    FINDINGS,
    STATUSES,
    WITNESS_NAME,
    Accuracy,
    Case,
    Catch,
    Device,
    Effort,
    Hunt,
    InputError,
    Json,
    Result,
    Run,
)

FORMAT = 2
LARGEST_FILE = 1 << 30
SCHEMA = Path(__file__).parent / "schemas" / "results.schema.json"

SHARED_WITH_PARTS = (
    "case",
    "device",
    "steps",
    "attempts",
    "command",
    "boundary",
    "depends_on",
    "callbacks",
    "output",
    "output_dropped",
)

T = TypeVar("T")
TYPE_NAMES = {
    str: "text",
    int: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class Fields:
    """One JSON object, read with its place in the file at hand for errors."""

    def __init__(self, value: Any, place: str) -> None:
        if not isinstance(value, dict):
            raise InputError(f"'{place.rstrip('.')}' must be an object")
        self.raw: Json = value
        self.place = place

    def required(self, key: str, kind: type[T]) -> T:
        if self.raw.get(key) is None:
            raise InputError(f"the field '{self.place}{key}' is missing")
        return self.optional(key, kind)

    def optional(self, key: str, kind: type[T]) -> T:
        value = self.raw.get(key)
        if value is None:
            return kind()
        if not isinstance(value, kind):
            raise InputError(f"the field '{self.place}{key}' must be {TYPE_NAMES[kind]}")
        return value

    def text(self, key: str) -> str:
        return self.optional(key, str)

    def real(self, key: str) -> float:
        value = self.raw.get(key)
        return value if isinstance(value, float) else self.required(key, int)

    def child(self, key: str) -> Fields:
        return Fields(self.optional(key, dict), f"{self.place}{key}.")

    def children(self, key: str) -> Iterator[Fields]:
        for index, item in enumerate(self.optional(key, list)):
            yield Fields(item, f"{self.place}{key}[{index}].")


def _device(fields: Fields) -> Device:
    return Device(
        id=fields.required("id", str),
        name=fields.text("name").strip(),
        platform=fields.child("platform").text("name").strip(),
        version=fields.text("version"),
        driver_version=fields.text("driver_version"),
        type=fields.text("type"),
        limits=fields.optional("limits", dict),
        extensions=fields.optional("extensions", list),
        raw=fields.raw,
    )


def _kind(fields: Fields, status: str) -> str:
    """A user's script may have edited `status` or `violates_spec`, so those have the last word."""
    if status not in FINDINGS:
        return "error" if status == "error" else ""
    if fields.optional("violates_spec", bool):
        return "violation"
    return fields.text("kind") if fields.text("kind") not in ("", "violation") else "robustness"


def _verdict(fields: Fields, code_names: Json) -> Result:
    status = fields.required("status", str)
    if status not in STATUSES:
        raise InputError(f"the field '{fields.place}status' holds the unknown status '{status}'")
    error = fields.child("error")
    return Result(
        case=fields.required("case", str),
        device=fields.required("device", str),
        status=status,
        violates_spec=fields.optional("violates_spec", bool),
        harm=fields.text("harm") if status in FINDINGS else "",
        kind=_kind(fields, status),
        message=fields.text("message"),
        rule=fields.text("rule"),
        code=error.required("code", int) if error.raw else None,
        code_name=error.text("name"),
        signal=fields.text("signal"),
        known_issue=fields.text("known_issue"),
        flaky=fields.optional("flaky", bool),
        observed=fields.optional("observed", dict),
        raw=fields.raw,
        code_names=code_names,
    )


def _evidence_on_part(whole: Json, part: Json) -> Json:
    evidence: Json = whole.get("evidence", {})
    # The name counts too: two parts may crash with the same words, and in different places.
    speaks_for_the_whole = whole.get("message") == f"{part['name']}: {part.get('message', '')}"
    if speaks_for_the_whole and not ("opt_disable" in part or "oclgrind" in part):
        return evidence
    own = {}
    if speaks_for_the_whole and "backtrace" in evidence:
        own["backtrace"] = evidence["backtrace"]
    if "switches" in evidence and "opt_disable" in part:
        own |= {"switches": evidence["switches"], "cured_by": part.get("cured_by", [])}
    if "opt_disable" in part:
        own["opt_disable"] = {"status": part["opt_disable"], "message": f"{part['opt_disable']}."}
    if "oclgrind" in evidence:
        own["oclgrind"] = {**evidence["oclgrind"], "verdict": part.get("oclgrind", "unjudged")}
    return own


def _part(whole: Fields, fields: Fields, code_names: Json) -> Result:
    """A part as a result of its own, with the steps and the output of the attempt that decided."""
    name = fields.required("name", str)
    attempts = (
        [attempt.raw for attempt in whole.children("attempts")] if "attempt" in fields.raw else []
    )
    attempt = next(iter(attempts[fields.optional("attempt", int) :]), {})
    raw = {
        **{key: whole.raw[key] for key in SHARED_WITH_PARTS if key in whole.raw},
        **{key: attempt[key] for key in ("steps", "output") if key in attempt},
        **fields.raw,
        "message": f"{name}: {fields.text('message')}",
        "evidence": _evidence_on_part(whole.raw, fields.raw),
    }
    witness = fields.text("witness")
    if witness and not WITNESS_NAME.fullmatch(witness):
        raise InputError(f"the field '{fields.place}witness' names no file in findings/")
    return replace(_verdict(Fields(raw, fields.place), code_names), part=name, witness=witness)


def _accuracy(fields: Fields) -> Accuracy:
    bound = fields.real("bound") if "bound" in fields.raw else None
    return Accuracy(fields.real("worst_ulps"), bound, fields.text("input"))


def _result(fields: Fields, code_names: Json) -> Result:
    accuracy = {each.text("function"): _accuracy(each) for each in fields.children("accuracy")}
    whole = replace(_verdict(fields, code_names), accuracy=accuracy)
    parts = [_part(fields, part, code_names) for part in fields.children("parts")]
    if whole.is_finding != any(part.is_finding for part in parts):
        return whole  # edited likewise, so its parts no longer speak for it
    return replace(whole, parts={part.part: part for part in parts})


def _case(fields: Fields) -> Case:
    texts = ("asks", "story", "source", "rule", "revision", "control_of")
    return Case(fields.required("id", str), **{key: fields.text(key) for key in texts})


def _hunt(fields: Fields) -> Hunt:
    counts = ("kernels", "failures", "unconfirmed", "left_out")
    efforts = {
        each.required("device", str): Effort(
            **{key: each.optional(key, int) for key in counts},
            seconds=each.real("seconds"),
            ended_early=each.text("ended_early"),
        )
        for each in fields.children("devices")
    }
    catches = {
        each.required("case", str): Catch(
            each.text("pattern"), each.optional("seen", int), each.optional("reduced", bool)
        )
        for each in fields.children("findings")
    }
    return Hunt(str(fields.raw.get("seed", "")), efforts, catches)


def _check_format(document: Any) -> None:
    if not isinstance(document, dict) or not isinstance(document.get("format"), int):
        raise InputError("not a clcanary result file: it has no 'format' number")
    if document["format"] > FORMAT:
        raise InputError(
            f"a newer clcanary wrote this file, in format {document['format']}. Update clcanary."
        )
    if document["format"] < 1:
        raise InputError(f"not a clcanary result file: there is no format {document['format']}")


def parse_run(document: Any, path: str) -> Run:
    _check_format(document)
    if document["format"] < FORMAT:
        document = runner.upgraded(document)
    top = Fields(document, "")
    top.required("devices", list)
    top.required("results", list)
    devices = [_device(fields) for fields in top.children("devices")]
    device_ids = {device.id for device in devices}
    cases = {case.id: case for case in map(_case, top.children("cases"))}
    results = {}
    for fields in top.children("results"):
        result = _result(fields, top.optional("codes", dict))
        if result.device not in device_ids:
            raise InputError(f"the field '{fields.place}device' names no listed device")
        if (result.device, result.case) in results:
            raise InputError(f"there are two results for {result.case} on {result.device}")
        results[result.device, result.case] = result
        if result.case not in cases:
            cases[result.case] = Case(result.case)
    return Run(
        path=path,
        label=top.text("label"),
        complete=top.required("complete", bool),
        host=top.optional("host", dict),
        drivers=[fields.raw for fields in top.children("drivers")],
        devices=devices,
        cases=dict(sorted(cases.items())),
        results=results,
        raw=document,
        hunt=_hunt(top.child("hunt")) if "hunt" in document else None,
    )


def _find_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    for name in ("results.json", "journal.jsonl"):
        if (path / name).exists():
            return path / name
    raise InputError(f"{path}: this folder holds no results.json")


def load_run(name: str) -> Run:
    path = _find_file(Path(name).expanduser())
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError("larger than the limit of 1 GiB")
        if path.suffix == ".jsonl":
            return parse_run(runner.results_of_journal(path), str(path))
        return parse_run(json.loads(path.read_bytes()), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}: not valid JSON, or cut short: {error.msg} (line {error.lineno})"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a JSON text file: {error}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _schema_complaint(run: Run) -> str | None:
    # Imported here, since it is slow and a sound file never needs it.
    import jsonschema

    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_bytes()))
    error = jsonschema.exceptions.best_match(validator.iter_errors(run.raw))
    return (
        f"{run.path}: the field '{error.json_path}' is wrong: {error.message:.200}"
        if error
        else None
    )


@contextmanager
def blaming_damaged_input(runs: list[Run]) -> Iterator[None]:
    """Loading checks the main fields only. Where a deeper one breaks a report, this names it."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        complaint = next(filter(None, map(_schema_complaint, runs)), None)
        if complaint:
            raise InputError(complaint) from error
        raise
