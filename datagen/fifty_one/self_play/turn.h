// The best rest of a turn by the net. It mirrors turn.py of level 6.

enum { PLAYS_ON, OUT, HAND };
typedef struct { Cards hand; Table table; int opened, swaps; } Spot;
typedef struct { float value; int thrown, way; Spot spot; Inputs inputs; } Ending;

static uint64_t seed = 1;
static uint32_t below(uint32_t bound) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return (seed >> 32) * bound >> 32;
}
static float blur;  // the most by which this turn misjudges a lay, so that others get tried
static float noise(float most) { return most ? most * below(1000) / 1000 : 0; }

static Outlook outlook;

static void weigh_throws(Ending *best, const Sight *sight, const Spot *spot, const Packing *packing, Mask banned) {
    Mask cards = spot->hand.one & ~banned ? spot->hand.one & ~banned : spot->hand.one;
    float bias = noise(blur);
    Inputs inputs;
    look(&outlook, sight, packing, &spot->table, spot->opened);
    EACH(card, cards == WILD ? cards : cards & ~WILD) {
        describe(&inputs, &outlook, card);
        float value = value_of(&inputs) + bias + noise(blur / 3);
        if (value > best->value) *best = (Ending){value, card, PLAYS_ON, *spot, inputs};
    }
}

static void go_out(Ending *best, const Sight *sight, const Spot *spot, int way) {
    *best = (Ending){1e9, LOWEST(spot->hand.one), way, *spot};
    describe_table(&best->inputs, sight, &(Table){.needed = 51}, 1);
    put(&best->inputs, IN_OUT, 0, way == HAND);
}

// The packs that are worth weighing: the largest, those that spare a joker, and the smallest.
static int choose_lays(int *chosen, const Sight *sight, const Spot *spot, const Packing *it) {
    int held = size_of(spot->hand), appeal[MOST_PACKS], largest = -1, smallest = -1, count = 0;
    for (int at = 0; at < it->pack_count; at++) {
        const Pack *pack = &it->packs[at];
        int whole = sight->rules.strict && pack->size == DEALT;
        int opens = (whole || pack->value >= spot->table.needed) && (pack->run || !sight->rules.needs_run);
        appeal[at] = -1;
        if (!pack->size || pack->size >= held || !(spot->opened || opens)) continue;
        Cards cards = cards_in(it, pack);
        appeal[at] = 2000 + 200 * pack->size + cost_of(cards) - 500 * copies(cards, WILD);
        if (largest < 0 || pack->size > it->packs[largest].size ||
            (pack->size == it->packs[largest].size && appeal[at] > appeal[largest])) largest = at;
        if (smallest < 0 || pack->size < it->packs[smallest].size ||
            (pack->size == it->packs[smallest].size && appeal[at] > appeal[smallest])) smallest = at;
    }
    if (largest < 0) return 0;
    chosen[count++] = largest;
    for (int round = 0; round < (sight->eager ? 1 : 4); round++) {
        int top = 0;
        for (int at = 1; at < it->pack_count; at++)
            if (appeal[at] > appeal[top]) top = at;
        if (appeal[top] < 0) break;
        appeal[top] = -1;
        if (top != largest) chosen[count++] = top;
    }
    if (!sight->eager && smallest != largest && appeal[smallest] >= 0) chosen[count++] = smallest;
    return count;
}

static void finish_turn(Ending *best, const Sight *sight, Spot spot, Mask banned, Mask owed, int may_lay) {
    static Packing packings[2], rest;
    int strict = sight->rules.strict, chosen[6];
    Packing *packing = &packings[spot.opened];
    if (spot.opened) spot.swaps += swap_jokers(&spot.hand, &spot.table, owed, strict);
    if (size_of(spot.hand) == 1) return go_out(best, sight, &spot, OUT);
    pack_hand(packing, spot.hand, &spot.table, spot.opened, strict, owed);
    int count = may_lay ? choose_lays(chosen, sight, &spot, packing) : 0, may_hold = !owed;
    for (int at = 0; at < count && !best->way; at++) {
        const Pack *pack = &packing->packs[chosen[at]];
        Spot after = spot;
        lay(packing, pack, &after.hand, &after.table, strict);
        after.opened = 1;
        if (!spot.opened && sight->rules.rising) after.table.needed = MAX(after.table.needed, pack->value + 1);
        if (sight->eager && !(spot.opened && pack->used & WILD)) may_hold = 0;
        if (size_of(after.hand) == 1) go_out(best, sight, &after, strict && !spot.opened ? HAND : OUT);
        else if (strict && !spot.opened) finish_turn(best, sight, after, 0, 0, 1);
        else {
            pack_hand(&rest, after.hand, &after.table, 1, strict, 0);
            weigh_throws(best, sight, &after, &rest, banned);
        }
    }
    if (may_hold && !best->way) weigh_throws(best, sight, &spot, packing, banned);
}

static void describe_draw(Inputs *to, const Sight *sight, const Spot *spot) {
    static Packing packing;
    pack_hand(&packing, spot->hand, &spot->table, spot->opened, sight->rules.strict, 0);
    look(&outlook, sight, &packing, &spot->table, spot->opened);
    describe(to, &outlook, -1);
}
