#include "strategies/sweep/terrain.h"

#include "sim/measures/clearing.h"

#include <string.h>

void sk_terrain_look(sk_terrain *ground, sk_cone cone, bool opens_doors, sk_point at,
                     sk_point facing, sk_word *seen) {
    const sk_world *world = ground->scenario->world;
    const sk_settings *settings = &ground->scenario->settings;
    const sk_scenery *scenery = &world->features.scenery;
    sk_place eye = sk_mesh_locate(world->sight, at);
    if (ground->failed || eye.triangle == SK_NONE)
        return;
    memset(ground->closed, true, scenery->doors.count);
    if (opens_doors)
        sk_open_doors_near(scenery, at, settings->door_reach, ground->closed);
    sk_vision vision = sk_vision_make(world->sight, scenery, ground->closed, settings->close);
    ground->failed = !sk_shadows_cast(&ground->shadows, ground->parcels, &vision, &cone, eye,
                                      facing, ground->err);
    for (int32_t i = ground->failed ? 0 : sk_shadows_list(&ground->shadows, NULL, ground->list);
         i-- > 0;)
        sk_set_add(seen, ground->list[i]);
}

/* A camera that swings counts for the middle of its cone, if it never leaves that. */
static void add_cameras(sk_terrain *ground) {
    const sk_scenario *scenario = ground->scenario;
    for (int id = 0; id < scenario->team_size[SK_GUARDS]; id++) {
        const sk_body *body = sk_scenario_body(scenario, SK_GUARDS, id);
        const sk_start *start = sk_features_start(&scenario->world->features, SK_GUARDS, id);
        bool all_round = body->cone.fov >= 360;
        double fov = all_round ? 360 : body->cone.fov - fabs(body->pan);
        if (body->camera && start && fov > 0 && (all_round || !isnan(start->heading)))
            sk_terrain_look(ground, sk_cone_make(body->cone.range, fov, body->cone.rays), false,
                            start->at, sk_direction(isnan(start->heading) ? 0 : start->heading),
                            ground->fixed);
    }
}

static bool list_near(sk_terrain *ground) {
    const sk_parcels *parcels = ground->parcels;
    sk_parcel_walk walk;
    sk_parcel_walk_init(&walk, parcels, &ground->arena);
    if (!sk_arena_ok(&ground->arena, ground->err))
        return false;
    for (int32_t parcel = 0; parcel < parcels->count; parcel++) {
        sk_octagon shape = parcels->bounds[parcel];
        int32_t count =
            sk_parcels_near(parcels, &walk, parcel, &shape, sk_clearing_stride(ground->scenario));
        for (int32_t i = 1; i < count; i++)
            if (!SK_PUSH(&ground->near, ground->err, walk.found[i]))
                return false;
        ground->first_near[parcel + 1] = (int32_t)ground->near.count;
    }
    return true;
}

bool sk_terrain_init(sk_terrain *ground, const sk_scenario *scenario, const sk_parcels *parcels,
                     const sk_parcels *coarse, sk_error *err) {
    *ground = (sk_terrain){.scenario = scenario,
                           .parcels = parcels,
                           .words = ((size_t)parcels->count + 63) / 64,
                           .err = err};
    sk_arena *arena = &ground->arena;
    SK_ARENA_NEW(arena, ground->first_near, parcels->count + 1);
    SK_ARENA_NEW(arena, ground->nothing, ground->words);
    SK_ARENA_NEW(arena, ground->fixed, ground->words);
    SK_ARENA_NEW(arena, ground->blocked, ground->words);
    SK_ARENA_NEW(arena, ground->scratch, ground->words);
    SK_ARENA_NEW(arena, ground->list, parcels->count);
    SK_ARENA_NEW(arena, ground->closed, scenario->world->features.scenery.doors.count);
    if (!list_near(ground) || !sk_sweep_posts_lay(&ground->posts, coarse, arena, err) ||
        !sk_glance_init(&ground->glance, parcels->sight, err))
        return false;
    add_cameras(ground);
    return !ground->failed;
}

void sk_terrain_free(sk_terrain *ground) {
    SK_VEC_FREE(&ground->posts.places);
    SK_VEC_FREE(&ground->near);
    sk_shadows_free(&ground->shadows);
    sk_glance_free(&ground->glance);
    sk_arena_free(&ground->arena);
}

/* A lasting copy of the scratch set. */
static const sk_word *keep_scratch(sk_terrain *ground) {
    sk_word *copy, any = 0;
    for (size_t i = 0; i < ground->words; i++)
        any |= ground->scratch[i];
    if (any && SK_ARENA_NEW(&ground->arena, copy, ground->words))
        return memcpy(copy, ground->scratch, ground->words * sizeof *copy);
    ground->failed |= !sk_arena_ok(&ground->arena, ground->err);
    return ground->nothing;
}

static void make_sets(sk_terrain *ground, const sk_poses *poses, sk_pose *pose) {
    pose->work = 10000 + 8 * (int32_t)ground->words;
    memset(ground->scratch, 0, ground->words * sizeof(sk_word));
    sk_terrain_look(ground, poses->cone, true, ground->posts.places.items[pose->post].at,
                    pose->facing, ground->scratch);
    pose->seen = keep_scratch(ground);
    for (size_t i = 0; i < ground->words; i++) {
        for (sk_word word = pose->seen[i]; word; pose->work += 150) {
            const int32_t *first = ground->first_near + sk_word_take(&word, i);
            for (int32_t near = first[0]; near < first[1]; near++)
                sk_set_add(ground->scratch, ground->near.items[near]);
        }
    }
    for (size_t i = 0; i < ground->words; i++)
        ground->scratch[i] &= ~pose->seen[i];
    pose->fringe = keep_scratch(ground);
    pose->work += 100 * (int32_t)ground->shadows.isovist.outline.count;
}

const sk_pose *sk_terrain_pose(sk_terrain *ground, sk_poses *poses, int32_t index) {
    sk_pose *pose = &poses->poses.items[index];
    if (!pose->seen)
        make_sets(ground, poses, pose);
    if (pose->job != ground->job)
        ground->work += pose->work;
    pose->job = ground->job;
    return pose;
}

/* The shadow of a pillar may pass right over a parcel in one step. Its edge then sweeps the angle
 * behind some corner that was in sight at the start. */
static const sk_word *find_flicker(sk_terrain *ground, const sk_pose *from, const sk_pose *to) {
    const sk_mesh *sight = ground->scenario->world->sight;
    sk_point a = ground->posts.places.items[from->post].at;
    sk_point b = ground->posts.places.items[to->post].at;
    double range = sk_scenario_widest_cone(ground->scenario).range;
    if (from->post == to->post || from->seen == ground->nothing)
        return ground->nothing;
    int32_t count = 0;
    for (size_t i = 0; i < ground->words; i++)
        for (sk_word word = from->seen[i] & to->seen[i]; word;)
            ground->list[count++] = sk_word_take(&word, i);
    memset(ground->scratch, 0, ground->words * sizeof(sk_word));
    sk_glance_from_place(&ground->glance, sk_mesh_locate(sight, a));
    for (int32_t i = 0; i < ground->glance.count; i++) {
        int32_t corner = ground->glance.corners[i];
        sk_point at = sight->points[corner], first = sk_sub(at, a), last = sk_sub(at, b);
        double turn = sk_cross(first, last);
        /* Only a corner whose shadow grows matters. */
        if (sight->corners[corner].bend != SK_REFLEX || sk_length(first) > range ||
            turn * sk_cross(first, sk_sub(sight->points[sight->corners[corner].next], at)) > 0 ||
            turn * sk_cross(first, sk_sub(sight->points[sight->corners[corner].previous], at)) > 0)
            continue;
        for (int32_t j = 0; j < count; j++) {
            sk_point offset = sk_sub(ground->parcels->items[ground->list[j]].centre, at);
            if (turn * sk_cross(first, offset) > 0 && turn * sk_cross(offset, last) > 0)
                sk_set_add(ground->scratch, ground->list[j]);
        }
    }
    return keep_scratch(ground);
}

bool sk_dirt_flood(sk_terrain *ground, sk_dirt *dirt, const sk_word *seen, const sk_word *kept,
                   int32_t most) {
    const int32_t *first_near = ground->first_near, *near = ground->near.items;
    int32_t *list = ground->list, count = 0, tried = 0;
    sk_word *set = dirt->set;
    for (size_t i = 0, words = ground->words; i < words; i++) {
        for (sk_word lost = seen[i] & ~kept[i]; lost; tried++) {
            int32_t parcel = sk_word_take(&lost, i);
            bool reached = false;
            for (int32_t j = first_near[parcel]; j < first_near[parcel + 1]; j++)
                reached |= sk_set_has(set, near[j]);
            if (reached)
                sk_set_add(set, list[count++] = parcel);
        }
    }
    int32_t done = 0;
    for (; done < count && dirt->count + count <= most; done++)
        for (int32_t j = first_near[list[done]], end = first_near[list[done] + 1]; j < end; j++)
            if (!sk_set_has(set, near[j]) && !sk_set_has(kept, near[j]))
                sk_set_add(set, list[count++] = near[j]);
    ground->work +=
        4 * (int64_t)ground->words +
        (int64_t)(tried + done) * (4 + 2 * (int64_t)ground->near.count / ground->parcels->count);
    dirt->count += count;
    return dirt->count <= most;
}

void sk_dirt_wipe(const sk_terrain *ground, sk_dirt *dirt, const sk_word *seen) {
    for (size_t i = 0, words = ground->words; i < words; i++) {
        if (dirt->set[i] & seen[i]) {
            dirt->count -= __builtin_popcountll(dirt->set[i] & seen[i]);
            dirt->set[i] &= ~seen[i];
        }
    }
}

bool sk_dirt_move(sk_terrain *ground, sk_dirt *dirt, const sk_word *others, sk_poses *poses,
                  int32_t index, int32_t most) {
    sk_move *move = &poses->moves.items[index];
    const sk_pose *from = sk_terrain_pose(ground, poses, move->from);
    const sk_pose *to = sk_terrain_pose(ground, poses, move->to);
    if (!move->flicker)
        move->flicker = find_flicker(ground, from, to);
    const sk_word *before = from->seen, *after = to->seen, *flicker = move->flicker;
    sk_word *blocked = ground->blocked;
    for (size_t i = 0, words = ground->words; i < words; i++)
        blocked[i] = others[i] | (before[i] & after[i] & ~flicker[i]);
    if (!sk_dirt_flood(ground, dirt, before, blocked, most))
        return false;
    sk_dirt_wipe(ground, dirt, after);
    return true;
}
