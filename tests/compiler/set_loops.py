"""Seeded random loops over sets, aimed at the pass that decides where order cannot matter."""

import random
import re
from textwrap import indent

# A program keeps to one family of variables, so that its statements affect each other.
FAMILIES = [
    "n",
    "n m count",
    "n text pair",
    "n cells",
    "n table",
    "row",
    "n row alias",
    "n row rows push",
]
SOURCES = """
state; state; state; list(state); set(state); state - {2}; dict.fromkeys(state); sorted(state)
(z + 1 for z in state); [z % 3 for z in state]; (1, 2); row; cells; table; table.values(); range(2)
Counter(state).elements(); chain(state, row); map(abs, state); filter(None, state); rows[0]
"""
TERMS = """
x; x; x; x % 2; 1; 0; n; m; x * 0.1; x > 2; x * len(row); x * len(cells); x * len(table)
x * len(rows[0]); x * len(alias); alias[-1]; rows[0][-1]
"""
TESTS = "x > 2; x % 2; x == 1; n; n < x; x in cells; x % 2 in table; row; not m; x in row"
CHANGES = """
n += $; n -= $; n = $ - n; n *= $; n = $; n ^= $; n |= $; n = max(n, $); n = min($, n); m += $
m = $; n, m = m, n; n = n + $ if x else n; n = n or $; m = n; n = 1; m = True; n //= 2
text += str($)
row.append($); row += [$]; row = row + [$]; row = [$] + row; row.extend([$, 0]); row.insert(0, $)
row[0] = $; row = [$]; rows[0].append($); rows.append([$]); rows.append(row); alias.append($)
alias += [$]; alias = row; row[x % 2 - 1] += $; row.sort(); cells.add($); cells.discard($)
cells |= {$}; cells ^= {$}; cells = cells - {$}; cells &= {$, 1}; cells.update([$]); cells.clear()
table[x] = $; table[x % 2] = $; table[0] = 1; table.setdefault(x % 2, $); table.update({0: $})
table.pop($, 0); table = {**table, 0: $}; table |= {x: $}; table[x % 2] = table.get(x % 2, 0) + $
push(row, $); count($); pair = pair[1], $; pair += ($,); m = [0, 1, 2][x]
"""
EXITS = "break; break; continue; return 1; return $; return n"
RESULTS = """
n; n; n; m; text; pair
len(row); tuple(row); tuple(sorted(row)); row[-1]; sum(row); frozenset(cells)
tuple(table); table.get(0); table.get(1); tuple(sorted(table.items())); tuple(alias); tuple(rows[0])
tuple(rows[-1]); max(row); frozenset(row); row.count(1); len(cells); 0
"""
MODULE = """
from collections import Counter
from itertools import chain

STATES = [frozenset(numbers) for numbers in {states}]
HAS_KEY = {has_key}

def push(items, item, depth=1):
    return push(items, item, 0) if depth else items.append(item)

def rule(state):
    def count(more):
        nonlocal m
        m += more

    n, m, text, pair, row, cells, table = 0, 0, "", (0, 0), [0], {{1}}, {{}}
    alias, rows = {alias}, [{held}]
{body}
    return {results}
"""


def program(seed):
    """Return the source of a module with a `rule` and its `STATES`."""
    chance = random.Random(seed)

    unused = set(" ".join(FAMILIES).split()) - set(chance.choice(FAMILIES).split())

    def pick(table):
        choices = [part.strip() for part in re.split("[;\n]", table.strip())]
        return chance.choice([c for c in choices if unused.isdisjoint(re.findall(r"\w+", c))])

    def statement(depth):
        roll = chance.random()
        if depth and roll < 0.12:
            return loop(depth - 1)
        if depth and roll < 0.16:
            return f"try:\n{block(depth - 1)}\nexcept IndexError:\n{block(0)}"
        if roll < 0.45:
            body = pick(EXITS if chance.random() < 0.4 else CHANGES)
            return f"if {pick(TESTS)}: {body.replace('$', f'({pick(TERMS)})')}"
        return pick(CHANGES).replace("$", f"({pick(TERMS)})")

    def block(depth):
        return indent("\n".join(statement(depth) for _ in range(chance.choice([1, 1, 2]))), "    ")

    def loop(depth):
        head = chance.choice(["x in {}"] * 9 + ["m, x in enumerate({})", "x, m in zip({}, [5, 6])"])
        guard = "    if len(row) + len(rows[0]) + len(alias) > 50: raise ValueError\n"
        source = pick(SOURCES)
        return f"for {head.format(source)}:\n{guard * ('row' in source)}{block(depth)}"

    # The machine orders elements as it first meets them, so the first sets shuffle that order.
    states = [[n] for n in chance.sample(range(5), 5)]
    states += [chance.sample(range(5), size) for size in (0, 2, 2, 3, 3, 5)]
    return MODULE.format(
        states=states,
        has_key=seed % 2 == 0,
        alias=pick("row; [0]; [0]; row if state else []; [row][0]"),
        held=pick("row; [0]; [0]; [0]; alias"),
        body=indent("\n".join(loop(2) for _ in range(chance.choice([1, 1, 2]))), "    "),
        results=", ".join(pick(RESULTS) for _ in range(2)),
    )
