/* Values a position with the net that Stockfish 15.1 writes out on `export_net FILE`.
   Asking the program itself is far slower, as it answers only with a search. */
#include <stdio.h>
#include <string.h>

#include "board.h"

enum { WIDE = 1024, INPUTS = 32 * 11 * 64, STAGES = 8, SECOND = 16, THIRD = 32 };
static const float HUNDREDTHS = 0.33f; /* of Stockfish's reported pawn, in a step of its net */

static struct {
    int16_t biases[WIDE], weights[INPUTS][WIDE];
    int32_t direct[INPUTS][STAGES];
} __attribute__((aligned(64))) first;

/* The later layers, by the number of pieces. */
static struct {
    int32_t checksum, second_biases[SECOND];
    int8_t second[SECOND][WIDE];
    int32_t third_biases[THIRD];
    int8_t third[THIRD][THIRD];
    int32_t last_bias;
    int8_t last[THIRD];
} stages[STAGES];
static int16_t second[STAGES][SECOND][WIDE]; /* widened, which multiplies faster */

/* By side and its king's square, the first layer for the board last seen so. */
static struct Seen {
    int16_t sums[WIDE];
    int32_t direct[STAGES];
    uint8_t squares[64];
} __attribute__((aligned(64))) seen[2][64];

static int read_teacher(const char *path) {
    FILE *file = fopen(path, "rb");
    uint32_t head[3]; /* a version, a checksum, and the length of a description */
    if (!file || !fread(head, sizeof head, 1, file) || fseek(file, head[2] + 4, SEEK_CUR)) return 0;
    if (!fread(&first, sizeof first, 1, file) || !fread(stages, sizeof stages, 1, file) || getc(file) != EOF) return 0;
    for (int at = 0; at < STAGES * SECOND; at++)
        for (int n = 0; n < WIDE; n++) second[at / SECOND][at % SECOND][n] = stages[at / SECOND].second[at % SECOND][n];
    for (int at = 0; at < 128; at++) memcpy(seen[at / 64][at % 64].sums, first.biases, sizeof first.biases);
    return !fclose(file);
}

static const struct Seen *look(const Board *board, int side) {
    int king = king_of(board, side), turn = 56 * side ^ (king & 4 ? 0 : 7);
    int base = 11 * 64 * (4 * (7 - (king ^ turn) / 8) + 7 - (king ^ turn) % 8);
    struct Seen *kept = &seen[side][king];
    for (int square = 0; square < 64; square++) {
        if (kept->squares[square] == board->squares[square]) continue;
        for (int sign = -1; sign < 2; sign += 2) {
            int piece = sign < 0 ? kept->squares[square] : board->squares[square], kind = piece & 7;
            if (!piece) continue;
            int row = base + 64 * (2 * (kind - PAWN) + (kind != KING && piece >> 3 != side)) + (square ^ turn);
            for (int n = 0; n < WIDE; n++) kept->sums[n] += sign * first.weights[row][n];
            for (int n = 0; n < STAGES; n++) kept->direct[n] += sign * first.direct[row][n];
        }
        kept->squares[square] = board->squares[square];
    }
    return kept;
}

static int16_t clipped(int16_t value) { return value < 0 ? 0 : value > 127 ? 127 : value; }

/* In hundredths of a pawn, for the side to move. */
static int taught(const Board *board) {
    int stage = (__builtin_popcountll(occupied(board)) - 1) / 4, direct = 0, sum = 0;
    int16_t pairs[WIDE], middle[THIRD] = {0};
    for (int half = 0; half < 2; half++) {
        const struct Seen *kept = look(board, board->turn ^ half);
        direct += half ? -kept->direct[stage] : kept->direct[stage];
        for (int n = 0; n < WIDE / 2; n++)
            pairs[half * WIDE / 2 + n] = (uint16_t)(clipped(kept->sums[n]) * clipped(kept->sums[WIDE / 2 + n])) >> 7;
    }
    for (int out = 0; out < SECOND; out++) {
        sum = stages[stage].second_biases[out];
        for (int n = 0; n < WIDE; n++) sum += second[stage][out][n] * pairs[n];
        if (out == SECOND - 1) break; /* the last goes straight to the value */
        middle[out] = abs(sum) > 8192 ? 127 : clipped(sum * sum >> 19);
        middle[SECOND - 1 + out] = clipped(sum >> 6);
    }
    int total = direct / 2 + (int64_t)sum * 600 * 16 / (127 * 64) + stages[stage].last_bias;
    for (int out = 0; out < THIRD; out++) {
        sum = stages[stage].third_biases[out];
        for (int n = 0; n < THIRD; n++) sum += stages[stage].third[out][n] * middle[n];
        total += stages[stage].last[out] * clipped(sum >> 6);
    }
    return total / 16 * HUNDREDTHS;
}
