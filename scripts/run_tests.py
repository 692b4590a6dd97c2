"""Run the tests with nothing installed but Python, on every core. Any arguments go to pytest."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv-test"
PYTHON = VENV / ("Scripts" if os.name == "nt" else "bin") / "python"
# A copy of pyproject.toml as it was at the last install.
INSTALLED = VENV / "installed.toml"


def main():
    if sys.version_info < (3, 10):  # noqa: UP036
        found = ".".join(map(str, sys.version_info[:2]))
        return f"The tests need Python 3.10 or later, and this is {found}."
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if not INSTALLED.exists() or INSTALLED.read_bytes() != wanted:
        print(f"Installing into {VENV.name}", flush=True)
        install = [
            PYTHON,
            "-m",
            "pip",
            "install",
            "-q",
            "--disable-pip-version-check",
            "-e",
            ".[test]",
        ]
        for command in ([sys.executable, "-m", "venv", "--clear", VENV], install):
            if subprocess.call(command, cwd=ROOT):
                return "The install failed; the cause is above."
        INSTALLED.write_bytes(wanted)
    return subprocess.call(
        [PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *sys.argv[1:]], cwd=ROOT
    )


if __name__ == "__main__":
    sys.exit(main())
