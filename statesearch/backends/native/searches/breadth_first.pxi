# Breadth-first layers. There are no parent pointers: a path is found by walking back
# through the layers, which are kept only if paths are wanted. Only numbered states, which are
# dear to expand again, have them instead.

cdef size_t MOST_IN_SLICE = 1 << 20  # neighbours that two threads may find between ticks


@cython.final
cdef class NativeBreadthFirst:
    """Implements `primitives.BreadthFirst`. Layers lie end to end; the newest is `first:last`."""

    cdef object run, frontier
    cdef CheckedKernel kernel
    cdef StateSet seen
    cdef Buffer layers
    cdef Buffer parents    # by state, or None; a root is its own
    cdef Heap ranking
    cdef size_t first, last
    cdef list starts       # where each older layer begins, or None if they are not kept
    cdef list roots        # packed, if `keep_best` may have dropped some from the first layer
    cdef size_t generated
    cdef readonly object depth

    def __init__(self, run, roots, bint backward, bint keep_paths, bint keep_layers=False):
        cdef uint64_t root
        self.run, self.frontier, self.depth = run, Frontier(run.frontier), 0
        self.kernel = CheckedKernel(run, backward)
        self.seen = StateSet(self.kernel)
        self.layers, self.roots = sized(run, 8), []
        self.starts = [] if keep_layers or (keep_paths and not self.kernel.numbered) else None
        self.parents = Buffer(run) if keep_paths and self.kernel.numbered else None
        for state in roots:
            root = self.kernel.pack_root(state)
            self.append_new(&root, 1)
            if self.parents is not None:
                self.parents.ensure(4 * (root + 1))
                (<uint32_t *>self.parents.data)[root] = root
        self.frontier.note(self.last, self.last)

    @property
    def width(self):
        return self.last - self.first

    @property
    def allows_threads(self):
        return not self.kernel.numbered

    def goal(self):
        return self.find_between(self.first, self.last, None)

    def meeting_with(self, NativeBreadthFirst other):
        return self.find_between(self.first, self.last, other.seen)

    def advance(self, *, NativeBreadthFirst until=None, bint until_goal=False, bint forget=False):
        cdef StateSet other = None if until is None else until.seen
        cdef bint watching = until is not None or until_goal, found = False
        cdef size_t at = self.first, end = self.last, began, stop
        self.begin_layer()
        while at < end and not found:
            began, stop = at, min(end, at + <size_t>self.run.tick())
            self.generated = 0
            try:
                with nogil:
                    while at < stop and not found:
                        found = self.expand(&at, stop, watching, other)
            finally:
                self.run.count(at - began, self.generated)
        if forget and not self.seen.dense and self.seen.count > 1024 + 3 * self.last // 2:
            self.seen = StateSet(self.kernel)
            self.seen.add_all(self.states(), self.last, None, NULL)
        self.end_layer()
        return (self.kernel.unpack(self.states()[self.last - 1]),) if found else None

    def advance_beside(self, NativeBreadthFirst other, submit):
        cdef size_t at = self.first, other_at = other.first, other_older = other.first
        cdef size_t most = max(2, MOST_IN_SLICE * self.kernel.batch // self.kernel.room)
        cdef size_t allowance, share, other_share
        self.begin_layer()
        other.begin_layer()
        while at < self.first or other_at < other.first:
            allowance = min(<size_t>self.run.tick(2 * self.kernel.batch), most)
            other_share = min(other.first - other_at, allowance // 2)
            share = min(self.first - at, allowance - other_share)
            other_share = min(other.first - other_at, allowance - share)
            self.make_room(share)
            other.make_room(other_share)
            helper = submit(other.expand_slice, other_at, other_share)
            generated = self.expand_slice(at, share)
            self.run.count(share + other_share, generated + helper.result())
            at, other_at = at + share, other_at + other_share
        meeting = self.find_between(self.first, self.last, other.seen)
        if meeting and (nearer := other.find_between(other_older, other.first, self.seen)):
            meeting = nearer
            other.drop_layer(other_older)
        self.end_layer()
        other.end_layer()
        return meeting

    def expand_slice(self, size_t at, size_t count):
        """Expand states that room has been made for, without the run. Count their neighbours."""
        cdef size_t stop = at + count
        self.generated = 0
        with nogil:
            while at < stop:
                self.expand(&at, stop, False, None)
        return self.generated

    def path_to(self, state):
        if (packed := self.kernel.look_up(state)) is None:
            raise not_reached(state)
        path = self.walk_back(packed) if self.parents is None else self.follow_parents(packed)
        if path is None:
            raise not_reached(state)
        return [self.kernel.unpack(packed) for packed in self.run.watching(reversed(path))]

    def shortest_path_layers(self, NativeBreadthFirst other):
        cdef StateSet wanted = None if other is None else other.seen
        cdef size_t start = self.first, end = self.last
        cdef list packed = self.select(start, end, wanted, False), layers = [packed]
        cdef uint64_t state
        for older in self.run.watching(reversed(self.starts)):
            wanted = StateSet(self.kernel)
            for state in packed:
                wanted.add(&state, 1, &state)
            start, end = older, start
            packed = self.select(start, end, wanted, True)
            layers.append(packed)
        unpack, watching = self.kernel.source.unpack, self.run.watching
        return [list(map(unpack, watching(packed))) for packed in watching(reversed(layers))]

    def sample(self, size_t count):
        count = min(count, self.last - self.first)
        return [self.kernel.unpack(self.states()[self.first + i]) for i in range(count)]

    def save(self):
        return [self.seen.to_array(), *self.split(1)]

    def split(self, size_t shards):
        return split_by_hash(self.run, self.states() + self.first, self.last - self.first, shards)

    def split_neighbours(self, size_t shards):
        cdef Buffer reached = sized(self.run, 8)
        cdef size_t at = self.first, stop, count, total, size = 0
        while at < self.last:
            stop = min(self.last, at + <size_t>self.run.tick(REHASH_SLICE))
            with nogil:
                while at < stop:
                    count = min(self.kernel.batch, stop - at)
                    total = self.kernel.expand(self.states() + at, count)
                    reached.ensure(8 * (size + total))
                    memcpy(<uint64_t *>reached.data + size, self.kernel.neighbours, 8 * total)
                    at, size = at + count, size + total
        return split_by_hash(self.run, <uint64_t *>reached.data, size, shards)

    def leads_into(self, NativeBreadthFirst other):
        return bool(self.select(self.first, self.last, other.seen, True))

    def keep_best(self, size_t width):
        cdef ss_estimates heuristic = self.kernel.heuristic(self.kernel.backward)
        self.layers.ensure(8 * (2 * self.last - self.first))
        cdef uint64_t *states = self.states() + self.last  # a copy of the layer, just past it
        cdef double *estimates = <double *>self.kernel.neighbours
        self.ranking = self.ranking or Heap(self.run)
        cdef Heap best = self.ranking
        best.size = 0
        cdef size_t size = self.last - self.first, at = 0, count, i
        memcpy(states, self.states() + self.first, 8 * size)
        if self.starts == []:
            self.roots += [states[i] for i in range(size)]
        while at < size:
            count = min(self.kernel.room, size - at)
            self.kernel.estimate(heuristic, states + at, count, estimates)
            for i in range(count):
                if estimates[i] < INFINITY:
                    best.push(entry_of(estimates[i], -<double>(at + i), 0, at + i))
            at += count
            self.run.check_limits()
        self.last = self.first
        while best.size and self.last - self.first < width:
            self.states()[self.last] = states[best.front().node]
            best.pop()
            self.last += 1
            if self.last % REHASH_SLICE == 0:
                self.run.check_limits()

    def record_depth(self, bytearray table, entry, uint8_t depth):
        cdef uint8_t *depths = <uint8_t *><char *>table
        cdef uint64_t bound = self.kernel.rules.bound, share = bound // max(1, len(table))
        cdef const uint64_t *ranks = self.kernel.rank(self.states() + self.first, self.width > 0)
        cdef size_t at = self.first, count, i
        if self.kernel.numbered:
            for at in self.run.watching(range(self.first, self.last)):
                i = entry(self.kernel.unpack(self.states()[at]))
                depths[i] = min(depths[i], depth)
            return
        if share == 0 or share * len(table) != bound or (
            at < self.last and ranks[0] // share != entry(self.kernel.unpack(self.states()[at]))
        ):
            self.kernel.reject(b"of a pattern must have entry = rank // (bound // entries)")
        while at < self.last:
            count = min(self.kernel.room, self.last - at)
            ranks = self.kernel.rank(self.states() + at, count)
            for i in range(count):
                if ranks[i] >= bound:
                    self.kernel.reject_rank(ranks[i])
                depths[ranks[i] // share] = min(depths[ranks[i] // share], depth)
            at += count
            self.run.check_limits()

    cdef inline uint64_t *states(self) noexcept nogil:
        return <uint64_t *>self.layers.data

    cdef int begin_layer(self) except -1:
        if self.starts is not None:
            self.starts.append(self.first)
        self.first = self.last
        self.depth += 1
        return 0

    cdef int drop_layer(self, size_t older) except -1:
        """Go back to the layer that begins at `older`. The search cannot grow after that."""
        if self.starts is not None:
            self.starts.pop()
        self.first, self.last = older, self.first
        self.depth -= 1
        return 0

    cdef int end_layer(self) except -1:
        self.frontier.note(self.last - self.first, self.last - self.first)
        if self.starts is None:
            memmove(self.states(), self.states() + self.first, 8 * (self.last - self.first))
            self.first, self.last = 0, self.last - self.first
        return 0

    cdef int make_room(self, size_t count) except -1:
        """Grow now by all that expanding `count` states may need, as growing asks the run."""
        cdef size_t most = count * self.kernel.rules.max_neighbours
        self.seen.expect(most)
        return self.layers.ensure(8 * (self.last + most))

    cpdef int take(self, arrays, bint into_layer) except -1:
        """Mark the states of these arrays as seen, and perhaps add the new ones to the layer."""
        cdef Array array
        for array in map(Array, arrays):
            self.seen.add_all(
                array.states, array.size, self.layers if into_layer else None, &self.last)
        return 0

    cdef list select(self, size_t at, size_t end, StateSet wanted, bint by_neighbour):
        """Return the states of a layer that are wanted, or that have a neighbour which is."""
        cdef const uint64_t *tested
        cdef size_t count, total, offset, batches = 0
        cdef list found = []
        while at < end:
            total = count = min(self.kernel.batch, end - at)
            tested = self.states() + at
            if by_neighbour:
                total, tested = self.kernel.expand(tested, count), self.kernel.neighbours
            offset = self.find(tested, total, wanted)
            while offset < total:
                if by_neighbour:
                    found.append(self.states()[at + self.kernel.parent_of(offset)])
                    offset = self.kernel.ends[self.kernel.parent_of(offset)]
                else:
                    found.append(tested[offset])
                    offset += 1
                offset += self.find(tested + offset, total - offset, wanted)
            at += count
            batches += 1
            if batches % 256 == 0:
                self.run.tick()
        return found

    cdef inline int append_new(self, const uint64_t *states, size_t count) except -1 nogil:
        self.layers.ensure(8 * (self.last + count))
        self.last += self.seen.add(states, count, self.states() + self.last)
        return 0

    cdef inline Py_ssize_t find(
        self, const uint64_t *states, size_t count, StateSet other
    ) except -1 nogil:
        """Return the offset of the first state in `other`, or with None the first goal."""
        if other is None:
            return self.kernel.find_goal(states, count)
        return other.find(states, count)

    cdef object find_between(self, size_t at, size_t end, StateSet other):
        cdef size_t count, offset, batches = 0
        while at < end:
            count = min(self.kernel.room, end - at)
            offset = self.find(self.states() + at, count, other)
            if offset < count:
                return (self.kernel.unpack(self.states()[at + offset]),)
            at += count
            batches += 1
            if batches % 64 == 0:
                self.run.check_limits()
        return None

    cdef int expand(self, size_t *at, size_t stop, bint watching, StateSet other) except -1 nogil:
        """Expand one batch from `at`, and move `at` on. Return 1 if the layer ends in a find."""
        cdef size_t count = min(self.kernel.batch, stop - at[0]), before = self.last
        cdef size_t total = self.kernel.expand(self.states() + at[0], count), offset, position = 0
        self.append_new(self.kernel.neighbours, total)
        if self.parents is not None:
            self.note_parents(at[0], before)
        offset = self.last - before
        if watching:
            offset = self.find(self.states() + before, offset, other)
        if before + offset == self.last:
            at[0] += count
            self.generated += total
            return 0
        # Count only the work up to the find, so that nothing depends on batching.
        self.seen.take_back(self.states() + before + offset + 1, self.last - before - offset - 1)
        self.last = before + offset + 1
        while self.kernel.neighbours[position] != self.states()[self.last - 1]:
            position += 1
        at[0] += self.kernel.parent_of(position) + 1
        self.generated += position + 1
        return 1

    cdef inline int note_parents(self, size_t parent, size_t new) except -1 nogil:
        """The new states are in the order in which they first came among the neighbours."""
        cdef const uint64_t *states = self.states()
        cdef const uint32_t *ends = self.kernel.ends
        cdef size_t position = 0, first = parent
        self.parents.ensure(4 * self.seen.bound)
        while new < self.last:
            while self.kernel.neighbours[position] != states[new]:
                position += 1
            while ends[parent - first] <= position:
                parent += 1
            (<uint32_t *>self.parents.data)[states[new]] = states[parent]
            new += 1
        return 0

    cdef list follow_parents(self, uint64_t state):
        """Return the packed states from this one to a root, or None if it was not reached."""
        cdef const uint32_t *parents = <uint32_t *>self.parents.data
        if self.seen.find(&state, 1):
            return None
        path = [state]
        while state != parents[state]:  # a root is its own parent
            state = parents[state]
            path.append(state)
        return path

    cdef list walk_back(self, uint64_t state):
        """Do the same through the layers. The kernel sees no state that may be unreached."""
        cdef size_t at = 0, end = self.first
        cdef ss_neighbours back = (
            self.kernel.rules.successors if self.kernel.backward else self.kernel.backward_step())
        path = [state]
        if state in self.roots:
            return path
        while at < self.last and self.states()[at] != state:
            at += 1
        if at == self.last:  # in no layer, but it may have been dropped from one
            at = self.parent_by_expanding(state, 0, self.last)
            if at == self.last or self.seen.find(&state, 1):
                return None
            path.append(self.states()[at])
        for start in self.run.watching(reversed(self.starts)):
            if end <= at:
                if back == NULL:
                    at = self.parent_by_expanding(self.states()[at], start, end)
                else:
                    at = self.parent_among_neighbours(back, self.states()[at], start, end)
                if at == end:
                    self.kernel.reject(
                        b"gave other successors when asked again" if back == NULL
                        else b"cannot undo a move: check its predecessors, and undirected")
                path.append(self.states()[at])
            end = start
        return path

    # Each of these returns the position of the state's first parent in `at:end`, or else `end`.

    cdef Py_ssize_t parent_among_neighbours(
        self, ss_neighbours back, uint64_t state, size_t at, size_t end
    ) except -1:
        cdef size_t total = self.kernel.expand_by(back, &state, 1, NULL), i, j
        cdef const uint64_t *states = self.states()
        for i in range(at, end):
            for j in range(total):
                if states[i] == self.kernel.neighbours[j]:
                    return i
            if i % REHASH_SLICE == REHASH_SLICE - 1:
                self.run.check_limits()
        return end

    cdef Py_ssize_t parent_by_expanding(self, uint64_t state, size_t at, size_t end) except -1:
        cdef size_t count, i
        while at < end:
            count = min(self.kernel.batch, end - at)
            for i in range(<size_t>self.kernel.expand(self.states() + at, count)):
                if self.kernel.neighbours[i] == state:
                    return at + self.kernel.parent_of(i)
            at += count
            self.run.check_limits()
        return end
