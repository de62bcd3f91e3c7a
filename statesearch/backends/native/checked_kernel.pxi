# Calls into a kernel. Nothing that it returns is used unchecked.

cdef enum:
    MOST_IN_BATCH = 256      # states; with their neighbours they stay in the fastest cache
    MOST_NEIGHBOURS = 1 << 20
    STATES_PER_CHECK = 256   # in a loop that unpacks them


@cython.final
cdef class CheckedKernel:
    """A kernel facing one way, with room for the neighbours of one batch of states."""

    cdef object run, source
    cdef ss_kernel rules
    cdef bint backward, weighted, whole_costs, tuned
    cdef bint numbered     # states count up from 0, so arrays by state can grow with them
    cdef double max_cost       # a g that is exactly whole is left out above this,
    cdef double dearest_float  # and any other above this, as in `Run.cut`
    cdef double least_cut      # the least that has been left out
    cdef ss_neighbours step
    cdef size_t batch      # the most states that `expand` takes
    cdef size_t room       # the most neighbours that it gives, and the most that the rest take
    cdef Buffer scratch
    cdef uint64_t *neighbours
    cdef double *costs
    cdef uint64_t *ranks
    cdef uint32_t *ends
    cdef uint8_t *verdicts

    def __init__(self, run, bint backward):
        self.run, self.source, self.backward = run, run.kernel, backward
        self.load(self.source.address)
        self.tuned = is_tuned()
        self.numbered = isinstance(self.source, NumberingKernel)
        self.weighted = run.abilities.cost is not None
        self.whole_costs = not self.weighted or self.rules.flags & SS_INTEGER_COSTS
        self.max_cost, self.least_cut = as_double(run.max_cost), INFINITY
        if self.max_cost < INFINITY:  # or a Fraction might round up to a cost
            self.max_cost = floor(run.max_cost)
            self.dearest_float = arithmetic.dearest_float(run.max_cost)
        self.step = self.backward_step() if backward else self.rules.successors
        if self.step == NULL:
            raise InvalidProblemError("the problem has predecessors(), but its kernel has none")
        cdef size_t each = max(1, self.rules.max_neighbours), i
        self.batch = max(1, min(<size_t>MOST_IN_BATCH, 4096 // each))
        self.room = self.batch * each
        self.scratch = sized(run, self.room * (8 + 8 + 8 + 4 + 1))
        self.neighbours = <uint64_t *>self.scratch.data
        self.costs = <double *>(self.neighbours + self.room)
        self.ranks = <uint64_t *>(self.costs + self.room)
        self.ends = <uint32_t *>(self.ranks + self.room)
        self.verdicts = <uint8_t *>(self.ends + self.room)
        for i in range(self.room if self.weighted else 0):
            self.costs[i] = NAN  # so that a kernel which writes no costs is caught

    cdef int load(self, uintptr_t address) except -1:
        cdef ss_kernel *rules = &self.rules
        if address == 0:
            raise InvalidProblemError("the kernel's address is 0")
        require_version((<uint32_t *>address)[0])
        rules[0] = (<ss_kernel *>address)[0]
        if rules.words != 1:
            raise UnsupportedProblemError("a kernel must have one word per state (set words to 1)")
        if rules.successors == NULL or rules.is_goal == NULL:
            raise InvalidProblemError("a kernel needs the functions successors and is_goal")
        if (rules.rank == NULL) != (rules.unrank == NULL):
            raise InvalidProblemError("a kernel needs both rank and unrank, or neither")
        if rules.max_neighbours > MOST_NEIGHBOURS:
            raise UnsupportedProblemError(
                f"a kernel may declare at most {MOST_NEIGHBOURS:,} neighbours per state")
        return 0

    cdef ss_neighbours backward_step(self) except? NULL:
        if self.run.abilities.undirected:
            return self.rules.successors
        return self.rules.predecessors if self.run.abilities.predecessors else NULL

    cdef ss_estimates heuristic(self, bint to_start) except? NULL:
        """Return the function, ready for use, or NULL if the problem has no such heuristic."""
        name = "heuristic_to_start" if to_start else "heuristic"
        cdef ss_estimates function = (
            self.rules.heuristic_to_start if to_start else self.rules.heuristic)
        if getattr(self.run.abilities, name) is None:
            return NULL
        if function == NULL:
            raise InvalidProblemError(f"the problem has {name}(), but its kernel has none")
        if self.source.prepare is not None:
            with preparing():
                self.source.prepare(name)
        return function

    cdef uint64_t pack(self, state) except? 0:
        packed = self.source.pack(state)
        try:
            return packed.__index__()
        except (OverflowError, AttributeError):
            raise InvalidProblemError(
                f"the kernel packs {brief(state)} as {brief(packed)},"
                " which is not an integer from 0 to 2**64 - 1") from None

    cdef uint64_t pack_root(self, state) except? 0:
        """An engine chooses its roots, so the kernel's author may never have foreseen them."""
        cdef uint64_t packed = self.pack(state)
        if self.rules.rank == NULL and 0 < self.rules.bound <= packed:
            self.reject_rank(packed)
        if not self.numbered and self.unpack(packed) != state:
            raise InvalidProblemError(f"the kernel packs {brief(state)} as another state")
        return packed

    cdef object look_up(self, value):
        """Return any value packed, or None if it cannot be a state. No native rule sees it."""
        try:
            hash(value)
            packed = self.source.number_of(value) if self.numbered else self.pack(value)
            return packed if packed is not None and self.unpack(packed) == value else None
        except MemoryError:
            raise
        except Exception:  # the author's functions were never meant for this value
            return None

    cdef object unpack(self, uint64_t state):
        return self.source.unpack(state)

    cdef object cost_object(self, double cost):
        """Return a cost as Python should see it: an int if costs are whole numbers."""
        if not self.whole_costs or fabs(cost) == INFINITY:
            return cost
        if fabs(cost) >= EXACT_INTEGERS:
            cause = ("costs reach 2**53, past which the native backend is not exact"
                     " (use the Python backend)")
            if self.numbered and current_run.get() is self.run:
                raise Restart(self.run, None, cause)
            raise UnsupportedProblemError(cause)
        return int(cost)

    cdef object bound_object(self, double bound, bint is_whole):
        """Likewise for a sum with estimates. Unless it `is_whole`, a large one may be rounded."""
        if is_whole or (fabs(bound) < 2.0 ** 50 and bound == <int64_t>bound):
            return self.cost_object(bound)
        return bound

    cdef inline int is_cut(self, double g, double residue) except -1 nogil:
        """Say whether a state is past the run's `max_cost`, and tell the run if that is news."""
        if g <= self.max_cost:
            return 0
        if g <= self.dearest_float and (residue or g >= EXACT_INTEGERS or g != <int64_t>g):
            return 0
        if g < self.least_cut:
            self.least_cut = g
            with gil:
                self.run.least_cut = min(self.run.least_cut, self.cost_object(g))
        return 1

    cdef inline Py_ssize_t expand(self, const uint64_t *states, size_t count) except -1 nogil:
        """Fill `neighbours` and `ends`, and return how many neighbours there are."""
        return self.expand_by(self.step, states, count, NULL)

    cdef inline Py_ssize_t expand_with_costs(
        self, const uint64_t *states, size_t count
    ) except -1 nogil:
        """Fill `costs` too, if the problem is weighted."""
        if not self.weighted:
            return self.expand(states, count)
        cdef size_t total = self.expand_by(self.step, states, count, self.costs), i
        for i in range(total):
            if not 0 <= self.costs[i] < INFINITY:
                self.reject_cost(states, i)
        return total

    cdef inline Py_ssize_t expand_by(
        self, ss_neighbours step, const uint64_t *states, size_t count, double *costs
    ) except -1 nogil:
        if step(self.rules.context, states, count, self.neighbours, self.ends, costs) != SS_OK:
            self.fail(b"successors" if step == self.rules.successors else b"predecessors",
                      states, count)
        if self.ends[count - 1] > count * self.rules.max_neighbours:
            self.reject(b"gave more neighbours than its max_neighbours")
        return self.ends[count - 1]

    cdef inline size_t parent_of(self, size_t neighbour) noexcept nogil:
        """Return which state of the last batch gave the neighbour at this position."""
        cdef size_t parent = 0
        while self.ends[parent] <= neighbour:
            parent += 1
        return parent

    cdef inline Py_ssize_t find_goal(self, const uint64_t *states, size_t count) except -1 nogil:
        """Return the position of the first goal, or `count`."""
        cdef size_t i = 0
        if count and self.rules.is_goal(self.rules.context, states, count, self.verdicts) != SS_OK:
            self.fail(b"is_goal", states, count)
        cdef uint8_t any_goal = 0
        for i in range(count):  # which vectorises, as a loop that stops early would not
            any_goal |= self.verdicts[i]
        i = 0 if any_goal else count
        while i < count and not self.verdicts[i]:
            i += 1
        return i

    cdef inline int estimate(
        self, ss_estimates function, const uint64_t *states, size_t count, double *out
    ) except -1 nogil:
        """Write each state's estimate, at least 0; all are 0 if `function` is NULL."""
        cdef size_t i
        if function == NULL or count == 0:
            memset(out, 0, count * sizeof(double))
            return 0
        cdef const char *name = b"heuristic"
        if function != self.rules.heuristic:
            name = b"heuristic_to_start"
        if function(self.rules.context, states, count, out) != SS_OK:
            self.fail(name, states, count)
        if are_at_least_zero(self.tuned, out, count):
            return 0
        for i in range(count):
            if not out[i] >= 0:
                if out[i] != out[i]:
                    self.reject_estimate(name, states[i])
                out[i] = 0
        return 0

    cdef inline const uint64_t *rank(self, const uint64_t *states, size_t count) except NULL nogil:
        """Return the states' ranks. Whoever indexes by one checks it against the bound."""
        if self.rules.rank == NULL or count == 0:
            return states
        if self.rules.rank(self.rules.context, states, count, self.ranks) != SS_OK:
            self.fail(b"rank", states, count)
        return self.ranks

    cdef inline const uint64_t *unrank(self, const uint64_t *ranks, size_t count) except NULL nogil:
        """Return the states with these ranks, which last until the next `rank`."""
        if self.rules.unrank == NULL:
            return ranks
        if self.rules.unrank(self.rules.context, ranks, count, self.ranks) != SS_OK:
            self.reject(b"failed in unrank")
        return self.ranks

    cdef int fail(self, const char *name, const uint64_t *states, size_t count) except -1 with gil:
        function = name.decode()
        if isinstance(self.source, ExplainedKernel):
            self.source.explain(function, [states[i] for i in range(count)])
        where = brief(self.unpack(states[0])) if count == 1 else f"a batch of {count} states"
        raise InvalidProblemError(f"the kernel's {function} did not return SS_OK for {where}")

    cdef int reject(self, const char *fault) except -1 with gil:
        raise InvalidProblemError(f"the kernel {fault.decode()}")

    cdef int reject_overflow(self) except -1 with gil:
        raise arithmetic.overflow()

    cdef int reject_rank(self, uint64_t rank) except -1 with gil:
        raise InvalidProblemError(
            f"the kernel has a state numbered {rank}, not below its bound of {self.rules.bound}")

    cdef int reject_cost(self, const uint64_t *states, size_t move) except -1 with gil:
        ends = [self.unpack(states[self.parent_of(move)]), self.unpack(self.neighbours[move])]
        raise invalid_cost(*(ends[::-1] if self.backward else ends), self.costs[move])

    cdef int reject_estimate(self, const char *name, uint64_t state) except -1 with gil:
        raise invalid_estimate(name.decode(), self.unpack(state), NAN)
