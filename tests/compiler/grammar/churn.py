"""Loops that fill and empty containers, at either end and in the middle.

At small sizes the contents are compared. At large ones, what counts is the time and the memory.
"""

from dataclasses import replace

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import BRANCHES, theme

WORLD = """
SIZE = $size

TABLE = {n: n % 7 for n in range(SIZE)}

label = $labeller

@lru_cache(maxsize=2)
def block(n):
    return tuple(range(n, n + 300))

def chain_of(n):
    link = None
    for each in range(n):
        link = each, link
    return link
"""

STATEMENTS = """
for @int1 in range($count):
    ?dict[label(@int1)] = @int1

for @int1 in range($small, $count, $step):
    ?dict.pop(label(@int1), None)

for @hidden1 in list(?dict)[::$step]:
    del ?dict[@hidden1]

for @hidden1 in list(?dict)[::$step]:
    ?dict[@hidden1] = ?dict.pop(@hidden1) + 1

while len(?dict) > $small:
    ?dict.popitem()

for @int1 in range($count):
    ?dict[label(-1 - @int1)] = @int1
    ?dict.pop(label($small - @int1), None)

for @int1 in range(min(len(?dict), 30)):
    del ?dict[next(iter(?dict))]

for @int1 in range($count):
    ?dict[label(@int1)] = 0
    ?dict.clear()

for @int1 in range($count):
    ?deque.appendleft(@int1)

for @int1 in range($count):
    ?deque.append(@int1)
    if @int1 % $step == 0:
        ?deque.popleft()

for @int1 in range(len(?deque)):
    ?deque.appendleft(?deque.pop() + 1)

for @int1 in range($count):
    ?deque.rotate($small - 1)

for @int1 in range($count):
    ?deque.extendleft((@int1, 0))
    del ?deque[0]

while len(?deque) > $small:
    ?deque.popleft()

for @int1 in range($count):
    ?lst += [@int1]

for @int1 in range($count):
    ?lst.insert(len(?lst) - 1, @int1)

while len(?lst) > $small:
    del ?lst[-1]

while len(?lst) > 3:
    del ?lst[-2:]

for @int1 in range(len(?lst)):
    ?lst[@int1 : @int1 + 1] = [@int1 % 5]

for @int1 in range(min(len(?lst), 30)):
    ?lst.pop(0)

del ?lst[::$step]

for @int1 in range($count):
    heapq.heappush(?lst, @int1 * 7919 % 1009)
    if @int1 % $step == 0:
        heapq.heappop(?lst)

for @int1 in range($count):
    ?set.add(label(@int1))

for @int1 in range($small, $count, $step):
    ?set.discard(label(@int1))

for @int1 in range($count):
    ?set |= {label(@int1)}
    ?set -= {label(@int1 - $small)}

@hidden1 = ''
for @int1 in range($count):
    @hidden1 += 'ab'[@int1 % 2]
out.append((len(@hidden1), @hidden1.count('ba')))

@hidden1 = range($small, SIZE, $step)
out.append(sum(@int1 in @hidden1 for @int1 in range($count)))

out.append(sum(@int1 in TABLE.keys() for @int1 in range($count)))

out.append(sum(len(?dict.values()) + bool(?set) for @int1 in range($count)))

out.append(sum(next(reversed(?lst), 0) + next(iter(?deque), 0) for @int1 in range($count)))

out.append(sum(len({label(@int1), label(0)}) for @int1 in range($count)))

out.append(sum(block(@int1 + $int)[-1] for @int1 in range($count // 4)))

out.append(sum(len([@int1] * 500) for @int1 in range($count)))

out.append(chain_of($count + 1)[0])
"""

CHURN = theme(
    parts=["int"],
    variables=["dict", "deque", "lst", "set"],
    opening_variables=("dict", "deque", "lst", "set"),
    depths=(1,),
    world=definitions(WORLD),
    literals=table(
        size="3  9  17  40",
        step="1  2  3",
        labeller="int  int  str  float  lambda n: (n, 1)  lambda n: n << 32  lambda n: n * 1j",
    ),
    expressions=table(
        count="SIZE  SIZE + $small  SIZE // 2",
        dict="{}  {label(n): n for n in range($count)}  $dict.copy()  dict($dict)",
        deque="deque()  deque(range($count))  deque($lst)",
        lst="[]  list(range($count))  sorted($deque)  list($dict.values())",
        set="set()  {label(n) for n in range($count)}  set($dict)",
        seen="len($dict)  sum($deque)  label($int) in $dict  $dict == $dict  label($int) in $set",
    ),
    statements=paragraphs(STATEMENTS),
    compound=BRANCHES,
    snapshots={
        "dict": "tuple({}.items())",
        "deque": "tuple({})",
        "lst": "tuple({})",
        "set": "frozenset({})",
    },
)

SIZES = replace(
    CHURN,
    literals=CHURN.literals | table(size="20_000  60_000"),
    snapshots={
        "hidden": None,
        "dict": "(len({0}), *islice({0}.items(), 3))",
        "deque": "(len({0}), *islice({0}, 3))",
        "lst": "(len({0}), *{0}[-3:])",
        "set": "len({})",
    },
)
