"""A comparison's tables: a row per contender, or a row per depth or case."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean, median

from statesearch.costs.arithmetic import as_cost, format_cost
from statesearch.studies.compare.standings import Standings
from statesearch.support.text import counted, format_bytes, format_seconds
from statesearch.views.table import Cells

_HEADINGS = "engine solved cost optimal expanded generated search prepare states/s memory".split()  # noqa: SIM905


def _count(number: float) -> str:
    return f"{number:,.0f}"


def _mean(number: float) -> str:
    return f"{number:,.1f}"


# What a table by depth or case can show: the field of `Trial`, its words, and its format.
FIGURES: dict[str, tuple[str, Callable[[float], str] | None]] = {
    "expanded": ("states expanded", None),
    "generated": ("states generated", None),
    "seconds": ("search time", format_seconds),
    "cost": ("cost", lambda cost: f"{cost:,.10g}" if cost % 1 == 0 else f"{cost:,.2f}"),
    "length": ("number of moves", None),
    "reopened": ("number of reopenings", None),
    "largest_frontier": ("size of the largest frontier", None),
    "peak_bytes": ("peak memory", lambda size: format_bytes(round(size))),
}


def by_contender(standings: Standings, means: bool) -> tuple[Cells, list[str]]:
    """Return the cells and notes of the totals, or means, over the cases that all solved."""
    cells = [list(_HEADINGS), *(_totals(standings, label, means) for label in standings.runs)]
    if _is_shared(standings):
        cells = [row[:-1] for row in cells]
    if backends := _mixed_backends(standings):
        cells = [[*row, cell] for row, cell in zip(cells, ["backend", *backends], strict=True)]
    return cells, list(_notes_on_totals(standings, means))


def by_group(standings: Standings, by: str, field: str) -> tuple[Cells, list[str]]:
    """Return the cells and notes of one figure, with a row per "depth" or per "case"."""
    groups: dict[int | None, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for label, runs in standings.runs.items():
        for case in runs:
            groups[standings.depth(label, case) if by == "depth" else case][label].append(case)
    words, show = FIGURES[field]
    show = show or (_mean if by == "depth" else _count)
    cells = [[by, *["cases"] * (by == "depth"), *standings.runs]]
    for key, group in sorted(groups.items(), key=lambda item: (item[0] is None, item[0])):
        if key is not None and by == "case":
            head = [standings.names[key]]
        else:
            head = ["?" if key is None else str(key), _count(len(set().union(*group.values())))]
        row = (_cell(standings, label, group[label], field, show) for label in standings.runs)
        cells.append([*head, *row])
    notes = [f"Each figure is the {'mean ' * (by == 'depth')}{words}."]
    if None in groups:
        notes.append("The depth is ? where no run found a solution and proved it cheapest.")
    if any(cell.endswith("*") for row in cells[1:] for cell in row[1:]):
        notes.append("* marks a solution that is not proved cheapest.")
    if backends := _mixed_backends(standings):
        cells.append(["backend", *[""] * (by == "depth"), *backends])
    return cells, notes


def _cell(
    standings: Standings, label: str, cases: list[int], field: str, show: Callable[[float], str]
) -> str:
    """Give a mean only if every case was solved, as one over the easier cases would flatter."""
    solved = standings.solved[label].intersection(cases)
    if len(solved) < len(cases):
        return f"{len(solved)}/{len(cases)} solved" if len(cases) > 1 else "unsolved"
    figures = [f for case in cases if (f := standings.figure(label, case, field)) is not None]
    if not figures:
        return "-"
    trials = (trial for case in cases for trial in standings.runs[label][case])
    return show(fmean(figures)) + "*" * any(t.status == "solved" and not t.optimal for t in trials)


def _totals(standings: Standings, label: str, means: bool) -> list[str]:
    head = [label, f"{len(standings.solved[label])}/{len(standings.names)}"]
    if not (standings.solved[label] and standings.common):
        return head + ["-"] * (len(_HEADINGS) - len(head))
    cases = [standings.runs[label][case] for case in standings.common]
    trials = [trial for runs in cases for trial in runs]
    divisor, count = (len(cases), _mean) if means else (1, _count)
    expanded, generated, prepare = (
        sum(standings.figure(label, case, field) or 0 for case in standings.common) / divisor
        for field in ("expanded", "generated", "prepare_seconds")
    )
    times = [sum(t.seconds or 0 for t in repeat) / divisor for repeat in zip(*cases, strict=True)]
    search = format_seconds(median(times))
    if len(times) > 1:
        search += f" ±{(max(times) - min(times)) / 2 / median(times):.0%}"
    costs = [cost for runs in cases if (cost := as_cost(runs[0].cost)) is not None]
    peak = max(trial.peak_bytes or 0 for trial in trials)
    return [
        *head,
        "-" if not costs else f"{fmean(costs):,.2f}" if means else format_cost(sum(costs)),
        "yes" if all(t.optimal or t.status == "unsolvable" for t in trials) else "unproved",
        count(expanded),
        count(generated),
        search,
        format_seconds(prepare),
        _count(float(f"{expanded / median(times):.3g}")),
        format_bytes(peak) if peak else "-",
    ]


def _notes_on_totals(standings: Standings, means: bool) -> Iterator[str]:
    who = "every engine solved"
    if not all(standings.solved.values()):
        who += ", not counting any that solved none"
    common = f"{len(standings.common):,} of {counted(len(standings.names), 'case')}"
    if any(standings.solved.values()):
        yield f"{'Means' if means else 'Totals'} are over the {common} that {who}."
    unsolvable = {t.case for t in standings.trials if t.status == "unsolvable"}
    if uncosted := unsolvable.intersection(standings.common):
        yield f"The cost leaves out {counted(len(uncosted), 'case')} with no solution."
    if (repeats := max((trial.repeat for trial in standings.trials), default=1)) > 1:
        yield f"Figures are medians of {repeats} runs; ± is half their range."
    if _is_shared(standings):
        yield "The runs shared a process, so their memory was not measured."


def _is_shared(standings: Standings) -> bool:
    return {t.peak_bytes for t in standings.trials if t.status != "failed"} == {None}


def _mixed_backends(standings: Standings) -> list[str]:
    """Return a cell for each contender, or none if every run had the same backend."""
    used = [
        {t.backend for own in runs.values() for t in own if t.status != "failed"}
        for runs in standings.runs.values()
    ]
    return ["+".join(sorted(own)) or "-" for own in used] if len(set().union(*used)) > 1 else []
