# Depth-first search under a bound. It takes many states of a level at once, so that the
# kernel still sees batches, and the cache misses of a table look-up overlap. Yet it finds the goal,
# and reports the counts, of a search that takes one at a time.

cdef struct Level:
    size_t next    # the first state not yet expanded
    size_t end

cdef enum:
    SHALLOW = 64  # so many states of a path are scanned for a cycle; the rest are looked up


@cython.final
cdef class Depths:
    """The depth at which each state last lay on the path. It may have left the path since."""

    cdef Index nodes
    cdef Buffer depths  # by node
    cdef size_t count

    def __init__(self, CheckedKernel kernel):
        self.nodes, self.depths = Index(kernel), Buffer(kernel.run)

    cdef inline size_t get(self, uint64_t state) noexcept nogil:
        cdef uint32_t node = self.nodes.get(state)
        return (<size_t *>self.depths.data)[node] if node else 0

    cdef int put(self, uint64_t state, size_t depth) except -1 nogil:
        cdef uint32_t node = self.nodes.get(state)
        if not node:
            node = self.count = self.count + 1
            self.depths.ensure((self.count + 1) * sizeof(size_t))
            self.nodes.put(state, node)
        (<size_t *>self.depths.data)[node] = depth
        return 0


@cython.final
cdef class NativeDepthFirst:
    """Implements `primitives.DepthFirst`. The levels lie end to end on one stack, deepest last.

    Costs are kept only if moves are weighted. Otherwise a state's cost is its level's number.
    """

    cdef object run, frontier
    cdef CheckedKernel kernel
    cdef ss_estimates heuristic
    cdef tuple roots
    cdef list packed_roots
    cdef bint weighted, whole_bounds, counts_moves
    cdef Buffer state_buffer, parent_buffer, cost_buffer, level_buffer, scratch
    cdef double *estimates
    cdef size_t depth, deepest, goal, widest_batch
    cdef double limit, next_bound
    cdef double careful  # the expansions in which every cycle is avoided
    cdef Depths depths   # of the states below the shallow levels; None until there are some
    cdef size_t noted    # the depth above which `depths` has all of those on the path
    cdef size_t expanded, generated, expanded_before

    def __init__(self, run, roots, bint counts_moves):
        self.run, self.frontier = run, Frontier(run.frontier)
        self.kernel = CheckedKernel(run, False)
        self.heuristic = NULL if counts_moves else self.kernel.heuristic(False)
        self.weighted = self.kernel.weighted and not counts_moves
        if self.kernel.weighted and counts_moves:
            self.kernel.max_cost, self.kernel.whole_costs = INFINITY, True
        self.roots, self.counts_moves = tuple(roots), counts_moves
        self.packed_roots = [self.kernel.pack_root(root) for root in self.roots]
        self.whole_bounds = self.kernel.whole_costs and (
            self.heuristic == NULL or self.kernel.rules.flags & SS_INTEGER_HEURISTICS)
        # A limit on expansions must not be spent on states that come after the goal.
        self.widest_batch = self.kernel.batch if run.budget.limits.expansions is None else 1
        self.state_buffer = sized(run, 8)
        self.parent_buffer, self.cost_buffer = sized(run, 8), sized(run, sizeof(Sum))
        self.level_buffer = sized(run, sizeof(Level))
        self.scratch = sized(run, (self.kernel.room + FILTER_SLACK) * 8)
        self.estimates = <double *>self.scratch.data
        self.make_room(1)

    def search(self, bound):
        self.limit = arithmetic.highest_tie(bound)  # which is finite, so no dead end is within it
        if self.whole_bounds and abs(bound) < EXACT_INTEGERS:
            self.limit = floor(bound)
        self.next_bound = INFINITY
        self.careful = careful_expansions(self.run.model, self.roots, self.counts_moves, bound)
        for root in self.run.watching(self.packed_roots):
            if self.search_from(root):
                self.uncount_later_states()
                if self.weighted:
                    self.kernel.cost_object(self.costs()[self.goal].g)  # which refuses it if inexact
                return self.path(), bound
        return None, self.kernel.bound_object(self.next_bound, self.whole_bounds)

    cdef int search_from(self, uint64_t root) except -1:
        """Return 1 at a goal."""
        cdef size_t allowance
        self.depth = 0
        self.states()[0], self.parents()[0], self.costs()[0] = root, 0, Sum(0, 0)
        self.push_within_bound(0, 1)
        cdef bint found = self.descend(0)
        self.frontier.note(0, self.deepest)
        while self.depth and not found:
            allowance = self.run.tick(self.batch())
            self.forget_old_states()
            try:
                with nogil:
                    found = self.descend(allowance)
            finally:
                self.run.count(self.expanded, self.generated)
                self.frontier.note(0, self.deepest)
                self.expanded_before += self.expanded
                self.expanded = self.generated = 0
        return found

    cdef int forget_old_states(self) except -1:
        """They would fill the memory."""
        cdef size_t top = self.levels()[self.depth - 1].end
        if self.depths is not None and self.depths.count > 2 * self.deepest + STATES_PER_CHECK:
            self.depths = None
        if self.kernel.numbered and self.is_alone():
            if self.kernel.source.tidy(<uintptr_t>self.states(), top):
                self.depths = None
        return 0

    cdef int uncount_later_states(self) except -1:
        """Take back the work on the states that shared a batch with the path, but came after it."""
        cdef size_t at = self.goal, depth = self.depth - 1
        cdef Py_ssize_t count
        while at:
            at, depth = self.parents()[at], depth - 1
            if count := self.levels()[depth].next - at - 1:
                self.run.count(-count, -self.kernel.expand(self.states() + at + 1, count))
        return 0

    cdef bint is_alone(self) except -1:
        """Say whether the run has no other search, which would need its states' numbers."""
        return sum([frontier() is not None for frontier in self.run.frontier.shares]) == 1

    cdef inline uint64_t *states(self) noexcept nogil:
        return <uint64_t *>self.state_buffer.data

    cdef inline uint64_t *parents(self) noexcept nogil:
        return <uint64_t *>self.parent_buffer.data

    cdef inline Sum *costs(self) noexcept nogil:
        return <Sum *>self.cost_buffer.data

    cdef inline int make_room(self, size_t count) except -1 nogil:
        self.state_buffer.ensure((count + FILTER_SLACK) * 8)
        self.parent_buffer.ensure((count + FILTER_SLACK) * 8)
        return self.cost_buffer.ensure(count * sizeof(Sum) if self.weighted else 0)

    cdef inline Level *levels(self) noexcept nogil:
        return <Level *>self.level_buffer.data

    cdef inline size_t batch(self) noexcept nogil:
        """Batches widen as the search grows, so a short one does no needless work.

        Below the shallow levels, a careful search follows one path at a time.
        """
        if self.depth > SHALLOW and self.is_careful():
            return 1
        return min(self.widest_batch, 1 + (self.expanded_before + self.expanded) // 8192)

    cdef inline bint is_careful(self) noexcept nogil:
        return self.expanded_before + self.expanded < self.careful

    cdef int descend(self, size_t allowance) except -1 nogil:
        """Expand about `allowance` states, and never more. Return 1 at a goal."""
        cdef Level *level
        cdef size_t count, first
        while self.depth:
            level = self.levels() + self.depth - 1
            if level.next == level.end:
                self.depth -= 1
                continue
            count = min(level.end - level.next, self.batch())
            first = level.next
            count = self.kernel.find_goal(self.states() + first, count)  # so those before any goal
            if count == 0:
                self.goal = first
                return 1
            if self.expanded + count > allowance:
                if self.expanded or not allowance:
                    return 0
                count = allowance
            level.next += count
            self.push_within_bound(level.end, self.expand(first, count, level.end))
        return 0

    cdef inline Py_ssize_t expand(self, size_t first, size_t count, size_t top) except -1 nogil:
        """Write at `top` the successors that close no cycle, and return their number."""
        cdef size_t total = self.kernel.expand_with_costs(self.states() + first, count)
        cdef Brood brood = Brood(first, count, total, self.kernel.neighbours, self.kernel.ends)
        cdef bint is_careful = self.is_careful()
        self.expanded += count
        self.generated += total
        self.make_room(top + total)
        if is_careful:
            return self.push_off_path(top, brood)
        return push_onward(
            self.kernel.tuned, Stack(self.states(), self.parents()), top, brood, self.scratch.data)

    cdef Py_ssize_t push_off_path(self, size_t top, Brood brood) except -1 nogil:
        cdef size_t i = 0, parent, end = top
        cdef bint is_deep = self.depth > SHALLOW
        if is_deep:
            self.note_depths()
        for parent in range(brood.first, brood.first + brood.count):
            while i < min(<size_t>brood.ends[parent - brood.first], brood.total):
                self.states()[end], self.parents()[end] = brood.states[i], parent
                if self.weighted:
                    self.costs()[end] = add(self.costs()[parent], self.kernel.costs[i])
                end += not (self.is_on_deep_path(brood.states[i]) if is_deep
                            else self.is_on_path(brood.states[i], parent))
                i += 1
        return end - top

    cdef inline size_t place_on_path(self, size_t depth) noexcept nogil:
        return self.levels()[depth].next - 1

    cdef int note_depths(self) except -1 nogil:
        cdef size_t depth
        if self.depths is None:
            with gil:
                self.depths, self.noted = Depths(self.kernel), SHALLOW
        for depth in range(min(self.noted, self.depth - 1), self.depth):
            self.depths.put(self.states()[self.place_on_path(depth)], depth)
        self.noted = self.depth
        return 0

    cdef bint is_on_deep_path(self, uint64_t state) noexcept nogil:
        cdef size_t depth = self.depths.get(state)
        if 0 < depth < self.depth and self.states()[self.place_on_path(depth)] == state:
            return True
        return self.is_on_path(state, self.place_on_path(SHALLOW))

    cdef inline bint is_on_path(self, uint64_t state, size_t at) noexcept nogil:
        while at and self.states()[at] != state:
            at = self.parents()[at]
        return self.states()[at] == state

    cdef inline int push_within_bound(self, size_t top, size_t count) except -1 nogil:
        """Make a level of those states at `top` that are within the bound."""
        cdef uint64_t *states = self.states() + top
        cdef size_t kept = 0
        self.kernel.estimate(self.heuristic, states, count, self.estimates)
        if self.weighted:
            kept = self.keep_weighted(top, count)
        elif count and not self.kernel.is_cut(self.depth, 0):
            kept = keep_within(self.kernel.tuned, Stack(self.states(), self.parents()), top, count,
                               self.estimates, self.depth, self.limit, &self.next_bound)
        self.level_buffer.ensure((self.depth + 1) * sizeof(Level))
        self.levels()[self.depth] = Level(top, top + kept)
        self.depth += kept != 0
        self.deepest = max(self.deepest, self.depth)
        return 0

    cdef inline Py_ssize_t keep_weighted(self, size_t top, size_t count) except -1 nogil:
        """Do what `keep_within` does, for states that each have a cost of their own."""
        cdef uint64_t *states = self.states() + top
        cdef uint64_t *parents = self.parents() + top
        cdef Sum *costs = self.costs() + top
        cdef double limit = self.limit, next_bound = self.next_bound, f
        cdef double[2] ignored = [0, INFINITY]
        cdef size_t i, kept = 0
        for i in range(count):
            if self.kernel.is_cut(costs[i].g, costs[i].residue):
                continue
            if costs[i].g == INFINITY:
                self.kernel.reject_overflow()
            f = costs[i].g + self.estimates[i]
            if self.estimates[i] < INFINITY == f:  # only a dead end may look infinite
                f = costs[i].g
            states[kept], parents[kept], costs[kept] = states[i], parents[i], costs[i]
            kept += f <= limit
            next_bound = min(next_bound, f + ignored[f <= limit])
        self.next_bound = next_bound
        return kept

    cdef list path(self):
        cdef size_t at = self.goal
        path = [self.kernel.unpack(self.states()[at])]
        while at:
            at = self.parents()[at]
            path.append(self.kernel.unpack(self.states()[at]))
            if len(path) % STATES_PER_CHECK == 0:
                self.run.check_limits()
        return path[::-1]
