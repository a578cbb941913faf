"""The entry point that the clcanary executable starts for its report commands."""

import importlib.util
import os
import sys

# The executable takes FIRST_ANSWER off our status. Any other status is the interpreter's own, as
# the 1 of a Python that cannot start, which must not read as "a regression".
FIRST_ANSWER = 90
UNFIT_PYTHON = 94

if __name__ == "__main__":
    # An installed copy brings Jinja2 along. It comes last, so that the system's own is preferred.
    sys.path.append(os.path.join(os.path.dirname(__file__), "bundled"))
    if sys.version_info < (3, 9) or not importlib.util.find_spec("jinja2"):
        sys.stderr.write(
            "clcanary: reports need Python 3.9 or later with Jinja2, which "
            + sys.executable
            + " is not. Install Jinja2 there, or set CLCANARY_PYTHON to another interpreter.\n"
        )
        sys.exit(UNFIT_PYTHON)
    try:
        from clcanary_reports.cli import main
    except ImportError as error:
        sys.stderr.write("clcanary: " + sys.executable + " cannot load the reports' code: ")
        sys.stderr.write(ascii(error) + "\n")
        sys.exit(UNFIT_PYTHON)

    sys.exit(FIRST_ANSWER + main(sys.argv[1:]))
