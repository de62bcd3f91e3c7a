"""Rearrange eight letters by swaps and flips. A few arrangements may be reversed whole."""

START = "abcdefgh"


def moves(word):
    for number, place in enumerate(range(7), 1):  # swap
        yield word[:place] + word[place + 1] + word[place] + word[place + 2 :], 2 + number // 4
    head = word[:3][::-1]  # flip
    if len(head) == 3:
        yield head + word[3:], 2 + word.rfind("h") % 3  # price of a flip
    if word.startswith("bfg"):
        yield "".join(reversed(word)), len(word.rstrip("abh")) - 4  # trimming
    if word.endswith("cfd"):
        yield "".join(reversed(word)), 1 if word[0] < "ba" else 9  # dictionary
    if word[2:5] == "gfa" and word[0] in "bcd":
        _, *middle, _ = word  # middle
        yield "".join(reversed(word)), 1 + 2 * middle.count("h")
