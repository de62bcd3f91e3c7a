"""Cached attributes and cached functions, whose values may be preassigned, stale or copied.

A rule must answer alike whatever was called before it. So an object that may outlive the rule has
its attribute read before it is copied and changed.
"""

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import theme

WORLD = """
@$mutable
class Cell:
    x: int
    @cached_property
    def total(self):
        return 10 * self.x + 1

@$frozen
class Node:
    x: int
    @cached_property
    def children(self):
        return Node(self.x + 1), Node(2 * self.x % 7)
    @cached_property
    def share(self):
        return 12 // (self.x - 2)
    @cached_property
    def weight(self):
        return sum(child.x for child in self.children)

def preset(x, total):
    new = Cell(x)
    new.total = total
    return new

def warm(cell):
    cell.total
    return cell

def stale(cell, copier=copy):
    new = copier(warm(cell))
    new.x += 1
    return new

def renewed(cell):
    new = warm(stale(cell))
    del new.total
    return new

CELLS = [Cell(0), $cell, Cell(2), $cell]

ROOT = Node(1)

class Board:
    def __init__(self, size):
        self.size = size
    @cached_property
    def squares(self):
        return [n * n for n in range(self.size)]

BOARD = Board(4)

RESIZED = Board(4)
RESIZED.squares
RESIZED.size = 9

@$memo
def boxed(n):
    return Node(n)

@$memo
def steps(n):
    return n if n < 2 else (steps(n - 1) + steps(n - 2)) % 7
"""

CACHES = theme(
    parts=["cell", "cell", "node"],
    variables=["cell", "cell", "node", "int"],
    world=definitions(WORLD),
    literals=table(
        mutable="""
            dataclass(unsafe_hash=True)  attrs.define(unsafe_hash=True)
            attrs.define(unsafe_hash=True, slots=False)
        """,
        frozen="dataclass(frozen=True)  attrs.frozen  attrs.frozen(slots=False)",
        memo="cache  lru_cache  lru_cache(0)  lru_cache(1)  lru_cache(maxsize=2, typed=True)",
        cell="Cell(0)  Cell(1)  Cell(1)  warm(Cell(1))  preset(1, 5)  stale(Cell(0))",
        node="Node(0)  Node(2)  Node(3)  ROOT",
    ),
    expressions=table(
        cell="""
            Cell($small)  Cell($cell.x + 1)  CELLS[$small]  CELLS[$small]  warm($cell)
            preset($small, $int)  $cell if $bool else $cell
        """,
        node="Node($small)  $node.children[$small % 2]  boxed($small)",
        int="""
            $cell.total  $cell.total  $cell.x  $node.weight  $node.x  BOARD.squares[$small]
            len(RESIZED.squares)  len(Board($small).squares)  steps($int % 9)  boxed($small).weight
        """,
        bool="$cell == $cell  $cell in {$cell, $cell}  $node in $node.children",
        seen="$int  $int  $cell.total  $bool  $node.children",
    ),
    doubtful=table(
        cell="copy($cell)  deepcopy($cell)  stale($cell)  stale($cell, deepcopy)  renewed($cell)",
        node="copy($node)  deepcopy($node)",
    ),
    statements=paragraphs("""
?cell = $cell

?node = $node

out.append(?node.children is ?node.children)

out.append(?node.share if ?node.x != 2 else None)

try:
    out.append($node.share)
except ZeroDivisionError:
    out.append('caught')

@@cell1 = Cell($small)
if $bool:
    out.append(@@cell1.total)
@@cell1.x += 1

@hidden1 = Cell($small)
if $bool:
    out.append(@hidden1.total)
@@cell1 = copy(@hidden1)
@@cell1.x += 1

@hidden1 = Board($small)
@hidden1.squares.append(7)
out.append(tuple(@hidden1.squares))

@hidden1 = boxed(0)
for @int1 in range($small):
    boxed(@int1 + 1)
out.append(@hidden1 is boxed(0))
"""),
    snapshots={"cell": "({0}.x, {0}.total)"},
)
