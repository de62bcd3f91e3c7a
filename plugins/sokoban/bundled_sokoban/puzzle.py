"""The puzzle: its options, and problems from text."""

import re
from collections.abc import Iterator
from functools import partial
from math import inf

import attrs

import statesearch
from bundled_sokoban import slc, sok
from bundled_sokoban.boards import Drawing, read_board, standard_text
from bundled_sokoban.level import State
from bundled_sokoban.lurd import read_steps
from bundled_sokoban.problem import Metric, score, sokoban_problem

MAX_TAGS, MAX_SQUARES = 2_000_000, 5_000_000
_RUN = re.compile("[(1-9]")


@attrs.frozen(kw_only=True)
class Sokoban:
    """Push every box onto a target, one box at a time, and never pull.

    The file has levels as text, SOK or SLC: # is a wall, @ the player, $ a box, . a target,
    * a box on a target and + the player on one. A step is left, up, right or down. A whole
    solution can be one line of LURD, such as "ullDR".
    """

    metric: Metric = statesearch.option("moves", help="Count every step, or only the pushes.")
    marks: str = statesearch.option("", help="What other marks stand for, as in 'W=# S=@ .=-'.")

    def read(self, source: statesearch.Source, /) -> statesearch.Cases[statesearch.Problem[State]]:
        parts, make = enumerate(self._drawings(source), 1), partial(sokoban_problem, self.metric)
        if cases := statesearch.Cases(source, parts, lambda part: read_board(source, *part), make):
            return cases
        raise source.error("there is no case (give a level, drawn with # @ $ . or --marks)")

    def read_solutions(self, source: statesearch.Source, /) -> list[statesearch.Source] | None:
        if not (tops := [lines[0] for _, lines, _ in self._drawings(source)]):
            return None
        cases, chosen = self.read(source), []
        for index, games in enumerate(sok.saved_games(source, tops)):
            order = list(games) or [source.part("", tops[index])]
            if len(games) > 1 and cases.is_good(index + 1):
                problem = cases[index]
                cost = {game: score(problem, read_steps(game.text))[0] for game in games}
                broken = [game for game in games if games[game] and cost[game] == inf]
                order = broken or sorted(games, key=cost.__getitem__)
            chosen.append(order[0])
        return chosen

    def totals(self, problem: statesearch.Problem[State], names: list[str], /) -> dict[str, int]:
        return {"pushes": score(problem, names)[1]}

    def example(self) -> statesearch.Problem[State]:
        return self.read(statesearch.Source(text="7#|#--.--#|#-$#$-#|#--@-.#|7#"))[0]

    def _drawings(self, source: statesearch.Source) -> Iterator[Drawing]:
        if not re.fullmatch(r"(?:\S=[-_#@+$*.](?:[ ,]+|$))*", self.marks):
            raise statesearch.InputError("marks must be like 'W=# S=@', with # @ + $ * . or -")
        marks = str.maketrans(dict(re.findall(r"(\S)=(.)", self.marks)))
        if max(map(source.lenient_text.count, "<;")) > MAX_TAGS:
            raise source.error(f"there are over {MAX_TAGS:,} tags or semicolons (split the file)")
        layout, size = slc if re.match(slc.OPENING, source.lenient_text) else sok, 0
        for drawn, lines, height in layout.drawings(source, marks):
            text = standard_text(drawn)
            size += max(len(drawn), len(text)) if _RUN.search(drawn) else 0
            if size > MAX_SQUARES:
                raise source.error(f"the levels with runs have over {MAX_SQUARES:,} squares")
            yield text, lines, height
