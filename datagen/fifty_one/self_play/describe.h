// What a seat knows, as the net's inputs. It mirrors describe.py of level 6.

// What everyone knows of a seat. `thrown` and `left` are the faces that it threw, and did not take.
typedef struct { Cards known; Mask thrown, left; int held, opened, takes, open_for, quiet_for, last_cost; } Seat;
// `others` begin with the next seat.
typedef struct { Rules rules; Cards unseen; int pile, emptied, eager; Seat others[3]; } Sight;
typedef struct { Mask full, wish; int size, value; } Hope;
typedef struct {
    const Sight *sight;
    const Packing *packing;
    Inputs shared;
    Places places;
    int opened, needed, hope_count, order[MOST_PACKS];
    Hope hopes[MOST_PACKS * 64];
} Outlook;

static int stage_of(const Seat *seat) { return seat->opened ? MIN(seat->held, 3) : 0; }
static int outs(const Sight *sight, Mask faces) {
    int count = copies(sight->unseen, faces);
    return count < 12 ? count : 8 + count / 3;
}
static int unseen(const Sight *sight, int card) { return copies(sight->unseen, BIT(card)); }
static int ways(const Sight *sight, int card) {
    int sum = 0;
    for (int at = 0; at < PAIR_COUNT[card]; at++)
        sum += unseen(sight, PAIRS[card][at][0]) * unseen(sight, PAIRS[card][at][1]);
    return sum;
}
// The faces that make a meld with this card and one of `held`.
static Mask thirds(int card, Mask held) {
    Mask found = 0;
    for (int at = 0; at < PAIR_COUNT[card]; at++) {
        int a = PAIRS[card][at][0], b = PAIRS[card][at][1];
        found |= (held >> a & 1) << b | (held >> b & 1) << a;
    }
    return found;
}

static Places describe_table(Inputs *to, const Sight *sight, const Table *table, int opened) {
    const Rules *rules = &sight->rules;
    Places all = {0, 0, 0};
    Mask old = 0;
    for (int number = 0; number < table->count; number++) {
        Places each = places_of(table->melds[number], rules->strict);
        all.fits |= each.fits, all.near |= each.near, all.ransoms |= each.ransoms;
        if (!(table->touched >> number & 1)) old |= each.fits;
    }
    to->count = 0;
    put(to, IN_EAGER, 0, sight->eager);
    put(to, IN_SEATS, 0, rules->seats - 2);
    put(to, IN_PARTNERS, 0, rules->partners);
    put(to, IN_NEEDS_RUN, 0, rules->needs_run);
    put(to, IN_RISING, 0, rules->rising);
    put(to, IN_PILE, 0, sight->pile);
    put(to, IN_EMPTIED, 0, sight->emptied);
    for (int at = 0; at < rules->seats - 1; at++) {
        const Seat *seat = &sight->others[at];
        int role = !at ? 0 : at == rules->seats - 2 ? 1 : 2;
        if (seat->opened) {
            put(to, IN_HOLDS, role, seat->held - 1);
            put(to, IN_OPEN_FOR, role, seat->open_for);
            put(to, IN_QUIET_FOR, role, seat->quiet_for);
        } else put(to, IN_TAKES, role, seat->takes);
        put(to, IN_KNOWN, role, size_of(seat->known));
        put(to, IN_KNOWN_COST, role, cost_of(seat->known) / 4);
        put(to, IN_KNOWN_JOKERS, role, copies(seat->known, WILD));
        put(to, IN_KNOWN_FITS, role, copies(seat->known, all.fits));
        put(to, IN_LAST_COST, role, seat->last_cost);
    }
    int stage = stage_of(sight->others);
    put(to, IN_NEEDED, 0, (table->needed - 48) / 5);
    put(to, IN_FITS, stage, copies(sight->unseen, all.fits));
    put(to, IN_FRESH_FITS, stage, copies(sight->unseen, all.fits & ~old));
    put(to, IN_UNSEEN_JOKERS, 0, unseen(sight, JOKER));
    put(to, IN_RANSOMS, opened, copies(sight->unseen, all.ransoms));
    return all;
}

// Without the run that an opening needs, melds count as 10 points short at best.
static int toward_opening(const Outlook *it, int value, int run) {
    return run || !it->sight->rules.needs_run ? value : MIN(value, it->needed - 10);
}

static void look(Outlook *it, const Sight *sight, const Packing *packing, const Table *table, int opened) {
    it->sight = sight, it->packing = packing, it->opened = opened, it->needed = table->needed;
    it->places = describe_table(&it->shared, sight, table, opened);
    int most = 0;
    for (int at = 0; at < packing->pack_count; at++) {
        const Pack *pack = &packing->packs[at];
        most = MAX(most, pack->size);
        it->order[at] = 256 * pack->size + (opened ? cost_of(cards_in(packing, pack)) : pack->value);
    }
    it->hope_count = 0;
    for (int at = 0; at < packing->pack_count; at++) {
        const Pack *pack = &packing->packs[at];
        for (int each = 0; pack->size + 5 >= most && each < packing->wish_count; each++) {
            const Piece *wish = &packing->wishes[each];
            int size = pack->size + wish->size;
            if (size + 1 < most || pack->full & wish->cards || pack->ends & wish->end) continue;
            if (it->hope_count == MOST_PACKS * 64) return;
            Mask full = pack->full | (wish->cards & (~packing->hand.two | pack->used));
            int value = toward_opening(it, pack->value + wish->value, pack->run | wish->run);
            it->hopes[it->hope_count++] = (Hope){full, wish->wish, size, value};
        }
    }
}

static void describe_loose(Inputs *to, const Outlook *it, Cards kept, Cards loose) {
    int opened = it->opened;
    put(to, IN_LOOSE, opened, size_of(loose));
    put(to, IN_LOOSE_COST, opened, cost_of(loose) / 2);
    EACH(card, loose.one & ~WILD) {
        Mask bit = BIT(card);
        put(to, IN_PAIRS, 13 * opened + card % 13, copies(it->sight->unseen, thirds(card, loose.one)));
        put(to, IN_PROMISE, 2 * opened + (COST[card] > 6), ways(it->sight, card) / 4);
        if (kept.two & bit) put(to, IN_TWIN, opened, 0);
        if ((it->places.near | it->places.fits) & bit)
            put(to, IN_PLACE, opened, !!(it->places.fits & bit) + !!(it->places.ransoms & bit));
    }
}

static void describe_throw(Inputs *to, const Outlook *it, int card) {
    const Seat *next = it->sight->others;
    Mask bit = BIT(card), completing = thirds(card, next->known.one);
    int stage = stage_of(next);
    put(to, IN_RANK, 0, card == JOKER ? 13 : (card + 12) % 13);
    put(to, IN_FEEDS_TABLE, stage, card == JOKER ? 2 : !!(it->places.fits & bit) + !!(it->places.ransoms & bit));
    put(to, IN_FEEDS_UNSEEN, stage, ways(it->sight, card) / 2);
    put(to, IN_FEEDS_HALF_KNOWN, 0, copies(it->sight->unseen, completing));
    put(to, IN_FEEDS_KNOWN, 0, !!(completing & next->known.one));
    for (int copy = 0; copy < 2; copy++) {
        Mask shunned = copy ? next->left : next->thrown;
        put(to, IN_SAME, copy, !!(shunned & bit));
        put(to, IN_SAME_RANK, copy, card == JOKER ? 0 : COUNT(shunned & ~bit & ACES << card % 13));
        put(to, IN_SAME_SUIT, copy, COUNT(shunned & NEIGHBOURS[card]));
    }
}

// The seat after it has thrown `card`; with -1, as it is about to draw from the stock.
static void describe(Inputs *to, const Outlook *it, int card) {
    const Packing *packing = it->packing;
    Mask bit = card < 0 ? 0 : BIT(card), melding[4] = {0}, finishing = 0, raising[3] = {0};
    Cards kept = without(packing->hand, bit);
    int opened = it->opened, held = size_of(kept), best = 0, value = 0;
    for (int at = 1; at < packing->pack_count; at++) {
        const Pack *pack = &packing->packs[at];
        if (pack->full & bit) continue;
        if (it->order[at] > it->order[best]) best = at;
        value = MAX(value, toward_opening(it, pack->value, pack->run));
    }
    const Pack *pack = &packing->packs[best];
    for (const Hope *hope = it->hopes; hope < it->hopes + it->hope_count; hope++) {
        if (hope->full & bit) continue;
        if (hope->size >= pack->size) melding[MIN(hope->size - pack->size, 3)] |= hope->wish;
        if (hope->size + 1 >= held) finishing |= hope->wish;
        if (hope->value >= it->needed) raising[0] |= hope->wish;
        if (hope->value >= value + 15) raising[1] |= hope->wish;
        if (hope->value >= value + 27) raising[2] |= hope->wish;
    }
    *to = it->shared;
    if (opened) put(to, IN_HELD, 0, held);
    else {
        put(to, IN_SHORT, 0, (MAX(0, it->needed - value) + 1) / 2);
        for (int at = 0; at < 3; at++) put(to, IN_RAISING, at, outs(it->sight, raising[at]));
    }
    put(to, IN_COST, opened, cost_of(kept) / 3);
    put(to, IN_JOKERS, opened, copies(kept, WILD));
    Mask helping = 0;
    for (int gain = 3; gain >= 0; gain--)
        put(to, IN_MELDING, 4 * opened + gain, outs(it->sight, helping |= melding[gain]));
    put(to, IN_FINISHING, opened, outs(it->sight, finishing));
    describe_loose(to, it, kept, minus(kept, cards_in(packing, pack)));
    if (card < 0) put(to, IN_DRAWS, 0, 0);
    else describe_throw(to, it, card);
}
