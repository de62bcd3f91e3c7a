# The machine as an `ss_kernel`, whose 64-bit states are the numbers of the state registry.
#
# Whenever the machine fails on a state, the `supervisor` is asked for Python's answer. It is also
# shown some answers to audit, before the search sees them: those for novel states, and spot checks.

ROLES = ("successors", "predecessors", "is_goal", "heuristic", "heuristic_to_start")

cdef enum:
    SUCCESSORS, PREDECESSORS, IS_GOAL, HEURISTIC, HEURISTIC_TO_START, ROLE_COUNT
    FIRST_SPOT_CHECK = 50  # before that, most states are novel
    MOST_CALLS_UNCHECKED = 1 << 16

cdef Purpose PURPOSES[ROLE_COUNT]
PURPOSES[:] = [FOR_SUCCESSORS, FOR_PREDECESSORS, FOR_VERDICTS, FOR_ESTIMATES, FOR_ESTIMATES]


@cython.final
cdef class Rules(Interpreter):
    """`supervisor` has the methods `hand_over`, `audit` and `outgrown`."""

    cdef object __weakref__
    cdef ss_kernel kernel
    cdef Function *functions[ROLE_COUNT]
    cdef uint64_t calls[ROLE_COUNT]
    cdef uint64_t next_checks[ROLE_COUNT]
    cdef dict audited     # whether each state to be audited is novel, by its place in the batch
    cdef bint has_audited # the same, for code that does not hold the GIL
    cdef uint32_t pinned
    cdef double dead_end
    cdef public object supervisor
    cdef public uint32_t goal_count  # with no function for it, the goals are the first states

    def set_up(self, dict roles, *, bint has_key, bint has_unit_costs, double dead_end):
        """`roles` has the number of each role's function. An infinite estimate is `dead_end`."""
        for role, number in roles.items():
            self.functions[<size_t>ROLES.index(role)] = self.m.functions + <size_t>number
        self.m.has_key, self.m.has_unit_costs, self.dead_end = has_key, has_unit_costs, dead_end
        self.audited = {}
        self.kernel.version, self.kernel.words = SS_KERNEL_VERSION, 1
        self.kernel.context = <void *>self
        self.kernel.successors, self.kernel.is_goal = successors, is_goal
        if "predecessors" in roles:
            self.kernel.predecessors = predecessors
        self.kernel.heuristic, self.kernel.heuristic_to_start = heuristic, heuristic_to_start

    def promise(self, uint32_t max_neighbours, bint whole_costs, bint whole_estimates):
        """Say what the backend may rely on. `outgrown` is called if that turns out false."""
        self.kernel.max_neighbours = max_neighbours
        self.kernel.flags = whole_costs * SS_INTEGER_COSTS | whole_estimates * SS_INTEGER_HEURISTICS
        # Beside floats, nothing refuses a sum of ints that reaches 2**53, so it must stay far off.
        self.m.dearest_whole_cost = 2.0**53 if whole_costs else 2.0**28

    @property
    def address(self):
        return <uintptr_t>&self.kernel

    @property
    def count(self):
        return self.m.registry.count

    def number(self, state, key, bint may_add):
        """Return a state's number, or None. A state that is added so is never forgotten."""
        cdef uint64_t number
        shorten_queue(&self.m, 0)
        self.m.registry.origin = FROM_PYTHON
        self.world.is_lenient = not may_add
        try:
            self.enqueue(state, key, ABSENT)
        finally:
            self.world.is_lenient = False
        self.check(try_number(&self.m, &number, NULL, may_add))
        if may_add:
            self.pinned = max(self.pinned, number + 1)
        return None if number == <uint64_t>-1 else number

    def state(self, uint64_t number):
        cdef Value state
        if number >= self.m.registry.count:
            raise IndexError(number)
        empty(&self.m.arena)
        self.check(try_read(&self.m, number, &state))
        return self.export(state, ANY_READER, 0)

    def key(self, uint64_t number):
        """Return a copy of what tells a state from the others: its key, or else the state."""
        cdef Value key
        empty(&self.m.arena)
        self.check(try_read_key(&self.m, number, &key))
        return self.export(key, ANY_READER, 0)

    def origin(self, uint64_t number):
        """Return the state that first led to this one, and the role by which it did."""
        cdef uint32_t origin = record_of(self.m.registry, number).origin
        return origin // 2, ROLES[origin % 2]

    def forget(self, uintptr_t live, size_t count):
        """Keep the states in an array, and their ancestors. The array gets their new numbers."""
        empty(&self.m.arena)
        self.check(try_forget(&self.m, self.pinned, <uint64_t *>live, count))

    def cost_table(self, bytearray costs):
        """Return a table of the states with these costs, by number. A negative one is left out."""
        self.check(try_table(&self.m, <double *><char *>costs, len(costs) // sizeof(double)))
        self.poll(self.m.form.size)
        return PyByteArray_FromStringAndSize(<char *>self.m.form.data, self.m.form.size)

    def apply(self, role, uint64_t state):
        """Return the machine's own answer for one state, with no audit, or raise `Failure`."""
        cdef size_t number = <size_t>ROLES.index(role) % ROLE_COUNT
        cdef double estimate
        cdef uint8_t verdict
        cdef uint32_t end
        if number == IS_GOAL:
            if self.functions[number] == NULL:
                return state < self.goal_count
            self.apply_once(number, state, &verdict)
            return bool(verdict)
        if number > IS_GOAL:
            self.apply_once(number, state, &estimate)
            return estimate
        shorten_queue(&self.m, 0)
        self.apply_once(number, state, &end)
        cdef bytearray room = bytearray(16 * <size_t>end + 1)
        cdef uint64_t *numbers = <uint64_t *><char *>room
        cdef double *costs = <double *>(numbers + end)
        self.check(try_number(&self.m, numbers, costs, True))
        return [(numbers[i], costs[i]) for i in range(end)]

    @property
    def has_float_cost(self):
        return bool(self.m.registry.has_float_cost)

    def raise_pending(self):
        """Raise what made a function of the kernel fail."""
        self.check(E_HOST)

    cdef int apply_once(self, int role, uint64_t state, void *out) except -1:
        cdef size_t done = 0
        cdef int error = try_rule(
            &self.m, self.functions[role], PURPOSES[role], &state, 1, &done, out)
        settle_coverage(&self.m, 0)
        return self.check(error)

    cdef int enqueue(self, state, key, cost) except -1:
        empty(&self.m.arena)
        cdef Value packed_key = self.to_value(key, False, 0) if self.m.has_key else UNSET
        cdef Value packed_cost = self.to_value(cost, False, 0)
        cdef Value packed_state = self.to_value(state, False, 0)
        return self.check(try_emit(&self.m, packed_state, packed_key, packed_cost))

    # The rest returns SS_OK, or 0 with an exception in `pending`, which cannot pass through C.

    cdef int call(self, int role, const uint64_t *states, size_t count, void *out) noexcept nogil:
        cdef size_t done = 0
        cdef int error
        cdef Check check
        self.calls[role] += count
        if self.has_audited or self.calls[role] > FIRST_SPOT_CHECK + self.next_checks[role]:
            self.begin_audit(role, count)
        shorten_queue(&self.m, 0)
        while done < count:
            error = try_rule(
                &self.m, self.functions[role], PURPOSES[role], states, count, &done, out)
            if self.m.has_unaudited_way:
                check = settle_coverage(&self.m, 0 if error else self.calls[role])
                if check != NO_CHECK:
                    self.choose_for_audit(done - 1, check == NOVEL)
            if error:
                if not self.hand_over(role, error, states[done], done, out):
                    return 0
                done += 1
        return SS_OK

    cdef int neighbours(
        self, int role, const uint64_t *states, size_t count, uint64_t *out, uint32_t *ends,
        double *costs
    ) noexcept nogil:
        if not self.call(role, states, count, ends):
            return 0
        if ends[count - 1] > count * self.kernel.max_neighbours:
            return self.outgrown(b"neighbours", E_NONE)
        if costs and self.m.registry.has_float_cost and self.kernel.flags & SS_INTEGER_COSTS:
            return self.outgrown(b"costs", E_NONE)
        cdef int error = try_number(&self.m, out, costs, True)
        if error:
            return self.outgrown(b"registry", error)
        return self.audit(role, states, ends, out, costs) if self.has_audited else SS_OK

    cdef int estimates(
        self, int role, const uint64_t *states, size_t count, double *out
    ) noexcept nogil:
        cdef size_t i
        if not self.call(role, states, count, out):
            return 0
        if self.has_audited and not self.audit(role, states, out, NULL, NULL):
            return 0
        for i in range(count):
            if out[i] == INFINITY:
                out[i] = self.dead_end
            if self.kernel.flags & SS_INTEGER_HEURISTICS and 0 < out[i] < INFINITY and (
                    out[i] > 2.0**40 or out[i] != <int64_t>out[i]):
                return self.outgrown(b"estimates", E_NONE)
        return SS_OK

    cdef int verdicts(self, const uint64_t *states, size_t count, uint8_t *out) noexcept nogil:
        cdef size_t i
        if self.functions[<size_t>IS_GOAL] == NULL:
            for i in range(count):
                out[i] = states[i] < self.goal_count
            return SS_OK
        if not self.call(IS_GOAL, states, count, out):
            return 0
        return self.audit(IS_GOAL, states, out, NULL, NULL) if self.has_audited else SS_OK

    cdef void begin_audit(self, int role, size_t count) noexcept with gil:
        """Spot checks come at ever longer intervals, up to a limit."""
        self.audited, self.has_audited = {count // 2: False}, True
        self.next_checks[role] = self.calls[role] + min(3 * self.calls[role], MOST_CALLS_UNCHECKED)

    cdef void choose_for_audit(self, size_t place, bint is_novel) noexcept with gil:
        self.audited[place], self.has_audited = is_novel, True

    cdef int audit(
        self, int role, const uint64_t *states, const void *out, const uint64_t *neighbours,
        const double *costs
    ) noexcept with gil:
        """`out` has a verdict, an estimate, or where the neighbours end, for each state."""
        cdef const uint32_t *ends = <const uint32_t *>out
        cdef size_t place, i
        audited, self.audited, self.has_audited = self.audited, {}, False
        try:
            for place, is_novel in audited.items():
                if role == IS_GOAL:
                    answer = bool((<const uint8_t *>out)[place])
                elif role > IS_GOAL:
                    answer = (<const double *>out)[place]
                else:
                    answer = [(neighbours[i], costs[i] if costs else None)
                              for i in range(ends[place - 1] if place else 0, ends[place])]
                self.supervisor.audit(
                    ROLES[role], states[place], answer, is_novel, self.calls[role])
        except BaseException as error:
            self.pending = error
            return 0
        return SS_OK

    cdef int hand_over(
        self, int role, int error, uint64_t state, size_t place, void *out
    ) noexcept with gil:
        try:
            self.audited.pop(place, None)
            if error == E_HOST or error == E_MEMORY:
                self.check(error)
            answer = self.supervisor.hand_over(ROLES[role], state, error, self.calls[role])
            if role == IS_GOAL:
                (<uint8_t *>out)[place] = bool(answer)
            elif role > IS_GOAL:
                (<double *>out)[place] = answer
            else:
                shorten_queue(&self.m, (<uint32_t *>out)[place - 1] if place else 0)
                self.m.registry.origin = 2 * state + role
                for move in answer:
                    self.enqueue(move[0], move[1], move[2])
                (<uint32_t *>out)[place] = queue_length(&self.m)
        except BaseException as failure:
            self.pending = failure
            return 0
        return SS_OK

    cdef int outgrown(self, const char *promise, int error) noexcept with gil:
        forget_coverage(&self.m)  # since this batch is not audited
        make_machine_code(&self.m)
        try:
            self.check(error)
            self.supervisor.outgrown(promise.decode())
        except BaseException as failure:
            self.pending = failure
        return 0


cdef int successors(void *context, const uint64_t *states, size_t count,
                    uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    return (<Rules>context).neighbours(SUCCESSORS, states, count, out, ends, costs)


cdef int predecessors(void *context, const uint64_t *states, size_t count,
                      uint64_t *out, uint32_t *ends, double *costs) noexcept nogil:
    return (<Rules>context).neighbours(PREDECESSORS, states, count, out, ends, costs)


cdef int is_goal(void *context, const uint64_t *states, size_t count, uint8_t *out) noexcept nogil:
    return (<Rules>context).verdicts(states, count, out)


cdef int heuristic(void *context, const uint64_t *states, size_t count, double *out) noexcept nogil:
    return (<Rules>context).estimates(HEURISTIC, states, count, out)


cdef int heuristic_to_start(
    void *context, const uint64_t *states, size_t count, double *out
) noexcept nogil:
    return (<Rules>context).estimates(HEURISTIC_TO_START, states, count, out)
