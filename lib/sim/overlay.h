/* What a strategy or a measure has to show of an episode, beyond the agents themselves. The
 * recorder, the pictures and the pages take both kinds without knowing who made them. */
#ifndef SK_SIM_OVERLAY_H
#define SK_SIM_OVERLAY_H

#include "geom/mesh.h"

typedef struct sk_episode sk_episode;

/* Segments, guards and doors are all of the world's, in order. */
typedef enum { SK_ON_SEGMENTS, SK_ON_POINTS, SK_ON_CELLS, SK_ON_GUARDS, SK_ON_DOORS } sk_overlay_on;

/* A value from 0 to 1 on each of some items, changing as the episode goes. */
typedef struct {
    const char *name; /* "belief", "awareness" */
    sk_overlay_on on;
    int count;
    const sk_place *places; /* of points, or of the centres of cells; they stay where they are */
    double side;            /* of a cell */
    double every;           /* seconds between samples in a trace; 0 is every tick */
    /* Fills `values` and returns true; or returns false while there is nothing to show. */
    bool (*read)(void *state, float *values);
    void *state;
} sk_overlay;

/* Call from `start`. Of two with one name, the first is kept. */
void sk_episode_show(sk_episode *episode, sk_overlay overlay);

/* A cell of the episode's row of `episodes`. It is empty while it has neither number nor text. */
typedef struct {
    const char *column;
    double number;    /* or NaN */
    const char *text; /* or NULL */
} sk_reading;

/* The cell of that column, to set at any time until the episode ends. Texts must outlast that. */
sk_reading *sk_episode_report(sk_episode *episode, const char *column);

#endif
