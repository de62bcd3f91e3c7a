import json
from math import prod

import pytest
from click.testing import CliRunner

from bundled_hanoi.calculator import commands
from bundled_hanoi.durations import describe_duration
from bundled_hanoi.mersenne import prime_factors

YEAR = 31_557_600


def run(line):
    result = CliRunner().invoke(commands, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_ten_discs_take_17_minutes_or_5(cli):
    assert cli("hanoi", "calc", 10).stdout.splitlines()[:3] == [
        "10 discs on 3 pegs: 1,023 moves",
        "At 1 move a second: 17 minutes",
        "At 3 moves a second: 5 minutes",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("calc 1", "neither prime nor composite"),
        ("calc 11", "2,047 = 23 \N{MULTIPLICATION SIGN} 89"),
        ("calc 61", "is a Mersenne prime"),
        ("calc 64", "18,446,744,073,709,551,615 moves\nAt 1 move a second: 585 billion years"),
        ("calc 10000", "6.32e3002 years"),
        ("calc 10000 --rate 1e-300", "6.32e3302 years"),
        ("calc 11 --pegs 5", "39 moves (Frame-Stewart; not proved least)"),
        ("table --to 11 --pegs 5", "10          31  31 seconds  expert\n   11  at most 39"),
    ],
)
def test_calc_says(line, expected):
    assert expected in run(line)


def test_json_has_exact_numbers():
    assert json.loads(run("calc 11 --rate 0.1 --json")) == {
        "discs": 11,
        "pegs": 3,
        "moves": 2047,
        "optimal": True,
        "times": [{"rate": 0.1, "seconds": 20470, "duration": "5 hours"}],
        "prime": False,
        "factors": [23, 89],
    }
    assert json.loads(run("calc 65 --json"))["factors"] is None
    assert json.loads(run("calc 5 --pegs 4 --json"))["prime"] is None


def test_factors_are_primes_that_multiply_back():
    factors = {n: prime_factors(n) for n in range(1, 65)}
    assert [n for n in factors if len(factors[n]) == 1] == [2, 3, 5, 7, 13, 17, 19, 31, 61]
    for n, primes in factors.items():
        assert prod(primes) == 2**n - 1
        assert all(pow(base, p, p) == base % p for p in primes for base in (3, 5, 7))


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0, "less than a second"),
        (119, "1 minute"),
        (YEAR - 1, "365 days"),
        (10**6 * YEAR - 1, "999,999 years"),
        (1_235_000 * YEAR, "1.24 million years"),
        (999_600_000 * YEAR, "1.00 billion years"),
        (10**15 * YEAR, "1.00e15 years"),
    ],
)
def test_durations_round(seconds, words):
    assert describe_duration(seconds) == words


def test_table_marks_milestones_and_difficulty():
    rows = [json.loads(line) for line in run("table --json").splitlines()]
    assert [row["moves"] for row in rows] == [2**n - 1 for n in range(1, 65)]
    assert [row["discs"] for row in rows if row["milestone"]] == [6, 12, 17, 25, 32, 38, 59]
    named = ["easy"] * 2 + ["normal"] * 2 + ["hard"] * 2 + ["expert"] * 3 + ["legend"] * 4
    assert [row["difficulty"] for row in rows[:16]] == [None, None, *named, None]


def test_table_is_aligned():
    lines = run("table --to 6").splitlines()
    assert lines[0] == "Discs  Moves  Time        Difficulty  Passes"
    assert lines[6] == "    6     63  1 minute    normal      a minute"


def test_table_says_where_proof_ends(cli):
    assert "from 11 discs" in cli("hanoi", "table", "--pegs", 5).stderr


@pytest.mark.parametrize(
    "line",
    [
        *[f"calc 5 --rate {rate}" for rate in ("0", "-1", "nan", "inf", "fast")],
        *["calc 0", "calc -3", "calc 10001", "calc 3 --pegs 2", "table --to 10001"],
    ],
)
def test_bad_values_are_refused(line):
    result = CliRunner().invoke(commands, line.split())
    assert result.exit_code == 2
    assert "Invalid value" in result.output
