#include "strategies/tactics/ground.h"

#include "base/sets.h"
#include "base/sort.h"

#include <string.h>

/* The grid has this many free cells for each corner of the level, within these bounds. */
enum { CELLS_PER_CORNER = 3, FEWEST_CELLS = 600, MOST_CELLS = 3000, MOST_NOOKS = 1024 };

typedef SK_VEC(sk_place) place_list;

/* Of very many, an even sample. */
static bool find_nooks(const sk_world *world, place_list *nooks, sk_error *err) {
    const sk_mesh *walk = world->walk;
    const sk_scenery *scenery = &world->features.scenery;
    for (size_t i = 0; i < scenery->zones.count; i++) {
        sk_box box = scenery->zones.items[i].box;
        if (!SK_PUSH(nooks, err, sk_mesh_nearest(walk, sk_lerp(box.min, box.max, 0.5), SK_NONE)))
            return false;
    }
    for (int32_t corner = 0; corner < walk->corner_count; corner++)
        if (walk->corners[corner].bend == SK_CONVEX &&
            !SK_PUSH(nooks, err, sk_mesh_corner(walk, corner)))
            return false;
    size_t all = nooks->count;
    nooks->count = SK_MIN(all, MOST_NOOKS);
    for (size_t i = 0; i < nooks->count; i++)
        nooks->items[i] = nooks->items[i * all / nooks->count];
    return true;
}

static void find_locks(sk_ground *ground, const sk_features *features) {
    const sk_door *doors = features->scenery.doors.items;
    int count = (int)features->scenery.doors.count;
    bool *shut;
    if (!SK_ARENA_NEW(&ground->atlas.arena, shut, count))
        return;
    for (int i = 0; i < count; i++)
        if ((shut[i] = doors[i].key != NULL))
            ground->locks = (sk_barrier){doors, shut, count};
}

static bool add_link(sk_ground *ground, int32_t a, int32_t b, double length, sk_error *err) {
    sk_sets_join(ground->parts, a, b);
    return SK_PUSH(&ground->links, err, (sk_ground_link){a, b, length}) &&
           SK_PUSH(&ground->links, err, (sk_ground_link){b, a, length});
}

/* Without a finder, it links near sites that have a straight walk between them. With one, it links
 * by any path those that are still apart, as beyond a passage narrower than a cell. */
static bool link_sites(sk_ground *ground, const sk_mesh *walk, sk_finder *finder, sk_error *err) {
    const sk_atlas *atlas = &ground->atlas;
    double reach = (finder ? 4 : 1.5) * atlas->pitch;
    for (int32_t a = 0; a < atlas->site_count; a++) {
        for (int32_t b = 0; b < a; b++) {
            sk_place from = atlas->sites[a], to = atlas->sites[b];
            if (sk_distance_squared(from.at, to.at) > reach * reach)
                continue;
            double length = INFINITY;
            if (!finder && sk_mesh_clear(walk, from, to.at) &&
                !sk_barrier_stops(&ground->locks, from.at, to.at))
                length = sk_distance(from.at, to.at);
            if (finder && sk_sets_find(ground->parts, a) != sk_sets_find(ground->parts, b) &&
                !sk_path_length(finder, from, to, &length, err))
                return false;
            if (length < INFINITY && !add_link(ground, a, b, length, err))
                return false;
        }
    }
    return true;
}

/* The nearest site that has a straight walk to a point, on one side of a door if there is one. */
static int32_t site_by(const sk_ground *ground, const sk_mesh *walk, sk_point point,
                       const sk_door *door, double side) {
    const sk_atlas *atlas = &ground->atlas;
    sk_place place = sk_mesh_nearest(walk, point, SK_NONE);
    int32_t best = sk_atlas_site(atlas, point);
    double least = INFINITY;
    for (int32_t site = 0; site < atlas->site_count; site++) {
        sk_point at = atlas->sites[site].at;
        bool beside = door ? side * sk_cross(sk_sub(door->b, door->a), sk_sub(at, door->a)) > 0
                           : !sk_barrier_stops(&ground->locks, place.at, at);
        if (sk_distance(at, point) < least && beside && sk_mesh_clear(walk, place, at)) {
            least = sk_distance(at, point);
            best = site;
        }
    }
    return best;
}

static bool find_gates(sk_ground *ground, const sk_world *world, sk_error *err) {
    for (size_t i = 0; i < world->features.stops.count; i++) {
        const sk_stop *stop = &world->features.stops.items[i];
        for (int k = 0; stop->key && k < ground->locks.count; k++) {
            const sk_door *door = &ground->locks.doors[k];
            if (!door->key || strcmp(door->key, stop->key) != 0)
                continue;
            sk_point middle = sk_lerp(door->a, door->b, 0.5);
            int32_t left = site_by(ground, world->walk, middle, door, 1);
            int32_t right = site_by(ground, world->walk, middle, door, -1);
            int32_t key = site_by(ground, world->walk, stop->at, NULL, 0);
            if (!SK_PUSH(&ground->gates, err, (sk_ground_gate){left, right, key}) ||
                !SK_PUSH(&ground->gates, err, (sk_ground_gate){right, left, key}))
                return false;
        }
    }
    return true;
}

static int by_ends(const void *one, const void *other) {
    const sk_ground_link *a = one, *b = other;
    return a->from != b->from ? SK_COMPARE(a->from, b->from) : SK_COMPARE(a->to, b->to);
}

static bool make_graph(sk_ground *ground, const sk_world *world, sk_error *err) {
    int count = ground->atlas.site_count;
    find_locks(ground, &world->features);
    SK_ARENA_NEW(&ground->atlas.arena, ground->parts, count);
    SK_ARENA_NEW(&ground->atlas.arena, ground->first_link, count + 1);
    sk_finder *finder =
        sk_arena_ok(&ground->atlas.arena, err) ? sk_finder_new(world->paths, err) : NULL;
    if (!finder)
        return false;
    sk_finder_bar(finder, ground->locks);
    sk_sets_reset(ground->parts, count);
    bool ok =
        link_sites(ground, world->walk, NULL, err) && link_sites(ground, world->walk, finder, err);
    sk_finder_free(finder);
    if (ok && ground->links.count)
        qsort(ground->links.items, ground->links.count, sizeof *ground->links.items, by_ends);
    for (int32_t site = 0, link = 0; ok && site < count; site++) {
        ground->parts[site] = sk_sets_find(ground->parts, site);
        while (link < (int32_t)ground->links.count && ground->links.items[link].from == site)
            link++;
        ground->first_link[site + 1] = link;
    }
    return ok;
}

static bool build(void *zeroed, const sk_world *world, double range, sk_error *err) {
    sk_ground *ground = zeroed;
    place_list nooks = {0};
    bool ok = find_nooks(world, &nooks, err);
    int cells = (int)sk_clamp((double)CELLS_PER_CORNER * world->walk->corner_count, FEWEST_CELLS,
                              MOST_CELLS);
    sk_atlas_plan plan = {range, cells, nooks.items, (int)nooks.count, .all_targets = true};
    ok = ok && sk_atlas_build(&ground->atlas, world, plan, err) && make_graph(ground, world, err) &&
         find_gates(ground, world, err);
    SK_VEC_FREE(&nooks);
    return ok;
}

static void clear(void *built) {
    sk_ground *ground = built;
    SK_VEC_FREE(&ground->links);
    SK_VEC_FREE(&ground->gates);
    sk_atlas_free(&ground->atlas);
}

const sk_cache sk_ground_cache = {sizeof(sk_ground), build, clear};

bool sk_ground_prepare(sk_role *role, sk_error *err) {
    return sk_role_share(role, &sk_ground_cache, role->body[SK_GUARDS].cone.range, err);
}

bool sk_guard_notices(const sk_squad *squad, const sk_agent *guard, sk_point point) {
    const sk_cone *cone = &sk_squad_body(squad, guard->id)->cone;
    return (squad->vision->zones ||
            sk_cone_holds(cone, guard->facing, sk_sub(point, guard->position))) &&
           sk_notices(squad->vision, cone, sk_agent_eye(guard), guard->facing, point);
}

void sk_ground_watched(const sk_ground *ground, const sk_squad *squad, bool *watched) {
    const sk_atlas *atlas = &ground->atlas;
    memset(watched, 0, (size_t)atlas->site_count);
    for (int id = 0; id < squad->role->team_size; id++) {
        const sk_agent *guard = &squad->team[id];
        const uint64_t *view = sk_atlas_view(atlas, sk_atlas_site(atlas, guard->position));
        for (int32_t site = SK_NONE; (site = sk_view_next(atlas, view, site)) != SK_NONE;)
            watched[site] = watched[site] || sk_guard_notices(squad, guard, atlas->sites[site].at);
    }
}

double sk_look_leaves(const sk_settings *settings, double seconds) {
    return settings->miss > 0 ? sk_pow(settings->miss, SK_MIN(seconds / settings->glance, 1)) : 0;
}

sk_overlay sk_ground_overlay(const sk_ground *ground) {
    const sk_atlas *atlas = &ground->atlas;
    return (sk_overlay){.name = "belief",
                        .on = SK_ON_CELLS,
                        .count = atlas->site_count - atlas->first_cell,
                        .places = atlas->centres,
                        .side = atlas->pitch,
                        .every = 0.2};
}

void sk_ground_paint(const sk_ground *ground, const double *masses, float *values) {
    const sk_atlas *atlas = &ground->atlas;
    int cells = atlas->site_count - atlas->first_cell;
    float most = 0;
    memset(values, 0, (size_t)cells * sizeof *values);
    for (int32_t site = 0; site < atlas->site_count; site++) {
        int32_t own = site < atlas->first_cell ? sk_atlas_site(atlas, atlas->sites[site].at) : site;
        float *value = &values[SK_MAX(own - atlas->first_cell, 0)];
        *value += (float)masses[site];
        most = SK_MAX(most, *value);
    }
    for (int cell = 0; cell < cells && most > 0; cell++)
        values[cell] /= most;
}
