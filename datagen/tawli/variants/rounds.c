/* Self-play in mahbousa and 31. `pinning` is 1 for mahbousa. Needs GCC and AVX2.
   Tests hold `plays` to the engine, and `describe` to the bot's inputs. */

#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { OFF = 0, HOME = 6, START = 24, CHECKERS = 15 };
enum { ROW = 448, FIRST = 128, SECOND = 32, OUTPUTS = 3 }; /* ROW: room for either's inputs */
enum { MOST_PLAYS = 4096, LONGEST = 600 };

typedef uint8_t Places __attribute__((vector_size(32), aligned(1))); /* a byte for each */
typedef float Floats __attribute__((vector_size(32), aligned(4)));

/* Each side in its own numbering. `pinned` is 1 where that side's checker lies underneath. */
typedef struct { Places mine, theirs, my_pinned, their_pinned; } Board;

/* Each layer has a row for each input, then the biases. The last is transposed. */
typedef struct {
    float first[ROW + 1][FIRST], second[FIRST + 1][SECOND], last[OUTPUTS][SECOND + 1];
} Net;

static const Places PLACE = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                             16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
#define WHERE(condition) ((Places)(condition))
#define POINTS WHERE((PLACE > OFF) & (PLACE <= START))

static uint32_t bits(Places where) { return _mm256_movemask_epi8((__m256i)where); }
static int highest(uint32_t set) { return 31 - __builtin_clz(set | 1); }
static Places mirrored(Places side) { return __builtin_shuffle(side, 25 - PLACE) & POINTS; }
static Board flipped(Board b) { return (Board){b.theirs, b.mine, b.their_pinned, b.my_pinned}; }

/* At each place, what lies so many pips further on. */
static Places ahead(Places side, uint8_t pips) {
    return __builtin_shuffle(side, PLACE - pips) & WHERE(PLACE >= pips);
}

static int total(Places side) {
    __m256i sums = _mm256_sad_epu8((__m256i)side, (__m256i){0});
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static Places closed_to(const Board *b, int pinning) {
    return WHERE(mirrored(b->theirs) > (uint8_t)pinning) | WHERE(b->my_pinned > 0);
}

static int waiting(Places side) { return !bits(WHERE((side > 0) & (PLACE <= HOME))); }

/* Moves. */

typedef struct { int count; Places sides[MOST_PLAYS]; } Outcomes;

/* Adds the outcomes of one more die. Those added under the same stamp are not repeated. */
static void hop(const Board *b, int pinning, const Outcomes *from, int die, Outcomes *to,
                uint64_t stamp) {
    static struct { uint64_t stamp; int at; } seen[2 * MOST_PLAYS];
    uint32_t closed = bits(closed_to(b, pinning)), pinned = bits(WHERE(b->my_pinned > 0));
    for (int i = 0; i < from->count; i++) {
        Places side = from->sides[i];
        uint32_t stands = bits(WHERE(side > 0) & POINTS);
        uint32_t sources = stands & ~pinned & ~(closed << die) & -(2u << die);
        if (!pinning && side[START] < CHECKERS && waiting(side)) sources &= ~(1u << START);
        if (stands && highest(stands) <= HOME && !pinned)
            sources |= stands & 1u << (highest(stands) < die ? highest(stands) : die);
        for (; sources; sources &= sources - 1) {
            uint8_t source = __builtin_ctz(sources), target = source > die ? source - die : OFF;
            Places moved = side + WHERE(PLACE == source) - WHERE(PLACE == target);
            __m256i words = (__m256i)moved;
            uint64_t key = 0;
            for (int w = 0; w < 4; w++) key = (key ^ key >> 29 ^ words[w]) * 0x9E3779B97F4A7C15;
            int slot = key >> 51;
            while (seen[slot].stamp == stamp && bits(WHERE(to->sides[seen[slot].at] != moved)))
                slot = (slot + 1) % (2 * MOST_PLAYS);
            if (seen[slot].stamp == stamp) continue;
            seen[slot].stamp = stamp;
            seen[slot].at = to->count;
            to->sides[to->count++] = moved;
        }
    }
}

/* Writes each outcome of a roll, and returns how many there are. */
int plays(const Board *b, int pinning, int high, int low, Board *found) {
    static Outcomes after[5];
    static uint64_t stamp;
    for (int i = 1; i < 5; i++) after[i].count = 0;
    after[0].count = 1;
    after[0].sides[0] = b->mine;
    if (high == low) {
        for (int i = 0; i < 4; i++) hop(b, pinning, after + i, high, after + i + 1, ++stamp);
    } else { /* The later entry is the one that must be played. */
        hop(b, pinning, after, low, after + 1, ++stamp);
        hop(b, pinning, after, high, after + 2, ++stamp);
        hop(b, pinning, after + 2, low, after + 3, ++stamp);
        hop(b, pinning, after + 1, high, after + 3, stamp);
    }
    const Outcomes *last = after + 4;
    while (!last->count) last--;
    for (int i = 0; i < last->count; i++) {
        Places pins = mirrored(last->sides[i] - b->my_pinned);
        pins = WHERE((pins > 0) & (b->theirs > 0)) & 1;
        found[i] = (Board){last->sides[i], b->theirs, b->my_pinned, pins};
    }
    return last->count;
}

/* Whether the mover has ended the round. If so, writes the outputs as it sees them. */
int ended(const Board *b, int pinning, float *outputs) {
    float win = 1, beyond;
    if (b->their_pinned[START] && b->my_pinned[START]) win = 0.5, beyond = 0;
    else if (b->their_pinned[START] && !b->mine[START]) beyond = 1;
    else if (b->mine[OFF] < CHECKERS) return 0;
    else beyond = pinning ? !b->theirs[OFF] : 1 - b->theirs[OFF] / (CHECKERS - 1.f);
    outputs[0] = win, outputs[1] = beyond, outputs[2] = 0;
    return 1;
}

/* Inputs: see bots/tawli/deep/variants/inputs.py. */

static uint8_t *put(uint8_t *row, Places values, int count) {
    memcpy(row, &values, sizeof values);
    return row + count;
}

static inline uint8_t *describe_side(const Board *b, int pinning, uint8_t *row) {
    static const uint8_t EASE[] = {0, 3, 5, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9};
    static const uint8_t REACH[] = {4, 4, 5, 5, 5, 6, 2, 2, 2, 1, 1, 1};
    Places mine = b->mine, theirs = mirrored(b->theirs), closed = closed_to(b, pinning);
    Places loose = (mine - b->my_pinned) & POINTS, over = WHERE((loose > 0) & (theirs > 0));
    Places holding = pinning ? (over & 1) | (WHERE(loose > 1) & ~over & 2) : WHERE(loose > 0) & 1;
    uint8_t their_last = __builtin_ctz(bits(WHERE(theirs > 0)) | 1u << 31);
    Places spare = loose - (holding & WHERE(PLACE >= their_last)), blocked = {0}, shots = {0};
    for (uint8_t least = 0; least < 4; least++) row = put(row, WHERE(mine > least) & 1, 25);
    row = put(row, (mine - 4) & WHERE(mine > 4), 25);
#pragma GCC unroll 6
    for (int die = 1; die <= 6; die++) {
        Places can = ahead(~closed & POINTS, die);
        blocked -= ahead(closed, die);
        row[die - 1] = EASE[total(loose & can)];
        row[die + 5] = EASE[total(spare & can)];
    }
    row[12] = pinning ? highest(bits(WHERE(b->my_pinned > 0))) : waiting(mine);
    row = put(row + 13, blocked & WHERE(loose > 0), 25);
    if (!pinning) return row;
#pragma GCC unroll 12
    for (int pips = 1; pips <= 12; pips++)
        shots += ahead(WHERE(theirs > 0) & ~over, pips) & REACH[pips - 1];
    shots -= (shots - 12) & WHERE(shots > 12);
    row = put(row, shots & WHERE(loose == 1) & ~over, 25);
    return put(row, b->my_pinned, 25);
}

/* For the side that has just moved. The row needs room for ROW + 32 bytes. */
void describe(const Board *b, int pinning, uint8_t *row) {
    Board other = flipped(*b);
    put(describe_side(&other, pinning, describe_side(b, pinning, row)), (Places){0}, 0);
}

/* The net. One outcome is much like the last, so only the inputs that differ are added. */

typedef struct { uint8_t row[ROW + 32]; Floats sums[FIRST / 8]; } Known;

static void forget(const Net *net, Known *known) {
    memset(known->row, 0, sizeof known->row);
    memcpy(known->sums, net->first[ROW], sizeof known->sums);
}

static void evaluate(const Net *net, Known *known, const uint8_t *row, float *outputs) {
    int changed[ROW], count = 0;
    for (int start = 0; start < ROW; start += 64) {
        const Places *now = (const Places *)(row + start), *was = (Places *)(known->row + start);
        uint64_t differ = (uint64_t)bits(WHERE(now[1] != was[1])) << 32 | bits(WHERE(*now != *was));
        for (; differ; differ &= differ - 1) changed[count++] = start + __builtin_ctzll(differ);
    }
    Floats second[SECOND / 8];
    memcpy(second, net->second[FIRST], sizeof second);
    for (int start = 0; start < FIRST; start += 64) { /* as many as the registers hold */
        Floats sums[8], *kept = known->sums + start / 8;
        uint64_t active = 0;
        for (int i = 0; i < 8; i++) sums[i] = kept[i];
        for (int each = 0; each < count; each++) {
            int at = changed[each];
            float by = row[at] - known->row[at];
            for (int i = 0; i < 8; i++) sums[i] += by * ((Floats *)(net->first[at] + start))[i];
        }
        for (int i = 0; i < 8; i++) {
            kept[i] = sums[i];
            active |= (uint64_t)_mm256_movemask_ps((__m256)(sums[i] > 0)) << 8 * i;
        }
        for (; active; active &= active - 1) {
            int at = start + __builtin_ctzll(active);
            for (int i = 0; i < SECOND / 8; i++)
                second[i] += ((float *)known->sums)[at] * ((Floats *)net->second[at])[i];
        }
    }
    memcpy(known->row, row, ROW);
    for (int out = 0; out < OUTPUTS; out++) {
        float sum = net->last[out][SECOND];
        for (int i = 0; i < SECOND; i++) sum += fmaxf(((float *)second)[i], 0) * net->last[out][i];
        float bent = sum + sum * sum * sum / 6;
        outputs[out] = 0.5f + 0.5f * bent / sqrtf(1 + bent * bent);
    }
}

/* Self-play. */

static uint32_t below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005 + 1442695040888963407;
    return (*seed >> 32) * bound >> 32;
}

/* The best of the outcomes, and its outputs. `beyond` weighs the points past the first. */
static int choose(const Net *net, Known *known, int pinning, float beyond, const Board *found,
                  int count, float *outputs) {
    uint8_t row[ROW + 32] = {0};
    float most = -1e9, each[OUTPUTS];
    int best = 0;
    for (int i = 0; i < count; i++) {
        if (!ended(found + i, pinning, each)) {
            describe(found + i, pinning, row);
            evaluate(net, known, row, each);
        }
        float worth = 2 * each[0] + beyond * (each[1] - each[2]);
        if (worth > most) most = worth, best = i, memcpy(outputs, each, sizeof each);
    }
    return best;
}

/* Plays one round, and returns its length. Writes each position's inputs and its TD(λ) target.
   One move in `odds` is made at random, and what follows it is not counted against earlier ones. */
int play_round(const Net *net, int pinning, float beyond, float lambda, int odds, uint64_t *seed,
               uint8_t (*rows)[ROW + 32], float (*targets)[OUTPUTS]) {
    static Board found[MOST_PLAYS];
    float best[LONGEST + 1][OUTPUTS], over[OUTPUTS];
    int strayed[LONGEST + 1], turn = 0;
    Board board = {WHERE(PLACE == START) & CHECKERS, WHERE(PLACE == START) & CHECKERS};
    Known known[2];
    forget(net, known), forget(net, known + 1);
    for (;; turn++) {
        int a = 1 + below(seed, 6), b = 1 + below(seed, 6);
        int count = plays(&board, pinning, a > b ? a : b, a > b ? b : a, found);
        int at = choose(net, known + turn % 2, pinning, beyond, found, count, best[turn]);
        if ((strayed[turn] = !below(seed, odds))) at = below(seed, count);
        if (turn == LONGEST || ended(found + at, pinning, over)) break;
        describe(found + at, pinning, rows[turn]);
        board = flipped(found[at]);
    }
    for (int next = turn; next > 0; next--) {
        float *now = best[next], mixed[OUTPUTS];
        for (int out = 0; out < OUTPUTS; out++) {
            mixed[out] = now[out];
            if (next < turn && !strayed[next]) mixed[out] += lambda * (targets[next][out] - now[out]);
        }
        float *target = targets[next - 1];
        target[0] = 1 - mixed[0], target[1] = mixed[2], target[2] = mixed[1];
    }
    return turn;
}
