"""Iterators that are endless, huge or bound to fail, of which only a few items are taken.

A `rising` iterator gives ever larger numbers for ever, so a search of it ends. A `stream` gives
any numbers, and `tuples` gives tuples of them, too many to list.
"""

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import BRANCHES, LOOP, theme

WORLD = """
def naturals(n):
    while True:
        yield n
        n += 1

def upward(n):
    yield n
    yield from upward(n + 1)

def doubling(n):
    yield n
    for later in doubling(n + 1):
        yield later + 1

def evens(n):
    yield 2 * n
    yield from odds(n)

def odds(n):
    yield 2 * n + 1
    yield from evens(n + 1)

def leaves(depth, n):
    if depth:
        yield from leaves(depth - 1, 2 * n)
        yield from leaves(depth - 1, 2 * n + 1)
    else:
        yield n

def words(size, begun=()):
    if len(begun) == size:
        yield begun
        return
    for letter in range(3):
        if letter not in begun[-1:]:
            yield from words(size, (*begun, letter))

def brittle(n):
    yield from range(n)
    raise ValueError(n)

def sinking(n):
    yield 12 // n
    yield from sinking(n - 1)

def logged(items, log):
    for item in items:
        log.append(item)
        yield item

def logged_down(n, log):
    log.append(n)
    yield n
    yield from logged_down(n - 1, log)
"""

LAZINESS = theme(
    parts=["int", "tup"],
    variables=["int", "int", "tup", "tup", "tup", "stream"],
    world=definitions(WORLD),
    literals=table(tup="(0,)  (1, 2)  (3, 1, 2)", many="12  14  30"),
    expressions=table(
        rising="""
            count($small)  count($small, 2)  naturals($small)  iter(range($small, 10**12))
            (2 * n for n in $rising)  filter(lambda n: n != 3, $rising)  accumulate(count(1))
            islice($rising, $small, None, 2)  dropwhile(lambda n: n < 3, $rising)  $recursive
            chain([-1], $rising)
        """,
        recursive="upward($small)  doubling($small)  evens($small)  leaves(40, 0)",
        stream="""
            $rising  $rising  cycle($tup)  repeat($int)  repeat($small, 10**12)  brittle($small + 2)
            sinking($small + 2)  (12 // (5 - n) for n in $rising)  map(sum, $tuples)  cycle($rising)
            ($$int for @int1 in $stream)  chain($tup, $stream)  accumulate($stream, max)
            chain.from_iterable($tuples)  logged($stream, out)  starmap(max, pairwise($stream))
            (key for key, _ in groupby($rising, lambda n: n // 2))  compress($stream, (1, 0, 1, 1))
            reversed(range(10**12))  (m for n in $rising for m in range(n + 1))
        """,
        tuples="""
            permutations(range($many))  permutations(range($many), 9)  product($tup, repeat=40)
            product(range($many), repeat=9)  combinations(range(60), $many)  words($many)
            combinations_with_replacement(range(40), $many)  enumerate($stream)  pairwise($stream)
            zip(range(10**12), $stream)  product(range(2000), range(2000), range($many))
            islice($tuples, $small, None)
        """,
        tup="""
            tuple(islice($stream, $small + 1))  next($tuples)[-3:]  (0, *islice($stream, 1, 4))
            (0, *takewhile(lambda n: n < 6, $rising))  tuple(n for _, n in zip($tup, $stream))
            tuple(n for n, _ in zip($stream, $tup))  list(islice($tuples, 4))[-1][-3:]
        """,
        int="""
            next($stream) % 9  next($stream, 0) % 9  next(n for n in $rising if n > 4) % 9
            sum(islice($stream, $small)) % 9
        """,
        bool="any(n > 4 for n in $rising)  all(n < 3 for n in $rising)  $small in count()",
        seen="$tup  $tup  $int  $bool  tuple(islice($tuples, $small))",
    ),
    doubtful=table(
        stream="""
            map(operator.add, $stream, $stream)  compress($stream, cycle([1, 0]))
            logged_down($small, out)
        """,
        tuples="zip($stream, $stream)  zip_longest($tup, $stream, fillvalue=0)",
    ),
    statements=paragraphs("""
?tup = $tup

@@int1, @@int2 = islice($stream, 2)

try:
    out.append($seen)
except (ValueError, ZeroDivisionError):
    out.append('caught')

try:
    @hidden1, @hidden2 = $stream
except (ValueError, ZeroDivisionError):
    out.append('too many')

@hidden1 = $stream
if $bool:
    out.append(next(@hidden1))
"""),
    compound=[
        *BRANCHES,
        LOOP,
        "for @int1 in $rising:\n    if @int1 > 4:\n        break\n    LOOP",
        "for @hidden1, @tup1 in enumerate($tuples):\n    if @hidden1 > 1:\n        break\n    LOOP",
    ],
    snapshots={"stream": "next({})"},
)
