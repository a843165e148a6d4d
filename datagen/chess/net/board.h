/* Enough of chess to play quick games: no en passant, and a pawn always queens. */
#include "sample.h"

typedef uint64_t Bits; /* one for each square, a1 first */
typedef struct {
    Bits sides[2], kinds[KING + 1], rights; /* rights are the corners that may castle */
    uint8_t squares[64];
    int turn, quiet, lead; /* plies without a capture or a pawn's move; material, for the side to move */
} Board;
typedef struct {
    uint8_t origin, target;
} Move;

#define BIT(square) ((Bits)1 << (square))
#define EACH(square, bits) \
    for (Bits square##_left = (bits), square; square##_left && (square = __builtin_ctzll(square##_left), 1); square##_left &= square##_left - 1)

static const int WORTH[] = {0, 1, 3, 3, 5, 9, 99};
static Bits rays[8][64], hops[BLACK + KING + 1][64];

static void make_tables(void) {
    /* Slanted, then straight; in each four, two that lead up the squares' numbers and two down. */
    static const int STEPS[8][2] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int from = 0; from < 64; from++)
        for (int to = 0; to < 64; to++) {
            int files = to % 8 - from % 8, ranks = to / 8 - from / 8, far = distance(from, to);
            for (int way = 0; far && way < 8; way++)
                if (files == far * STEPS[way][0] && ranks == far * STEPS[way][1]) rays[way][from] |= BIT(to);
            if (abs(files * ranks) == 2) hops[KNIGHT][from] |= BIT(to);
            if (abs(files * ranks) == 1) hops[PAWN + BLACK * (ranks < 0)][from] |= BIT(to);
            if (far == 1) hops[KING][from] |= BIT(to);
        }
}

static Bits slides(int square, int first_way, Bits taken) {
    Bits found = 0;
    for (int way = first_way; way < first_way + 4; way++) {
        Bits blockers = rays[way][square] & taken;
        found |= rays[way][square] ^ rays[way][way & 2 ? 63 - __builtin_clzll(blockers | 1) : __builtin_ctzll(blockers | BIT(63))];
    }
    return found;
}

static Bits attacks(int piece, int square, Bits taken) {
    int kind = piece & 7;
    if (kind < BISHOP || kind == KING) return hops[kind == PAWN ? piece : kind][square];
    return (kind != ROOK ? slides(square, 0, taken) : 0) | (kind != BISHOP ? slides(square, 4, taken) : 0);
}

static Bits occupied(const Board *board) { return board->sides[0] | board->sides[1]; }
static int king_of(const Board *board, int side) { return __builtin_ctzll(board->kinds[KING] & board->sides[side]); }

static Bits attackers(const Board *board, int square, int side, Bits taken) {
    const Bits *kinds = board->kinds;
    return board->sides[side] & taken &
           ((hops[PAWN + BLACK * !side][square] & kinds[PAWN]) | (hops[KNIGHT][square] & kinds[KNIGHT]) |
            (hops[KING][square] & kinds[KING]) | (slides(square, 0, taken) & (kinds[BISHOP] | kinds[QUEEN])) |
            (slides(square, 4, taken) & (kinds[ROOK] | kinds[QUEEN])));
}

static int in_check(const Board *board, int side) { return !!attackers(board, king_of(board, side), !side, occupied(board)); }

static void put(Board *board, int square, int piece) {
    int was = board->squares[square];
    if (was) board->sides[was >> 3] ^= BIT(square), board->kinds[was & 7] ^= BIT(square);
    if (piece) board->sides[piece >> 3] ^= BIT(square), board->kinds[piece & 7] ^= BIT(square);
    board->squares[square] = piece;
}

static Board start(void) {
    static const int BACK[] = {ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK};
    Board board = {.rights = BIT(0) | BIT(7) | BIT(56) | BIT(63)};
    for (int side = 0; side < 2; side++)
        for (int file = 0; file < 8; file++) {
            put(&board, file ^ 56 * side, BACK[file] + BLACK * side);
            put(&board, (8 + file) ^ 56 * side, PAWN + BLACK * side);
        }
    return board;
}

static int castles(const Board *board, Move move) {
    return (board->squares[move.origin] & 7) == KING && abs(move.target - move.origin) == 2;
}

/* Returns whether the move was legal. */
static int play(const Board *board, Move move, Board *child) {
    int piece = board->squares[move.origin], kind = piece & 7, taken = board->squares[move.target] & 7;
    int queens = kind == PAWN && (move.target < 8 || move.target >= 56);
    *child = *board;
    put(child, move.origin, 0);
    put(child, move.target, queens ? piece + QUEEN - PAWN : piece);
    if (castles(board, move)) {
        put(child, move.target > move.origin ? move.origin + 3 : move.origin - 4, 0);
        put(child, (move.origin + move.target) / 2, piece + ROOK - KING);
    }
    child->rights &= ~(BIT(move.origin) | BIT(move.target) | (kind == KING ? 255ull << 56 * board->turn : 0));
    child->quiet = kind == PAWN || taken ? 0 : board->quiet + 1;
    child->lead = -(board->lead + WORTH[taken] + queens * (WORTH[QUEEN] - 1));
    child->turn ^= 1;
    return !in_check(child, board->turn);
}

/* The moves to the `wanted` squares, legal or not. Returns their count. */
static int list_moves(const Board *board, Bits wanted, Move *moves) {
    int side = board->turn, count = 0, step = side ? -8 : 8;
    Bits taken = occupied(board);
    EACH(origin, board->sides[side]) {
        int piece = board->squares[origin];
        Bits targets = attacks(piece, origin, taken) & ~board->sides[side];
        if ((piece & 7) == PAWN) {
            Bits ahead = BIT(origin + step) & ~taken;
            targets = (targets & taken) | ahead;
            if (ahead && (origin ^ 56 * side) < 16) targets |= BIT(origin + 2 * step) & ~taken;
        } else if ((piece & 7) == KING && wanted & ~taken)
            EACH(corner, board->rights & board->sides[side]) {
                int way = corner > origin ? 1 : -1;
                if (slides(origin, 4, taken) & BIT(corner) && !in_check(board, side) && !attackers(board, origin + way, !side, taken))
                    targets |= BIT(origin + 2 * way);
            }
        EACH(target, targets & wanted) moves[count++] = (Move){origin, target};
    }
    return count;
}

/* What `side` wins by taking on a square where `worth` stands, if it pays to. */
static int retaken(const Board *board, int square, int side, int worth, Bits taken) {
    Bits takers = attackers(board, square, side, taken);
    for (int kind = PAWN; takers && kind <= KING; kind++)
        EACH(origin, takers & board->kinds[kind]) {
            int won = worth - retaken(board, square, !side, WORTH[kind], taken ^ BIT(origin));
            return won > 0 ? won : 0;
        }
    return 0;
}

/* The material that a move wins, once both sides have taken on its square. */
static int gain(const Board *board, Move move) {
    int worth = WORTH[board->squares[move.origin] & 7];
    return WORTH[board->squares[move.target] & 7] -
           retaken(board, move.target, !board->turn, worth, occupied(board) ^ BIT(move.origin));
}
