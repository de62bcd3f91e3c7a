# What Cython needs to know of machine.h. The headers say what each thing is.

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

cdef extern from "machine.h" nogil:
    ctypedef uint64_t Value
    enum:
        NONE, FALSE_VALUE, TRUE_VALUE, NOT_IMPLEMENTED, UNSET, LONGEST_SHORT, FROZEN, PERMANENT
        ORIGINAL, UNORDERED, TY_TUPLE, TY_LIST, TY_DEQUE, TY_BYTES, TY_BYTEARRAY, TY_RANGE, TY_ARRAY
        TY_BAG, TY_RECORD
        TY_STR, TY_FLOAT, TY_COMPLEX, TY_BIG, TY_SET, TY_FROZENSET, TY_TABLE_SET, TY_DICT
        TY_INT, TY_BOOL
        TY_NONE, TY_FOREIGN, PLAIN_DICT, DEFAULT_DICT, COUNTER, F_OPAQUE, BY_IDENTITY, MOST_LIMBS
        E_NONE, E_INDEX, E_KEY, E_VALUE, E_ZERO_DIVISION, E_STOP_ITERATION, E_UNSURE, E_SET_ORDER
        E_TOO_LARGE, E_IMPURE, E_IDENTITY, E_MEMORY, E_HOST, E_FIRST_OWN
    const uint32_t FROM_PYTHON
    ctypedef enum Check:
        NO_CHECK, SPOT_CHECK, NOVEL
    ctypedef enum Purpose:
        FOR_SUCCESSORS, FOR_PREDECESSORS, FOR_VERDICTS, FOR_ESTIMATES
    const char *OPCODE_NAMES
    const char *PRIMITIVE_NAMES
    const char *OPERATOR_NAMES
    const char *OTHER_METHOD_NAMES

    ctypedef struct Entry:
        Value key, value
    ctypedef struct Object:
        uint8_t type, flags
        uint16_t cls
        uint32_t size, capacity
        Value *items
        uint8_t *chars
        Entry *entries
        double real
    ctypedef struct Original:
        pass
    ctypedef struct Dict:
        Object o
        uint32_t holes
        Value extra
    ctypedef struct Class:
        uint8_t equality, is_hashable, is_ordered, asks_each_field, is_frozen, has_methods, is_tuple, field_count
        Value name
        uint64_t compared
        uint16_t *methods
        uint8_t *fields
    ctypedef struct Foreign:
        Value plain, name
        uint16_t cls, kind, is_cost
    ctypedef struct Instruction:
        pass
    ctypedef struct Memo:
        size_t most
        unsigned question
    ctypedef struct Function:
        Memo *memo
        Instruction *code
        uint16_t *lists
        int32_t *handlers
        Value *constants
        uint32_t instruction_count, constant_count, register_count
    ctypedef struct Arena:
        size_t total
    ctypedef struct Record:
        uint32_t origin
    ctypedef struct Registry:
        uint32_t count, origin
        int has_float_cost
    ctypedef struct Text:
        const uint8_t *at
        size_t size
    ctypedef struct Bytes:
        uint8_t *data
        size_t size
    ctypedef struct Machine:
        Bytes form, executable
        Arena arena, permanent
        const Instruction *at
        Function *functions
        size_t function_count
        bint has_unaudited_way
        int depth
        Class *classes
        Foreign *foreign
        Registry *registry
        uint32_t *alphabet
        int has_key, has_unit_costs, sees_identity
        double dearest_whole_cost
        void *host
        int (*ask_host)(void *, int, int, const Value *, Value *) noexcept
        int (*poll_host)(void *, size_t) noexcept

    bint fits_int(int64_t n)
    bint is_object(Value v)
    bint is_packed(Value v)
    int type_of(Value v)
    int64_t int_of(Value v)
    Value from_int(int64_t n)
    Value from_foreign(uint64_t number)
    Value finished_big(Object *o)
    Value pack_items(const Value *items, size_t size, unsigned cls)
    Value packed_item(Value v, size_t place)
    size_t packed_size(Value v)
    Value make_str(Machine *m, const uint8_t *chars, size_t size)
    Object *object_of(Value v)
    unsigned class_of(Machine *m, Value v)
    double real_part(Value z)
    double imag_part(Value z)
    Text text_of(const Value *v)
    void empty(Arena *arena)
    Check settle_coverage(Machine *m, uint64_t calls)
    size_t bytes_used(const Arena *arena)
    void forget_coverage(Machine *m)
    Record *record_of(const Registry *r, uint64_t number)
    size_t queue_length(const Machine *m)
    void shorten_queue(Machine *m, size_t length)

    int start_machine(Machine *m)
    void stop_machine(Machine *m)
    void make_machine_code(Machine *m)
    int try_allocate(Machine *m, int is_permanent, size_t size, void **out)
    int try_keep(Machine *m, Value v, Value *out)
    int try_complex(Machine *m, double real, double imag, Value *out)
    int try_set(Machine *m, int type, Value items, Value *out)
    int try_items(Machine *m, Value v, Object **out)
    int try_index(Machine *m, Dict *d)
    int try_read(Machine *m, uint64_t number, Value *out)
    int try_read_key(Machine *m, uint64_t number, Value *out)
    int try_emit(Machine *m, Value state, Value key, Value cost)
    int try_number(Machine *m, uint64_t *numbers, double *costs, int may_add)
    int try_forget(Machine *m, uint32_t pinned, uint64_t *live, size_t count)
    int try_table(Machine *m, const double *costs, uint32_t count)
    int try_rule(Machine *m, const Function *f, Purpose purpose, const uint64_t *states,
                 size_t count, size_t *done, void *out)
