"""Set Neuron Lab up in .venv and start it. Needs nothing but Python 3.11 or later.

python run.py [--classroom] [--port N]    the app
python run.py test [pytest options]       the tests
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def install(requirements: str) -> None:
    """Install once, and again when a requirements file changes, so later starts work offline."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    receipt = VENV / f"installed-{requirements}"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing into .venv. The first time takes a minute or two.", flush=True)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        venv.create(VENV, clear=not PYTHON.exists(), with_pip=True, symlinks=not WINDOWS)
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if in_venv(*pip, "-r", requirements) != 0:
        sys.exit("The install failed; pip says why above. It needs an internet connection.")
    receipt.write_bytes(wanted)


def in_venv(*arguments: str) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT)


def hand_over(*arguments: str) -> int:
    """Become the command where the system allows, so that stopping this process stops it."""
    if not WINDOWS:
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), *arguments])
    return in_venv(*arguments)


def main() -> int:
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        return hand_over("-m", "pytest", *arguments[1:])
    install("requirements.txt")
    return hand_over("-m", "neurons.ui.cli", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit(f"Neuron Lab needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
