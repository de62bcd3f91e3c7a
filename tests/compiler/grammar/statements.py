"""Statements, one template to a paragraph. `out` is the list of what a function has observed.

Whatever can run in a loop bounds the size of what it stores, so that every program ends quickly.
"""

from tests.compiler.grammar import paragraphs

SIMPLE = """\
?int = $int % 1009
?int += $int % 100
?int -= $small
?int ^= $int & 255
?int *= $index
?int //= $divisor
?str = $str[:9]
?str += $char
?tup = $tup[:6]
?bool = $bool
?fset -= {$int}
?pair = ?pair[1], ?pair[0]
?maybe = $small if $bool else None
?Point += Point(1, $small)
?Vec += Vec($small, 1)
@@int1, @@int2 = $pair
@@int1, @@int2 = $Point
@@int1, *@@lst1 = $tup + $pair
*@@lst1, @@int1, @@int2 = *$seq, *$pair
(@@int1, @@int2), @@str1 = $pair, $str
@@lst1 = @@lst2 = $lst
@@lst1 = ?lst
?int, @@int1 = $small, ?int
if len(?lst) < 8: ?lst.append($int % 99)
if len(?lst) < 8: ?lst.insert($index, $small)
if len(?lst) < 8: ?lst.extend($tup[:2])
if len(?lst) < 8: ?lst += $tup[:2]
if len(?lst) < 8: ?lst[$index:$index] = $tup[:2]
if len(?lst) < 8: heapq.heappush(?lst, $small)
if ?lst: out.append(heapq.heappop(?lst))
if ?lst: out.append(?lst.pop())
if ?lst: out.append(?lst.pop(0))
if ?lst: ?lst[$int % len(?lst)] = $index
if ?lst: ?lst[-1] += $small
if ?lst: ?lst[0], ?lst[-1] = ?lst[-1], ?lst[0]
if ?int in ?lst: ?lst.remove(?int)
del ?lst[$index:$index]
?lst.reverse()
?lst.sort(reverse=$bool)
?lst.sort(key=abs)
heapq.heapify(?lst)
if ?rows and ?rows[0]: ?rows[0][-1] = $small
if ?rows and len(?rows[-1]) < 8: ?rows[-1].append($small)
?set.add($int % 9)
?set.discard($int)
?set |= {$small, $index}
?set -= $fset
?set.update($tup[:2])
?dict[$int % 5] = $index
?dict[?int % 5] = ?dict.get(?int % 5, 0) + 1
out.append(?dict.pop($int, None))
out.append(?dict.setdefault($small, $index))
?dict.update({$small: $index})
?counter[$small] += $index
if len(?deque) < 8: ?deque.append($small)
if len(?deque) < 8: ?deque.appendleft($small)
if ?deque: out.append(?deque.popleft())
?deque.rotate($index)
out.append(next(?iter, None))
out.append($any)
assert $bool or $bool or $bool or $int != 3
""".splitlines()

COMPOUND = paragraphs("""
if $bool:
    BLOCK

if $any:
    BLOCK
else:
    BLOCK

if $bool:
    BLOCK
elif $bool:
    BLOCK
else:
    BLOCK

if (@int1 := $int) > $small:
    BLOCK

for @int1 in $seq:
    LOOP

for @int1 in ?lst:
    LOOP

for @int1 in $iter:
    LOOP
else:
    out.append('exhausted')

for @int1, @char1 in enumerate($str[:4]):
    LOOP

for @int1, @int2 in MOVES:
    LOOP

for @int1, @int2 in $dict.items():
    LOOP

for @tup1 in $grid[:3]:
    LOOP

for @Color1 in Color:
    LOOP

@hidden1 = 0
while @hidden1 < 3 and $bool:
    @hidden1 += 1
    LOOP
else:
    out.append(@hidden1)

@hidden1 = $small
while True:
    if (@hidden1 := @hidden1 - 1) < 0:
        break
    LOOP

@@int1 = 0
for @int2 in $fset:
    @@int1 += @int2 * @int2

try:
    out.append($risky)
except (LookupError, ValueError):
    BLOCK
except (ArithmeticError, TypeError, StopIteration):
    out.append('caught')
else:
    BLOCK

try:
    BLOCK
    out.append($risky)
except Exception:
    out.append('caught')
finally:
    out.append('finally')

try:
    if $bool:
        raise ValueError($int)
    BLOCK
except ValueError:
    out.append('raised')

match $tup:
    case ():
        out.append('empty')
    case (0 | 1, @int1) | (@int1,):
        out.append(@int1)
    case (@int1, *_) if $$bool:
        BLOCK
    case _:
        out.append('other')

match $any:
    case None | True:
        out.append('singleton')
    case 1 | 'a':
        out.append('literal')
    case int(@int1):
        BLOCK
    case str() | (_, _):
        out.append('shape')

match $Point, $Color:
    case Point(0, @int1), _:
        BLOCK
    case Point(x=@int1), Color.RED:
        out.append(@int1)

@@fn1 = [lambda @hidden1: @hidden1 + @int1 for @int1 in $pair][0]

@hidden1 = $int
def @@fn1(@int1):
    nonlocal @hidden1
    @hidden1 = (@hidden1 + @int1) % 97
    return @hidden1

def @@fn1(@int1, *, @int2=$int):
    if $$bool:
        return $$int
    return $$int

@hidden1 = defaultdict(list)
for @int1 in $seq:
    @hidden1[$$small].append(@int1)
@@grid1 = tuple((key, *group) for key, group in @hidden1.items())
""")

IN_RULES = ["if $bool and $bool: return $any, tuple(out)"]
IN_LOOPS = ["if $bool: break", "if $bool: continue"]
IN_GENERATORS = ["yield $int", "yield $int", "yield from $pair", "if $bool: return"]
