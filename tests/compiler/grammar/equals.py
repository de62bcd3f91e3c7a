"""Values that are equal but can be told apart, such as 0, False and -0.0, in sets and dicts."""

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import theme

WORLD = """
class Level(IntEnum):
    LOW, HIGH = 0, 1

class Spot(NamedTuple):
    x: object
    y: object = 0

@dataclass(frozen=True)
class Tagged:
    value: object
    tag: int = field(default=0, compare=False)

KNOWN = frozenset([$value, $value])

NAMES = {$value: 1, $value: 2}

def signs(number):
    return math.copysign(1, number.real), math.copysign(1, number.imag)
"""

EQUALS = theme(
    parts=["num", "num", "value", "bag"],
    variables=["num", "value", "bag", "set", "dict"],
    world=definitions(WORLD),
    literals=table(
        num="""
            0  0.0  -0.0  0.0  -0.0  False  0j  -0j  complex(0, -0.0)  complex(-0.0, 0)  1  1.0
            True  1+0j  -(1+0j)  complex(-1, 0)  -1  -1.0  1j  complex(-0.0, 1)  Level.LOW
            Level.HIGH
        """,
        value="""
            0  -0.0  1  1.0  (0, 0)  (0.0, 0)  (-0.0, 0)  (False, 0)  Spot(0)  Spot(-0.0)  Tagged(0)
            Tagged(0, 1)  Tagged(-0.0)  frozenset([0.0])  frozenset([-0.0])
        """,
        bag="frozenset()  frozenset([0.0])  frozenset([-0.0])  frozenset([1, 0j])  KNOWN",
    ),
    edge_literals=table(value="2**62  2.0**62  2**25 + 0j  2**25"),
    expressions=table(
        num="-$num  $num * $num  $num + $num  $num - $num  $num * 1j  $num if $bool else $num",
        value="""
            $num  $num  ($num, 0)  Spot($num)  Tagged($num, $small)  frozenset([$num])
            next(iter({$value}))  [*{$value: 0, $value: 1}][0]
        """,
        bag="""
            frozenset([$value])  frozenset($set)  $bag | {$value}  $bag - {$value}  $bag & $bag
            $bag ^ {$value}  frozenset($dict)  $bag.union([$value])
        """,
        set="{$value}  {$value, $value}  set($bag)  $set | $bag  {-each for each in [$num]}",
        dict="""
            {$value: $num}  {$value: $num, $value: $num}  dict.fromkeys([$value, $value], $num)
            $dict | $dict  {**NAMES, $value: $num}  dict(Counter([$value, $value]))
        """,
        int="NAMES.get($value, 0)  len($bag)  [$value, $value].count($value)",
        bool="$value in $bag  $value in $dict  $value == $value  $bag == $bag  $set <= $bag",
        seen="""
            $value  $bag  signs($num)  tuple($dict.items())  $dict.get($value)  $bool  $int
            max(signs(@num1) for @num1 in {$num})  sum(type(each) is int for each in $bag)
        """,
    ),
    statements=paragraphs("""
?num = $num

?bag = $bag

?set.add($value)

?set.discard($value)
?set.add($value)

?set &= $bag

?set.update([$value, $value])

?dict[$value] = $num

out.append(?dict.setdefault($value, $num))

out.append(?dict.pop($value, None))
?dict[$value] = $num
"""),
    snapshots={"set": "frozenset({})", "dict": "tuple({}.items())"},
)
