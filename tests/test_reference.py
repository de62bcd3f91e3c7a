"""docs/api.md lists the members from their table. Run this file as a module to rewrite them."""

import re
from pathlib import Path

from statesearch.model.members import ANY_CHANGE, MEMBERS

PAGE = Path(__file__).parent.parent / "docs" / "api.md"
PARTS = {"start": "The start", "moves": "The moves", "goal": "The goal", ANY_CHANGE: "Anything"}


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def tables():
    """Give the heading and the rows of each table."""
    yield (
        "| Part | Member | Promise |",
        [(PARTS[p], f"`{n}`", r.promise) for p in PARTS for n, r in MEMBERS.items() if r.part == p],
    )
    yield "| Ability | Promise |", [(f"`{n}`", r.promise) for n, r in MEMBERS.items() if not r.part]
    dropped = {
        change: [name for name, row in MEMBERS.items() if change in row.dropped_by]
        for change in (*PARTS, *MEMBERS)
    }
    yield (
        "| What changes | What is dropped |",
        [(PARTS.get(c, f"`{c}`"), listed(names)) for c, names in dropped.items() if names],
    )


def rewritten(page):
    for heading, rows in tables():
        rule = "|---" * len(rows[0]) + "|"
        lines = [heading, rule, *(f"| {' | '.join(row)} |" for row in rows)]
        [old] = re.findall(rf"^{re.escape(heading)}\n(?:\|.*\n)*", page, re.MULTILINE)
        page = page.replace(old, "\n".join(lines) + "\n")
    return page


def members_of_run():
    """Return those that the page lists. A run's others are for the package alone."""
    section = PAGE.read_text("utf-8").partition("\n### The run\n")[2].partition("| Function |")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return set(re.findall(r"`(\w+)", " ".join(cells)))


def test_the_reference_page_agrees_with_the_table_of_members():
    page = PAGE.read_text("utf-8")
    assert page == rewritten(page)
    reserved = page.partition("The exceptions are")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", reserved)) == {n for n, r in MEMBERS.items() if r.is_reserved}


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text("utf-8")), "utf-8")
