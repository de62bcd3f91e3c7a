# Best-first order over an array of nodes, an index into it and a queue.

cdef struct Node:
    uint64_t state
    double g
    uint32_t parent  # 0 at a root
    uint32_t status

cdef enum:
    CLOSED, OPEN, DEAD_END

cdef enum:  # in the order of `primitives.TieBreak`
    HIGH_G, LOW_G, LIFO, FIFO


cdef inline double coarsened(double key) noexcept nogil:
    """As `costs.arithmetic.coarsened`."""
    cdef double scaled = key * 65537.0
    return scaled - (scaled - key) if scaled < INFINITY else key


@cython.final
cdef class NativeBestFirst:
    """Implements `primitives.BestFirst` and `primitives.ShortestPaths`.

    A state reached more cheaply is queued again, ahead of its older entry. That one is
    dropped when it reaches the front, since the node is closed by then.
    """

    cdef object run, frontier
    cdef CheckedKernel kernel
    cdef Index index
    cdef OpenList open_list
    cdef Buffer node_buffer, scratch
    cdef uint32_t node_count
    cdef ss_estimates ahead, behind
    cdef double g_weight, ahead_weight, behind_weight
    cdef bint whole_keys, reopens
    cdef int tie_break
    cdef size_t expanded, generated, reopened, arrivals
    cdef size_t stale      # the open list's older entries, for states that were queued again
    cdef size_t widest     # the most states that were open during this batch
    cdef double best       # the cheapest meeting known
    cdef uint64_t meeting
    cdef double peak       # the greatest key that has been at the front
    cdef double radius     # g at the latest expansion
    cdef Ties ties         # None unless they are kept
    cdef object counted    # the number of settled states, once it has been asked for
    # The states that one expansion improved, their estimates and their nodes.
    cdef uint64_t *improved
    cdef double *estimates
    cdef double *estimates_behind
    cdef uint32_t *improved_nodes

    def __init__(self, run, roots, bint backward, weights, bint keep_ties, tie_break, reopens):
        self.run, self.frontier, self.reopens = run, Frontier(run.frontier), reopens
        self.tie_break = get_args(TieBreak).index(tie_break)
        self.kernel = CheckedKernel(run, backward)
        self.g_weight, self.ahead_weight, self.behind_weight = weights
        self.ahead = self.kernel.heuristic(backward) if self.ahead_weight else NULL
        self.behind = self.kernel.heuristic(not backward) if self.behind_weight else NULL
        self.whole_keys = self.kernel.whole_costs and (self.ahead == NULL or (
            self.kernel.rules.flags & SS_INTEGER_HEURISTICS and isinstance(weights[1], int)))
        self.index = Index(self.kernel)
        self.open_list = OpenList(
            run, self.tie_break in (HIGH_G, LIFO) and (self.whole_keys or not any(weights)))
        self.ties = Ties(run, self.kernel.whole_costs) if keep_ties else None
        self.node_buffer = Buffer(run)
        self.scratch = sized(run, self.kernel.room * (8 + 8 + 8 + 4))
        self.improved = <uint64_t *>self.scratch.data
        self.estimates = <double *>(self.improved + self.kernel.room)
        self.estimates_behind = self.estimates + self.kernel.room
        self.improved_nodes = <uint32_t *>(self.estimates_behind + self.kernel.room)
        for state in roots:
            self.enqueue(self.relax(self.kernel.pack(state), 0, 0, 0, 0))
        self.report()

    @property
    def size(self):
        return self.open_list.size

    @property
    def least(self):
        cdef double key = self.open_list.least_key()
        return self.kernel.cost_object(key) if self.whole_keys else key

    @property
    def greatest_priority(self):
        cdef double key = max(self.peak, self.open_list.least_key() if self.open_list.size else 0)
        return self.kernel.cost_object(key) if self.whole_keys else key

    def advance_to_goal(self):
        if self.advance(None, INFINITY):
            self.kernel.cost_object(self.front().g)  # which refuses an inexact one
            return (self.kernel.unpack(self.front().state),)
        return None

    def meeting_with(self, NativeBestFirst other):
        cdef uint32_t node
        for node in range(1, self.node_count + 1):
            if other.index.get(self.nodes()[node].state):
                return self.kernel.cost_object(0), self.kernel.unpack(self.nodes()[node].state)
        return None

    def advance_towards(self, NativeBestFirst other not None, *, double best, double below):
        self.best = best
        if self.advance(other, below):
            return self.kernel.cost_object(self.best), self.kernel.unpack(self.meeting)
        return None

    def expand(self, size_t count):
        cdef size_t allowance
        while count and self.open_list.size:
            allowance = min(count, <size_t>self.run.tick())
            try:
                with nogil:
                    while self.expanded < allowance and self.open_list.size:
                        self.expand_front(None)
            finally:
                count -= self.report()

    def exhaust(self):
        self.expand(<size_t>-1)
        self.radius, self.counted = INFINITY, self.node_count
        if self.kernel.whole_costs:
            self.kernel.cost_object(self.peak)  # which refuses an inexact one

    def settled(self):
        cdef size_t node
        for node in range(1, <size_t>self.node_count + 1):
            if self.nodes()[node].g <= self.radius:
                yield (self.kernel.unpack(self.nodes()[node].state),
                       self.kernel.cost_object(self.nodes()[node].g))

    def settled_count(self):
        cdef size_t node, count = 0
        if self.counted is None:
            for node in range(1, <size_t>self.node_count + 1):
                count += self.nodes()[node].g <= self.radius
            self.counted = count
        return self.counted

    def settled_cost(self, state):
        cdef uint32_t node
        try:
            node = self.index.get(self.kernel.pack(state))
        except Exception:  # the author's `pack` was never meant for this value
            return None
        if node == 0 or self.nodes()[node].g > self.radius:
            return None
        if self.kernel.unpack(self.nodes()[node].state) != state:
            return None
        return self.kernel.cost_object(self.nodes()[node].g)

    def parents_of(self, state):
        cdef uint32_t node = self.index.get(self.kernel.pack(state)), parent
        parents = self.ties.parents(node, self.nodes()[node].g) or [self.nodes()[node].parent]
        return [self.kernel.unpack(self.nodes()[parent].state)
                for parent in dict.fromkeys(parents) if parent]

    def cost_to(self, state):
        return self.kernel.cost_object(self.nodes()[self.index.get(self.kernel.pack(state))].g)

    def length_to(self, state):
        cdef uint32_t node = self.index.get(self.kernel.pack(state))
        cdef size_t length = 0
        while self.nodes()[node].parent:
            node = self.nodes()[node].parent
            length += 1
        return length

    def path_to(self, state):
        cdef uint32_t node = self.index.get(self.kernel.pack(state))
        path = []
        while node:
            path.append(self.kernel.unpack(self.nodes()[node].state))
            node = self.nodes()[node].parent
            if len(path) % STATES_PER_CHECK == 0:
                self.run.check_limits()
        return path[::-1]

    cdef bytearray costs_by_number(self, const uint64_t *known, size_t count):
        """Return a double for each state: its cost, else inf if it is `known`, else -1."""
        cdef size_t i, size = 0
        for i in range(count):
            size = max(size, known[i] + 1)
        for i in range(1, <size_t>self.node_count + 1):
            size = max(size, self.nodes()[i].state + 1)
        self.run.reserve(8 * size)
        cdef bytearray result = bytearray(8 * size)
        cdef double *costs = <double *><char *>result
        for i in range(size):
            costs[i] = -1
        for i in range(count):
            costs[known[i]] = INFINITY
        for i in range(1, <size_t>self.node_count + 1):
            costs[self.nodes()[i].state] = self.nodes()[i].g
        return result

    cdef Py_ssize_t report(self) except -1:
        """Tell the run of a batch's work, and return its number of expansions."""
        cdef size_t expanded = self.expanded, size = self.open_list.size - self.stale
        self.run.count(expanded, self.generated)
        self.frontier.note(size, max(size, self.widest), self.reopened)
        self.expanded = self.generated = self.reopened = self.widest = 0
        return expanded

    cdef inline Node *nodes(self) noexcept nogil:
        return <Node *>self.node_buffer.data

    cdef inline Node *front(self) noexcept nogil:
        return self.nodes() + self.open_list.front_node()

    cdef inline int has_goal_in_front(self) except -1 nogil:
        return self.open_list.size and self.kernel.find_goal(&self.front().state, 1) == 0

    cdef int advance(self, NativeBestFirst other, double below) except -1:
        """Expand a batch. Return 1 at a better meeting with `other`, or with None at a goal."""
        # A batch is small beside the queue, so that two sides stay balanced and bounds fresh.
        cdef size_t size = self.open_list.size, left, allowance
        if other is None:
            left = min(<size_t>4096, 1 + self.node_count // 4)
        else:
            left = min(<size_t>1024, 16 + size // 8) if size > 16 else 1
        cdef bint found = other is None and self.has_goal_in_front(), more = size
        while left and more and not found:
            allowance = min(left, <size_t>self.run.tick())
            try:
                with nogil:
                    while self.expanded < allowance and more and not found:
                        found = self.expand_front(other)
                        if other is None:
                            found = self.has_goal_in_front()
                        more = self.open_list.least_key() < below
            finally:
                left -= self.report()
        return found

    cdef inline int expand_front(self, NativeBestFirst other) except -1 nogil:
        cdef uint32_t parent = self.open_list.front_node()
        cdef Node here = self.nodes()[parent]
        cdef const uint64_t *neighbours = self.kernel.neighbours
        cdef size_t total = self.kernel.expand_with_costs(&here.state, 1), count = 0, i
        cdef double step = 1
        self.peak, self.radius = max(self.peak, self.open_list.least_key()), here.g
        self.open_list.pop()
        self.nodes()[parent].status = CLOSED
        self.expanded += 1
        self.generated += total
        for i in range(total):
            self.index.expect(neighbours[i])
        for i in range(total):
            if self.kernel.weighted:
                step = self.kernel.costs[i]
            count = self.relax(neighbours[i], here.g + step, step, parent, count)
        self.enqueue(count)
        while self.open_list.size and self.front().status == CLOSED:
            self.open_list.pop()
            self.stale -= 1
        self.widest = max(self.widest, self.open_list.size - self.stale)
        return other is not None and self.meet(other, count)

    cdef inline Py_ssize_t relax(
        self, uint64_t state, double g, double step, uint32_t parent, size_t count
    ) except -1 nogil:
        """List `state` after `count` others if this is a better way to it; return the count."""
        cdef uint32_t node = self.index.get(state)
        if node and self.ties is not None and self.ties.is_tie(g, self.nodes()[node].g):
            if not self.ties.first(node):
                self.ties.add(node, self.nodes()[node].parent, self.nodes()[node].g)
            self.ties.add(node, parent, g)
        if node == 0:
            if self.kernel.is_cut(g):
                return count
            if g == INFINITY:
                self.kernel.reject_overflow()
            node = self.new_node(state)
        elif not self.kernel.is_gain(g, self.nodes()[node].g, step) or not self.reopens:
            return count
        else:
            self.reopened += self.nodes()[node].status == CLOSED
            self.stale += self.nodes()[node].status == OPEN
        self.nodes()[node] = Node(state, g, parent, OPEN)
        self.improved[count], self.improved_nodes[count] = state, node
        return count + 1

    cdef inline uint32_t new_node(self, uint64_t state) except 0 nogil:
        if self.node_count == 0xFFFFFFFEU:
            self.run_out_of_nodes()
        self.node_buffer.ensure((<size_t>self.node_count + 2) * sizeof(Node))
        self.index.put(state, self.node_count + 1)
        self.node_count += 1
        return self.node_count

    cdef int run_out_of_nodes(self) except -1 with gil:
        self.run.give_up("the native backend holds at most 2**32 - 2 states in a best-first search")

    cdef inline int enqueue(self, size_t count) except -1 nogil:
        """Queue the improved states, but for dead ends."""
        cdef size_t i
        cdef double g, key
        self.kernel.estimate(self.ahead, self.improved, count, self.estimates)
        if self.behind != NULL:
            self.kernel.estimate(self.behind, self.improved, count, self.estimates_behind)
        for i in range(count):
            if self.estimates[i] == INFINITY:
                # If it is listed twice, it was taken to be queued in between.
                self.stale -= self.nodes()[self.improved_nodes[i]].status == DEAD_END
                self.nodes()[self.improved_nodes[i]].status = DEAD_END
                continue
            g = self.nodes()[self.improved_nodes[i]].g
            key = min(self.g_weight * g + self.ahead_weight * self.estimates[i], DBL_MAX)
            if self.behind != NULL:
                key -= self.behind_weight * self.estimates_behind[i]
            if not self.kernel.whole_costs:
                key = coarsened(key)
            self.open_list.push(key, self.precedence(g), self.improved_nodes[i])
        return 0

    cdef inline double precedence(self, double g) noexcept nogil:
        """Among equal keys, the open list gives the entry with the most of this first."""
        if self.tie_break == HIGH_G:
            # With no heuristic, equal keys have equal g, so one column of buckets will do.
            return g if self.ahead != NULL else 0
        if self.tie_break == LOW_G:
            return -g
        self.arrivals += 1
        if self.tie_break == FIFO:
            return -<double>self.arrivals
        return 0 if self.open_list.bucketed else self.arrivals  # a bucket is a stack

    cdef inline bint meet(self, NativeBestFirst other, size_t count) noexcept nogil:
        cdef size_t i
        cdef uint32_t node
        cdef double cost
        cdef bint better = False
        for i in range(count):
            node = other.index.get(self.improved[i])
            if node:
                cost = self.nodes()[self.improved_nodes[i]].g + other.nodes()[node].g
                if cost < self.best:
                    self.best, self.meeting, better = cost, self.improved[i], True
        return better
