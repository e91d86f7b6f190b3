/* The nearest wall and the nearest free point. */
#include "geom/locator.h"

enum { WALLS_PER_LEAF = 8 };

static int32_t leaf_end(const sk_mesh *mesh, int32_t leaf) {
    return SK_MIN((leaf + 1) * WALLS_PER_LEAF, mesh->corner_count);
}

bool sk_locator_add_boxes(sk_mesh *mesh, sk_error *err) {
    sk_locator *locator = mesh->locator;
    locator->leaf_count = 1;
    while (locator->leaf_count * WALLS_PER_LEAF < mesh->corner_count)
        locator->leaf_count *= 2;
    SK_ARENA_NEW(&mesh->arena, locator->sorted_walls, mesh->corner_count);
    SK_ARENA_NEW(&mesh->arena, locator->boxes, 2 * locator->leaf_count);
    if (!sk_arena_ok(&mesh->arena, err))
        return false;
    int32_t sorted = 0;
    for (int32_t vertex = 0; vertex < locator->vertex_count; vertex++) {
        int32_t wall = locator->corner_at[vertex];
        if (wall == SK_NONE)
            continue;
        do
            locator->sorted_walls[sorted++] = wall;
        while ((wall = mesh->corners[wall].twin) != locator->corner_at[vertex]);
    }
    sk_box *boxes = locator->boxes;
    for (int32_t leaf = 0; leaf < locator->leaf_count; leaf++) {
        sk_box box = sk_box_empty();
        for (int32_t i = leaf * WALLS_PER_LEAF; i < leaf_end(mesh, leaf); i++) {
            int32_t wall = locator->sorted_walls[i];
            box = sk_box_with(sk_box_with(box, mesh->points[wall]),
                              mesh->points[mesh->corners[wall].next]);
        }
        boxes[locator->leaf_count + leaf] = box;
    }
    for (int32_t node = locator->leaf_count - 1; node > 0; node--) {
        sk_box second = boxes[2 * node + 1];
        boxes[node] = second.min.x > second.max.x
                          ? boxes[2 * node]
                          : sk_box_with(sk_box_with(boxes[2 * node], second.min), second.max);
    }
    return true;
}

typedef struct {
    const sk_mesh *mesh;
    sk_point point;
    int32_t region;
    int32_t wall; /* the best so far */
    double distance_squared;
} search;

static double box_distance_squared(sk_box box, sk_point point) {
    return sk_distance_squared(point, (sk_point){sk_clamp(point.x, box.min.x, box.max.x),
                                                 sk_clamp(point.y, box.min.y, box.max.y)});
}

static sk_point wall_nearest(const sk_mesh *mesh, int32_t wall, sk_point point) {
    return sk_segment_nearest(mesh->points[wall], mesh->points[mesh->corners[wall].next], point);
}

static void search_leaf(search *best, int32_t leaf) {
    const sk_mesh *mesh = best->mesh;
    for (int32_t i = leaf * WALLS_PER_LEAF; i < leaf_end(mesh, leaf); i++) {
        int32_t wall = mesh->locator->sorted_walls[i];
        if (best->region != SK_NONE && mesh->regions[mesh->corners[wall].edge / 3] != best->region)
            continue;
        double distance = sk_distance_squared(best->point, wall_nearest(mesh, wall, best->point));
        if (best->wall == SK_NONE || distance < best->distance_squared ||
            (distance == best->distance_squared && wall < best->wall)) {
            best->wall = wall;
            best->distance_squared = distance;
        }
    }
}

static void search_node(search *best, int32_t node) {
    const sk_locator *locator = best->mesh->locator;
    if (node >= locator->leaf_count) {
        search_leaf(best, node - locator->leaf_count);
        return;
    }
    double distances[2] = {box_distance_squared(locator->boxes[2 * node], best->point),
                           box_distance_squared(locator->boxes[2 * node + 1], best->point)};
    int child = distances[1] < distances[0];
    for (int turn = 0; turn < 2; turn++, child = !child)
        if (best->wall == SK_NONE || distances[child] <= best->distance_squared)
            search_node(best, 2 * node + child);
}

static int32_t find_wall(const sk_mesh *mesh, sk_point point, int32_t region) {
    search best = {mesh, point, region, SK_NONE, INFINITY};
    search_node(&best, 1);
    return best.wall;
}

int32_t sk_mesh_nearest_wall(const sk_mesh *mesh, sk_point point) {
    return find_wall(mesh, point, SK_NONE);
}

static bool is_in_region(const sk_mesh *mesh, sk_place place, int32_t region) {
    return place.triangle != SK_NONE &&
           (region == SK_NONE || mesh->regions[place.triangle] == region);
}

sk_place sk_mesh_nearest(const sk_mesh *mesh, sk_point point, int32_t region) {
    sk_place place = sk_mesh_locate(mesh, point);
    if (is_in_region(mesh, place, region))
        return place;
    int32_t wall = find_wall(mesh, point, region);
    int32_t next = mesh->corners[wall].next;
    sk_point foot = wall_nearest(mesh, wall, point);
    int32_t end = sk_distance(foot, mesh->points[wall]) <= sk_distance(foot, mesh->points[next])
                      ? wall
                      : next;
    if (sk_same(foot, mesh->points[end]))
        return sk_mesh_corner(mesh, end);
    /* The foot is rounded, perhaps into the wall: step out by a few units in the last place. */
    sk_point inward = sk_unit(sk_perpendicular(sk_sub(mesh->points[next], mesh->points[wall])));
    double last_place = 0x1p-53 * (sk_length(mesh->points[wall]) + sk_length(mesh->points[next]));
    for (int steps = 0; steps < 64; steps = 2 * steps + 1) {
        place = sk_mesh_locate(mesh, sk_step(foot, inward, steps * last_place));
        if (is_in_region(mesh, place, region))
            return place;
    }
    return sk_mesh_corner(mesh, end);
}

double sk_mesh_wall_distance(const sk_mesh *mesh, sk_point point) {
    int32_t wall = sk_mesh_nearest_wall(mesh, point);
    sk_point end = mesh->points[mesh->corners[wall].next];
    return sk_distance(point, sk_segment_nearest(mesh->points[wall], end, point));
}
