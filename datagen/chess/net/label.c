/* label TEACHER COUNT SEED > SAMPLES

   Plays quick games, in which each move is the teacher's pick of a few, and writes some of the
   quiet positions that it weighed. Many poor games teach a small net more than a few good ones. */
#include "teacher.h"

enum { KEPT = 3, LOPSIDED = 1100, LARGEST = 2000, AIMLESS = 20, MOST_MOVES = 256 };
static long written;

static void store(const Board *board, int value) {
    Sample sample = {.value = value};
    int count = 0;
    sample.taken = board->turn ? __builtin_bswap64(occupied(board)) : occupied(board);
    EACH(square, sample.taken) {
        sample.pieces[count / 2] |= (board->squares[square ^ 56 * board->turn] ^ BLACK * board->turn) << 4 * (count % 2);
        count++;
    }
    written += fwrite(&sample, sizeof sample, 1, stdout);
}

/* Plays on while a capture wins material or a king is in check. Returns 0 if that does not end. */
static int settle(Board *board) {
    for (int ply = 0; ply < 12; ply++) {
        Move moves[MOST_MOVES];
        Board child, next;
        int checked = in_check(board, board->turn), least = checked ? -WORTH[KING] : 0, best = least;
        for (int at = list_moves(board, checked ? ~0ull : board->sides[!board->turn], moves); at--;) {
            int won = gain(board, moves[at]);
            if (won > best && play(board, moves[at], &child)) best = won, next = child;
        }
        if (best == least) return !checked;
        *board = next;
    }
    return 0;
}

/* Weighs about `tries` moves that keep the material, and plays the best. A lead past `enough` is given
   back, so that games stay open. Returns 0 at the game's end. */
static int play_on(Board *board, int tries, int enough) {
    Move moves[MOST_MOVES];
    Board child, next;
    int best = -LARGEST, weighed = 0, count = list_moves(board, ~0ull, moves);
    while (count) {
        int at = below(count);
        Move move = moves[at];
        moves[at] = moves[--count];
        int urgent = castles(board, move) || (board->squares[move.target] && gain(board, move) > 0);
        if ((weighed >= tries && !urgent) || !play(board, move, &child)) continue;
        Board leaf = child;
        if (!settle(&leaf)) continue;
        int sign = leaf.turn == board->turn ? 1 : -1, loses = sign * leaf.lead < board->lead;
        if (loses && best > -LARGEST && below(5)) continue; /* a search meets bad moves too */
        int worth = taught(&leaf), liking = -abs(sign * worth - enough);
        /* The further from level, the fewer are kept. */
        if (below(tries + 1) < KEPT && abs(worth) < 200 + (int)below(1 + below(LARGEST))) store(&leaf, worth);
        weighed += !loses || !below(4);
        if (liking > best) best = liking, next = child;
    }
    if (best == -LARGEST) return 0;
    *board = next;
    return best > -LOPSIDED && board->quiet < AIMLESS && __builtin_popcountll(occupied(board)) > 3;
}

int main(int count, char **arguments) {
    if (count != 4 || !read_teacher(arguments[1])) return 2;
    seed = atoi(arguments[3]);
    make_tables();
    while (written < atol(arguments[2])) {
        Board board = start();
        int tries = 6 + below(8), enough = 80 + below(1 + below(700));
        for (int plies = 50 + below(130); plies && play_on(&board, tries, enough); plies--) {}
    }
}
