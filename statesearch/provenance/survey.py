"""A walk over all the code and data that some objects depend on.

Each object gets a number when it is first met, and is later hashed as a list of its parts, so
cycles need no care and addresses play no part. A variable or an attribute waits until some code
is seen to read its name. When no more are read, the code that can run is known. What still waits
is then hashed too, in case a library reads it, except for the tallies that this code only updates
and the members of modules that it does not name.
"""

import gc
import marshal
import os
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from hashlib import sha256
from pathlib import PurePath
from random import Random
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from statesearch.model.members import MEMBERS
from statesearch.model.model import Model
from statesearch.provenance.files import digest_of, is_like_file_name, named_files
from statesearch.provenance.libraries import is_ours, library_version
from statesearch.provenance.usage import ENVIRONMENT, READ_FILES, Import, usage_of
from statesearch.provenance.values import (
    ATOMS,
    attributes_of,
    contents_of,
    holds_one_value,
    plain_digest,
    without_cached,
)

CACHED_FUNCTION = type(cache(len))

_TALLIES = {int, float, list, dict, set, deque, Counter, defaultdict, Random}
_READ_ANY_NAME = {"getattr", "vars", "__dict__", "attrgetter", "methodcaller", "asdict", "astuple"}
_READ_ANY_GLOBAL = {"globals", "eval", "exec"}
_IMPORT_ANYTHING = {"import_module", "__import__", "run_path"}
_CONSTRUCTORS = ("__init__", "__post_init__", "__attrs_post_init__")
_BOOKKEEPING = {"__annotate_func__", "_abc_impl", "_value2member_map_", "_inverted_"}
_STATELESS_MODULES = ("abc", "typing", "enum")
_MOST_TEXTS = 100  # of one container, that are taken for possible names
_LONGEST_NAME = 1000

# The attributes in which classes of ours keep what they can make again.
_SCRATCH = {"_latest", "_table", "_lock", "_remembered", "_record", "_carried"}


class _Variable(NamedTuple):
    """A value that `owner` has under a name. It is read once `alias` or that name is."""

    owner: int
    name: str
    value: object
    alias: str = ""
    module: ModuleType | None = None  # if it is a member of one, and so matters only if read


class Survey:
    """`digest` is a hash of what the roots depend on. With no `gaps`, it is their `fingerprint`.

    It is the same in another process, and once the files have moved. Libraries count by their
    versions. A dict in which the rules remember their answers counts, so survey before they run.

    `bindings` has what they use of the user's modules, classes and enums, by owner and name, and
    `classes` every class that they reach. `files` has a hash of each file that they may read, and
    `environment` the variables that they may. `counts` has the values of the numbers that they add
    to, by name. Those that are named in `ignored_counts` are left out.
    """

    def __init__(self, *roots: object, ignored_counts: Collection[str] = ()) -> None:
        self._ignored_counts, self.counts = ignored_counts, dict[str, set[float]]()
        self.gaps: list[str] = []
        self.bindings: dict[tuple[Any, str], object] = {}
        self.classes: list[type] = []
        self.subclasses: list[type] = []  # that the code finds through their bases
        self.files: dict[str, str | None] = {}
        self.environment: dict[str, str | None] = {}
        self._hash = sha256()
        self._version = cache(library_version)
        self._met: dict[int, tuple[object, object]] = {}  # by id: a token, and the object
        self._queue: deque[tuple[int, object]] = deque()
        self._waiting: list[_Variable] = []
        self._read, self._updated = set(MEMBERS), set[str]()
        self._texts: dict[str, None] = {}
        self._constants: set[str] = set()  # the texts that are in the code
        self._folders: dict[str, None] = {}
        self._caches: list[object] = []
        self._reads_files = self._may_read_files = False
        self._can_run = True

        self._write(sys.implementation.cache_tag, *roots)
        self._walk()
        self._take_subclasses()
        self._take_surroundings()
        self._can_run = False
        tallies = self._updated - self._read
        while rest := [variable for variable in self._waiting if not variable.module]:
            self._waiting = [variable for variable in self._waiting if variable.module]
            self._take(v for v in rest if not (v.name in tallies and type(v.value) in _TALLIES))
            self._walk()
        self.digest = self._hash.hexdigest()
        self.fingerprint = None if self.gaps else self.digest

    def _walk(self) -> None:
        while self._queue:
            while self._queue:
                number, value = self._queue.popleft()
                try:
                    self._write(number, *self._parts(number, value))
                except MemoryError:
                    raise
                except Exception:  # a library's object may refuse in any way
                    self.gaps.append(f"a {type(value).__name__} cannot be looked into")
            waiting, self._waiting = self._waiting, []
            reads_all = not self._read.isdisjoint(_READ_ANY_NAME)
            for variable in waiting:
                if reads_all or variable.name in self._read or variable.alias in self._read:
                    self._take([variable])
                else:
                    self._waiting.append(variable)

    def _take(self, variables: Iterable[_Variable]) -> None:
        for variable in variables:
            self._write_variable(variable.owner, variable.name, variable.value)
            if variable.module:
                self.bindings[variable.module, variable.name] = variable.value

    def _write_variable(self, owner: int, name: str, value: Any) -> None:
        is_number = type(value) in (int, float)
        if is_number and name in self._updated:
            self.counts.setdefault(name, set()).add(value)
        if not (is_number and name in self._ignored_counts):
            self._write(owner, name.encode(), value)

    def _take_subclasses(self) -> None:
        for cls in self.classes if "__subclasses__" in self._read else ():  # the list grows
            if not self._is_librarys(cls):
                self.subclasses += type.__subclasses__(cls)
                self._write(*type.__subclasses__(cls))
                self._walk()

    def _take_surroundings(self) -> None:
        """Hash the files and the environment, if the code that can run may read them."""
        texts = list(self._texts)
        if not self._read.isdisjoint(_IMPORT_ANYTHING):
            self.gaps.append("a module is imported by a name that is worked out")
        if not self._read.isdisjoint(ENVIRONMENT):
            self.environment = {text: os.getenv(text) for text in texts if text.isidentifier()}
            self._write(self.environment)
        if self._may_read_files:
            self._take_files(named_files(texts, self._folders))

    def _take_files(self, named: Mapping[str, list[str]]) -> None:
        files = [file for found in named.values() for file in found]
        lacking = (text for text in self._constants if not named.get(text))
        if any(map(is_like_file_name, lacking)) or (self._reads_files and not files):
            self.gaps.append("a file is read by a name that is worked out")
        if not self._reads_files:  # an empty one is a signal to wait or to stop, and no data
            files = list(filter(os.path.getsize, files))
        self.files = {file: digest_of(file) for file in files}
        self._write(*dict.fromkeys(self.files.values()))
        for function in self._caches if files else ():  # it may hold what a file once said
            self._write(*(part for part in gc.get_referents(function) if plain_digest(part)))

    def _write(self, *parts: object) -> None:
        self._hash.update(marshal.dumps([*map(self._token, parts)], 2))

    def _token(self, value: Any) -> object:
        """Return plain data that stands for a value. A path stands for the same wherever it is."""
        if type(value) is str and len(value) < _LONGEST_NAME:
            self._texts[value] = None
            is_path = os.sep in value[1:] and os.path.isabs(value) and os.path.exists(value)
            return [os.path.isdir(value) or os.path.basename(value)] if is_path else value
        if type(value) in ATOMS:
            return value
        if id(value) not in self._met:
            digest = plain_digest(value)
            self._met[id(value)] = (digest or len(self._met),), value
            if digest is None:
                self._queue.append((len(self._met) - 1, value))
            elif len(value) <= _MOST_TEXTS:
                texts = (part for part in gc.get_referents(value) if type(part) is str)
                self._texts |= dict.fromkeys(sorted(texts))
        return self._met[id(value)][0]

    def _parts(self, number: int, value: Any) -> Iterable[object]:
        kind = type(value)
        if kind is FunctionType:
            return self._function(number, value)
        if kind is CodeType:
            shape = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
            names = value.co_names, value.co_varnames, value.co_freevars
            instructions = value.co_code, value.co_exceptiontable, value.co_flags
            self._constants.update(text for text in value.co_consts if type(text) is str)
            return (shape, names, instructions), *value.co_consts
        if issubclass(kind, ModuleType):
            return self._module(number, value)
        if issubclass(kind, type):
            return self._class(number, value)
        if value is os.environ:  # under whatever name
            self._read |= ENVIRONMENT
        if kind is CACHED_FUNCTION and holds_one_value(value):
            return [kind, None, value()]
        if kind is CACHED_FUNCTION:
            self._caches.append(value)
            return [kind, value.__wrapped__]
        if kind.__module__.startswith("numba.") and hasattr(value, "py_func"):
            return [kind, value.py_func]
        if kind is Model:
            return self._model(value)
        if issubclass(kind, PurePath):
            return [PurePath, os.fspath(value)]
        return self._instance(number, value)

    def _model(self, model: Model[Any]) -> Iterable[object]:
        """The rest of a model follows from what was given. Its goals may have come from a set."""
        given = dict(sorted(model.given.items()))
        if model.goal_states and not model.key:
            given["goals"] = frozenset(model.goal_states)
        return given, model.origin

    def _function(self, number: int, function: FunctionType) -> Iterable[object]:
        code, scope = function.__code__, function.__globals__
        variables = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # it has no value yet
                variables[name] = cell.cell_contents
        module = module_of(function)
        if module and (version := self._version(module.__name__)):
            self._read |= ENVIRONMENT & {code.co_name}  # the user may know it by another name
            self._may_read_files |= code.co_name in READ_FILES
            is_made = "<locals>" in code.co_qualname  # and so may hold something of the user's
            held = (variables, function.__defaults__) if is_made else ()
            return ((scope["__name__"], code.co_qualname, version),), *held
        usage = usage_of(code, open_is_data=not callable(scope.get("open", open)))
        self._read |= usage.read
        if code.co_name not in _CONSTRUCTORS:
            self._updated |= usage.updated
        self._reads_files |= usage.reads_files
        self._may_read_files |= usage.may_read_files
        self._folders[os.path.dirname(scope.get("__file__") or "")] = None
        names = usage.globals if usage.read.isdisjoint(_READ_ANY_GLOBAL) else _public(scope)
        used = {name: scope[name] for name in names if name in scope and name != "__name__"}
        if module:
            self.bindings |= {(module, name): value for name, value in used.items()}
        if not usage.read.isdisjoint(_READ_ANY_GLOBAL):
            self._read.update(used)
        for held_by_name in (variables, used, _public(vars(function))):
            self._hold(number, held_by_name)
        imported = [self._imported(statement, scope) for statement in usage.imports]
        defaults = *(function.__defaults__ or ()), function.__kwdefaults__
        return function.__name__, code, *defaults, *imported

    def _imported(self, statement: Import, scope: dict[str, Any]) -> object:
        """A module of the user's is imported now, as it would be once the function ran."""
        name, members, level = statement
        if not level and (version := self._version(name)):
            return version
        with suppress(ImportError):
            return self._can_run and __import__(name, scope, None, members, level)
        return None

    def _hold(self, owner: int, variables: Mapping[str, object]) -> None:
        for name, value in variables.items():
            if type(value) in _TALLIES and name not in self._read:
                self._waiting.append(_Variable(owner, name, value))
            else:
                self._write_variable(owner, name, value)

    def _module(self, number: int, module: ModuleType) -> Iterable[object]:
        members = _public(vars(module))
        if version := self._version(module.__name__):
            members = {n: v for n, v in members.items() if n == "argv" or self._is_patch(v)}
        self._waiting += (_Variable(number, *member, module=module) for member in members.items())
        return [version and (module.__name__, version)]

    def _is_patch(self, member: object) -> bool:
        return type(member) is FunctionType and not self._version(
            member.__globals__.get("__name__")
        )

    def _class(self, number: int, cls: type) -> Iterable[object]:
        self.classes.append(cls)
        if self._is_librarys(cls):
            patches = {name: own for name, own in _public(vars(cls)).items() if self._is_patch(own)}
            self.bindings |= {(cls, name): patch for name, patch in patches.items()}
            return (cls.__module__, cls.__qualname__, self._version(cls.__module__)), patches
        is_called_by_library = self._library_base(cls) not in (object, tuple)
        for name, member in sorted(vars(cls).items()):
            is_special = name.startswith("__") and name.endswith("__")
            is_code = callable(member) or isinstance(member, classmethod | property)
            if name in _BOOKKEEPING or (is_special and not is_code and name != "__match_args__"):
                continue
            if name == "__hash__" and is_generated(member):  # attrs puts a random number in it
                continue
            self.bindings[cls, name] = member
            if name in _CONSTRUCTORS:
                self._waiting.append(_Variable(number, name, member, alias=cls.__name__))
            elif is_special or is_called_by_library:
                self._write(number, name.encode(), member)
            else:
                self._waiting.append(_Variable(number, name, member))
        return cls.__name__, type(cls), *cls.__bases__

    def _is_librarys(self, cls: type) -> bool:
        """A class that was made for the user may bear the name of a module that lacks it."""
        module = sys.modules.get(cls.__module__)
        is_made = cls.__module__ in ("types", "abc") and not hasattr(module, cls.__name__)
        return bool(self._version(cls.__module__)) and not is_made

    def _library_base(self, cls: type) -> type:
        """Return the nearest class of a library that may give an instance some state."""
        bases = (base for base in cls.__mro__ if base.__module__ not in _STATELESS_MODULES)
        return next(filter(self._is_librarys, bases))

    def _instance(self, number: int, value: object) -> Iterable[object]:
        kind = type(value)
        base = self._library_base(kind)
        if is_ours(base.__module__) and not isinstance(value, tuple) and hasattr(value, "__dict__"):
            own = without_cached(attributes_of(value), base)
            return kind, {name: own[name] for name in sorted(own.keys() - _SCRATCH)}
        if base is SimpleNamespace or base is not kind:
            attributes = attributes_of(value)
            if isinstance(value, Enum):  # it is pickled by its name, as a class is
                self.bindings |= {(value, n): v for n, v in attributes.items() if n[0] != "_"}
            self._hold(number, {n: attributes[n] for n in sorted(attributes.keys() - _BOOKKEEPING)})
        return kind, *(() if base is SimpleNamespace else contents_of(value, base))


def module_of(function: FunctionType) -> ModuleType | None:
    """Return the module whose variables a function uses, if it has been imported."""
    module = sys.modules.get(function.__globals__.get("__name__", ""))
    return module if getattr(module, "__dict__", None) is function.__globals__ else None


def is_generated(member: object) -> bool:
    """Say whether a member of a class is a function that has no file, as a dataclass's have not."""
    return type(member) is FunctionType and member.__code__.co_filename.startswith("<")


def _public(scope: Mapping[str, object]) -> dict[str, object]:
    return {name: scope[name] for name in sorted(scope) if not name.startswith("__")}
