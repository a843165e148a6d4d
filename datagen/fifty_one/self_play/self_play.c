// Rounds of 51 between copies of the net, which learns from them by TD(lambda).
#include "cards.h"
#include "packs.h"
#include "net.h"
#include "describe.h"
#include "turn.h"

enum { MEMORY = 1 << 17, BATCH = 512, REUSE = 2, MOST_STEPS = 1024 };
typedef struct { Inputs inputs; float target[OUTPUTS]; } Example;
typedef struct {
    Rules rules;
    Table table;
    Cards hands[4], hidden;  // `hidden`: in the stock, or in a hand unknown to the others
    Seat seats[4];
    int eager[4], stock[106], pile[106], stock_count, pile_count, emptied, idle;
} Round;

static Example memory[MEMORY];
static long remembered, studied;
static Inputs steps[4][MOST_STEPS];
static int step_count[4];

static void shuffle(int *cards, int count) {
    for (int last = count - 1; last > 0; last--) {
        int other = below(last + 1), card = cards[last];
        cards[last] = cards[other], cards[other] = card;
    }
}

static Sight sight_of(const Round *it, int seat) {
    Cards secret = minus(it->hands[seat], it->seats[seat].known);
    Sight sight = {it->rules, minus(it->hidden, secret), it->pile_count / it->rules.seats, it->emptied, it->eager[seat]};
    for (int step = 1; step < it->rules.seats; step++)
        sight.others[step - 1] = it->seats[(seat + step) % it->rules.seats];
    return sight;
}

static void reshuffle(Round *it) {
    it->stock_count = it->pile_count - 1;
    for (int at = 0; at < it->stock_count; at++)
        it->hidden = with(it->hidden, BIT(it->stock[at] = it->pile[at]));
    shuffle(it->stock, it->stock_count);
    it->pile[0] = it->pile[it->stock_count], it->pile_count = 1;
}

static void show(Round *it, Seat *seat, Mask cards) {
    it->hidden = without(it->hidden, cards & ~seat->known.one);
    seat->known = without(seat->known, cards);
}

// Takes the discard, if that is better than a draw.
static int try_take(Round *it, int turn, const Spot *spot, Ending *ending) {
    Sight sight = sight_of(it, turn);
    Inputs *drawing = &steps[turn][step_count[turn]];
    describe_draw(drawing, &sight, spot);
    if (it->pile_count) {
        Mask top = BIT(it->pile[it->pile_count - 1]);
        Spot took = *spot;
        took.hand = with(took.hand, top);
        finish_turn(ending, &sight, took, it->rules.strict ? 0 : top, it->rules.strict ? top : 0, 1);
        Seat *seat = &it->seats[turn];
        if (ending->value > value_of(drawing) + noise(blur)) {
            it->hands[turn] = took.hand, seat->known = with(seat->known, top);
            it->pile_count--, it->idle++, seat->takes++;
            return 1;
        }
        seat->left |= top;
    }
    step_count[turn]++;
    return 0;
}

static int play_turn(Round *it, int turn, int only_throws) {
    Seat *seat = &it->seats[turn];
    Spot spot = {it->hands[turn], it->table, seat->opened, 0};
    Ending ending = {.value = -1e9};
    spot.table.touched = 0;
    blur = below(25) ? 0 : 0.3f;
    if (!it->stock_count) reshuffle(it);
    if (only_throws || !try_take(it, turn, &spot, &ending)) {
        spot.hand = it->hands[turn] = with(spot.hand, BIT(it->stock[--it->stock_count]));
        it->emptied += !it->stock_count, it->idle = 0;
        Sight sight = sight_of(it, turn);
        ending = (Ending){.value = -1e9};
        finish_turn(&ending, &sight, spot, 0, 0, !only_throws);
    }
    steps[turn][step_count[turn]++] = ending.inputs;
    for (int at = 0; at < ending.spot.swaps; at++)
        it->hands[turn] = with(it->hands[turn], WILD), seat->known = with(seat->known, WILD);
    Cards kept = without(ending.spot.hand, BIT(ending.thrown)), shown = minus(it->hands[turn], kept);
    show(it, seat, shown.one), show(it, seat, shown.two);
    int laid = size_of(shown) > 1;
    if (laid) it->idle = 0;
    seat->open_for += seat->opened, seat->opened = ending.spot.opened;
    seat->quiet_for = laid ? 0 : seat->quiet_for + 1;
    seat->held = size_of(kept), seat->thrown |= BIT(ending.thrown), seat->last_cost = COST[ending.thrown];
    it->hands[turn] = kept, it->table = ending.spot.table, it->pile[it->pile_count++] = ending.thrown;
    return ending.way;
}

// What the others are charged, on average, less the seat's own charge. Partners add theirs up.
static float margin(const Round *it, int seat, int winner, int way) {
    float sum = 0;
    for (int each = 0; each < it->rules.seats; each++) {
        int charge = cost_of(it->hands[each]);
        if (it->rules.strict && !it->seats[each].opened) charge = 100;
        if (it->rules.strict && way && each == winner) charge = -30;
        if (it->rules.partners && way && each == (winner ^ 2)) charge = 0;
        if (way == HAND) charge *= 2;
        if (it->rules.partners) sum += each % 2 == seat % 2 ? -charge : charge;
        else sum += each == seat ? -charge : (float)charge / (it->rules.seats - 1);
    }
    return sum;
}

static void remember(int seat, float result, float lambda) {
    float target[OUTPUTS] = {result};
    for (int k = 0; k < RAMPS; k++) target[1 + k] = fminf(0.5f, fmaxf(-0.5f, result - (k - RAMPS / 2)));
    for (int at = step_count[seat] - 1; at >= 0; at--) {
        Example *example = &memory[remembered++ % MEMORY];
        Layers layers;
        example->inputs = steps[seat][at];
        memcpy(example->target, target, sizeof target);
        forward(&example->inputs, &layers, OUTPUTS);
        for (int k = 0; k < OUTPUTS; k++) target[k] = lambda * target[k] + (1 - lambda) * layers.out[k];
    }
}

static Round dealt(int strict) {
    Round it = {.rules = {2, strict}, .table.needed = 51, .hidden = {BIT(FACES) - 1, BIT(FACES) - 1}};
    if (below(100) < (strict ? 55 : 16)) it.rules.seats = 3 + below(2);
    if (strict) {
        if (it.rules.seats > 2 && below(5) < 2) it.rules.seats = 4, it.rules.partners = 1;
        it.rules.needs_run = !it.rules.partners && below(3) == 0;
        it.rules.rising = below(6) == 0;
        if (below(6) == 0) it.table.needed = 71;
    }
    for (; it.stock_count < 2 * FACES; it.stock_count++) it.stock[it.stock_count] = it.stock_count / 2;
    shuffle(it.stock, it.stock_count);
    for (int seat = 0; seat < it.rules.seats; seat++) {
        for (; it.seats[seat].held < DEALT; it.seats[seat].held++)
            it.hands[seat] = with(it.hands[seat], BIT(it.stock[--it.stock_count]));
        step_count[seat] = 0;
    }
    return it;
}

// Plays and learns. One side weighs every lay, unless `all_eager`. The others mostly lay at once,
// as people do. `report` gets the turns of a round, that side's margin, and the squared error.
void train(int strict, float unit, int rounds, float rate, float lambda, int all_eager, double *report) {
    double error = 0, examples = 1, against_eager = 1;
    report[0] = report[1] = 0;
    for (int number = 0; number < rounds; number++) {
        Round it = dealt(strict);
        int seats = it.rules.seats, free = below(seats), eager = below(4) > 0, turn = 0, way = 0, turns = 0;
        for (int seat = 0; seat < seats; seat++)
            it.eager[seat] = all_eager || (eager && seat != free && !(it.rules.partners && seat == (free ^ 2)));
        for (;; turn = (turn + 1) % seats) {
            way = play_turn(&it, turn, strict && !turns);
            if (++turns >= MOST_STEPS - 2 || way || it.emptied >= 3 || it.idle >= 5 * seats) break;
        }
        for (int seat = 0; seat < seats; seat++) remember(seat, margin(&it, seat, turn, way) / unit, lambda);
        report[0] += (double)turns / rounds;
        if (eager) report[1] += margin(&it, free, turn, way), against_eager++;
        for (; studied + BATCH <= REUSE * remembered; studied += BATCH, examples += BATCH) {
            for (int at = 0; at < BATCH; at++) {
                const Example *example = &memory[below(MIN(remembered, MEMORY))];
                error += backward(&example->inputs, example->target);
            }
            descend(rate);
        }
    }
    report[1] /= against_eager, report[2] = error / examples;
}

void prepare(uint64_t first_seed) {
    seed = first_seed;
    prepare_cards();
    sum_steps();
}

// The rows of one position, so that a test can compare them with level 6's.
int rows_of(const Sight *sight, const Spot *spot, int card, uint16_t *found) {
    static Packing packing;
    Inputs inputs;
    pack_hand(&packing, spot->hand, &spot->table, spot->opened, sight->rules.strict, 0);
    look(&outlook, sight, &packing, &spot->table, spot->opened);
    describe(&inputs, &outlook, card);
    memcpy(found, inputs.rows, sizeof inputs.rows);
    return inputs.count;
}
