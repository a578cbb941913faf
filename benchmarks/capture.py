"""Times ffmpeg's OpenCL filters with and without the capture layer. See docs/speed.md."""

from __future__ import annotations

import argparse
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

CLCANARY = Path(__file__).resolve().parent.parent / "build" / "clcanary"
FILTERS = (
    "format=rgba,hwupload,transpose_opencl,avgblur_opencl=1,sobel_opencl,hwdownload,format=rgba"
)


def seconds_of_ffmpeg(prefix: list[str], driver: str, size: str, frames: int) -> float:
    """By ffmpeg's own clock, which leaves out what `capture` does once the program has ended."""
    source = ["-f", "lavfi", "-i", f"testsrc2=size={size}", "-frames:v", str(frames)]
    device = ["-init_hw_device", "opencl=first", "-filter_hw_device", "first"]
    command = [
        "ffmpeg",
        "-nostdin",
        "-benchmark",
        *device,
        *source,
        "-vf",
        FILTERS,
        "-f",
        "null",
        "-",
    ]
    environment = {**os.environ, "OCL_ICD_VENDORS": driver}
    done = subprocess.run(
        [*prefix, *command], env=environment, capture_output=True, text=True, check=True
    )
    return float(re.findall(r"rtime=([\d.]+)s", done.stderr)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver", help="an .icd file")
    parser.add_argument("--size", default="320x240")
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    job = (options.driver, options.size, options.frames)
    seconds_of_ffmpeg([], *job)  # fills the driver's cache
    plain, captured = [], []
    for _ in range(options.rounds):
        plain.append(seconds_of_ffmpeg([], *job))
        with tempfile.TemporaryDirectory() as folder:
            captured.append(
                seconds_of_ffmpeg([str(CLCANARY), "capture", "--out", folder, "--"], *job)
            )
    # A shared machine drifts by more than the layer costs, so neighbouring runs are compared.
    costs = [beside / alone - 1 for alone, beside in zip(plain, captured)]
    print(f"fastest alone {min(plain):.2f} s, fastest captured {min(captured):.2f} s")
    print(f"pairs: median {statistics.median(costs):+.1%}, {min(costs):+.0%} to {max(costs):+.0%}")


if __name__ == "__main__":
    main()
