"""A new plugin project, from the files in `template/`."""

import re
from pathlib import Path
from string import Template

import statesearch
from statesearch.errors import InputError
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.storage import write_file
from statesearch.support.text import brief

_TEMPLATE = Path(__file__).parent / "template"


def write_project(name: str, registry: Registry) -> Path:
    """Write the project for a puzzle into the folder `name`, which is new or empty."""
    puzzle, folder = name.lower(), Path(name)
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", puzzle) or len(name) > 50:
        raise InputError(
            f"{brief(name)} cannot name a puzzle: begin with a letter, and use at most 50"
            " letters and digits, with single hyphens between words"
        )
    if folder.is_symlink() or (folder.exists() and (not folder.is_dir() or any(folder.iterdir()))):
        raise InputError(f"{folder} already exists, and nothing is ever overwritten")
    if catalog_of(registry).is_outside("puzzle", puzzle):
        raise InputError(f"the name {puzzle} is already taken by a plugin (see statesearch list)")
    words = re.split("[-_]", puzzle)
    values = {
        "name": puzzle,
        "package": "_".join(["statesearch", *words]),
        "project": "-".join(["statesearch", *words]),
        "version": statesearch.__version__,
    }
    for template in sorted(_TEMPLATE.rglob("*.in")):
        relative = template.relative_to(_TEMPLATE).with_suffix("").as_posix()
        path = folder / relative.replace("PACKAGE", values["package"])
        path.parent.mkdir(parents=True, exist_ok=True)
        text = Template(template.read_text(encoding="utf-8")).substitute(values)
        write_file(path, text.encode())
    return folder
