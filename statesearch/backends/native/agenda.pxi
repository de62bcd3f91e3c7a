# Best-first order over an array of nodes, an index into it and a queue.

cdef struct Node:
    uint64_t state
    double g
    uint32_t parent  # 0 at a root
    uint32_t is_open


@cython.final
cdef class NativeAgenda:
    """Implements `primitives.Agenda`.

    A state reached more cheaply is queued again, ahead of its older entry. That one is
    dropped when it reaches the front, since the node is closed by then.
    """

    cdef object run
    cdef Seam seam
    cdef Index index
    cdef Queue queue
    cdef Buffer node_buffer, scratch
    cdef uint32_t node_count
    cdef ss_estimates ahead, behind
    cdef double g_weight, ahead_weight, behind_weight
    cdef bint whole_keys
    cdef size_t expanded, generated
    cdef double best       # the cheapest meeting known
    cdef uint64_t meeting
    # The states that one expansion improved, their estimates and their nodes.
    cdef uint64_t *improved
    cdef double *estimates
    cdef double *estimates_behind
    cdef uint32_t *improved_nodes

    def __init__(self, run, roots, bint backward, weights):
        self.run = run
        self.seam = Seam(run, backward)
        self.g_weight, self.ahead_weight, self.behind_weight = weights
        self.ahead = self.seam.heuristic(backward) if self.ahead_weight else NULL
        self.behind = self.seam.heuristic(not backward) if self.behind_weight else NULL
        self.whole_keys = self.seam.whole_costs and (self.ahead == NULL or (
            self.seam.rules.flags & SS_INTEGER_HEURISTICS and isinstance(weights[1], int)))
        self.index = Index(self.seam)
        self.queue = Queue(run, self.whole_keys)
        self.node_buffer = Buffer(run)
        self.scratch = sized(run, self.seam.room * (8 + 8 + 8 + 4))
        self.improved = <uint64_t *>self.scratch.data
        self.estimates = <double *>(self.improved + self.seam.room)
        self.estimates_behind = self.estimates + self.seam.room
        self.improved_nodes = <uint32_t *>(self.estimates_behind + self.seam.room)
        for state in roots:
            self.enqueue(self.relax(self.seam.pack(state), 0, 0, 0))

    @property
    def size(self):
        return self.queue.size

    @property
    def least(self):
        cdef double key = self.queue.least_key()
        return self.seam.cost_object(key) if self.whole_keys else key

    def advance_to_goal(self):
        if self.advance(None, INFINITY):
            return (self.seam.unpack(self.front().state),)
        return None

    def meeting_with(self, NativeAgenda other):
        cdef uint32_t node
        for node in range(1, self.node_count + 1):
            if other.index.get(self.nodes()[node].state):
                return self.seam.cost_object(0), self.seam.unpack(self.nodes()[node].state)
        return None

    def advance_towards(self, NativeAgenda other not None, *, double best, double below):
        self.best = best
        if self.advance(other, below):
            return self.seam.cost_object(self.best), self.seam.unpack(self.meeting)
        return None

    def exhaust(self):
        cdef size_t node
        while self.queue.size:
            self.expanded = self.generated = 0
            for _ in range(self.run.tick()):
                if self.queue.size:
                    self.expand_front(None)
            self.run.count(self.expanded, self.generated)
        for node in range(1, <size_t>self.node_count + 1):
            yield (self.seam.unpack(self.nodes()[node].state),
                   self.seam.cost_object(self.nodes()[node].g))

    def cost_to(self, state):
        return self.seam.cost_object(self.nodes()[self.index.get(self.seam.pack(state))].g)

    def length_to(self, state):
        cdef uint32_t node = self.index.get(self.seam.pack(state))
        cdef size_t length = 0
        while self.nodes()[node].parent:
            node = self.nodes()[node].parent
            length += 1
        return length

    def path_to(self, state):
        cdef uint32_t node = self.index.get(self.seam.pack(state))
        path = []
        while node:
            path.append(self.seam.unpack(self.nodes()[node].state))
            node = self.nodes()[node].parent
        return path[::-1]

    cdef inline Node *nodes(self) noexcept nogil:
        return <Node *>self.node_buffer.data

    cdef inline Node *front(self) noexcept nogil:
        return self.nodes() + self.queue.front_node()

    cdef inline int has_goal_in_front(self) except -1 nogil:
        return self.queue.size and self.seam.find_goal(&self.front().state, 1) == 0

    cdef int advance(self, NativeAgenda other, double below) except -1:
        """Expand a batch. Return 1 at a better meeting with `other`, or with None at a goal."""
        # A batch is small beside the queue, so that two sides stay balanced and bounds fresh.
        cdef size_t size = self.queue.size, left, allowance
        if other is None:
            left = min(<size_t>4096, 1 + self.node_count // 4)
        else:
            left = min(<size_t>1024, 16 + size // 8) if size > 16 else 1
        cdef bint found = other is None and self.has_goal_in_front(), more = size
        while left and more and not found:
            allowance = min(left, <size_t>self.run.tick())
            self.expanded = self.generated = 0
            try:
                with nogil:
                    while self.expanded < allowance and more and not found:
                        found = self.expand_front(other)
                        if other is None:
                            found = self.has_goal_in_front()
                        more = self.queue.least_key() < below
            finally:
                self.run.count(self.expanded, self.generated)
            left -= self.expanded
        return found

    cdef inline int expand_front(self, NativeAgenda other) except -1 nogil:
        cdef uint32_t parent = self.queue.front_node()
        cdef Node here = self.nodes()[parent]
        cdef const uint64_t *neighbours = self.seam.neighbours
        cdef size_t total = self.seam.expand_with_costs(&here.state, 1), count = 0, i
        cdef double g = here.g + 1
        self.queue.pop()
        self.nodes()[parent].is_open = False
        self.expanded += 1
        self.generated += total
        for i in range(total):
            self.index.expect(neighbours[i])
        for i in range(total):
            if self.seam.weighted:
                g = here.g + self.seam.costs[i]
            count = self.relax(neighbours[i], g, parent, count)
        self.enqueue(count)
        while self.queue.size and not self.front().is_open:
            self.queue.pop()
        return other is not None and self.meet(other, count)

    cdef inline Py_ssize_t relax(
        self, uint64_t state, double g, uint32_t parent, size_t count
    ) except -1 nogil:
        """List `state` after `count` others if this is a better way to it; return the count."""
        cdef uint32_t node = self.index.get(state)
        if node == 0:
            node = self.new_node(state)
        elif not self.seam.is_less(g, self.nodes()[node].g):
            return count
        self.nodes()[node] = Node(state, g, parent, True)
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
        cdef double g, key, scaled
        self.seam.estimate(self.ahead, self.improved, count, self.estimates)
        if self.behind != NULL:
            self.seam.estimate(self.behind, self.improved, count, self.estimates_behind)
        for i in range(count):
            if self.estimates[i] == INFINITY:
                continue
            g = self.nodes()[self.improved_nodes[i]].g
            key = self.g_weight * g + self.ahead_weight * self.estimates[i]
            if self.behind != NULL:
                key -= self.behind_weight * self.estimates_behind[i]
            scaled = key * 65537.0
            if not self.seam.whole_costs and scaled < INFINITY:
                key = scaled - (scaled - key)  # 37 bits: keys that differ only by rounding tie
            self.queue.push(key, g, self.improved_nodes[i])
        return 0

    cdef inline bint meet(self, NativeAgenda other, size_t count) noexcept nogil:
        cdef size_t i
        cdef uint32_t node
        cdef double cost
        cdef bint better = False
        for i in range(count):
            node = other.index.get(self.improved[i])
            if node:
                cost = self.nodes()[self.improved_nodes[i]].g + other.nodes()[node].g
                if self.seam.is_less(cost, self.best):
                    self.best, self.meeting, better = cost, self.improved[i], True
        return better
