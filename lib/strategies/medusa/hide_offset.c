/* --hide offset: stand beside an obstacle's corner, looking along the wall, and slip round to the
 * next side on seeing a guard. */
#include "strategies/medusa/errand.h"
#include "strategies/medusa/landmarks.h"

/* How far from the corner and from the wall it stands, as shares of the guards' range of sight. */
#define ALONG_WALL 0.1
#define OFF_WALL 0.02

/* How many sides round the obstacle it will go to get out of the guard's line of sight. */
enum { MOST_SIDES = 4 };

typedef struct {
    sk_landmarks places;
    SK_VEC(int32_t) corners; /* by landmark: its corner of the walk mesh */
} obstacles;

typedef struct {
    int32_t corner; /* SK_NONE if there is no obstacle */
    bool forward;   /* on the wall that starts at the corner, or else the one that ends there */
} nook;

typedef struct {
    nook nook;
    bool slipping;
} hider;

static void clear(void *built) {
    obstacles *found = built;
    sk_landmarks_free(&found->places);
    SK_VEC_FREE(&found->corners);
}

static bool build(void *zeroed, const sk_world *world, double key, sk_error *err) {
    (void)key;
    const sk_mesh *walk = world->walk;
    obstacles *found = zeroed;
    for (int32_t corner = 0; corner < walk->corner_count; corner++)
        if (walk->corners[corner].bend == SK_REFLEX &&
            !(SK_PUSH(&found->corners, err, corner) &&
              SK_PUSH(&found->places.places, err, sk_mesh_corner(walk, corner))))
            return false;
    return sk_landmarks_index(&found->places, walk, err);
}

static bool prepare(sk_role *role, sk_error *err) {
    static const sk_cache cache = {sizeof(obstacles), build, clear};
    return sk_role_share(role, &cache, 0, err) &&
           (((const obstacles *)role->shared)->corners.count > 0 ||
            sk_scenario_warn(
                role->scenario, err,
                "the level has no corner to hide behind, so offset hiders will stand still"));
}

static int32_t far_corner(const sk_mesh *walk, nook pose) {
    return pose.forward ? walk->corners[pose.corner].next : walk->corners[pose.corner].previous;
}

static sk_point along_wall(const sk_mesh *walk, nook pose) {
    return sk_sub(walk->points[far_corner(walk, pose)], walk->points[pose.corner]);
}

static sk_point standpoint(const sk_squad *squad, nook pose) {
    const sk_mesh *walk = squad->world->walk;
    sk_point wall = along_wall(walk, pose), along = sk_unit(wall);
    double range =
        SK_MIN(squad->role->body[SK_GUARDS].cone.range, sk_length(wall) / 2 / ALONG_WALL);
    sk_point foot = sk_step(walk->points[pose.corner], along, ALONG_WALL * range);
    return sk_step(foot, sk_perpendicular(along), (pose.forward ? OFF_WALL : -OFF_WALL) * range);
}

static void take_nook(sk_squad *squad, hider *self, int id, nook pose) {
    self->nook = pose;
    self->slipping = true;
    sk_squad_choose(squad, id, standpoint(squad, pose), "corner", SK_NONE);
}

static void take_nearest_nook(sk_squad *squad, hider *self, int id) {
    const obstacles *found = squad->role->shared;
    sk_place here = sk_agent_place(&squad->team[id]);
    int nearest;
    self->nook.corner = SK_NONE;
    if (sk_landmarks_nearest(&found->places, here, SK_NONE, 1, &nearest) == 0)
        return;
    nook a = {found->corners.items[nearest], true}, b = {a.corner, false};
    bool first = sk_distance_squared(here.at, standpoint(squad, a)) <=
                 sk_distance_squared(here.at, standpoint(squad, b));
    take_nook(squad, self, id, first ? a : b);
}

static nook next_side(const sk_squad *squad, nook pose, sk_point guard) {
    const sk_mesh *sight = squad->world->sight;
    sk_place eye = sk_mesh_nearest(sight, guard, SK_NONE);
    nook round_corner = {pose.corner, !pose.forward};
    pose = round_corner;
    for (int side = 0; side < MOST_SIDES; side++) {
        if (!sk_mesh_clear(sight, eye, standpoint(squad, pose)))
            return pose;
        pose.corner = far_corner(squad->world->walk, pose);
    }
    return round_corner;
}

static bool start(sk_squad *squad, sk_error *err) {
    squad->state = sk_arena_alloc(squad->arena, (size_t)squad->size, sizeof(hider));
    return sk_arena_ok(squad->arena, err);
}

static void keep_watch(sk_squad *squad, hider *self, int id) {
    const sk_agent *agent = &squad->team[id];
    if (self->slipping) {
        self->slipping = agent->order != SK_ORDER_NONE;
        if (!self->slipping)
            sk_squad_face(squad, id, along_wall(squad->world->walk, self->nook));
    } else if (agent->sighting_count > 0) {
        sk_point guard = sk_nearest_sighting(agent)->position;
        take_nook(squad, self, id, next_side(squad, self->nook, guard));
    }
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    hider *hiders = squad->state;
    for (int member = 0; member < squad->size; member++) {
        int id = squad->members[member];
        if (!squad->team[id].out && squad->tick == 0)
            take_nearest_nook(squad, &hiders[member], id);
        else if (!squad->team[id].out && hiders[member].nook.corner != SK_NONE)
            keep_watch(squad, &hiders[member], id);
    }
    return true;
}

const sk_strategy sk_hide_offset = {
    .name = "offset",
    .side = SK_HIDERS,
    .summary = "watch along a wall from its corner, and slip round it on seeing a guard",
    .prepare = prepare,
    .start = start,
    .decide = decide,
};
