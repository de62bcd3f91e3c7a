"""`is`, on parts of the state, constants of the world, and objects that are equal but distinct.

A set may give back an equal record for one of the world's. Rules that could tell are left to
Python, but the keys of `distances` would show it, so no record reaches a state through a set.
"""

from tests.compiler.grammar import definitions, paragraphs, table
from tests.compiler.grammar.themes import theme

WORLD = """
@$record
class Token:
    name: str
    inner: object = None

class Spot(NamedTuple):
    x: int
    y: int

class Door:
    def __init__(self, number):
        self.number = number

class Suit(Enum):
    HEART, SPADE = 1, 2

KEY = Token('key')

TWIN = Token('key')

NOTHING = Token('nothing')

BAG = Token('bag', KEY)

TOKENS = [KEY, TWIN, NOTHING, KEY]

BY_NAME = {'key': KEY, 'nothing': NOTHING}

FRONT = Door(0)

BACK = Door(0)

MISSING = object()

ORIGIN = tuple([0, 0])

HOME = tuple([0, 0])

ROUTE = (ORIGIN, HOME, 'far', 2.5)

CORNER = Spot(0, 0)

CELLS = frozenset([1, 2])

WORD = ''.join(['a long', ' word'])

LARGE = int('1000')

def same_or_new(token, is_same):
    return token if is_same else Token(token.name, token.inner)
"""

IDENTITY = theme(
    parts=["token", "token", "token", "value", "door", "held"],
    variables=["token", "token", "value", "door", "held"],
    world=definitions(WORLD),
    literals=table(
        record="dataclass(frozen=True)  dataclass(frozen=True, slots=True)  attrs.frozen",
        token="KEY  KEY  TWIN  NOTHING  BAG  Token('key')",
        door="FRONT  BACK  MISSING  None  Suit.HEART",
        value="""
            ORIGIN  HOME  tuple([0, 0])  CORNER  Spot(0, 0)  CELLS  frozenset([2, 1])  WORD  ROUTE
            LARGE  int('1000')  ()  None  True  1
        """,
        held="(KEY, KEY)  (KEY, TWIN)  (NOTHING, Token('key'))  (Token('key'),) * 2",
    ),
    expressions=table(
        token="""
            $token if $bool else $token  TOKENS[$small]  $held[$small % 2]  Token($token.name)
            same_or_new($token, $bool)  copy($token)  deepcopy($token)  $token.inner or $token
            Token('bag', $token)  BY_NAME.get($token.name, $token)
            {$token: 0, $token: 1}.popitem()[0]
            min($held, key=lambda token: token.name)
        """,
        door="$door if $bool else $door  [FRONT, BACK][$bool]  {0: $door}.get($small, MISSING)",
        value="""
            $value if $bool else $value  ROUTE[$small]  copy($value)  deepcopy($value)  ORIGIN[:]
            tuple(HOME)  ORIGIN + ()  (0, $small)  Spot($small, 0)  CORNER._replace(x=$small)
            frozenset(CELLS)  CELLS | {$small}  LARGE + $small  WORD[$small:]  max(ORIGIN, HOME)
        """,
        held="($token, $token)  ($token,) * 2  $held[::-1]  deepcopy($held)  tuple(list($held))",
        bool="""
            $token is $token  $token is KEY  $token is not NOTHING  $token == $token  $door is $door
            $token.inner is KEY  $value is $value  $value is ORIGIN  $value is None  $door == $door
            $held[0] is $held[1]  $door in (FRONT, None)  $door in {BACK, MISSING}  $held is $held
            any(@token1 is $token for @token1 in $held)
            Door(0) is $door  Door(0) == Door(0)  $token is TWIN  $token is $token
            next(iter({$token})) is $token  min({$token} | {TWIN}) is KEY
        """,
        seen="$bool  $bool  ($bool, $bool)  [@token1 is $token for @token1 in TOKENS].count(True)",
    ),
    statements=paragraphs("""
?token = $token

out.append((?token is KEY, ?token is TWIN))

out.append([?held[0] is ?held[1], ?held[0] is KEY].count(True))

?value = $value

?held = $held

@@token1, @@token2 = $held

@@token1 = @@token2 = Token('key')

@hidden1 = [$small]
@hidden2 = @hidden1 if $bool else @hidden1[:]
out.append(@hidden1 is @hidden2)

@hidden1 = Door($small)
out.append({@hidden1: 1, FRONT: 2}.get(@hidden1 if $bool else $door))
"""),
    doubtful=table(bool="operator.is_($token, $token)  id($token) == id($token)"),
    snapshots={"token": "({0}, {0} is KEY)", "door": "({0} is FRONT, {0} is BACK, {0} is MISSING)"},
)
