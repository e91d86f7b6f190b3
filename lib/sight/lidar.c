#include "sight/lidar.h"

/* A corner on the line counts as being to its right, so the line meets none. */
typedef struct {
    const sk_mesh *mesh;
    sk_point direction;
    double across;
} line;

static inline double across_of(const line *ray, int32_t edge) {
    return sk_cross(ray->direction, sk_edge_start(ray->mesh, edge));
}

/* Follows the line out of a triangle by `edge`, to a wall. The edge starts on the right going
 * ahead, and on the left going back. */
static inline int32_t follow(const line *ray, int32_t edge, bool back, sk_corridor *corridor) {
    double low = corridor->low, high = corridor->high;
    for (int32_t entry; (entry = ray->mesh->edges[edge].across) != SK_NONE;) {
        int32_t next = sk_edge_next(entry), previous = sk_edge_previous(entry);
        double apex = across_of(ray, previous);
        bool left = apex > ray->across;
        high = SK_MIN(high, left ? apex : INFINITY);
        low = SK_MAX(low, left ? -INFINITY : apex);
        edge = left != back ? next : previous;
    }
    corridor->low = low;
    corridor->high = high;
    return edge;
}

double sk_corridor_find(sk_corridor *corridor, const sk_mesh *mesh, sk_place place,
                        sk_point direction) {
    line ray = {mesh, direction, sk_cross(direction, place.at)};
    int32_t first = 3 * place.triangle, walls[2] = {first, first};
    double corners[] = {across_of(&ray, first), across_of(&ray, first + 1),
                        across_of(&ray, first + 2)};
    double least = SK_MIN(SK_MIN(corners[0], corners[1]), corners[2]);
    double most = SK_MAX(SK_MAX(corners[0], corners[1]), corners[2]);
    ray.across = SK_MAX(ray.across < most ? ray.across : nextafter(most, least), least);
    *corridor = (sk_corridor){.low = least, .high = most};
    if (least == most) { /* a sliver along the line, too thin to tell its sides apart */
        corridor->along[0] = corridor->along[1] = sk_dot(direction, place.at);
        return least;
    }
    for (int i = 0; i < 3; i++) {
        bool left = corners[i] > ray.across, next_left = corners[i == 2 ? 0 : i + 1] > ray.across;
        walls[0] = !left && next_left ? first + i : walls[0];
        walls[1] = left && !next_left ? first + i : walls[1];
        corridor->high = SK_MIN(corridor->high, left ? corners[i] : INFINITY);
        corridor->low = SK_MAX(corridor->low, left ? -INFINITY : corners[i]);
    }
    walls[0] = follow(&ray, walls[0], false, corridor);
    walls[1] = follow(&ray, walls[1], true, corridor);
    for (int way = 0; way < 2; way++) {
        sk_point a = sk_edge_start(mesh, walls[way]), b = sk_edge_end(mesh, walls[way]);
        double across = sk_cross(direction, a), along = sk_dot(direction, a);
        corridor->slope[way] = (sk_dot(direction, b) - along) / (sk_cross(direction, b) - across);
        corridor->along[way] = along + corridor->slope[way] * (corridor->low - across);
    }
    return ray.across;
}
