"""What `operations.py` measures: containers of size `n`, and statements about them.

A statement is run for each `i` in turn. It must leave its containers about as large as they were.
"""

CONTAINERS = {
    "items": "list(range(n))",
    "mixed": "[k * 7919 % n for k in range(n)]",
    "heap": "list(range(n))",
    "rows": "[(k, 'row') for k in range(n)]",
    "words": "['word'] * n",
    "row": "tuple(range(n))",
    "text": "'abc ' * (n // 4)",
    "data": "bytes([k % 200 for k in range(n)])",
    "buffer": "bytearray([k % 200 for k in range(n)])",
    "span": "[range(0, 3 * n, 3), ()][n < 0]",
    "queue": "deque(range(n))",
    "table": "{k: k for k in range(n)}",
    "twin": "{k: k for k in range(n)}",
    "lists": "defaultdict(int, {k: k for k in range(n)})",
    "counts": "Counter(range(n))",
    "members": "set(range(n))",
    "sparse": "{(k * 7919, 'cell') for k in range(n)}",
    "fixed": "frozenset(range(1, n + 1))",
    "mask": "(1 << n) - 1",
}

_SEQUENCES = ("items", "row", "text", "data", "buffer", "span")
_ITERABLES = (*_SEQUENCES, "queue", "table", "table.items()", "table.values()", "fixed")
_OF_SEQUENCES = "X[i % 9]; X[i % 9 : 12]; X[i % 9 :]; X[:]; X[:: 2 + i % 2]; X == X[:i]"
_OF_ITERABLES = "len(X); bool(X); list(X); any(True for _ in X); all(False for _ in X)"

# Expressions, which are tried on the rule's own containers and on the world's.
READING = (
    "; ".join(_OF_SEQUENCES.replace("X", name) for name in _SEQUENCES)
    + "\n"
    + "; ".join(_OF_ITERABLES.replace("X", name) for name in _ITERABLES)
    + """
-i in items; i % 9 in items; -i in row; -i in queue; 250 - i % 9 in data; i in span; i in table
i in range(0, n, 3); len(range(i, n + i)); range(i, n + i)[-1]; span.index(3); span.count(i)
(i, i) in table.items(); i % 9 in table.values(); i in table.keys(); (-i, 'row') in rows
items.index(i % 9); items.count(i); row.index(n - 1); queue.count(i); queue[0]; queue[-1]
items + items; row + (i,); items * 2; items < mixed; row <= row[:-1]; items.copy(); queue.copy()
tuple(items); tuple(row); set(items); frozenset(items); frozenset(fixed); deque(items); dict(rows)
bytes(data); bytearray(data); Counter(items); dict.fromkeys(items); copy(items); deepcopy(rows)
sum(items); min(mixed); max(mixed); min(fixed); max(items, key=abs); sorted(mixed); sorted(items)
sorted(rows, reverse=True); sorted(fixed); prod(k == 0 for k in items); reduce(max, items)
[k for k in items]; {k for k in items}; {k: i for k in items}; [*items, i]; {**table}
next(reversed(items)); next(reversed(queue)); next(reversed(table)); next(reversed(span))
next(iter(text)); next(iter(table.items())); next(enumerate(text)); next(zip(items, text))
next(map(abs, items)); next(filter(None, items)); next(k for k in span if k > 9); next(walk(items))
text + 'x'; text * 2; 'x' in text; text[: n // 2] + 'x' in text; text.find('c', i % 9)
text.rfind('a'); text.index('b'); text.rindex('b'); text.count('a'); text.startswith('a', i % 9)
text.endswith('c '); text.split(' '); text.replace('a', 'xy'); ' '.join(words); text.strip('a')
text.lstrip('x'); text.rstrip(' '); text in {'a': 1}; text < text[:-1]
text.startswith(('a', 'b'), i); text.find('c', i, i + 9); text[i % 2 :].upper()
data.startswith(b'a', i); text.isdigit(); table.items() & {(i, i)}
table[i % 9]; table.get(i); table.copy(); table == twin; table | twin; table.keys() & {i}
lists[i % 9]; counts[-i]; counts.total(); counts.most_common(3); next(counts.elements())
i in members; (i, 'cell') in sparse; members.copy(); members | fixed; members & fixed
members - fixed; members ^ fixed; members & {i}; {i} & fixed; {i} - members; {i} <= members
members >= {i}; members <= {i}; members == fixed; fixed in {frozenset(): 1}; members.union([i])
members.intersection([i]); members.difference([i]); members.symmetric_difference([i])
members.isdisjoint({-i}); {-i}.isdisjoint(members); members.isdisjoint(fixed)
members.issuperset([i]); {i}.issubset(fixed)
mask + i; mask >> i % 9; mask & i; (mask ^ i).bit_count(); mask.bit_length()
nsmallest(3, mixed); nlargest(3, mixed); bisect_left(items, i); bisect_right(items, i)
next(accumulate(items)); next(chain(items, row)); next(chain.from_iterable(rows))
next(compress(items, text)); next(cycle(items)); next(dropwhile(bool, items)); next(count(n))
next(filterfalse(None, items)); next(k for k, _ in groupby(items)); list(islice(items, 3))
next(pairwise(items)); next(repeat(i, n)); next(starmap(max, zip(items, row)))
list(takewhile(lambda k: k < 3, items)); next(zip_longest(items, row)); next(product(items, row))
next(combinations(items, 2)); next(combinations_with_replacement(items, 2))
next(permutations(items, 2))
"""
)

# Statements, which only the rule's own containers allow. Two commas part those that go together.
CHANGING = """
items.append(i),, items.pop(); items.insert(0, i),, items.pop(0); items[i % 9] = i; items.reverse()
items.extend((i, i)),, del items[-2:]; items += [i],, del items[-1]; items[1:3] = i, i; items.sort()
items.append(-1),, items.remove(-1); other = items.copy(),, del other[::2]; items.clear()
buffer.append(1),, del buffer[0]; buffer += b'ab',, del buffer[:2]; text += 'x'; row += (i,)
queue.append(i),, queue.popleft(); queue.appendleft(i),, queue.pop(); queue.rotate(3)
queue.rotate(-3); queue.extendleft((i,)),, del queue[0]; queue.insert(1, -1),, queue.remove(-1)
queue.extend((i,)),, queue.pop(); queue.reverse(); queue.clear()
del table[i % n],, table[i % n] = i; table[-1] = i,, table.pop(-1); table.update({i % n: 0})
table.popitem(),, table.setdefault(n + i, i); table.clear(),, table[i] = i; table |= {0: i}
del table[i % n],, table[i % n] = i,, next(reversed(table)); lists[i % n] += 1; counts[i % n] += 1
members.add(-i),, members.discard(-i); sparse.add((-i, 'a')),, sparse.remove((-i, 'a'))
members |= {-i},, members -= {-i}; members ^= {i % 9}; members.update([i % n]); members &= fixed
members.difference_update([-i]); members.intersection_update(fixed)
members.clear(),, members.add(i)
members.symmetric_difference_update([i % 9]); other = {i},, other -= members
heappush(heap, n + i),, heappop(heap); heapify(heap); insort_left(items, n),, items.pop()
insort_right(items, n),, items.pop()
"""

# These are left to Python, since the machine has no way to do them at Python's cost.
HANDED_OVER = """
any(True for _ in fixed); all(False for _ in fixed); text[: n // 2] + 'x' in text
data.startswith(b'a', i); text.isdigit(); table.items() & {(i, i)}
"""

# These copy their operand, where CPython needs no more memory than the result takes.
COPYING = """
counts.total(); counts.most_common(3); nsmallest(3, mixed); nlargest(3, mixed); items.sort()
"""

# The bodies of endless loops over the world's containers.
SLOW = """
(i, 'wall') in rows; -i in items; items.count(i); items == mixed[:0] + items; sorted(mixed)
sum(items); 'x' + str(i) in text; text.count('a'); table == twin; set(items); members ^ fixed
deepcopy(rows); (mask + i).bit_count(); (text + str(i)).upper(); factorial(3000 + i % 999)
[k for k in items if k < 0]; sum(k % 7 for k in span); {row + (i,): 0}; (i, 'garbage')
"""

# What the front end knows that takes no container, or is the compiler's own.
OF_NO_CONTAINER = """
abs add and_ attrgetter bool byte_at cast changing complex contains divmod eq evolve floordiv ge
getattr getitem gt hand_over hash invert isinstance itemgetter le look_up lshift lt make_tuple_from
mod mul ne neg not_ or_ partial pos pow primitive read_ahead replace_in_tuple rshift setattr sub
super truediv truth type xor
"""


def parts(text: str) -> list[str]:
    return [part.strip() for line in text.strip().splitlines() for part in line.split(";")]
