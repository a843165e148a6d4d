// What a hand can lay now, and with one more card. It mirrors packs.py of level 6.

enum { NEW = -1, ANYWHERE = -2, MOST_PACKS = 200, MOST_PIECES = 600, SLOTS = 512 };

// A new meld, or cards added to meld `number`. With a `wish`, it lacks that card.
typedef struct { Mask cards, wish, end; int size, value, run, number; Meld meld; } Piece;
typedef struct {
    Mask used, full, ends;  // `full`: the faces of which no copy is left
    int size, value, run, melds, count;
    uint16_t pieces[DEALT + 1];
} Pack;
typedef struct {
    Cards hand;
    int piece_count, wish_count, pack_count;
    Piece pieces[MOST_PIECES], wishes[MOST_PIECES];
    Pack packs[MOST_PACKS];
} Packing;

static void keep(Packing *it, Piece piece) {
    piece.size = COUNT(piece.cards);
    if (piece.wish) it->wishes[it->wish_count++] = piece;
    else it->pieces[it->piece_count++] = piece;
}

static Meld with_joker_for(Meld meld, int card) {
    if (meld.suit == SET) return (Meld){SET, meld.low, meld.high & ~(1 << card / 13), 1};
    int rank = card % 13 + 1;
    meld.wild = 1 << (rank < meld.low ? 14 : rank);
    return meld;
}

// The pieces that come of one meld of natural cards, `whole`.
static void try_meld(Packing *it, Mask whole, int value, Meld meld) {
    Mask held = it->hand.one, gaps = whole & ~held;
    int size = COUNT(whole), run = meld.suit != SET, missing = COUNT(gaps);
    if (!missing) keep(it, (Piece){whole, 0, 0, 0, value, run, NEW, meld});
    if (missing == 1 || (!missing && size == 3))
        EACH(card, missing ? gaps : whole) {
            Mask rest = whole ^ BIT(card);
            if (size <= 5) keep(it, (Piece){rest, BIT(card), 0, 0, value, run, NEW, meld});
            if (held & WILD)
                keep(it, (Piece){rest | WILD, 0, 0, 0, value, run, NEW, with_joker_for(meld, card)});
        }
    if (missing == 2 && held & WILD && size <= 5)
        keep(it, (Piece){(whole & held) | WILD, gaps, 0, 0, value, run, NEW, meld});
}

static void find_melds(Packing *it, int strict) {
    Mask held = it->hand.one;
    int most_gaps = held & WILD ? 2 : 1;
    for (int suit = 0; suit < 4; suit++)
        for (int low = 1; low <= 12; low++) {
            Mask whole = 0;
            int value = 0;
            for (int high = low; high <= MIN(14, low + 12); high++) {
                whole |= BIT(face(suit, high));
                value += high == 1 && !strict ? 1 : worth(high);
                if (COUNT(whole & ~held) > most_gaps) break;
                if (high - low >= 2) try_meld(it, whole, value, (Meld){suit, low, high, 0});
            }
        }
    static const int SUITS[] = {7, 11, 13, 14, 15};
    for (int rank = 1; rank <= 13; rank++) {
        if (COUNT(held & ACES << (rank - 1)) + most_gaps < 3) continue;
        for (int at = 0; at < 5; at++) {
            Mask whole = lacking((Meld){SET, rank, 15 ^ SUITS[at], 0});
            try_meld(it, whole, COUNT(whole) * worth(rank), (Meld){SET, rank, SUITS[at], 0});
        }
    }
}

// Up to three cards on one end of a run. A joker only bridges a gap.
static void extend(Packing *it, Piece piece, int end, int steps, int may_bridge) {
    int rank = beyond(piece.meld, end, 1);
    if (!rank || steps == 3) return;
    Mask card = BIT(face(piece.meld.suit, rank));
    *(end ? &piece.meld.high : &piece.meld.low) = rank;
    Piece grown = piece;
    if (it->hand.one & card) {
        grown.cards |= card;
        keep(it, grown);
        extend(it, grown, end, steps + 1, may_bridge);
        return;
    }
    if (!piece.wish) {
        grown.wish = card;
        keep(it, grown);
        extend(it, grown, end, steps + 1, may_bridge);
    }
    if (may_bridge) {
        piece.cards |= WILD;
        piece.meld.wild |= 1 << rank;
        extend(it, piece, end, steps + 1, 0);
    }
}

static void find_additions(Packing *it, const Table *table, int strict) {
    int jokers = copies(it->hand, WILD);
    for (int number = 0; number < table->count; number++) {
        Meld meld = table->melds[number];
        int takes = takes_joker(meld, strict);
        if (meld.suit != SET)
            for (int end = 0; end < 2; end++) {
                Piece empty = {0, 0, BIT(2 * number + end), 0, 0, 0, number, meld};
                extend(it, empty, end, 0, takes && jokers);
            }
        else if (length(meld) == 3)
            EACH(card, lacking(meld)) {
                Mask held = it->hand.one & BIT(card);
                Meld longer = {SET, meld.low, meld.high | 1 << card / 13, meld.wild};
                keep(it, (Piece){held, BIT(card) ^ held, BIT(2 * number), 0, 0, 0, number, longer});
            }
    }
}

static void repeat_twins(Packing *it) {
    for (int at = 0, count = it->piece_count; at < count; at++)
        if (it->pieces[at].number == NEW && !(it->pieces[at].cards & ~it->hand.two))
            keep(it, it->pieces[at]);
}

static void find_spare_jokers(Packing *it, const Table *table, int strict) {
    int room = 0;
    for (int number = 0; number < table->count; number++)
        room += takes_joker(table->melds[number], strict);
    for (int at = 0; at < MIN(room, copies(it->hand, WILD)); at++)
        keep(it, (Piece){.cards = WILD, .number = ANYWHERE});
}

static void offer(Packing *it, int16_t *slots, const Pack *from, int at, int opened) {
    const Piece *piece = &it->pieces[at];
    Pack pack = *from;
    pack.full |= piece->cards & (~it->hand.two | pack.used);
    pack.used |= piece->cards;
    pack.ends |= piece->end;
    pack.size += piece->size;
    pack.melds += piece->number == NEW;
    if (!opened) pack.value += piece->value, pack.run |= piece->run;
    pack.pieces[pack.count++] = at;
    Mask mixed = pack.used + 3 * pack.full + 7919 * pack.ends + pack.run;
    for (int slot = mixed * 0x9E3779B97F4A7C15 >> 55;; slot = (slot + 1) % SLOTS) {
        if (!slots[slot]) {
            if (it->pack_count < MOST_PACKS) it->packs[it->pack_count++] = pack, slots[slot] = it->pack_count;
            return;
        }
        Pack *rival = &it->packs[slots[slot] - 1];
        if (rival->used == pack.used && rival->full == pack.full && rival->ends == pack.ends &&
            rival->run == pack.run) {
            if (8 * pack.value - pack.melds > 8 * rival->value - rival->melds) *rival = pack;
            return;
        }
    }
}

// Every way to lay pieces together. With `owed`, only those with that card in a new meld.
static void find_packs(Packing *it, int opened, Mask owed) {
    int16_t slots[SLOTS] = {0};
    Pack empty = {0};
    it->pack_count = 0;
    if (!owed) it->packs[it->pack_count++] = empty;
    for (int at = 0; owed && at < it->piece_count; at++)
        if (it->pieces[at].number == NEW && it->pieces[at].cards & owed)
            offer(it, slots, &empty, at, opened);
    for (int at = 0; at < it->piece_count; at++) {
        const Piece *piece = &it->pieces[at];
        for (int each = 0, count = it->pack_count; each < count; each++) {
            const Pack *pack = &it->packs[each];
            if (!(pack->full & piece->cards) && !(pack->ends & piece->end))
                offer(it, slots, pack, at, opened);
        }
    }
}

static void pack_hand(Packing *it, Cards hand, const Table *table, int opened, int strict, Mask owed) {
    it->hand = hand;
    it->piece_count = it->wish_count = 0;
    find_melds(it, strict);
    if (opened) find_additions(it, table, strict);
    repeat_twins(it);
    if (opened) find_spare_jokers(it, table, strict);
    find_packs(it, opened, owed);
}

static Cards cards_in(const Packing *it, const Pack *pack) {
    return (Cards){pack->used, pack->full & it->hand.two};
}

// Lays a pack. A joker that finds no room stays in the hand.
static void lay(const Packing *it, const Pack *pack, Cards *hand, Table *table, int strict) {
    for (int at = 0; at < pack->count; at++) {
        const Piece *piece = &it->pieces[pack->pieces[at]];
        int number = piece->number;
        Meld meld = piece->meld;
        if (number == NEW) number = table->count++;
        else if (number == ANYWHERE) {
            for (number = 0; number < table->count; number++)
                if (takes_joker(table->melds[number], strict)) break;
            if (number == table->count) continue;
            meld = table->melds[number];
            if (meld.suit == SET) meld.wild = 1;
            else meld.wild |= 1 << (meld.high < 14 ? ++meld.high : --meld.low);
        } else if (meld.suit != SET) {
            Meld old = table->melds[number];
            meld.low = MIN(meld.low, old.low), meld.high = MAX(meld.high, old.high);
            meld.wild |= old.wild;
        }
        table->melds[number] = meld;
        table->touched |= 1 << number;
        *hand = without(*hand, piece->cards);
    }
}
