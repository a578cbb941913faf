import ctypes.util
import itertools
import json
import os

import pytest
from hypothesis import settings

import support

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")
# For tests that import the reports' package, which the executable otherwise starts.
os.environ["CLCANARY_EXECUTABLE"] = str(support.CLCANARY)


@pytest.fixture(scope="session")
def pocl():
    """The simulated driver wraps PoCL, through a loader that only Linux has."""
    if not (
        support.BUILD / "tests" / "libsimulated_driver.so"
    ).exists() or not ctypes.util.find_library("pocl"):
        pytest.skip("needs Linux with PoCL")
    return support.POCL


@pytest.fixture
def driver(tmp_path, pocl):
    """Makes simulated drivers."""
    numbers = itertools.count()
    return lambda switches="": support.simulated_driver(
        tmp_path / f"driver{next(numbers)}", switches
    )


@pytest.fixture
def run(tmp_path):
    """Runs clcanary into a new folder."""
    numbers = itertools.count()
    return lambda *words, **options: support.run(
        tmp_path / f"run{next(numbers)}", *words, **options
    )


@pytest.fixture
def folder_of(tmp_path):
    """Writes kernel files that run in the order given."""

    def write(*texts):
        folder = tmp_path / "kernels"
        folder.mkdir()
        for number, text in enumerate(texts):
            (folder / f"{number:03}.cl").write_text(text)
        return folder

    return write


@pytest.fixture
def save(tmp_path):
    """Writes a JSON document to a new file."""
    numbers = itertools.count()

    def write(document, name=None):
        path = tmp_path / (name or f"file{next(numbers)}.json")
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(document, indent=1))
        return path

    return write


@pytest.fixture
def path_with_oclgrind():
    if not support.oclgrind_library():
        pytest.skip("needs Oclgrind")
    return support.path_with("oclgrind")
