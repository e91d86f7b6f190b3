#include "strategies/tactics/atlas.h"

enum { FINE_CELLS = 3500, MOST_CELLS = 9000, MOST_ACROSS = 256, MOST_SPOTS = 512 };

/* A door is taken to be open when either end of a view is this near it. */
static const double DOOR_REACH = 1;

static void lay_grid(sk_atlas *atlas, const sk_mesh *walk, int free_cells) {
    sk_point size = sk_sub(walk->bounds.max, walk->bounds.min);
    double pitch = sqrt(SK_MAX(walk->area / free_cells, size.x * size.y / MOST_CELLS));
    atlas->pitch = SK_MAX(pitch, sk_box_size(walk->bounds) / MOST_ACROSS);
    atlas->per_pitch = 1 / atlas->pitch;
    atlas->origin = walk->bounds.min;
    atlas->columns = (int)ceil(size.x / atlas->pitch);
    atlas->rows = (int)ceil(size.y / atlas->pitch);
}

static sk_point cell_centre(const sk_atlas *atlas, int cell) {
    int column = cell % atlas->columns, row = cell / atlas->columns;
    return sk_step(atlas->origin, (sk_point){column + 0.5, row + 0.5}, atlas->pitch);
}

/* A cell with any free point gets the one nearest its centre; the rest borrow the nearest site. */
static void place_sites(sk_atlas *atlas, const sk_mesh *walk) {
    int cell_count = atlas->columns * atlas->rows;
    for (int cell = 0; cell < cell_count; cell++) {
        sk_place place = sk_mesh_nearest(walk, cell_centre(atlas, cell), SK_NONE);
        bool near = sk_distance(place.at, cell_centre(atlas, cell)) <= 0.75 * atlas->pitch;
        atlas->cells[cell] = near ? atlas->site_count : SK_NONE;
        if (near) {
            atlas->centres[atlas->site_count - atlas->first_cell].at = cell_centre(atlas, cell);
            atlas->sites[atlas->site_count++] = place;
        }
    }
    for (int cell = 0; cell < cell_count; cell++)
        if (atlas->cells[cell] == SK_NONE)
            atlas->cells[cell] = SK_MAX(
                sk_atlas_site(atlas, sk_mesh_nearest(walk, cell_centre(atlas, cell), SK_NONE).at),
                0);
}

static void add_view(sk_atlas *atlas, int from, int to) {
    atlas->views[from * atlas->words + to / 64] |= UINT64_C(1) << (to % 64);
    atlas->openness[from]++;
}

static bool opens(const sk_door *door, sk_point at) {
    return sk_distance(at, sk_segment_nearest(door->a, door->b, at)) <= DOOR_REACH;
}

static bool door_between(const sk_scenery *scenery, sk_point a, sk_point b) {
    sk_box box = sk_box_with((sk_box){a, a}, b);
    for (size_t i = 0; i < scenery->doors.count; i++) {
        const sk_door *door = &scenery->doors.items[i];
        if (sk_boxes_meet(box, door->box) && sk_door_crossed(door, a, b) && !opens(door, a) &&
            !opens(door, b))
            return true;
    }
    return false;
}

static void find_views(sk_atlas *atlas, const sk_world *world, double range) {
    const sk_mesh *sight = world->sight;
    for (int from = 0; from < atlas->site_count; from++) {
        sk_place eye = sk_mesh_locate(sight, atlas->sites[from].at);
        add_view(atlas, from, from);
        for (int to = 0; to < from && eye.triangle != SK_NONE; to++) {
            if (sk_distance_squared(eye.at, atlas->sites[to].at) <= range * range &&
                sk_mesh_clear(sight, eye, atlas->sites[to].at) &&
                !door_between(&world->features.scenery, eye.at, atlas->sites[to].at)) {
                add_view(atlas, from, to);
                add_view(atlas, to, from);
            }
        }
    }
}

bool sk_atlas_build(sk_atlas *atlas, const sk_world *world, sk_atlas_plan plan, sk_error *err) {
    lay_grid(atlas, world->walk, plan.free_cells);
    size_t spots = world->features.spots.count;
    atlas->spot_count = (int)SK_MIN(spots, MOST_SPOTS);
    SK_ARENA_NEW(&atlas->arena, atlas->cells, atlas->columns * atlas->rows);
    SK_ARENA_NEW(&atlas->arena, atlas->sites,
                 atlas->spot_count + plan.extra_count + atlas->columns * atlas->rows);
    SK_ARENA_NEW(&atlas->arena, atlas->centres, atlas->columns * atlas->rows);
    SK_ARENA_NEW(&atlas->arena, atlas->spot_ids, atlas->spot_count);
    if (!sk_arena_ok(&atlas->arena, err))
        return false;
    for (int i = 0; i < atlas->spot_count; i++) {
        atlas->spot_ids[i] = (int)((size_t)i * spots / (size_t)atlas->spot_count);
        atlas->sites[atlas->site_count++] = world->spot_places[atlas->spot_ids[i]];
    }
    for (int i = 0; i < plan.extra_count; i++)
        atlas->sites[atlas->site_count++] = plan.extras[i];
    atlas->first_cell = atlas->site_count;
    place_sites(atlas, world->walk);
    atlas->words = (atlas->site_count + 63) / 64;
    SK_ARENA_NEW(&atlas->arena, atlas->views, atlas->site_count * atlas->words);
    SK_ARENA_NEW(&atlas->arena, atlas->openness, atlas->site_count);
    SK_ARENA_NEW(&atlas->arena, atlas->zones, atlas->site_count);
    if (!sk_arena_ok(&atlas->arena, err))
        return false;
    for (int i = 0; i < atlas->site_count; i++)
        atlas->zones[i] = sk_scenery_zone(&world->features.scenery, atlas->sites[i].at);
    find_views(atlas, world, plan.range + atlas->pitch);
    size_t targets = (size_t)(plan.all_targets ? atlas->site_count : atlas->spot_count);
    atlas->targets = sk_targets_build(world->paths, atlas->sites, targets, world->threads, err);
    return atlas->targets != NULL;
}

void sk_atlas_free(sk_atlas *atlas) {
    sk_targets_free(atlas->targets);
    sk_arena_free(&atlas->arena);
}

static bool build_fine(void *zeroed, const sk_world *world, double range, sk_error *err) {
    return sk_atlas_build(zeroed, world, (sk_atlas_plan){.range = range, .free_cells = FINE_CELLS},
                          err);
}

static void clear_fine(void *built) {
    sk_atlas_free(built);
}

const sk_cache sk_atlas_cache = {sizeof(sk_atlas), build_fine, clear_fine};

bool sk_atlas_prepare(sk_role *role, sk_error *err) {
    return sk_role_share(role, &sk_atlas_cache, role->body[SK_GUARDS].cone.range, err);
}

int32_t sk_atlas_near(const sk_atlas *atlas, sk_point point, double reach, sk_random *random) {
    point.x += sk_random_between(random, -reach, reach);
    point.y += sk_random_between(random, -reach, reach);
    return sk_atlas_site(atlas, point);
}
