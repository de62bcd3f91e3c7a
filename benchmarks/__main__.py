"""Measure statesearch as users get it: installed from a wheel, in an environment of its own.

Each topic is a module with a function `measure` that yields rows. Needs Linux or macOS, a C
compiler, and the public data in ../shared/data. Run nothing else meanwhile.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import dev
from benchmarks.measuring import DATA, Row

TOPICS = (
    "core",
    "rules",
    "operations",
    "patterns",
    "claims",
    "audit",
    "questions",
    "engines",
    "meeting",
    "hanoi",
    "tiles",
    "anytime",
    "grid",
    "sokoban",
    "jobs",
    "jit",
    "replay",
    "play",
    "watch",
    "census",
    "inputs",
    "peers",
)
PAGE = dev.ROOT / "docs" / "performance.md"


def table(rows: list[Row]) -> str:
    """Return the rows as the manual shows them, without targets or verdicts."""
    lines = ["| Work | Measured |", "|---|---|", *(f"| {r.work} | {r.measured} |" for r in rows)]
    return "\n".join(lines) + "\n"


def run_topic(topic: str, write: bool) -> bool:
    """Print one topic's table, and say whether it met every target."""
    print(f"\n## {topic}\n\n| Work | Measured | Target | |\n|---|---|---|---|", flush=True)
    rows = []
    for row in import_module(f"benchmarks.{topic}").measure():
        print(row.markdown(), flush=True)
        rows.append(row)
    if write:
        section = re.compile(rf"(<!-- {topic} -->\n).*?(<!-- end -->)", re.DOTALL)
        page = PAGE.read_text(encoding="utf-8")
        PAGE.write_text(section.sub(lambda m: m[1] + table(rows) + m[2], page), encoding="utf-8")
    return all(row.met is not False for row in rows)


def main() -> int:
    """Run the chosen topics. Exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)}; by default all")
    parser.add_argument("--write", action="store_true", help="put the tables in the docs")
    arguments = parser.parse_args()
    if unknown := set(arguments.topics) - set(TOPICS):
        parser.error(f"there is no topic {unknown.pop()}")
    if not DATA.is_dir():
        print("skipped: the benchmarks read the public data in ../shared/data, which is absent")
        return 0
    environment = dev.ROOT / ".venv-benchmarks"
    if Path(sys.prefix) != environment:
        scripts = dev.install(environment, "benchmarks", in_place=False)
        # From another folder, and with the checkout last on the path, imports find the install.
        start = f"import sys, runpy; sys.path.append({str(dev.ROOT)!r});"
        start += "runpy.run_module('benchmarks', run_name='__main__')"
        with tempfile.TemporaryDirectory() as folder:
            path = f"{scripts}{os.pathsep}{os.environ['PATH']}"
            env = {**os.environ, "PATH": path, "STATESEARCH_CACHE": f"{folder}/cache"}
            for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "PYTHONPATH"):
                env.pop(name, None)
            command = [scripts / "python", "-c", start, *sys.argv[1:]]
            return subprocess.call(command, cwd=folder, env=env)
    verdicts = [run_topic(topic, arguments.write) for topic in arguments.topics or TOPICS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
