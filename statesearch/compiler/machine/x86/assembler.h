/* An assembler for the few x86-64 instructions that templates.h uses.
 *
 * The encodings are those of volume 2 of Intel's Software Developer's Manual. Every jump takes
 * 32 bits, so no size depends on where a label lies: one pass finds the labels, and the next
 * writes. Widths are in bytes.
 */
#pragma once
#include <stdint.h>
#include <string.h>

typedef enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, NO_INDEX = RSP } Register;
typedef enum { ADD, OR, AND = 4, SUB, XOR, CMP } Operation;
typedef enum { SHL = 4, SHR, SAR = 7 } Shift;

/* Each is next to its opposite. BELOW and ABOVE are unsigned. */
typedef enum {
    OVERFLOWS, FITS, BELOW, NOT_BELOW, EQUAL, UNEQUAL, NOT_ABOVE, ABOVE,
    LESS = 12, NOT_LESS, NOT_GREATER, GREATER, ALWAYS, NEVER,
    ZERO = EQUAL, NOT_ZERO = UNEQUAL, BIT_SET = BELOW,
} Condition;

static Condition opposite(Condition condition) { return (Condition)(condition ^ 1); }

/* A register, or the memory at base + (index << scale) + offset. */
typedef struct { int is_memory; Register base, index; int scale; int32_t offset; } Location;

static Location in(Register r) { return (Location){0, r, NO_INDEX, 0, 0}; }
static Location at(Register base, int64_t offset) {
    return (Location){1, base, NO_INDEX, 0, (int32_t)offset};
}
static Location indexed(Register base, Register index, int scale) {
    return (Location){1, base, index, scale, 0};
}

typedef uint32_t Label;
typedef struct {
    uint8_t *bytes;   /* NULL while only measuring */
    uint32_t *labels; /* where each lies */
    uint32_t next;    /* where the next byte goes */
} Assembler;

static void put(Assembler *x, uint64_t number, int width) {
    if (x->bytes) memcpy(x->bytes + x->next, &number, (size_t)width);
    x->next += (uint32_t)width;
}

static int fits_byte(int64_t n) { return n == (int8_t)n; }

/* Write an opcode with its two operands. For some opcodes, `r` is a further part of the opcode. */
static void encode(Assembler *x, int width, unsigned opcode, unsigned r, Location other) {
    if (width == 2) put(x, 0x66, 1);
    if (width == 8) put(x, 0x48, 1);
    if (opcode > 0xFF) put(x, opcode >> 8, 1);
    put(x, opcode, 1);
    int has_index = other.index != NO_INDEX, is_near = fits_byte(other.offset);
    unsigned mode = !other.is_memory ? 3 : is_near ? 1 : 2;
    put(x, mode << 6 | r << 3 | (has_index ? 4 : other.base), 1);
    if (has_index) put(x, (unsigned)other.scale << 6 | other.index << 3 | other.base, 1);
    if (other.is_memory) put(x, (uint64_t)other.offset, is_near ? 1 : 4);
}

/* What is narrower than 8 bytes is padded with zeros. */
static void load(Assembler *x, int width, Register to, Location from) {
    encode(x, width == 8 ? 8 : 4, width == 1 ? 0x0FB6 : width == 2 ? 0x0FB7 : 0x8B, to, from);
}

static void load_number(Assembler *x, Register to, uint64_t number) {
    if (number >> 32) put(x, 0x48, 1);
    put(x, 0xB8 + to, 1), put(x, number, number >> 32 ? 8 : 4);
}

static void load_if(Assembler *x, Condition condition, Register to, Register from) {
    encode(x, 8, 0x0F40 + condition, to, in(from));
}

static void load_address(Assembler *x, Register to, Location of) { encode(x, 8, 0x8D, to, of); }

static void store(Assembler *x, int width, Location to, Register from) {
    encode(x, width, 0x89, from, to);
}

static void store_number(Assembler *x, int width, Location to, int32_t number) {
    encode(x, width, 0xC7, 0, to), put(x, (uint64_t)number, 4);
}

static void compute(Assembler *x, Operation op, int width, Register r, Location other) {
    encode(x, width, op << 3 | 3, r, other);
}

static void compute_with(Assembler *x, Operation op, int width, Location target, int32_t number) {
    encode(x, width, width == 1 ? 0x80 : fits_byte(number) ? 0x83 : 0x81, op, target);
    put(x, (uint64_t)number, width == 1 || fits_byte(number) ? 1 : width == 2 ? 2 : 4);
}

static void multiply(Assembler *x, Register r, Register by) { encode(x, 8, 0x0FAF, r, in(by)); }

/* Divide EAX, unsigned, leaving the quotient there and the remainder in EDX. */
static void divide(Assembler *x, Register by) {
    compute(x, XOR, 4, RDX, in(RDX)), encode(x, 4, 0xF7, 6, in(by));
}

static void shift(Assembler *x, Shift kind, Register r, int bits) {
    encode(x, 8, 0xC1, kind, in(r)), put(x, (uint64_t)bits, 1);
}

static void shift_by_rcx(Assembler *x, Shift kind, Register r) { encode(x, 8, 0xD3, kind, in(r)); }

/* The mask's top bit stands for all the bits above it too. */
static void test_mask(Assembler *x, Register r, int32_t mask) {
    if (r <= RBX && 0 <= mask && mask <= 0xFF) encode(x, 1, 0xF6, 0, in(r)), put(x, mask, 1);
    else encode(x, 8, 0xF7, 0, in(r)), put(x, (uint64_t)mask, 4);
}

static void test_bit(Assembler *x, Register r, Register bit) { encode(x, 8, 0x0FA3, bit, in(r)); }
static void raise_bit(Assembler *x, Register r, Register bit) { encode(x, 8, 0x0FAB, bit, in(r)); }

static void mark(Assembler *x, Label label) { x->labels[label] = x->next; }

static void jump_if(Assembler *x, Condition condition, Label label) {
    if (condition == ALWAYS) put(x, 0xE9, 1);
    else put(x, 0x0F, 1), put(x, 0x80 + condition, 1);
    put(x, x->labels[label] - (x->next + 4), 4);
}

static void call(Assembler *x, uintptr_t function) {
    load_number(x, RAX, function), encode(x, 4, 0xFF, 2, in(RAX));
}

/* Begin a function of two arguments, by the System V convention, and keep them in RBP and RBX. */
static void begin_function(Assembler *x) {
    put(x, 0xFA1E0FF3, 4); /* endbr64 */
    put(x, 0x50 + RBP, 1), put(x, 0x50 + RBX, 1), put(x, 0x50 + RAX, 1); /* the last aligns */
    load(x, 8, RBP, in(RDI)), load(x, 8, RBX, in(RSI));
}

/* Return RAX. */
static void end_function(Assembler *x) {
    put(x, 0x58 + RCX, 1), put(x, 0x58 + RBX, 1), put(x, 0x58 + RBP, 1), put(x, 0xC3, 1);
}
