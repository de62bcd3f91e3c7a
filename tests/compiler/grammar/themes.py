"""What the grammars with one aim share: a little arithmetic, branches and a loop.

One construct may send a whole rule to Python, so these programs are short and have little else.
Each grammar has a type `seen`, for hashable values that show what a program has done.
"""

from tests.compiler.grammar import Grammar, paragraphs, table

LITERALS = table(int="0  1  2  3  4  5  7", small="0  1  2  3", bool="True  False")
EXPRESSIONS = table(
    int="$int + $small  $int * 3 % 7  $int if $bool else $int",
    small="$int % 4",
    bool="$int % 2 == 0  $int < $int",
)
BRANCHES = paragraphs("""
if $bool:
    BLOCK

if $bool:
    BLOCK
else:
    BLOCK
""")
LOOP = "for @int1 in range($small):\n    LOOP"


def theme(*, literals, expressions, statements, snapshots, compound=(*BRANCHES, LOOP), **rest):
    """Return a grammar of these templates and the shared ones."""
    kinds = {**EXPRESSIONS, **expressions}
    return Grammar(
        literals=LITERALS | literals,
        expressions={kind: EXPRESSIONS.get(kind, []) + expressions.get(kind, []) for kind in kinds},
        simple=statements + ["out.append($seen)"] * (1 + len(statements) // 2),
        compound=list(compound),
        snapshots={"hidden": None, **snapshots},
        **rest,
    )
