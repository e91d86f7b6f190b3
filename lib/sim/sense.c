/* Who sees whom on this tick, and what follows from it: percepts, events and eliminations. */
#include "sim/engine.h"

#include "base/sort.h"

/* Guards this close together overlap. */
static const double overlap_distance = 0.5;

/* In a crowd, pairs in range are gathered so many at a time, while their agents are fetched. */
enum { PAIR_BATCH = 32 };

void sk_team_bin(sk_team *team) {
    sk_bins *bins = &team->bins;
    bins->count = 0;
    for (int id = 0; id < team->count; id++)
        if (!team->agents[id].out)
            bins->added[bins->count++] = (sk_binned){team->agents[id].position, id};
    sk_bins_sort(bins);
}

/* One draw for each guard, hider and glance, so that it depends on nothing that went before. */
static bool overlooks(const sk_episode *episode, int guard, int hider) {
    const sk_scenario *scenario = episode->scenario;
    if (scenario->settings.miss == 0)
        return false;
    sk_random pair = sk_random_fork(&episode->miss_random, (uint64_t)guard << 32 | (uint64_t)hider);
    sk_random glance = sk_random_fork(&pair, (uint64_t)(episode->tick / scenario->glance_ticks));
    return sk_random_unit(&glance) < scenario->settings.miss;
}

/* For a viewer that faces its target along a clear line. */
static void add_view(sk_episode *episode, sk_side side, const sk_cone *cone, const sk_agent *viewer,
                     const sk_agent *target) {
    if (!cone->rays || sk_fan_holds(&episode->vision, cone, sk_agent_eye(viewer), viewer->facing,
                                    target->position))
        (void)SK_PUSH(&episode->teams[side].views, &episode->failure,
                      (sk_view_pair){viewer->id, target->id});
}

/* sk_notices one way and sk_sees the other, with one test of the line between. */
static inline void look_both_ways(sk_episode *episode, const sk_agent *guard,
                                  const sk_agent *hider) {
    const sk_vision *vision = &episode->vision;
    const sk_cone *own = &sk_scenario_body(episode->scenario, SK_HIDERS, hider->id)->cone;
    const sk_cone *guards = &sk_scenario_body(episode->scenario, SK_GUARDS, guard->id)->cone;
    sk_cone changed;
    if (vision->zones) {
        changed = sk_cone_into(vision, *guards, episode->contacts[hider->id].zone);
        guards = &changed;
    }
    sk_point offset = sk_sub(hider->position, guard->position);
    bool guard_looks = sk_cone_holds(guards, guard->facing, offset);
    bool hider_looks = sk_cone_holds(own, hider->facing, sk_scale(offset, -1));
    if ((!guard_looks && !hider_looks) ||
        !sk_vision_clear(vision, sk_agent_eye(guard), hider->position))
        return;
    if (guard_looks && !overlooks(episode, guard->id, hider->id))
        add_view(episode, SK_GUARDS, guards, guard, hider);
    if (hider_looks)
        add_view(episode, SK_HIDERS, own, hider, guard);
}

static void find_views_among_few(sk_episode *episode) {
    double range = episode->scenario->longest_range;
    const sk_team *guards = &episode->teams[SK_GUARDS];
    const sk_team *hiders = &episode->teams[SK_HIDERS];
    for (const sk_agent *hider = hiders->agents; hider < hiders->agents + hiders->count; hider++)
        for (const sk_agent *guard = guards->agents;
             guard < guards->agents + guards->count && !hider->out; guard++)
            if (sk_distance_squared(guard->position, hider->position) <= range * range)
                look_both_ways(episode, guard, hider);
}

static void look_at_pairs(sk_episode *episode, const sk_view_pair *pairs, int count) {
    for (int i = 0; i < count; i++)
        look_both_ways(episode, &episode->teams[SK_GUARDS].agents[pairs[i].viewer],
                       &episode->teams[SK_HIDERS].agents[pairs[i].target]);
}

/* Guards are taken bin by bin, so that neighbours find the same hiders and walls in the cache. */
static void find_views_in_a_crowd(sk_episode *episode) {
    sk_team *guards = &episode->teams[SK_GUARDS];
    sk_team *hiders = &episode->teams[SK_HIDERS];
    double range = episode->scenario->longest_range;
    sk_team_bin(hiders);
    sk_view_pair pairs[PAIR_BATCH];
    int count = 0;
    for (int i = 0; i < guards->bins.count; i++) {
        const sk_binned *guard = &guards->bins.sorted[i];
        sk_nearby nearby = sk_bins_near(&hiders->bins, guard->at, range);
        for (const sk_binned *hider; (hider = sk_nearby_next(&nearby));) {
            if (sk_distance_squared(guard->at, hider->at) > range * range)
                continue;
            __builtin_prefetch(&guards->agents[guard->id].facing);
            __builtin_prefetch(&hiders->agents[hider->id].facing);
            pairs[count++] = (sk_view_pair){guard->id, hider->id};
            if (count == PAIR_BATCH) {
                look_at_pairs(episode, pairs, count);
                count = 0;
            }
        }
    }
    look_at_pairs(episode, pairs, count);
}

static void forget_views(sk_team *team, sk_team *opponents) {
    for (size_t i = 0; i < team->views.count; i++) {
        sk_agent *viewer = &team->agents[team->views.items[i].viewer];
        viewer->sighting_count = 0;
        viewer->sightings = NULL;
        opponents->agents[team->views.items[i].target].seen = false;
    }
    team->views.count = 0;
}

static int compare_sightings(const void *a, const void *b) {
    return SK_COMPARE(((const sk_sighting *)a)->id, ((const sk_sighting *)b)->id);
}

/* Gives each viewer its own stretch of the team's sightings, in time that follows the views. */
static void hand_out_views(sk_episode *episode, sk_team *team, sk_team *opponents) {
    const sk_view_pair *views = team->views.items;
    size_t count = team->views.count;
    if (!count || !SK_RESERVE(&team->sightings, count, &episode->failure))
        return;
    for (size_t i = 0; i < count; i++)
        team->agents[views[i].viewer].sighting_count++;
    sk_sighting *all = team->sightings.items;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        sk_agent *viewer = &team->agents[views[i].viewer];
        sk_agent *target = &opponents->agents[views[i].target];
        if (!viewer->sightings) {
            viewer->sightings = all + used;
            used += (size_t)viewer->sighting_count;
            viewer->sighting_count = 0;
        }
        all[viewer->sightings - all + viewer->sighting_count++] =
            (sk_sighting){target->id, target->position, target->facing};
        target->seen = true;
    }
    /* Stretches lie in the order of their viewers' first views. */
    used = 0;
    for (size_t i = 0; i < count; i++) {
        const sk_agent *viewer = &team->agents[views[i].viewer];
        if (viewer->sightings != all + used)
            continue;
        if (viewer->sighting_count > 1)
            qsort(all + used, (size_t)viewer->sighting_count, sizeof *all, compare_sightings);
        used += (size_t)viewer->sighting_count;
    }
}

static void record_contact(sk_episode *episode, sk_event_kind kind, int hider) {
    const sk_contact *contact = &episode->contacts[hider];
    sk_engine_record(episode, (sk_event){.kind = kind,
                                         .side = SK_GUARDS,
                                         .agent = contact->guard,
                                         .target = hider,
                                         .place = contact->place});
}

static void report_losses(sk_episode *episode) {
    for (int i = 0; i < episode->in_view_count; i++) {
        int id = episode->in_view[i];
        const sk_agent *hider = &episode->teams[SK_HIDERS].agents[id];
        if (!hider->seen && !hider->out)
            record_contact(episode, SK_EVENT_LOST, id);
    }
}

/* Lists the hiders in view by id, each with the lowest guard that sees it. */
static void update_contacts(sk_episode *episode) {
    const sk_team *guards = &episode->teams[SK_GUARDS];
    episode->in_view_count = 0;
    for (size_t i = 0; i < guards->views.count; i++) {
        sk_view_pair view = guards->views.items[i];
        sk_contact *contact = &episode->contacts[view.target];
        if (contact->tick == episode->tick) {
            contact->guard = SK_MIN(contact->guard, view.viewer);
            continue;
        }
        *contact = (sk_contact){.tick = episode->tick,
                                .fresh = contact->tick < 0 || contact->tick < episode->tick - 1,
                                .guard = view.viewer,
                                .place = episode->teams[SK_HIDERS].agents[view.target].position};
        episode->in_view[episode->in_view_count++] = view.target;
    }
    sk_sort_ints(episode->in_view, (size_t)episode->in_view_count);
}

static void put_out(sk_episode *episode, int id) {
    sk_team *hiders = &episode->teams[SK_HIDERS];
    record_contact(episode, SK_EVENT_ELIMINATED, id);
    hiders->agents[id].out = true;
    hiders->agents[id].order = SK_ORDER_NONE;
    episode->score.finished = ++episode->score.caught == hiders->count;
}

static void report_sighting(sk_episode *episode, int id) {
    record_contact(episode, SK_EVENT_SIGHTED, id);
    if (episode->score.sightings++ == 0)
        episode->score.first_sight = episode->time;
    if (episode->scenario->settings.rules == SK_RULES_ELIMINATE)
        put_out(episode, id);
}

/* Guards are taken by id, so the lowest makes the catch. */
static void catch_hiders(sk_episode *episode) {
    const sk_team *guards = &episode->teams[SK_GUARDS];
    double reach = episode->scenario->settings.reach;
    for (const sk_agent *guard = guards->agents; guard < guards->agents + guards->count; guard++) {
        for (int i = 0; i < guard->sighting_count; i++) {
            const sk_sighting *seen = &guard->sightings[i];
            if (episode->teams[SK_HIDERS].agents[seen->id].out ||
                sk_distance_squared(guard->position, seen->position) > reach * reach)
                continue;
            episode->contacts[seen->id].guard = guard->id;
            put_out(episode, seen->id);
        }
    }
}

void sk_engine_sense(sk_episode *episode) {
    sk_team *guards = &episode->teams[SK_GUARDS];
    sk_team *hiders = &episode->teams[SK_HIDERS];
    forget_views(guards, hiders);
    forget_views(hiders, guards);
    for (int id = 0; episode->vision.zones && id < hiders->count; id++)
        episode->contacts[id].zone = sk_vision_zone(&episode->vision, hiders->agents[id].position);
    if (episode->many_pairs)
        find_views_in_a_crowd(episode);
    else
        find_views_among_few(episode);
    if (!guards->views.count && !hiders->views.count && !episode->in_view_count)
        return;
    hand_out_views(episode, guards, hiders);
    hand_out_views(episode, hiders, guards);
    report_losses(episode);
    update_contacts(episode);
    for (int i = 0; i < episode->in_view_count; i++)
        if (episode->contacts[episode->in_view[i]].fresh)
            report_sighting(episode, episode->in_view[i]);
    if (episode->scenario->settings.rules == SK_RULES_CATCH && episode->in_view_count)
        catch_hiders(episode);
}

__attribute__((noinline)) static bool overlap_in_a_crowd(sk_team *guards) {
    const sk_bins *bins = &guards->bins;
    sk_team_bin(guards);
    for (const sk_binned *guard = bins->sorted; guard < bins->sorted + bins->count; guard++) {
        sk_nearby nearby = sk_bins_near(bins, guard->at, overlap_distance);
        for (const sk_binned *other; (other = sk_nearby_next(&nearby));)
            if (other > guard &&
                sk_distance_squared(guard->at, other->at) <= overlap_distance * overlap_distance &&
                !guards->agents[guard->id].camera && !guards->agents[other->id].camera)
                return true;
    }
    return false;
}

bool sk_engine_overlap(sk_episode *episode) {
    sk_team *guards = &episode->teams[SK_GUARDS];
    if (episode->many_guards || episode->many_pairs)
        return overlap_in_a_crowd(guards);
    for (const sk_agent *a = guards->agents + 1; a < guards->agents + guards->count; a++)
        for (const sk_agent *b = guards->agents; b < a; b++)
            if (sk_distance_squared(a->position, b->position) <=
                    overlap_distance * overlap_distance &&
                !a->camera && !b->camera)
                return true;
    return false;
}
