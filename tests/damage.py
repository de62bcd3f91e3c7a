"""What a reader must do with a file of which one line is dropped, doubled or altered."""

from statesearch import InputError


def damaged(text, random, characters):
    """Return `text` with one line dropped, doubled, or changed by one of `characters`."""
    lines = text.splitlines()
    place = random.randrange(len(lines))
    line, new = lines[place], random.choice(characters)
    at = random.randrange(len(line) + 1)
    before, after = line[:at], line[at:]
    altered = [before + new + after[1:], before + new + after, before + after[1:]]
    lines[place : place + 1] = random.choice([[], [line, line], *([one] for one in altered)])
    return "".join(line + "\n" for line in lines)


def assert_survives_damage(text, cases, *, read, as_written, random, characters, times=20):
    """`text` reads as `cases`. Once damaged, it is refused or its cases are those now written.

    `read(text)` gives a list of plain values. `as_written(text, cases)` is the test's own judge of
    whether the text says exactly those cases, and must not use the reader.
    """
    assert read(text) == cases, text
    assert as_written(text, cases), text
    for _ in range(times):
        other = damaged(text, random, characters)
        try:
            found = read(other)
        except InputError:
            continue
        assert as_written(other, found), f"{found} was read from:\n{other}"
