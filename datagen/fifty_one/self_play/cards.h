// Cards as bits, and the melds on the table. It mirrors cards.py and table.py of level 6.
#include <stdint.h>
#include <string.h>

typedef uint64_t Mask;
#define BIT(n) ((Mask)1 << (n))
#define COUNT __builtin_popcountll
#define LOWEST __builtin_ctzll
#define EACH(card, mask) \
    for (Mask left_ = (mask), card; left_ && (card = LOWEST(left_), 1); left_ &= left_ - 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { JOKER = 52, FACES = 53, SET = 4, DEALT = 14, MOST_MELDS = 20 };
#define WILD BIT(JOKER)
#define ACES (BIT(0) | BIT(13) | BIT(26) | BIT(39))

typedef struct { Mask one, two; } Cards;  // the faces held at least once, and twice
// A run from `low` to `high`, with a bit in `wild` for each joker's rank.
// A set has its rank in `low`, its faces' suits as bits in `high`, and 1 in `wild` for a joker.
typedef struct { int16_t suit, low, high, wild; } Meld;
typedef struct { int count, touched, needed; Meld melds[MOST_MELDS]; } Table;
typedef struct { int seats, strict, needs_run, rising, partners; } Rules;

static int COST[FACES], PAIR_COUNT[FACES], PAIRS[FACES][6][2];
static Mask NEIGHBOURS[FACES];

static int face(int suit, int rank) { return suit * 13 + (rank - 1) % 13; }
static int worth(int rank) { return rank == 1 || rank == 14 ? 11 : MIN(rank, 10); }
static int size_of(Cards cards) { return COUNT(cards.one) + COUNT(cards.two); }
static int copies(Cards cards, Mask of) { return COUNT(cards.one & of) + COUNT(cards.two & of); }
static Cards with(Cards cards, Mask more) {
    return (Cards){cards.one | more, cards.two | (cards.one & more)};
}
static Cards without(Cards cards, Mask less) {
    return (Cards){cards.one & ~(less & ~cards.two), cards.two & ~less};
}
static Cards minus(Cards cards, Cards less) { return without(without(cards, less.one), less.two); }

static int mask_cost(Mask mask) {
    int sum = 0;
    EACH(card, mask) sum += COST[card];
    return sum;
}
static int cost_of(Cards cards) { return mask_cost(cards.one) + mask_cost(cards.two); }

static void add_pair(int card, int a, int b) {
    PAIRS[card][PAIR_COUNT[card]][0] = a;
    PAIRS[card][PAIR_COUNT[card]++][1] = b;
}

static void prepare_cards(void) {
    memset(PAIR_COUNT, 0, sizeof PAIR_COUNT);
    COST[JOKER] = 15;
    for (int card = 0; card < JOKER; card++) {
        int suit = card / 13, rank = card % 13 + 1;
        COST[card] = worth(rank);
        for (int a = 0; a < 4; a++)
            for (int b = a + 1; b < 4; b++)
                if (a != suit && b != suit) add_pair(card, face(a, rank), face(b, rank));
        for (int low = 1; low <= 12; low++)
            for (int at = 0; at < 3; at++)
                if (face(suit, low + at) == card) {
                    int a = face(suit, low + (at + 1) % 3), b = face(suit, low + (at + 2) % 3);
                    add_pair(card, a, b);
                    NEIGHBOURS[card] |= BIT(a) | BIT(b);
                }
    }
}

static int length(Meld meld) {
    return meld.suit == SET ? COUNT(meld.high) + meld.wild : meld.high - meld.low + 1;
}

static Mask lacking(Meld set) {
    Mask mask = 0;
    EACH(suit, 15 & ~set.high) mask |= BIT(face(suit, set.low));
    return mask;
}

// The rank that is `steps` beyond a run's end (1 for the high one), or 0.
static int beyond(Meld run, int end, int steps) {
    int rank = end ? run.high + steps : run.low - steps;
    return rank >= 1 && rank <= 14 && length(run) + steps <= 13 ? rank : 0;
}

static int takes_joker(Meld meld, int strict) {
    if (meld.suit == SET) return length(meld) == 3 && !meld.wild;
    return length(meld) < 13 && COUNT(meld.wild) < (strict ? 1 : length(meld) / 2);
}

typedef struct { Mask fits, near, ransoms; } Places;

static Places places_of(Meld meld, int strict) {
    Places found = {0, 0, 0};
    if (meld.suit == SET) {
        if (length(meld) == 3) found.fits = lacking(meld);
        if (meld.wild && (!strict || length(meld) == 4)) found.ransoms = lacking(meld);
    } else {
        for (int end = 0; end < 2; end++) {
            int next = beyond(meld, end, 1), after = beyond(meld, end, 2);
            if (next) found.fits |= BIT(face(meld.suit, next));
            if (after) found.near |= BIT(face(meld.suit, after));
        }
        EACH(rank, meld.wild) found.ransoms |= BIT(face(meld.suit, rank));
    }
    found.fits |= found.ransoms;
    return found;
}

// Wins every joker that the hand can, without the card in `owed`. Returns how many.
static int swap_jokers(Cards *hand, Table *table, Mask owed, int strict) {
    int won = 0;
    for (int number = 0; number < table->count; number++) {
        Meld *meld = &table->melds[number];
        if (!meld->wild) continue;
        Mask free = without(*hand, owed).one, paid = 0;
        if (meld->suit == SET) {
            paid = lacking(*meld) & free;
            if (!paid || (strict && paid != lacking(*meld))) continue;
            if (!strict) paid &= -paid;
            EACH(card, paid) meld->high |= 1 << card / 13;
            meld->wild = 0;
        } else {
            EACH(rank, meld->wild)
                if (!paid && (paid = free & BIT(face(meld->suit, rank)))) meld->wild ^= 1 << rank;
            if (!paid) continue;
        }
        *hand = with(without(*hand, paid), WILD);
        table->touched |= 1 << number;
        won++;
    }
    return won;
}
