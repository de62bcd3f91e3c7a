/* A ball of 4-peg positions, kept and grown as bit sets.
 *
 * A position has three parts. Its three smallest discs choose a bit of a word, the next three a
 * word of a page, and the rest a page, which is made when it is first reached.
 *
 * - A move of a small disc stays within the word: a few shifts move all 64 positions.
 * - Any other move, between two pegs, needs the small discs to be on the other two. That holds
 *   for 8 bits of a word, which go to the same bits of another word.
 * - A move of the sixth disc or a larger one needs the fourth and fifth out of the way too. That
 *   holds for 4 words, which go to the same words of another sheet.
 *
 * A page's words lie on four sheets, one for each peg of the sixth disc. Most pages are young, so
 * a sheet is made only when it is reached. Unless a path is wanted, it is given up once expanded.
 *
 * Nothing here allocates: `grow` returns when it needs more room.
 */
#include <stdint.h>
#include <string.h>

#include "portable.h"
#include "processor.h"

enum { PAIRS = 6, SHEETS = 4, SHEET_WORDS = 16, MIDDLE_MOVES = 6 };
enum { SHEET_POSITIONS = 64 * SHEET_WORDS };
enum { CACHED_PAGES = 4096 }; /* so few stay in the processor's cache by themselves */
enum { DELAY = 8, MOST_MADE = PAIRS * SHEETS + DELAY }; /* pages or sheets, by one expansion */

/* A position waits for a layer of even depth if it is in marks[0] alone, and for an odd one if in
 * marks[1] alone. Once it has been expanded, it is in both. */
typedef struct {
    uint64_t marks[2][SHEET_WORDS];
    uint64_t residue[2]
                    [SHEET_WORDS]; /* each depth modulo 3; there is room for it only for a path */
} Sheet;

typedef struct Page {
    Sheet *sheets[SHEETS];
    struct Page *queued[2]; /* the next page with something waiting */
    uint8_t waiting[2];     /* a bit for each sheet on which something waits */
    uint16_t expanded[SHEETS];
    uint64_t large;             /* the placing of the large discs */
    struct Page *across[PAIRS]; /* where a large disc's move leads, once it has been needed */
    struct Page *twin;          /* the same page of the other ball */
} Page;

/* Positions on their way to another sheet. They wait while it is fetched into the cache. */
typedef struct { Page *source; uint64_t change, bits[4]; size_t number; int pair; } Transfer;

typedef struct {
    Transfer transfers[DELAY];
    size_t sent, delivered;
    uint64_t middle[MIDDLE_MOVES][SHEET_WORDS]; /* the bits that each such move brings to a word */
    Sheet blank, full; /* they stand for each sheet that is not yet made, or is given up */
    uint64_t second, third;               /* the bits in which those small discs may move */
    uint64_t no_small_move[PAIRS];        /* the bits with no small disc to move on a pair */
    uint8_t clear_words[PAIRS][SHEET_WORDS], words_per_pair[PAIRS]; /* the words likewise */
    uint64_t upper_ones; /* the low bit of the field of each disc from the sixth up */
    long depth;
    int keeps_depths, table_bits;
    size_t sheet_bytes, page_count, spare_pages, spare_sheets;
    Page **table, *next_page, *queue[2];
    void *next_sheet; /* each spare sheet begins with the address of the next */
    uint64_t expanded, missing_moves, meeting;
} Pages;

static const uint64_t CHANGE[PAIRS] = {1, 1, 2, 2, 3, 3}; /* pegs 01 23 02 13 03 12, each xored */

/* For each pair, the words of a sheet in which neither the fourth nor the fifth disc is on it. */
static const uint8_t CLEAR_WORDS[PAIRS][4] = {
    {10, 11, 14, 15}, {0, 1, 4, 5}, {5, 7, 13, 15}, {0, 2, 8, 10}, {5, 6, 9, 10}, {0, 3, 12, 15},
};

/* Return the low bit of the field of the smallest disc on a pair of pegs, or 0. */
static inline uint64_t smallest_on(int pair, uint64_t placing, uint64_t ones) {
    uint64_t parity = pair < 2 ? placing >> 1 : pair < 4 ? placing : placing ^ placing >> 1;
    uint64_t discs = (pair & 1 ? parity : ~parity) & ones;
    return discs & (0 - discs);
}

static inline uint64_t ones_for(int discs, int most) {
    return discs > 0 ? 0x5555555555555555 >> (64 - 2 * (discs < most ? discs : most)) : 0;
}

static void set_up(Pages *ball, int discs, int keeps_depths) {
    memset(ball, 0, sizeof *ball), memset(&ball->full, 0xFF, sizeof ball->full);
    ball->keeps_depths = keeps_depths, ball->sheet_bytes = sizeof(Sheet) / (keeps_depths ? 1 : 2);
    ball->upper_ones = ones_for(discs - 5, 32);
    for (uint64_t bit = 0; bit < 64; bit++) {
        uint64_t first = bit & 3, second = bit >> 2 & 3, third = bit >> 4;
        ball->second |= (uint64_t)(discs > 1 && second != first) << bit;
        ball->third |= (uint64_t)(discs > 2 && third != first && third != second) << bit;
        for (int pair = 0; pair < PAIRS; pair++)
            ball->no_small_move[pair] |= (uint64_t)!smallest_on(pair, bit, ones_for(discs, 3))
                                         << bit;
    }
    for (int pair = 0; pair < PAIRS; pair++) {
        for (uint8_t word = 0; word < SHEET_WORDS; word++) {
            uint64_t disc = smallest_on(pair, word, ones_for(discs - 3, 2));
            size_t move = (disc > 1 ? 3 : 0) + CHANGE[pair] - 1;
            if (disc) ball->middle[move][word] = ball->no_small_move[pair];
            else ball->clear_words[pair][ball->words_per_pair[pair]++] = word;
        }
    }
}

static ALWAYS_INLINE uint64_t count_ones(uint64_t word, int tuned) {
#if defined(__GNUC__)
    if (tuned) return (uint64_t)__builtin_popcountll(word);
#endif
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

/* Pages. */

static inline size_t home_of(const Pages *ball, uint64_t large) {
    return large * 0x9E3779B97F4A7C15 >> (64 - ball->table_bits);
}

static inline Page **slot_for(const Pages *ball, uint64_t large) {
    size_t at = home_of(ball, large);
    while (ball->table[at] && ball->table[at]->large != large)
        at = (at + 1) & (((size_t)1 << ball->table_bits) - 1);
    return ball->table + at;
}

static inline void add_spare_sheet(Pages *ball, void *sheet) {
    *(void **)sheet = ball->next_sheet, ball->next_sheet = sheet, ball->spare_sheets++;
}

static inline int is_table_crowded(const Pages *ball) {
    return 2 * (ball->page_count + MOST_MADE) > (size_t)1 << ball->table_bits;
}

static inline int has_room(const Pages *ball) {
    return ball->spare_pages >= MOST_MADE && ball->spare_sheets >= MOST_MADE &&
           !is_table_crowded(ball);
}

static inline void pair_up(Page *page, const Pages *other) {
    if ((page->twin = *slot_for(other, page->large))) page->twin->twin = page;
}

static Page *page_for(Pages *ball, uint64_t large, const Pages *other) {
    Page **slot = slot_for(ball, large);
    if (*slot) return *slot;
    Page *page = *slot = (Page *)memset(ball->next_page++, 0, sizeof(Page));
    page->large = large, ball->page_count++, ball->spare_pages--;
    for (size_t number = 0; number < SHEETS; number++) page->sheets[number] = &ball->blank;
    if (other) pair_up(page, other);
    return page;
}

static ALWAYS_INLINE void fetch_sheet(const Sheet *sheet) {
    for (size_t line = 0; line < 4; line++) prefetch((const char *)sheet + 64 * line);
}

static ALWAYS_INLINE Sheet *made_sheet(Pages *ball, Page *page, size_t number) {
    if (page->sheets[number] != &ball->blank) return page->sheets[number];
    Sheet *sheet = page->sheets[number] = (Sheet *)ball->next_sheet;
    ball->next_sheet = *(void **)sheet, ball->spare_sheets--;
    if (ball->next_sheet) fetch_sheet((const Sheet *)ball->next_sheet);
    memcpy(sheet->marks, ball->blank.marks, sizeof sheet->marks);
    if (ball->keeps_depths) memset(sheet->residue, 0, sizeof sheet->residue);
    return sheet;
}

static ALWAYS_INLINE void wake(Pages *ball, Page *page, int then, unsigned sheets) {
    if (!page->waiting[then] & (sheets != 0))
        page->queued[then] = ball->queue[then], ball->queue[then] = page;
    page->waiting[then] |= (uint8_t)sheets;
}

static void plant(Pages *ball, uint64_t centre) {
    Page *page = page_for(ball, centre >> 12, NULL);
    Sheet *sheet = made_sheet(ball, page, centre >> 10 & 3);
    sheet->marks[0][centre >> 6 & 15] = (uint64_t)1 << (centre & 63);
    wake(ball, page, 0, 1 << (centre >> 10 & 3));
}

/* Expanding. Where the compiler has vectors, four words are worked on at once. SWAPPED gives the
 * words whose numbers are those of the group at `word`, each xored with `change`. */

#if defined(__GNUC__) && !defined(_WIN32)
typedef uint64_t Group __attribute__((vector_size(32), aligned(8), may_alias));
#define LANE(words, word, change, lane) \
    GROUP(words, (word) ^ ((change) & ~3))[(lane) ^ ((change) & 3)]
#define SWAPPED(words, word, change) \
    (Group){LANE(words, word, change, 0), LANE(words, word, change, 1), \
            LANE(words, word, change, 2), LANE(words, word, change, 3)}
#else
typedef uint64_t Group;
#define SWAPPED(words, word, change) (words)[(word) ^ (change)]
#endif
#define GROUP(words, word) (*(Group *)((words) + (word)))
enum { GROUP_WORDS = sizeof(Group) / sizeof(uint64_t) };

/* Put one disc on every peg. `stride` is the distance between the bits of its pegs. */
#define TO_ANY_PEG(bits, stride, on_peg_0) \
    bits |= bits >> stride, bits = (bits | bits >> 2 * stride) & on_peg_0, \
    bits |= bits << stride, bits |= bits << 2 * stride

#define BY_MIDDLE_DISC(disc) \
    ((SWAPPED(bits, word, 1 << 2 * disc) & GROUP(ball->middle[3 * disc], word)) | \
     (SWAPPED(bits, word, 2 << 2 * disc) & GROUP(ball->middle[3 * disc + 1], word)) | \
     (SWAPPED(bits, word, 3 << 2 * disc) & GROUP(ball->middle[3 * disc + 2], word)))

/* Mark `bits` as expanded, and what they lead to within the sheet as waiting. Say if any does. */
static ALWAYS_INLINE int move_within(Pages *ball, uint64_t *bits, uint64_t *current,
                                     uint64_t *coming) {
    uint64_t any[GROUP_WORDS] = {0}, is_any = 0, may_second = ball->second, may_third = ball->third;
    for (size_t word = 0; word < SHEET_WORDS; word += GROUP_WORDS) {
        Group first = GROUP(bits, word), second = first & may_second, third = first & may_third;
        TO_ANY_PEG(first, 1, 0x1111111111111111); /* a top disc goes wherever it is on top again */
        TO_ANY_PEG(second, 4, 0x000F000F000F000F);
        TO_ANY_PEG(third, 16, 0xFFFF);
        Group reached = first | (second & may_second) | (third & may_third) | BY_MIDDLE_DISC(0) |
                        BY_MIDDLE_DISC(1);
        reached &= ~(GROUP(current, word) | GROUP(coming, word));
        GROUP(coming, word) |= GROUP(bits, word) | reached;
        GROUP(any, 0) |= reached;
    }
    for (size_t lane = 0; lane < GROUP_WORDS; lane++) is_any |= any[lane];
    return is_any != 0;
}

static ALWAYS_INLINE void deliver(Pages *ball, const Pages *other) {
    const Transfer *transfer = ball->transfers + ball->delivered++ % DELAY;
    const int pair = transfer->pair, then = (int)(~ball->depth & 1);
    Page *page = transfer->source;
    if (transfer->change >= SHEETS && !page->across[pair]) {
        page->across[pair] = page_for(ball, page->large ^ transfer->change >> 2, other);
        page->across[pair]->across[pair] = page;
    }
    Page *target = transfer->change >= SHEETS ? page->across[pair] : page;
    Sheet *sheet = made_sheet(ball, target, transfer->number);
    uint64_t any = 0;
    for (size_t i = 0; i < 4; i++) {
        size_t word = CLEAR_WORDS[pair][i];
        uint64_t fresh = transfer->bits[i] & ~(sheet->marks[0][word] | sheet->marks[1][word]);
        sheet->marks[then][word] |= fresh, any |= fresh;
    }
    wake(ball, target, then, (unsigned)(any != 0) << transfer->number);
}

/* Move the sixth disc, or a larger one, between a pair of pegs. That leads to another sheet. */
static ALWAYS_INLINE void move_beyond(Pages *ball, Page *page, size_t number, int pair,
                                      const uint64_t *bits, const Pages *other) {
    uint64_t clear = ball->no_small_move[pair];
    uint64_t change = smallest_on(pair, page->large << 2 | number, ball->upper_ones) * CHANGE[pair];
    if (!change) {
        for (size_t i = 0; i < ball->words_per_pair[pair]; i++)
            ball->missing_moves += count_ones(bits[ball->clear_words[pair][i]] & clear, 0);
        return;
    }
    if (ball->sent - ball->delivered == DELAY) deliver(ball, other);
    Transfer *transfer = ball->transfers + ball->sent++ % DELAY;
    transfer->source = page, transfer->change = change, transfer->pair = pair;
    transfer->number = number ^ (change & 3);
    for (size_t i = 0; i < 4; i++) transfer->bits[i] = bits[CLEAR_WORDS[pair][i]] & clear;
    const Page *target = change >= SHEETS ? page->across[pair] : page;
    if (target) {
        fetch_sheet(target->sheets[transfer->number]);
    } else {
        prefetch(ball->table + home_of(ball, page->large ^ change >> 2));
        if (other) prefetch(other->table + home_of(other, page->large ^ change >> 2));
    }
}

/* Return a bit for each pair of pegs that one of `bits` leaves clear of its five least discs. */
static ALWAYS_INLINE unsigned clear_pairs(const Pages *ball, const uint64_t *bits) {
    unsigned pairs = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
        const uint8_t *words = CLEAR_WORDS[pair];
        uint64_t any = bits[words[0]] | bits[words[1]] | bits[words[2]] | bits[words[3]];
        pairs |= (unsigned)((any & ball->no_small_move[pair]) != 0) << pair;
    }
    return ball->upper_ones ? pairs : (1 << PAIRS) - 1; /* discs that stay put are in no way */
}

/* Look for one of `bits` that the twin has reached, or with `expanded_only` has expanded. */
static int meets(Pages *ball, const Page *page, size_t number, const uint64_t *bits,
                 int expanded_only) {
    const Sheet *sheet = page->twin->sheets[number];
    for (uint64_t word = 0; word < SHEET_WORDS; word++) {
        uint64_t even = sheet->marks[0][word], odd = sheet->marks[1][word];
        uint64_t shared = bits[word] & (expanded_only ? even & odd : even | odd);
        if (!shared) continue;
        ball->meeting = page->large << 12 | number << 10 | word << 6 | lowest_bit(shared);
        return 1;
    }
    return 0;
}

/* Keep only the first `count` bits. The rest wait for the next call. */
static void keep_first(uint64_t *bits, uint64_t count) {
    for (size_t word = 0; word < SHEET_WORDS; count -= count_ones(bits[word++], 0))
        while (count_ones(bits[word], 0) > count) bits[word] &= bits[word] - 1;
}

/* Expand what waits on a sheet, as far as is allowed. Return 1 on meeting the other ball. */
static ALWAYS_INLINE int expand_sheet(Pages *ball, Page *page, size_t number, uint64_t allowed,
                                      const Pages *other, int tuned) {
    const int now = (int)(ball->depth & 1);
    Sheet *sheet = page->sheets[number];
    uint64_t bits[SHEET_WORDS], count = 0, *current = sheet->marks[now],
                                *coming = sheet->marks[!now];
    for (size_t word = 0; word < SHEET_WORDS; word += GROUP_WORDS)
        GROUP(bits, word) = GROUP(current, word) & ~GROUP(coming, word);
    for (size_t word = 0; word < SHEET_WORDS; word++) count += count_ones(bits[word], tuned);
    if (other && page->twin && meets(ball, page, number, bits, 0)) return 1;
    if (count > allowed) keep_first(bits, count = allowed);
    else page->waiting[now] &= (uint8_t)~(1 << number);
    if (ball->keeps_depths && ball->depth % 3)
        for (size_t word = 0; word < SHEET_WORDS; word++)
            sheet->residue[ball->depth % 3 - 1][word] |= bits[word];
    unsigned pairs = clear_pairs(ball, bits);
    wake(ball, page, !now, (unsigned)move_within(ball, bits, current, coming) << number);
    for (; pairs; pairs &= pairs - 1)
        move_beyond(ball, page, number, lowest_bit(pairs), bits, other);
    ball->expanded += count, page->expanded[number] += (uint16_t)count;
    if (page->expanded[number] == SHEET_POSITIONS && !ball->keeps_depths)
        add_spare_sheet(ball, sheet), page->sheets[number] = &ball->full;
    return 0;
}

/* Pages outgrow the fast caches, so the next one is loaded while this one is expanded. */
static ALWAYS_INLINE void fetch_ahead(const Page *next, int now) {
    if (!next) return;
    prefetch(next->queued[now]), prefetch((const char *)((uintptr_t)next->queued[now] + 64));
    for (size_t number = 0; number < SHEETS; number++) fetch_sheet(next->sheets[number]);
    for (int pair = 0; pair < PAIRS; pair++) prefetch(next->across[pair]);
}

/* A batch ends between sheets, unless it is smaller than one. Batches are sized by the clock, and
 * this keeps them from changing the order of the search. */
static inline int may_go_on(const Pages *ball, uint64_t allowance) {
    return ball->expanded + (ball->expanded ? SHEET_POSITIONS : 1) <= allowance;
}

static ALWAYS_INLINE int grow_by(Pages *ball, uint64_t allowance, const Pages *other, int tuned) {
    const int now = (int)(ball->depth & 1);
    for (Page *page; (page = ball->queue[now]) && may_go_on(ball, allowance) && has_room(ball);) {
        if (ball->page_count > CACHED_PAGES) fetch_ahead(page->queued[now], now);
        do {
            size_t number = lowest_bit(page->waiting[now]);
            if (expand_sheet(ball, page, number, allowance - ball->expanded, other, tuned))
                return 1;
        } while (page->waiting[now] && may_go_on(ball, allowance));
        if (!page->waiting[now]) ball->queue[now] = page->queued[now];
    }
    while (!ball->queue[now] && ball->delivered < ball->sent) deliver(ball, other);
    return 0;
}

static TUNED int grow_tuned(Pages *ball, uint64_t allowance, const Pages *other) {
    return grow_by(ball, allowance, other, 1);
}

/* Expand the newest layer as far as the allowance and the room permit. Return 1 on meeting
 * the `other` ball, if one is given. */
static int grow(Pages *ball, uint64_t allowance, const Pages *other, int tuned) {
    return tuned ? grow_tuned(ball, allowance, other) : grow_by(ball, allowance, other, 0);
}

/* Look in the newest layer for a position that `other` has reached, or has expanded. */
static int find_meeting(Pages *ball, const Pages *other, int expanded_only) {
    const int now = (int)(ball->depth & 1);
    uint64_t bits[SHEET_WORDS];
    for (Page *page = ball->queue[now]; page; page = page->queued[now]) {
        if (!page->twin) pair_up(page, other);
        for (size_t number = 0; page->twin && number < SHEETS; number++) {
            const Sheet *sheet = page->sheets[number];
            for (size_t word = 0; word < SHEET_WORDS; word++)
                bits[word] = sheet->marks[now][word] & ~sheet->marks[!now][word];
            if (meets(ball, page, number, bits, expanded_only)) return 1;
        }
    }
    return 0;
}
