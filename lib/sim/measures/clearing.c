/* --clearing: where a hider can be without ever having been seen.
 *
 * The invariant is that every such point is inside the octagon of a dirty parcel. Each tick the
 * octagons grow by a hider's stride, and pass into the parcels that they reach over the floor,
 * watched or not, as a hider may cross a beam between two ticks. Then the parcels that one guard
 * sees whole become clean. Octagons, and not whole parcels, keep the dirt to within 8% of the
 * hider's speed whatever the cell.
 *
 * The hiders in play have no say. So a door is open only if a guard opens it: the hider that is
 * supposed could open more, but would only be seen the better. No lock stops the dirt. */
#include "sim/measures/clearing.h"

#include "sim/shadows.h"

#include <string.h>

typedef struct {
    sk_span cell;
} settings;

static const sk_option options[] = {
    {SK_LATER_SETTING("clearing", LENGTH, settings, cell), "CELL", NULL,
     "also prove where no unseen hider can be, on cells of this size", "(0,)"},
    {0},
};

typedef struct {
    int32_t *items, count;
    bool *has; /* by parcel */
} parcel_set;

typedef struct {
    sk_shadows shadows;
    sk_point position, facing; /* when they were cast */
} watcher;

typedef struct {
    const sk_parcels *parcels;
    bool *dirty, *full; /* by parcel; in a full one the dirt has no more room */
    sk_octagon *dirt, *before;
    int32_t dirty_count;
    parcel_set front; /* holds every dirty parcel from which the dirt can spread */
    parcel_set fresh; /* those that became dirty on this tick */
    bool settled; /* the latest tick changed nothing, so nor will the next, till a guard moves */
    sk_parcel_walk walk;
    watcher *watchers;
    bool *closed, *were_closed; /* by door */
    int32_t *shown;             /* by parcel: its item of the overlay, or SK_NONE */
    double *shown_areas;
    int shown_count;
} clearing;

static double given_cell(const sk_scenario *scenario) {
    settings own;
    sk_settings_fill(&scenario->settings, options, &own);
    return sk_world_length(scenario->world, own.cell);
}

double sk_clearing_usual_cell(const sk_scenario *scenario) {
    const sk_world *world = scenario->world;
    const sk_scenery *scenery = &world->features.scenery;
    sk_vision vision = {.close = scenario->settings.close};
    sk_cone cone = scenario->keenest[SK_GUARDS].cone;
    double most = SK_MIN(cone.range / 16, sqrt(world->walk->area / 1500));
    for (size_t i = 0; i < scenery->zones.count; i++)
        most = SK_MIN(most, sk_cone_into(&vision, cone, &scenery->zones.items[i]).range / 4);
    most = SK_MAX(most, sqrt(world->walk->area / 6000));
    most = SK_MAX(most, sk_box_size(world->walk->bounds) / 1000);
    int exponent;
    (void)frexp(most, &exponent);
    return ldexp(0.5, exponent);
}

double sk_clearing_cell(const sk_scenario *scenario) {
    double given = given_cell(scenario);
    return isnan(given) ? sk_clearing_usual_cell(scenario) : given;
}

bool sk_clearing_check(const sk_settings *all, sk_error *err) {
    return all->miss == 0 ||
           sk_fail_usage(err,
                         "guards who overlook a hider with --miss %g can never be sure that the "
                         "floor is clear: leave --miss out",
                         all->miss);
}

static bool wanted(const sk_scenario *scenario) {
    for (int i = 0; i < scenario->role_count; i++)
        if (scenario->roles[i].strategy->flags & SK_CLEARS)
            return true;
    return !isnan(given_cell(scenario));
}

static bool prepare(sk_scenario *scenario, const void **shared, sk_error *err) {
    if (sk_clearing_check(&scenario->settings, err))
        *shared = sk_scenario_cache(scenario, &sk_parcels_cache, sk_clearing_cell(scenario), err);
    return *shared || sk_fail_in(err, "--clearing");
}

/* ---- The overlay: the dirty share of each cell's floor ---- */

static bool read_dirt(void *own, float *values) {
    const clearing *state = own;
    memset(values, 0, (size_t)state->shown_count * sizeof *values);
    for (int32_t i = 0; state->dirty_count && i < state->parcels->count; i++)
        if (state->dirty[i] && state->shown[i] != SK_NONE)
            values[state->shown[i]] +=
                (float)(state->parcels->items[i].area / state->shown_areas[state->shown[i]]);
    return true;
}

/* It leaves out the slivers that a wall along a line of the grid makes. */
static void show(sk_tally *tally, sk_place *places) {
    clearing *state = tally->state;
    const sk_parcels *parcels = state->parcels;
    for (int32_t i = 0, cell = SK_NONE; i < parcels->count; i++) {
        const sk_parcel *parcel = &parcels->items[i];
        state->shown[i] = SK_NONE;
        if (parcel->area < 1e-6 * SK_MIN(parcels->side * parcels->side, parcels->world->walk->area))
            continue;
        if (parcel->cell != cell) {
            cell = parcel->cell;
            int32_t row = cell / parcels->columns;
            sk_point centre = {cell % parcels->columns + 0.5, row + 0.5};
            places[state->shown_count++] = (sk_place){
                sk_scale(sk_add(parcels->first, centre), parcels->side), parcel->inside.triangle};
        }
        state->shown[i] = state->shown_count - 1;
        state->shown_areas[state->shown[i]] += parcel->area;
    }
    sk_episode_show(tally->episode, (sk_overlay){.name = "dirty",
                                                 .on = SK_ON_CELLS,
                                                 .count = state->shown_count,
                                                 .places = places,
                                                 .side = parcels->side,
                                                 .every = 0.2,
                                                 .read = read_dirt,
                                                 .state = state});
}

/* ---- Playing ---- */

static bool start(sk_tally *tally, sk_error *err) {
    const sk_parcels *parcels = tally->shared;
    sk_arena *arena = tally->arena;
    int32_t count = parcels->count;
    clearing *state;
    sk_place *places;
    if (!SK_ARENA_NEW(arena, state, 1))
        return sk_fail_memory(err);
    SK_ARENA_NEW(arena, state->dirty, count);
    SK_ARENA_NEW(arena, state->full, count);
    SK_ARENA_NEW(arena, state->dirt, count);
    SK_ARENA_NEW(arena, state->before, count);
    SK_ARENA_NEW(arena, state->front.items, count);
    SK_ARENA_NEW(arena, state->front.has, count);
    SK_ARENA_NEW(arena, state->fresh.items, count);
    SK_ARENA_NEW(arena, state->fresh.has, count);
    SK_ARENA_NEW(arena, state->watchers, tally->scenario->team_size[SK_GUARDS]);
    SK_ARENA_NEW(arena, state->closed, parcels->world->features.scenery.doors.count);
    SK_ARENA_NEW(arena, state->were_closed, parcels->world->features.scenery.doors.count);
    SK_ARENA_NEW(arena, state->shown, count);
    SK_ARENA_NEW(arena, state->shown_areas, count);
    SK_ARENA_NEW(arena, places, count);
    sk_parcel_walk_init(&state->walk, parcels, arena);
    if (!sk_arena_ok(arena, err))
        return false;
    state->parcels = parcels;
    state->dirty_count = count;
    memset(state->dirty, true, (size_t)count);
    memset(state->full, true, (size_t)count);
    memcpy(state->dirt, parcels->bounds, (size_t)count * sizeof *state->dirt);
    tally->state = state;
    show(tally, places);
    return true;
}

static void add(parcel_set *set, int32_t parcel) {
    if (!set->has[parcel])
        set->has[set->items[set->count++] = parcel] = true;
}

/* A way from a full parcel to one with room leaves by a full parcel that is linked to such a one.
 */
static bool can_spread(const clearing *state, int32_t parcel) {
    const sk_parcels *parcels = state->parcels;
    if (!state->full[parcel])
        return state->dirty[parcel];
    for (int32_t i = parcels->first_link[parcel]; i < parcels->first_link[parcel + 1]; i++)
        if (!state->full[parcels->links[i]])
            return true;
    return false;
}

static void soil(clearing *state, int32_t parcel, const sk_octagon *shape) {
    const double *bounds = state->parcels->bounds[parcel].reach;
    double *dirt = state->dirt[parcel].reach;
    bool was_dirty = state->dirty[parcel], full = true;
    for (int way = 0; way < 8; way++) {
        double reach = SK_MIN(shape->reach[way], bounds[way]);
        state->settled &= !was_dirty || reach <= dirt[way] || state->fresh.has[parcel];
        dirt[way] = was_dirty ? SK_MAX(dirt[way], reach) : reach;
        full &= dirt[way] == bounds[way];
    }
    state->full[parcel] = full;
    if (was_dirty)
        return;
    state->dirty[parcel] = true;
    state->dirty_count++;
    add(&state->front, parcel);
    add(&state->fresh, parcel);
}

static void spread(clearing *state, double stride) {
    parcel_set *front = &state->front;
    int32_t sources = 0;
    for (int32_t i = 0; i < front->count; i++) {
        int32_t parcel = front->items[i];
        front->has[parcel] = can_spread(state, parcel);
        if (front->has[parcel]) {
            state->before[sources] = state->dirt[parcel];
            front->items[sources++] = parcel;
        }
    }
    front->count = sources;
    for (int32_t i = 0; i < sources; i++) {
        sk_octagon *shape = &state->before[i];
        int32_t near =
            sk_parcels_near(state->parcels, &state->walk, front->items[i], shape, stride);
        while (near-- > 0)
            if (!state->full[state->walk.found[near]])
                soil(state, state->walk.found[near], shape);
    }
}

static void clean(clearing *state, int32_t parcel) {
    const sk_parcels *parcels = state->parcels;
    state->dirty[parcel] = state->full[parcel] = false;
    state->dirty_count--;
    for (int32_t i = parcels->first_link[parcel]; i < parcels->first_link[parcel + 1]; i++)
        if (state->dirty[parcels->links[i]])
            add(&state->front, parcels->links[i]);
}

/* Returns whether any has changed. */
static bool set_doors(clearing *state, const sk_scenario *scenario, const sk_agent *guards) {
    const sk_scenery *scenery = &scenario->world->features.scenery;
    size_t count = scenery->doors.count;
    memcpy(state->were_closed, state->closed, count);
    memset(state->closed, true, count);
    for (int id = 0; count && id < scenario->team_size[SK_GUARDS]; id++)
        if (!guards[id].camera)
            sk_open_doors_near(scenery, guards[id].position, scenario->settings.door_reach,
                               state->closed);
    return memcmp(state->were_closed, state->closed, count) != 0;
}

static bool has_moved(const clearing *state, const sk_agent *guard) {
    const watcher *own = &state->watchers[guard->id];
    return !sk_same(own->position, guard->position) || !sk_same(own->facing, guard->facing);
}

/* A view that has not changed need look only at the fresh dirt. */
static bool look(sk_tally *tally, const sk_agent *guard, bool doors_moved, sk_error *err) {
    const sk_scenario *scenario = tally->scenario;
    const sk_cone *cone = &sk_scenario_body(scenario, SK_GUARDS, guard->id)->cone;
    clearing *state = tally->state;
    watcher *own = &state->watchers[guard->id];
    if (guard->eye_triangle == SK_NONE)
        return true;
    if (!doors_moved && !has_moved(state, guard)) {
        for (int32_t i = 0; i < state->fresh.count; i++)
            if (state->dirty[state->fresh.items[i]] &&
                sk_shadows_spare(&own->shadows, state->fresh.items[i]))
                clean(state, state->fresh.items[i]);
        return true;
    }
    own->position = guard->position;
    own->facing = guard->facing;
    sk_vision vision = sk_vision_make(scenario->world->sight, &scenario->world->features.scenery,
                                      state->closed, scenario->settings.close);
    if (!sk_shadows_cast(&own->shadows, state->parcels, &vision, cone, sk_agent_eye(guard),
                         guard->facing, err))
        return false;
    for (int32_t i = sk_shadows_list(&own->shadows, state->dirty, state->walk.found); i-- > 0;)
        clean(state, state->walk.found[i]);
    return true;
}

static bool tick(sk_tally *tally, sk_error *err) {
    clearing *state = tally->state;
    int count;
    const sk_agent *guards = sk_episode_team(tally->episode, SK_GUARDS, &count);
    bool still = true;
    for (int id = 0; id < count; id++)
        still &= !has_moved(state, &guards[id]);
    if (!state->dirty_count || (still && state->settled))
        return true;
    state->settled = still;
    /* A long stride goes a cell at a time, which is much the quicker. */
    double stride = sk_clearing_stride(tally->scenario);
    double steps = SK_MAX(ceil(stride / state->parcels->side), 1);
    for (int64_t step = 0; (double)step < steps && (!step || state->front.count); step++)
        spread(state, stride / steps);
    bool doors_moved = set_doors(state, tally->scenario, guards);
    for (int id = 0; id < count; id++)
        if (!look(tally, &guards[id], doors_moved, err))
            return false;
    while (state->fresh.count) {
        int32_t parcel = state->fresh.items[--state->fresh.count];
        state->fresh.has[parcel] = false;
        state->settled &= !state->dirty[parcel];
    }
    if (!state->dirty_count)
        sk_episode_report(tally->episode, "cleared_time")->number = sk_episode_time(tally->episode);
    return true;
}

/* In hundredths and rounded down, so that 100 means all. */
static bool end(sk_tally *tally, sk_error *err) {
    (void)err;
    const clearing *state = tally->state;
    double all = 0, cleared = 0;
    for (int32_t i = 0; i < state->parcels->count; i++) {
        all += state->parcels->items[i].area;
        cleared += state->dirty[i] ? 0 : state->parcels->items[i].area;
    }
    sk_episode_report(tally->episode, "cleared_pct")->number =
        state->dirty_count ? SK_MIN(floor(1e4 * cleared / all + 1e-6), 9999) / 100 : 100;
    return true;
}

static void finish(sk_tally *tally) {
    for (int id = 0; id < tally->scenario->team_size[SK_GUARDS]; id++)
        sk_shadows_free(&((clearing *)tally->state)->watchers[id].shadows);
}

bool sk_clearing_is_dirty(const sk_tally *tally, sk_point point) {
    const clearing *state = tally->state;
    const sk_parcels *parcels = state->parcels;
    sk_point at = sk_parcels_cell_at(parcels, point);
    const int32_t *first = parcels->first_in_cell + (size_t)(at.y * parcels->columns + at.x);
    for (int32_t parcel = first[0]; parcel < first[1]; parcel++) {
        bool inside = state->dirty[parcel];
        for (size_t way = 0; inside && way < 8; way++)
            inside = sk_dot(sk_compass[2 * way], point) <= state->dirt[parcel].reach[way];
        if (inside)
            return true;
    }
    return false;
}

const sk_measure sk_measure_clearing = {
    .options = options,
    .wanted = wanted,
    .prepare = prepare,
    .start = start,
    .tick = tick,
    .end = end,
    .finish = finish,
};
