"""A fingerprint changes with all that the rules depend on, and with nothing else."""

import json
import os
import re
import subprocess
import sys

import pytest

import statesearch
from statesearch.provenance.survey import Survey

IMPORTS = """
from typing import NamedTuple
import collections, dataclasses, enum, fractions, functools, itertools, json, logging, math, os
import pathlib, random, re, sys, threading, types, typing
import attrs, networkx, numpy
"""

# Each defines `rule`, whose answers depend on what is put in place of N.
WORLDS = {
    "constant": "def rule(s): return s + N",
    "global": "K = N\ndef rule(s): return [s + K for _ in 'a']",
    "default": "def rule(s, *, k=N): return s + k",
    "closure": "rule = (lambda k: lambda s: s + k)(N)",
    "partial": "rule = functools.partial(max, N)",
    "method of a dict": "rule = {0: N}.get",
    "cache": "@functools.cache\ndef rule(s): return rule(s - 1) if s else N",
    "cached value": "W = functools.cache(lambda: [0])\nW()[0] = N\nrule = lambda s: W()[0]",
    "subclass": "class A: pass\nclass B(A): k = N\nrule = lambda s: A.__subclasses__()[0].k",
    "dispatch": "@functools.singledispatch\ndef f(s): pass\nf.register(int, lambda s: N)\nrule = f",
    "function attribute": "def rule(s): return rule.k\nrule.k = N",
    "class attribute": "class A:\n def f(self, s): return self.k\nA.k = N\nrule = A().f",
    "base": "class A:\n @property\n def k(self): return N\nclass B(A): pass\nrule = lambda: B().k",
    "slots": "@attrs.frozen\nclass A:\n k: int\nW = {A(N), A(7), A('a')}\nrule = lambda s: W",
    "dataclass": "@dataclasses.dataclass\nclass A:\n k: int = N\nrule = lambda s: A().k",
    "named tuple": "class A(NamedTuple):\n k: int\nW = A(N)\nrule = lambda s: W.k",
    "enum": "class A(enum.Enum):\n X = N\n Y = 9\nW = set(A)\nrule = lambda s: [*W]",
    "namespace": "W = types.SimpleNamespace(k=N)\nrule = lambda s: W.k",
    "shape of an array": "W = [numpy.zeros(4).reshape(N, -1)]\nrule = lambda s: len(W[0])",
    "graph": "W = networkx.path_graph(N)\nrule = lambda s: list(W.adj[s])",
    "pattern": "W = re.compile('a{N}')\nrule = lambda s: W.match('a')",
    "view": "W = {N: 0}.keys()\nrule = lambda s: s in W",
    "fraction": "W = fractions.Fraction(1, N)\nrule = lambda s: W",
    "set of text": "W = {'a', 'b', 'c', ('d', frozenset('efN'))}\nrule = lambda s: s in W",
    "order of a dict": "W = dict.fromkeys([N, 1, 2])\nrule = lambda s: next(iter(W))",
    "sentinels": "A, B = object(), object()\nW = [None, A, B][N]\nrule = lambda s: W is A or B",
    "cycle": "W = [N]\nW.append(W)\nrule = lambda s: W[1][0]",
    "long chain": "W = N\nfor _ in range(3000): W = [W]\nrule = lambda s: W",
    "count that is read": "n = N\ndef rule(s):\n global n\n n += 0\n return n",
    "sum": "K = N\ndef rule(s):\n t = K + s\n return t",
    "own add": "class A:\n def add(self, s): return N\nW = A()\nrule = lambda s: W.add(s)",
    "getattr": "W = types.SimpleNamespace(ab=N)\ndef rule(s):\n W.ab += 0\n return vars(W)",
    "eval": "ab = N\nrule = eval('lambda s: eval(\"a\" + chr(98))', {'ab': ab})",
    "lock and log": "L, G = threading.Lock(), logging.getLogger('a')\n"
    "def rule(s):\n with L: G.debug(sys.stderr)\n return N",
    "environment": "os.environ['SIDE'] = 'N'\nrule = lambda s: os.environ['SIDE']",
    "renamed environment": "E = os.environ\nE['WIDE'] = 'N'\nrule = lambda s: E['WIDE']",
    "renamed getenv": "os.environ['HIGH'], get = 'N', os.getenv\nrule = lambda s: get('HIGH')",
    "module": "import helper\nhelper.K = N\nrule = lambda s: helper.f(s)",
    "inner import": "import helper\nhelper.K = N\ndef rule():\n from helper import f\n return f()",
    "file": "F = pathlib.Path(__file__).with_name('w.txt')\nF.write_text('N')\n"
    "rule = lambda s: F.read_text()",
    "file by folder": "D = os.path.dirname(__file__)\npathlib.Path(D, 'v.txt').write_text('N')\n"
    "rule = functools.cache(lambda s: open(os.path.join(D, 'v.txt')).read())",
    "bound reader": "F = pathlib.Path(__file__).with_name('u.txt')\nF.write_text('N')\n"
    "rule = F.read_text",
    "library's reader": "F = pathlib.Path(__file__).with_name('g.txt')\nF.write_text('0 N')\n"
    "rule = lambda s: networkx.read_adjlist(F)",
    "open cells": "open = {N}\nrule = lambda s: s in open",
    "door": "W = types.SimpleNamespace(open=N, load=0)\nrule = lambda s: W.open + W.load",
    "file read once": "class A:\n def __init__(self, f): self.k = open(f).read() + 'N'\n"
    " def f(self, s): return self.k\nrule = A(os.devnull).f",
}

PROGRAM = """
import json, sys
from statesearch.provenance.survey import Survey
found = {}
for name, text in json.load(sys.stdin).items():
    exec(text, scope := {"__name__": "rules", "__file__": __file__})
    found[name] = Survey(scope["rule"]).fingerprint
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def prints(tmp_path_factory):
    """The fingerprints of the worlds in three processes, of which the last has another N."""
    found = []
    for seed, number in enumerate("112"):
        folder = tmp_path_factory.mktemp("world")
        (folder / "main.py").write_text(PROGRAM)
        (folder / "helper.py").write_text("\n" * seed + f"UNUSED = {seed}\ndef f(s): return K")
        texts = {name: re.sub(r"N(?![a-z])", number, text) for name, text in WORLDS.items()}
        output = subprocess.check_output(
            [sys.executable, folder / "main.py"],
            input=json.dumps({name: "\n" * seed + IMPORTS + text for name, text in texts.items()}),
            env=os.environ | {"PYTHONHASHSEED": str(seed)},
            text=True,
        )
        found.append(json.loads(output))
    return found


@pytest.mark.parametrize("name", WORLDS)
def test_only_the_world_decides_a_fingerprint(prints, name):
    first, moved, changed = (found[name] for found in prints)
    assert None not in (first, changed)
    assert first == moved != changed


def fingerprint(value):
    return Survey(value).fingerprint


def rule_in(text):
    exec(IMPORTS + text, scope := {"__name__": "rules"})
    return scope["rule"]


@pytest.mark.parametrize(
    "text",
    [
        "n = 0\ndef rule(s):\n global n\n n += 1",
        "def make(n=0):\n def rule(s):\n  nonlocal n\n  n += 1\n return rule\nrule = make()",
        "n = [0]\ndef rule(s): n[0] += 1",
        "n = collections.Counter()\ndef rule(s): n[s, 'a'] += 1",
        "log = []\nrule = lambda s: log.append(s) or s",
        "def rule(s): rule.n += 1\nrule.n = 0",
        "class A:\n n = 0\n def f(self, s): A.n += 1\nrule = A().f",
        "class A:\n n = 0\n def f(self, s): self.n += 1\n def g(self): return self.n\nrule = A().f",
        "R = random.Random()\ndef rule(s): R.shuffle([1, 2, 3])",
        "def rule(s): random.shuffle([1, 2, 3])",
        "from random import shuffle\ndef rule(s): shuffle([1, 2, 3])",
        "rule = functools.lru_cache(9)(lambda s: s)",
        "G = networkx.path_graph(3)\nrule = lambda s: list(G.adj[s])",
    ],
)
def test_tallies_and_caches_are_no_part_of_the_world(text):
    before = fingerprint(rule := rule_in(text))
    rule(1)
    assert fingerprint(rule) == before is not None


@pytest.mark.parametrize(
    "text",
    [
        "W = (n for n in range(3))\nrule = lambda s: next(W)",
        "rule = lambda s: open(f'level{s}.txt').read()",
        "rule = lambda s: __import__(s).K",
        "import sqlite3\nW = sqlite3.connect(':memory:')\nrule = lambda s: W.execute(s)",
    ],
)
def test_what_cannot_be_seen_has_no_fingerprint(text):
    assert fingerprint(rule_in(text)) is None


def test_an_iterator_is_not_consumed():
    numbers = iter([1, 2])
    before = fingerprint(numbers)
    assert next(numbers) == 1
    assert fingerprint(numbers) != before


@pytest.mark.parametrize("name", ["hanoi", "tiles", "pancake", "grid", "rushhour", "sokoban"])
def test_solving_a_bundled_problem_leaves_its_fingerprint(name):
    before = fingerprint(problem := statesearch.load_problem(name))
    statesearch.solve(problem)
    assert fingerprint(problem) == before is not None


def test_solving_a_made_problem_leaves_its_fingerprint():
    problem = statesearch.make_problem(start=0, goal=5, moves=lambda n: [(n + 1, 2)])
    before = fingerprint(problem)
    statesearch.solve(problem)
    assert fingerprint(problem) == before != fingerprint(statesearch.replace(problem, start=1))
