#include "strategies/tactics/posting.h"

/* Goals that each guard tries: after news, and otherwise, when its plan needs only refining. */
enum { FRESH_TRIES = 50, TRIES = 15, VANTAGE_TRIES = 6 };

/* A new plan must beat the standing one by this factor, as every change costs a turn. */
static const double LOYALTY = 1.06;

/* As shares of the level: how far a goal is nudged, and how far ahead a guard tries walking on. */
static const double NUDGE = 0.06, AHEAD = 0.24;

void sk_roster_init(sk_roster *roster, sk_squad *squad, const sk_atlas *fine, sk_walker *guards) {
    roster->squad = squad;
    roster->walker = guards;
    sk_forecast_init(&roster->forecast, squad, fine);
    SK_ARENA_NEW(squad->arena, roster->postings, squad->size);
    SK_ARENA_NEW(squad->arena, roster->later, squad->size);
}

static sk_place goal_place(const sk_roster *roster, const sk_agent *guard, int32_t goal) {
    const sk_atlas *atlas = roster->forecast.atlas;
    return goal == SK_NONE ? sk_agent_place(guard) : atlas->sites[goal];
}

static bool lay_round(sk_roster *roster, const sk_agent *guard, int32_t site, sk_lookahead *round) {
    sk_place goal = goal_place(roster, guard, site);
    round->site = site;
    sk_track_start(&round->track, sk_agent_place(guard), guard->facing, roster->squad->time);
    return sk_same(goal.at, guard->position) ||
           sk_track_extend(&round->track, roster->walker, goal, 0);
}

static sk_posting judge(sk_roster *roster, const sk_agent *guard, int32_t goal) {
    sk_posting made = {.on_duty = true, .goal = goal, .outlook.gain = -INFINITY};
    sk_lookahead round;
    if (lay_round(roster, guard, goal, &round))
        made.outlook = sk_forecast_judge(&roster->forecast, &roster->task, &round);
    return made;
}

/* Somewhere that the hider may be at some moment, unwatched; NULL if there is nowhere. */
static const sk_cluster *draw_cluster(sk_roster *roster) {
    const sk_hider_future *left = &roster->task.left;
    int first = sk_random_below(&roster->squad->random, SK_MOMENTS);
    for (int i = 0; i < SK_MOMENTS; i++) {
        int moment = (first + i) % SK_MOMENTS;
        if (left->counts[moment] == 0)
            continue;
        /* From a random future on, so that large clusters are drawn more often. */
        int future = sk_random_below(&roster->squad->random, SK_FUTURES);
        for (int k = 0; k < left->counts[moment]; k++)
            if (left->clusters[moment][k].futures >> future & 1)
                return &left->clusters[moment][k];
        return &left->clusters[moment][future % left->counts[moment]];
    }
    return NULL;
}

static int32_t draw_vantage(sk_roster *roster, const sk_cluster *cluster) {
    const sk_atlas *atlas = roster->forecast.atlas;
    double reach =
        SK_MIN(sk_cone_into(roster->squad->vision, roster->task.body->cone, cluster->zone).range,
               roster->squad->world->size / 2);
    for (int tries = 0; tries < VANTAGE_TRIES; tries++) {
        int32_t site = sk_atlas_near(atlas, cluster->at, reach, &roster->squad->random);
        if (sk_view_holds(sk_atlas_view(atlas, cluster->site), site))
            return site;
    }
    return cluster->site;
}

/* Near the best goal so far, on the way that the guard faces, on the hider's way, or in view of it.
 */
static int32_t draw_goal(sk_roster *roster, const sk_agent *guard, int32_t best,
                         const sk_cluster *cluster) {
    const sk_atlas *atlas = roster->forecast.atlas;
    sk_random *random = &roster->squad->random;
    double kind = sk_random_unit(random), size = roster->squad->world->size;
    if (kind < 0.25)
        return sk_atlas_near(atlas, goal_place(roster, guard, best).at, NUDGE * size, random);
    if (kind < 0.4) {
        sk_point ahead =
            sk_step(guard->position, guard->facing, AHEAD * size * sk_random_unit(random));
        return sk_atlas_near(atlas, ahead, NUDGE * size / 2, random);
    }
    return kind < 0.55 ? cluster->site : draw_vantage(roster, cluster);
}

static sk_posting improve_plan(sk_roster *roster, const sk_agent *guard, int32_t standing_goal,
                               int most_tries) {
    sk_posting best = judge(roster, guard, standing_goal);
    best.outlook.gain *= LOYALTY;
    bool walking = !sk_same(goal_place(roster, guard, standing_goal).at, guard->position);
    for (int tries = 0; tries < most_tries; tries++) {
        const sk_cluster *cluster = draw_cluster(roster);
        if (!cluster)
            break;
        int32_t goal =
            tries == 0 && walking ? SK_NONE : draw_goal(roster, guard, best.goal, cluster);
        if (goal == best.goal)
            continue;
        sk_posting tried = judge(roster, guard, goal);
        if (tried.outlook.gain > best.outlook.gain)
            best = tried;
    }
    return best;
}

static void add_coverage(sk_roster *roster, int member, sk_coverage *coverage) {
    sk_lookahead round;
    lay_round(roster, &roster->squad->team[roster->squad->members[member]],
              roster->postings[member].goal, &round);
    sk_forecast_cover(&roster->forecast, &roster->task, &round, coverage);
}

static void assign_task(sk_roster *roster, int member, const sk_coverage *others) {
    const sk_squad *squad = roster->squad;
    const sk_agent *guard = &squad->team[squad->members[member]];
    sk_walker_suit(roster->walker, squad, sk_squad_body(squad, guard->id));
    sk_forecast_assign(&roster->forecast, guard, others, &roster->task);
}

/* Each guard in turn answers the new posts of those before it and the standing ones of the rest. */
void sk_roster_plan(sk_roster *roster, bool news) {
    const sk_squad *squad = roster->squad;
    sk_coverage earlier = {0};
    roster->later[squad->size - 1] = earlier;
    for (int i = squad->size - 1; i > 0; i--) {
        roster->later[i - 1] = roster->later[i];
        if (!roster->postings[i].on_duty)
            continue;
        assign_task(roster, i, &roster->later[i]);
        add_coverage(roster, i, &roster->later[i - 1]);
    }
    for (int i = 0; i < squad->size; i++) {
        if (!roster->postings[i].on_duty)
            continue;
        for (int moment = 0; moment < SK_MOMENTS; moment++)
            roster->later[i].seen[moment] |= earlier.seen[moment];
        assign_task(roster, i, &roster->later[i]);
        roster->postings[i] = improve_plan(roster, &squad->team[squad->members[i]],
                                           roster->postings[i].goal, news ? FRESH_TRIES : TRIES);
        add_coverage(roster, i, &earlier);
    }
}

void sk_roster_order(sk_roster *roster, int member) {
    sk_squad *squad = roster->squad;
    const sk_agent *guard = &squad->team[squad->members[member]];
    const sk_posting *own = &roster->postings[member];
    sk_point goal = goal_place(roster, guard, own->goal).at, aim = own->outlook.aim;
    if (squad->time >= own->leave_time && !sk_same(guard->position, goal)) {
        if (guard->order != SK_ORDER_GO || !sk_same(guard->goal, goal))
            sk_squad_go(squad, guard->id, goal);
    } else if (aim.x != 0 || aim.y != 0) {
        sk_squad_face(squad, guard->id, aim);
    } else {
        sk_squad_stop(squad, guard->id);
    }
}
