"""The Ansible playbook, on hosts that are all this machine."""

import json
import os
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from platform_tools import KERNELS, QUICK_CASE, ROOT, call, load


def play(folder, clcanary, hosts, *options, status):
    (folder / "hosts").mkdir(exist_ok=True)
    shared = {
        "ansible_connection": "local",
        "ansible_python_interpreter": sys.executable,
        "clcanary_remote_folder": str(folder / "hosts"),
        "clcanary_arguments": [QUICK_CASE],
    }
    (folder / "inventory.json").write_text(json.dumps({"all": {"vars": shared, "hosts": hosts}}))
    settings = json.dumps({"clcanary_local": str(clcanary), "clcanary_out": "the lab"})
    words = ("-i", "inventory.json", "-e", settings, *options, ROOT / "ansible/lab.yml")
    environment = {**os.environ, "PWD": str(folder), "ANSIBLE_HOME": str(folder / "ansible")}
    program = Path(sys.executable).with_name("ansible-playbook")
    return call(program, *words, cwd=folder, env=environment, status=[status])


@pytest.fixture(scope="module")
def lab(clcanary, drivers, tmp_path_factory):
    """The output folder of a lab in which most hosts have some trouble."""
    folder = tmp_path_factory.mktemp("lab")
    (folder / "a-file").touch()
    dying = {
        "clcanary_binary": str(Path(__file__).with_name("dying_host.sh")),
        "clcanary_arguments": [QUICK_CASE, str(KERNELS / "hangs.cl"), "--jobs", "1"],
        "clcanary_environment": {"REAL_CLCANARY": str(clcanary)},
    }
    gone = folder / "gone"
    hosts = {
        "pocl-host": {"clcanary_drivers": [str(drivers["pocl31"])]},
        "oclgrind-host": {"clcanary_drivers": [str(drivers["oclgrind"])]},
        "driverless-host": {"clcanary_environment": {"OCL_ICD_VENDORS": str(folder / "hosts")}},
        "binaryless-host": {"clcanary_binary": str(folder / "missing")},
        # Ansible calls a host unreachable where it cannot make its own folder.
        "down-host": {"ansible_remote_tmp": str(folder / "a-file/tmp")},
        "dying-host": dying,
        "dead-host": {
            **dying,
            "ansible_remote_tmp": str(gone / "tmp"),
            "clcanary_environment": {"REAL_CLCANARY": str(clcanary), "STAYS_DOWN": str(gone)},
        },
    }
    printed = play(folder, clcanary, hosts, "-e", "clcanary_restart_seconds=1", status=2)
    assert "No whole run from" in printed
    return folder / "the lab"


def test_each_host_runs_its_own_driver(lab):
    matrix = (lab / "matrix.html").read_text(encoding="utf-8")
    for host, platform in (
        ("pocl-host", "Portable Computing Language"),
        ("oclgrind-host", "Oclgrind"),
    ):
        run = load(lab / host)
        assert [device["platform"]["name"] for device in run["devices"]] == [platform]
        assert [result["status"] for result in run["results"]] == ["pass"]
        assert host in matrix


@pytest.mark.parametrize(
    "notice",
    [
        "down-host: down",
        "dead-host: went away during the run",
        "driverless-host: clcanary ended with status 3",
        "binaryless-host: Copy clcanary",
    ],
)
def test_a_host_without_results_is_shown(lab, notice):
    assert notice in (lab / "matrix.html").read_text(encoding="utf-8")


def test_a_host_that_died_names_its_last_case(lab):
    assert not (lab / "dying-host/results.json").exists()
    assert "dying-host" in (lab / "matrix.html").read_text(encoding="utf-8")
    cases = ElementTree.parse(lab / "junit.xml").iter("testcase")
    (last,) = (ElementTree.tostring(c) for c in cases if "hangs" in str(c.attrib))
    assert b"interrupted" in last


def test_a_healthy_lab_succeeds_and_is_not_overwritten(clcanary, tmp_path):
    hosts = {"chosen": {}, "left-out": {}}
    assert "Matrix:" in play(tmp_path, clcanary, hosts, "--limit", "chosen,localhost", status=0)
    assert "left-out" not in (tmp_path / "the lab/matrix.html").read_text(encoding="utf-8")
    assert not list((tmp_path / "hosts").iterdir())
    assert "never overwritten" in play(tmp_path, clcanary, hosts, status=2)


def test_bulk_data_comes_back_with_the_results(clcanary, drivers, tmp_path):
    listed = " ".join(map(str, range(2000)))
    kernel = (KERNELS / "differs.cl").read_text()
    (tmp_path / "long.cl").write_text(
        re.sub("arg_out.*", f"arg_out: 0 buffer int[2000] {listed}", kernel)
    )
    host = {
        "clcanary_drivers": [str(drivers["pocl31"])],
        "clcanary_arguments": [str(tmp_path / "long.cl")],
    }
    play(tmp_path, clcanary, {"host": host}, status=0)
    assert [path.stat().st_size for path in (tmp_path / "the lab/host/data").iterdir()] == [8000]


def test_hosts_hunt_with_seeds_of_their_own(clcanary, drivers, tmp_path):
    host = {"clcanary_drivers": [str(drivers["oclgrind"])], "clcanary_arguments": []}
    options = ("-e", "clcanary_hunt_seconds=0.5", "-e", "clcanary_hunt_seed=40")
    play(tmp_path, clcanary, {"first": host, "second": host}, *options, status=0)
    hunts = [load(tmp_path / "the lab" / name)["hunt"] for name in ("first", "second")]
    assert [hunt["seed"] for hunt in hunts] == [40, 41]
    total = sum(hunt["kernels"] for hunt in hunts)
    assert f"in {total} random kernels" in (tmp_path / "the lab/matrix.html").read_text("utf-8")
