/* The net of joodi.bots.dominoes.deep.net, in floats. That module says what its inputs mean. */
#include "round.h"

#define WIDTH 32
#define LANES 8
#define PARTS (WIDTH / LANES)
#define MOST_ROWS 32
#define OUTPUT_SCALE (1.0f / 16)

enum {
    STAKE = 0,
    HELD = STAKE + 20,
    OTHERS = HELD + 80,
    BANK = OTHERS + 36,
    TILE = BANK + 15,
    SHAPE = TILE + 49,
    MARGIN = SHAPE + 32,
    FITS = MARGIN + 15,
    REPLIES = FITS + 5 * 5 * 13,
    SUITS = REPLIES + 49,
    MARKS = SUITS + 3 * 105,
    POINTS = MARKS + 3 * 256,
    THREATS = POINTS + 8,
    ROWS = THREATS + 6 * 8,
};

typedef float Part __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));
typedef struct { Part parts[PARTS]; } Row;
typedef struct { int size, rows[MOST_ROWS]; } Inputs;
typedef struct { Inputs inputs; int balance; } Turn; /* what all of a turn's lays share */

static inline void add(Inputs *in, int row) { in->rows[in->size++] = row; }
static inline int clip(int value, int limit) { return min(max(value, -limit), limit) + limit; }

static inline void describe_turn(const Round *r, Turn *turn) {
    const Setting *s = r->setting;
    int held[4] = {0};
    for (int at = 0; at < s->seats; at++) held[at] = count(r->hands[wrap(r->seat + at, s->seats)]);
    int across = s->seats > 2 ? clip(held[2] - held[0], 2) : 5;
    int last = s->seats > 3 ? clip(held[3] - held[0], 2) : 5;
    Inputs *in = &turn->inputs;
    in->size = 0;
    add(in, STAKE + 2 * s->stake[team_of(r, r->seat)] + s->early_block);
    add(in, HELD + 10 * (min(held[0], 8) - 1) + min(held[1], 10) - 1);
    add(in, OTHERS + 6 * across + last);
    add(in, BANK + r->banked);
    int rivals = held[1];
    if (s->teams < s->seats) rivals += held[3] - held[2];
    else for (int at = 2; at < s->seats; at++) rivals = min(rivals, held[at]);
    uint32_t unseen = r->off_line - r->hands[r->seat];
    turn->balance = max(rivals, 0) * pips(unseen) / count(unseen);
}

static inline void add_number(Inputs *in, const Round *r, int role, int n, uint32_t rest,
                              uint32_t unseen) {
    uint32_t suit = rules.suit[n], twin = suit & rules.doubles;
    int own = 21 * min(count(rest & suit), 4) + !!(rest & twin);
    add(in, SUITS + 105 * role + own + 3 * min(count(unseen & suit), 6) + 2 * !!(unseen & twin));
    int marks = r->marks[n], bits = 2 * r->setting->seats, turned = 2 * r->seat;
    add(in, MARKS + 256 * role + ((marks >> turned | marks << (bits - turned)) & ((1 << bits) - 1)));
}

static inline void describe_lay(const Round *r, const Turn *turn, Lay lay, Inputs *in) {
    const Ends *after = rules.ends + lay.after;
    int covered = lay.covered, shown = rules.pips[lay.tile] - covered, open = r->ends->numbers;
    uint32_t rest = r->hands[r->seat] - (1u << lay.tile), unseen = r->off_line - r->hands[r->seat];
    uint32_t replies = after->fits & unseen;
    int kind = !open ? 4 : shown == covered ? 1 : open >> shown & 1 ? 2
                                                                    : 3 * (after->numbers >> covered & 1);
    int numbers = numbers_in(rest), followed = count(replies & suits_of[numbers & ~after->numbers]);
    in->size = 0;
    add(in, TILE + 7 * covered + shown);
    add(in, SHAPE + 4 * count(numbers) + min(count(rest & rules.doubles), 3));
    add(in, MARGIN + clip((turn->balance - pips(rest)) >> 2, 7));
    add(in, FITS + 65 * kind + 13 * min(count(after->fits & rest), 4) + min(count(replies), 12));
    add(in, REPLIES + 7 * min(followed, 6) + min(count(replies) - followed, 6));
    add_number(in, r, 0, covered, rest, unseen);
    add_number(in, r, 1, shown, rest, unseen);
    for (int others = after->numbers & ~(1 << shown); others; others &= others - 1)
        add_number(in, r, 2, lowest(others), rest, unseen);
    if (after->points) add(in, POINTS + min(after->points / 5, 8) - 1);
    for (int at = 0; at < after->scores; at++) {
        int points = min(after->scoring[at][0] / 5, 6) - 1, tiles = after->scoring[at][1];
        add(in, THREATS + 8 * points + 2 * min(count(tiles & unseen), 3) + !!(tiles & rest));
    }
}

static inline Row sum_rows(const Row *net, const Inputs *in, Row sum) {
    for (int at = 0; at < in->size; at++)
        for (int part = 0; part < PARTS; part++) sum.parts[part] += net[in->rows[at]].parts[part];
    return sum;
}

/* The first half of the neurons count for a lay, and the second half against it. */
static inline float output(Row sum) {
    Part total = {0};
    for (int part = 0; part < PARTS; part++) {
        Part active = (Part)((Mask)sum.parts[part] & (sum.parts[part] > 0));
        total += part < PARTS / 2 ? active : -active;
    }
    float value = 0;
    for (int lane = 0; lane < LANES; lane++) value += total[lane];
    return value * OUTPUT_SCALE;
}

static inline void rate(const Row *net, const Round *r, const Lay *lays, int size, float *merits) {
    Turn turn;
    Inputs in;
    describe_turn(r, &turn);
    Row shared = sum_rows(net, &turn.inputs, (Row){0});
    for (int at = 0; at < size; at++) {
        describe_lay(r, &turn, lays[at], &in);
        merits[at] = output(sum_rows(net, &in, shared));
    }
}
