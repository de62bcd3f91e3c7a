"""What any program may import, and what a general one may name."""

IMPORTS = {
    "": "attrs heapq math numpy operator",
    "bisect": "bisect_left bisect_right insort",
    "collections": "Counter defaultdict deque",
    "copy": "copy deepcopy",
    "dataclasses": "dataclass field replace",
    "enum": "Enum IntEnum",
    "functools": "cache cached_property lru_cache partial reduce total_ordering",
    "itertools": "accumulate chain combinations combinations_with_replacement compress count cycle "
    "dropwhile groupby islice pairwise permutations product repeat starmap takewhile zip_longest",
    "typing": "NamedTuple",
}

DEFINITIONS = {
    "MAZE": "MAZE = ['#.a.#', '..#B.', 'c' + $char + '..#', '#####']",
    "MOVES": "MOVES = [(0, 1), (1, 0), (0, -1), $pair]",
    "WALLS": "WALLS = {(1, 1), $pair, $pair}",
    "COSTS": "COSTS = {(0, 0): $int, (0, 1): $int, $pair: $int}",
    "PLANE": "PLANE = {0j: $int, 1j: $int, $complex: $int}",
    "TABLE": "TABLE = [[$int, 1, 2], [3, $int, 5], [6, 7, $int], [0, 0, 0]]",
    "WEIGHTS": "WEIGHTS = defaultdict(int, {0: $int, 1: $int, 2: 2, 3: -3})",
    "EDGES": "EDGES = {0: [1, 2], 1: [], 2: list($tup), 3: [0]}",
    "ARRAY": "ARRAY = numpy.array([[0, 1, 2], [255, 128, 7], [3, 0, $small], [9, 9, 9]], 'uint8')",
    "SIGNED": "SIGNED = numpy.array([-128, 127, $index, 0], 'int8')",
    "Point": """\
class Point(NamedTuple):
    x: int
    y: int = 0
    def __add__(self, other):
        return Point(self.x + other.x, self.y + other[1])
    def turned(self):
        return Point(-self.y, self.x)
    @property
    def norm(self):
        return abs(self.x) + abs(self.y)""",
    "Box": """\
@dataclass(frozen=True, order=True, slots=$bool)
class Box:
    size: int
    items: tuple = ()
    label: str = $str
    def add(self, item):
        return Box(self.size + 1, (*self.items, item), self.label)
    def total(self):
        return self.size + sum(self.items)""",
    "Item": """\
@attrs.frozen(order=True, slots=$bool)
class Item:
    weight: int
    name: str""",
    "Vec": """\
class Vec:
    def __init__(self, x, y):
        self.x, self.y = x, y
    def __eq__(self, other):
        return isinstance(other, Vec) and (self.x, self.y) == (other.x, other.y)
    def __hash__(self):
        return hash((self.x, self.y))
    def __add__(self, other):
        return Vec(self.x + other.x, self.y + other.y)
    def __rmul__(self, factor):
        return Vec(self.x * factor, self.y * factor)
    def __neg__(self):
        return -1 * self
    def __abs__(self):
        return max(abs(self.x), abs(self.y))
    def __bool__(self):
        return self.x != 0
    def __getitem__(self, axis):
        return self.y if axis else self.x
    @classmethod
    def unit(cls, upright):
        return cls(0, 1) if upright else cls(1, 0)""",
    "Color": """\
class Color(Enum):
    RED, GREEN, BLUE = 1, 2, 3
    def following(self):
        return Color(self.value % 3 + 1)""",
    "Level": "class Level(IntEnum):\n    LOW, MID, HIGH = 0, 1, 2",
    "PRICES": "PRICES = {Color.RED: $int, Color.GREEN: $int, Color.BLUE: 0}",
    "WORLD": """\
class World:
    bonus = $int
    def __init__(self, width, height):
        self.width, self.height = width, height
    @property
    def area(self):
        return self.width * self.height
    def score(self, n):
        return n % self.width + self.bonus
WORLD = World($divisor, $int)""",
    "fibonacci": """\
@cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)""",
    "digit_sum": "def digit_sum(n):\n    return n and n % 10 + digit_sum(n // 10)",
    "adder": "def adder(n):\n    return lambda m: n + m",
    "countdown": """\
def countdown(n):
    if n:
        yield n
        yield from countdown(n - 1)""",
    "distance": """\
def distance(goal):
    queue, seen = deque([((0, 0), 0)]), {(0, 0)}
    while queue:
        (x, y), steps = queue.popleft()
        if (x, y) == goal:
            return steps
        for dx, dy in MOVES:
            cell = x + dx, y + dy
            if 0 <= cell[0] < 3 and 0 <= cell[1] < 2 and cell not in seen and cell not in WALLS:
                seen.add(cell)
                queue.append((cell, steps + 1))
    return -1""",
}
