/* Places that agents walk between (spots, coverage points, corners), for finding the nearest or the
 * best. Distances are in a straight line, and only places that can be walked to count. */
#ifndef SK_STRATEGIES_MEDUSA_LANDMARKS_H
#define SK_STRATEGIES_MEDUSA_LANDMARKS_H

#include "sim/strategy.h"

enum { SK_NEAREST_MOST = 8 };

/* A zeroed one is empty. Add the places, then index them; after that threads may share it. */
typedef struct {
    const sk_mesh *walk;
    SK_VEC(sk_place) places;
    int *by_x;
} sk_landmarks;

bool sk_landmarks_index(sk_landmarks *landmarks, const sk_mesh *walk, sk_error *err);

/* Adds and indexes the world's spots. */
bool sk_landmarks_of_spots(sk_landmarks *landmarks, const sk_world *world, sk_error *err);
void sk_landmarks_free(sk_landmarks *landmarks);

/* A strategy's `prepare`, for one that shares just the landmarks of the spots. */
bool sk_landmarks_share_spots(sk_role *role, sk_error *err);

static inline int sk_landmarks_count(const sk_landmarks *landmarks) {
    return (int)landmarks->places.count;
}

static inline sk_point sk_landmark(const sk_landmarks *landmarks, int id) {
    return landmarks->places.items[id].at;
}

static inline bool sk_landmark_reachable(const sk_landmarks *landmarks, int id, sk_place from) {
    const int32_t *regions = landmarks->walk->regions;
    return regions[landmarks->places.items[id].triangle] == regions[from.triangle];
}

/* Finds up to `wanted` (at most SK_NEAREST_MOST) other than `except`, nearest first and the lowest
 * id among equals. Returns how many. */
int sk_landmarks_nearest(const sk_landmarks *landmarks, sk_place from, int except, int wanted,
                         int *ids);

/* The one of greatest score, and the nearest among equals; SK_NONE if all score -INFINITY. */
int sk_landmarks_best(const sk_landmarks *landmarks, sk_place from, const double *scores);

#endif
