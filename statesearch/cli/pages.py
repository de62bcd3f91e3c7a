"""Searching one case of a file, and writing a web page of its solution or of the search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from statesearch.cases.setup import Setup, case_in
from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.questions.trace import explore
from statesearch.result import Result, Status
from statesearch.runs.watcher import Watcher, unwatched
from statesearch.solving.engine_choice import check_engine
from statesearch.solving.solve import solve
from statesearch.support.storage import write_file
from statesearch.views.pages.replay.page import replay_page
from statesearch.views.pages.shared.document import page_file
from statesearch.views.pages.watch.page import watch_page


def write_replay(
    setup: Setup,
    source: Source,
    case: int,
    out: str,
    *,
    engine: str,
    backend: str,
    limits: Limits,
    watch: Watcher = unwatched,
) -> Result[Any]:
    """Return the case's result. The page is written to `out` only if the case is solved."""
    page = page_file(out, "replay")
    check_engine(engine, setup.registry)
    problems = setup.read(source)
    problem = case_in(source, problems, case)
    with watch(f"case {case}") as on_progress:
        result = solve(
            problem,
            engine,
            backend=backend,
            limits=limits,
            on_progress=on_progress,
            registry=setup.registry,
        )
    if result.status is Status.SOLVED:
        html = replay_page(problem, result, _title(setup, case, problems), setup.name)
        write_file(page, html.encode())
    return result


def write_watch(
    setup: Setup,
    source: Source,
    case: int,
    out: str,
    *,
    engines: Sequence[str],
    limits: Limits,
    watch: Watcher = unwatched,
) -> list[Result[Any]]:
    """Return each engine's result. The page is written to `out` however the searches end."""
    page = page_file(out, "page")
    if not engines:
        raise InputError("name at least one engine, as in --engines bfs,astar")
    for engine in engines:
        check_engine(engine, setup.registry)
    problems = setup.read(source)
    problem = case_in(source, problems, case)
    with watch(f"case {case}") as on_progress:
        searches = [explore(problem, one, limits, setup.registry, on_progress) for one in engines]
    write_file(page, watch_page(searches, _title(setup, case, problems)).encode())
    return [search.result for search in searches]


def _title(setup: Setup, case: int, problems: Sequence[object]) -> str:
    return setup.name.capitalize() + (f", case {case}" if len(problems) > 1 else "")
