"""Every operator, built-in and method on values of every type, whether or not that makes sense.

`python -m tests.compiler.operations` tries every pair of values, and the tests a sample.
"""

import random
import sys
import tempfile
import warnings
from functools import partial
from itertools import filterfalse, islice
from pathlib import Path

from tests.compiler.differential import WRONG, outcomes
from tests.compiler.generator import module_of

VALUES = """
0; 1; -1; 2; 97; True; False; None; 0.0; -0.0; 1.0; -2.5; math.inf; 1j; 1 + 0j; 2**62; -2**62; 2**70
''; 'a'; 'ab'; '1'; 'a b,a'; 'abcdefghé'; b''; b'ab'; bytearray(b'a'); range(3); range(0)
(); (1,); (1, 2); (1.0, 2); ('a', 'b'); ((1, 2), (3, 4)); ([1], 2); Pair(1, 2); Box(1); Box(1.0)
[]; [1]; [2, 1, 2]; ['a']; [[1], [0]]; [(1, 2)]; deque(); deque([1, 2]); Colour.RED; Level.ONE
set(); {1}; {8, 1, 0}; {1.0}; {'a', 1}; {(1, 2)}; frozenset(); frozenset([1, 2]); list({8, 1, 0})
{}; {1: 2}; {'a': [1], 1: 0}; Counter('aab'); defaultdict(int); {1: 2}.keys(); {1: 2}.items()
{1: 2}.values(); Fraction(1, 2); Fraction(1); WORLD_SET; dict.fromkeys({8, 1, 0}, 0)
"""
OPERATORS = "+ - * / // % & | ^ >>"
OF_ONE = """
-a; +a; ~a; not a; abs(a); len(a); bool(a); int(a); float(a); str(a); repr(a); f'{a}'; round(a)
list(a); tuple(a); set(a); frozenset(a); dict(a); deque(a); Counter(a); sorted(a); sum(a); min(a)
max(a); any(a); all(a); ord(a); chr(a); list(reversed(a)); list(enumerate(a)); list(zip(*a)); [*a]
{**a}; {a}; {a: 0}; copy(a); deepcopy(a); type(a); isinstance(a, int); isinstance(a, (tuple, set))
a.real; a.imag; a[::-1]; a[1:]; math.floor(a); math.sqrt(a); math.prod(a); heapify(a); heappop(a)
a.copy(); a.pop(); a.popleft(); a.popitem(); a.clear(); a.reverse(); a.sort(); a.split(); a.strip()
list(a.keys()); list(a.values()); list(a.items()); a.most_common(); list(a.elements()); a.total()
a.bit_count(); a.bit_length(); a.rotate(); a.union(); a.upper(); a.__len__(); list(pairwise(a))
list(accumulate(a)); list(chain.from_iterable(a)); list(permutations(a)); dict.fromkeys(a); Pair(*a)
[(k, list(g)) for k, g in groupby(a)]; next(iter(a)); min(*a); [x for x in a]; [y for x, y in a]
[z for x, *z in [a]]; sorted(a, key=str); max(a, key=bool); Pair._make(a); a.update(); a == a
list(filter(None, a)); complex(a); a.extendleft(()); a.update(a=1); [a.pop() for x in a]
"""
OF_TWO = """
a == b; a != b; a < b; a <= b; a > b; a >= b; a in b; a is b; a is not b; 1 if a == b else 0
1 if a < b else 0; a in (b, 5); a in [b] * 2; a in {b}; a[b]; a[b:]; a[:b]; a[::b]; divmod(a, b)
min(a, b); max(a, b); sorted([a, b]); sum([a, b]); sum(a, b); {a, b}; {a: 1, b: 2}; (a,) < (b,)
list(zip(a, b)); list(zip(a, b, strict=True)); list(product(a, b)); list(chain(a, b))
complex(a, b); list(islice(a, b)); list(enumerate(a, b)); list(combinations(a, b))
bisect_left(a, b); a in range(b % 9)
list(islice(range(a, b), 3)); list(islice(count(a), 2)); [a[i] for i in b]; heappush(a, b)
sorted(a, reverse=b); a.pop(b, 0); a.get(b, 0); a.insert(b, 7); a.index(b, 1); a.replace(b, 'x')
a.setdefault(b, 0); a.union(*b); list(compress(a, b)); min(a, default=b)
list(islice('abc', 0, a, b)); nsmallest(b, a); nlargest(b, a)
"""
METHODS = """
append appendleft extend extendleft add discard remove pop get setdefault update index rindex find
rfind count startswith endswith split strip lstrip rstrip join union intersection difference rotate
symmetric_difference issubset issuperset isdisjoint intersection_update difference_update
most_common symmetric_difference_update __contains__ __getitem__
"""
CHANGES = "a[b] = 7; a[0] = b; a[1:] = b; a[::2] = b; del a[b]; del a[b:]; del a[::b]; a[b] += 1"

MODULE = """
import math
from bisect import *
from collections import *
from copy import *
from dataclasses import dataclass
from enum import Enum, IntEnum
from fractions import Fraction
from heapq import *
from itertools import *

Pair = namedtuple("Pair", "x y")
Colour = Enum("Colour", "RED")
Level = IntEnum("Level", "ONE")
WORLD_SET = frozenset([8, 0, 1])

@dataclass(frozen=True, order=True)
class Box:
    x: int

def value(number):
{values}

def rule(state):
    (a, b), result = [value(number) for number in state[:2]], None
    try:
        {statement}
    except IndexError:
        return "index"
    except KeyError:
        return "key"
    except ValueError:
        return "value"
    except ZeroDivisionError:
        return "zero"
    return result, a if state[2] else None
"""


def parts(text):
    return [part.strip() for line in text.strip().splitlines() for part in line.split(";")]


def statements():
    """Return each statement, and how many values it takes."""
    of_two = [
        *parts(OF_TWO),
        *(f"a {operator} b" for operator in OPERATORS.split()),
        *(f"a.{method}(b)" for method in METHODS.split()),
    ]
    changes = [*parts(CHANGES), *(f"result = a; a {operator}= b" for operator in OPERATORS.split())]
    return {
        **{f"result = {expression}": 1 for expression in parts(OF_ONE)},
        **{f"result = {expression}": 2 for expression in of_two},
        **dict.fromkeys(changes, 2),
    }


def outcomes_of(statement, path, most=None):
    """Return the outcomes for values on which Python does the operation, and those for others.

    Take all values, or at most so many of each sort. Each outcome has the values as its state.
    """
    values = parts(VALUES)
    lines = [f"    if number == {n}: return {value}" for n, value in enumerate(values)]
    module = module_of(MODULE.format(values="\n".join(lines), statement=statement), path)
    # The machine cannot give back some values, so for those only the result is looked at.
    is_held = [
        not any(w in value for w in ("range", "default", "}.", "list(", "dict."))
        for value in values
    ]
    others = range(len(values) if statements()[statement] == 2 else 1)
    inputs = [(a, b, is_held[a]) for a in range(len(values)) for b in others]
    random.Random(statement).shuffle(inputs)
    is_done = partial(is_done_by, module.rule)
    with warnings.catch_warnings(action="ignore"):
        fitting = list(islice(filter(is_done, inputs), most))
        unfitting = list(islice(filterfalse(is_done, inputs), most))
        found = outcomes(module.rule, fitting + unfitting)
    found = [each._replace(state=[values[n] for n in each.state[:2]]) for each in found]
    return found[: len(fitting)], found[len(fitting) :]


def is_done_by(rule, state):
    """Tell whether the operation raises nothing, not even an error that the rule catches."""
    try:
        return isinstance(rule(state), tuple)
    except Exception:
        return False


def main():
    count = 0
    with tempfile.TemporaryDirectory() as folder:
        for number, statement in enumerate(statements()):
            done, failed = outcomes_of(statement, Path(folder, f"operation_{number}.py"))
            if wrong := [each for each in done + failed if each.kind == WRONG]:
                print(f"{statement}: {len(wrong)} wrong, as {wrong[0].state}: {wrong[0].detail}")
            count += len(wrong)
    sys.exit(count > 0)


if __name__ == "__main__":
    main()
