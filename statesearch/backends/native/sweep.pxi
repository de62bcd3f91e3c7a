# Breadth-first layers. There are no parent pointers: a path is found by walking back
# through the layers, which are kept only if paths are wanted.

@cython.final
cdef class NativeSweep:
    """Implements `primitives.Sweep`. The layers lie end to end; the newest is `first:last`."""

    cdef object run
    cdef Seam seam
    cdef StateSet seen
    cdef Buffer layers
    cdef Heap ranking
    cdef size_t first, last
    cdef list starts       # where each older layer begins, or None if they are not kept
    cdef size_t generated
    cdef readonly object depth

    def __init__(self, run, roots, bint backward, bint keep_paths):
        cdef uint64_t root
        self.run, self.depth = run, 0
        self.seam = Seam(run, backward)
        self.seen = StateSet(self.seam)
        self.layers = sized(run, 8)
        self.starts = [] if keep_paths else None
        for state in roots:
            root = self.seam.pack(state)
            self.append_new(&root, 1)

    @property
    def width(self):
        return self.last - self.first

    def goal(self):
        return self.find_in_layer(None)

    def meeting_with(self, NativeSweep other):
        return self.find_in_layer(other.seen)

    def advance(self, *, NativeSweep until=None, bint until_goal=False, bint forget=False):
        cdef StateSet other = None if until is None else until.seen
        cdef bint watching = until is not None or until_goal, found = False
        cdef size_t at = self.first, end = self.last, began, stop
        if self.starts is not None:
            self.starts.append(self.first)
        self.first = self.last
        self.depth += 1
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
            self.seen = StateSet(self.seam)
            self.seen.add_all(self.states(), self.last, None, NULL)
        if self.starts is None:
            memmove(self.states(), self.states() + self.first, 8 * (self.last - self.first))
            self.first, self.last = 0, self.last - self.first
        return (self.seam.unpack(self.states()[self.last - 1]),) if found else None

    def path_to(self, state):
        cdef uint64_t packed = self.seam.pack(state)
        cdef size_t end = self.first
        cdef ss_neighbours back = (
            self.seam.rules.successors if self.seam.backward else self.seam.backward_step())
        path = [state]
        for start in reversed(self.starts):
            if back == NULL:
                packed = self.parent_by_expanding(packed, start, end)
            else:
                packed = self.parent_among_neighbours(back, packed, start, end)
            path.append(self.seam.unpack(packed))
            end = start
        return path[::-1]

    def corridor(self, NativeSweep other):
        cdef StateSet wanted = None if other is None else other.seen
        cdef size_t start = self.first, end = self.last
        cdef list packed = self.select(start, end, wanted, False), layers = [packed]
        cdef uint64_t state
        for older in reversed(self.starts):
            wanted = StateSet(self.seam)
            for state in packed:
                wanted.add(&state, 1, &state)
            start, end = older, start
            packed = self.select(start, end, wanted, True)
            layers.append(packed)
        return [[self.seam.unpack(state) for state in packed] for packed in reversed(layers)]

    def sample(self, size_t count):
        count = min(count, self.last - self.first)
        return [self.seam.unpack(self.states()[self.first + i]) for i in range(count)]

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
                    count = min(self.seam.batch, stop - at)
                    total = self.seam.expand(self.states() + at, count)
                    reached.ensure(8 * (size + total))
                    memcpy(<uint64_t *>reached.data + size, self.seam.neighbours, 8 * total)
                    at, size = at + count, size + total
        return split_by_hash(self.run, <uint64_t *>reached.data, size, shards)

    def keep_best(self, size_t width):
        cdef ss_estimates heuristic = self.seam.heuristic(False)
        self.layers.ensure(8 * (2 * self.last - self.first))
        cdef uint64_t *states = self.states() + self.last  # a copy of the layer, just past it
        cdef double *estimates = <double *>self.seam.neighbours
        self.ranking = self.ranking or Heap(self.run)
        cdef Heap best = self.ranking
        best.size = 0
        cdef size_t size = self.last - self.first, at = 0, count, i
        memcpy(states, self.states() + self.first, 8 * size)
        while at < size:
            count = min(self.seam.room, size - at)
            self.seam.estimate(heuristic, states + at, count, estimates)
            for i in range(count):
                if estimates[i] < INFINITY:
                    best.push(Entry(estimates[i], -<float>(at + i), at + i))
            at += count
            PyErr_CheckSignals()
        self.last = self.first
        while best.size and self.last - self.first < width:
            self.states()[self.last] = states[best.front().node]
            best.pop()
            self.last += 1
            if self.last % REHASH_SLICE == 0:
                PyErr_CheckSignals()

    def record_depth(self, bytearray table, entry):
        cdef uint8_t *depths = <uint8_t *><char *>table
        cdef uint8_t depth = min(self.depth, FARTHEST)
        cdef uint64_t bound = self.seam.rules.bound, share = bound // max(1, len(table))
        cdef const uint64_t *ranks = self.seam.rank(self.states() + self.first, self.width > 0)
        cdef size_t at = self.first, count, i
        if share == 0 or share * len(table) != bound or (
            at < self.last and ranks[0] // share != entry(self.seam.unpack(self.states()[at]))
        ):
            self.seam.reject(b"of a pattern must have entry = rank // (bound // entries)")
        while at < self.last:
            count = min(self.seam.room, self.last - at)
            ranks = self.seam.rank(self.states() + at, count)
            for i in range(count):
                if ranks[i] >= bound:
                    self.seam.reject_rank(ranks[i])
                depths[ranks[i] // share] = min(depths[ranks[i] // share], depth)
            at += count
            PyErr_CheckSignals()

    cdef inline uint64_t *states(self) noexcept nogil:
        return <uint64_t *>self.layers.data

    cdef int take(self, arrays, bint into_layer) except -1:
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
            total = count = min(self.seam.batch, end - at)
            tested = self.states() + at
            if by_neighbour:
                total, tested = self.seam.expand(tested, count), self.seam.neighbours
            offset = self.find(tested, total, wanted)
            while offset < total:
                if by_neighbour:
                    found.append(self.states()[at + self.seam.parent_of(offset)])
                    offset = self.seam.ends[self.seam.parent_of(offset)]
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
            return self.seam.find_goal(states, count)
        return other.find(states, count)

    cdef object find_in_layer(self, StateSet other):
        cdef size_t at = self.first, count, offset
        while at < self.last:
            count = min(self.seam.room, self.last - at)
            offset = self.find(self.states() + at, count, other)
            if offset < count:
                return (self.seam.unpack(self.states()[at + offset]),)
            at += count
        return None

    cdef int expand(self, size_t *at, size_t stop, bint watching, StateSet other) except -1 nogil:
        """Expand one batch from `at`, and move `at` on. Return 1 if the layer ends in a find."""
        cdef size_t count = min(self.seam.batch, stop - at[0]), before = self.last
        cdef size_t total = self.seam.expand(self.states() + at[0], count), offset, position = 0
        self.append_new(self.seam.neighbours, total)
        offset = self.last - before
        if watching:
            offset = self.find(self.states() + before, offset, other)
        if before + offset == self.last:
            at[0] += count
            self.generated += total
            return 0
        # Count only the work up to the find, so that statistics do not depend on batching.
        self.last = before + offset + 1
        while self.seam.neighbours[position] != self.states()[self.last - 1]:
            position += 1
        at[0] += self.seam.parent_of(position) + 1
        self.generated += position + 1
        return 1

    cdef uint64_t parent_among_neighbours(
        self, ss_neighbours back, uint64_t state, size_t at, size_t end
    ) except? 0:
        cdef size_t total = self.seam.expand_by(back, &state, 1, NULL), i, j
        cdef const uint64_t *states = self.states()
        for i in range(at, end):
            for j in range(total):
                if states[i] == self.seam.neighbours[j]:
                    return states[i]
            if i % REHASH_SLICE == 0:
                PyErr_CheckSignals()
        self.seam.reject(b"cannot undo a move: check its predecessors, and undirected")

    cdef uint64_t parent_by_expanding(self, uint64_t state, size_t at, size_t end) except? 0:
        cdef size_t count, i
        while at < end:
            count = min(self.seam.batch, end - at)
            for i in range(<size_t>self.seam.expand(self.states() + at, count)):
                if self.seam.neighbours[i] == state:
                    return self.states()[at + self.seam.parent_of(i)]
            at += count
            PyErr_CheckSignals()
        self.seam.reject(b"gave other successors when asked again")
