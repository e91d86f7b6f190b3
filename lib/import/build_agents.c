/* Guards, cameras and hiders, with their bodies and routes.
 *
 * A route is a guard's if the guard refers to it, or it names the guard, or both are one object.
 * Any other goes to the guard of its own number; or in a stealth level, where designers do not
 * think in numbers, to the nearest guard that has none. */
#include "import/things.h"

#include "base/number.h"
#include "base/sort.h"

#include <string.h>

typedef struct {
    sk_things *things;
    SK_VEC(sk_thing *) guards; /* by number */
    SK_VEC(sk_thing *) routes; /* lines and waypoints that have a guard, in walking order */
    bool *routed;              /* by guard */
} cast;

static bool is_outline(const sk_thing *thing) {
    return thing->piece->kind != SK_PIECE_POINT && !thing->piece->marker;
}

/* Cells have no order to be walked in, and a guard's own marker is no waypoint beside routes. */
static bool is_route(const sk_things *things, const sk_thing *thing) {
    return thing->uses & SK_USE_PATROL && thing->piece->points > 0 &&
           !(things->stealth && thing->uses & SK_USE_GUARD && !is_outline(thing));
}

static bool make_mark(sk_things *things, const sk_thing *thing, sk_point at, sk_mark *mark) {
    *mark = sk_mark_make(thing->guard, at);
    mark->heading = thing->piece->heading;
    mark->wait = thing->piece->wait;
    if (things->stealth &&
        (!sk_thing_number(things, thing, "facing", -INFINITY, INFINITY, &mark->heading) ||
         !sk_thing_number(things, thing, "heading", -INFINITY, INFINITY, &mark->heading)))
        return false;
    if (!isnan(mark->heading))
        mark->heading = sk_angle_wrap(mark->heading + things->build->drawing->turn);
    return true;
}

static bool read_body(sk_things *things, const sk_thing *thing, sk_mark *mark) {
    sk_mark_body *body = &mark->body;
    mark->name = sk_things_keep(things, sk_thing_name(things, thing));
    bool camera = thing->uses & SK_USE_CAMERA;
    body->speed = camera ? 0 : NAN;
    if ((!camera && (!sk_thing_length(things, thing, "speed", &body->speed) ||
                     !sk_thing_length(things, thing, "run_speed", &body->run_speed))) ||
        !sk_thing_number(things, thing, "turn", 0, INFINITY, &body->turn) ||
        !sk_thing_length(things, thing, "sight", &body->sight) ||
        !sk_thing_number(things, thing, "fov", 0, 360, &body->fov) ||
        !sk_thing_length(things, thing, "hearing", &body->hearing) ||
        !sk_thing_number(things, thing, "pan", 0, 360, &body->pan) ||
        !sk_thing_number(things, thing, "period", 0, INFINITY, &body->period))
        return false;
    return !(body->pan > 0) || body->period > 0 ||
           sk_thing_fail(things, thing, "pans, and has no period: give it one, in seconds");
}

/* An agent starts at the middle of a shape, or at the start of a line, facing along it. */
static bool add_agent(sk_things *things, sk_thing *thing, bool at_start, sk_marks *team) {
    sk_mark mark;
    sk_point at = at_start ? sk_thing_corner(things, thing, 0) : sk_thing_centre(things, thing);
    if (!make_mark(things, thing, at, &mark) ||
        (things->stealth && !read_body(things, thing, &mark)))
        return false;
    mark.agent = thing->agent = (int32_t)team->count;
    if (at_start && thing->piece->points > 1 && isnan(mark.heading)) {
        const sk_point *points = things->build->drawing->points.items + thing->piece->first_point;
        mark.heading = sk_angle_wrap(sk_heading(sk_sub(sk_build_place(things->build, points[1]),
                                                       sk_build_place(things->build, points[0]))));
    }
    bool fixed = mark.body.speed == 0 && team == &things->level->guards;
    return sk_thing_check_place(things, thing, at, fixed ? things->sight : things->walk) &&
           SK_PUSH(team, things->err, mark);
}

static bool add_guard(cast *work, sk_thing *thing, bool at_start) {
    return add_agent(work->things, thing, at_start, &work->things->level->guards) &&
           SK_PUSH(&work->guards, work->things->err, thing);
}

/* Lines count only if there is nothing else: beside markers they are the agents' routes. */
static bool find_team(cast *work, sk_uses use) {
    sk_things *things = work->things;
    bool markers = false;
    SK_EACH_THING (thing, things)
        markers |= thing->uses & use && !sk_thing_is_line(thing);
    SK_EACH_THING (thing, things) {
        bool line = sk_thing_is_line(thing);
        if (!(thing->uses & use))
            continue;
        if (line && markers) {
            thing->uses &= (sk_uses)~use;
            if (use == SK_USE_GUARD && things->build->options->by_name &&
                !things->build->options->patrols)
                thing->uses |= SK_USE_PATROL;
        } else if (!(use == SK_USE_HIDER ? add_agent(things, thing, line, &things->level->hiders)
                                         : add_guard(work, thing, line))) {
            return false;
        }
    }
    return true;
}

static bool give_route(cast *work, sk_thing *route, int32_t guard) {
    if ((size_t)guard < work->guards.count)
        work->routed[guard] = true;
    route->guard = guard;
    return SK_PUSH(&work->routes, work->things->err, route);
}

/* The route that the property at a label refers to, or NULL. It fails if one is promised. */
static bool find_referred(sk_things *things, const sk_thing *guard, int32_t label,
                          sk_thing **route) {
    static const char *const keys[] = {"route", "patrol", "path", "waypoints"};
    const sk_label *labels = things->build->drawing->labels.items;
    const char *value = NULL;
    for (size_t i = 0; !value && i < SK_COUNT(keys); i++)
        value = sk_things_value(things, label, keys[i]);
    bool promised = value && strcmp(value, "true") != 0 && strcmp(value, "false") != 0;
    if (!promised && labels[label].kind == SK_LABEL_PROPERTY)
        value = strchr(labels[label].name, '=') + 1;
    *route = NULL;
    if (!value || !*value || (!promised && *value != '#'))
        return true;
    size_t at = 0;
    for (sk_thing *thing; (thing = sk_things_find(things, value, &at));) {
        if (thing != guard && (promised || thing->uses & SK_USE_PATROL) &&
            (!thing->uses || thing->uses & (SK_USE_PATROL | SK_USE_GUARD)) &&
            (is_outline(thing) || !(thing->uses & SK_USE_GUARD) || thing->uses & SK_USE_PATROL)) {
            *route = thing;
            things->read[label] = true;
            return true;
        }
    }
    return !promised || !things->stealth ||
           sk_thing_fail(things, guard, "has the route \"%s\", and no route has that name or id",
                         value);
}

/* A guard may refer to several waypoints, and several guards to one route. Before the guards are
 * counted, `number` is SK_NONE and this only marks what is referred to as a route. */
static bool follow_references(cast *work, const sk_thing *guard, int32_t number) {
    sk_things *things = work->things;
    const sk_label *labels = things->build->drawing->labels.items;
    size_t first = work->routes.count;
    for (int32_t label = guard->label; label; label = labels[label].parent) {
        sk_thing *route;
        if (!find_referred(things, guard, label, &route))
            return false;
        if (route && number == SK_NONE && things->stealth)
            route->uses = SK_USE_PATROL;
        if (route && number != SK_NONE && route->uses & SK_USE_PATROL &&
            !give_route(work, route, number))
            return false;
    }
    for (size_t last = work->routes.count; first + 1 < last; first++, last--) {
        sk_thing *later = work->routes.items[first];
        work->routes.items[first] = work->routes.items[last - 1];
        work->routes.items[last - 1] = later;
    }
    return true;
}

/* The guard that a route names, by number, name or reference, or that it is a field of. */
static bool find_named_guard(cast *work, const sk_thing *route, int32_t *guard) {
    sk_things *things = work->things;
    const char *name = sk_thing_text(things, route, "guard");
    double number = route->piece->route;
    bool numbered = number >= 0 || (things->stealth && name && sk_number_parse(name, &number));
    *guard = numbered && number >= 0 && number <= INT32_MAX ? (int32_t)number : SK_NONE;
    if (numbered)
        return !things->stealth || work->guards.count == 0 || (size_t)*guard < work->guards.count ||
               sk_thing_fail(things, route, "is guard %g's, and the guards are numbered 0 to %zu",
                             number, work->guards.count - 1);
    const char *wanted = name ? name : route->piece->inert ? route->piece->id : NULL;
    if (wanted)
        *guard = sk_things_find_agent(things, wanted, SK_USE_GUARD);
    return *guard != SK_NONE || !name || !things->stealth ||
           sk_thing_fail(things, route, "has the guard \"%s\", and no guard has that name or id",
                         name);
}

static int32_t nearest_idle_guard(const cast *work, const sk_thing *route) {
    const sk_things *things = work->things;
    int32_t corners = sk_thing_corners(things, route);
    int32_t nearest = SK_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < work->guards.count; i++) {
        const sk_mark *guard = &things->level->guards.items[i];
        for (int32_t j = 0; !work->routed[i] && guard->body.speed != 0 && j < corners; j++) {
            sk_point on =
                sk_segment_nearest(sk_thing_corner(things, route, j),
                                   sk_thing_corner(things, route, (j + 1) % corners), guard->at);
            if (sk_distance(on, guard->at) < least) {
                least = sk_distance(on, guard->at);
                nearest = (int32_t)i;
            }
        }
    }
    return nearest;
}

static bool add_waypoints(cast *work) {
    sk_things *things = work->things;
    for (size_t i = 0; i < work->routes.count; i++) {
        const sk_thing *route = work->routes.items[i];
        for (int32_t j = 0; j < (is_outline(route) ? sk_thing_corners(things, route) : 1); j++) {
            sk_mark mark;
            sk_point at = is_outline(route) ? sk_thing_corner(things, route, j)
                                            : sk_thing_centre(things, route);
            if (!make_mark(things, route, at, &mark) ||
                (things->stealth &&
                 (!sk_thing_number(things, route, "wait", 0, INFINITY, &mark.wait) ||
                  !sk_thing_number(things, route, "seq", -INFINITY, INFINITY, &mark.seq))) ||
                !sk_thing_check_place(things, route, at, things->walk) ||
                !SK_PUSH(&things->level->waypoints, things->err, mark))
                return false;
            /* A guard's own list of points comes with the guard's heading. */
            if (route->piece->inert && things->stealth && route->piece->id &&
                sk_things_find_agent(things, route->piece->id, SK_USE_GUARD) != SK_NONE)
                things->level->waypoints.items[things->level->waypoints.count - 1].heading = NAN;
        }
    }
    work->routes.count = 0;
    return true;
}

/* Gives out the lines and outlines, or else the single waypoints, that name their guards. */
static bool give_named(cast *work, bool outlines, int32_t *count) {
    sk_things *things = work->things;
    SK_EACH_THING (route, things) {
        if (!is_route(things, route) || is_outline(route) != outlines)
            continue;
        int32_t guard;
        bool referred = route->guard != SK_NONE;
        if (!find_named_guard(work, route, &guard))
            return false;
        if (guard == SK_NONE && !things->stealth && (outlines || *count == 0))
            guard = *count;
        if (guard != SK_NONE && !referred && !give_route(work, route, guard))
            return false;
        *count += outlines;
    }
    return true;
}

/* A route that finds no guard brings its own. Loose waypoints make one route together. */
static bool give_unnamed(cast *work) {
    sk_things *things = work->things;
    int32_t loose = SK_NONE;
    SK_EACH_THING (route, things) {
        if (!is_route(things, route) || route->guard != SK_NONE)
            continue;
        bool outline = is_outline(route);
        int32_t guard = !outline && loose != SK_NONE ? loose : nearest_idle_guard(work, route);
        if (guard == SK_NONE && !outline && work->guards.count > 0)
            return sk_thing_fail(things, route,
                                 "is no guard's: give it the property guard, with a guard's name");
        if (guard == SK_NONE && !add_guard(work, route, outline))
            return false;
        guard = guard == SK_NONE ? (int32_t)work->guards.count - 1 : guard;
        if (!give_route(work, route, guard))
            return false;
        if (!outline && loose == SK_NONE && nearest_idle_guard(work, route) != SK_NONE)
            return sk_thing_fail(things, route,
                                 "could be one of several guards': give it the property guard, "
                                 "with a guard's name");
        loose = outline ? loose : guard;
    }
    return true;
}

static int compare_waypoints(const void *first, const void *second, void *context) {
    (void)context;
    const sk_mark *a = first;
    const sk_mark *b = second;
    return a->agent != b->agent ? SK_COMPARE(a->agent, b->agent) : SK_COMPARE(a->seq, b->seq);
}

static bool find_routes(cast *work) {
    sk_things *things = work->things;
    sk_marks *waypoints = &things->level->waypoints;
    for (size_t i = 0; i < work->guards.count; i++)
        if (!follow_references(work, work->guards.items[i], (int32_t)i) || !add_waypoints(work))
            return false;
    int32_t outlines = 0;
    if (!give_named(work, true, &outlines) || !give_named(work, false, &outlines))
        return false;
    /* Routes that were given by number bring their guards too, if the level has none. */
    for (size_t i = 0; things->stealth && i < work->routes.count; i++)
        while ((size_t)work->routes.items[i]->guard >= work->guards.count) {
            sk_thing *route = NULL;
            for (size_t j = work->routes.count; j-- > 0;)
                if ((size_t)work->routes.items[j]->guard == work->guards.count)
                    route = work->routes.items[j];
            if (!route)
                return sk_thing_fail(things, work->routes.items[i],
                                     "is guard %d's, and there is no guard %zu",
                                     work->routes.items[i]->guard, work->guards.count);
            work->routed[work->guards.count] = true;
            if (!add_guard(work, route, is_outline(route)))
                return false;
        }
    return (!things->stealth || give_unnamed(work)) && add_waypoints(work) &&
           sk_sort(waypoints->items, waypoints->count, sizeof(sk_mark), compare_waypoints, NULL,
                   things->err);
}

int32_t sk_things_find_agent(const sk_things *things, const char *reference, sk_uses team) {
    size_t at = 0;
    for (const sk_thing *thing; (thing = sk_things_find(things, reference, &at));)
        if (thing->uses & team && thing->agent != SK_NONE)
            return thing->agent;
    return SK_NONE;
}

bool sk_build_agents(sk_things *things) {
    cast work = {.things = things};
    bool ok = SK_NEW(work.routed, things->all.count, things->err);
    SK_EACH_THING (thing, things)
        ok = ok && (!(thing->uses & SK_USE_GUARD) || follow_references(&work, thing, SK_NONE));
    ok = ok && find_team(&work, SK_USE_GUARD) && find_team(&work, SK_USE_HIDER) &&
         find_routes(&work) && find_team(&work, SK_USE_CAMERA);
    SK_VEC_FREE(&work.guards);
    SK_VEC_FREE(&work.routes);
    free(work.routed);
    return ok;
}
