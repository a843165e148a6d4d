/* fit SAMPLES EPOCHS > NET

   Fits the net that bots/chess/deep/net.py describes, with Adam. The last samples are held out. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "sample.h"

enum { PASSED = 0, ISOLATED = 7, ESCORT, CHASE, KINDS }; /* inputs besides the pieces */
enum { GROUPS = 2 * KINDS, TO_MOVE = 64 * GROUPS, WAITING, ROWS, MOST_ON = 100 };
enum { HIDDEN = 128, BATCH = 2048, HELD_OUT = 200000 };
static const float RATE = 4e-3f, DECAY = 0.01f;
static const float GAIN = 30;   /* hundredths of a pawn for a neuron's 1 */
static const float UNIT = 0.9f; /* ours in one of Stockfish's, as in tune.py */
static const float FINE = 4;    /* stored steps in a hundredth */
static const float STEEP = 800; /* steps in a slope of 1 */

typedef float Row[HIDDEN] __attribute__((aligned(64)));
typedef struct {
    Row value, mean, square;
} Adam;

/* A weight is the sum of its own part and one that all squares share, which helps the rare ones. */
static Adam own[ROWS], shared[GROUPS + 1];
/* The inner loops work in whole steps, twice as many at a time as floats. */
static int16_t weights[ROWS][HIDDEN] __attribute__((aligned(64))), slopes[ROWS][HIDDEN] __attribute__((aligned(64)));
static int16_t signs[HIDDEN];
static int met[ROWS]; /* a row that no position turns on is stored as zeros, which compress */

typedef struct {
    int count, turns[2], rows[2][MOST_ON]; /* as the side to move sees the board, and as the other does */
} Inputs;

static void turn_on(Inputs *inputs, int kind, int owner, int at) {
    for (int side = 0; side < 2; side++)
        inputs->rows[side][inputs->count] = (2 * kind + (owner != side)) * 64 + (kind < ESCORT ? at ^ inputs->turns[side] : at);
    inputs->count++;
}

static void read_inputs(const Sample *sample, Inputs *inputs) {
    static const uint64_t A_FILE = 0x0101010101010101u;
    int squares[32], pieces[32], kings[2] = {0}, count = 0;
    uint64_t pawns[2] = {0};
    for (uint64_t left = sample->taken; left; left &= left - 1, count++) {
        int square = squares[count] = __builtin_ctzll(left);
        int piece = pieces[count] = sample->pieces[count / 2] >> 4 * (count % 2) & 15;
        pawns[piece >> 3] |= (uint64_t)((piece & 7) == PAWN) << square;
        kings[piece >> 3] += (piece & 7) == KING ? square : 0;
    }
    inputs->count = 1;
    for (int side = 0; side < 2; side++) {
        inputs->turns[side] = 56 * side ^ (kings[side] & 4 ? 0 : 7);
        inputs->rows[side][0] = TO_MOVE + side;
    }
    for (int at = 0; at < count; at++) turn_on(inputs, pieces[at] & 7, pieces[at] >> 3, squares[at]);
    for (int owner = 0; owner < 2; owner++)
        for (uint64_t left = pawns[owner]; left; left &= left - 1) {
            int square = __builtin_ctzll(left), rank = (square ^ 56 * owner) & 56, stop = square + 8 - 16 * owner;
            uint64_t file = A_FILE << (square & 7), beside = (file << 1 & ~A_FILE) | (file & ~A_FILE) >> 1;
            uint64_t ahead = owner ? (1ull << (square & 56)) - 1 : ~0ull << 8 << (square & 56);
            if (!(pawns[owner] & beside)) turn_on(inputs, ISOLATED, owner, square);
            if (pawns[!owner] & (file | beside) & ahead) continue;
            turn_on(inputs, PASSED, owner, square);
            turn_on(inputs, ESCORT, owner, rank + distance(stop, kings[owner]));
            turn_on(inputs, CHASE, owner, rank + distance(stop, kings[!owner]));
        }
}

static float chances(float value, float spread) { return 1 / (1 + expf(-value / spread)); }

/* The squared error in winning chances. A wider curve keeps large leads apart as well. */
static float visit(const Sample *sample, int learn) {
    Inputs inputs;
    read_inputs(sample, &inputs);
    int16_t sums[2][HIDDEN];
    int totals[2] = {0};
    for (int side = 0; side < 2; side++) {
        int16_t sum[HIDDEN] = {0};
        for (int at = 0; at < inputs.count; at++)
            for (int n = 0; n < HIDDEN; n++) sum[n] += weights[inputs.rows[side][at]][n];
        for (int n = 0; n < HIDDEN; n++) sums[side][n] = sum[n] > 0 ? sum[n] : 0;
        for (int n = 0; n < HIDDEN; n++) totals[side] += signs[n] * sums[side][n];
    }
    float value = (totals[0] - totals[1]) / FINE, label = UNIT * sample->value;
    float near = chances(value, 200), far = chances(value, 800);
    float error = near - chances(label, 200);
    float slope = error * near * (1 - near) + (far - chances(label, 800)) * far * (1 - far) / 4;
    int16_t steps = floorf(STEEP * slope + below(256) / 256.f); /* rounded by chance, so that small ones count */
    for (int side = 0; learn && steps && side < 2; side++, steps = -steps) {
        int16_t back[HIDDEN];
        for (int n = 0; n < HIDDEN; n++) back[n] = signs[n] * steps & -(sums[side][n] > 0);
        for (int at = 0; at < inputs.count; at++)
            for (int n = 0; n < HIDDEN; n++) slopes[inputs.rows[side][at]][n] += back[n];
    }
    return error * error;
}

static void adam(Adam *part, const Row slope, float rate, float decay) {
    for (int n = 0; n < HIDDEN; n++) {
        part->mean[n] += 0.1f * (slope[n] - part->mean[n]);
        part->square[n] += 0.002f * (slope[n] * slope[n] - part->square[n]);
        part->value[n] -= rate * (part->mean[n] / sqrtf(part->square[n] + 1) + decay * part->value[n]);
    }
}

static void step(float rate) {
    for (int group = 0; group < GROUPS; group++) {
        Row slope = {0};
        for (int row = 64 * group; row < 64 * group + 64; row++)
            for (int n = 0; n < HIDDEN; n++) slope[n] += slopes[row][n];
        adam(&shared[group], slope, rate / 2, 0);
    }
    for (int row = 0; row < ROWS; row++) {
        Row slope;
        for (int n = 0; n < HIDDEN; n++) slope[n] = slopes[row][n], met[row] |= slopes[row][n];
        adam(&own[row], slope, rate, row < TO_MOVE ? DECAY : 0);
        for (int n = 0; n < HIDDEN; n++)
            weights[row][n] = (int)rintf(GAIN * FINE * (own[row].value[n] + shared[row / 64].value[n]));
    }
    memset(slopes, 0, sizeof slopes);
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[1], "rb") : NULL;
    if (!file) return 2;
    fseek(file, 0, SEEK_END);
    long total = ftell(file) / sizeof(Sample), fitted = total - HELD_OUT;
    Sample *samples = malloc(total * sizeof(Sample));
    rewind(file);
    if (fitted < BATCH || (long)fread(samples, sizeof(Sample), total, file) != total) return 1;

    for (int n = 0; n < HIDDEN; n++) {
        signs[n] = n % 2 ? -1 : 1;
        for (int row = 0; row < ROWS; row++) own[row].value[n] = (below(2001) - 1000.f) / 20000;
    }
    step(0);
    for (long at = fitted - 1; at > 0; at--) {
        Sample *other = &samples[below(at + 1)], kept = *other;
        *other = samples[at];
        samples[at] = kept;
    }
    long epochs = atoi(arguments[2]), batches = fitted / BATCH, done = 0;
    for (int epoch = 1; epoch <= epochs; epoch++) {
        double errors = 0, unseen = 0;
        for (long batch = 0; batch < batches; batch++, done++) {
            for (long at = batch * BATCH; at < (batch + 1) * BATCH; at++) errors += visit(&samples[at], 1);
            step(RATE * fminf(done / 200.f, 1 - (float)done / (epochs * batches)));
        }
        for (long at = fitted; at < total; at++) unseen += visit(&samples[at], 0);
        fprintf(stderr, "epoch %d: RMS error %.4f on %ld positions, and %.4f on %d held out\n", epoch,
                sqrt(errors / (batches * BATCH)), batches * BATCH, sqrt(unseen / HELD_OUT), HELD_OUT);
    }
    for (int row = 0; row < ROWS; row++)
        for (int n = 0; n < HIDDEN; n++) {
            uint16_t stored = 0x8000 + (met[row] ? weights[row][n] : 0);
            fwrite(&stored, sizeof stored, 1, stdout);
        }
}
