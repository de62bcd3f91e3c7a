"""Programs that use all of the language and the library, with no particular aim."""

from tests.compiler.grammar import Grammar, expressions, statements, world

COMMON = ("int", "int", "tup", "str", "pair", "fset", "bool")
HASHABLE = [*COMMON, *(kind for kind in expressions.LITERALS if kind in expressions.EXPRESSIONS)]
MUTABLE = [*["lst", "lst", "lst", "set", "dict", "iter"] * 2, "rows", "deque", "counter"]

GENERAL = Grammar(
    parts=HASHABLE,
    variables=HASHABLE + MUTABLE,
    literals=expressions.LITERALS,
    expressions=expressions.EXPRESSIONS,
    simple=statements.SIMPLE,
    compound=statements.COMPOUND,
    world=world.DEFINITIONS,
    snapshots=expressions.SNAPSHOTS,
    seeds=expressions.SEEDS,
    edge_literals=expressions.EDGE_LITERALS,
    risky=expressions.RISKY,
    doubtful=expressions.DOUBTFUL,
    helper_results=COMMON,
    lengths=(2, 3, 5, 7),
    depths=(1, 2, 2, 3),
)
