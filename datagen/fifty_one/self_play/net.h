// The net, and its training by Adam. sizes.h is written by train.py, from level 6's inputs.py.
#include <math.h>

#include "sizes.h"

enum { MOST_ROWS = 128, OUTPUTS = 1 + RAMPS };
typedef struct { uint16_t count, rows[MOST_ROWS - 1]; } Inputs;
typedef struct {
    float steps[ROWS][FIRST];  // a level's row is the sum of its input's steps up to it
    float second[FIRST + 1][SECOND], last[OUTPUTS][SECOND], bias[OUTPUTS];
} Weights;
typedef struct { float first[FIRST], second[SECOND], out[OUTPUTS]; } Layers;

#define ALIGNED __attribute__((aligned(64)))
#define WEIGHTS (int)(sizeof(Weights) / sizeof(float))
Weights weights ALIGNED;
float rows[ROWS][FIRST] ALIGNED;
static Weights gradient ALIGNED, mean ALIGNED, variance ALIGNED;

static void put(Inputs *inputs, int input, int copy, int level) {
    inputs->rows[inputs->count++] = START[input] + copy * LEVELS[input] + MIN(level, LEVELS[input] - 1);
}

void sum_steps(void) {
    for (int row = 0; row < ROWS; row++)
        for (int n = 0; n < FIRST; n++)
            rows[row][n] = STEP[row] * weights.steps[row][n] + (LEVEL[row] ? rows[row - 1][n] : 0);
}

static void forward(const Inputs *inputs, Layers *it, int outputs) {
    float first[FIRST] ALIGNED = {0}, second[SECOND] ALIGNED;
    for (int at = 0; at < inputs->count; at++)
        for (int n = 0; n < FIRST; n++) first[n] += rows[inputs->rows[at]][n];
    for (int n = 0; n < FIRST; n++) it->first[n] = fmaxf(first[n], 0);
    memcpy(second, weights.second[FIRST], sizeof second);
    for (int n = 0; n < FIRST; n++)
        for (int m = 0; m < SECOND; m++) second[m] += it->first[n] * weights.second[n][m];
    for (int m = 0; m < SECOND; m++) it->second[m] = fmaxf(second[m], 0);
    for (int k = 0; k < outputs; k++) {
        float sum = weights.bias[k];
        for (int m = 0; m < SECOND; m++) sum += it->second[m] * weights.last[k][m];
        it->out[k] = sum;
    }
}

static float value_of(const Inputs *inputs) {
    Layers layers;
    forward(inputs, &layers, 1);
    return layers.out[0];
}

// Adds one example's gradient. Returns the margin's squared error.
static float backward(const Inputs *inputs, const float *target) {
    Layers it;
    float second[SECOND] ALIGNED = {0}, first[FIRST] ALIGNED;
    forward(inputs, &it, OUTPUTS);
    for (int k = 0; k < OUTPUTS; k++) {
        float error = it.out[k] - target[k];
        gradient.bias[k] += error;
        for (int m = 0; m < SECOND; m++) {
            gradient.last[k][m] += error * it.second[m];
            second[m] += it.second[m] > 0 ? error * weights.last[k][m] : 0;
        }
    }
    for (int m = 0; m < SECOND; m++) gradient.second[FIRST][m] += second[m];
    for (int n = 0; n < FIRST; n++) {
        float sum = 0;
        if (it.first[n] > 0)
            for (int m = 0; m < SECOND; m++) {
                gradient.second[n][m] += it.first[n] * second[m];
                sum += second[m] * weights.second[n][m];
            }
        first[n] = sum;
    }
    for (int at = 0; at < inputs->count; at++)
        for (int n = 0; n < FIRST; n++) gradient.steps[inputs->rows[at]][n] += first[n];
    return (it.out[0] - target[0]) * (it.out[0] - target[0]);
}

static void descend(float rate) {
    for (int row = ROWS - 1; row > 0; row--)
        if (LEVEL[row])
            for (int n = 0; n < FIRST; n++) gradient.steps[row - 1][n] += gradient.steps[row][n];
    float *w = (float *)&weights, *g = (float *)&gradient;
    float *m = (float *)&mean, *v = (float *)&variance;
    for (int at = 0; at < WEIGHTS; at++) {
        m[at] += 0.1f * (g[at] - m[at]);
        v[at] += 0.002f * (g[at] * g[at] - v[at]);
        // The constant under the root keeps an input that is seldom seen from large steps.
        w[at] -= rate * (m[at] / sqrtf(v[at] + 0.01f) + 0.02f * w[at]);
        g[at] = 0;
    }
    sum_steps();
}
