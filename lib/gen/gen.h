/* Seeded levels of any size, as grids of cells. Each is one connected region, no passage in it is
 * narrower than asked, and equal settings give equal cells on every machine. */
#ifndef SK_GEN_GEN_H
#define SK_GEN_GEN_H

#include "base/error.h"

#include <stdint.h>

typedef enum { SK_GEN_SQUARES, SK_GEN_ROOMS, SK_GEN_MAZE, SK_GEN_AISLES } sk_gen_kind;

enum { SK_GEN_MAX_CELLS = 1 << 26 };

/* Lengths are in cells. */
typedef struct {
    sk_gen_kind kind;
    int32_t width, height;
    int32_t side;    /* of a square, or the most for a room or a shelf; 0 for the kind's own */
    int32_t passage; /* the least width of a corridor, an aisle or a gap */
    double density;  /* squares: the share of the level to cover, if that many fit */
    double loops;    /* the chance of each needless link, opened wall or missing shelf */
    uint64_t seed;
} sk_gen_settings;

sk_gen_settings sk_gen_defaults(void);

/* Returns width * height cells, row by row, for free(): 0 where it is open and 1 in a wall. */
uint8_t *sk_gen_level(const sk_gen_settings *settings, sk_error *err);

#endif
