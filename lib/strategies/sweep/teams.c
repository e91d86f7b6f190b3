/* The sweep for a squad and, if it is too small, the size that is enough. */
#include "sim/measures/clearing.h"
#include "strategies/sweep/plan.h"

#include <string.h>

/* A search may do so much work for each corner or view that a level has, within these bounds. */
static const double work_for_a_part = 2.5e7, least_work = 1e8, most_work = 1.1e9;

/* It goes on for this share of that, to make its sweep quicker. */
static const double polish_share = 0.35;

/* All that has been found for some kind of team, by its size. Scenarios that differ only in that
 * size, or in nothing that matters here, share it. */
typedef struct {
    sk_sweep_plan sweeps[SK_SWEEP_LIMIT + 1];
    bool searched[SK_SWEEP_LIMIT + 1], advised[SK_SWEEP_LIMIT + 1];
    sk_arena arena;
} findings;

typedef struct {
    sk_role *role;
    findings *found;
    sk_terrain ground;
    sk_sweepers team; /* the squad, and then guards as --guards would add them */
    sk_poses kinds[SK_SWEEP_LIMIT];
    int kind_count;
    sk_legs legs;
} planner;

static bool start_empty(void *zeroed, const sk_world *world, double key, sk_error *err) {
    (void)zeroed, (void)world, (void)key, (void)err;
    return true;
}

static void clear_findings(void *built) {
    sk_arena_free(&((findings *)built)->arena);
}

static const sk_cache findings_cache = {sizeof(findings), start_empty, clear_findings};

static int32_t largest_region(const sk_mesh *walk, sk_arena *arena) {
    double *areas;
    int32_t best = 0;
    SK_ARENA_NEW(arena, areas, walk->region_count);
    for (int32_t i = 0; areas && i < walk->triangle_count; i++) {
        areas[walk->regions[i]] += walk->areas_before[i + 1] - walk->areas_before[i];
        best = areas[walk->regions[i]] > areas[best] ? walk->regions[i] : best;
    }
    return best;
}

static sk_body plain_body(const sk_scenario *scenario) {
    const sk_settings *all = &scenario->settings;
    double range = sk_world_length(scenario->world, all->sight) * all->sight_scale;
    return (sk_body){.speed = all->speed * all->speed_scale,
                     .turn = all->turn,
                     .cone = sk_cone_make(range, all->fov, all->rays)};
}

/* Makes the team that size. */
static bool muster(planner *plan, int size) {
    const sk_role *role = plan->role;
    const sk_mesh *walk = role->world->walk;
    for (int i = 0; i < size; i++) {
        if (plan->team.members[i].poses)
            continue;
        int id = i < role->size ? role->members[i] : role->team_size + i - role->size;
        sk_body body = i < role->size ? *sk_scenario_body(role->scenario, SK_GUARDS, id)
                                      : plain_body(role->scenario);
        sk_poses *kind = plan->kinds;
        while (kind < plan->kinds + plan->kind_count &&
               (kind->cone.range != body.cone.range || kind->cone.fov != body.cone.fov))
            kind++;
        if (kind == plan->kinds + plan->kind_count &&
            !sk_poses_build(&plan->kinds[plan->kind_count++], &plan->ground, body.cone))
            return false;
        const sk_start *start = sk_features_start(&role->world->features, SK_GUARDS, id);
        int32_t region = start ? walk->regions[sk_mesh_nearest(walk, start->at, SK_NONE).triangle]
                               : largest_region(walk, &plan->ground.arena);
        plan->team.members[i] = (sk_sweeper){kind, body.speed, body.turn, region};
    }
    plan->team.count = size;
    return true;
}

static bool search(planner *plan, int size) {
    findings *found = plan->found;
    if (found->searched[size])
        return true;
    if (!muster(plan, size))
        return false;
    const sk_mesh *walk = plan->role->world->walk;
    double range = plan->kinds[0].cone.range, fov = plan->kinds[0].cone.fov;
    double parts = walk->corner_count + walk->area / (range * range * fov / 360);
    double work = sk_clamp(parts * work_for_a_part, least_work, most_work);
    found->searched[size] =
        sk_sweep_search(&plan->legs, &plan->ground, &plan->team,
                        (int64_t)(work * SK_MAX(1, size / 5.0)), (int64_t)(work * polish_share)) &&
        sk_sweep_schedule(&found->sweeps[size], &plan->ground, &plan->team, &plan->legs,
                          &found->arena);
    return found->searched[size];
}

/* Looks all round from every post. */
static void find_blind_spot(planner *plan, sk_sweep_plan *sweep) {
    sk_terrain *ground = &plan->ground;
    const sk_world *world = plan->role->world;
    sk_word *seen = memcpy(ground->blocked, ground->fixed, ground->words * sizeof(sk_word));
    for (size_t post = 0; post < ground->posts.places.count; post++) {
        sk_place place = ground->posts.places.items[post];
        double range = 0;
        for (int i = 0; i < plan->team.count; i++)
            if (plan->team.members[i].region == world->walk->regions[place.triangle])
                range = SK_MAX(range, plan->team.members[i].poses->cone.range);
        if (range > 0)
            sk_terrain_look(ground, sk_cone_make(range, 360, 0), true, place.at, (sk_point){1, 0},
                            seen);
    }
    for (int32_t i = 0; i < ground->parcels->count && !sweep->has_blind_spot; i++) {
        sweep->has_blind_spot = !sk_set_has(seen, i);
        sweep->blind_spot = ground->parcels->items[i].inside.at;
    }
}

/* Adds guards, the more the less is cleared and the oftener that fails, and then bisects. */
static bool find_enough(planner *plan, int few, sk_sweep_plan *sweep) {
    const sk_sweep_plan *sweeps = plan->found->sweeps;
    for (int failures = 0; few < SK_SWEEP_LIMIT && sweep->enough != few + 1;) {
        int step = SK_MAX((int)(few * sweeps[few].share_left * 0.7), 1 << SK_MAX(failures - 1, 0));
        int size = sweep->enough ? (few + sweep->enough) / 2 : SK_MIN(few + step, SK_SWEEP_LIMIT);
        if (!search(plan, size))
            return false;
        failures += !sweeps[size].clears;
        *(sweeps[size].clears ? &sweep->enough : &few) = size;
    }
    return true;
}

static bool advise(planner *plan, int size) {
    sk_sweep_plan *sweep = &plan->found->sweeps[size];
    if (!search(plan, size) || !muster(plan, size))
        return false;
    if (sweep->clears)
        return true;
    find_blind_spot(plan, sweep);
    return !plan->ground.failed && (sweep->has_blind_spot || find_enough(plan, size, sweep));
}

/* A whole multiple of the measure's cell, so that the measure sees all that the plan counts on. */
static double planning_cell(const sk_scenario *scenario) {
    double cell = sk_clearing_cell(scenario);
    double wanted = SK_MAX(sk_clearing_usual_cell(scenario), sk_clearing_stride(scenario) / 3);
    return cell * SK_MAX(1, floor(wanted / cell + 0.5));
}

static double post_spacing(const sk_scenario *scenario) {
    double usual = sk_clearing_usual_cell(scenario);
    return sk_clamp(scenario->keenest[SK_GUARDS].cone.range / 8, 2 * usual, 3 * usual);
}

static bool make(sk_role *role, findings *found, int size, sk_error *err) {
    sk_scenario *scenario = role->scenario;
    const sk_parcels *parcels =
        sk_scenario_cache(scenario, &sk_parcels_cache, planning_cell(scenario), err);
    const sk_parcels *coarse =
        parcels ? sk_scenario_cache(scenario, &sk_parcels_cache, post_spacing(scenario), err)
                : NULL;
    planner plan = {.role = role, .found = found};
    found->advised[size] = coarse &&
                           sk_terrain_init(&plan.ground, scenario, parcels, coarse, err) &&
                           advise(&plan, size);
    for (int i = 0; i < plan.kind_count; i++)
        sk_poses_free(&plan.kinds[i]);
    sk_arena_free(&plan.legs.arena);
    sk_terrain_free(&plan.ground);
    return found->advised[size];
}

/* A hash of all that a plan depends on, beside the world and the team's size. */
static double findings_key(const sk_role *role) {
    const sk_scenario *scenario = role->scenario;
    const sk_settings *all = role->settings;
    sk_body plain = plain_body(scenario);
    const double figures[] = {planning_cell(scenario),
                              post_spacing(scenario),
                              sk_clearing_stride(scenario),
                              plain.speed,
                              plain.turn,
                              plain.cone.range,
                              all->fov,
                              all->rays,
                              all->sight_scale,
                              all->speed_scale,
                              all->close,
                              all->door_reach,
                              all->tick,
                              strchr(all->search, '+') ? role->team_size : 0};
    return (double)(sk_hash_text(sk_hash_bytes(0, figures, sizeof figures), all->search) >> 11);
}

const sk_sweep_plan *sk_sweep_for(sk_role *role, sk_error *err) {
    int size = SK_MIN(role->size, SK_SWEEP_LIMIT);
    findings *found =
        (findings *)sk_scenario_cache(role->scenario, &findings_cache, findings_key(role), err);
    return found && (found->advised[size] || make(role, found, size, err)) ? &found->sweeps[size]
                                                                           : NULL;
}
