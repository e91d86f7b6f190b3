/* occupancy: the occupancy map of Isla's Third Eye Crime. A sighting puts all the probability in
 * one cell. From then on it diffuses, the cells that a guard sees are emptied, and the rest are
 * scaled up to make 1 again. Each guard walks to the likeliest cell until that has been seen,
 * leaving out those in view of a team mate's. The guards share what any of the team sees. */
#include "strategies/common/chase.h"
#include "strategies/tactics/ground.h"

typedef struct {
    const sk_ground *ground;
    sk_chase chase;
    double *chances, *before; /* by site */
    bool *watched;
    int32_t *goals; /* by member */
    int64_t step_ticks;
} occupancy;

static bool read_belief(void *state, float *values) {
    const occupancy *map = state;
    sk_ground_paint(map->ground, map->chances, values);
    return !map->chase.on;
}

static bool start(sk_squad *squad, sk_error *err) {
    const sk_ground *ground = squad->role->shared;
    occupancy *map;
    if (!SK_ARENA_NEW(squad->arena, map, 1))
        return sk_fail_memory(err);
    map->ground = ground;
    SK_ARENA_NEW(squad->arena, map->chances, ground->atlas.site_count);
    SK_ARENA_NEW(squad->arena, map->before, ground->atlas.site_count);
    SK_ARENA_NEW(squad->arena, map->watched, ground->atlas.site_count);
    SK_ARENA_NEW(squad->arena, map->goals, squad->size);
    sk_chase_init(&map->chase, squad);
    /* A step moves the rim by one cell, so it keeps up with a running hider. */
    double speed = SK_MAX(squad->role->body[SK_HIDERS].speed, ground->atlas.pitch);
    map->step_ticks = sk_settings_ticks(squad->settings, ground->atlas.pitch / speed);
    sk_overlay belief = sk_ground_overlay(ground);
    belief.read = read_belief;
    belief.state = squad->state = map;
    sk_episode_show(squad->episode, belief);
    return sk_arena_ok(squad->arena, err);
}

/* One step ahead of where each hider was last seen, since that very place is still in view. */
static void seed(occupancy *map) {
    const sk_atlas *atlas = &map->ground->atlas;
    for (int32_t site = 0; site < atlas->site_count; site++)
        map->chances[site] = 0;
    for (int i = 0; i < map->chase.quarry_count; i++) {
        const sk_sighting *last = &map->chase.quarry[i];
        map->chances[sk_atlas_site(atlas, last->position)] += 1;
        map->chances[sk_atlas_site(atlas, sk_step(last->position, last->facing, atlas->pitch))] +=
            1;
    }
}

/* What flows along a link is limited by the busier end, so that an even map stays even. */
static void diffuse(occupancy *map) {
    const int32_t *first = map->ground->first_link;
    for (int32_t site = 0; site < map->ground->atlas.site_count; site++)
        map->before[site] = map->chances[site];
    for (size_t i = 0; i < map->ground->links.count; i++) {
        int32_t from = map->ground->links.items[i].from, to = map->ground->links.items[i].to;
        int busiest = SK_MAX(first[from + 1] - first[from], first[to + 1] - first[to]);
        map->chances[from] += (map->before[to] - map->before[from]) / (busiest + 1);
    }
}

/* If nothing is left, the hider may be anywhere. */
static void look(occupancy *map, const sk_squad *squad) {
    const sk_atlas *atlas = &map->ground->atlas;
    double left = sk_look_leaves(squad->settings, (double)map->step_ticks * squad->settings->tick);
    double total = 0;
    sk_ground_watched(map->ground, squad, map->watched);
    for (int i = 0; i < squad->size; i++)
        map->watched[map->goals[i]] |= sk_guard_notices(squad, &squad->team[squad->members[i]],
                                                        atlas->sites[map->goals[i]].at);
    for (int32_t site = 0; site < atlas->site_count; site++)
        total += map->chances[site] *= map->watched[site] ? left : 1;
    for (int32_t site = 0; site < atlas->site_count; site++)
        map->chances[site] = total > 0 ? map->chances[site] / total : 1.0 / atlas->site_count;
}

static void choose(occupancy *map, sk_squad *squad, int member) {
    const sk_atlas *atlas = &map->ground->atlas;
    const sk_agent *guard = &squad->team[squad->members[member]];
    const int32_t *regions = squad->world->walk->regions;
    double best = -INFINITY;
    for (int32_t site = 0; site < atlas->site_count; site++) {
        double score = map->chances[site];
        for (int i = 0; i < squad->size && score > best; i++)
            score -= i != member && squad->team[squad->members[i]].order == SK_ORDER_GO &&
                     sk_view_holds(sk_atlas_view(atlas, map->goals[i]), site);
        if (score > best && regions[atlas->sites[site].triangle] == regions[guard->triangle]) {
            best = score;
            map->goals[member] = site;
        }
    }
    sk_squad_choose(squad, guard->id, atlas->sites[map->goals[member]].at, "cell", SK_NONE);
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    occupancy *map = squad->state;
    sk_chase_state chase = sk_chase_decide(&map->chase, squad);
    if (chase == SK_CHASE_JUST_LOST)
        seed(map);
    else if (chase == SK_CHASE_ON || squad->tick % map->step_ticks != 0)
        return true;
    diffuse(map);
    look(map, squad);
    for (int i = 0; i < squad->size; i++)
        if (squad->team[squad->members[i]].order == SK_ORDER_NONE || map->watched[map->goals[i]])
            choose(map, squad, i);
    return true;
}

const sk_strategy sk_search_occupancy = {
    .name = "occupancy",
    .side = SK_GUARDS,
    .summary = "search the likeliest cell of a grid on which the hider's chances diffuse",
    .prepare = sk_ground_prepare,
    .start = start,
    .decide = decide,
};
