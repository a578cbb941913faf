"""What each kind of result is called. Only a violation may sound like an accusation."""

from __future__ import annotations

from dataclasses import dataclass

from .model import Result, Run
from .text import plural


@dataclass(frozen=True)
class Kind:
    key: str
    label: str
    noun: str
    meaning: str


VIOLATION = Kind(
    "violation",
    "Violation",
    "violation",
    "The specification forbids this for the version that the device reports.",
)
ROBUSTNESS = Kind(
    "robustness",
    "Robustness",
    "robustness finding",
    "This is a robustness finding. No rule is claimed to forbid it, but a program would be better "
    "served by a clean result or an error code.",
)
SETUP = Kind(
    "setup",
    "Set-up",
    "set-up problem",
    "The driver could not do the simplest work, so the case's own question was not reached. The "
    "installation is the likely cause.",
)
ORDER = Kind(
    "order",
    "Depends on order",
    "order-dependent failure",
    "The case passes alone and fails after others in the same process, so earlier work leaves the "
    "driver in a bad state.",
)
EXPECTATION = Kind(
    "expectation",
    "Differs from the file",
    "unmet expectation",
    "The result differs from the file's expectation. No rule is shown to be broken, and the file "
    "may itself be wrong.",
)
UNCONFIRMED = Kind(
    "unconfirmed",
    "Unconfirmed",
    "unconfirmed finding",
    "A rule forbids this, but it was not seen steadily in a new process, so the driver is not "
    "accused. Run the case again by itself.",
)
UNCHECKED = Kind(
    "unchecked",
    "Kernel unchecked",
    "unchecked finding",
    "The file's rule forbids this if the kernel is valid, and nothing has shown that it is. The "
    "driver is accused only once Oclgrind runs the kernel cleanly and gives the expected result.",
)
INVALID_KERNEL = Kind(
    "invalid-kernel",
    "Faulty kernel",
    "faulty kernel",
    "Oclgrind finds a race, a stray access, an uninitialised value or invalid C in the kernel, so "
    "any result is allowed. The driver is not at fault.",
)
TIMEOUT = Kind(
    "timeout",
    "Timeout",
    "timeout",
    "The case passed its deadline. The specification sets no time limit, so this is a robustness "
    "finding.",
)
INTERRUPTED = Kind(
    "interrupted",
    "Interrupted",
    "interrupted case",
    "The run ended during this case. If nobody stopped it, the case may have taken the "
    "machine down.",
)
ERROR = Kind(
    "error", "Our error", "case error", "clcanary or the case's file is at fault, not the driver."
)
KINDS = (
    VIOLATION,
    SETUP,
    ROBUSTNESS,
    TIMEOUT,
    ORDER,
    UNCONFIRMED,
    UNCHECKED,
    EXPECTATION,
    INVALID_KERNEL,
    INTERRUPTED,
    ERROR,
)
_KINDS_BY_KEY = {kind.key: kind for kind in KINDS}

# A file that nobody has vetted may itself be at fault.
KINDS_OF_THE_DRIVER = (VIOLATION, ROBUSTNESS, TIMEOUT, ORDER, UNCONFIRMED, INTERRUPTED)

HARM_TITLES = {
    "wrong-data": "Wrong data",
    "crash": "Crashes",
    "hang": "Hangs",
    "valid-refused": "Correct calls refused",
    "wrong-answer": "Wrong codes or answers",
    "invalid-accepted": "Mistakes accepted",
}
# What the user's program would do.
HARM_MEANINGS = {
    "wrong-data": "A program would go on with wrong numbers, and no error.",
    "crash": "A program would die.",
    "hang": "A program would never return.",
    "valid-refused": "A program would get an error for a correct call or kernel.",
    "wrong-answer": "A program would get a wrong code, query result or time.",
    "invalid-accepted": "A program would get no error for its own mistake.",
}

STATUS_MEANINGS = {
    "pass": "did what the specification requires",
    "note": "the specification is loose here; the outcome is only recorded",
    "skip": "the device cannot host the case",
    "fail": "wrong data or a wrong code",
    "crash": "the process died",
    "timeout": "passed its deadline",
    "interrupted": "the run ended during the case",
    "error": "clcanary or the case's file is at fault",
    "not run": "the run ended before the case",
}
# Shapes, so that no status depends on colour.
MARKS = {
    "pass": "✓",
    "note": "○",
    "skip": "\N{EN DASH}",
    "fail": "✗",
    "crash": "▲",
    "timeout": "■",
    "interrupted": "◆",
    "error": "!",
    "not run": "·",
}
DEEDS = {
    "wrong-data": "gives wrong data",
    "crash": "crashes",
    "hang": "hangs",
    "valid-refused": "is refused",
    "wrong-answer": "gives a wrong answer",
    "invalid-accepted": "accepts an invalid call",
}


def kind_of(result: Result) -> Kind | None:
    """None for a result that needs nobody's attention."""
    return _KINDS_BY_KEY.get(result.kind)


def is_right_in_oclgrind(result: Result) -> bool:
    """Of a user's kernel: Oclgrind finds it valid, and gets what its file expects."""
    verdict = result.evidence.get("oclgrind", {}).get("verdict")
    return kind_of(result) is EXPECTATION and verdict == "clean"


def meaning_of(result: Result) -> str:
    """What a finding's kind says of who is at fault."""
    if is_right_in_oclgrind(result):
        return (
            "Oclgrind, a simulator that checks kernels, finds no fault in this one, and builds and "
            "runs it with the expected result. This driver does not."
        )
    return (kind_of(result) or ERROR).meaning


def sentence_for(run: Run, result: Result) -> str:
    return str(run.known_issues.get(result.known_issue, {}).get("summary") or result.message)


def workaround_for(run: Run, result: Result) -> str:
    """The known issue's, or else what cured it in this run. "" where there is none."""
    if recorded := run.known_issues.get(result.known_issue, {}).get("workaround"):
        return str(recorded)
    if kind_of(result) is INVALID_KERNEL:
        return ""
    ways = [f"set {setting}" for setting in result.evidence.get("cured_by", [])]
    if result.evidence.get("opt_disable", {}).get("status") == "pass":
        ways.append("build with -cl-opt-disable")
    sentence = ", or ".join(ways)
    return f"{sentence[0].upper()}{sentence[1:]}." if ways else ""


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def short_detail(result: Result) -> str:
    """What stands beside the status in a cell."""
    if result.code == 0:
        return "accepted"
    return result.signal or ("" if result.code is None else str(result.code))


def outcome(result: Result | None) -> str:
    if result is None:
        return "no result"
    detail = f"{result.code_name} {result.code}".strip() if result.code else short_detail(result)
    return f"{result.status} ({detail})" if detail else result.status


def outcomes_differ(results: list[Result | None]) -> bool:
    return len(set(map(outcome, results))) > 1


def tally(results: list[Result]) -> str:
    """As in '2 violations, 1 timeout'."""
    kinds = [kind_of(result) for result in results]
    return ", ".join(plural(kinds.count(kind), kind.noun) for kind in KINDS if kind in kinds)


def code_label(result: Result, code: int) -> str:
    name: str = result.code_names.get(str(code), "")
    return f"{name} ({code})" if name and code else name or str(code)


def attempts_sentence(result: Result) -> str:
    if result.witness:
        return (
            "It failed beside other functions, and then in a program of its own in a new process."
        )
    attempts = result.raw.get("attempts") or [result.raw]
    if result.part and attempts[result.raw.get("attempt", 0)].get("first_part"):
        return "It ran once, in a new process, after an earlier part had ended the first."
    repeats = [attempt for attempt in attempts if not attempt.get("first_part")]
    alone = sum(attempt.get("earlier_cases") == 0 for attempt in repeats)
    alike = sum(attempt["status"] == result.status for attempt in repeats)
    if result.part and not result.flaky:  # an attempt's status is that of its worst part
        alike = len(repeats)
    return (
        f"{alike} of {plural(len(repeats), 'attempt')} ended in '{result.status}'; "
        f"{alone} ran alone in a new process."
    )


def evidence_sentences(result: Result) -> list[str]:
    sentences = []
    if boundary := result.raw.get("boundary"):
        sentences.append(
            f"The result is {boundary['text']}." if result.is_finding else f"It {boundary['text']}."
        )
    if earlier := result.raw.get("depends_on"):
        sentences.append(f"It passes alone, and fails after {', '.join(earlier)}.")
    evidence = result.evidence
    if unoptimized := evidence.get("opt_disable"):
        if unoptimized["status"] == result.status:
            sentences.append("It also happens with -cl-opt-disable.")
        elif unoptimized["status"] in ("pass", "note"):
            sentences.append("It does not happen with -cl-opt-disable.")
        elif unoptimized["status"] != "skip":
            sentences.append(f"With -cl-opt-disable it goes otherwise: {unoptimized['message']}")
    cures = evidence.get("cured_by", [])
    sentences += [f"It does not happen with {setting}." for setting in cures]
    if idle := [setting for setting in evidence.get("switches", []) if setting not in cures]:
        sentences.append(f"These switches of the driver do not cure it: {', '.join(idle)}.")
    if oclgrind := evidence.get("oclgrind"):
        verdicts = {
            "clean": "finds the kernel clean, and gives the expected result.",
            "objects": "does not find the kernel clean, so check the kernel before the driver.",
            "differs": "reports no error in the kernel, but does not give the expected result.",
            "unjudged": f"could not judge the kernel: {oclgrind['message']}",
        }
        sentences.append(
            f"{oclgrind['version']}, with --data-races --uninitialized, "
            f"{verdicts[oclgrind['verdict']]}"
        )
    return sentences
