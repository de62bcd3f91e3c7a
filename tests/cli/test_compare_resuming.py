"""Which rows of `compare --out` are kept, and which runs are made again."""

import json

import pytest

OTHER = "import statesearch\n@statesearch.hookimpl\ndef statesearch_register(registry): pass\n"


@pytest.fixture
def resume(cli, plugin, tmp_path):
    """Compare into one file, with a plugin that imports a module late, and return the rows."""
    (tmp_path / "strides.py").write_text("STEP = 1")
    file = plugin(f"""
        import sys
        sys.dont_write_bytecode = True
        def successors(self, number):
            import strides
            return [number + strides.STEP]
        Count.successors = successors
        sys.path.append({str(tmp_path)!r})""")

    def invoke(*more):
        options = ("--engines", "bfs", "--out", tmp_path / "runs.jsonl")
        done = cli("--plugin", file, *more, "compare", "count", *options, stdin="4")
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in (tmp_path / "runs.jsonl").read_text().splitlines()]

    return invoke


def test_a_run_is_made_again_when_its_code_changes_and_only_then(resume, tmp_path):
    rows = resume()
    (tmp_path / "other.py").write_text(OTHER)
    assert resume("--plugin", tmp_path / "other.py") == rows
    (tmp_path / "strides.py").write_text("STEP = 2")
    assert [row["cost"] for row in resume()] == [4, 2]
    assert len(resume()) == 2


def without_hashes(file):
    row = json.loads(file.read_text())
    file.write_text(
        json.dumps({k: row[k] for k in row.keys() - {"cases_hash", "code_hash"}}) + "\n"
    )


def test_a_row_that_records_no_code_is_kept_if_its_plugin_is_all_the_code(run, plugin, tmp_path):
    command = (
        "--plugin",
        plugin(),
        "compare",
        "count",
        "--engines",
        "bfs",
        "--out",
        tmp_path / "o",
    )
    run(*command, stdin="4")
    without_hashes(tmp_path / "o")
    (tmp_path / "other.py").write_text(OTHER)
    assert "with 1 of 1" in run("--plugin", tmp_path / "other.py", *command, stdin="4").stderr


def test_a_row_that_records_no_code_is_made_again_if_its_plugin_has_helpers(resume, tmp_path):
    resume()
    without_hashes(tmp_path / "runs.jsonl")
    (tmp_path / "strides.py").write_text("STEP = 2")
    assert [row["cost"] for row in resume()] == [4, 2]


def test_a_run_is_made_again_when_its_data_changes_and_only_then(resume, tmp_path):
    (tmp_path / "strides.py").write_text(f"STEP = int(open({str(tmp_path / 'step')!r}).read())")
    for step in "122":
        (tmp_path / "step").write_text(step)
        rows = resume()
    assert [row["cost"] for row in rows] == [4, 2]


def test_a_run_whose_process_was_lost_is_tried_again(resume, tmp_path):
    [row] = resume()
    lost = [row | {"status": "failed", "reason": why} for why in ("killed", "hung", "crashed")]
    (tmp_path / "runs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in lost))
    assert [row["status"] for row in resume()] == ["failed"] * 3 + ["solved"]
