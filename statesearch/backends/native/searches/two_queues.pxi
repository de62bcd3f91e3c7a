# One side of a bidirectional heuristic search: waiting states by f, and ready states by g.

cdef enum:
    NEVER_QUEUED, WAITING, READY, EXPANDED
    MOST_SPARE = 32


@cython.final
cdef class NativeTwoQueues:
    """Implements `primitives.TwoQueues`. Its nodes are in a best-first search that has no roots.

    A state reached more cheaply is queued again, ahead of its older entries. Those are dropped
    when they reach the front, since the node is at another stage by then.
    """

    cdef NativeBestFirst tree
    cdef CheckedKernel kernel
    cdef Buffer stages
    cdef Heap ready
    cdef OpenList waiting
    cdef OpenList by_cost  # all open states; None until `least_open` is asked for
    cdef double bound
    cdef uint32_t serial  # of the state that was queued last; each node's status is its own
    cdef readonly size_t size
    cdef size_t noted  # the size at the last report
    cdef size_t generated, reopened, widest  # since the last report
    cdef size_t spare, counted  # what the last tick still allows, while the run has this count

    def __init__(self, run, roots, bint backward):
        cdef NativeBestFirst tree = NativeBestFirst(run, (), backward, (1, 1, 0))
        self.tree, self.kernel, self.stages = tree, tree.kernel, Buffer(run)
        self.waiting, self.ready = OpenList(run, tree.is_whole), Heap(run)
        for state in roots:
            self.enqueue(tree.relax(self.kernel.pack_root(state), 0, 0, 0, 0))
        self.noted = <size_t>-1
        self.report()

    @property
    def least_waiting(self):
        return self.kernel.bound_object(self.waiting.least(), self.tree.is_whole)

    @property
    def least_ready(self):
        return self.kernel.cost_object(self.ready.least())

    def least_open(self):
        cdef uint32_t node
        if self.by_cost is None:
            by_cost = OpenList(self.tree.run, self.kernel.whole_costs)
            for node in range(1, self.tree.node_count + 1):
                if self.stage(node)[0] in (WAITING, READY):
                    by_cost.push(self.tree.nodes()[node].g, 0, node)
            self.by_cost = by_cost
        while self.by_cost.size and self.stage(self.by_cost.front_node())[0] == EXPANDED:
            self.by_cost.pop()
        return self.kernel.cost_object(self.by_cost.least())

    def admit(self, bound):
        cdef uint32_t node
        cdef size_t count = 0
        self.bound = max(self.bound, as_double(bound))
        while self.waiting.size and self.waiting.least() <= self.bound:
            node = self.waiting.front_node()
            self.place(node, self.tree.nodes()[node].g, self.waiting.least())
            self.drop_stale()
            count += 1
            if count % REHASH_SLICE == 0:
                self.tree.run.check_limits()

    def meeting_with(self, NativeTwoQueues other not None):
        return self.tree.meeting_with(other.tree)

    def advance_towards(self, NativeTwoQueues other not None, *, best, bint in_pairs=False):
        cdef double own_cost = self.ready.least(), other_cost = other.ready.least()
        cdef bint found = False, others_turn = False
        cdef bint more = self.ready.size and (other.ready.size or not in_pairs)
        cdef size_t allowance, expanded
        run = self.tree.run
        self.tree.best = other.tree.best = as_double(best)
        while more:
            allowance, expanded = self.next_allowance(), 0
            try:
                with nogil:
                    while more and expanded < allowance:
                        expanded += 1
                        found |= other.expand(self) if others_turn else self.expand(other)
                        others_turn = in_pairs and not others_turn
                        more = others_turn or (not found and self.ready.least() <= own_cost
                                               and other.ready.least() <= other_cost)
            finally:
                run.count(expanded, self.generated + other.generated)
                self.spare = other.spare = min(allowance - expanded, <size_t>MOST_SPARE)
                self.counted = other.counted = run.expanded
                self.report()
                other.report()
        if not found:
            return None
        cdef NativeBestFirst finder = self.tree if self.tree.best <= other.tree.best else other.tree
        return self.kernel.cost_object(finder.best), self.kernel.unpack(finder.meeting)

    def path_to(self, state):
        return self.tree.path_to(state)

    cdef Py_ssize_t next_allowance(self) except -1:
        """With float costs most calls expand a single state, which takes less than a tick does."""
        run = self.tree.run
        if self.spare and self.counted == run.expanded and self.kernel.max_cost == INFINITY:
            return self.spare
        return run.tick()

    cdef int report(self) except -1:
        if self.reopened or self.widest > self.size or self.size != self.noted:
            self.tree.frontier.note(self.size, max(self.size, self.widest), self.reopened)
        self.noted = self.size
        self.generated = self.reopened = self.widest = 0
        return 0

    cdef inline uint8_t *stage(self, uint32_t node) noexcept nogil:
        return <uint8_t *>self.stages.data + node

    cdef inline int expand(self, NativeTwoQueues other) except -1 nogil:
        """Expand the first ready state. Return 1 at a better meeting with `other`."""
        cdef uint32_t parent = self.ready.front().node
        cdef uint64_t state = self.tree.nodes()[parent].state
        cdef size_t total = self.kernel.expand_with_costs(&state, 1)
        self.ready.pop()
        self.stage(parent)[0] = EXPANDED
        self.size -= 1
        self.generated += total
        cdef size_t count = self.tree.relax_all(parent, total)
        self.enqueue(count)
        self.drop_stale()
        return self.tree.meet(other.tree, count)

    cdef inline int enqueue(self, size_t count) except -1 nogil:
        """Queue the states that the tree has just improved, but for dead ends."""
        cdef size_t i
        cdef uint32_t node
        cdef const double *costs = self.tree.improved_costs
        self.stages.ensure_zeroed(<size_t>self.tree.node_count + 1)
        self.kernel.estimate(self.tree.ahead, self.tree.improved, count, self.tree.estimates)
        for i in range(count):
            if self.tree.estimates[i] == INFINITY:
                continue
            node = self.tree.improved_nodes[i]
            self.serial += 1
            self.tree.nodes()[node].status = self.serial
            self.size += self.stage(node)[0] not in (WAITING, READY)
            self.reopened += self.stage(node)[0] == EXPANDED
            self.widest = max(self.widest, self.size)
            self.place(node, costs[i], self.tree.priority(i))
            if self.by_cost is not None:
                self.by_cost.push(costs[i], 0, node)
        return 0

    cdef inline int place(self, uint32_t node, double g, double f) except -1 nogil:
        if f > self.bound:
            self.stage(node)[0] = WAITING
            self.waiting.push(f, 0, node)
            return 0
        self.stage(node)[0] = READY
        return self.ready.push(entry_of(g, -f, self.tree.nodes()[node].status, node))

    cdef inline void drop_stale(self) noexcept nogil:
        while self.waiting.size and self.stage(self.waiting.front_node())[0] != WAITING:
            self.waiting.pop()
        while self.ready.size and self.stage(self.ready.front().node)[0] != READY:
            self.ready.pop()
