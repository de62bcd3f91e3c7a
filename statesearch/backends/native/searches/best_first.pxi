# Best-first order over an array of nodes, an index into it and a queue.

cdef struct Node:
    uint64_t state
    double g
    uint32_t parent  # 0 at a root
    uint32_t status  # while it is open, the serial number of its newest entry

cdef enum:
    CLOSED, DEAD_END, OPEN = IN_A_BUCKET

cdef enum:  # in the order of `primitives.TieBreak`
    HIGH_G, LOW_G, LIFO, FIFO


@cython.final
cdef class NativeBestFirst:
    """Implements `primitives.BestFirst` and `primitives.ShortestPaths`.

    A state reached more cheaply is queued again, and its older entry is dropped when it reaches
    the front. Buckets are used only if that is always after the newer one has closed the node.
    """

    cdef object run, frontier
    cdef CheckedKernel kernel
    cdef Index index
    cdef OpenList open_list
    cdef Buffer node_buffer, scratch
    cdef Buffer residues   # of each node's g, unless costs are whole
    cdef uint32_t node_count
    cdef ss_estimates ahead, behind
    cdef double g_weight, ahead_weight, behind_weight
    cdef bint is_whole     # every priority is a whole number
    cdef bint is_scaled    # h has a weight that is no int
    cdef bint is_blind     # every priority is just g
    cdef bint reopens
    cdef int tie_break
    cdef size_t expanded, generated, reopened, arrivals
    cdef size_t stale      # the open list's older entries, for states that were queued again
    cdef size_t widest     # the most states that were open during this batch
    cdef double best       # the cheapest meeting known
    cdef uint64_t meeting
    cdef double level      # the priority of the state being expanded
    cdef double peak       # the greatest priority that has been at the front
    cdef double radius     # the states that cost no more than this are settled
    cdef Ties ties         # None unless they are kept
    cdef object counted    # the number of settled states, once it has been asked for
    # The states that one expansion improved, their g, their estimates and their nodes.
    cdef uint64_t *improved
    cdef double *improved_costs
    cdef double *estimates
    cdef double *estimates_behind
    cdef uint32_t *improved_nodes

    def __init__(
        self, run, roots, bint backward, weights, bint keep_ties=False, tie_break="high-g",
        bint reopens=True
    ):
        self.run, self.frontier, self.reopens = run, Frontier(run.frontier), reopens
        self.tie_break = get_args(TieBreak).index(tie_break)
        self.kernel = CheckedKernel(run, backward)
        self.g_weight, self.ahead_weight, self.behind_weight = weights
        self.ahead = self.kernel.heuristic(backward) if self.ahead_weight else NULL
        self.behind = self.kernel.heuristic(not backward) if self.behind_weight else NULL
        self.is_blind = self.ahead == NULL and self.behind == NULL and self.g_weight == 1
        self.is_scaled = not (self.is_blind or isinstance(weights[1], int))
        self.is_whole = self.kernel.whole_costs and not self.is_scaled and (
            (self.ahead == NULL and self.behind == NULL)
            or self.kernel.rules.flags & SS_INTEGER_HEURISTICS)
        self.index = Index(self.kernel)
        self.open_list = OpenList(run, (self.is_whole or not any(weights)) and (
            self.tie_break == LIFO or (self.tie_break == HIGH_G and self.g_weight > 0)))
        self.ties = Ties(run) if keep_ties else None
        self.node_buffer, self.residues = Buffer(run), Buffer(run)
        self.scratch = sized(run, self.kernel.room * (8 + 8 + 8 + 8 + 4))
        self.improved = <uint64_t *>self.scratch.data
        self.improved_costs = <double *>(self.improved + self.kernel.room)
        self.estimates = self.improved_costs + self.kernel.room
        self.estimates_behind = self.estimates + self.kernel.room
        self.improved_nodes = <uint32_t *>(self.estimates_behind + self.kernel.room)
        for state in roots:
            self.enqueue(self.relax(self.kernel.pack_root(state), 0, 0, 0, 0))
        self.report()

    @property
    def size(self):
        return self.open_list.size - self.stale

    @property
    def least(self):
        return self.priority_object(self.open_list.least())

    @property
    def greatest_priority(self):
        cdef double priority = self.peak
        if self.open_list.size:
            priority = max(priority, self.open_list.least())
        return self.priority_object(priority)

    def advance_to_goal(self):
        if self.advance(None, INFINITY):
            self.kernel.cost_object(self.front().g)  # which refuses an inexact one
            return (self.kernel.unpack(self.front().state),)
        return None

    def meeting_with(self, NativeBestFirst other not None):
        cdef uint32_t node
        self.best = INFINITY
        for node in range(1, self.node_count + 1):
            self.meet_at(other, self.nodes()[node].state, self.nodes()[node].g)
        if self.best == INFINITY:
            return None
        return self.kernel.cost_object(self.best), self.kernel.unpack(self.meeting)

    def advance_towards(self, NativeBestFirst other not None, *, best, below):
        self.best = as_double(best)
        if self.advance(other, as_double(below)):
            return self.kernel.cost_object(self.best), self.kernel.unpack(self.meeting)
        return None

    def expand(self, size_t count, double least_step=0):
        cdef size_t allowance
        while count and self.may_expand(least_step):
            allowance = min(count, <size_t>self.run.tick())
            try:
                with nogil:
                    while self.expanded < allowance and self.may_expand(least_step):
                        self.expand_front(None)
            finally:
                count -= self.report()

    def exhaust(self):
        self.counted = None
        self.expand(<size_t>-1, least_step=not self.kernel.weighted)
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
        packed = self.kernel.look_up(state)
        cdef uint32_t node = 0 if packed is None else self.index.get(packed)
        if node == 0 or self.nodes()[node].g > self.radius:
            return None
        return self.kernel.cost_object(self.nodes()[node].g)

    def parents_of(self, state):
        cdef uint32_t node = self.node_of(state), parent
        parents = self.ties.parents(node, self.nodes()[node].g) or [self.nodes()[node].parent]
        return [self.kernel.unpack(self.nodes()[parent].state)
                for parent in dict.fromkeys(parents) if parent]

    def cost_to(self, state):
        return self.kernel.cost_object(self.nodes()[self.node_of(state)].g)

    def length_to(self, state):
        cdef uint32_t node = self.node_of(state)
        cdef size_t length = 0
        while self.nodes()[node].parent:
            node = self.nodes()[node].parent
            length += 1
        return length

    def path_to(self, state):
        cdef uint32_t node = self.node_of(state)
        path = []
        while node:
            path.append(self.kernel.unpack(self.nodes()[node].state))
            node = self.nodes()[node].parent
            if len(path) % STATES_PER_CHECK == 0:
                self.run.check_limits()
        return path[::-1]

    cdef object priority_object(self, double priority):
        return priority if self.is_scaled else self.kernel.bound_object(priority, self.is_whole)

    cdef uint32_t node_of(self, state) except 0:
        packed = self.kernel.look_up(state)
        if packed is None or not self.index.get(packed):
            raise not_reached(state)
        return self.index.get(packed)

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

    cdef inline int may_expand(self, double least_step) except -1 nogil:
        """Say whether a state is open, and a move from it could stay within `max_cost`."""
        return self.open_list.size and not (
            least_step and self.kernel.is_cut(self.front().g + least_step, 0))

    cdef inline int has_goal_in_front(self) except -1 nogil:
        return self.open_list.size and self.kernel.find_goal(&self.front().state, 1) == 0

    cdef int advance(self, NativeBestFirst other, double below) except -1:
        """Expand a batch. Return 1 at a better meeting with `other`, or with None at a goal."""
        # A batch is small beside the queue, so that two sides stay balanced and bounds fresh.
        cdef size_t size = self.open_list.size - self.stale, left, allowance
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
                        more = self.open_list.least() < below
            finally:
                left -= self.report()
        return found

    cdef inline int expand_front(self, NativeBestFirst other) except -1 nogil:
        cdef uint32_t parent = self.open_list.front_node()
        cdef Node here = self.nodes()[parent]
        cdef size_t total = self.kernel.expand_with_costs(&here.state, 1)
        self.level = self.open_list.least()
        self.peak = max(self.peak, self.level)
        self.radius = here.g + (not self.kernel.weighted)
        self.open_list.pop()
        self.nodes()[parent].status = CLOSED
        self.expanded += 1
        self.generated += total
        cdef size_t count = self.relax_all(parent, total)
        self.enqueue(count)
        while self.open_list.size and not self.open_list.has_in_front(self.front().status):
            self.open_list.pop()
            self.stale -= 1
        self.widest = max(self.widest, self.open_list.size - self.stale)
        return other is not None and self.meet(other, count)

    cdef inline Py_ssize_t relax_all(self, uint32_t parent, size_t total) except -1 nogil:
        """List those of the kernel's latest neighbours that are improved; return their number."""
        cdef const uint64_t *neighbours = self.kernel.neighbours
        cdef double here = self.nodes()[parent].g, step = 1, residue = 0
        cdef size_t count = 0, i
        if not self.kernel.whole_costs:
            residue = (<double *>self.residues.data)[parent]
        for i in range(total):
            self.index.expect(neighbours[i])
        for i in range(total):
            if self.kernel.weighted:
                step = self.kernel.costs[i] + residue
            count = self.relax(neighbours[i], here, step, parent, count)
        return count

    cdef inline Py_ssize_t relax(
        self, uint64_t state, double here, double step, uint32_t parent, size_t count
    ) except -1 nogil:
        """List `state` after `count` others if this is a better way to it; return the count."""
        cdef uint32_t node = self.index.get(state)
        cdef double g = here + step
        if node and self.ties is not None and not is_cheaper(self.nodes()[node].g, g):
            if not self.ties.first(node):
                self.ties.add(node, self.nodes()[node].parent, self.nodes()[node].g)
            self.ties.add(node, parent, g)
        if node == 0:
            if g > self.kernel.max_cost and self.kernel.is_cut(g, residue_of(g, here, step)):
                return count
            if g == INFINITY:
                self.kernel.reject_overflow()
            node = self.new_node(state)
        elif not is_cheaper(g, self.nodes()[node].g) or not self.reopens:
            return count
        else:
            self.reopened += self.nodes()[node].status == CLOSED
            self.stale += self.nodes()[node].status >= OPEN
        self.nodes()[node] = Node(state, g, parent, OPEN)
        if not self.kernel.whole_costs:
            self.residues.ensure((<size_t>node + 1) * sizeof(double))
            (<double *>self.residues.data)[node] = residue_of(g, here, step)
        self.improved[count], self.improved_costs[count] = state, g
        self.improved_nodes[count] = node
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
        cdef Node *node
        self.kernel.estimate(self.ahead, self.improved, count, self.estimates)
        if self.behind != NULL:
            self.kernel.estimate(self.behind, self.improved, count, self.estimates_behind)
        for i in range(count):
            node = self.nodes() + self.improved_nodes[i]
            if self.estimates[i] == INFINITY:
                # If it is listed twice, it was taken to be queued in between.
                self.stale -= node.status == DEAD_END
                node.status = DEAD_END
            else:
                node.status = self.open_list.push(
                    self.levelled(self.priority(i)), self.precedence(i), self.improved_nodes[i])
        return 0

    cdef inline double priority(self, size_t i) noexcept nogil:
        """As `python.nodes.priority_of`, for an improved state."""
        cdef double g = self.improved_costs[i], ahead = self.estimates[i]
        if self.is_blind:
            return g
        cdef double behind = 0 if self.behind == NULL else self.estimates_behind[i]
        cdef double priority = min(self.g_weight * g + self.ahead_weight * ahead, DBL_MAX)
        return priority - self.behind_weight * behind

    cdef inline double levelled(self, double priority) noexcept nogil:
        """Make a priority equal to the front's, if the two differ only by rounding."""
        if self.is_whole or self.is_blind:
            return priority
        cdef double width = margin(self.level)
        return self.level if self.level - width <= priority <= self.level + width else priority

    cdef inline double precedence(self, size_t i) noexcept nogil:
        """Among equal priorities, the open list gives the entry with the most of this first."""
        cdef double g = self.improved_costs[i]
        if self.tie_break == HIGH_G:
            return 0 if self.is_blind else g  # so that one column of buckets will do
        if self.tie_break == LOW_G:
            return -g
        self.arrivals += 1
        return -<double>self.arrivals if self.tie_break == FIFO else 0

    cdef inline bint meet(self, NativeBestFirst other, size_t count) noexcept nogil:
        """Say whether an improved state makes a better meeting."""
        cdef size_t i
        cdef double before = self.best
        for i in range(count):
            self.meet_at(other, self.improved[i], self.improved_costs[i])
        return self.best < before

    cdef inline void meet_at(self, NativeBestFirst other, uint64_t state, double g) noexcept nogil:
        cdef uint32_t node = other.index.get(state)
        if node and g + other.nodes()[node].g < self.best:
            self.best, self.meeting = g + other.nodes()[node].g, state
