#include "strategies/medusa/landmarks.h"

#include "base/sort.h"

static int compare_x(const void *a, const void *b, void *landmarks) {
    return SK_COMPARE(sk_landmark(landmarks, *(const int *)a).x,
                      sk_landmark(landmarks, *(const int *)b).x);
}

bool sk_landmarks_index(sk_landmarks *landmarks, const sk_mesh *walk, sk_error *err) {
    landmarks->walk = walk;
    if (!SK_NEW(landmarks->by_x, landmarks->places.count, err))
        return false;
    for (int id = 0; id < sk_landmarks_count(landmarks); id++)
        landmarks->by_x[id] = id;
    return sk_sort(landmarks->by_x, landmarks->places.count, sizeof(int), compare_x, landmarks,
                   err);
}

bool sk_landmarks_of_spots(sk_landmarks *landmarks, const sk_world *world, sk_error *err) {
    for (size_t spot = 0; spot < world->features.spots.count; spot++)
        if (!SK_PUSH(&landmarks->places, err, world->spot_places[spot]))
            return false;
    return sk_landmarks_index(landmarks, world->walk, err);
}

void sk_landmarks_free(sk_landmarks *landmarks) {
    SK_VEC_FREE(&landmarks->places);
    free(landmarks->by_x);
    landmarks->by_x = NULL;
}

static bool build_spots(void *spots, const sk_world *world, double key, sk_error *err) {
    (void)key;
    return sk_landmarks_of_spots(spots, world, err);
}

static void clear_spots(void *spots) {
    sk_landmarks_free(spots);
}

bool sk_landmarks_share_spots(sk_role *role, sk_error *err) {
    static const sk_cache spots = {sizeof(sk_landmarks), build_spots, clear_spots};
    return sk_role_share(role, &spots, 0, err);
}

typedef struct {
    int wanted, count;
    int ids[SK_NEAREST_MOST + 1];
    double squares[SK_NEAREST_MOST + 1];
} shortlist;

static void consider(shortlist *list, int id, double square) {
    int at = list->count;
    for (; at > 0 && (square < list->squares[at - 1] ||
                      (square == list->squares[at - 1] && id < list->ids[at - 1]));
         at--) {
        list->ids[at] = list->ids[at - 1];
        list->squares[at] = list->squares[at - 1];
    }
    list->ids[at] = id;
    list->squares[at] = square;
    list->count += list->count < list->wanted;
}

/* Goes one way through the places by x, until x alone puts them too far. */
static void sweep(const sk_landmarks *landmarks, sk_place from, int except, int start, int way,
                  shortlist *list) {
    for (int i = start; i >= 0 && i < sk_landmarks_count(landmarks); i += way) {
        int id = landmarks->by_x[i];
        sk_point offset = sk_sub(sk_landmark(landmarks, id), from.at);
        if (list->count == list->wanted && offset.x * offset.x > list->squares[list->count - 1])
            return;
        if (id != except && sk_landmark_reachable(landmarks, id, from))
            consider(list, id, sk_dot(offset, offset));
    }
}

int sk_landmarks_nearest(const sk_landmarks *landmarks, sk_place from, int except, int wanted,
                         int *ids) {
    int low = 0;
    for (int high = sk_landmarks_count(landmarks); low < high;) {
        int middle = low + (high - low) / 2;
        if (sk_landmark(landmarks, landmarks->by_x[middle]).x < from.at.x)
            low = middle + 1;
        else
            high = middle;
    }
    shortlist list = {.wanted = wanted};
    sweep(landmarks, from, except, low, 1, &list);
    sweep(landmarks, from, except, low - 1, -1, &list);
    for (int i = 0; i < list.count; i++)
        ids[i] = list.ids[i];
    return list.count;
}

int sk_landmarks_best(const sk_landmarks *landmarks, sk_place from, const double *scores) {
    int best = SK_NONE;
    double most = -INFINITY, least_square = 0;
    for (int id = 0; id < sk_landmarks_count(landmarks); id++) {
        if (scores[id] < most || !sk_landmark_reachable(landmarks, id, from))
            continue;
        double square = sk_distance_squared(from.at, sk_landmark(landmarks, id));
        if (scores[id] > most || square < least_square) {
            best = id;
            most = scores[id];
            least_square = square;
        }
    }
    return best;
}
