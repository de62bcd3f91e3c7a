# All the moves that can be reached from some roots, turned round and offered as a kernel.
# So the costs to the goals follow from `successors` alone. The graph numbers the states itself.

cdef struct Arrival:
    uint32_t source
    uint32_t next  # the next arrival at the same state; 0 ends the list


@cython.final
cdef class ReversedGraph:
    """Implements `layers.PackedGoalCosts`."""

    cdef ss_kernel rules
    cdef CheckedKernel kernel
    cdef Index index                  # one more than each state's number
    cdef Buffer states, heads, least  # by number
    cdef Buffer arrivals, costs
    cdef size_t state_count, arrival_count
    cdef list goals                   # their numbers
    cdef readonly bint is_whole

    def __init__(self, run, goals, known, double most):
        cdef Array array
        cdef size_t i
        self.kernel = CheckedKernel(run, False)
        self.index = Index(self.kernel)
        self.states, self.heads = Buffer(run), Buffer(run)
        self.arrivals, self.costs = Buffer(run), Buffer(run)
        self.goals = [self.number(self.kernel.pack_root(goal)) for goal in run.watching(goals)]
        for start in run.roots(None):
            self.number(self.kernel.pack_root(start))
        for array in map(Array, known):
            for i in range(array.size):
                self.number(array.states[i])
            run.check_limits()
        self.explore(run, most)
        self.search_back(run)

    def settled(self):
        cdef size_t i
        for i in range(self.state_count):
            yield (self.kernel.unpack(self.state(i)),
                   self.kernel.cost_object((<double *>self.least.data)[i]))

    def by_number(self):
        cdef size_t i, size = 0
        for i in range(self.state_count):
            size = max(size, self.state(i) + 1)
        cdef bytearray result = room_for(self.kernel.run, size)
        cdef double *costs = <double *><char *>result
        for i in range(size):
            costs[i] = -1
        for i in range(self.state_count):
            costs[self.state(i)] = (<double *>self.least.data)[i]
        return result

    cdef inline uint64_t state(self, size_t number) noexcept nogil:
        return (<uint64_t *>self.states.data)[number]

    cdef inline uint32_t *head(self, size_t number) noexcept nogil:
        return <uint32_t *>self.heads.data + number

    cdef inline Arrival *arrival(self, size_t number) noexcept nogil:
        return <Arrival *>self.arrivals.data + number

    cdef inline Py_ssize_t number(self, uint64_t state) except -1:
        """Return a state's number, which is new if the state is."""
        cdef uint32_t node = self.index.get(state)
        if node:
            return node - 1
        self.states.ensure(8 * (self.state_count + 1))
        self.heads.ensure_zeroed(4 * (self.state_count + 1))
        (<uint64_t *>self.states.data)[self.state_count] = state
        self.state_count += 1
        self.index.put(state, self.state_count)
        return self.state_count - 1

    cdef int explore(self, run, double most) except -1:
        cdef size_t at = 0, began, stop
        while at < self.state_count and at < most:
            began, stop = at, min(self.state_count, at + <size_t>run.tick())
            generated = self.arrival_count
            while at < stop and at < most:
                at += self.expand(at, min(self.kernel.batch, stop - at))
            run.count(at - began, self.arrival_count - generated)
        self.is_whole = at == self.state_count
        self.goals += range(at, self.state_count)
        return 0

    cdef Py_ssize_t expand(self, size_t first, size_t count) except -1:
        cdef const uint64_t *batch = <uint64_t *>self.states.data + first
        cdef size_t at = self.kernel.find_goal(batch, count), total, parent = 0, target
        while at < count:
            self.goals.append(first + at)
            at += 1 + self.kernel.find_goal(batch + at + 1, count - at - 1)
        total = self.kernel.expand_with_costs(batch, count)
        if max(self.arrival_count, self.state_count) + total >= 0xFFFFFFFFU:
            raise MemoryError
        self.arrivals.ensure(sizeof(Arrival) * (self.arrival_count + total + 1))
        self.costs.ensure(8 * (self.arrival_count + total + 1) * self.kernel.weighted)
        for at in range(total):
            while self.kernel.ends[parent] <= at:
                parent += 1
            target = self.number(self.kernel.neighbours[at])
            if target == first + parent:  # as when a move changes only what was forgotten
                continue
            self.arrival_count += 1
            self.arrival(self.arrival_count)[0] = Arrival(first + parent, self.head(target)[0])
            self.head(target)[0] = self.arrival_count
            if self.kernel.weighted:
                (<double *>self.costs.data)[self.arrival_count] = self.kernel.costs[at]
        return count

    cdef int search_back(self, run) except -1:
        cdef NativeBestFirst tree
        cdef size_t i
        try:
            self.rules.version, self.rules.words, self.rules.context = 1, 1, <void *>self
            self.rules.flags = self.kernel.rules.flags
            self.rules.successors, self.rules.is_goal = sources_of, self.kernel.rules.is_goal
            self.rules.max_neighbours = self.most_arrivals()
            run.kernel = NumberingKernel(address=<uintptr_t>&self.rules, owner=self)
            tree = NativeBestFirst(run, run.watching(self.goals), False, (1, 0, 0))
            tree.exhaust()
        except Restart as restart:
            if self.kernel.numbered:
                raise
            raise UnsupportedProblemError(restart.cause) from None  # its kernel is its own
        finally:
            run.kernel = self.kernel.source
        self.arrivals = self.costs = None
        self.least = sized(run, 8 * self.state_count)
        for i in range(self.state_count):
            (<double *>self.least.data)[i] = INFINITY
        for i in range(1, <size_t>tree.node_count + 1):
            (<double *>self.least.data)[tree.nodes()[i].state] = tree.nodes()[i].g
        return 0

    cdef uint32_t most_arrivals(self) except? 0:
        cdef Buffer lengths = zeroed(self.kernel.run, 4 * (self.arrival_count + 1))
        cdef uint32_t *length = <uint32_t *>lengths.data
        cdef uint32_t most = 0
        cdef size_t number
        for number in range(1, self.arrival_count + 1):
            length[number] = length[self.arrival(number).next] + 1
            most = max(most, length[number])
        if most > MOST_NEIGHBOURS:
            raise Restart(self.kernel.run, None, "too many moves lead to one state")
        return most


cdef int sources_of(void *context, const uint64_t *states, size_t count,
                    uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    cdef uint32_t total = 0, number
    cdef size_t i
    for i in range(count):
        number = (<ReversedGraph>context).head(states[i])[0]
        while number:
            out[total] = (<ReversedGraph>context).arrival(number).source
            if costs:
                costs[total] = (<double *>(<ReversedGraph>context).costs.data)[number]
            total, number = total + 1, (<ReversedGraph>context).arrival(number).next
        ends[i] = total
    return SS_OK
