#include "strategies/watchful/whereabouts.h"

/* A cell is this share of the guards' range, within limits on the number of cells. */
static const double cell_share = 0.125, fewest_cells = 400, most_cells = 20000;

/* The lattice is coarse, so the hider gets this many cells from where it was lost, watched or not.
 */
static const double head_start = 2;

/* A place that was looked at regains its worth in so many seconds, up to this share. */
static const double regain_time = 20, regained = 0.5;

/* In choosing a place, all in ranges of sight: the reward for its worth; and the prices of the
 * walk, of turning round, of its distance from where the hider was lost, of lying back the way that
 * the hider came, and of lying at another's goal. */
static const double worth_reward = 4, walk_price = 1, turn_price = 0.25, far_price = 0.5,
                    back_price = 0.3, crowd_price = 2;

/* A guard that stands by a place and does not see it would be sent there for ever. */
static const double too_near = 0.05;

static void clear_grounds(void *grounds) {
    sk_lattice_free(&((sk_search_grounds *)grounds)->lattice);
}

/* A locker may be smaller than a cell, so each zone has a place of its own. */
static bool build_grounds(void *zeroed, const sk_world *world, double cell, sk_error *err) {
    sk_search_grounds *grounds = zeroed;
    sk_lattice *lattice = &grounds->lattice;
    const sk_scenery *scenery = &world->features.scenery;
    sk_place *middles;
    if (!SK_NEW(middles, scenery->zones.count, err))
        return false;
    for (size_t i = 0; i < scenery->zones.count; i++) {
        sk_box box = scenery->zones.items[i].box;
        middles[i] = sk_mesh_nearest(world->walk, sk_midpoint(box.min, box.max), SK_NONE);
    }
    bool ok = sk_lattice_build(lattice, world, cell, middles, (int32_t)scenery->zones.count, err);
    free(middles);
    if (!ok)
        return false;
    sk_bins_init(&grounds->bins, world->walk->bounds, 2 * cell, lattice->count, &lattice->arena);
    SK_ARENA_NEW(&lattice->arena, grounds->zones, lattice->count);
    if (!sk_arena_ok(&lattice->arena, err))
        return false;
    for (int32_t place = 0; place < lattice->count; place++) {
        grounds->bins.added[grounds->bins.count++] = (sk_binned){lattice->places[place].at, place};
        grounds->zones[place] = sk_scenery_zone(scenery, lattice->places[place].at);
    }
    sk_bins_sort(&grounds->bins);
    return true;
}

bool sk_search_grounds_prepare(sk_role *role, sk_error *err) {
    static const sk_cache cache = {sizeof(sk_search_grounds), build_grounds, clear_grounds};
    double area = role->world->walk->area;
    double cell = sk_clamp(cell_share * role->body[SK_GUARDS].cone.range, sqrt(area / most_cells),
                           sqrt(area / fewest_cells));
    return sk_role_share(role, &cache, fmax(cell, role->world->size / 4000), err);
}

static const sk_search_grounds *grounds_of(const sk_whereabouts *set) {
    return set->squad->role->shared;
}

static void queue(sk_whereabouts *set, int32_t place, double time) {
    sk_place_state *state = &set->places[place];
    if (!state->listed) {
        *state = (sk_place_state){.listed = true, .looked_at = -1};
        set->listed[set->listed_count++] = place;
    }
    if (!state->queued && !state->possible)
        sk_heap_insert(&set->front, time, place);
    state->queued |= !state->possible;
}

static double walk_time(const sk_whereabouts *set, sk_point from, sk_point to) {
    return sk_distance(from, to) / SK_MAX(set->squad->role->body[SK_HIDERS].speed, 1e-9);
}

/* Queues the nearest places that are a straight walk from where the hider was lost. */
static void seed(sk_whereabouts *set) {
    const sk_search_grounds *grounds = grounds_of(set);
    const sk_world *world = set->squad->world;
    sk_place from = sk_mesh_nearest(world->walk, set->lost.position, SK_NONE);
    double radius = head_start * grounds->lattice.floor.cell;
    for (bool found = false; !found && radius < 4 * world->size; radius *= 2) {
        sk_nearby nearby = sk_bins_near(&grounds->bins, from.at, radius);
        for (const sk_binned *near; (near = sk_nearby_next(&nearby));) {
            if (sk_distance(from.at, near->at) > radius ||
                !sk_mesh_clear(world->walk, from, near->at))
                continue;
            queue(set, near->id, set->squad->time + walk_time(set, from.at, near->at));
            found = true;
        }
    }
}

void sk_whereabouts_start(sk_whereabouts *set, sk_squad *squad, sk_sighting lost) {
    set->squad = squad;
    int32_t count = grounds_of(set)->lattice.count;
    if (!set->places) {
        SK_ARENA_NEW(squad->arena, set->places, count);
        SK_ARENA_NEW(squad->arena, set->listed, count);
        SK_ARENA_NEW(squad->arena, set->bounds, count);
        SK_ARENA_NEW(squad->arena, set->front.items, count);
        SK_ARENA_NEW(squad->arena, set->closed, squad->vision->closed.count);
    }
    if (squad->arena->failed)
        return;
    while (set->listed_count)
        set->places[set->listed[--set->listed_count]] = (sk_place_state){0};
    set->front.count = 0;
    set->possible_count = 0;
    set->lost = lost;
    set->lost_time = squad->time;
    seed(set);
}

/* The level with only those doors open that the searchers themselves hold open. */
static sk_vision known_vision(sk_whereabouts *set, const int *guards, int count) {
    const sk_squad *squad = set->squad;
    sk_vision vision = *squad->vision;
    for (int door = 0; door < vision.closed.count; door++) {
        const sk_door *line = &vision.closed.doors[door];
        set->closed[door] = true;
        for (int i = 0; i < count && !vision.closed.shut[door]; i++) {
            sk_point at = squad->team[guards[i]].position;
            set->closed[door] &= sk_distance(at, sk_segment_nearest(line->a, line->b, at)) >
                                 squad->settings->door_reach;
        }
    }
    vision.closed.shut = set->closed;
    return vision;
}

/* As sk_notices, with the place's zone known. */
static bool watches(const sk_whereabouts *set, const sk_vision *vision, int id, int32_t place) {
    const sk_agent *guard = &set->squad->team[id];
    const sk_cone *own = &sk_squad_body(set->squad, id)->cone;
    sk_cone cone = sk_cone_into(vision, *own, grounds_of(set)->zones[place]);
    sk_point point = grounds_of(set)->lattice.places[place].at;
    sk_point offset = sk_sub(point, guard->position);
    return sk_dot(offset, offset) <= too_near * too_near * own->range * own->range ||
           (sk_cone_holds(&cone, guard->facing, offset) &&
            sk_sees(vision, &cone, sk_agent_eye(guard), guard->facing, point));
}

static void mark_looked(sk_whereabouts *set, int32_t place) {
    set->places[place].looked_at = (float)(set->squad->time - set->lost_time);
}

static bool has_possible_neighbour(const sk_whereabouts *set, int32_t place) {
    const sk_lattice *lattice = &grounds_of(set)->lattice;
    for (int32_t i = lattice->first[place]; i < lattice->first[place + 1]; i++)
        if (set->places[lattice->neighbours[i]].possible)
            return true;
    return false;
}

static void spread(sk_whereabouts *set, const sk_vision *vision, const int *guards, int count) {
    const sk_squad *squad = set->squad;
    const sk_lattice *lattice = &grounds_of(set)->lattice;
    double lead = head_start * lattice->floor.cell;
    while (set->front.count && set->front.items[0].key <= squad->time) {
        sk_heap_item next = sk_heap_pop(&set->front);
        sk_place_state *state = &set->places[next.id];
        sk_point at = lattice->places[next.id].at;
        state->queued = false;
        bool first_visit = state->looked_at < 0;
        if (!first_visit && !has_possible_neighbour(set, next.id))
            continue;
        bool watched = false;
        for (int i = 0; i < count && !watched; i++)
            watched = watches(set, vision, guards[i], next.id);
        if (watched && !(first_visit && sk_distance(at, set->lost.position) <= lead)) {
            mark_looked(set, next.id);
            queue(set, next.id, squad->time + squad->settings->tick);
            continue;
        }
        state->possible = true;
        set->possible_count++;
        for (int32_t i = lattice->first[next.id]; i < lattice->first[next.id + 1]; i++) {
            int32_t other = lattice->neighbours[i];
            if (!set->places[other].possible && !set->places[other].queued)
                queue(set, other, next.key + walk_time(set, at, lattice->places[other].at));
        }
    }
}

void sk_whereabouts_update(sk_whereabouts *set, const int *guards, int count) {
    const sk_squad *squad = set->squad;
    sk_vision vision = known_vision(set, guards, count);
    spread(set, &vision, guards, count);
    double brightest = vision.zones ? sk_scenery_brightest(vision.zones) : 1;
    for (int i = 0; i < count; i++) {
        double range = brightest * sk_squad_body(squad, guards[i])->cone.range;
        sk_nearby nearby =
            sk_bins_near(&grounds_of(set)->bins, squad->team[guards[i]].position, range);
        for (const sk_binned *near; (near = sk_nearby_next(&nearby));) {
            if (!set->places[near->id].possible || !watches(set, &vision, guards[i], near->id))
                continue;
            set->places[near->id].possible = false;
            set->possible_count--;
            mark_looked(set, near->id);
            queue(set, near->id, squad->time + squad->settings->tick);
        }
    }
    if (set->possible_count == 0 && set->front.count == 0) /* it slipped between the places */
        sk_whereabouts_start(set, set->squad, set->lost);
}

float sk_whereabouts_worth(const sk_whereabouts *set, int32_t place) {
    sk_place_state state = set->places[place];
    if (!state.possible || state.looked_at < 0)
        return state.possible;
    double since = set->squad->time - set->lost_time - state.looked_at;
    return (float)(regained * sk_clamp(since / regain_time, 0.1, 1));
}

/* All of a place's score but the walk's detour. */
static double straight_score(const sk_whereabouts *set, const sk_agent *guard, double per_range,
                             int32_t place, const sk_point *taken, int taken_count, double floor) {
    sk_point at = grounds_of(set)->lattice.places[place].at;
    sk_point ahead = sk_sub(at, guard->position), onward = sk_sub(at, set->lost.position);
    double walk = sk_length(ahead), run = sk_length(onward);
    double score = worth_reward * sk_whereabouts_worth(set, place) -
                   (walk_price * walk + far_price * run) * per_range;
    if (score <= floor)
        return score;
    score -= turn_price * (1 - sk_dot(ahead, guard->facing) / SK_MAX(walk, 1e-9)) +
             back_price * (1 - sk_dot(onward, set->lost.facing) / SK_MAX(run, 1e-9));
    for (int i = 0; i < taken_count; i++)
        score -= crowd_price * SK_MAX(1 - sk_distance(at, taken[i]) * per_range, 0);
    return score;
}

static double detour(sk_squad *squad, const sk_agent *guard, sk_point to) {
    return sk_squad_distance(squad, guard->position, to) - sk_distance(guard->position, to);
}

/* A path is no shorter than a straight line. So the place that is best by straight lines sets a
 * score to beat, and only those that still could need their paths. */
int32_t sk_whereabouts_choose(const sk_whereabouts *set, int guard, const sk_point *taken,
                              int taken_count) {
    sk_squad *squad = set->squad;
    const sk_agent *agent = &squad->team[guard];
    const sk_place *places = grounds_of(set)->lattice.places;
    double per_range =
        1 / SK_MAX(sk_squad_body(squad, guard)->cone.range, grounds_of(set)->lattice.floor.cell);
    double *bounds = set->bounds, top = -INFINITY;
    int32_t favourite = SK_NONE;
    for (int32_t i = 0; i < set->listed_count; i++) {
        int32_t place = set->listed[i];
        bounds[i] = set->places[place].possible
                        ? straight_score(set, agent, per_range, place, taken, taken_count, top)
                        : -INFINITY;
        favourite = bounds[i] > top ? place : favourite;
        top = SK_MAX(top, bounds[i]);
    }
    if (favourite == SK_NONE)
        return SK_NONE;
    int32_t chosen = SK_NONE;
    double best = top - walk_price * per_range * detour(squad, agent, places[favourite].at) - 1e-9;
    for (int32_t i = 0; i < set->listed_count; i++) {
        if (bounds[i] <= best)
            continue;
        int32_t place = set->listed[i];
        double score = straight_score(set, agent, per_range, place, taken, taken_count, best);
        if (score > best)
            score -= walk_price * per_range * detour(squad, agent, places[place].at);
        if (score > best) {
            best = score;
            chosen = place;
        }
    }
    return chosen;
}
