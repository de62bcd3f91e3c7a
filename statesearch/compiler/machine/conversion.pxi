# Converting values from Python to the machine, and back.
#
# The world is imported once, for good, and frozen. What is shared there stays shared. A state, or
# an answer from Python, goes into the arena. Types are matched exactly; `world` is asked about
# all that are not built in.

cdef enum:
    DEEPEST = 100
    LONGEST_COPIED_TUPLE = 8
    LONGEST_COPIED_STR = 64
    MOST_FOREIGN = 1 << 18
    VALUES_PER_POLL = 1 << 13
    MOST_WORLD_VALUES = 1 << 25

cdef enum:  # who is given a value
    BUILT_IN, TEXT_WRITER, ANY_READER


cdef bint is_small(tuple items, bint may_nest):
    """Say whether a tuple is copied at less cost than it is remembered."""
    if len(items) > LONGEST_COPIED_TUPLE:
        return False
    for item in items:
        if type(item) is tuple and not (may_nest and is_small(<tuple>item, False)):
            return False
    return True


cdef class Converter:
    """A machine, and what it knows of Python's objects."""

    cdef Machine m
    cdef object world
    cdef dict imported     # the value of each of the world's containers and records, by its id
    cdef dict originals    # the object behind each of those values
    cdef dict met          # each container so far in a state or an answer, after its value, by its id
    cdef dict characters   # the code of each character that is not ASCII
    cdef dict handles      # the value of each foreign object, by its identity
    cdef list foreigners
    cdef list unfilled     # records, which are filled later, so that a long chain needs no stack
    cdef list unindexed    # dicts and sets, whose keys may need code that is not yet loaded
    cdef bint is_loaded
    cdef size_t world_values

    def __init__(self, world):
        self.world = world
        self.imported, self.originals, self.characters, self.handles = {}, {}, {}, {}
        self.met, self.foreigners, self.unfilled, self.unindexed = {}, [], [], []
        self.check(start_machine(&self.m))

    def __dealloc__(self):
        stop_machine(&self.m)

    def constant(self, value):
        """Return the word for a part of the world."""
        cdef Value word = self.to_value(value, True, 0)
        self.fill_records()
        return word

    cdef int check(self, int error) except -1:
        if error == E_MEMORY:
            raise MemoryError
        if error:
            raise Failure(error)
        return 0

    cdef inline void *allocate(self, bint is_world, size_t size) except NULL:
        cdef void *block
        cdef int error = try_allocate(&self.m, is_world, size + 1, &block)
        if error:
            self.check(error)
        return block

    cdef inline Object *new(
        self, bint is_world, int type, size_t size, size_t head, size_t body
    ) except NULL:
        if is_world and type <= TY_STR:
            head = sizeof(Original)
        cdef Object *o = <Object *>self.allocate(is_world, head + body)
        memset(o, 0, head)
        o.type, o.flags = type, FROZEN | PERMANENT if is_world else 0
        o.size = o.capacity = size
        o.items = <Value *>(<char *>o + head)
        return o

    cdef int fill_records(self) except -1:
        cdef Object *o
        while self.unfilled:
            address, fields = self.unfilled.pop()
            o = object_of(address)
            for place, field in enumerate(fields):
                o.items[<size_t>place] = self.to_value(field, True, 0)
        return 0

    cdef int finish_world(self) except -1:
        self.is_loaded = True
        for address in self.unindexed:
            self.check(try_index(&self.m, <Dict *>object_of(address)))
        self.unindexed = []
        return 0

    cdef Value to_value(self, item, bint is_world, int depth) except? 0:
        cdef int overflow
        cdef int64_t number
        cdef Value word
        cdef Object *o
        kind = type(item)
        if is_world:
            self.count_world_value()
        if kind is int:
            number = PyLong_AsLongLongAndOverflow(item, &overflow)
            if overflow or not fits_int(number):
                return self.big(item, is_world)
            return from_int(number)
        if kind is str and len(<str>item) <= LONGEST_COPIED_STR:
            return self.text(item, is_world)
        if kind is bool:
            return TRUE_VALUE if item else FALSE_VALUE
        if item is None or item is ABSENT or item is NotImplemented:
            return NONE if item is None else UNSET if item is ABSENT else NOT_IMPLEMENTED
        if kind is float and item == item:
            o = self.new(is_world, TY_FLOAT, 0, sizeof(Object), 0)
            o.real = item
            return <uintptr_t>o
        if kind is complex and not try_complex(&self.m, item.real, item.imag, &word):
            if is_world:
                self.check(try_keep(&self.m, word, &word))
            return word
        if depth > DEEPEST:
            raise NotCompiledError("a value is nested too deeply")
        if depth == 0 and not is_world:
            self.met.clear()
        if kind is tuple and is_small(<tuple>item, True):
            return self.sequence(item, TY_TUPLE, 0, is_world, depth)
        if (known := self.imported.get(id(item))) is not None:
            return known
        if not is_world and (known := self.met.get(id(item))) is not None:
            return known[0]
        word = self.container(item, kind, is_world, depth)
        if is_world and is_object(word):
            object_of(word).flags |= ORIGINAL
            self.imported[id(item)], self.originals[word] = word, item
        elif not is_world:
            self.met[id(item)] = word, item
        return word

    cdef inline int count_world_value(self) except -1:
        self.world_values += 1
        if self.world_values % VALUES_PER_POLL == 0:
            if self.world_values >= MOST_WORLD_VALUES:
                raise NotCompiledError("the world is too large")
            self.check(self.m.poll_host(self.m.host, 0))
        return 0

    cdef Value container(self, item, kind, bint is_world, int depth) except? 0:
        cdef Value word
        cdef int number = TYPE_NUMBERS.get(kind, -1) if type(kind) is type else -1
        if kind is str:
            word = self.text(item, is_world)
        elif kind is range:
            word = self.sequence((item.start, item.stop, item.step), number, 0, is_world, depth)
        elif 0 <= number <= TY_BYTEARRAY and (kind is not deque or item.maxlen is None):
            word = self.sequence(item, number, 0, is_world, depth)
        elif number == TY_SET or number == TY_FROZENSET:
            if is_world:
                word = self.table(item, None, TY_TABLE_SET, number, True, depth)
            else:
                word = self.sequence(item, TY_LIST, 0, False, depth)
                self.check(try_set(&self.m, number, word, &word))
        elif number >= 32:
            word = self.table(item, item.values(), TY_DICT, number - 32, is_world, depth)
            if kind is defaultdict:
                (<Dict *>object_of(word)).extra = self.default_of(item, is_world, depth)
        elif self.world.is_lenient and (plain := self.world.stand_in(item)) is not item:
            return self.to_value(plain, is_world, depth + 1)
        elif (layout := self.world.record_layout(item)) is not None:
            return self.record(item, layout, is_world, depth)
        elif (rows := self.world.rows_of(item)) is not None and is_world:
            word = self.sequence(rows, TY_ARRAY, 0, True, depth)
        else:
            return self.foreign(item)
        return word

    cdef Value default_of(self, mapping, bint is_world, int depth) except? 0:
        """Return the value of a missing key. It stands for many objects, so it is no original."""
        default = self.world.default_of(mapping)
        cdef Value word = self.to_value(default, is_world, depth + 1)
        if is_object(word) and not isinstance(default, Hashable):
            object_of(word).flags &= ~ORIGINAL
        return word

    cdef Value record(self, item, layout, bint is_world, int depth) except? 0:
        cdef Object *o
        if layout.is_tuple:
            return self.sequence(item, TY_TUPLE, layout.number, is_world, depth)
        fields = layout.values_of(item)
        for place in layout.cached if self.world.is_lenient else ():
            fields[place] = ABSENT  # it may lead to all the states that Python has seen
        if not is_world and (layout.equality != BY_IDENTITY or self.m.has_key):
            return self.sequence(fields, TY_RECORD, layout.number, False, depth)
        if self.is_loaded:
            raise NotCompiledError(
                f"a new {type(item).__name__} has no __eq__, so it equals nothing")
        o = self.new(True, TY_RECORD, len(fields), sizeof(Object), 8 * len(fields))
        o.cls = layout.number
        self.unfilled.append((<uintptr_t>o, fields))
        return <uintptr_t>o

    cdef Value sequence(self, items, int type, unsigned cls, bint is_world, int depth) except? 0:
        cdef size_t size = len(items), place = 0
        cdef Value few[4]
        cdef Value *values = few
        cdef Value packed
        cdef Object *o = NULL
        if size >= MOST_WORLD_VALUES:
            raise NotCompiledError("the world is too large")
        if size > 4:
            o = self.new(is_world, type, size, sizeof(Object), 8 * size)
            values = o.items
        for item in items:
            values[place] = self.to_value(item, is_world, depth + 1)
            place += 1
            if place == size:
                break
        if o == NULL:
            packed = pack_items(few, size, cls) if type == TY_TUPLE else 0
            if packed:
                return packed
            o = self.new(is_world, type, size, sizeof(Object), 8 * size)
            memcpy(o.items, few, 8 * size)
        o.cls = cls
        return <uintptr_t>o

    cdef Value table(self, keys, values, int type, int cls, bint is_world, int depth) except? 0:
        cdef size_t size = len(keys), place = 0
        cdef Object *o = self.new(is_world, type, size, sizeof(Dict), size * sizeof(Entry))
        o.cls, (<Dict *>o).extra = cls, UNSET
        for key in keys:
            o.entries[place].key = self.to_value(key, is_world, depth + 1)
            o.entries[place].value = NONE
            place += 1
        place = 0
        for value in values or ():
            o.entries[place].value = self.to_value(value, is_world, depth + 1)
            place += 1
        if self.is_loaded:
            self.check(try_index(&self.m, <Dict *>o))
        else:
            self.unindexed.append(<uintptr_t>o)
        return <uintptr_t>o

    cdef Value big(self, number, bint is_world) except? 0:
        cdef size_t size = number.bit_length() // 64 + 1
        if size > MOST_LIMBS:
            raise NotCompiledError("an int is too large")
        cdef bytes limbs = number.to_bytes(8 * size, "little", signed=True)
        cdef Object *o = self.new(is_world, TY_BIG, size, sizeof(Object), 8 * size)
        memcpy(o.chars, <char *>limbs, 8 * size)
        return finished_big(o)

    cdef Value text(self, str item, bint is_world) except? 0:
        cdef size_t size = PyUnicode_GET_LENGTH(item)
        cdef const uint8_t *chars = <uint8_t *>PyUnicode_DATA(item)
        cdef bytearray coded
        if not PyUnicode_IS_ASCII(item):
            coded = bytearray()
            for character in item:
                coded.append(self.code_of(character))
                if is_world:
                    self.count_world_value()
            chars = <uint8_t *><char *>coded
        if size <= LONGEST_SHORT:
            return make_str(&self.m, chars, size)
        cdef Object *o = self.new(is_world, TY_STR, size, sizeof(Object), size)
        memcpy(o.chars, chars, size)
        return <uintptr_t>o

    cdef int code_of(self, Py_UCS4 character) except -1:
        if character < 128:
            return character
        if character not in self.characters:
            if len(self.characters) == 128:
                raise NotCompiledError("the texts have more than 128 characters that are not ASCII")
            self.m.alphabet[128 + len(self.characters)] = character
            self.characters[character] = 128 + len(self.characters)
        return self.characters[character]

    cdef Value foreign(self, item) except? 0:
        cdef Foreign *table
        cdef size_t number = len(self.foreigners)
        identity = self.world.identity_of_foreign(item)
        if (known := self.handles.get(identity)) is not None:
            return known
        if number == MOST_FOREIGN:
            raise NotCompiledError(f"the rules make too many values of type {type(item).__name__}")
        kind, plain, cls, is_cost = self.world.describe_foreign(item)
        cdef Value word = self.to_value(plain, True, 0)
        cdef Value name = UNSET
        if isinstance(item, Enum):
            from statesearch.compiler.state_table import name_of_member
            name = self.text(name_of_member(item), True)
        if number % 256 == 0:
            table = <Foreign *>realloc(self.m.foreign, (number + 256) * sizeof(Foreign))
            if table == NULL:
                raise MemoryError
            self.m.foreign = table
        self.m.foreign[number] = Foreign(plain=word, name=name, cls=cls, kind=kind, is_cost=is_cost)
        self.foreigners.append(item)
        self.handles[identity] = from_foreign(number)
        return from_foreign(number)

    cdef object export(self, Value v, int reader, int depth):
        """Return a value as an object. For a built-in function, it must be so plain that this can
        neither run the user's code on it, nor see the order of a set, nor give back a part of it.
        """
        cdef bint anything = reader == ANY_READER
        cdef int type = type_of(v)
        cdef Object *o = object_of(v)
        cdef unsigned cls = class_of(&self.m, v)
        cdef Text text
        cdef size_t i
        if type == TY_INT:
            return int_of(v)
        if is_object(v) and o.flags & ORIGINAL and (anything or type in (TY_STR, TY_BYTES)):
            return self.originals[v]
        if type == TY_STR:
            text = text_of(&v)
            if not self.characters:
                return PyUnicode_DecodeLatin1(<char *>text.at, text.size, NULL)
            return "".join([chr(self.m.alphabet[text.at[i]]) for i in range(text.size)])
        if type == TY_BOOL or type == TY_NONE:
            return None if v == NONE else v == TRUE_VALUE
        if type == TY_FLOAT:
            return o.real
        if type == TY_COMPLEX:
            return complex(real_part(v), imag_part(v))
        if type == TY_BIG:
            return int.from_bytes(o.chars[:8 * o.size], "little", signed=True)
        if type == TY_FOREIGN and (anything or self.m.foreign[v >> 8].kind != F_OPAQUE):
            return self.foreigners[v >> 8]
        if depth > DEEPEST or not (anything or (type == TY_TUPLE and not cls) or type == TY_BYTES
                                   or (depth == 0 and type in (TY_LIST, TY_BYTEARRAY))
                                   or (reader == TEXT_WRITER and type in (TY_LIST, TY_DICT))):
            raise Failure(E_UNSURE)
        if type == TY_DICT and o.cls != DEFAULT_DICT and not o.flags & UNORDERED:
            return KINDS[32 + o.cls]({
                self.export(o.entries[i].key, reader, depth + 1):
                self.export(o.entries[i].value, reader, depth + 1)
                for i in range(o.size + (<Dict *>o).holes) if o.entries[i].key != UNSET})
        if type == TY_TABLE_SET:
            type = o.cls
        if type == TY_SET or type == TY_FROZENSET:
            self.check(try_items(&self.m, v, &o))
        elif type > TY_BYTEARRAY and type != TY_RECORD and type != TY_RANGE:
            raise Failure(E_SET_ORDER if type == TY_BAG else E_UNSURE)
        if is_packed(v):
            items = [int_of(packed_item(v, i)) for i in range(packed_size(v))]
        else:
            items = [ABSENT if o.items[i] == UNSET else self.export(o.items[i], reader, depth + 1)
                     for i in range(o.size)]
        if type == TY_RANGE:
            return range(*items)
        if not cls:
            return tuple(items) if type == TY_TUPLE else KINDS[type](items)
        return self.world.layouts[cls].instance_of(items)
