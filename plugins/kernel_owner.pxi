# What the bundled puzzles' kernels share. Each includes this after its struct `Rules`, which has
# at least a `goal`.

from libc.stdint cimport uintptr_t


cdef int is_goal(void *context, const uint64_t *states, size_t count, uint8_t *out) noexcept nogil:
    cdef uint64_t goal = (<Rules *>context).goal
    cdef size_t i
    for i in range(count):
        out[i] = states[i] == goal
    return SS_OK


cdef class KernelOwner:
    """Owns the struct that `statesearch.Kernel` points to. A subclass fills in the rest."""

    cdef Rules rules
    cdef ss_kernel kernel

    def __cinit__(self):
        self.kernel.version, self.kernel.words = SS_KERNEL_VERSION, 1
        self.kernel.context, self.kernel.is_goal = &self.rules, is_goal

    @property
    def address(self):
        return <uintptr_t>&self.kernel
