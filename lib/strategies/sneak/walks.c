/* Straight walks and waits, timed as the engine plays them and checked tick by tick. */
#include "strategies/sneak/route.h"

int32_t sk_walk_ticks(const sk_quest *quest, sk_point from, sk_point to) {
    return (int32_t)fmin(sk_distance(from, to) / quest->stride * (1 + 1e-9), 1e8) + 1;
}

int32_t sk_turn_ticks(const sk_quest *quest, sk_point facing, sk_point direction) {
    double across = fabs(sk_cross(facing, direction)), along = sk_dot(facing, direction);
    if (across < 1e-8 * along)
        return 0;
    double angle = across == 0 && along == 0 ? 180 : sk_atan2(across, along);
    return (int32_t)fmin(angle / quest->turn, 1e8) + 1;
}

static sk_patch patch_at(const sk_attempt *attempt, int leg, sk_point at) {
    return sk_patch_at(attempt->timetable, at, sk_quest_locks(attempt->quest, leg).shut);
}

sk_peril sk_stand_peril(const sk_attempt *attempt, int leg, sk_point at, bool moving,
                        sk_spell when) {
    sk_patch point = patch_at(attempt, leg, at);
    int32_t margin = sk_attempt_margin(attempt, leg);
    when = (sk_spell){when.first + attempt->delay - margin, when.last + attempt->delay + margin};
    return sk_timetable_peril(attempt->timetable, &point, moving, when);
}

static int32_t step_delay(const sk_attempt *attempt, int leg, sk_point at, int32_t tick,
                          bool thorough) {
    const sk_timetable *table = attempt->timetable;
    sk_patch point = patch_at(attempt, leg, at);
    int32_t margin = sk_attempt_margin(attempt, leg);
    int32_t early = tick + attempt->delay - margin, late = early + 2 * margin;
    sk_peril peril =
        sk_timetable_peril(table, &point, true, (sk_spell){thorough ? early : late, late});
    if (peril.guard == SK_NONE && !thorough && margin)
        peril = sk_timetable_peril(table, &point, true, (sk_spell){early, early});
    return peril.guard == SK_NONE ? 0 : sk_peril_end(table, &point, peril) + 1 - early;
}

/* Rounding in the engine may put the hider on either side of a wall's or a zone's line, so a
 * thorough check also tries a point on each side, one ahead and one behind. */
int32_t sk_walk_delay(const sk_attempt *attempt, int leg, sk_point from, sk_point to,
                      int32_t leaves, bool thorough) {
    const sk_quest *quest = attempt->quest;
    sk_point direction = sk_unit(sk_sub(to, from));
    sk_point aside = sk_scale(sk_add(direction, sk_perpendicular(direction)), 1e-6 * quest->stride);
    int32_t ticks = sk_walk_ticks(quest, from, to), delay = 0;
    for (int32_t tick = 1; !delay && tick < ticks; tick++) {
        sk_point at = sk_step(from, direction, tick * quest->stride);
        for (int side = -thorough; !delay && side <= thorough; side++)
            delay = step_delay(attempt, leg, sk_step(at, aside, side), leaves + tick, thorough);
    }
    return delay ? delay : step_delay(attempt, leg, to, leaves + ticks, thorough);
}

/* ---- Straightening. The visits up to `here` are final. Those after it are as they were planned,
 * and the hider can always fall back on them, since it is never later than they are. ---- */

typedef struct {
    const sk_attempt *attempt;
    sk_visit *here;
    const sk_visit *end;
    sk_point facing;
} straightening;

static bool may_stand(const sk_attempt *attempt, const sk_visit *at, int32_t first, int32_t last) {
    return sk_stand_peril(attempt, at->leg, at->at.at, false, (sk_spell){first, last}).guard ==
           SK_NONE;
}

/* The last tick at which it may get to a visit from that direction, and still keep to the plan. */
static int32_t deadline(const straightening *work, const sk_visit *visit, sk_point direction) {
    const sk_quest *quest = work->attempt->quest;
    const sk_visit *last = visit;
    while (last + 1 < work->end && last[1].leg != last->leg)
        last++;
    if (last + 1 == work->end)
        return visit->arrives;
    int32_t ready =
        last->leaves - sk_turn_ticks(quest, direction, sk_sub(last[1].at.at, last->at.at));
    return last == visit ? ready : SK_MIN(ready, visit->arrives);
}

/* Goes at once if it can, and otherwise as late as it may. */
static bool try_straight(straightening *work, sk_visit *there) {
    const sk_attempt *attempt = work->attempt;
    sk_visit *here = work->here;
    sk_point from = here->at.at, to = there->at.at, direction = sk_sub(to, from);
    sk_barrier locks = sk_quest_locks(attempt->quest, here->leg);
    if (!sk_mesh_clear(attempt->quest->world->walk, here->at, to) ||
        sk_barrier_stops(&locks, from, to))
        return false;
    int32_t walk = sk_walk_ticks(attempt->quest, from, to);
    int32_t latest = deadline(work, there, direction) - walk;
    int32_t ready = here->arrives + sk_turn_ticks(attempt->quest, work->facing, direction);
    const int32_t tries[] = {ready, SK_MAX(ready, there->arrives - walk), latest};
    for (const int32_t *leaves = tries; leaves < tries + SK_COUNT(tries); leaves++) {
        if (*leaves > latest || !may_stand(attempt, here, here->leaves, *leaves) ||
            !may_stand(attempt, there, *leaves + walk, there->arrives) ||
            sk_walk_delay(attempt, here->leg, from, to, *leaves, false) ||
            sk_walk_delay(attempt, here->leg, from, to, *leaves, true))
            continue;
        here->leaves = *leaves;
        there->arrives = *leaves + walk;
        return true;
    }
    return false;
}

/* The visit that it goes to next, of those from `next` on. */
static sk_visit *go_on(straightening *work, sk_visit *next) {
    const sk_attempt *attempt = work->attempt;
    sk_visit *here = work->here;
    if (next->leg != here->leg) {
        int32_t done = here->arrives + attempt->quest->maze.waits[here->leg];
        if (may_stand(attempt, next, done, next->arrives))
            here->leaves = next->arrives = done;
        return next;
    }
    ptrdiff_t ahead = 0;
    while (next + ahead + 1 < work->end && next[ahead + 1].leg == here->leg)
        ahead++;
    while (!try_straight(work, next + ahead) && ahead > 0)
        ahead -= 1 + ahead / 16;
    work->facing = sk_sub(next[ahead].at.at, here->at.at);
    return next + ahead;
}

void sk_route_straighten(const sk_attempt *attempt, sk_sneak_route *route) {
    straightening work = {attempt, route->items, route->items + route->count,
                          sk_quest_facing(attempt->quest)};
    for (sk_visit *next = route->items + 1; next < work.end; next++) {
        next = go_on(&work, next);
        *++work.here = *next;
    }
    route->count = (size_t)(work.here - route->items) + 1;
}
