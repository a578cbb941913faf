"""Result files for tests, made by editing a real one."""

import json

import support

FIXTURE = support.FIXTURES / "format-1" / "results.json"
VIOLATION = "large-range/offset-overflows"
CRASH = "local-memory/far-over-limit-static"
WRONG_DATA = "barrier/strided-scan-then-tree-min-max"
PASS = "work-group/single-group-256"
SKIP = "work-group/above-kernel-limit"
HOSTILE = "<script>alert(1)</script> \"'& \x1b[2J\x00 */ ??/ ``` [a](b) ../../x \\ %s \u202e\n# b"


def real_run(known=True, **device):
    document = json.loads(FIXTURE.read_text())
    document["devices"][0].update(device)
    for result in document["results"] if not known else []:
        result["known_issue"] = None
    return document


def result_of(document, case):
    return next(result for result in document["results"] if result["case"] == case)


def with_result(document, case, **fields):
    result_of(document, case).update(fields)
    return document


def with_second_device(document, **device):
    document["devices"].append({**document["devices"][0], "id": "d1", **device})
    document["results"] += [{**result, "device": "d1"} for result in document["results"]]
    return document


def hostile_run():
    document = real_run(name=HOSTILE, driver_version=HOSTILE, known=False)
    document["label"] = document["devices"][0]["platform"]["name"] = HOSTILE
    for result in document["results"]:
        result.update(message=HOSTILE, output=HOSTILE)
    for case in document["cases"]:
        case.update(source=f"javascript:alert(1) https://example.org/{HOSTILE}", asks=HOSTILE)
    return document


def is_contained(old, new):
    """Whether `new` says all that `old` does. It may have more fields and further items."""
    if isinstance(old, dict):
        return all(key in new and is_contained(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(is_contained, old, new))
    return old == new
