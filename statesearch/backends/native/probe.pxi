# Depth-first search under a bound. It takes many states of a level at once, so that the
# kernel still sees batches, and the cache misses of a table look-up overlap.

cdef struct Step:
    double g
    size_t parent  # its place on the stack; the root is its own

cdef struct Level:
    size_t next    # the first state not yet expanded
    size_t end


@cython.final
cdef class NativeProbe:
    """Implements `primitives.Probe`. The levels lie end to end on one stack, deepest last."""

    cdef object run
    cdef Seam seam
    cdef ss_estimates heuristic
    cdef uint64_t root
    cdef bint whole_bounds, checks_whole_path
    cdef Buffer state_buffer, step_buffer, level_buffer, scratch
    cdef double *estimates
    cdef uint32_t *boundaries
    cdef size_t depth, goal
    cdef double limit, next_bound
    cdef size_t expanded, generated, expanded_before

    def __init__(self, run, root):
        self.run = run
        self.seam = Seam(run, False)
        self.heuristic = self.seam.heuristic(False)
        self.root = self.seam.pack(root)
        self.whole_bounds = self.seam.whole_costs and (
            self.heuristic == NULL or self.seam.rules.flags & SS_INTEGER_HEURISTICS)
        # If there is a goal and every move costs 1, the bound alone ends every cycle.
        self.checks_whole_path = self.seam.weighted or not run.abilities.solvable
        self.state_buffer = sized(run, 8)
        self.step_buffer = sized(run, sizeof(Step))
        self.level_buffer = sized(run, sizeof(Level))
        self.scratch = sized(run, (self.seam.room + 1) * (8 + 4))
        self.estimates = <double *>self.scratch.data
        self.boundaries = <uint32_t *>(self.estimates + self.seam.room)

    def search(self, bound):
        cdef size_t allowance
        self.limit = bound if self.seam.whole_costs else bound * (1 + RELATIVE_TOLERANCE)
        self.next_bound = INFINITY
        self.depth = 0
        self.states()[0], self.steps()[0] = self.root, Step(0, 0)
        cdef bint found = self.push_within_bound(0, 1)
        while self.depth and not found:
            allowance = self.run.tick(self.batch())
            try:
                with nogil:
                    found = self.descend(allowance)
            finally:
                self.run.count(self.expanded, self.generated)
                self.expanded_before += self.expanded
                self.expanded = self.generated = 0
        if found:
            return self.path(), bound
        if self.whole_bounds:
            return None, self.seam.cost_object(self.next_bound)
        return None, self.next_bound

    cdef inline uint64_t *states(self) noexcept nogil:
        return <uint64_t *>self.state_buffer.data

    cdef inline Step *steps(self) noexcept nogil:
        return <Step *>self.step_buffer.data

    cdef inline Level *levels(self) noexcept nogil:
        return <Level *>self.level_buffer.data

    cdef inline size_t batch(self) noexcept nogil:
        """Batches widen as the search grows, so a short one does no needless work."""
        return min(self.seam.batch, 1 + (self.expanded_before + self.expanded) // 8192)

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
            if self.expanded + count > allowance:
                if self.expanded:
                    return 0
                count = allowance
            first = level.next
            level.next += count
            if self.push_within_bound(level.end, self.expand(first, count, level.end)):
                return 1
        return 0

    cdef inline Py_ssize_t expand(self, size_t first, size_t count, size_t top) except -1 nogil:
        """Write at `top` the successors that close no cycle, and return their number."""
        cdef size_t total = self.seam.expand_with_costs(self.states() + first, count)
        cdef size_t i, parent = first, end = top
        self.expanded += count
        self.generated += total
        self.state_buffer.ensure((top + total + 1) * 8)
        self.step_buffer.ensure((top + total + 1) * sizeof(Step))
        cdef uint64_t *states = self.states()
        cdef Step *steps = self.steps()
        cdef const uint64_t *neighbours = self.seam.neighbours
        cdef uint32_t *boundaries = self.boundaries
        cdef const double *costs = self.seam.costs if self.seam.weighted else NULL
        cdef bint checks_whole_path = self.checks_whole_path
        # Marking where each parent's successors end saves a branch that nothing could predict.
        memset(boundaries, 0, (total + 1) * sizeof(uint32_t))
        for i in range(count):
            boundaries[min(<size_t>self.seam.ends[i], total)] += 1
        for i in range(total):
            parent += boundaries[i]
            states[end] = neighbours[i]
            steps[end] = Step(steps[parent].g + (1 if costs == NULL else costs[i]), parent)
            if checks_whole_path:
                end += not self.is_on_path(neighbours[i], parent)
            else:
                end += neighbours[i] != states[steps[parent].parent]
        return end - top

    cdef inline bint is_on_path(self, uint64_t state, size_t at) noexcept nogil:
        while at and self.states()[at] != state:
            at = self.steps()[at].parent
        return self.states()[at] == state

    cdef inline int push_within_bound(self, size_t top, size_t count) except -1 nogil:
        """Make a level of those states at `top` that are within the bound. Return 1 at a goal."""
        cdef uint64_t *states = self.states() + top
        cdef Step *steps = self.steps() + top
        cdef double limit = self.limit, next_bound = self.next_bound, f
        cdef double[2] ignored = [0, INFINITY]
        cdef size_t i, kept = 0
        self.seam.estimate(self.heuristic, states, count, self.estimates)
        for i in range(count):
            f = steps[i].g + self.estimates[i]
            states[kept], steps[kept] = states[i], steps[i]
            kept += f <= limit
            next_bound = min(next_bound, f + ignored[f <= limit])
        self.next_bound = next_bound
        self.level_buffer.ensure((self.depth + 1) * sizeof(Level))
        self.levels()[self.depth] = Level(top, top + kept)
        self.depth += kept != 0
        self.goal = top + self.seam.find_goal(states, kept)
        return self.goal < top + kept

    cdef list path(self):
        cdef size_t at = self.goal
        path = [self.seam.unpack(self.states()[at])]
        while at:
            at = self.steps()[at].parent
            path.append(self.seam.unpack(self.states()[at]))
        return path[::-1]
