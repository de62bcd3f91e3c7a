"""Reading lists of moves as other programs print them."""

import re
from collections.abc import Iterable, Iterator

import statesearch
from bundled_hanoi.encoding import letters_of
from bundled_hanoi.problem import HanoiProblem

_LONGEST_LINE = 200
_MOST_LETTERED = 702  # pegs A to ZZ
_PEG = r"(?:the )?(?:(?:peg|rod|tower|pole|post|stack|pillar|source|destination) ?#?)*"
_AFTER_PEG = r"(?: (?:peg|rod|tower|pole|post|stack))?"
_MOVE = re.compile(
    r"(?:enter [a-z ]+: ?(?:\d+ )??)?"  # a prompt, with no line end after it
    r"(?:(?:step|move)? ?#?\d+ ?[.:] ?|step \d+ (?:- )?)?"
    r"(?:(?:mov(?:e|ed|ing)|take) ?:? ?)?(?:(?:the|a) (?=top|dis))?(?:top )?"
    r"(?:(?:dis[ck]|ring|plate) ?(?:#?(?P<disc>\d+)\b)? ?:? ?|(?P<number>\d+) (?!to |onto ))?"
    r"(?:(?:is )?move[ds]? )?(?:from:? )?"
    rf"{_PEG}(?P<source>\w+){_AFTER_PEG}"
    r"(?: ?(?:[-=]*>+|[-→⇒]) ?| (?:on)?to:? | )"
    rf"{_PEG}(?P<target>\w+){_AFTER_PEG}(?: dis[ck] (?P<disc_after>\d+))? ?[.;]?",
    re.ASCII,
)
_PUNCTUATION = str.maketrans("()[],'\"", "       ")
_THREE_PEGS = (
    "left source src start",
    "middle center centre auxiliary aux spare helper temp",
    "right destination dest target",
)


def read_moves(problem: HanoiProblem, lines: Iterable[str]) -> Iterator[str]:
    """Give the name of the move on each line. A line that is not understood is given as it is."""
    stacks, names = problem.encoding.stacks(problem.start), problem.peg_names
    pegs = _pegs_by_word(len(names), first=1)
    for made, line in enumerate(lines, 1):
        text = line.lower().translate(_PUNCTUATION) if len(line) <= _LONGEST_LINE else ""
        move = _MOVE.fullmatch(" ".join(text.split()))
        if move and made == 1 and "0" in move.group("source", "target"):
            pegs = _pegs_by_word(len(names), first=0)
        if not (move and move["source"] in pegs and move["target"] in pegs):
            yield line
            continue
        source, target = pegs[move["source"]], pegs[move["target"]]
        yield f"{names[source]} {names[target]}"  # the caller goes on only if it is legal
        stacks[target].append(stacks[source].pop())
        _check_disc(move, made, stacks[target][-1] + 1)


def _check_disc(move: re.Match[str], made: int, disc: int) -> None:
    """A bare number before the pegs may be either the disc or the number of the move."""
    named = move["disc"] or move["disc_after"] or move["number"]
    if named and int(named) != disc and not (move["number"] and int(named) == made):
        raise statesearch.InputError(
            f"move {made} names disc {named}, but the top disc on {move['source'].upper()}"
            f" is disc {disc} (disc 1 is the smallest)"
        )


def _pegs_by_word(count: int, first: int) -> dict[str, int]:
    pegs = {str(first + peg): peg for peg in range(count)}
    pegs |= {letters_of(peg).lower(): peg for peg in range(min(count, _MOST_LETTERED))}
    if count == len(_THREE_PEGS):
        pegs |= {word: peg for peg, words in enumerate(_THREE_PEGS) for word in words.split()}
    return pegs
