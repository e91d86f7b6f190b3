/* The search moves one guard at a time, but much of that walking is by guards whose sight nobody
 * needs. For each leg this finds how much of its start, and how many legs before it, can do without
 * its guard, by playing them again with that guard blind. It may then walk there by any way, while
 * the others work. */
#include "strategies/sweep/plan.h"

#include <string.h>

/* The team as a leg begins. */
typedef struct {
    int32_t poses[SK_SWEEP_LIMIT]; /* SK_NONE for a guard that is on its way */
    sk_dirt dirt;
} moment;

typedef struct {
    sk_terrain *ground;
    const sk_sweepers *team;
    sk_leg *legs;    /* the pose is SK_NONE in one that proved needless */
    moment *moments; /* one more than the legs */
    moment *tried;
    sk_word *seen, *kept;
} schedule;

static void unite_views(schedule *plan, const int32_t *poses, int but, sk_word *set) {
    memcpy(set, plan->ground->fixed, plan->ground->words * sizeof *set);
    for (int i = 0; i < plan->team->count; i++)
        if (i != but && poses[i] != SK_NONE)
            sk_set_unite(
                plan->ground, set,
                sk_terrain_pose(plan->ground, plan->team->members[i].poses, poses[i])->seen);
}

static void copy(const schedule *plan, moment *to, const moment *from) {
    memcpy(to->poses, from->poses, sizeof to->poses);
    memcpy(to->dirt.set, from->dirt.set, plan->ground->words * sizeof(sk_word));
    to->dirt.count = from->dirt.count;
}

static void send_off(schedule *plan, moment *now, int member) {
    unite_views(plan, now->poses, SK_NONE, plan->seen);
    unite_views(plan, now->poses, member, plan->kept);
    sk_dirt_flood(plan->ground, &now->dirt, plan->seen, plan->kept, INT32_MAX);
    now->poses[member] = SK_NONE;
}

static void play(schedule *plan, moment *now, sk_leg leg) {
    sk_poses *poses = plan->team->members[leg.member].poses;
    if (leg.pose == SK_NONE)
        return;
    if (now->poses[leg.member] != leg.pose)
        send_off(plan, now, leg.member);
    unite_views(plan, now->poses, leg.member, plan->kept);
    sk_dirt_wipe(plan->ground, &now->dirt, sk_terrain_pose(plan->ground, poses, leg.pose)->seen);
    now->poses[leg.member] = leg.pose;
    for (int i = 0; i < leg.move_count; i++) {
        sk_dirt_move(plan->ground, &now->dirt, plan->kept, poses, leg.moves[i], INT32_MAX);
        now->poses[leg.member] = poses->moves.items[leg.moves[i]].to;
    }
}

/* Whether leg `last` can be replaced by `shorter`, with its guard away from leg `first` on, and
 * leave no more dirt. If so, that is done. */
static bool try_without(schedule *plan, int first, int last, sk_leg shorter) {
    moment *now = &plan->tried[first];
    copy(plan, now, &plan->moments[first]);
    send_off(plan, now, shorter.member);
    for (int i = first; i <= last; i++) {
        copy(plan, now + 1, now);
        now++;
        if (i == last || plan->legs[i].member != shorter.member)
            play(plan, now, i == last ? shorter : plan->legs[i]);
        for (int member = 0; member < plan->team->count; member++)
            if (now->poses[member] != SK_NONE && plan->moments[i + 1].poses[member] == SK_NONE)
                send_off(plan, now, member);
    }
    for (size_t i = 0; i < plan->ground->words; i++)
        if (now->dirt.set[i] & ~plan->moments[last + 1].dirt.set[i])
            return false;
    for (int i = first; i <= last; i++) {
        copy(plan, &plan->moments[i], &plan->tried[i]);
        if (plan->legs[i].member == shorter.member)
            plan->legs[i].pose = SK_NONE;
    }
    plan->legs[last] = shorter;
    return true;
}

static void shorten(schedule *plan, int index) {
    sk_leg leg = plan->legs[index];
    const sk_move *moves = plan->team->members[leg.member].poses->moves.items;
    for (int tried = -1, rest = 0; tried < leg.move_count; rest += 1 + rest / 4) {
        tried = rest = SK_MIN(rest, leg.move_count);
        int skipped = leg.move_count - rest;
        sk_leg shorter = {leg.member, skipped ? moves[leg.moves[skipped - 1]].to : leg.pose,
                          leg.moves + skipped, rest};
        if (!try_without(plan, index, index, shorter))
            continue;
        for (int first = index, back = 1; first > 0 && back > 0;) {
            int earlier = SK_MAX(first - back, 0);
            bool can = try_without(plan, earlier, index, shorter);
            first = can ? earlier : first;
            back = can ? 2 * back : back / 2;
        }
        return;
    }
}

static sk_stance stance_of(const schedule *plan, const sk_poses *poses, int32_t index) {
    const sk_pose *pose = &poses->poses.items[index];
    bool matters = poses->cone.fov < 360 || poses->cone.rays;
    return (sk_stance){plan->ground->posts.places.items[pose->post].at,
                       matters ? pose->facing : (sk_point){0, 0}};
}

/* The seconds in which a guard gets to a leg from a pose, or from anywhere for SK_NONE. */
static double time_to_come(const schedule *plan, int32_t from, sk_leg leg) {
    const sk_sweeper *own = &plan->team->members[leg.member];
    double length = from == SK_NONE ? plan->ground->scenario->world->size
                                    : sk_distance(stance_of(plan, own->poses, from).at,
                                                  stance_of(plan, own->poses, leg.pose).at);
    return from == leg.pose ? 0 : 1.6 * length / own->speed + 270 / own->turn;
}

static bool write_turns(schedule *plan, int count, sk_sweep_plan *sweep, sk_arena *arena) {
    int releases[SK_SWEEP_LIMIT] = {0};
    int32_t latest[SK_SWEEP_LIMIT];
    double *ends; /* by the count of turns done */
    memcpy(latest, plan->moments[0].poses, sizeof latest);
    if (!SK_ARENA_NEW(arena, sweep->turns, count) || !SK_ARENA_NEW(arena, ends, count + 1))
        return sk_fail_memory(plan->ground->err);
    for (int i = 0; i < count; i++) {
        sk_leg leg = plan->legs[i];
        const sk_sweeper *own = &plan->team->members[leg.member];
        for (int member = 0; member < plan->team->count; member++)
            if (plan->moments[i].poses[member] != SK_NONE)
                releases[member] = sweep->count + (leg.pose != SK_NONE && leg.member != member);
        sk_stance *stances;
        if (leg.pose == SK_NONE)
            continue;
        if (!SK_ARENA_NEW(arena, stances, leg.move_count + 1))
            return sk_fail_memory(plan->ground->err);
        double come = ends[releases[leg.member]] + time_to_come(plan, latest[leg.member], leg);
        sweep->seconds = SK_MAX(sweep->seconds, come);
        stances[0] = stance_of(plan, own->poses, latest[leg.member] = leg.pose);
        for (int j = 0; j < leg.move_count; j++) {
            latest[leg.member] = own->poses->moves.items[leg.moves[j]].to;
            stances[j + 1] = stance_of(plan, own->poses, latest[leg.member]);
            sweep->seconds +=
                sk_move_time(plan->ground, own, j ? leg.moves[j - 1] : SK_NONE, leg.moves[j]);
        }
        sweep->turns[sweep->count++] =
            (sk_turn){leg.member, releases[leg.member], stances, leg.move_count + 1};
        releases[leg.member] = sweep->count;
        ends[sweep->count] = sweep->seconds;
    }
    return true;
}

bool sk_sweep_schedule(sk_sweep_plan *sweep, sk_terrain *ground, const sk_sweepers *team,
                       sk_legs *legs, sk_arena *arena) {
    schedule plan = {.ground = ground, .team = team, .legs = legs->legs};
    int count = legs->count;
    SK_ARENA_NEW(&legs->arena, plan.seen, ground->words);
    SK_ARENA_NEW(&legs->arena, plan.kept, ground->words);
    if (SK_ARENA_NEW(&legs->arena, plan.moments, 2 * (count + 1)))
        for (int i = 0; i < 2 * (count + 1); i++)
            SK_ARENA_NEW(&legs->arena, plan.moments[i].dirt.set, ground->words);
    if (!sk_arena_ok(&legs->arena, ground->err))
        return false;
    plan.tried = plan.moments + count + 1;
    moment *start = plan.moments;
    for (int i = 0; i < SK_SWEEP_LIMIT; i++)
        start->poses[i] = SK_NONE;
    while (start->dirt.count < ground->parcels->count)
        sk_set_add(start->dirt.set, start->dirt.count++);
    sk_dirt_wipe(ground, &start->dirt, ground->fixed);
    for (int i = 0; i < count; i++) {
        copy(&plan, &plan.moments[i + 1], &plan.moments[i]);
        play(&plan, &plan.moments[i + 1], plan.legs[i]);
    }
    for (int i = team->count; i < count; i++)
        shorten(&plan, i);
    *sweep = (sk_sweep_plan){.clears = legs->left == 0,
                             .share_left = (double)legs->left / ground->parcels->count};
    return write_turns(&plan, count, sweep, arena) && !ground->failed;
}
