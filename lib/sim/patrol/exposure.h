/* How much the guards see of each cell of the floor over an episode: the setting `exposure`. */
#ifndef SK_SIM_PATROL_EXPOSURE_H
#define SK_SIM_PATROL_EXPOSURE_H

#include "sim/episode.h"

typedef struct sk_exposure sk_exposure;

typedef struct {
    sk_point centre;
    double side;
    double seen_pct;       /* the share of ticks in which some guard sees the centre */
    double longest_unseen; /* seconds; the start and the end of the episode bound it too */
} sk_exposed_cell;

/* For one episode of a scenario that sets `exposure`. */
sk_exposure *sk_exposure_new(const sk_scenario *scenario, sk_error *err);
void sk_exposure_free(sk_exposure *exposure);

/* Call once before every step. */
bool sk_exposure_note(sk_exposure *exposure, const sk_episode *episode, sk_error *err);

/* The cells, row by row, over the ticks noted so far. */
int32_t sk_exposure_count(const sk_exposure *exposure);
sk_exposed_cell sk_exposure_cell(const sk_exposure *exposure, int32_t index);

#endif
