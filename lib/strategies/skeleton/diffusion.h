/* Private: equation 1 of Al Enezi and Verbrugge 2021, laid out for vector instructions.
 *
 * Segments are numbered along chains, so most neighbours have the ids just before and after, and
 * shifted vectors fetch those. The others are summed first, one by one and in the order of ids. */
#ifndef SK_STRATEGIES_SKELETON_DIFFUSION_H
#define SK_STRATEGIES_SKELETON_DIFFUSION_H

#include "roadmap/segments.h"

/* Segments are listed by how many other neighbours they have, so that each loop runs without
 * surprises. Those with more than the last list follow it, each after its count, and then a 0. */
enum { SK_DIFFUSION_LISTS = 4 };

typedef struct {
    int padded;
    float keep;
    float *share;          /* lambda, divided among a segment's neighbours */
    float *before, *after; /* 1 if that id is a neighbour, else 0 */
    float *others;         /* the sum of the rest */
    int32_t *lists;        /* for each segment: its id, and the others' ids */
    int batches[SK_DIFFUSION_LISTS];
} sk_diffusion;

/* `keep` is 1 - lambda. The caller checks the arena. */
void sk_diffusion_init(sk_diffusion *diffusion, const sk_segment_graph *graph, double keep,
                       sk_arena *arena);

/* Both arrays hold `padded` values, and `value` has a 0 before and after them. Segments in
 * `seen`, a set of bits, keep their values. Returns the largest. */
float sk_diffusion_step(const sk_diffusion *diffusion, const float *value, const uint64_t *seen,
                        float *spread);

#endif
