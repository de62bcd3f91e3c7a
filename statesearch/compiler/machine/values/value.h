/* Python's values as 64-bit words, and the memory that the larger ones live in.
 *
 * The low bits of a word say what it is:
 *     ..1   an int of 63 bits
 *     000   the address of an Object
 *     010   a str of up to 7 characters
 *     100   a tuple, or named tuple, of 2 to 4 small ints
 *     110   None, a bool, a small whole complex number, or the number of a foreign object
 * A value that fits in a word is never an Object, so most comparisons are of two words.
 *
 * Whatever cannot be done exactly as Python would do it calls `fail`, which does not return.
 */
#pragma once
#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "portable.h"

#if defined(__GNUC__)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define NO_RETURN __attribute__((noreturn, cold))
#define OUT_OF_LINE __attribute__((noinline))
#define IN_LINE inline __attribute__((always_inline))
#else
#define LIKELY(condition) (condition)
#define NO_RETURN __declspec(noreturn)
#define OUT_OF_LINE __declspec(noinline)
#define IN_LINE inline
#endif
#if defined(_WIN32)
#define save_place setjmp
#define return_to longjmp
#else /* these leave the signal mask alone, which saves a system call */
#define save_place _setjmp
#define return_to _longjmp
#endif

typedef uint64_t Value;

enum { NONE = 0x006, FALSE_VALUE = 0x106, TRUE_VALUE = 0x206, NOT_IMPLEMENTED = 0x306 };
enum { UNSET = 0x406 }; /* a variable with no value yet, or an argument that was left out */

typedef enum {
    /* These hold an array of values. A bag is a list or tuple whose order came from a set. */
    TY_TUPLE,
    TY_LIST,
    TY_DEQUE,
    TY_BYTES,
    TY_BYTEARRAY,
    TY_ARRAY,
    TY_BAG,
    TY_RANGE, /* its start, stop and step */
    TY_RECORD,
    TY_STR,
    TY_FLOAT,
    TY_COMPLEX,
    TY_BIG,
    TY_SET,
    TY_FROZENSET,
    TY_TABLE_SET, /* a set or frozenset as a hash table */
    TY_DICT,
    TY_VIEW,
    TY_LABEL,
    /* These are never Objects. */
    TY_INT,
    TY_BOOL,
    TY_NONE,
    TY_FOREIGN,
    TY_SPECIAL,
} Type;

enum { FROZEN = 1, PERMANENT = 2, UNORDERED = 4, OBSERVED = 8, DEFAULTED = 16 };
enum { WALKED = 32 }; /* a loop began on this deque or set, so a change must be counted */
enum { HAS_FRONT_ROOM = 64 }; /* the word before its items says how many places are spare there */
enum { ORIGINAL = 128 }; /* it is an object of the world, and not a copy of one */

/* The first five are Python's exceptions. A rule's own exception classes follow the last. */
typedef enum {
    E_NONE, E_INDEX, E_KEY, E_VALUE, E_ZERO_DIVISION, E_STOP_ITERATION,
    E_UNSURE,   /* Python must take this state */
    E_SET_ORDER, /* likewise, because the order of a set matters */
    E_TOO_LARGE, /* likewise, because the arena is full */
    E_IMPURE,   /* the rule changes the world or its state, so Python must take the search */
    E_IDENTITY, /* likewise, because it tells apart objects that the machine does not */
    E_MEMORY, E_HOST, /* the system, or Python, has an error to raise */
    E_FIRST_OWN,
} Error;

typedef struct { uint64_t base, bits; } Block;
typedef struct { Value key, value; } Entry;

typedef struct Object {
    uint8_t type, flags;
    uint16_t cls; /* a record's class; a set's universe; what a bag was; a kind of dict or view */
    uint32_t size;
    union {
        Value *items;
        uint8_t *chars;
        uint64_t *limbs;
        Block *blocks;
        Entry *entries;
        struct Dict *viewed;
        double real;
    };
    union {
        /* `code` is its number as a shared part of states, a long str's hash, or a count of the
         * changes that would upset a loop. */
        struct { uint32_t capacity, code; };
        double imag;
    };
} Object;

typedef struct { Object o; uint64_t hash; } Original; /* a sequence, text or record; 0 if unknown */
typedef struct Dict {
    Object o;
    uint64_t hash; /* a frozenset's, or 0 if it is unknown */
    uint32_t *slots, mask, holes;
    Value extra; /* a dict's default; a world set's copy as bits */
} Dict, Set; /* a set of bits uses only the first two members, until it becomes a table */

/* The methods that an operation looks for in a class. The first twelve have three forms. */
#define OPERATORS(X) X(add) X(sub) X(mul) X(truediv) X(floordiv) X(mod) X(pow) X(and) X(or) \
    X(xor) X(lshift) X(rshift)
#define OTHER_METHODS(X) X(lt) X(le) X(gt) X(ge) X(eq) X(hash) X(bool) X(len) X(getitem) \
    X(try_str) X(try_repr) \
    X(setitem) X(contains) X(iter) X(neg) X(abs) X(invert)
#define AS_PLAIN(name) M_##name,
#define AS_REFLECTED(name) M_r##name##_,
#define AS_IN_PLACE(name) M_i##name,
typedef enum {
    OPERATORS(AS_PLAIN) OPERATORS(AS_REFLECTED) OPERATORS(AS_IN_PLACE) OTHER_METHODS(AS_PLAIN)
    METHOD_COUNT
} Method;
enum { OPERATOR_COUNT = M_radd_, MOST_CLASSES = 128, MOST_NAMES = 512, MOST_UNIVERSES = 512 };

typedef enum { BY_IDENTITY, BY_FIELDS, BY_METHOD } Equality;
typedef struct {
    uint8_t equality, is_hashable, is_ordered, is_frozen, has_methods, is_tuple, field_count;
    uint8_t asks_each_field;        /* its `==` applies `==` to each field, and not to tuples */
    uint8_t is_confused;            /* one word may stand for two of Python's objects */
    Value name;
    uint64_t compared;              /* a bit for each field that counts in comparisons */
    uint16_t methods[METHOD_COUNT]; /* the number of a function, plus 1 */
    uint8_t fields[MOST_NAMES];     /* for each name, the place of its field, plus 1 */
} Class;

/* An object that stays in Python. A scalar, such as NumPy's, is asked about; `plain` equals it. */
typedef enum { F_OPAQUE, F_IDENTITY, F_ENUM, F_SCALAR } ForeignKind;
typedef struct { Value plain, name; uint16_t cls, kind, is_cost; } Foreign;

typedef struct Chunk { struct Chunk *previous; size_t size; } Chunk;
typedef struct {
    char *next, *end; /* of the stretch */
    Chunk *chunk;
    size_t total, skipped; /* the latter at the ends of earlier chunks */
    Dict *cached; /* by address, its objects' cached properties and lasting copies */
} Arena;

typedef struct {
    uint16_t op, out, a, b, c, extra;
    int32_t target; /* how far to jump; a primitive's number; or where a list of registers is */
    uint32_t taken, seen, audited; /* its ways: those of this state, of any, and those trusted */
    uint32_t visits;               /* by states, since it last had a new way; see coverage.h */
} Instruction;

struct Machine;

typedef struct {
    Instruction *code;
    uint16_t *lists;
    int32_t *handlers; /* for each instruction, where its errors go, or -1; NULL if none do */
    Value *constants;  /* the first registers; the arguments follow them */
    uint32_t instruction_count, constant_count, register_count;
    struct Memo *memo; /* the results so far, of a function under @cache */
    Value (*machine_code)(struct Machine *m, Value *registers); /* or NULL */
} Function;

typedef struct { Value arguments[3], result; uint32_t question, error; } Answer;
enum { MEMBER_BITS = 11, MOST_PLACES = 32 };
typedef struct { Value word; uint16_t universe; uint8_t number; } Member;
typedef struct { uint8_t *data; size_t size, capacity; } Bytes;
typedef struct Registry Registry;

enum { MOST_SHARED = 1 << 12 };
typedef struct {
    Value values[MOST_SHARED];
    uint64_t hashes[MOST_SHARED];
    uint16_t slots[2 * MOST_SHARED];
    uint32_t count;
} Shared;

typedef struct Machine {
    Arena arena;     /* emptied for each state */
    Arena permanent; /* the world, and whatever else outlives a state */
    const Instruction *at;
    jmp_buf *on_failure;
    Error error;
    int depth, out_of_order; /* the latter counts work, such as a sort, that Python orders otherwise */
    int has_walked_set;  /* the greatest depth at which this state has done so, or 0 */
    size_t extra_steps; /* of this state, which Python might have been spared */
    int doubts_order;    /* a comparison was made that may not be of a total order */
    int64_t fuel;    /* steps of work until the clock is read */
    int64_t spare_fuel; /* while it reads ahead, what `fuel` was before; otherwise 0 */
    int64_t tick;    /* the clock's last reading */
    Value *stack, *stack_start, *stack_end;
    const Function *resident; /* the one whose constants lie in the first frame */
    int coldest;     /* the depth that Python would reach in the cached call that is under way */
    int has_full_memo;
    Function *functions;
    size_t function_count;
    int has_unaudited_way; /* among those that the state has taken */
    size_t idle_probes;    /* how often machine code has reported a way that needed no report */
    Bytes executable; /* the machine code of them all */
    Class *classes;
    Foreign *foreign;
    Dict *universes[MOST_UNIVERSES];
    Member members[1 << MEMBER_BITS];
    Value choices_of_places[3][4][MOST_PLACES]; /* by kind, size and n, those from range(n) */
    Answer *answers;
    size_t bytes_remembered; /* for answers, shared values and the elements of sets */
    int has_key, has_unit_costs;
    int sees_identity; /* the rules use `is` or `deepcopy` */
    double dearest_whole_cost;
    uint32_t alphabet[256]; /* the code point of each character; the first 128 are ASCII */
    Bytes written, form; /* states for the registry, and a state's canonical form for a table */
    struct {
        Value state;    /* or 0, if it is a key */
        size_t start;   /* its place in `written` */
        uint32_t stamp; /* which marks the objects that have been met in it */
    } writing;
    Shared *shared;
    Registry *registry;
    void *host; /* each of these returns an Error */
    int (*ask_host)(void *host, int question, int count, const Value *arguments, Value *result);
    int (*poll_host)(void *host, size_t bytes_wanted);
    /* Values nest, and rules call rules. So a dict must compare keys that may be sets, or may have
     * compiled methods. These are the only ways in which a header calls one that includes it. */
    int (*are_equal_slowly)(struct Machine *m, Value a, Value b);
    uint64_t (*hash_slowly)(struct Machine *m, Value v);
    int (*are_identical_sets)(struct Machine *m, Value a, Value b);
    Value (*interpret)(struct Machine *m, const Function *f, Value *r, const Instruction *ip);
} Machine;

static NO_RETURN void fail(Machine *m, Error error) {
    m->error = error;
    return_to(*m->on_failure, 1);
}

static inline void require(Machine *m, int condition) {
    if (!LIKELY(condition)) fail(m, E_UNSURE);
}

/* Every recursion goes through here, so that no value or rule can overflow the C stack. */
static inline void descend(Machine *m) { require(m, ++m->depth < 400); }

static void consult_host(Machine *m, size_t bytes_wanted) {
    int error = m->poll_host(m->host, bytes_wanted);
    if (error) fail(m, (Error)error);
}

/* Polling. A step of work is a turn of a loop, a call, or an item that an operation looks at. An
 * operation that allocates in proportion to its work spends no fuel: the arena reads the clock. */

enum { FULL_TANK = 1 << 12, NANOSECONDS_PER_TICK = 4000000 };

/* Ask the host whether to go on, once in each tick. */
static void watch_clock(Machine *m) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    int64_t tick = ((int64_t)now.tv_sec * 1000000000 + now.tv_nsec) / NANOSECONDS_PER_TICK;
    if (tick != m->tick) m->tick = tick, consult_host(m, 0);
}

static OUT_OF_LINE void refuel(Machine *m) {
    m->fuel = FULL_TANK;
    require(m, !m->spare_fuel);
    watch_clock(m);
}

static IN_LINE void spend_fuel(Machine *m, size_t steps) {
    if (!LIKELY((m->fuel -= (int64_t)steps) > 0)) refuel(m);
}

/* Memory. An arena is a list of chunks, which it gives out a stretch at a time. */

enum { STRETCH = 1 << 16, MOST_GARBAGE = 1 << 25, MOST_PER_STATE = 1 << 28 };

static inline size_t room_left(const Arena *arena) {
    const char *chunk = (const char *)arena->chunk;
    return chunk ? (size_t)(chunk + arena->chunk->size - 16 - arena->next) : 0;
}

static inline size_t bytes_used(const Arena *arena) {
    return arena->total - arena->skipped - room_left(arena);
}

/* Nothing is freed during a rule, so one that takes much more than its world is left to Python. */
static void add_chunk(Machine *m, Arena *arena, size_t bytes) {
    size_t size = bytes + sizeof(Chunk) + 16 + (arena->total ? arena->total / 2 : STRETCH);
    size_t most = arena == &m->arena ? MOST_GARBAGE + 2 * m->permanent.total : MOST_PER_STATE;
    if (arena != &m->permanent && arena->total + size > most) fail(m, E_TOO_LARGE);
    if (size > 1 << 20) consult_host(m, size);
    Chunk *chunk = (Chunk *)malloc(size);
    if (!chunk) fail(m, E_MEMORY);
    *chunk = (Chunk){arena->chunk, size}, arena->skipped += room_left(arena);
    arena->next = arena->end = (char *)(chunk + 1), arena->chunk = chunk, arena->total += size;
}

static OUT_OF_LINE void add_stretch(Machine *m, Arena *arena, size_t bytes) {
    if (arena == &m->arena) watch_clock(m);
    if (bytes > room_left(arena)) add_chunk(m, arena, bytes);
    size_t room = room_left(arena);
    arena->end = arena->next + (bytes + STRETCH < room ? bytes + STRETCH : room);
}

/* At least 16 bytes after the block can be read, so that short copies need no loop. */
static IN_LINE void *allocate_in(Machine *m, Arena *arena, size_t bytes) {
    bytes = (bytes + 7) & ~(size_t)7;
    if (!LIKELY(bytes <= (size_t)(arena->end - arena->next))) add_stretch(m, arena, bytes);
    arena->next += bytes;
    return arena->next - bytes;
}

static IN_LINE void *allocate(Machine *m, size_t bytes) { return allocate_in(m, &m->arena, bytes); }

static inline Arena *arena_for(Machine *m, const Object *changing) {
    return changing->flags & PERMANENT ? &m->permanent : &m->arena;
}

static void free_chunks(Chunk *chunk) {
    for (Chunk *previous; chunk; chunk = previous) previous = chunk->previous, free(chunk);
}

/* Keep only the newest chunk, which is the largest. */
static inline void empty(Arena *arena) {
    if (!arena->chunk) return;
    arena->next = (char *)(arena->chunk + 1), arena->cached = NULL;
    if (LIKELY(arena->total < 2 * STRETCH && !arena->chunk->previous)) return;
    free_chunks(arena->chunk->previous);
    arena->chunk->previous = NULL, arena->total = arena->chunk->size, arena->skipped = 0;
    arena->end = arena->next + (STRETCH < room_left(arena) ? STRETCH : 0);
}

/* Every block has 16 spare bytes at its end, so these can work in whole words. */

static inline void copy_bytes(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i += 16) memcpy((char *)to + i, (const char *)from + i, 16);
}

static inline int have_same_bytes(const uint8_t *one, const uint8_t *other, size_t size) {
    for (uint64_t a, b;; one += 8, other += 8, size -= 8) {
        memcpy(&a, one, 8), memcpy(&b, other, 8);
        if (size <= 8) return !((a ^ b) << (64 - 8 * size));
        if (a != b) return 0;
    }
}

/* Words. */

#define SMALLEST_INT (-((int64_t)1 << 62))
static inline int is_int(Value v) { return v & 1; }
static inline int64_t int_of(Value v) { return (int64_t)v >> 1; }
static inline Value from_int(int64_t n) { return (Value)n << 1 | 1; }
static inline int fits_int(int64_t n) { return int_of(from_int(n)) == n; }
static inline Value from_bool(int truth) { return truth ? TRUE_VALUE : FALSE_VALUE; }
static inline int is_bool(Value v) { return v == TRUE_VALUE || v == FALSE_VALUE; }

static inline int is_object(Value v) { return !(v & 7); }
static inline Object *object_of(Value v) { return (Object *)(uintptr_t)v; }
static inline Value from_object(const void *object) { return (Value)(uintptr_t)object; }
static inline int has_type(Value v, Type type) {
    return is_object(v) && object_of(v)->type == type;
}

static inline int is_foreign(Value v) { return (v & 0xFF) == 0x16; }
static inline Value from_foreign(uint64_t number) { return number << 8 | 0x16; }
static inline Foreign *foreign_of(Machine *m, Value v) { return m->foreign + (v >> 8); }

/* A short str has its length in bits 3 to 5, and then its characters. */
enum { EMPTY_STR = 2, LONGEST_SHORT = 7, LONG_STR = 256 };
static inline int is_short(Value v) { return (v & 7) == 2; }
static inline size_t short_size(Value v) { return v >> 3 & 7; }
static inline Value joined_shorts(Value a, Value b) {
    return (a + (b & 0x38)) | (b >> 8 << 8 << 8 * short_size(a));
}
static inline Value from_char(uint8_t c) { return (Value)c << 8 | 8 | 2; }

/* A packed tuple has its size less 1 in bits 3 and 4, and its class in bits 5 to 11. Its items
 * follow, biased and the first highest, so that tuples of one size sort as their words do. */
enum { CLASS_BITS = 0xFE0, PAIR_TAG = 0x0C, PAIR_BIAS = 1 << 25 };
static inline int is_packed(Value v) { return (v & 7) == 4; }
static inline int is_pair(Value v) { return (v & 31) == PAIR_TAG; }
static inline size_t packed_size(Value v) { return (v >> 3 & 3) + 1; }
static inline int packed_width(size_t size) { return size == 2 ? 26 : size == 3 ? 17 : 13; }
static inline Value first_of(Value pair) { return from_int((int64_t)(pair >> 38) - PAIR_BIAS); }
static inline Value second_of(Value pair) {
    return from_int((int64_t)(pair >> 12 & (2 * PAIR_BIAS - 1)) - PAIR_BIAS);
}

static IN_LINE Value packed_item(Value v, size_t place) {
    static const uint8_t widths[] = {0, 26, 17, 13};
    size_t last = v >> 3 & 3, width = widths[last];
    uint64_t field = v >> (12 + width * (last - place)) & (((uint64_t)1 << width) - 1);
    return from_int((int64_t)field - ((int64_t)1 << (width - 1)));
}

/* Return 0 if the items do not fit. */
static IN_LINE Value pack_pair(Value a, Value b, unsigned cls) {
    uint64_t first = (uint64_t)int_of(a) + PAIR_BIAS, second = (uint64_t)int_of(b) + PAIR_BIAS;
    int fits = a & b & 1 && (first | second) < 2 * PAIR_BIAS;
    return fits ? first << 38 | second << 12 | cls << 5 | PAIR_TAG : 0;
}

static IN_LINE Value pack_items(const Value *items, size_t size, unsigned cls) {
    if (size - 2 > 2 || !is_int(items[0])) return 0;
    if (size == 2) return pack_pair(items[0], items[1], cls);
    int width = packed_width(size);
    uint64_t fields = 0, excess = 0;
    for (size_t i = 0; i < size; i++) {
        uint64_t field = (uint64_t)int_of(items[i]) + ((uint64_t)1 << (width - 1));
        excess |= field >> width | (~items[i] & 1);
        fields = fields << width | field;
    }
    return excess ? 0 : fields << 12 | cls << 5 | (size - 1) << 3 | 4;
}

/* A small complex number has two parts of 28 bits. Bits 6 and 7 mark a part that is -0.0. */
enum { COMPLEX_TAG = 0x0E, ZERO_SIGNS = 0xC0, COMPLEX_LIMIT = 1 << 27 };
static inline int is_small_complex(Value v) { return (v & 0x3F) == COMPLEX_TAG; }
static inline int64_t small_real(Value v) { return (int64_t)(v << 28) >> 36; }
static inline int64_t small_imag(Value v) { return (int64_t)v >> 36; }
static inline Value small_complex(int64_t real, int64_t imag) {
    return (Value)imag << 36 | ((Value)real & 0xFFFFFFF) << 8 | COMPLEX_TAG;
}

static IN_LINE Type type_of(Value v) {
    if (is_object(v)) return (Type)object_of(v)->type;
    if (is_int(v)) return TY_INT;
    if (is_short(v)) return TY_STR;
    if (is_packed(v)) return TY_TUPLE;
    if (is_small_complex(v)) return TY_COMPLEX;
    return is_foreign(v) ? TY_FOREIGN : is_bool(v) ? TY_BOOL : v == NONE ? TY_NONE : TY_SPECIAL;
}

/* Return the number of a value's class, or 0 if it is of a built-in type. */
static inline unsigned class_of(Machine *m, Value v) {
    if (is_packed(v)) return (v & CLASS_BITS) >> 5;
    if (is_foreign(v)) return foreign_of(m, v)->cls;
    return has_type(v, TY_TUPLE) || has_type(v, TY_RECORD) ? object_of(v)->cls : 0;
}

static inline unsigned method_of(Machine *m, Value v, Method method) {
    return m->classes[class_of(m, v)].methods[method];
}

/* Objects. */

static IN_LINE Object *new_object(Machine *m, Type type, size_t size, size_t bytes) {
    require(m, size < MOST_PER_STATE);
    Object *o = (Object *)allocate(m, sizeof(Object) + bytes);
    *o = (Object){.type = (uint8_t)type, .size = (uint32_t)size, .items = (Value *)(o + 1)};
    o->capacity = (uint32_t)size;
    return o;
}

static IN_LINE Object *new_sequence(Machine *m, Type type, size_t size) {
    return new_object(m, type, size, size * sizeof(Value));
}

static IN_LINE void copy_values(Value *to, const Value *from, size_t count) {
    if (count > 32) {
        memcpy(to, from, count * sizeof(Value));
        return;
    }
    for (; count >= 2; count -= 2, to += 2, from += 2) memcpy(to, from, 2 * sizeof(Value));
    if (count) *to = *from;
}

/* Every sequence is finished here, so that a tuple that can be packed always is. */
static inline Value finished(Object *o) {
    Value packed = o->type == TY_TUPLE ? pack_items(o->items, o->size, o->cls) : 0;
    return packed ? packed : from_object(o);
}

static IN_LINE Value make_sequence(Machine *m, Type type, const Value *items, size_t size) {
    Value packed = type == TY_TUPLE ? pack_items(items, size, 0) : 0;
    if (packed) return packed;
    Object *o = new_sequence(m, type, size);
    copy_values(o->items, items, size);
    return from_object(o);
}

static inline Value make_pair(Machine *m, Value first, Value second) {
    Value items[2] = {first, second};
    return make_sequence(m, TY_TUPLE, items, 2);
}

/* Return a packed tuple as an Object, for code that wants an array. It must not be kept. */
static inline Object *unpacked(Machine *m, Value v) {
    if (is_object(v)) return object_of(v);
    Object *o = new_sequence(m, TY_TUPLE, packed_size(v));
    o->cls = (v & CLASS_BITS) >> 5;
    Value *items = o->items;
    if (is_pair(v)) items[0] = first_of(v), items[1] = second_of(v);
    else for (size_t i = 0, size = packed_size(v); i < size; i++) items[i] = packed_item(v, i);
    return o;
}

static inline Object *changeable(Machine *m, Value v) {
    if (object_of(v)->flags & FROZEN) fail(m, E_IMPURE);
    if (object_of(v)->flags & WALKED) object_of(v)->flags &= ~WALKED, object_of(v)->code++;
    return object_of(v);
}

static inline Value make_float(Machine *m, double real) {
    require(m, real == real); /* NaN is equal to itself only in a container */
    Object *o = new_object(m, TY_FLOAT, 0, 0);
    o->real = real;
    return from_object(o);
}

static Value make_complex(Machine *m, double real, double imag) {
    if (fabs(real) < COMPLEX_LIMIT && fabs(imag) < COMPLEX_LIMIT) {
        int64_t whole_real = (int64_t)real, whole_imag = (int64_t)imag;
        if (whole_real == real && whole_imag == imag)
            return small_complex(whole_real, whole_imag) | (!whole_real && signbit(real)) << 6 |
                   (!whole_imag && signbit(imag)) << 7;
    }
    require(m, isfinite(real) && isfinite(imag));
    Object *o = new_object(m, TY_COMPLEX, 0, 0);
    o->real = real, o->imag = imag;
    return from_object(o);
}

static inline double real_part(Value z) {
    return is_object(z) ? object_of(z)->real : z & 0x40 ? -0.0 : (double)small_real(z);
}

static inline double imag_part(Value z) {
    return is_object(z) ? object_of(z)->imag : z & 0x80 ? -0.0 : (double)small_imag(z);
}

/* The characters of a str. Those of a short one lie in the word that `v` points to. */
typedef struct { const uint8_t *at; size_t size; } Text;

static inline Text text_of(const Value *v) {
    if (is_short(*v)) return (Text){(const uint8_t *)v + 1, short_size(*v)};
    return (Text){object_of(*v)->chars, object_of(*v)->size};
}

static inline Value make_str(Machine *m, const uint8_t *chars, size_t size) {
    if (size <= LONGEST_SHORT) {
        Value word = 0;
        for (size_t i = size; i--;) word = word << 8 | chars[i];
        return word << 8 | size << 3 | 2;
    }
    Object *o = new_object(m, TY_STR, size, size);
    memcpy(o->chars, chars, size);
    return from_object(o);
}

/* Finish a str whose characters were written into a new Object. */
static inline Value finished_str(Machine *m, Object *o) {
    return o->size > LONGEST_SHORT ? from_object(o) : make_str(m, o->chars, o->size);
}

static inline int count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/* Kinds of value. */

#define LARGEST_EXACT_FLOAT ((int64_t)1 << 53)

static inline Value as_int_if_bool(Value v) { return is_bool(v) ? from_int(v == TRUE_VALUE) : v; }

/* Say whether a value is a float, or an int that a float holds exactly, and write it. */
static inline int read_real(Value v, double *real) {
    v = as_int_if_bool(v);
    if (has_type(v, TY_FLOAT)) return *real = object_of(v)->real, 1;
    *real = (double)int_of(v);
    return is_int(v) && -LARGEST_EXACT_FLOAT <= int_of(v) && int_of(v) <= LARGEST_EXACT_FLOAT;
}

static inline int read_complex(Value v, double *real, double *imag) {
    if (type_of(v) != TY_COMPLEX) return *imag = 0, read_real(v, real);
    return *real = real_part(v), *imag = imag_part(v), 1;
}

static inline int is_number(Type t) {
    return t == TY_INT || t == TY_BOOL || t == TY_FLOAT || t == TY_COMPLEX || t == TY_BIG;
}

static inline int is_str(Value v) { return is_short(v) || has_type(v, TY_STR); }
static inline int is_list(Type t) { return t == TY_LIST || t == TY_DEQUE || t == TY_BYTEARRAY; }
static inline int is_set(Type t) { return t == TY_SET || t == TY_FROZENSET || t == TY_TABLE_SET; }

/* A bag of one item or none has no order to doubt, and is again what it was. */
static inline Type settled_type(Machine *m, Value v) {
    if (!has_type(v, TY_BAG)) return type_of(v);
    Object *o = object_of(v);
    if (o->size > 1) fail(m, E_SET_ORDER);
    o->type = (uint8_t)o->cls, o->cls = 0;
    return (Type)o->type;
}
