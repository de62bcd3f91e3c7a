"""Sorts, heaps and searches under partial orders and ties, where the algorithm shows."""

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import theme

WORLD = """
@dataclass(frozen=True)
class Crate:
    x: int
    y: int
    def __lt__(self, other):
        return $before

@dataclass(frozen=True)
class Tower:
    x: int
    y: int
    def __gt__(self, other):
        return $before

@total_ordering
@dataclass(frozen=True)
class Rank:
    x: int
    y: int
    def __lt__(self, other):
        return $before

def subset(x, y):
    return frozenset([x % 3, 3 + y % 2, y % 5])

def numbered(x, y):
    return x % 2, Crate(x, y)

def number(x, y):
    return [x % 3, float(x % 3), x % 3 == 1][y % 3]

make = $maker
"""

ORDERS = theme(
    parts=["items", "items", "item"],
    variables=["pile", "pile", "items", "item"],
    world=definitions(WORLD),
    literals=table(
        maker="Crate  Crate  Crate  Tower  Rank  subset  numbered  number",
        before="""
            self.x < other.x and self.y < other.y  self.x < other.x  self.x <= other.x
            (self.x - other.x) % 3 == 1  self.x + 1 < other.x
        """,
        length="2  3  4  5  7  9  20  70  150",
        item="make(0, 0)  make(1, 2)  make(2, 1)  make(5, 5)",
        items="""
            (make(2, 2), make(0, 3), make(1, 1))  (make(1, 0), make(1, 1))
            tuple(make(n * 3 % 7, n * 5 % 11) for n in range(7))
        """,
    ),
    expressions=table(
        item="""
            make($int, $int)  min($pile)  max($pile)  min($item, $item)  max($item, $item, $item)
            max($items, key=lambda item: (item,))  sorted($pile)[0]
        """,
        pile="""
            list($items)  [make(n * $int % 7, n * 5 % 11) for n in range($length)]  sorted($pile)
            [make(n // 3, (n + $int) % 4) for n in range($length)]  sorted($pile, reverse=$bool)
            sorted($items, key=lambda item: [item])  $pile[::-1]  $pile + [$item]
            heapq.nsmallest($small + 1, $pile)  heapq.nlargest($small + 1, $pile)
        """,
        items="tuple($pile[:9])  tuple(sorted($items))  (*$items[-8:], $item)",
        int="bisect_left($pile, $item)  bisect_right($items, $item)",
        bool="$item < $item  $item > $item  $items < $items  $pile > $pile",
        seen="tuple(sorted($pile))  tuple($pile)  $item  $int  $bool",
    ),
    statements=paragraphs("""
?items = $items

?pile.sort()

?pile.sort(reverse=True)

heapq.heapify(?pile)

heapq.heappush(?pile, $item)

insort(?pile, $item)

if len(?pile) > 1:
    out.append(heapq.heappop(?pile))

@@pile1 = $pile
heapq.heapify(@@pile1)
while len(@@pile1) > 2:
    out.append(heapq.heappop(@@pile1))

@@pile1 = []
for @item1 in $pile:
    heapq.heappush(@@pile1, @item1)
"""),
    snapshots={"pile": "tuple({})"},
)
