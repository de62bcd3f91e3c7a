# The ways to each node that were, when they were found, as cheap as the best one known.

cdef struct Way:
    double g
    uint32_t parent
    size_t next  # 0 ends a list


@cython.final
cdef class Ties:
    """A linked list of ways for each node that has had a tie."""

    cdef Buffer heads, ways
    cdef size_t head_count, way_count

    def __init__(self, run):
        self.heads, self.ways = Buffer(run), Buffer(run)

    cdef inline size_t first(self, uint32_t node) noexcept nogil:
        return (<size_t *>self.heads.data)[node] if node < self.head_count else 0

    cdef int add(self, uint32_t node, uint32_t parent, double g) except -1 nogil:
        self.heads.ensure((<size_t>node + 1) * sizeof(size_t))
        self.ways.ensure((self.way_count + 2) * sizeof(Way))
        while self.head_count <= node:
            (<size_t *>self.heads.data)[self.head_count] = 0
            self.head_count += 1
        self.way_count += 1
        (<Way *>self.ways.data)[self.way_count] = Way(g, parent, self.first(node))
        (<size_t *>self.heads.data)[node] = self.way_count
        return 0

    cdef list parents(self, uint32_t node, double least):
        """Return the parents of the node's ways that still tie, the oldest first."""
        cdef size_t at = self.first(node)
        cdef Way *ways = <Way *>self.ways.data
        found = []
        while at:
            if not is_cheaper(least, ways[at].g):
                found.append(ways[at].parent)
            at = ways[at].next
        return found[::-1]
