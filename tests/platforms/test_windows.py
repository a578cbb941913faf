"""The MinGW build, run under Wine on PoCL."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from platform_tools import CROSS, KERNELS, OPENCL_HEADERS, QUICK_CASE, ROOT, STRICT, call, load

COMPILER = ("x86_64-w64-mingw32-gcc", *STRICT, "-isystem", OPENCL_HEADERS)
VENDORS_KEY = r"HKLM\SOFTWARE\Khronos\OpenCL\Vendors"
AWKWARD_NAME = "Zoë's tests 日本"


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    """The command that runs a program in a new Windows 10."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(tmp_path_factory.mktemp("wine")))
        patch.setenv("WINEDEBUG", "-all")
        patch.setenv("WINEDLLOVERRIDES", "mscoree,mshtml=;winedbg.exe=d;winemenubuilder.exe=d")
        # Wine's services keep the output of the command that starts them open, so not a pipe.
        for words in (["wineserver", "--persistent"], ["wine", "winecfg", "-v", "win10"]):
            subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        yield "wine"
        call("wineserver", "--kill")
        call("wineserver", "--wait")
        shutil.rmtree(os.environ["WINEPREFIX"])


@pytest.fixture(scope="module")
def windows(wine, tmp_path_factory):
    """The command that runs clcanary.exe, alone in a folder with an awkward name."""
    call(ROOT / "scripts/cross", "windows", "-DCLCANARY_WERROR=ON")
    folder = tmp_path_factory.mktemp("program") / AWKWARD_NAME
    folder.mkdir()
    return (wine, shutil.copy(CROSS / "windows/clcanary.exe", folder))


@pytest.fixture(scope="module")
def dlls(windows, opencl_12_functions, tmp_path_factory):
    """The Windows path of each test driver, by name."""
    folder = tmp_path_factory.mktemp("drivers") / AWKWARD_NAME
    folder.mkdir()
    (folder / "functions.def").write_text("".join(f"FUNCTION({f})\n" for f in opencl_12_functions))
    source = Path(__file__).with_name("forwarding_driver.c")
    for name, options in {"first": [], "second": [], "crashing": ["-DCRASHES"]}.items():
        options += ["-shared", "-I", folder, f'-DPLATFORM_NAME="{name}"']
        call(*COMPILER, *options, source, "-o", folder / f"{name}.dll")
    (folder / "damaged.dll").write_text("not a library")
    return {path.stem: windows_path(path) for path in folder.glob("*.dll")}


@pytest.fixture
def register(wine):
    yield lambda library, value=0: call(
        wine, "reg", "add", VENDORS_KEY, "/v", library, "/t", "REG_DWORD", "/d", value, "/f"
    )
    call(wine, "reg", "delete", VENDORS_KEY, "/f")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def verdicts(run):
    return {r["case"]: (r["status"], r["violates_spec"], r["error"]) for r in run["results"]}


def platform_names(run):
    return [device["platform"]["name"] for device in run["devices"]]


def test_founding_cases_have_the_verdicts_of_linux(
    windows, founding_arguments, linux_run, tmp_path
):
    call(*windows, *founding_arguments, "--out", tmp_path, status=[1])
    assert load(tmp_path)["complete"]
    assert verdicts(load(tmp_path)) == verdicts(load(linux_run))


def test_a_run_goes_on_after_a_crash(windows, tmp_path):
    words = ("run", KERNELS / "crashes.cl", QUICK_CASE, "--jobs", 1, "--no-report")
    call(*windows, *words, "--out", tmp_path, status=[1])
    assert sorted(r["status"] for r in load(tmp_path)["results"]) == ["crash", "pass"]


def test_a_hang_is_a_timeout(windows, tmp_path):
    words = ("run", KERNELS / "hangs.cl", "--timeout", 6, "--no-report")
    call(*windows, *words, "--out", tmp_path, status=[1])
    assert [r["status"] for r in load(tmp_path)["results"]] == ["timeout"]


def test_paths_with_spaces_and_accents(windows, clcanary, tmp_path):
    kernel = shutil.copy(KERNELS / "differs.cl", tmp_path / f"{AWKWARD_NAME}.cl")
    out = tmp_path / AWKWARD_NAME / "résultats"
    words = ("run", windows_path(kernel), "--label", AWKWARD_NAME, "--no-report")
    printed = call(*windows, *words, "--out", windows_path(out), status=[1])
    assert windows_path(out) in printed
    assert load(out)["label"] == AWKWARD_NAME
    assert [r["status"] for r in load(out)["results"]] == ["fail"]
    call(clcanary, "report", out, "--out", tmp_path / "report.html")
    assert "Windows (Wine" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert load(out)["host"]["os_version"].startswith("10.0.")


def test_a_torn_journal_is_resumed(windows, tmp_path):
    call(*windows, "run", "work-group/square-*", "--jobs", 1, "--no-report", "--out", tmp_path)
    (tmp_path / "results.json").unlink()
    journal = tmp_path / "journal.jsonl"
    text = journal.read_bytes()
    journal.write_bytes(text[: text.rindex(b'{"result"') + 5])
    call(*windows, "run", "--resume", "--out", tmp_path, status=[1])
    assert [r["status"] for r in load(tmp_path)["results"]] == ["pass", "interrupted"]
    assert all(json.loads(line) for line in journal.read_bytes().splitlines())


def test_each_registered_driver_runs_alone(windows, dlls, register, tmp_path):
    for name in ("crashing", "damaged", "first"):
        register(dlls[name])
    register(dlls["second"], value=1)
    call(*windows, "run", QUICK_CASE, "--no-report", "--out", tmp_path, status=[1])
    run = load(tmp_path)
    drivers = {d["library"].rpartition("\\")[2]: d for d in run["drivers"]}
    assert {name: driver["status"] for name, driver in drivers.items()} == {
        "crashing.dll": "crash",
        "damaged.dll": "load_failed",
        "first.dll": "ok",
        "": "ok",
    }
    assert drivers["crashing.dll"]["signal"] == "EXCEPTION_ACCESS_VIOLATION"
    assert platform_names(run) == ["first", "Portable Computing Language"]
    assert [r["status"] for r in run["results"]] == ["pass", "pass"]


def test_a_named_driver_replaces_the_registered_ones(windows, dlls, register):
    register(dlls["first"])
    listed = json.loads(call(*windows, "devices", "--json", "--driver", dlls["second"]))
    assert platform_names(listed) == ["second"]


def test_no_other_driver_stands_in_for_a_named_one(windows, dlls):
    printed = call(*windows, "devices", "--driver", dlls["damaged"], status=[3])
    assert "does not load" in printed
    assert "Portable Computing Language" not in printed


def test_a_loader_is_opened_from_a_path_with_accents(windows, dlls):
    variables = {**os.environ, "CLCANARY_LOADER": dlls["first"]}
    printed = call(*windows, "devices", status=[3], env=variables)
    assert f"{dlls['first']} has no clGetPlatformIDs" in printed


def test_the_systems_reason_reads_as_part_of_our_sentence(windows):
    variables = {**os.environ, "CLCANARY_LOADER": "missing.dll"}
    printed = call(*windows, "devices", status=[3], env=variables)
    assert "no OpenCL loader: Module not found. Install one" in printed


def test_real_drivers_can_be_opened_as_on_windows(clcanary, drivers, tmp_path):
    for name, icd in drivers.items():
        direct = {"CLCANARY_DIRECT_DRIVER": icd.read_text().strip(), "OCL_ICD_VENDORS": tmp_path}
        words = ("run", QUICK_CASE, "--no-report", "--out", tmp_path / name)
        call(clcanary, *words, env={**os.environ, **direct})
        assert [r["status"] for r in load(tmp_path / name)["results"]] == ["pass"]
    assert platform_names(load(tmp_path / "oclgrind")) == ["Oclgrind"]


def test_reproducers_build_and_show_their_fault(
    windows, opencl_12_functions, reproducers, tmp_path
):
    exports = tmp_path / "OpenCL.def"
    exports.write_text("\n".join(["LIBRARY OpenCL.dll", "EXPORTS", *opencl_12_functions, ""]))
    call("x86_64-w64-mingw32-dlltool", "-d", exports, "-l", "libOpenCL.a", cwd=tmp_path)
    for case, source in reproducers.items():
        call(*COMPILER, source, "-L", tmp_path, "-lOpenCL", "-o", source.with_suffix(".exe"))
        if "differs" in case:
            printed = call(windows[0], source.with_suffix(".exe"), status=[1])
    assert "expected" in printed
