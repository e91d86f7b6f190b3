#include "gap/routes.h"

#include "gap/private.h"

#include <string.h>

/* Pauses are placed at random, and placed again if they repeat a route or meet an absence. */
enum { TRIES_FOR_EACH = 20, TRIES_AT_LEAST = 200 };

typedef struct {
    const sk_spacetime *volume;
    const sk_route_request *request;
    sk_routes *found;
    sk_style style;
    size_t first;  /* the first route of this style */
    size_t length; /* of a walk, in labels */
    sk_random random;
    sk_steps walks;
} router;

const char *sk_style_name(sk_style style) {
    static const char *const names[SK_ALL_STYLES] = {"simple",   "waiting", "nowait", "interesting",
                                                     "expected", "steady",  "smooth"};
    return names[style];
}

static int still_wanted(const router *work) {
    return work->request->count - (int)(work->found->routes.count - work->first);
}

static sk_route measure(const sk_spacetime *volume, const int32_t *labels) {
    sk_route route = {0};
    int facing = volume->facing;
    for (int32_t t = 0; t < volume->steps; t++) {
        if (labels[t] == labels[t + 1]) {
            route.waits++;
            continue;
        }
        int move = 0;
        while (volume->links[labels[t]].next[move] != labels[t + 1])
            move++;
        route.moves++;
        if (facing != volume->directions && move == sk_direction_opposite(facing))
            route.reversals++;
        else if (facing != volume->directions && move != facing)
            route.turns++;
        facing = move;
    }
    return route;
}

/* Adds a walk as a route, unless this style has it already. */
static bool add_route(router *work, const int32_t *labels, const char *note, sk_error *err) {
    sk_routes *found = work->found;
    size_t bytes = work->length * sizeof *labels;
    for (size_t i = work->first; i < found->routes.count; i++) {
        if (memcmp(&found->labels.items[i * work->length], labels, bytes) == 0)
            return true;
    }
    sk_route route = measure(work->volume, labels);
    route.style = work->style;
    route.note = note;
    if (!SK_RESERVE(&found->labels, found->labels.count + work->length, err))
        return false;
    memcpy(&found->labels.items[found->labels.count], labels, bytes);
    found->labels.count += work->length;
    return SK_PUSH(&found->routes, err, route);
}

static bool find_walks(router *work, sk_aim aim, sk_error *err) {
    work->walks.count = 0;
    return sk_best_walks(work->volume, aim, still_wanted(work), &work->random, &work->walks, err);
}

static bool add_best(router *work, sk_aim aim, const char *note, sk_error *err) {
    bool ok = find_walks(work, aim, err);
    for (size_t at = 0; ok && at < work->walks.count; at += work->length)
        ok = add_route(work, &work->walks.items[at], note, err);
    return ok;
}

static bool add_nowait(router *work, sk_error *err) {
    if (!add_best(work, (sk_aim){true, work->request->via}, NULL, err))
        return false;
    const sk_spacetime *volume = work->volume;
    bool odd = (int64_t)floor((volume->dt - volume->dt_min) / volume->step + 0.5) % 2 == 1;
    for (size_t i = work->first; i < work->found->routes.count; i++) {
        sk_route *route = &work->found->routes.items[i];
        if (route->waits == 1 && odd && volume->directions == SK_TILE_SIDES)
            route->note = "one wait: an odd number of steps is spare";
        else if (route->waits > 0)
            route->note = "no walk keeps moving";
    }
    return true;
}

/* ---- Interesting ---- */

static void shuffle(sk_steps *items, sk_random *random) {
    for (size_t i = items->count; i > 1; i--) {
        int32_t other = sk_random_below(random, (int32_t)i), last = items->items[i - 1];
        items->items[i - 1] = items->items[other];
        items->items[other] = last;
    }
}

/* The interest tiles that the rule ranks first, of those not yet `spent`. */
static bool best_interests(const router *work, const bool *spent, sk_steps *labels, sk_error *err) {
    const sk_spacetime *volume = work->volume;
    double best = -INFINITY;
    labels->count = 0;
    for (size_t i = 0; i < volume->labels.count; i++) {
        double used = volume->labels.items[i].la + volume->labels.items[i].lb;
        double merit = work->request->most_slack ? -used : used;
        if (!work->request->interests[i] || spent[i] || merit < best - SK_INSTANT)
            continue;
        if (merit > best + SK_INSTANT) {
            best = merit;
            labels->count = 0;
        }
        if (!SK_PUSH(labels, err, (int32_t)i))
            return false;
    }
    return true;
}

static bool add_interesting(router *work, sk_error *err) {
    if (work->request->via != SK_NONE)
        return add_best(work, (sk_aim){false, work->request->via}, NULL, err);
    sk_steps labels = {0};
    bool *spent;
    bool ok = SK_NEW(spent, work->volume->labels.count, err);
    /* Under SK_MOVES_ANY, a tile at the volume's very edge may lie on no whole walk. */
    while (ok && work->found->routes.count == work->first) {
        ok = best_interests(work, spent, &labels, err);
        if (labels.count == 0)
            break;
        shuffle(&labels, &work->random);
        for (size_t i = 0; ok && i < labels.count && still_wanted(work) > 0; i++) {
            spent[labels.items[i]] = true;
            ok = add_best(work, (sk_aim){false, labels.items[i]}, NULL, err);
        }
    }
    free(spent);
    SK_VEC_FREE(&labels);
    return ok && (work->found->routes.count > work->first ||
                  add_best(work, (sk_aim){false, SK_NONE}, "no interest tile is possible", err));
}

/* ---- Waiting ---- */

/* The step at which a walk reaches the tile that it stays on. */
static int32_t arrival(const router *work, const int32_t *labels) {
    int32_t t = work->volume->steps;
    while (t > 0 && labels[t - 1] == labels[t])
        t--;
    return t;
}

/* Lower is a better place to pause: the via tile, then interest tiles; on the way before an end. */
static int pause_rank(const router *work, const int32_t *labels, int32_t t, int32_t last) {
    if (labels[t] == work->request->via)
        return 0;
    return (work->request->interests[labels[t]] ? 1 : 3) + (t == 0 || t == last);
}

enum { PAUSE_RANKS = 5 };

/* Shares a simple walk's spare steps among its steps. `order` is scratch. */
static void draw_pauses(router *work, const int32_t *labels, bool anywhere, sk_steps *order,
                        int32_t *pauses) {
    int32_t last = arrival(work, labels), spare = work->volume->steps - last;
    order->count = 0;
    for (int32_t t = 0; t <= last; t++) {
        if (t == 0 || labels[t] != labels[t - 1])
            order->items[order->count++] = t;
    }
    shuffle(order, &work->random);
    memset(pauses, 0, work->length * sizeof *pauses);
    int32_t left = SK_MIN(SK_MIN(work->request->pauses, spare), (int32_t)order->count);
    for (int rank = 0; rank < PAUSE_RANKS; rank++) {
        for (size_t i = 0; i < order->count && left > 0; i++) {
            int32_t t = order->items[i];
            if ((anywhere ? 0 : pause_rank(work, labels, t, last)) != rank)
                continue;
            pauses[t] = spare / left--;
            spare -= pauses[t];
        }
    }
}

static int32_t count_absences(const sk_spacetime *volume, const int32_t *labels) {
    int32_t count = 0;
    for (int32_t t = 0; t <= volume->steps; t++) {
        size_t cell = sk_spacetime_cell(volume, labels[t], t);
        if (cell == SIZE_MAX)
            return INT32_MAX;
        count += volume->absent[cell];
    }
    return count;
}

static bool try_pauses(router *work, bool anywhere, sk_steps scratch[3], sk_error *err) {
    size_t walks = work->walks.count / work->length;
    int32_t *pauses = scratch[1].items, *paused = scratch[2].items;
    int tries = TRIES_AT_LEAST + TRIES_FOR_EACH * work->request->count;
    for (int attempt = 0; attempt < tries && still_wanted(work) > 0; attempt++) {
        const int32_t *labels = &work->walks.items[attempt % walks * work->length];
        draw_pauses(work, labels, anywhere, &scratch[0], pauses);
        for (size_t t = 0, from = 0; t < work->length; from++) {
            for (int32_t i = 0; i <= pauses[from]; i++)
                paused[t++] = labels[from];
        }
        if (count_absences(work->volume, paused) <= count_absences(work->volume, labels) &&
            !add_route(work, paused, NULL, err))
            return false;
    }
    return true;
}

static bool add_waiting(router *work, sk_error *err) {
    if (!find_walks(work, (sk_aim){false, work->request->via}, err))
        return false;
    if (work->walks.count == 0)
        return true;
    sk_steps scratch[3] = {0};
    bool ok = true;
    for (size_t i = 0; i < SK_COUNT(scratch); i++)
        ok = ok && SK_RESERVE(&scratch[i], work->length, err);
    for (int anywhere = 0; ok && anywhere < 2 && work->found->routes.count == work->first;
         anywhere++)
        ok = try_pauses(work, anywhere, scratch, err);
    for (size_t i = 0; i < SK_COUNT(scratch); i++)
        SK_VEC_FREE(&scratch[i]);
    return ok && (work->found->routes.count > work->first ||
                  add_route(work, work->walks.items, "the absences leave no place to pause", err));
}

/* ---- All styles ---- */

static bool add_style(router *work, sk_style manner, sk_error *err) {
    work->first = work->found->routes.count;
    /* A style's routes do not depend on which others are asked for. */
    work->random = sk_random_fork(&work->request->random, manner);
    switch (manner) {
    case SK_STYLE_WAITING:
        return add_waiting(work, err);
    case SK_STYLE_NOWAIT:
        return add_nowait(work, err);
    case SK_STYLE_INTERESTING:
        return add_interesting(work, err);
    default:
        return add_best(work, (sk_aim){false, work->request->via}, NULL, err);
    }
}

bool sk_routes_find(sk_routes *found, const sk_spacetime *volume, const sk_route_request *request,
                    sk_error *err) {
    router work = {.volume = volume, .request = request, .found = found};
    work.length = (size_t)volume->steps + 1;
    found->routes.count = found->labels.count = found->points.count = 0;
    double copies = 2.0 * request->count * (__builtin_popcount(request->styles) + 1);
    bool ok =
        sk_gap_check_memory(&volume->rules, copies * (double)work.length * sizeof(int32_t), err);
    for (work.style = 0; ok && work.style < SK_STYLES; work.style++) {
        if (request->styles >> work.style & 1)
            ok = add_style(&work, work.style == SK_STYLE_EXPECTED ? request->expected : work.style,
                           err);
    }
    SK_VEC_FREE(&work.walks);
    return ok;
}

void sk_routes_free(sk_routes *found) {
    SK_VEC_FREE(&found->routes);
    SK_VEC_FREE(&found->labels);
    SK_VEC_FREE(&found->points);
}

static sk_point between_points(const sk_route_point *points, size_t count, double time) {
    for (size_t half; count > 2; count -= half) {
        half = (count - 1) / 2;
        points += points[half].t <= time ? half : 0;
    }
    if (count == 1)
        return points->at;
    return sk_lerp(points[0].at, points[1].at, (time - points[0].t) / (points[1].t - points[0].t));
}

sk_point sk_routes_position(const sk_routes *found, const sk_spacetime *volume, size_t route,
                            double time) {
    const sk_route *curve = &found->routes.items[route];
    if (curve->count)
        return between_points(&found->points.items[curve->first], curve->count, time);
    double steps = sk_clamp((time - volume->t1) / volume->step, 0, volume->steps);
    int32_t before = (int32_t)steps, after = SK_MIN(before + 1, volume->steps);
    double cell = volume->rules.cell;
    return sk_lerp(sk_tile_centre(sk_routes_tile(found, volume, route, before), cell),
                   sk_tile_centre(sk_routes_tile(found, volume, route, after), cell),
                   steps - before);
}
