/* Machine code for the usual cases of each instruction. instructions.h says what they must do.
 *
 * An int's word is 2n + 1, as in value.h.
 */
#pragma once
#include "instructions.h"
#include "operations/calls.h"
#include "operations/sequences.h"
#include "values/dicts.h"
#include "values/elements.h"
#include "values/sets.h"
#include "values/value.h"
#include "x86/assembler.h"
#include "x86/cases.h"

#define SIZE_OF(object) FIELD(object, Object, size)
#define ITEMS_OF(object) FIELD(object, Object, items)
#define INDEXABLE objects(TY_TUPLE, TY_ARRAY)

static void tag_int(Writer *w, Register r) {
    load_address(X, r, (Location){1, r, r, 0, 1});
}

/* Arithmetic. */

static void write_sum(Writer *w, Operation op) {
    if (when_both(w, AN_INT, AN_INT)) {
        compute_with(X, SUB, 8, in(RCX), 1), compute(X, op, 8, RAX, in(RCX)), guard(w, FITS);
        give(w, RAX);
    }
    if (op == ADD && when_both(w, A_SHORT, A_SHORT)) { /* see joined_shorts */
        load(X, 8, RSI, in(RCX)), shift(X, SHR, RSI, 8), shift(X, SHL, RSI, 8);
        compute_with(X, AND, 4, in(RCX), 0x38), load_address(X, RDX, indexed(RAX, RCX, 0));
        test_mask(X, RDX, 0x40), guard(w, ZERO);
        load(X, 4, RCX, in(RAX)), compute_with(X, AND, 4, in(RCX), 0x38);
        shift_by_rcx(X, SHL, RSI), compute(X, OR, 8, RSI, in(RDX)), give(w, RSI);
    }
}

static void write_product(Writer *w) {
    if (!when_both(w, AN_INT, AN_INT)) return;
    shift(X, SAR, RAX, 1), compute_with(X, SUB, 8, in(RCX), 1);
    multiply(X, RAX, RCX), guard(w, FITS);
    compute_with(X, OR, 8, in(RAX), 1), give(w, RAX);
}

/* For a positive divisor and a dividend that is not negative, both below 2^31. */
static void write_division(Writer *w, Register result) {
    if (!when_both(w, AN_INT, AN_INT)) return;
    load(X, 8, RDX, in(RAX)), compute(X, OR, 8, RDX, in(RCX));
    shift(X, SHR, RDX, 32), guard(w, ZERO);
    shift(X, SHR, RAX, 1), shift(X, SHR, RCX, 1), guard(w, NOT_ZERO);
    divide(X, RCX), tag_int(w, result), give(w, result);
}

static void write_bitwise(Writer *w, Operation op) {
    if (!when_both(w, AN_INT, AN_INT)) return;
    compute(X, op, 8, RAX, in(RCX)), compute_with(X, OR, 8, in(RAX), 1), give(w, RAX);
}

static void write_shift(Writer *w, Shift kind) {
    if (!when_both(w, AN_INT, AN_INT)) return;
    shift(X, SHR, RCX, 1), compute_with(X, CMP, 8, in(RCX), 64), guard(w, BELOW);
    compute_with(X, SUB, 8, in(RAX), 1), load(X, 8, RSI, in(RAX)), shift_by_rcx(X, kind, RAX);
    if (kind == SHL) { /* no bit may be lost */
        load(X, 8, RDX, in(RAX)), shift_by_rcx(X, SAR, RDX);
        compute(X, CMP, 8, RDX, in(RSI)), guard(w, EQUAL);
    }
    compute_with(X, OR, 8, in(RAX), 1), give(w, RAX);
}

static void write_negation(Writer *w, int is_absolute) {
    if (!when(w, AN_INT)) return;
    load_number(X, RCX, 2), compute(X, SUB, 8, RCX, in(RAX)), guard(w, FITS);
    if (is_absolute) load_if(X, LESS, RCX, RAX);
    give(w, RCX);
}

/* Tests. */

static void write_comparison(Writer *w, Kind kind, Condition holds) {
    if (when_both(w, kind, kind)) compute(X, CMP, 8, RAX, in(RCX)), branch(w, holds);
}

static void write_equality(Writer *w) {
    write_comparison(w, AN_INT, EQUAL), write_comparison(w, A_SHORT, EQUAL);
    if (when_both(w, PACKED, PACKED)) {
        compute(X, XOR, 8, RAX, in(RCX)), test_mask(X, RAX, ~CLASS_BITS);
        branch(w, ZERO);
    }
}

static void write_truth(Writer *w) {
    if (when(w, ANY)) {
        compute_with(X, CMP, 8, in(RAX), FALSE_VALUE), settle_if(w, EQUAL, 0);
        compute_with(X, CMP, 8, in(RAX), TRUE_VALUE), guard(w, EQUAL), settle_if(w, ALWAYS, 1);
    }
    if (when(w, objects(TY_TUPLE, TY_DEQUE))) {
        compute_with(X, CMP, 2, FIELD(RAX, Object, cls), 0), guard(w, EQUAL);
        compute_with(X, CMP, 4, SIZE_OF(RAX), 0), branch(w, UNEQUAL);
    }
    if (when(w, AN_INT)) compute_with(X, CMP, 8, in(RAX), 1), branch(w, UNEQUAL);
}

/* Loops. */

/* Running out leaves the fuel low, so the next case finds the same. */
static void spend(Writer *w) { compute_with(X, SUB, 8, OF_MACHINE(fuel), 1), guard(w, GREATER); }

static void write_iterate(Writer *w) {
    if (when(w, objects(TY_TUPLE, TY_LIST))) store_number(X, 8, slot(w->ip->b), 0), give(w, RAX);
}

static void write_next(Writer *w) {
    if (!when_both(w, ANY, ANY)) return;
    compute_with(X, CMP, 1, FIELD(RAX, Object, type), TY_BAG), guard(w, NOT_ABOVE);
    compute(X, CMP, 4, RCX, SIZE_OF(RAX)), settle_if(w, NOT_BELOW, 0), spend(w);
    load(X, 8, RAX, ITEMS_OF(RAX)), load(X, 8, RAX, indexed(RAX, RCX, 3));
    compute_with(X, ADD, 8, in(RCX), 1), store(X, 8, slot(w->ip->b), RCX), give(w, RAX);
    settle_if(w, ALWAYS, 1);
}

static void write_as_bound(Writer *w) {
    if (w->ip->b || !when(w, AN_INT)) return;
    compute_with(X, CMP, 8, in(RAX), INT32_MAX), guard(w, NOT_ABOVE), give(w, RAX);
}

static void write_count_up(Writer *w) {
    int64_t step = is_constant_int(w, w->ip->extra) ? constant_int(w, w->ip->extra) : 0;
    if (!step || !fits_byte(step) || !when_both(w, ANY, ANY)) return;
    spend(w), compute(X, CMP, 8, RCX, in(RAX)), settle_if(w, step > 0 ? NOT_LESS : NOT_GREATER, 0);
    give(w, RCX), compute_with(X, ADD, 8, in(RCX), (int32_t)(2 * step));
    store(X, 8, slot(w->ip->b), RCX), settle_if(w, ALWAYS, 1);
}

/* Reading sequences and records. */

/* Put an item of the packed tuple in RAX into RDX. See packed_item. */
static void extract(Writer *w, size_t size, size_t place) {
    int width = packed_width(size), lowest = 12 + width * (int)(size - 1 - place);
    load(X, 8, RDX, in(RAX)), shift(X, SHL, RDX, 64 - width - lowest);
    shift(X, SHR, RDX, 64 - width);
    load_address(X, RDX, (Location){1, RDX, RDX, 0, 1 - (1 << width)});
}

/* Turn the int in RCX into a place in the object in RAX, and RAX into its items. */
static void find_place(Writer *w) {
    shift(X, SAR, RCX, 1), load(X, 4, RDX, SIZE_OF(RAX));
    if (is_constant_int(w, w->ip->b) && constant_int(w, w->ip->b) < 0)
        compute(X, ADD, 8, RCX, in(RDX));
    compute(X, CMP, 8, RCX, in(RDX)), guard(w, BELOW);
    load(X, 8, RAX, ITEMS_OF(RAX));
}

static void give_character(Writer *w, Register code) {
    shift(X, SHL, code, 8), compute_with(X, OR, 4, in(code), (int32_t)from_char(0)), give(w, code);
}

static void write_getitem(Writer *w) {
    if (when_both(w, INDEXABLE, AN_INT))
        find_place(w), load(X, 8, RAX, indexed(RAX, RCX, 3)), give(w, RAX);
    int64_t place = is_constant_int(w, w->ip->b) ? constant_int(w, w->ip->b) : -1;
    for (int64_t size = 2; size <= 4; size++)
        if (0 <= place && place < size && when(w, packed_of(size)))
            extract(w, size, place), give(w, RDX);
    if (when_both(w, objects(TY_STR, TY_STR), AN_INT))
        find_place(w), load(X, 1, RAX, indexed(RAX, RCX, 0)), give_character(w, RAX);
    if (when_both(w, A_SHORT, AN_INT)) { /* both the index and the size are counted in bits */
        compute_with(X, CMP, 8, in(RCX), 2 * LONGEST_SHORT), guard(w, BELOW);
        shift(X, SHR, RCX, 1), shift(X, SHL, RCX, 3);
        load(X, 4, RDX, in(RAX)), compute_with(X, AND, 4, in(RDX), 0x38);
        compute(X, CMP, 4, RCX, in(RDX)), guard(w, BELOW);
        shift(X, SHR, RAX, 8), shift_by_rcx(X, SHR, RAX), load(X, 1, RAX, in(RAX));
        give_character(w, RAX);
    }
}

static int is_none(Writer *w, unsigned operand) {
    return is_constant(w, operand) && w->f->constants[operand] == NONE;
}

/* Put a bound of a slice into a register, in bits. It must not be negative, or past RDI. */
static void fetch_bound(Writer *w, Register to, unsigned operand) {
    fetch_as(w, to, operand, AN_INT), test_mask(X, to, ~0xFFFF), guard(w, ZERO);
    shift(X, SHR, to, 1), shift(X, SHL, to, 3);
    compute(X, CMP, 4, to, in(RDI)), guard(w, NOT_ABOVE);
}

/* For a slice of a str, if the result is short. */
static void write_slice(Writer *w) {
    unsigned first = w->ip->b, end = w->ip->c;
    if (!is_none(w, first) && !may_be(w, first, AN_INT)) return;
    if (!is_none(w, end) && !may_be(w, end, AN_INT)) return;
    for (int is_long = 0; is_long < 2; is_long++) {
        if (!when(w, is_long ? objects(TY_STR, TY_STR) : A_SHORT)) continue;
        if (is_long) load(X, 4, RDI, SIZE_OF(RAX)), shift(X, SHL, RDI, 3);
        else load(X, 4, RDI, in(RAX)), compute_with(X, AND, 4, in(RDI), 0x38);
        if (!is_none(w, end)) fetch_bound(w, RSI, end), load(X, 4, RDI, in(RSI));
        if (is_none(w, first)) load_number(X, RCX, 0);
        else fetch_bound(w, RCX, first), compute(X, SUB, 8, RDI, in(RCX));
        if (is_long) {
            compute_with(X, CMP, 8, in(RDI), 8 * LONGEST_SHORT), guard(w, NOT_ABOVE);
            shift(X, SHR, RCX, 3), load(X, 8, RAX, ITEMS_OF(RAX));
            load(X, 8, RAX, indexed(RAX, RCX, 0));
        } else {
            shift(X, SHR, RAX, 8), shift_by_rcx(X, SHR, RAX);
        }
        load_number(X, RDX, 0), raise_bit(X, RDX, RDI), compute_with(X, SUB, 8, in(RDX), 1);
        compute(X, AND, 8, RAX, in(RDX)), shift(X, SHL, RAX, 8);
        load_address(X, RAX, (Location){1, RAX, RDI, 0, EMPTY_STR}), give(w, RAX);
    }
}

static void write_len(Writer *w) {
    for (int is_text = 0; is_text < 2; is_text++)
        if (when(w, is_text ? objects(TY_STR, TY_STR) : objects(TY_TUPLE, TY_BAG)))
            load(X, 4, RAX, SIZE_OF(RAX)), tag_int(w, RAX), give(w, RAX);
}

static void write_unpack(Writer *w, size_t size, const uint16_t *targets) {
    if (2 <= size && size <= 4 && when(w, packed_of(size)))
        for (size_t i = 0; i < size; i++) extract(w, size, i), store(X, 8, slot(targets[i]), RDX);
    if (!when(w, objects(TY_TUPLE, TY_LIST))) return;
    compute_with(X, CMP, 4, SIZE_OF(RAX), (int32_t)size), guard(w, EQUAL);
    load(X, 8, RAX, ITEMS_OF(RAX));
    for (size_t i = 0; i < size; i++)
        load(X, 8, RDX, at(RAX, sizeof(Value) * i)), store(X, 8, slot(targets[i]), RDX);
}

/* Begin a case for a class's packed instances, if it can have any. */
static int when_packed(Writer *w, unsigned cls) {
    const Class *c = w->m->classes + cls;
    return c->is_tuple && 2 <= c->field_count && c->field_count <= 4 &&
           when(w, (Kind){0xFFF, packed_of(c->field_count).tag | (int32_t)cls << 5});
}

static int when_instance(Writer *w, unsigned cls) {
    Type type = w->m->classes[cls].is_tuple ? TY_TUPLE : TY_RECORD;
    if (!when(w, objects(type, type))) return 0;
    compute_with(X, CMP, 2, FIELD(RAX, Object, cls), (int32_t)cls), guard(w, EQUAL);
    return 1;
}

static void write_field(Writer *w) {
    for (unsigned cls = 1; cls < MOST_CLASSES; cls++) {
        size_t place = w->m->classes[cls].fields[w->ip->b];
        if (!place--) continue;
        if (when_packed(w, cls)) extract(w, w->m->classes[cls].field_count, place), give(w, RDX);
        if (!when_instance(w, cls)) continue;
        load(X, 8, RAX, ITEMS_OF(RAX)), load(X, 8, RAX, at(RAX, sizeof(Value) * place));
        compute_with(X, CMP, 8, in(RAX), UNSET), guard(w, UNEQUAL), give(w, RAX);
    }
}

static void write_class_test(Writer *w) {
    if (when_packed(w, w->ip->extra)) settle_if(w, ALWAYS, 1);
    if (when_instance(w, w->ip->extra)) settle_if(w, ALWAYS, 1);
}

/* Making and changing sequences. */

/* Put a new Object into RAX, with `head` bytes before its items. This must be the last guard. */
static void make_object(Writer *w, Object o, size_t head, size_t bytes) {
    uint64_t first_word;
    memcpy(&first_word, &o, sizeof first_word);
    load(X, 8, RAX, OF_MACHINE(arena.next)), load_address(X, RDX, at(RAX, head + bytes));
    compute(X, CMP, 8, RDX, OF_MACHINE(arena.end)), guard(w, NOT_ABOVE);
    store(X, 8, OF_MACHINE(arena.next), RDX);
    load_number(X, RDX, first_word), store(X, 8, at(RAX, 0), RDX);
    load_address(X, RDX, at(RAX, head)), store(X, 8, ITEMS_OF(RAX), RDX);
    store_number(X, 8, FIELD(RAX, Object, capacity), (int32_t)o.capacity); /* with no `code` */
}

/* Add the int in RCX to the tuple that is being packed in RAX. See pack_items. */
static void pack(Writer *w, size_t size, size_t place) {
    int width = packed_width(size);
    shift(X, SAR, RCX, 1), compute_with(X, ADD, 8, in(RCX), 1 << (width - 1));
    compute_with(X, CMP, 8, in(RCX), 1 << width), guard(w, BELOW);
    if (place) shift(X, SHL, RAX, width), compute(X, OR, 8, RAX, in(RCX));
    else load(X, 8, RAX, in(RCX));
}

static void give_packed(Writer *w, size_t size, unsigned cls) {
    shift(X, SHL, RAX, 12), compute_with(X, OR, 8, in(RAX), packed_of(size).tag | (int)cls << 5);
    give(w, RAX);
}

/* These guards miss only if the items do not fit. */
static void write_packing(Writer *w, size_t size, const uint16_t *sources, unsigned cls) {
    for (size_t i = 0; i < size; i++)
        if (!may_be(w, sources[i], AN_INT)) return;
    begin_case(w);
    for (size_t i = 0; i < size; i++) fetch_as(w, RCX, sources[i], AN_INT), pack(w, size, i);
    give_packed(w, size, cls);
}

static void write_tuple_of_two(Writer *w) {
    if (!when(w, objects(TY_LIST, TY_LIST))) return;
    compute_with(X, CMP, 4, SIZE_OF(RAX), 2), guard(w, EQUAL), load(X, 8, RSI, ITEMS_OF(RAX));
    for (size_t i = 0; i < 2; i++) {
        load(X, 8, RCX, at(RSI, sizeof(Value) * i)), test_mask(X, RCX, 1), guard(w, NOT_ZERO);
        pack(w, 2, i);
    }
    give_packed(w, 2, 0);
}

static void write_list_of_pair(Writer *w) {
    if (!when(w, packed_of(2))) return;
    extract(w, 2, 0), load(X, 8, RCX, in(RDX)), extract(w, 2, 1), load(X, 8, RSI, in(RDX));
    Object o = {.type = TY_LIST, .size = 2, .capacity = 2};
    make_object(w, o, sizeof(Object), 2 * sizeof(Value));
    store(X, 8, at(RAX, sizeof(Object)), RCX);
    store(X, 8, at(RAX, sizeof(Object) + sizeof(Value)), RSI), give(w, RAX);
}

static void write_build(Writer *w, Type type, uint32_t size, const uint16_t *sources) {
    if (type == TY_TUPLE && 2 <= size && size <= 4) write_packing(w, size, sources, w->ip->c);
    Object o = {.type = (uint8_t)type, .cls = w->ip->c, .size = size, .capacity = size};
    begin_case(w), make_object(w, o, sizeof(Object), size * sizeof(Value));
    for (size_t i = 0; i < size; i++)
        fetch(w, RCX, sources[i]), store(X, 8, at(RAX, sizeof(Object) + sizeof(Value) * i), RCX);
    give(w, RAX);
}

static void write_empty_list(Writer *w) {
    Object o = {.type = TY_LIST, .capacity = FIRST_CAPACITY};
    begin_case(w), make_object(w, o, sizeof(Object), FIRST_CAPACITY * sizeof(Value)), give(w, RAX);
}

/* Begin a case for `a` of a type, with no flags, so that it may be changed. */
static int when_changeable(Writer *w, Type type, Kind of_b) {
    if (!when_both(w, objects(type, type), of_b)) return 0;
    compute_with(X, CMP, 1, FIELD(RAX, Object, flags), 0), guard(w, EQUAL);
    return 1;
}

static void write_setitem(Writer *w) {
    if (!when_changeable(w, TY_LIST, AN_INT)) return;
    find_place(w), fetch(w, RDX, w->ip->c), store(X, 8, indexed(RAX, RCX, 3), RDX);
}

static void write_append(Writer *w) {
    if (!when_changeable(w, TY_LIST, ANY)) return;
    load(X, 4, RDX, SIZE_OF(RAX)), compute(X, CMP, 4, RDX, FIELD(RAX, Object, capacity));
    guard(w, BELOW);
    load(X, 8, RSI, ITEMS_OF(RAX)), store(X, 8, indexed(RSI, RDX, 3), RCX);
    compute_with(X, ADD, 4, in(RDX), 1), store(X, 4, SIZE_OF(RAX), RDX);
}

/* Sets. */

static void write_empty_set(Writer *w) {
    Object o = {.type = TY_SET, .cls = NO_UNIVERSE, .capacity = 1};
    begin_case(w), make_object(w, o, sizeof(Set), sizeof(Block));
    store_number(X, 8, FIELD(RAX, Set, hash), 0), give(w, RAX);
}

/* Put `line_for` a word into RSI. */
static void find_line(Writer *w, Register word, int bits) {
    load(X, 8, RSI, in(word)), shift(X, SHR, RSI, 29), compute(X, XOR, 8, RSI, in(word));
    load_number(X, RDX, FIRST_FACTOR), multiply(X, RSI, RDX), shift(X, SHR, RSI, 64 - bits);
}

/* Look a word up among the machine's `members`. Leave its universe in RDX and its number in RSI. */
static void find_member(Writer *w, Register word) {
    find_line(w, word, MEMBER_BITS), shift(X, SHL, RSI, 4);
    _Static_assert(sizeof(Member) == 1 << 4, "the shift above");
    compute(X, ADD, 8, RSI, in(MACHINE));
    compute(X, CMP, 8, word, FIELD(RSI, Machine, members[0].word)), guard(w, EQUAL);
    load(X, 2, RDX, FIELD(RSI, Machine, members[0].universe));
    load(X, 1, RSI, FIELD(RSI, Machine, members[0].number));
}

/* Leave a set's first block in RDI, and its bits in RDX, if it is the first of RDX's universe. */
static void find_first_block(Writer *w, Register set) {
    compute(X, CMP, 2, RDX, FIELD(set, Object, cls)), guard(w, EQUAL);
    load(X, 8, RDI, ITEMS_OF(set));
    compute_with(X, CMP, 8, FIELD(RDI, Block, base), 0), guard(w, EQUAL);
    load(X, 8, RDX, FIELD(RDI, Block, bits));
}

/* Look in the Dict in RCX for the word in RAX, which is its own hash. See find_hashed. The branch
 * is settled if the key is absent. Else leave the first entry that may be its own in RDX. */
static void probe_dict(Writer *w) {
    Label again = new_label(w);
    load_number(X, RSI, FIRST_FACTOR), multiply(X, RSI, RAX);
    load(X, 8, RDX, in(RSI)), shift(X, SHR, RDX, 32), compute(X, XOR, 8, RSI, in(RDX));
    load_number(X, RDX, SECOND_FACTOR), multiply(X, RSI, RDX), shift(X, SHR, RSI, 32);
    load(X, 4, RDI, in(RSI)), compute_with(X, AND, 4, in(RDI), ~MOST_ENTRIES);
    mark(X, again);
    compute(X, AND, 4, RSI, FIELD(RCX, Dict, mask));
    load(X, 8, RDX, FIELD(RCX, Dict, slots)), load(X, 4, RDX, indexed(RDX, RSI, 2));
    compute_with(X, CMP, 4, in(RDX), 0), settle_if(w, EQUAL, 0);
    compute_with(X, ADD, 4, in(RSI), 1), compute(X, XOR, 4, RDX, in(RDI));
    compute_with(X, CMP, 4, in(RDX), MOST_ENTRIES), jump_if(X, ABOVE, again);
    _Static_assert(sizeof(Entry) == 1 << 4, "the shift below");
    compute_with(X, SUB, 4, in(RDX), 1), shift(X, SHL, RDX, 4);
    compute(X, ADD, 8, RDX, ITEMS_OF(RCX));
}

static void write_membership(Writer *w) {
    const Kind bits = objects(TY_SET, TY_FROZENSET), table = objects(TY_TABLE_SET, TY_DICT);
    const Kind plain_words[] = {{CLASS_BITS | 7, 4}, A_SHORT, AN_INT};
    if (when_both(w, ANY, bits)) {
        find_member(w, RAX);
        compute_with(X, CMP, 4, SIZE_OF(RCX), 0), settle_if(w, EQUAL, 0);
        find_first_block(w, RCX), test_bit(X, RDX, RSI), branch(w, BIT_SET);
    }
    if (when_both(w, plain_words[0], bits)) { /* it may never have been in a set */
        load(X, 2, RDX, FIELD(RCX, Object, cls));
        load(X, 8, RCX, (Location){1, MACHINE, RDX, 3, offsetof(Machine, universes)});
        compute_with(X, CMP, 8, in(RCX), 0), guard(w, UNEQUAL);
        probe_dict(w), guard(w, NEVER);
    }
    for (int i = 0; i < 3; i++) {
        if (!when_both(w, plain_words[i], table)) continue;
        compute_with(X, CMP, 2, FIELD(RCX, Object, cls), DEFAULT_DICT), guard(w, UNEQUAL);
        probe_dict(w), compute(X, CMP, 8, RAX, FIELD(RDX, Entry, key)), guard(w, EQUAL);
        settle_if(w, ALWAYS, 1);
    }
}

static void write_set_add(Writer *w) {
    if (!when_changeable(w, TY_SET, ANY)) return;
    Label filled = new_label(w);
    find_member(w, RCX);
    compute_with(X, CMP, 4, SIZE_OF(RAX), 0), jump_if(X, UNEQUAL, filled);
    compute_with(X, CMP, 4, FIELD(RAX, Object, capacity), 0), guard(w, UNEQUAL);
    store(X, 2, FIELD(RAX, Object, cls), RDX), store_number(X, 4, SIZE_OF(RAX), 1);
    load(X, 8, RDI, ITEMS_OF(RAX));
    store_number(X, 8, FIELD(RDI, Block, base), 0), store_number(X, 8, FIELD(RDI, Block, bits), 0);
    mark(X, filled);
    find_first_block(w, RAX), raise_bit(X, RDX, RSI), store(X, 8, FIELD(RDI, Block, bits), RDX);
}

/* Calls. */

static void write_question(Writer *w) {
    if (!when(w, ANY)) return;
    find_line(w, RAX, ANSWER_BITS);
    compute_with(X, XOR, 4, in(RSI), (int32_t)line_for(w->ip->extra, ANSWER_BITS));
    load_number(X, RDX, sizeof(Answer)), multiply(X, RSI, RDX);
    compute(X, ADD, 8, RSI, OF_MACHINE(answers));
    compute(X, CMP, 8, RAX, FIELD(RSI, Answer, arguments[0])), guard(w, EQUAL);
    compute_with(X, CMP, 8, FIELD(RSI, Answer, arguments[1]), 0), guard(w, EQUAL);
    compute_with(X, CMP, 8, FIELD(RSI, Answer, question), w->ip->extra); /* with no `error` */
    guard(w, EQUAL), load(X, 8, RAX, FIELD(RSI, Answer, result)), give(w, RAX);
}

static void write_primitive(Writer *w) {
    const Instruction *ip = w->ip;
    begin_case(w), load_number(X, RAX, (uintptr_t)ip), store(X, 8, OF_MACHINE(at), RAX);
    load(X, 8, RDI, in(MACHINE)), fetch(w, RSI, ip->a), fetch(w, RDX, ip->b), fetch(w, RCX, ip->c);
    call(X, (uintptr_t)primitives[ip->target]), give(w, RAX);
}

static void write_template(Writer *w) {
    const Instruction *ip = w->ip;
    const uint16_t *lists = w->f->lists;
    switch (ip->op) {
    case OP_move: when(w, ANY), give(w, RAX); break;
    case OP_jump: begin_case(w), jump_if(X, ALWAYS, w->away); break;
    case OP_give: when(w, ANY), end_function(X); break;
    case OP_add: write_sum(w, ADD); break;
    case OP_sub: write_sum(w, SUB); break;
    case OP_mul: write_product(w); break;
    case OP_floordiv: write_division(w, RAX); break;
    case OP_mod: write_division(w, RDX); break;
    case OP_and: write_bitwise(w, AND); break;
    case OP_or: write_bitwise(w, OR); break;
    case OP_xor: write_bitwise(w, XOR); break;
    case OP_lshift: write_shift(w, SHL); break;
    case OP_rshift: write_shift(w, SAR); break;
    case OP_neg: case OP_abs: write_negation(w, ip->op == OP_abs); break;
    case OP_if_true: write_truth(w); break;
    case OP_if_eq: write_equality(w); break;
    case OP_if_is: write_comparison(w, ANY, EQUAL); break;
    case OP_if_lt: write_comparison(w, AN_INT, LESS); break;
    case OP_if_le: write_comparison(w, AN_INT, NOT_GREATER); break;
    case OP_if_gt: write_comparison(w, AN_INT, GREATER); break;
    case OP_if_ge: write_comparison(w, AN_INT, NOT_LESS); break;
    case OP_if_in: write_membership(w); break;
    case OP_if_class: write_class_test(w); break;
    case OP_iterate: write_iterate(w); break;
    case OP_next: write_next(w); break;
    case OP_as_bound: write_as_bound(w); break;
    case OP_count_up: write_count_up(w); break;
    case OP_getitem: write_getitem(w); break;
    case OP_setitem: write_setitem(w); break;
    case OP_len: write_len(w); break;
    case OP_append: write_append(w); break;
    case OP_field: write_field(w); break;
    case OP_slice: write_slice(w); break;
    case OP_list: (ip->a ? write_list_of_pair : write_empty_list)(w); break;
    case OP_tuple: write_tuple_of_two(w); break;
    case OP_ask_one: write_question(w); break;
    case OP_set: if (!ip->a) write_empty_set(w); break;
    case OP_set_add: write_set_add(w); break;
    case OP_pair: write_build(w, TY_TUPLE, 2, (const uint16_t[]){ip->a, ip->b}); break;
    case OP_build: write_build(w, (Type)ip->a, ip->b, lists + ip->target); break;
    case OP_unpack_pair: write_unpack(w, 2, (const uint16_t[]){ip->out, ip->b}); break;
    case OP_unpack: write_unpack(w, ip->b, lists + ip->target); break;
    case OP_primitive: write_primitive(w); break;
    }
}
