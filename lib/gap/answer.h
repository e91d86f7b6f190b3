/* Everything that can be said of one gap, in one call: the place to start in this part. */
#ifndef SK_GAP_ANSWER_H
#define SK_GAP_ANSWER_H

#include "gap/tracks.h"
#include "gap/walks.h"

typedef struct {
    unsigned styles; /* one bit for each sk_style */
    int count, pauses;
    bool most_slack;
    sk_style expected;
    uint64_t seed;
    sk_point via;              /* NaN for none */
    const sk_point *interests; /* with none, the default interest tiles are used */
    size_t interest_count;
    sk_walk_weights weights;
    bool each_time;
    sk_meter meter;
    const sk_npc_track *truth; /* sorted; or NULL */
    const sk_npc_track *seen;  /* likewise: where it was around the gap, for a smooth route */
} sk_gap_question;

static inline sk_gap_question sk_gap_question_defaults(void) {
    return (sk_gap_question){.styles = 1U << SK_STYLE_SIMPLE,
                             .count = 1,
                             .pauses = 1,
                             .seed = 1,
                             .via = {NAN, NAN},
                             .weights = sk_walk_weights_defaults()};
}

/* Start it zeroed, and free it after a failure too. */
typedef struct {
    sk_spacetime volume;
    bool *interests;     /* by label */
    double *likelihoods; /* by label */
    double *occupancy;   /* by cell, if each time was asked for */
    sk_walk_count walks; /* NaN under SK_MOVES_ANY */
    int32_t via;         /* its label; SK_NONE if it is impossible, and then routes ignore it */
    sk_routes routes;
    size_t truth_samples, truth_outside;
    double *errors;    /* by route: the mean distance from the truth, or NaN */
    double line_error; /* the same for a straight line at one speed, whatever is in its way */
} sk_gap_answer;

/* For steady and smooth routes, the level must have its paths. */
bool sk_gap_answer_find(sk_gap_answer *answer, sk_grid *grid, const sk_gap *gap,
                        const sk_gap_question *question, sk_error *err);
void sk_gap_answer_free(sk_gap_answer *answer);

#endif
