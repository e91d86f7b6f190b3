#include "sight/screens.h"

#include "base/heap.h"
#include "sight/raster.h"

/* The walls are chosen among the longest, by how many sample lines they block. */
enum { CANDIDATES = 256, SAMPLE_WORDS = 8, SAMPLES = 64 * SAMPLE_WORDS };

/* They are used if they block this share of the samples, on lines of this share of the level. */
static const double least_blocked = 0.6, least_length = 0.1;

typedef struct {
    sk_wall wall;
    uint64_t blocks[SAMPLE_WORDS];
} candidate;

static sk_wall on_raster(const sk_lines *lines, sk_point start, sk_point end) {
    return (sk_wall){sk_raster_position(lines, start), sk_raster_position(lines, end)};
}

static double parting(sk_wall line, sk_wall other) {
    sk_point course = sk_sub(line.end, line.start);
    return sk_cross(course, sk_sub(other.start, line.start)) *
           sk_cross(course, sk_sub(other.end, line.start));
}

static int list_longest(const sk_lines *lines, candidate *candidates) {
    sk_heap_item items[CANDIDATES + 1];
    sk_heap longest = {.items = items};
    for (int32_t i = 0; i < lines->mesh->corner_count; i++) {
        double squared = sk_distance_squared(lines->walls[i].start, lines->walls[i].end);
        if (longest.count == CANDIDATES && squared <= items[0].key)
            continue;
        sk_heap_insert(&longest, squared, i);
        if (longest.count > CANDIDATES)
            sk_heap_pop(&longest);
    }
    for (size_t i = 0; i < longest.count; i++) {
        sk_wall wall = lines->walls[items[i].id];
        candidates[i].wall = on_raster(lines, wall.start, wall.end);
    }
    return (int)longest.count;
}

static void try_samples(const sk_lines *lines, candidate *candidates, int count) {
    sk_random random = sk_random_make(0, 0, "screens");
    for (int sample = 0; sample < SAMPLES; sample++) {
        sk_point start = sk_mesh_sample(lines->mesh, &random).at;
        sk_wall line = on_raster(lines, start, sk_mesh_sample(lines->mesh, &random).at);
        for (candidate *tried = candidates; tried < candidates + count; tried++) {
            bool crossed = parting(line, tried->wall) < 0 && parting(tried->wall, line) < 0;
            tried->blocks[sample / 64] |= (uint64_t)crossed << sample % 64;
        }
    }
}

static int count_fresh(const candidate *tried, const uint64_t *blocked) {
    int count = 0;
    for (int word = 0; word < SAMPLE_WORDS; word++)
        count += __builtin_popcountll(tried->blocks[word] & ~blocked[word]);
    return count;
}

static void put(sk_screens *screens, int lane, sk_wall wall) {
    sk_point normal = sk_perpendicular(sk_unit(sk_sub(wall.end, wall.start)));
    for (int end = 0; end < 2; end++) {
        screens->x[end][lane] = (float)(end ? wall.end : wall.start).x;
        screens->y[end][lane] = (float)(end ? wall.end : wall.start).y;
    }
    screens->normal_x[lane] = (float)normal.x;
    screens->normal_y[lane] = (float)normal.y;
    screens->offset[lane] = (float)-sk_dot(normal, wall.start);
}

/* Takes the wall that blocks most of what is left, again and again. Returns how many are blocked.
 */
static int take_best(sk_screens *screens, const candidate *candidates, int count) {
    uint64_t blocked[SAMPLE_WORDS] = {0};
    int total = 0;
    for (int lane = 0; lane < SK_SCREENS; lane++) {
        const candidate *best = NULL;
        int most = 0;
        for (const candidate *tried = candidates; tried < candidates + count; tried++) {
            int fresh = count_fresh(tried, blocked);
            best = fresh > most ? tried : best;
            most = SK_MAX(most, fresh);
        }
        if (!best)
            break;
        put(screens, lane, best->wall);
        for (int word = 0; word < SAMPLE_WORDS; word++)
            blocked[word] |= best->blocks[word];
        total += most;
    }
    return total;
}

bool sk_screens_choose(sk_screens *screens, const sk_lines *lines, sk_error *err) {
    candidate *candidates;
    if (!SK_NEW(candidates, CANDIDATES, err))
        return false;
    /* A distance is under three times the size, and rounding puts it off by under 2e-6 of that. */
    double size = SK_MAX(lines->columns, lines->rows);
    *screens = (sk_screens){.doubt = (float)(1e-5 * size * size), .length = INFINITY};
    int count = list_longest(lines, candidates);
    try_samples(lines, candidates, count);
    if (take_best(screens, candidates, count) > least_blocked * SAMPLES)
        screens->length = least_length * size;
    free(candidates);
    return true;
}

SK_KERNEL bool cross_any(const sk_screens *screens, sk_point origin, sk_point course,
                         double length) {
    float x[2] = {(float)origin.x, (float)(origin.x + course.x)};
    float y[2] = {(float)origin.y, (float)(origin.y + course.y)};
    sk_point normal = sk_scale(sk_perpendicular(course), 1 / length);
    float normal_x = (float)normal.x, normal_y = (float)normal.y;
    float offset = (float)-sk_dot(normal, origin);
    float depth[SK_LANES] = {0};
    for (int block = 0; block < SK_SCREENS; block += SK_LANES) {
        for (int lane = 0; lane < SK_LANES; lane++) {
            int i = block + lane;
            float wall_ends = (screens->x[0][i] * normal_x + screens->y[0][i] * normal_y + offset) *
                              (screens->x[1][i] * normal_x + screens->y[1][i] * normal_y + offset);
            float line_ends =
                (x[0] * screens->normal_x[i] + y[0] * screens->normal_y[i] + screens->offset[i]) *
                (x[1] * screens->normal_x[i] + y[1] * screens->normal_y[i] + screens->offset[i]);
            float parted = -(wall_ends > line_ends ? wall_ends : line_ends);
            depth[lane] = depth[lane] > parted ? depth[lane] : parted;
        }
    }
    return sk_lanes_above(depth, screens->doubt) != 0;
}

SK_WIDE bool cross_any_wide(const sk_screens *screens, sk_point origin, sk_point course,
                            double length) {
    return cross_any(screens, origin, course, length);
}

bool sk_screens_block(const sk_screens *screens, sk_point origin, sk_point course, double length) {
    return SK_HAS_WIDE() ? cross_any_wide(screens, origin, course, length)
                         : cross_any(screens, origin, course, length);
}
