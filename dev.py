"""Run a command in this checkout's own environment, making or updating that first.

    python3 dev.py statesearch solve hanoi --pegs 4 examples/hanoi4b.txt
    python3 dev.py pytest

The environment is .venv, or the folder that STATESEARCH_VENV names. The package is installed
in place, and compiled again whenever a Cython or C source has changed. Any command but
`statesearch` also gets the development tools.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / os.environ.get("STATESEARCH_VENV", ".venv")
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def fingerprint() -> str:
    """Return a hash of all that an install in place does not follow by itself."""
    files = [ROOT / "pyproject.toml", ROOT / "setup.py"]
    for folder in ("statesearch", "plugins"):
        for suffix in ("pyx", "pxd", "pxi", "h"):
            files += sorted((ROOT / folder).rglob(f"*.{suffix}"))
    return hashlib.sha256(bytes(ROOT) + b"".join(map(Path.read_bytes, files))).hexdigest()


def install(with_tools: bool) -> None:
    """Bring the environment up to date."""
    stamp = ENVIRONMENT / "installed"
    wanted = fingerprint() + (" dev" if with_tools else "")
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"Installing statesearch into {ENVIRONMENT.name} ...", file=sys.stderr)
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    target = f"{ROOT}[dev]" if with_tools else str(ROOT)
    status = subprocess.call(
        [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--editable", target],
        env={**os.environ, "STATESEARCH_REQUIRE_NATIVE": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"},
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
    )
    if status:
        sys.exit("The install failed. It needs a C compiler and Python's header files.")
    stamp.write_text(wanted)


def main(command: list[str]) -> int:
    """Run the command, and return its exit code."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is how an older Python is told
        sys.exit("statesearch needs Python 3.11 or later.")
    if not command or command[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    install(with_tools=command[0] != "statesearch")
    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    program = shutil.which(command[0], path=path) or sys.exit(f"{command[0]}: no such command")
    with subprocess.Popen([program, *command[1:]], env={**os.environ, "PATH": path}) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle
        return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
