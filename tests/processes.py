"""Watching processes that a test started, directly or through a driver."""

import subprocess
import time
from pathlib import Path

import support


def start_run(*words, jobs=1, **variables):
    return subprocess.Popen(
        [support.CLCANARY, "run", *map(str, words), *support.PATIENCE, "--jobs", str(jobs)],
        env=support.environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def recorded_ids(path):
    return path.read_text().split() if path.exists() else []


def is_alive(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_all_end(path):
    assert recorded_ids(path)
    wait_until(lambda: not any(map(is_alive, recorded_ids(path))))
