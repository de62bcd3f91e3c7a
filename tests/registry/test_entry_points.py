"""Entry points are found exactly as the standard library finds them."""

import sys
import zipfile
from importlib import metadata

import pytest

from statesearch.registry.entry_points import entry_points

POINTS = (
    "[console_scripts]\na = b:c\n\n[statesearch]\r\n# off = x\n  one=pack.one:two.three [extra]\n"
)


def install(folder, record, text):
    (folder / record).mkdir(parents=True)
    name = record.rpartition(".")[0].partition("-")[0]
    (folder / record / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (folder / record / "entry_points.txt").write_text(text)


def found_by_the_library():
    return sorted((p.name, p.value) for p in metadata.entry_points(group="statesearch"))


@pytest.mark.parametrize("zipped", [False, True])
def test_the_same_entry_points_are_found_as_by_the_library(tmp_path, monkeypatch, zipped):
    install(tmp_path / "first", "my_pack-2.0.dist-info", POINTS)
    install(tmp_path / "second", "My.Pack-1.0.dist-info", "[statesearch]\nhidden = old\n")
    install(tmp_path / "second", "other.egg-info", "[statesearch]\nother = other")
    (tmp_path / "second" / "bare-1.0.egg-info").write_text("Name: bare\n")
    folders = [tmp_path / "first", tmp_path / "absent", tmp_path / "second"]
    if zipped:
        with zipfile.ZipFile(tmp_path / "app.zip", "w") as archive:
            archive.writestr("z-1.dist-info/METADATA", "Name: z\n")
            archive.writestr("z-1.dist-info/entry_points.txt", "[statesearch]\nz = z\n")
        folders.append(tmp_path / "app.zip")
    monkeypatch.setattr(sys, "path", [*map(str, folders), *sys.path])
    found = sorted(entry_points("statesearch"))
    assert found == found_by_the_library()
    assert {"one", "other"} <= dict(found).keys()
    assert ("z" in dict(found), "hidden" in dict(found)) == (zipped, False)
