"""How the scripts install packages, with stand-ins for apt and for waiting."""

import os
import subprocess

import support

LOCKED = "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 7 (unattended-upgr)"


def install(folder, failures, message):
    """Each of apt-get's commands fails so many times. Returns the process and the calls."""
    stand_ins = {
        "apt-get": f'echo "$1" >>calls; [ "$(grep -c "$1" calls)" -gt {failures} ] && exit 0\n'
        f'echo "{message}" >&2; exit 100',
        "dpkg-query": "exit 1",
        "id": "echo 0",
        "sleep": "exit 0",
    }
    for name, script in stand_ins.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    done = subprocess.run(
        ["bash", "-euc", '. "$0"; apt_install thing', support.ROOT / "scripts" / "common.sh"],
        cwd=folder,
        env={"PATH": f"{folder}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    return done, (folder / "calls").read_text().split()


def test_the_lock_is_waited_for_and_its_holder_named(tmp_path):
    done, calls = install(tmp_path, 2, LOCKED)
    assert (done.returncode, calls) == (0, ["update"] * 3 + ["install"] * 3)
    assert done.stderr.count("Waiting") == done.stderr.count("unattended-upgr") == 2


def test_another_failure_is_shown_at_once(tmp_path):
    done, calls = install(tmp_path, 9, "E: Unable to locate package thing")
    assert (done.returncode, calls) == (2, ["update", "install"])
    assert done.stderr.endswith("E: Unable to locate package thing\nCould not install: thing\n")
