# The open list of a best-first search, in the heap's order: buckets while priorities are small.

cdef enum:
    MOST_BUCKETS = 1 << 21
    IN_A_BUCKET = 2  # in place of a serial number; those are greater, and the lesser are free

cdef struct Link:
    uint32_t node
    uint32_t next  # 0 ends a list

cdef struct Row:
    size_t size
    size_t top  # the largest g whose bucket is not empty, if any is


@cython.final
cdef class OpenList:
    """A grid of buckets, a row for each priority and a column for each g; each is a linked stack.

    Once the grid would be too large, or from the start if priorities are not whole, it is a heap.
    """

    cdef object run
    cdef size_t size
    cdef bint bucketed
    cdef Heap heap
    cdef Buffer heads, rows, links
    cdef size_t row_count, column_count, front_row
    cdef uint32_t link_count, free_link, serial

    def __init__(self, run, bint bucketed):
        self.run, self.bucketed, self.serial = run, bucketed, IN_A_BUCKET
        self.heap = Heap(run)
        self.heads, self.rows, self.links = Buffer(run), Buffer(run), Buffer(run)

    cdef inline uint32_t front_node(self) noexcept nogil:
        if not self.bucketed:
            return self.heap.front().node
        return self.link(self.head(self.front_row, self.row(self.front_row).top)[0]).node

    cdef inline bint has_in_front(self, uint32_t serial) noexcept nogil:
        """Say whether the front node's entry that `push` gave this number comes next."""
        return serial == IN_A_BUCKET or (not self.bucketed and serial == self.heap.front().serial)

    cdef inline double least(self) noexcept nogil:
        if self.size == 0:
            return INFINITY
        return self.front_row if self.bucketed else self.heap.least()

    cdef inline uint32_t push(self, double priority, double g, uint32_t node) except 0 nogil:
        """Return the entry's serial number."""
        if self.bucketed and not (0 <= priority < self.row_count and g < self.column_count
                                  and priority == <size_t>priority
                                  and self.link_count < 0xFFFFFFFFU):
            self.make_room(priority, g)
        if self.bucketed:
            self.push_on_stack(<size_t>priority, <size_t>g, node)
        else:
            self.serial = self.serial + 1 if self.serial < 0xFFFFFFFFU else IN_A_BUCKET + 1
            self.heap.push(entry_of(priority, g, self.serial, node))
        self.size += 1
        return self.serial

    cdef inline void pop(self) noexcept nogil:
        self.size -= 1
        if not self.bucketed:
            self.heap.pop()
            return
        cdef Row *row = self.row(self.front_row)
        cdef uint32_t *head = self.head(self.front_row, row.top)
        cdef uint32_t link = head[0]
        head[0] = self.link(link).next
        self.link(link).next, self.free_link = self.free_link, link
        row.size -= 1
        while row.size and self.head(self.front_row, row.top)[0] == 0:
            row.top -= 1
        while self.size and self.row(self.front_row).size == 0:
            self.front_row += 1

    cdef inline Row *row(self, size_t priority) noexcept nogil:
        return <Row *>self.rows.data + priority

    cdef inline uint32_t *head(self, size_t priority, size_t g) noexcept nogil:
        return <uint32_t *>self.heads.data + priority * self.column_count + g

    cdef inline Link *link(self, uint32_t number) noexcept nogil:
        return <Link *>self.links.data + number

    cdef inline int push_on_stack(self, size_t priority, size_t g, uint32_t node) except -1 nogil:
        cdef uint32_t link = self.free_link
        if link:
            self.free_link = self.link(link).next
        else:
            self.links.ensure((<size_t>self.link_count + 2) * sizeof(Link))
            self.link_count += 1
            link = self.link_count
        self.link(link)[0] = Link(node, self.head(priority, g)[0])
        self.head(priority, g)[0] = link
        cdef Row *row = self.row(priority)
        row.top = max(row.top, g) if row.size else g
        row.size += 1
        self.front_row = min(self.front_row, priority) if self.size else priority
        return 0

    cdef int make_room(self, double priority, double g) except -1 with gil:
        """Enlarge the grid to hold this priority and g, or else give it up."""
        cdef size_t rows = max(self.row_count, <size_t>16), i
        cdef size_t columns = max(self.column_count, <size_t>4)
        while rows <= priority and rows <= MOST_BUCKETS:
            rows *= 2
        while columns <= g and columns <= MOST_BUCKETS:
            columns *= 2
        if (rows * max(columns, <size_t>32) > MOST_BUCKETS or priority < 0
                or priority != <size_t>priority or self.link_count == 0xFFFFFFFFU):
            return self.move_to_heap()
        cdef Buffer heads = zeroed(self.run, rows * columns * sizeof(uint32_t))
        self.rows.ensure(rows * sizeof(Row))
        memset(self.row(self.row_count), 0, (rows - self.row_count) * sizeof(Row))
        for i in range(self.row_count):
            memcpy(<uint32_t *>heads.data + i * columns, self.head(i, 0), 4 * self.column_count)
        self.heads, self.row_count, self.column_count = heads, rows, columns
        return 0

    cdef int move_to_heap(self) except -1:
        self.serial += self.size
        while self.size:  # the numbers fall, so the order stays
            self.heap.push(entry_of(self.front_row, self.row(self.front_row).top,
                                    IN_A_BUCKET + self.size, self.front_node()))
            self.pop()
            if self.size % REHASH_SLICE == 0:
                PyErr_CheckSignals()
        self.bucketed, self.size = False, self.heap.size
        self.heads = self.rows = self.links = None
        return 0
