/* The inner loops of making level 6's nets. A board is the side on roll, then the other. */
#include <stdint.h>
#include <string.h>

enum { BAR = 25, SIDE = 26, PLACES = 52, UNITS = 5, MOST_OUTCOMES = 4096 };
typedef struct { uint8_t mine[SIDE], theirs[SIDE]; } Board;

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }
static int bit_length(uint32_t bits) { return bits ? 32 - __builtin_clz(bits) : 0; }

static int rearmost(const uint8_t *side) {
    int place = BAR;
    while (!side[place]) place--;
    return place;
}

/* Moving. */

typedef struct { Board *boards; int count, pips; } Outcomes;

static void keep(Outcomes *found, Board board, int pips) {
    if (pips > found->pips) found->pips = pips, found->count = 0;
    if (pips < found->pips) return;
    Board flipped;
    memcpy(flipped.mine, board.theirs, SIDE);
    memcpy(flipped.theirs, board.mine, SIDE);
    for (int at = 0; at < found->count; at++)
        if (!memcmp(&flipped, found->boards + at, PLACES)) return;
    found->boards[found->count++] = flipped;
}

/* The plays that use the most pips of the dice are the legal ones. */
static void play(Outcomes *found, Board board, const int *dice, int highest, int pips) {
    int die = dice[0], rear = rearmost(board.mine), moved = 0;
    for (int from = min(rear, highest); die && from >= (rear == BAR ? BAR : 1); from--) {
        int to = max(from - die, 0);
        if (!board.mine[from]) continue;
        if (to ? board.theirs[BAR - to] > 1 : rear > 6 || (from < die && from < rear)) continue;
        Board next = board;
        next.mine[from]--, next.mine[to]++;
        if (to && next.theirs[BAR - to]) next.theirs[BAR - to] = 0, next.theirs[BAR]++;
        play(found, next, dice + 1, dice[1] == die ? from : BAR, pips + die);
        moved = 1;
    }
    if (!moved) keep(found, board, pips);
}

/* Each board's outcomes, as the next side sees them. It stops early if `room` runs short. */
void outcomes(int count, const Board *boards, const uint8_t *dice, int room, Board *out,
              int32_t *sizes) {
    for (int at = 0; at < count && room >= MOST_OUTCOMES; at++) {
        int a = dice[2 * at], b = dice[2 * at + 1], more = a == b ? a : 0;
        Outcomes found = {out, 0, 0};
        play(&found, boards[at], (int[]){a, b, more, more, 0}, BAR, 0);
        if (a != b) play(&found, boards[at], (int[]){b, a, 0}, BAR, 0);
        sizes[at] = found.count, out += found.count, room -= found.count;
    }
}

/* The features of bots/tawli/deep/features.py, which explains them. A test holds the two equal. */

static uint8_t ESCAPES[4096], CLEARS[4096];

__attribute__((constructor)) static void count_escapes(void) {
    for (int ahead = 0; ahead < 4096; ahead++)
        for (int a = 1; a <= 6; a++)
            for (int b = 1; b <= 6; b++) {
                if (ahead >> (12 - a - b) & 1 || ahead >> (12 - a) & ahead >> (12 - b) & 1) continue;
                ESCAPES[ahead]++;
                CLEARS[ahead] += !ahead || ahead >> (12 - a - b);
            }
}

static int ahead_of(uint64_t walls, int place) { return walls << 12 >> place & 4095; }

/* Points with from `least` to `most` checkers, in the other side's numbering. */
static uint32_t seen_points(const uint8_t *side, int least, int most) {
    uint32_t bits = 0;
    for (int p = 1; p < BAR; p++) bits |= (side[p] >= least && side[p] <= most) << (BAR - p);
    return bits;
}

static uint8_t *standing(const uint8_t *side, const uint8_t *other, uint8_t *told) {
    int their_rear = rearmost(other), front = BAR - their_rear, barred = other[BAR];
    uint32_t walls = seen_points(side, 2, 15);
    int worst = 36, held = 36, closed = 0, closed_dice = 0;
    for (int place = 16; place <= BAR; place++) {
        worst = min(worst, ESCAPES[ahead_of(walls, place)]);
        if (place <= their_rear) held = worst;
    }
    int pips = 0, to_pass = 0, passed = 0, spare = 0, back = 0, next = 0, anchor = 0, anchors = 0;
    int in_their_home = 0;
    for (int p = 1; p <= BAR; p++) {
        int count = side[p], made = count > 1 && p < BAR;
        pips += p * count;
        if (p > front) to_pass += (p - front) * count;
        else passed += p * count;
        spare += p * (p <= 6 || (made && p > max(front, 12)) ? count - 2 : count);
        if (p > 18) in_their_home += count;
        if (!made) continue;
        next = back, back = p;
        if (p <= 6) closed++, closed_dice += p;
        if (p > 12 && !anchors) anchor = p;
        anchors += p > 18;
    }
    int mean = pips / max(15 - side[0], 1), spread = 0, behind = 0;
    for (int p = mean + 1; p <= BAR; p++) behind += side[p], spread += side[p] * (p - mean) * (p - mean);
    int values[] = {
        /* shape */
        rearmost(side), spread / max(behind, 1) / 3,
        back, back - next, BAR - max(anchor, 12), anchors > 1 ? in_their_home : 0,
        anchors == 1 ? in_their_home : 0, min(15 - side[0] - side[1] - side[2], 8),
        worst, (36 - worst) * (36 - worst) / 16, closed * closed,
        /* standing */
        to_pass / 2, passed / 2, max(spare, 0) / 2,
        ESCAPES[ahead_of(walls, their_rear)], CLEARS[ahead_of(walls, their_rear)],
        held, (36 - held) * (36 - held) / 16,
        barred > 1 ? closed * (12 - closed) : barred * closed * closed, barred ? closed_dice : 0,
    };
    for (int at = 0; at < 20; at++) *told++ = values[at];
    return told;
}

static uint8_t *prospects(const uint8_t *side, const uint8_t *other, uint8_t *told) {
    uint32_t walls = seen_points(other, 2, 15), blots = seen_points(other, 1, 1), own = 0;
    uint32_t free = ((1 << BAR) - 2) ^ walls, first[7], then[7];
    int barred = side[BAR], hits = 0, twice = 0, pips = 0, mobility = 0;
    for (int p = 1; p < BAR; p++) own |= (side[p] && (p > 6 || side[p] != 2)) << p;
    for (int die = 1; die <= 6; die++) {
        first[die] = (barred ? 1u << BAR : own) >> die & free;
        then[die] = !barred ? first[die] : first[die] && barred < 2 ? own | first[die] : 0;
    }
    for (int a = 1; a <= 6; a++) {
        for (int b = 1; b < a; b++) {
            uint32_t hit = (first[a] | first[b] | then[a] >> b | then[b] >> a) & blots;
            hits += 2 * !!hit, pips += 2 * bit_length(hit), twice += 2 * !!(hit & (hit - 1));
        }
        uint32_t reached = first[a];
        for (int hop = max(barred, 1); reached && hop < 4; hop++) reached |= (reached | own) >> a & free;
        hits += !!(reached & blots), pips += bit_length(reached & blots);
    }
    for (int p = 7; p <= BAR; p++) mobility += (p - 6) * side[p] * ESCAPES[ahead_of(walls, p)];
    *told++ = hits, *told++ = twice, *told++ = pips / 8, *told++ = mobility / 48;
    return told;
}

static uint8_t *racing(const uint8_t *side, uint8_t *told) {
    int crossings = 0, outside = 0;
    for (int p = 7; p <= BAR; p++) crossings += (p - 1) / 6 * side[p], outside += side[p];
    *told++ = rearmost(side), *told++ = (16 - side[0]) / 2;
    *told++ = (crossings + 2) / 2, *told++ = min(outside, 4);
    return told;
}

void races(int count, const Board *boards, uint8_t *out) {
    for (int at = 0; at < count; at++)
        out[at] = rearmost(boards[at].mine) + rearmost(boards[at].theirs) < BAR;
}

void features(int count, const Board *boards, int race, uint8_t *told) {
    for (const Board *board = boards; board < boards + count; board++) {
        const uint8_t *mine = board->mine, *theirs = board->theirs;
        if (race) {
            told = racing(theirs, racing(mine, told));
        } else {
            told = standing(theirs, mine, standing(mine, theirs, told));
            told = prospects(theirs, mine, prospects(mine, theirs, told));
        }
    }
}

/* The first layer, which is sparse. A place has a row for each count to four, and one for more. */

typedef float Eight __attribute__((vector_size(32), aligned(4)));
typedef int32_t Mask __attribute__((vector_size(32)));
enum { EIGHTS = 8 }; /* as many as stay in registers */
typedef Eight Block[EIGHTS];

static int rows_of(const uint8_t *counts, int blocks, int *rows, float *shares) {
    int used = 0;
    for (int place = 0; place < PLACES; place++) {
        int count = counts[place];
        rows[used] = (place * UNITS + min(count, 4) - 1) * blocks, shares[used] = 1;
        used += count > 0;
        rows[used] = (place * UNITS + 4) * blocks, shares[used] = (count - 4) / 4.0f;
        used += count > 4;
    }
    return used;
}

/* Adds the checkers' rows to each board's neurons, and rectifies them. */
void add_checkers(int count, const uint8_t *boards, int blocks, Block *table, Block *neurons) {
    int rows[PLACES];
    float shares[PLACES];
    for (int at = 0; at < count; at++, neurons += blocks) {
        int used = rows_of(boards + at * PLACES, blocks, rows, shares);
        for (int block = 0; block < blocks; block++) {
            Block sum;
            for (int k = 0; k < EIGHTS; k++) sum[k] = neurons[block][k];
            for (int row = 0; row < used; row++) {
                const Eight *weights = table[rows[row] + block];
                for (int k = 0; k < EIGHTS; k++) sum[k] += shares[row] * weights[k];
            }
            for (int k = 0; k < EIGHTS; k++) neurons[block][k] = (Eight)((Mask)sum[k] & (sum[k] > 0));
        }
    }
}

/* The reverse: clears the errors of idle neurons, and adds the others to the rows' gradient. */
void blame_checkers(int count, const uint8_t *boards, int blocks, Block *table, Block *neurons,
                    Block *errors) {
    int rows[PLACES];
    float shares[PLACES];
    for (int at = 0; at < count; at++, neurons += blocks, errors += blocks) {
        int used = rows_of(boards + at * PLACES, blocks, rows, shares);
        for (int block = 0; block < blocks; block++) {
            Block error;
            for (int k = 0; k < EIGHTS; k++) {
                error[k] = (Eight)((Mask)errors[block][k] & (neurons[block][k] > 0));
                errors[block][k] = error[k];
            }
            for (int row = 0; row < used; row++) {
                Eight *blame = table[rows[row] + block];
                float share = shares[row];
                for (int k = 0; k < EIGHTS; k++) blame[k] += share * error[k];
            }
        }
    }
}
