"""Print the oldest and the newest supported Python on this machine, unless it is this one."""

import os
import subprocess
import sys
from pathlib import Path

PYENV = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
folders = [*PYENV.glob("versions/*/bin"), *map(Path, os.get_exec_path())]
found = {sys.version_info.minor: None}
for minor in range(11, 30):
    for python in (folder / f"python3.{minor}" for folder in folders):
        if minor not in found and python.is_file():
            works = subprocess.run(
                [python, "-c", "import ensurepip"], capture_output=True, check=False
            )
            if works.returncode == 0:
                found[minor] = python
print(*filter(None, {found[min(found)], found[max(found)]}))
