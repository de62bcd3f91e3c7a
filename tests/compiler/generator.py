"""Seeded random programs, for comparing the compiler with CPython.

A program defines a world, helpers, and either one pure function with its inputs or a whole search.
It is built by filling the typed holes of the templates in `grammar`, so few inputs raise.
"""

import importlib.util
import random
import re
import sys
from textwrap import indent

from tests.compiler.grammar import statements, world
from tests.compiler.grammar.aliases import ALIASES
from tests.compiler.grammar.caches import CACHES
from tests.compiler.grammar.churn import CHURN, SIZES
from tests.compiler.grammar.equals import EQUALS
from tests.compiler.grammar.general import GENERAL
from tests.compiler.grammar.identity import IDENTITY
from tests.compiler.grammar.laziness import LAZINESS
from tests.compiler.grammar.orders import ORDERS

HOLE = re.compile(r"(\$\$?|\?)([A-Za-z]+)")
NEW_NAME = re.compile(r"(@@?)([A-Za-z]+)\d")
VARIABLE = re.compile(r"\?([A-Za-z]+)")
BODY = re.compile(r"^( +)(BLOCK|LOOP)$", re.MULTILINE)
WORD = re.compile(r"\w+")

GRAMMARS = {
    "general": GENERAL,
    "identity": IDENTITY,
    "aliases": ALIASES,
    "laziness": LAZINESS,
    "caches": CACHES,
    "orders": ORDERS,
    "equals": EQUALS,
    "churn": CHURN,
    "sizes": SIZES,
}

RULE = """\
def rule(state):
    {parts} = {opening}
{body}
    return {result}

STATES = [
{states}]
HAS_KEY = {has_key}
"""

# The states form a binary tree, numbered by `at`, and each holds what its parent's rule observed.
# Which of two equal states a search keeps is its own affair. So only the leaves can be equal:
# they all have the number 0, and no rule looks into them.
SEARCH = """\
def neighbours(state):
    for choice in range(2 if state[0] else 0):
        at, _, {parts} = {opening}
        {number} = (3 * {number} + choice) % 11
        try:
{body}{hand_over}
            if at < 8:
                new = 2 * at + choice, tuple(out), {number} % 11, {following}
            else:
                new = 0, (), choice, {following}
        except (ArithmeticError, LookupError, ValueError):
            continue
        yield new{cost}

def contents(state):
    at, seen, {parts} = state
    return at, seen, {snapshot}

def is_goal(state):
    return state[0] >= 8 and state[2] % 3 == {goal}

PROBLEM = dict(start=(1, (), {start}), {role}=neighbours, is_goal=is_goal, key={key})
ENGINE = {engine!r}
"""
# Only Python knows this order, so one state is handed over, and its answer comes back.
HAND_OVER = """
            if at == {}:
                out.append(next(iter({{at, at + 8}})))"""


def rule_program(grammar, seed):
    """Return the source of a module. The same seed always gives the same text."""
    return Writer(grammar, seed).rule()


def search_program(grammar, seed):
    return Writer(grammar, seed).search()


def module_of(source, path):
    """Write the source to a file, and return it as a module."""
    path.write_text(source, "utf-8")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)  # dataclasses look their module up meanwhile
    finally:
        del sys.modules[path.stem]
    return module


class Writer:
    """Writes one program. A scope is a list of (name, type), of variables that are surely bound."""

    def __init__(self, grammar, seed):
        self.grammar = grammar
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.names = 0
        self.calls = {}  # templates that call this program's helpers, by type
        self.depth = self.pick(grammar.depths)
        self.edges = self.pick([0, 0, 0.1, 0.3])
        self.risks = self.pick([0, 0, 0.05])
        self.doubts = self.pick([0, 0, 0, 0, 0, 0.15])

    def chance(self, probability):
        return self.random.random() < probability

    def name(self, kind):
        self.names += 1
        return f"{kind.lower()}_{self.names}"

    def usable(self, templates, scope):
        """Pick a template for which the scope has the variables."""
        kinds = {kind for _, kind in scope}
        while not kinds.issuperset(VARIABLE.findall(template := self.pick(templates))):
            pass
        return template

    def literal(self, kind):
        edge = kind in self.grammar.edge_literals and self.chance(self.edges)
        return self.pick((self.grammar.edge_literals if edge else self.grammar.literals)[kind])

    def expression(self, kind, scope, depth):
        grammar = self.grammar
        if kind == "risky":
            template = self.pick(grammar.risky[self.pick(["int", *grammar.risky])])
            return self.fill(template, scope, depth - 1)
        if depth > 0 and kind in grammar.expressions and self.chance(0.8):
            odds = [(self.calls, 0.2), (grammar.risky, self.risks)]
            odds += [(grammar.doubtful, self.doubts), (grammar.expressions, 1)]
            table = next(table for table, p in odds if kind in table and self.chance(p))
            return self.fill(self.usable(table[kind], scope), scope, depth - 1)
        names = [name for name, its_kind in scope if its_kind == kind]
        if names and self.chance(0.85):
            return self.pick(names[-2:] if self.chance(0.5) else names)
        if kind in grammar.literals:
            return self.literal(kind)
        return self.fill(self.pick(grammar.seeds.get(kind) or grammar.expressions[kind]), scope, 0)

    def fill(self, template, scope, depth, block=None):
        """Fill the holes, and add the `@@` names to the scope."""
        chosen, inner, lasting = {}, list(scope), []

        def new_name(match):
            if match[0] not in chosen:
                chosen[match[0]] = self.name(match[2])
                (inner if match[1] == "@" else lasting).append((chosen[match[0]], match[2]))
            return chosen[match[0]]

        def hole(match):
            sign, kind = match.groups()
            if sign == "?":
                names = [name for name, its_kind in scope if its_kind == kind]
                return chosen.setdefault(match[0], self.pick(names))
            text = self.expression(kind, inner if sign == "$$" else scope, depth)
            return text if text.isidentifier() else f"({text})"

        text = HOLE.sub(hole, NEW_NAME.sub(new_name, template))
        if block:
            text = BODY.sub(lambda match: indent(block(inner, match[2]), match[1]), text)
        scope += lasting
        return text

    def block(self, scope, length, nesting, jumps):
        """Return statements, and add what they define to the scope."""

        def body(inner, role):
            own = list(inner)
            exits = jumps + statements.IN_LOOPS * (role == "LOOP")
            text = self.block(own, self.pick([1, 1, 2, 3]), nesting - 1, exits)
            return f"{text}\nout.append({self.snapshot(own[len(scope) :])})"

        lines = []
        for _ in range(length):
            if jumps and self.chance(0.2):
                template = self.pick(jumps)
            elif nesting and self.chance(0.4):
                template = self.usable(self.grammar.compound, scope)
            elif self.chance(0.4):
                template = "@@{0}1 = ${0}".format(self.pick(self.grammar.variables))
            else:
                template = self.usable(self.grammar.simple, scope)
            lines.append(self.fill(template, scope, self.depth, body))
        return "\n".join(lines)

    def helper(self):
        """Return a plain, cached or generator function, which later code may call."""
        name, style = self.name("helper"), self.pick(["plain", "cached", "generator"])
        # A cache takes 1 for True, so with other types its answers would depend on earlier calls.
        variables = self.grammar.variables
        kinds = ["small", "str"] if style == "cached" else ["int", self.pick(variables)]
        scope = [(self.name(kind), "int" if kind == "small" else kind) for kind in kinds]
        head = f"def {name}({', '.join(parameter for parameter, _ in scope)}):\n"
        call = f"{name}(${kinds[0]}, ${kinds[1]})"
        if style == "generator":
            body = self.block(scope, 3, 2, statements.IN_GENERATORS)
            body += self.fill("\nyield $int\nyield len(out)", scope, self.depth)
            self.calls.setdefault("iter", []).append(call)
            self.calls.setdefault("tup", []).append(f"tuple(islice({call}, 4))")
        else:
            kind = self.pick(self.grammar.helper_results)
            body = self.block(scope, 2, 1, [f"if $bool: return ${kind}, tuple(out)"])
            result = self.expression(kind, scope, self.depth)
            body += f"\nreturn {result}, {self.snapshot(scope, 'out')}"
            self.calls.setdefault(kind, []).append(f"{call}[0]")
            self.calls.setdefault("any", []).append(call)
        if style == "cached":
            head = self.pick(["@cache\n", "@lru_cache(maxsize=8)\n"]) + head
        return head + indent(f"out = []\n{body}", "    ")

    def functions(self):
        count = self.pick([0, 0, 1, 1, 2]) if self.grammar.helper_results else 0
        return [self.helper() for _ in range(count)]

    def parts(self):
        """Return the scope that a state is unpacked into."""
        kinds = ["int", *(self.pick(self.grammar.parts) for _ in range(self.pick([1, 2, 3])))]
        return [(self.name(kind), kind) for kind in kinds]

    def state(self, parts):
        return ", ".join(self.literal(kind) for _, kind in parts)

    def following(self, kind, scope):
        """Return a part of the next state."""
        return f"({self.expression(kind, scope, self.pick([0, 1]))})"

    def body(self, scope, jumps):
        """Return the statements that follow the unpacking of a state."""
        lines = ["out = []"]
        for kind, calls in self.calls.items():
            lines.append(self.fill(f"@@{kind}1 = {self.pick(calls)}", scope, 1))
        for kind in self.grammar.opening_variables:
            lines.append(self.fill(f"@@{kind}1 = ${kind}", scope, 1))
        lines.append(self.block(scope, self.pick(self.grammar.lengths), 2, jumps))
        return "\n".join(lines)

    def rule(self):
        """Return the source of a module with a `rule` and its `STATES`."""
        functions, parts = self.functions(), self.parts()
        scope, jumps = list(parts), statements.IN_RULES if "any" in self.grammar.seeds else []
        source = RULE.format(
            parts=names_in(parts),
            opening=self.pick(self.grammar.openings),
            body=indent(self.body(scope, jumps), " " * 4),
            result=self.snapshot(scope, "out"),
            states="".join(f"    ({self.state(parts)}),\n" for _ in range(self.pick([4, 6, 8]))),
            has_key=self.grammar.needs_key or self.chance(0.5),
        )
        return self.with_world("\n\n".join([*functions, source]))

    def search(self):
        """Return the source of a module with the members of a `PROBLEM`, and an `ENGINE`."""
        functions, parts = self.functions(), self.parts()
        scope, has_costs = list(parts), self.chance(0.5)
        has_key = self.grammar.needs_key or self.chance(0.3)
        source = SEARCH.format(
            parts=names_in(parts),
            number=parts[0][0],
            opening=self.pick(self.grammar.openings),
            body=indent(self.body(scope, []), " " * 12),
            hand_over=HAND_OVER.format(self.pick(range(2, 16))) * self.chance(0.3),
            following=", ".join(self.following(kind, scope) for _, kind in parts[1:]),
            cost=f", 1 + {parts[0][0]} % 3" * has_costs,
            goal=self.pick(range(3)),
            snapshot=self.snapshot(parts),
            start=self.state(parts),
            role="moves" if has_costs else "successors",
            key="contents" if has_key else None,
            engine=self.pick(["auto", "astar", "idastar"]),
        )
        return self.with_world("\n\n".join([*functions, source]))

    def with_world(self, text):
        """Put before the text the definitions and imports that it needs."""
        used, made = set(WORD.findall(text)), {}
        while needed := [name for name in self.grammar.world if name in used - made.keys()]:
            for name in needed:
                made[name] = self.fill(self.grammar.world[name], [], 0)
                used.update(WORD.findall(made[name]))
        text = "\n\n".join([*(made[name] for name in self.grammar.world if name in made), text])
        imports = [
            f"from {module} import {name}\n" if module else f"import {name}\n"
            for module, names in world.IMPORTS.items()
            for name in names.split()
            if name in used
        ]
        return "".join([*imports, "\n", text])

    def snapshot(self, scope, log=None):
        """Return a hashable expression that holds the variables, and the list named `log`."""
        forms = [(self.grammar.snapshots.get(kind, "{}"), name) for name, kind in scope]
        items = [form.format(name) for form, name in forms if form] + [f"*{log}"] * bool(log)
        return "(" + "".join(f"{item}, " for item in items).rstrip() + ")"


def names_in(scope):
    return ", ".join(name for name, _ in scope)
