/* A labelled position as it is stored: turned so that White is to move. */
#include <stdint.h>
#include <stdlib.h>

enum { PAWN = 1, KNIGHT, BISHOP, ROOK, QUEEN, KING, BLACK = 8 };

typedef struct __attribute__((packed)) {
    uint64_t taken;     /* a bit for each square with a piece, a1 first */
    uint8_t pieces[16]; /* those pieces in order, four bits each */
    int16_t value;      /* in Stockfish's hundredths of a pawn */
} Sample;

static uint64_t seed;

static inline uint32_t below(uint32_t limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (seed >> 32) * limit >> 32;
}

static inline int distance(int one, int other) {
    int files = abs((one & 7) - (other & 7)), ranks = abs((one >> 3) - (other >> 3));
    return files > ranks ? files : ranks;
}
