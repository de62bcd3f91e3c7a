"""One list, dict or record held twice, then copied in some way, and then changed.

A rule begins with a deep copy of its state, so it may change whatever it can name.
"""

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import theme

WORLD = """
@$record
class Robot:
    x: int
    load: list

ROW = [1, 2]

SHARED = [ROW, ROW]

def twice(value):
    return [value, value]

def both(value):
    return {'a': value, 'b': value}

def grow(row, item):
    if len(row) < 5:
        row.append(item)
"""

ALIASES = theme(
    parts=["row", "rows", "rows", "shelf", "robot", "team", "books"],
    variables=["row", "rows", "shelf", "robot", "team", "book", "books"],
    needs_key=True,
    openings=("deepcopy(state)", "deepcopy(state)", "[deepcopy(part) for part in state]"),
    lengths=(2, 3, 4),
    world=definitions(WORLD),
    literals=table(
        record="dataclass  dataclass(slots=True)  attrs.define",
        row="[0]  [1, 2]  list(ROW)",
        rows="[[0], [0]]  [[1], [2, 3]]",
        shelf="{'a': [0], 'b': [0]}",
        robot="Robot(0, [0])  Robot(1, [1, 2])",
        team="[Robot(0, [0]), Robot(0, [0])]",
        book="{0: 0}  {1: 2, 0: 1}",
        books="[{0: 0}, {0: 0}]",
    ),
    edge_literals=table(
        rows="[[0]] * 2  twice([1, 2])  deepcopy(SHARED)",
        shelf="both([0])  dict.fromkeys('ab', [1])",
        team="twice(Robot(0, [0]))",
        books="twice({0: 0})",
    ),
    expressions=table(
        row="""
            $rows[$small % 2]  $rows[0]  $shelf['a']  $shelf['b']  $robot.load  $row[:]  copy($row)
            deepcopy($row)  $row if $bool else $row  max($rows)  min($row, $row)  [$small]
        """,
        rows="""
            [$row, $row]  [$row] * 2  twice($row)  $rows[::-1]  copy($rows)  deepcopy($rows)
            sorted($rows)  list($shelf.values())  [@row1[:] for @row1 in $rows]  $rows.copy()
            deepcopy(SHARED)  list(deepcopy(($row, $row)))  [@robot1.load for @robot1 in $team]
        """,
        shelf="""
            {'a': $row, 'b': $row}  both($row)  dict(zip('ab', $rows))  dict($shelf)  copy($shelf)
            deepcopy($shelf)  {**$shelf, 'b': $row}  dict.fromkeys('ab', $row)
        """,
        robot="Robot($small, $row)  $team[$small % 2]  copy($robot)  deepcopy($robot)",
        team="[$robot, $robot]  twice($robot)  deepcopy($team)  $team[:]  list(map(copy, $team))",
        book="$books[$small % 2]  $book.copy()  deepcopy($book)  {$small: $small}",
        books="[$book, $book]  twice($book)  deepcopy($books)  list($books)",
        int="sum($row)  $robot.x  len($book)",
        bool="$row is $row  $rows[0] is $rows[1]  $row == $row",
        seen="tuple($row)  tuple(map(tuple, $rows))  $bool  $int",
    ),
    statements=paragraphs("""
?row[0] += 1

grow($row, $small)

?row.reverse()

?rows[$small % 2][-1] += 1

?rows[$small % 2] = $row

?rows[0] += [$small][: len(?rows[0]) < 4]

?rows = deepcopy(?rows)
?rows[0][0] += 1

?shelf['a'][0] += 1

?shelf['b'] = $row

?robot.x += 1

?robot.load[0] += 1

?robot.load = $row

?team[0].x += 1

?team[1].load[0] += 1

?book[$small] = $small

?books[0][$small] = $small

@@row1, @@rows1 = deepcopy((?row, [?row, $row]))
@@row1[0] += 1

@hidden1 = twice({$small})
@hidden2 = deepcopy(@hidden1) if $bool else copy(@hidden1)
@hidden2[0].add(7)
out.append((len(@hidden1[1]), len(@hidden2[1])))
"""),
    snapshots={
        "row": "tuple({})",
        "rows": "tuple(map(tuple, {}))",
        "shelf": "tuple(map(tuple, {}.values()))",
        "robot": "({0}.x, *{0}.load)",
        "team": "tuple((each.x, *each.load) for each in {})",
        "book": "tuple({}.items())",
        "books": "tuple(tuple(each.items()) for each in {})",
    },
)
