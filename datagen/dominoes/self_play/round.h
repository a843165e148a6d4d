/* A round of any variant, as joodi.bots.dominoes.deep.round plays it. Tiles are bits. */
#include <math.h>
#include <stdint.h>

#define TILES 28
#define MOST_LAYS 32
#define count __builtin_popcount
#define lowest __builtin_ctz
#define ALL ((1u << TILES) - 1)

/* These four come from Python: see rules.py. */
typedef struct { int16_t tile, covered, after; } Lay;
typedef struct {
    int32_t fits, numbers, points, scores, scoring[8][2];
    int32_t first[TILES + 1]; /* where each tile's lays begin */
} Ends;
typedef struct {
    int32_t seats, teams, hand, target, early_block, forced_lead, scores[4], stake[4];
    float swing[4];
} Setting;
typedef struct {
    int32_t aznif, most_draws, openers_edge, spread, doubles, suit[7], pips[TILES], rank[TILES];
    const Ends *ends; /* the empty table first */
    const Lay *lays;
} Rules;

enum { UNMARKED, SHOWN, COVERED, LACKED };

typedef struct {
    const Setting *setting;
    const Ends *ends;
    uint32_t hands[4], off_line;
    int32_t seat, forced, banked, scores[4];
    uint8_t marks[7], bank[14]; /* the bank is drawn from its end */
    float worth[4];             /* for each team, once the round is over */
} Round;

static Rules rules;
static uint8_t half_pips[2][1 << 14], half_numbers[2][1 << 14];
static uint32_t suits_of[128];

void set_rules(const Rules *given) {
    rules = *given;
    for (int half = 0; half < 2; half++)
        for (int tiles = 1; tiles < 1 << 14; tiles++) {
            int tile = lowest(tiles) + 14 * half, rest = tiles & (tiles - 1), numbers = 0;
            for (int n = 0; n < 7; n++) numbers |= (rules.suit[n] >> tile & 1) << n;
            half_pips[half][tiles] = half_pips[half][rest] + rules.pips[tile];
            half_numbers[half][tiles] = half_numbers[half][rest] | numbers;
        }
    for (int numbers = 1; numbers < 128; numbers++)
        suits_of[numbers] = suits_of[numbers & (numbers - 1)] | rules.suit[lowest(numbers)];
}

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline int pips(uint32_t t) { return half_pips[0][t & 16383] + half_pips[1][t >> 14]; }
static inline int numbers_in(uint32_t t) {
    return half_numbers[0][t & 16383] | half_numbers[1][t >> 14];
}
static inline int wrap(int at, int size) { return at < size ? at : at - size; }
static inline int team_of(const Round *r, int seat) { return wrap(seat, r->setting->teams); }

static void value_scores(Round *r, int winner) {
    const Setting *s = r->setting;
    int decided = winner >= 0 && r->scores[winner] >= s->target && (s->target || !rules.aznif);
    if (winner >= 0 && s->target) r->scores[winner] += rules.openers_edge;
    for (int team = 0; team < s->teams; team++) {
        int ours = r->scores[team], theirs = 0;
        for (int other = 0; other < s->teams; other++)
            if (other != team) theirs = max(theirs, r->scores[other]);
        float lead = ours - theirs, left = 2 * (s->target + rules.openers_edge - ours) + lead;
        r->worth[team] = decided      ? (team == winner ? 1 : -1)
                         : !s->target ? (lead > 0) - (lead < 0)
                                      : lead / sqrtf(lead * lead + rules.spread * (left + 20));
    }
}

/* Counts the hands, after the last seat went out or blocked the round. */
static void count_hands(Round *r) {
    const Setting *s = r->setting;
    int out = !r->hands[r->seat], totals[4] = {0}, all = 0, winner = team_of(r, r->seat), level = 0;
    if (!out && !s->early_block)
        for (int at = 0; r->banked; at++)
            r->hands[(r->seat + 1 + at / rules.most_draws) % s->seats] |= 1u << r->bank[--r->banked];
    for (int seat = 0; seat < s->seats; seat++) totals[team_of(r, seat)] += pips(r->hands[seat]);
    for (int team = 0; team < s->teams; team++) {
        all += totals[team];
        if (!out && totals[team] < totals[winner]) winner = team;
    }
    for (int team = 0; team < s->teams; team++) level += totals[team] == totals[winner];
    if (!out && level > 1) return value_scores(r, -1);
    int points = all - totals[winner];
    if (rules.aznif) points = (points - !out * totals[winner] * (s->teams - 1) + 2) / 5 * 5;
    r->scores[winner] += points;
    value_scores(r, winner);
}

static inline int mark_of(const Round *r, int number) { return r->marks[number] >> 2 * r->seat & 3; }
static inline void mark(Round *r, int number, int kind) {
    r->marks[number] ^= (mark_of(r, number) ^ kind) << 2 * r->seat;
}

static void mark_stuck(Round *r, int kept_new_tiles) {
    for (int n = 0; kept_new_tiles && n < 7; n++)
        if (mark_of(r, n) == LACKED) mark(r, n, COVERED);
    for (int open = r->ends->numbers; open; open &= open - 1) mark(r, lowest(open), LACKED);
}

/* Lays a tile, then draws and passes until a seat can lay one. Returns 0 once the round is over. */
static inline int play(Round *r, Lay lay) {
    const Setting *s = r->setting;
    if (!r->forced) {
        mark(r, lay.covered, r->ends->numbers ? COVERED : SHOWN);
        mark(r, rules.pips[lay.tile] - lay.covered, SHOWN);
    }
    r->hands[r->seat] -= 1u << lay.tile;
    r->off_line -= 1u << lay.tile;
    r->ends = rules.ends + lay.after;
    if (r->ends->points) {
        int team = team_of(r, r->seat);
        r->scores[team] += r->ends->points;
        if (s->target && r->scores[team] >= s->target) return value_scores(r, team), 0;
    }
    uint32_t fits = r->ends->fits;
    if (!r->hands[r->seat] || !(fits & r->off_line)) return count_hands(r), 0;
    for (;;) {
        r->seat = wrap(r->seat + 1, s->seats);
        uint32_t *hand = r->hands + r->seat;
        r->forced = !(*hand & fits);
        if (!r->forced) return 1;
        int drawn = 0;
        for (; !(*hand & fits) && r->banked && drawn < rules.most_draws; drawn++)
            *hand |= 1u << r->bank[--r->banked];
        mark_stuck(r, drawn > !!(*hand & fits));
        if (*hand & fits) return 1;
    }
}

static inline int list_lays(const Round *r, Lay *lays) {
    int found = 0;
    for (uint32_t tiles = r->hands[r->seat] & r->ends->fits; tiles; tiles &= tiles - 1) {
        const int32_t *first = r->ends->first + lowest(tiles);
        for (int at = first[0]; at < first[1] && found < MOST_LAYS; at++)
            lays[found++] = rules.lays[at];
    }
    return found;
}

/* Deals the tiles in this order. Where the highest tile must open, lays it. */
static int begin(Round *r, const Setting *s, const uint8_t *tiles, int opener) {
    *r = (Round){.setting = s, .ends = rules.ends, .off_line = ALL, .seat = opener};
    int dealt = s->seats * s->hand, lead = 0;
    for (int at = 0; at < dealt; at++) {
        r->hands[at / s->hand] |= 1u << tiles[at];
        if (rules.rank[tiles[at]] > rules.rank[tiles[lead]]) lead = at;
    }
    for (int at = TILES - 1; at >= dealt; at--) r->bank[r->banked++] = tiles[at];
    for (int team = 0; team < s->teams; team++) r->scores[team] = s->scores[team];
    if (!s->forced_lead) return 1;
    r->seat = lead / s->hand;
    r->forced = 1;
    return play(r, rules.lays[r->ends->first[tiles[lead]]]);
}
