"""Strings, characters and bytes."""

from tests.compiler.cases import ALL, on

TEXTS = ["", "a", "abcdefg", "abcdefgh", "é", "a█b", "😀x", "a\0", "\0"]


@on(*TEXTS)
def index(state):
    return state[0], state[-1], len(state)


@on(*TEXTS)
def slices(state):
    return state[1:], state[:-1], state[::-1], state[-99:99], state[5:2], state[6:0:-2]


@on(("abc", "defg"), ("abcd", "efgh"), ("", "a"), ("é", ""))
def joined_equals_literal(state):
    a, b = state
    return a + b == "abcdefg", a + b in {"abcdefgh", "a", "é"}, a + b


@on("abc", "a", "█a", "")
def slice_equals_character(state):
    return state[:1] == "a", state[-1:] in {"a": 1}, state[:1] in ["█", ""]


@on(("a", "B"), ("ab", "b"), ("a", "a\0"), ("", "a"), ("é", "z"), ("\uffff", "😀"))
def order(state):
    a, b = state
    return a < b, a >= b, a == b, max(a, b)


@on("", "a", "ab", "ac", "abc", "abcd", 1)
def substring(state):
    return state in "abc"


@on("", "a", "aa", "b", "aaaaa")
def count_and_find(state):
    return "aaaa".count(state), "aaaa".find(state), "aaaa".rfind(state), "aaaa".find(state, 5)


@on(0, 1, -1, -9, 4, 9)
def find_from(state):
    return "abca".find("a", state), "abca".count("a", state), "abca".startswith("", state)


@on("b", "", "z")
def index_of(state):
    return "abcb".index(state), "abcb".rindex(state)


@on(("aaa", "aa", "b"), ("ab", "", "-"), ("", "", "x"), ("aba", "a", "██"))
def replace(state):
    text, old, new = state
    return text.replace(old, new), text.replace(old, new, 1), text.replace(old, new, 0)


@on("", " a  b ", "a,b,,", "a\tb\x1cc\xa0d")
def split(state):
    return tuple(state.split()), tuple(state.split(",")), tuple(state.split(",", 1))


@on("a-b-c", "abc", "-", "")
def partition(state):
    return state.partition("-"), state.rpartition("-")


@on("..a.b..", "....", "", " a\n\u2003")
def strip(state):
    return state.strip(), state.strip("."), state.lstrip("a."), state.rstrip("")


@on("abc", "", "a")
def affixes(state):
    return state.endswith(("c", "x")), state.removeprefix("a"), state.removesuffix("")


@on("a", "ß", "İ", "ΑΣ", "aB1", "")
def case_changes_length(state):
    return state.upper(), state.lower(), state.swapcase()


@on("A", "a", "1", "²", "É", "", "A1", " ")
def character_classes(state):
    return state.isupper(), state.islower(), state.isdigit(), state.isalpha(), state.isspace()


@on((), ("a",), ("a", "", "█"), "abc", ("a", 1))
def join(state):
    return "".join(state), ", ".join(state)


@on(-1, 0, 1, 4, True, 2.0)
def repeat(state):
    return "ab" * state, state * "é"


@on(0, 97, 127, 128, 255, 256, 0xD800, 0x10FFFF, 0x110000, -1)
def ordinals(state):
    return chr(state), ord(chr(state))


@on("a", "", "ab", b"a")
def ord_needs_one_character(state):
    return ord(state)


@on("a", 97, b"a")
def character_is_no_number(state):
    return state == "a", state == 97, state in {97}, state in ("a",)


@on("12", "-0", " 7 ", "1_000", "007", "+3", "٣", "9" * 20, "", "1.0")
def parse_int(state):
    return int(state)


@on(1, True, -5, 1.0, 1e16, None, "a'b", (1,), (1, "a"), 1j, 2**64)
def show(state):
    return str(state), repr(state), f"{state}", f"{state!r}"


@on(5, -5, True, 12345)
def format_specifications(state):
    return f"{state:03d}|{state:>4}|{state:b}|{state=}", "%d %s" % (state, state)


@on(1, 0, "a")
def unused_label_can_raise(state):
    label = f"{1 // state:d}"
    return state


@on("", "-1", "abcdef")
def padding(state):
    return state.zfill(4), state.ljust(4, "."), state.rjust(4), state.center(5, "*")


@on("abc", "", "cab█", handed_over=ALL)
def translate(state):
    return state.translate(str.maketrans("ab", "ba", "c"))


@on(("abcdefgh", 0, 7), ("a█c", 1, -1), ("ab", 0, 2))
def swap_characters(state):
    text, i, j = state
    cells = list(text)
    cells[i], cells[j] = cells[j], cells[i]
    return "".join(cells)


@on(b"a", b"\xff\x00", b"abcdefgh", b"", handed_over=[0, 1, 2])
def bytes_hold_ints(state):
    return state[0], state[:1], tuple(state), 97 in state, b"ab" in state, state < b"b"


@on((1, 2), (), 3, (256,), (-1,), (True,), handed_over=[5])
def bytes_from_values(state):
    return bytes(state)


@on((b"abc", 0), (b"abc", 256), (b"", 1))
def bytearray_copy(state):
    data, value = state
    cells = bytearray(data)
    cells[-1] = value
    return bytes(cells)


@on(*TEXTS)
def encoding(state):
    return state.encode(), state.encode().decode()
