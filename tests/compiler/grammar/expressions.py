"""Expressions by type."""

from tests.compiler.grammar import table

# Hashable constants, which also make up the states.
LITERALS = table(
    int="0  1  2  3  4  5  7  -1  -2  -7  10  63  64  127  128  255  256  -129  1000  True  False",
    small="0  1  2  3",
    index="0  1  2  -1  -2  3  -4  9  -9",
    step="1  2  -1  -1  -2  3",
    divisor="1  2  3  5  7  -1  -2  -3  64",
    bool="True  False",
    float="0.0  -0.0  1.0  -1.0  0.5  1.5  2.5  -2.5  0.1  3.0  1e-09",
    num="1  1.0  True  1+0j  0  0.0  -0.0  False  0j  2  2.0",
    complex="0j  1j  -1j  1+0j  2+3j  -1-1j  0.5+1j",
    char="'a'  'b'  'c'  'A'  '#'  '.'  ' '  '7'",
    str="''  'a'  'ab'  'abc'  'a b'  '#..#'  'abcabca'  'abcabcab'  'Hello, World'  '120'",
    bytes=r"b''  b'a'  b'abc'  b'\x00\xff'  b'abcdefgh'",
    tup="()  (0,)  (1, 2)  (3, 1, 2)  (2, 2, 0, -1)  (1, True, 0)  (5, 4, 3, 2, 1, 0)",
    pair="(0, 0)  (0, 1)  (1, 0)  (2, 1)  (-1, 2)  (1, 1)",
    grid="()  ((),)  ((1, 2), (3, 4))  ((0,), (), (2, 1))  ((1, 0, 2), (0, 0, 1))",
    fset="frozenset()  frozenset({1})  frozenset({0, 8, 16})  frozenset({-1, -2, 3, 64})",
    cells="frozenset()  frozenset({(0, 0)})  frozenset({(0, 1), (1, 0), (2, 1)})",
    maybe="None  None  0  3",
    Point="Point(0, 0)  Point(1, 2)  Point(-3, 1)",
    Box="Box(0)  Box(2, (1, 2))  Box(-1, (0,), 'x')",
    Item="Item(0, 'a')  Item(3, '')",
    Vec="Vec(0, 0)  Vec(1, -2)",
    Color="Color.RED  Color.GREEN  Color.BLUE",
    Level="Level.LOW  Level.MID  Level.HIGH",
)

# Only some programs have these, since one of them may send a whole rule back to Python.
EDGE_LITERALS = table(
    int="""2**25  2**25 - 1  -2**25  -2**25 - 1  2**31  2**53 + 1  2**60  2**62 - 1  2**62  -2**62
        2**63 - 1  -2**63  2**64 + 1""",
    float="1e18  2.0**53  -1e300  5e-324",
    complex="2**25 + 1j  complex(-0.0, 0.0)  complex(1, -2**25)",
    char=r"'é'  'ß'  '█'  '😀'  '\x00'",
    str=r"'é'  'straße'  '█·█'  'a😀b'  'a\x00'  'ééééééé'",
    pair="(2**25, 0)  (-2**25 - 1, 2**25 - 1)  (True, 0)  (0, 2**62)",
    tup="(2**62, 2**62)  (2**64, -1)",
)

# The simplest expressions of the types that have no literal.
SEEDS = table(
    lst="list($tup)  [$int, $int]",
    set="set($tup)  {$int, $int}",
    dict="{$small: $int}  dict(enumerate($tup))",
    rows="[list(@tup1) for @tup1 in $grid]",
    iter="iter($tup)",
    seq="$tup  range($small)",
    fn="abs  lambda @int1: -@int1",
    deque="deque($tup)",
    counter="Counter($tup)",
    any="$int  $str  $tup  $num",
)

EXPRESSIONS = table(
    int="""
        $int + $int  $int - $int  $int * $int  $int // $divisor  $int % $divisor  -$int  +$int
        $int + $small  $int - 1  $int & $int  $int | $int  $int ^ $int  ~int($int)  $int << $small
        $int >> $small  1 << $int % 40  $int ** 2  abs($int)  min($int, $int)  max($int, $int, 0)
        $int if $bool else $int  $int or $int  $int and $int  $bool + $bool  $bool  int($float)
        round($float)  len($str)  len($tup)  len($lst)  len($fset)  len($dict)  len($cells)
        sum($iter)  sum($seq, $int)  sum($fset)  max($seq, default=$int)  min($fset, default=-1)
        min($seq, key=$fn, default=0)  max($iter, key=$fn, default=0)  next($iter, $int)
        ($tup + (1,))[$int % 2 - 1]  (?tup[$int % len(?tup)] if ?tup else 0)  $pair[$bool]
        (?lst[-1] if ?lst else 0)  $tup.count($int)  (?tup.index(?int) if ?int in ?tup else -1)
        $str.count($str)  $str.find($str)  $str.rfind($char)  $str.find($char, $index)  ord($char)
        $dict.get($int, $int)  sum($dict.values())  $counter[$int]  $fn($int)  $maybe or $int
        $int.bit_length()  $int.bit_count()  math.gcd($int, $int)  math.isqrt(abs($int))
        math.floor($float)  math.ceil($float)  math.comb($small + 3, $small)  math.prod($pair)
        pow($int, $small, 7)  int($complex.real)  int(str($int + 0))  sum($bytes)
        reduce(lambda @int1, @int2: $$int % 101, $seq, $int)  bisect_left(sorted($seq), $int)
        sum($$int for @int1 in $seq if $$bool)  sum($$int for @int1, @int2 in $cells)
        COSTS.get($pair, $int)  PLANE.get($complex, 0)  TABLE[$small][$index % 3]  WEIGHTS[$small]
        int(ARRAY[$small, $int % 3])  int(SIGNED[$int % 4 - 4])  ARRAY.shape[$small % 2]
        WORLD.score($int)  WORLD.area  fibonacci($int % 12)  digit_sum($int % 1000)
        distance($pair)  $Point.x  $Point[1]  $Point.norm  $Box.size  $Box.total()  $Item.weight
        $Vec.x  abs($Vec)  $Vec[$small]  $Color.value  $Level + $int  $Level  PRICES[$Color]
    """,
    small="$int % 4  len($tup) % 4  $int & 3",
    index="$int % 7 - 3",
    divisor="$int or 1",
    bool="""
        $int < $int  $int == $int  $int != $int  $int >= $int  $int <= $int < $int  not $any
        0 <= $int < 5  $int < $float  $num == $num  $any == $any  $any != $any  $str < $str
        $tup < $tup  $pair >= $pair  $lst == $lst  $lst <= $lst  $tup == $lst  $grid > $grid
        $bool and $bool  $bool or $bool  not $bool  $bool ^ $bool  $bool & $bool  bool($any)
        $int in $seq  $int not in $fset  $num in $tup  $num in $set  $int in $dict  $int in $iter
        $str in $str  $char in 'abc#'  $pair in $cells  $pair in WALLS  $complex in PLANE
        $fset <= $fset  $set < $fset  $set == $fset  $fset.isdisjoint($seq)  $dict == $dict
        $set.issuperset($tup)  ?maybe is None  ?maybe is not None  any($iter)  all($seq)
        all($$bool for @int1 in $seq)  any($$bool for @int1 in $fset)  isinstance($any, int)
        any($$bool for @char1 in $str)  isinstance($any, (tuple, str))  $str.startswith($str)
        $str.endswith(('a', 'c'))  $char.isupper()  $str.isdigit()  $str.isalpha()  $bytes < $bytes
        $Point == $pair  $Point in WALLS  $Box == $Box  $Box < $Box  $Item <= $Item  $Vec == $Vec
        $Vec in {$Vec, $Vec}  $Color is $Color  $Level > $int  bool(ARRAY[$small][0] > $small)
    """,
    float="""
        $float + $float  $float - $int  $float * $small  $int / $divisor  $float // $divisor
        $float % $divisor  -$float  abs($float)  float($int)  math.sqrt(abs($int))  abs($complex)
        math.hypot($int, $int)  $complex.imag  min($float, $float)  math.copysign(1, $float)
        round($float, 1)  math.dist($pair, $pair)  sum([$float, $float, $float])
    """,
    num="$int  $float  $complex  $bool  $num + $num  $num * $small  max($int, $float)  -$num",
    complex="""
        $complex + $complex  $complex - $int  $complex * 1j  $complex * -1j  -$complex
        $complex * $complex  complex($int, $int)  $complex.conjugate()  complex(*$pair)
    """,
    char="""
        ($str + 'z')[0]  ('z' + $str)[-1]  chr(97 + $int % 26)  MAZE[$small][$int % 5]
        max($str, default='a')  $char if $bool else $char
    """,
    str="""
        $str + $str  $str + $char  $char * $small  $str[$index:]  $str[:$index]  $str[::$step]
        $str[$index:$index:$step]  ?str[:?int] + $char + ?str[?int + 1:]  $str.upper()  $char
        $str.lower()  $str.strip()  $str.rstrip('a#')  $str.replace($char, $char)  str($int)
        $str.replace($str, $char, $small)  ''.join(sorted($str))  ''.join(reversed($str))
        $char.join(map(str, $seq))  ''.join($$char for @char1 in $str if $$bool)  $str.zfill(4)
        '-'.join($str.split())  $str.split($char)[-1]  $str.partition($char)[0]  $str.ljust(8)
        f'{?int}:{?str}'  f'{?int:03d}'  f'{?str!r}{?tup}'  '%d-%s' % ($int, $str)  bin($int)
        '{}/{}'.format($int, $char)  MAZE[$small]  $Color.name  $Box.label  $Item.name
    """,
    bytes="""
        $bytes + $bytes  $bytes[$index:]  $bytes[::$step]  $str.encode()
        bytes(@int1 % 256 for @int1 in $seq)
    """,
    tup="""
        ($int,)  ($int, $int, $int)  $tup + $tup  $pair * $small  $tup[$index:]  $tup[:$index]
        $tup[$index:$index:$step]  ?tup[:?int] + ($int,) + ?tup[?int + 1:]  (*$seq, $int)  $pair
        tuple($lst)  tuple($iter)  tuple(sorted($fset))  tuple($dict)  tuple($deque)  $Box.items
        tuple($$int for @int1 in $seq)  $tup or $tup  max($grid, key=len, default=())
        sum($grid, ())  tuple($bytes)  tuple(EDGES[$small])
    """,
    pair="""
        ($int, $int)  ($small, $small)  divmod($int, $divisor)  $pair[::-1]  MOVES[$small]
        (?pair[0] + $index, ?pair[1] + $index)  min($cells, default=(0, 0))  max($pair, $pair)
        tuple(map(operator.add, $pair, $pair))  tuple($Point)
    """,
    grid="""
        ($tup, $tup)  tuple(zip(*$grid))  tuple(map(tuple, $rows))  tuple(sorted($grid))
        tuple(zip($seq, $iter))  tuple(enumerate($seq, $small))  tuple($dict.items())
        tuple(combinations($tup[:4], $small))  tuple(permutations($tup[:3], 2))  $grid[::$step]
        tuple(product($pair, $tup[:2]))  tuple(pairwise($seq))  tuple(sorted($cells))
        tuple(zip_longest($seq, $seq, fillvalue=0))  tuple($counter.most_common(2))
        tuple(tuple(@iter1) for _, @iter1 in groupby($seq, $fn))
    """,
    lst="""
        []  [$int] * $small  list($iter)  $lst + $lst  $lst[:]  $lst[$index::$step]  $lst.copy()
        [$$int for @int1 in $seq if $$bool]  [$$int for @int1 in $pair for @int2 in $tup[:3]]
        sorted($seq)  sorted($set)  sorted($seq, key=$fn, reverse=$bool)  copy($lst)
        [*$seq, *$pair]  list($dict.values())  heapq.nsmallest(2, $seq)  $lst if $bool else $lst
    """,
    rows="[$lst, $lst]  [$lst] * 2  deepcopy($rows)  $rows[:]  deepcopy(TABLE)",
    seq="""
        $tup  $lst  $tup  $lst  range($index, $index, $step)  range($small + 1)  $dict.keys()
        $bytes  $deque
    """,
    iter="""
        ($$int for @int1 in $seq)  (@int1 for @int1 in $iter if $$bool)  map($fn, $seq)  iter($lst)
        filter($fn, $seq)  filter(None, $seq)  reversed($tup)  reversed($lst)  chain($seq, $iter)
        chain.from_iterable($grid)  islice($iter, $small)  accumulate($seq)  repeat($int, $small)
        islice(count($int), $small)  islice(cycle($tup), 5)  takewhile($fn, $seq)
        dropwhile($fn, $seq)  starmap(operator.sub, zip($seq, $seq))  countdown($small)
    """,
    fn="""
        lambda @int1: $$int  lambda @int1, @int2=$int: $$int  partial(operator.add, $int)
        partial(max, $int)  adder($int)  WORLD.score  operator.neg
    """,
    fset="""
        frozenset($seq)  frozenset($set)  $fset | {$int}  $fset - {$int}  $fset & $fset
        $fset ^ $set  $fset.union($seq)  $fset.difference($seq)  $fset.intersection($fset)
        frozenset(@int1 // 2 for @int1 in $fset)
    """,
    set="set()  set($fset)  $set | $fset  $set - $set  {$$int + 0 for @int1 in $seq}  $set.copy()",
    cells="""
        $cells | {$pair}  $cells - {$pair} | {$pair}  $cells & WALLS  frozenset(enumerate($seq))
        frozenset((@int2, -@int1) for @int1, @int2 in $cells if $$bool)
    """,
    dict="""
        {}  {$int: $int, $int: $int}  {@int1: $$int for @int1 in $seq}  dict(zip($seq, $seq))
        {**$dict, $int: $int}  $dict | $dict  $dict.copy()  dict.fromkeys($seq, $int)
        {@int2: @int1 for @int1, @int2 in $dict.items()}  dict($counter)
    """,
    deque="deque($seq)  deque($seq, maxlen=3)",
    counter="Counter($seq)  $counter + $counter  $counter - $counter",
    maybe="$int if $bool else None  $dict.get($int)  next($iter, None)",
    Point="""
        Point($int, $int)  Point(*$pair)  Point(y=$int, x=$int)  $Point._replace(x=$int)
        $Point + $Point  $Point.turned()  max($Point, $Point)
    """,
    Box="Box($int, $tup)  Box($int, label=$str)  replace($Box, size=$int)  $Box.add($int)",
    Item="Item($int, $str)  attrs.evolve($Item, weight=$int)  min($Item, $Item)",
    Vec="Vec($int, $int)  $Vec + $Vec  -$Vec  $int * $Vec  Vec.unit($bool)  $Vec or $Vec",
    Color="Color($int % 3 + 1)  $Color.following()  list(Color)[$small - 1]",
    Level="Level($int % 3)  max($Level, $Level)",
    any="""
        $int  $bool  $num  $str  $tup  $pair  $grid  $fset  $cells  $maybe  $bytes  $float  $Point
        $Box  $Item  $Vec  $Color  $Level  ($any, $any)  $any or $any  $any and $any
    """,
)

# These often raise.
RISKY = table(
    int="""
        $tup[$index]  $lst[$index]  $int // $small  $int % $small  $dict[$small]  $tup.index($int)
        min($seq)  next($iter)  int($str)  $maybe + 1  COSTS[$pair]  $bytes[$index]  1 << $index
        int(ARRAY[$index, $index])  $str.index($char)
    """,
    char="$str[$index]  MAZE[$index][$index]",
    float="$float / $small  math.sqrt($index)",
    any="$any < $any",
    Color="Color($small)",
)

# These depend on the order of a set, or keep NumPy's scalars. A compiler may refuse them.
DOUBTFUL = table(
    int="next(iter($fset), 0)  min($fset, key=$fn, default=0)  ($set | {0}).pop()",
    tup="tuple($fset)  tuple(sorted($set, key=$fn))",
    lst="list($set)  [$$int for @int1 in $fset]",
    seq="$fset  frozenset($set)",
    grid="tuple($cells)",
    float="sum(@int1 / 10 for @int1 in $fset)",
    any="(ARRAY[$small, 0],)  (SIGNED[$small] // 2,)  (ARRAY[$small][1] == $small,)",
)

# How a value that may change becomes part of a hashable result. None leaves it out.
SNAPSHOTS = {
    "lst": "tuple({})",
    "set": "frozenset({})",
    "dict": "tuple({}.items())",
    "counter": "tuple({}.items())",
    "rows": "tuple(map(tuple, {}))",
    "deque": "tuple({})",
    "iter": "tuple({})",
    "fn": "{}(2)",
    "hidden": None,
}
