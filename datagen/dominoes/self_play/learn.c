/* Self-play. At each choice the round is also played out after another lay, with the same hands
   and bank, and the net learns the difference between the two outcomes. */
#include "net.h"

#define MOST_CHOICES TILES
#define LIMIT (127.0f / 128) /* a weight is stored as a byte */
#define CARELESS_NOISE 15
#define EPOCH 4096           /* rounds between two changes of the rows' learning rates */

typedef struct { float rate, noise, other_noise, clear_gap, decay, careless; } Schedule;
typedef struct { Round before; Lay chosen, other; } Choice;

static uint64_t luck;
static float gumbel[1024], rates[ROWS], uses[ROWS], lessons;

static inline uint32_t below(uint32_t bound) {
    luck = luck * 6364136223846793005u + 1442695040888963407u;
    return (luck >> 32) * bound >> 32;
}
static inline float fraction(void) { return below(1 << 24) / (float)(1 << 24); }

static int deal(Round *r, const Setting *s) {
    uint8_t tiles[TILES] = {0};
    for (int at = 0; at < TILES; at++) {
        int other = below(at + 1);
        tiles[at] = tiles[other];
        tiles[other] = at;
    }
    return begin(r, s, tiles, below(s->seats));
}

/* A softmax choice at this temperature, which is never `except`. */
static inline int pick(const float *merits, int size, float noise, int except) {
    int best = 0;
    float most = -1e9f;
    for (int at = 0; at < size; at++) {
        float merit = merits[at] + noise * gumbel[below(1024)];
        if (merit > most && at != except) most = merit, best = at;
    }
    return best;
}

static void play_out(const Row *net, Round *r, const float *noise) {
    Lay lays[MOST_LAYS];
    float merits[MOST_LAYS];
    for (int going = 1; going;) {
        int size = list_lays(r, lays);
        if (size > 1) rate(net, r, lays, size, merits);
        going = play(r, lays[size > 1 ? pick(merits, size, noise[team_of(r, r->seat)], -1) : 0]);
    }
}

static inline void nudge(Row *net, const Inputs *in, const Row *slope, float decay) {
    for (int at = 0; at < in->size; at++) {
        int row = in->rows[at];
        float step = rates[row], kept = 1 - step * decay;
        uses[row]++;
        for (int part = 0; part < PARTS; part++)
            net[row].parts[part] = net[row].parts[part] * kept + slope->parts[part] * step;
    }
}

static void learn_gap(Row *net, const Choice *choice, float gap, float decay) {
    Turn turn;
    Inputs in[2];
    Row sums[2], shared_slope = {0};
    describe_turn(&choice->before, &turn);
    Row shared = sum_rows(net, &turn.inputs, (Row){0});
    for (int side = 0; side < 2; side++) {
        describe_lay(&choice->before, &turn, side ? choice->other : choice->chosen, in + side);
        sums[side] = sum_rows(net, in + side, shared);
    }
    float error = (gap - output(sums[0]) + output(sums[1])) * OUTPUT_SCALE;
    for (int side = 0; side < 2; side++) {
        Row slope;
        for (int part = 0; part < PARTS; part++) {
            Part push = (Part){0} + ((part < PARTS / 2) == !side ? error : -error);
            slope.parts[part] = (Part)((Mask)push & (sums[side].parts[part] > 0));
            shared_slope.parts[part] += slope.parts[part];
        }
        nudge(net, in + side, &slope, decay);
    }
    nudge(net, &turn.inputs, &shared_slope, decay);
    lessons++;
}

static void learn_round(Row *net, const Setting *s, const Schedule *plan) {
    Round r;
    Choice choices[MOST_CHOICES];
    Lay lays[MOST_LAYS];
    float merits[MOST_LAYS], noise[4];
    /* Now and then one side plays loosely, so that the net does not trust every lay. */
    int made = 0, careless = fraction() < plan->careless ? (int)below(s->teams) : -1;
    for (int team = 0; team < 4; team++) noise[team] = plan->noise * (team == careless ? CARELESS_NOISE : 1);
    for (int going = deal(&r, s); going;) {
        int size = list_lays(&r, lays), chosen = 0, team = team_of(&r, r.seat);
        if (size > 1) {
            rate(net, &r, lays, size, merits);
            chosen = pick(merits, size, noise[team], -1);
            int other = pick(merits, size, plan->other_noise, chosen);
            float clear = (merits[chosen] - merits[other]) / plan->clear_gap;
            if (team != careless && fraction() < 0.15f + 1 / (1 + clear * clear))
                choices[made++] = (Choice){r, lays[chosen], lays[other]};
        }
        going = play(&r, lays[chosen]);
    }
    for (Choice *choice = choices; choice < choices + made; choice++) {
        Round other = choice->before;
        int team = team_of(&other, other.seat);
        if (play(&other, choice->other)) play_out(net, &other, noise);
        learn_gap(net, choice, (r.worth[team] - other.worth[team]) / s->swing[team], plan->decay);
    }
}

void learn(Row *net, const Setting *settings, int size, int rounds, const Schedule *plan, int seed) {
    luck = seed;
    lessons = 1;
    for (int at = 0; at < 1024; at++) gumbel[at] = -logf(-logf((at + 0.5f) / 1024));
    for (int row = 0; row < ROWS; row++) uses[row] = 1;
    for (int played = 0; played < rounds; played++) {
        if (played % EPOCH == 0) {
            /* A rarer row takes longer steps, and every step shrinks to nothing by the end. */
            float rate = plan->rate * (1 - (float)played / rounds);
            for (int row = 0; row < ROWS; row++) {
                rates[row] = rate / sqrtf(uses[row] / lessons + 0.01f);
                uses[row] = uses[row] * 0.9f + 1e-3f;
                float *weights = (float *)(net + row);
                for (int n = 0; n < WIDTH; n++) weights[n] = fminf(fmaxf(weights[n], -LIMIT), LIMIT);
            }
            lessons *= 0.9f;
        }
        learn_round(net, settings + below(size), plan);
    }
}

/* A deal's worth to a seat when all follow the net, for comparison with the bot's playout. */
float worth_of_deal(const Row *net, const Setting *s, const uint8_t *tiles, int seat) {
    Round r;
    if (begin(&r, s, tiles, 0)) play_out(net, &r, (float[4]){0});
    return r.worth[team_of(&r, seat)];
}
