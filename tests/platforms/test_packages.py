"""Each way to install gives a whole clcanary, after the source and the build are gone."""

import os
import shutil
import sys

import pytest
from platform_tools import QUICK_CASE, ROOT, call, load


def copy_of_checkout(folder):
    listed = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """A folder with an install prefix and CPack's files."""
    source = copy_of_checkout(tmp_path_factory.mktemp("source"))
    folder = tmp_path_factory.mktemp("packages")
    call("cmake", "-B", "build", "-DBUILD_TESTING=OFF", cwd=source)
    call("cmake", "--build", "build", "--parallel", os.cpu_count(), cwd=source)
    call("cmake", "--install", "build", "--prefix", folder / "my préfix", cwd=source)
    call("cpack", "-B", folder, cwd=source / "build")
    shutil.rmtree(source)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a git URL, as `pip install git+...` builds it."""
    source = copy_of_checkout(tmp_path_factory.mktemp("source"))
    folder = tmp_path_factory.mktemp("wheel")
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    call("git", "init", "-q", cwd=source)
    call("git", "add", ".", cwd=source)
    call("git", *author, "commit", "-q", "--no-verify", "-m", "All", cwd=source)
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, f"git+file://{source}")
    shutil.rmtree(source)
    return next(folder.glob("clcanary-*.whl"))


@pytest.fixture(scope="module")
def bare_path(tmp_path_factory):
    """An environment whose python3 has no packages."""
    folder = tmp_path_factory.mktemp("python")
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    return {**os.environ, "PATH": f"{folder}/bin:{os.defpath}"}


def check_main_job(program, folder, environment):
    call(program, "run", QUICK_CASE, "--out", "run", cwd=folder, env=environment)
    assert [r["status"] for r in load(folder / "run")["results"]] == ["pass"]
    assert QUICK_CASE in (folder / "run/report.html").read_text(encoding="utf-8")
    call(program, "compare", "run", "run", cwd=folder, env=environment)


def check_every_command(program, folder, environment):
    def clcanary(*words, **options):
        return call(program, *words, cwd=folder, env=environment, **options)

    check_main_job(program, folder, environment)
    assert "pass" in clcanary("show", "run", QUICK_CASE)
    assert "Portable" in clcanary("devices")
    assert QUICK_CASE in clcanary("list")
    assert "CL_INVALID_VALUE" in clcanary("explain", "-30")
    assert "pocl" in clcanary("known", "list")
    clcanary("hunt", "--count", "2", "--seed", "1", "--out", "hunt")
    clcanary("report", "run", "hunt", "--out", "all.html")

    shutil.copytree(ROOT / "tests/application", folder, dirs_exist_ok=True)
    call("cc", "application.c", "-o", "application", "-lOpenCL", "-pthread", cwd=folder)
    clcanary("new", "kernels.cl", "--kernel", "roots", "--out", "roots.cl")
    drivers = ("--driver", "libpocl.so.2", "--reference", "libpocl.so.2")
    assert "No launch differs" in clcanary(
        "diagnose", *drivers, "--out", "why", "--", "./application", "once", "add"
    )
    assert (folder / "why/capture/add-1.cl").is_file()

    wrong = (
        "/*!\n[config]\n[test]\nkernel_name: k\nglobal_size: 1\narg_out: 0 buffer int[1] 2\n!*/\n"
    )
    (folder / "wrong.cl").write_text(wrong + "kernel void k(global int *out) { *out = 1; }\n")
    clcanary("run", "wrong.cl", "--no-evidence", "--out", "wrong", status=[1])
    clcanary("reduce", "wrong", "wrong", "--seconds", "1", "--out", "small.cl")
    clcanary("ticket", "wrong", "wrong", "--out", "ticket")
    assert "github.com/pocl" in (folder / "ticket/ticket.md").read_text(encoding="utf-8")


def test_the_static_binary_runs_alone(clcanary, tmp_path):
    alone = shutil.copy(clcanary, tmp_path)
    libraries = call("ldd", alone)
    assert "libuv" not in libraries
    assert "libjansson" not in libraries
    assert "No report was made" in call(alone, "run", QUICK_CASE, "--out", tmp_path / "run")
    assert load(tmp_path / "run")["complete"]


def test_install_prefix(packages, bare_path, tmp_path):
    check_main_job(packages / "my préfix/bin/clcanary", tmp_path, bare_path)


def test_archive(packages, bare_path, tmp_path):
    call("tar", "-xf", *packages.glob("*.tar.gz"), "--strip-components=1", cwd=tmp_path)
    check_main_job(tmp_path / "bin/clcanary", tmp_path, bare_path)
    assert (tmp_path / "lib/clcanary/libclcanary-capture.so").is_file()


def test_debian_package(packages, tmp_path):
    (package,) = packages.glob("*.deb")
    depends = call("dpkg-deb", "--field", package, "Depends")
    assert all(name in depends for name in ("libuv1", "libjansson4", "python3-jinja2"))
    call("dpkg-deb", "--extract", package, tmp_path)
    assert not (tmp_path / "usr/share/clcanary/bundled").exists()
    check_every_command(tmp_path / "usr/bin/clcanary", tmp_path, {**os.environ, "PATH": os.defpath})


def test_pip(wheel, bare_path, tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "env")
    call(tmp_path / "env/bin/pip", "install", wheel)
    check_every_command(tmp_path / "env/bin/clcanary", tmp_path, bare_path)


def test_pipx(wheel, bare_path, tmp_path):
    places = {f"PIPX_{name}": tmp_path / name for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    call(sys.executable, "-m", "pipx", "install", wheel, env={**os.environ, **places})
    check_main_job(places["PIPX_BIN_DIR"] / "clcanary", tmp_path, bare_path)
