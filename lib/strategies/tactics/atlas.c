#include "strategies/tactics/atlas.h"

/* About this many cells are free, unless that would make more cells than the most. */
enum { FREE_CELLS = 3500, MOST_CELLS = 9000, MOST_ACROSS = 256, MOST_SPOTS = 512 };

static void lay_grid(sk_atlas *atlas, const sk_mesh *walk) {
    sk_point size = sk_sub(walk->bounds.max, walk->bounds.min);
    double pitch = sqrt(SK_MAX(walk->area / FREE_CELLS, size.x * size.y / MOST_CELLS));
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
        if (near)
            atlas->sites[atlas->site_count++] = place;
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

static void find_views(sk_atlas *atlas, const sk_mesh *sight, double range) {
    for (int from = 0; from < atlas->site_count; from++) {
        sk_place eye = sk_mesh_locate(sight, atlas->sites[from].at);
        add_view(atlas, from, from);
        for (int to = 0; to < from && eye.triangle != SK_NONE; to++) {
            if (sk_distance_squared(eye.at, atlas->sites[to].at) <= range * range &&
                sk_mesh_clear(sight, eye, atlas->sites[to].at)) {
                add_view(atlas, from, to);
                add_view(atlas, to, from);
            }
        }
    }
}

static bool build(void *zeroed, const sk_world *world, double range, sk_error *err) {
    sk_atlas *atlas = zeroed;
    lay_grid(atlas, world->walk);
    size_t spots = world->features.spots.count;
    atlas->spot_count = (int)SK_MIN(spots, MOST_SPOTS);
    SK_ARENA_NEW(&atlas->arena, atlas->cells, atlas->columns * atlas->rows);
    SK_ARENA_NEW(&atlas->arena, atlas->sites, atlas->spot_count + atlas->columns * atlas->rows);
    SK_ARENA_NEW(&atlas->arena, atlas->spot_ids, atlas->spot_count);
    if (!sk_arena_ok(&atlas->arena, err))
        return false;
    for (int i = 0; i < atlas->spot_count; i++) {
        atlas->spot_ids[i] = (int)((size_t)i * spots / (size_t)atlas->spot_count);
        atlas->sites[atlas->site_count++] = world->spot_places[atlas->spot_ids[i]];
    }
    place_sites(atlas, world->walk);
    atlas->words = (atlas->site_count + 63) / 64;
    SK_ARENA_NEW(&atlas->arena, atlas->views, atlas->site_count * atlas->words);
    SK_ARENA_NEW(&atlas->arena, atlas->openness, atlas->site_count);
    if (!sk_arena_ok(&atlas->arena, err))
        return false;
    find_views(atlas, world->sight, range + atlas->pitch);
    atlas->spot_targets = sk_targets_build(world->paths, atlas->sites, (size_t)atlas->spot_count,
                                           world->threads, err);
    return atlas->spot_targets != NULL;
}

static void clear(void *built) {
    sk_atlas *atlas = built;
    sk_targets_free(atlas->spot_targets);
    sk_arena_free(&atlas->arena);
}

bool sk_atlas_prepare(sk_role *role, sk_error *err) {
    static const sk_cache cache = {sizeof(sk_atlas), build, clear};
    return sk_role_share(role, &cache, role->body[SK_GUARDS].cone.range, err);
}

int32_t sk_atlas_near(const sk_atlas *atlas, sk_point point, double reach, sk_random *random) {
    point.x += sk_random_between(random, -reach, reach);
    point.y += sk_random_between(random, -reach, reach);
    return sk_atlas_site(atlas, point);
}
