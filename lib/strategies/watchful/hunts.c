/* Watchful guards that chase or search together are a hunt, and share what its members see. A call
 * brings a guard into the caller's hunt. A camera is in one only while it sees the hider. */
#include "strategies/watchful/guards.h"

void sk_hunt_set(watch *all, int id, hunt *joined) {
    guard *own = &all->guards[id];
    int counts = !all->squad->team[id].camera;
    if (own->hunt) {
        own->hunt->size -= counts;
        all->hunting -= counts;
    }
    own->hunt = joined;
    if (joined) {
        joined->size += counts;
        all->hunting += counts;
    }
}

static void join_chase(watch *all, int id, hunt *chase, const char *words) {
    all->alarms->number += all->hunting == 0;
    sk_hunt_set(all, id, chase);
    sk_watchful_become(all, id, CHASING, words);
    all->guards[id].awareness = 1;
}

void sk_hunt_begin(watch *all, int id, const sk_sighting *quarry, const char *words) {
    hunt *chase = all->hunts;
    while (chase < all->hunts + all->hunt_count && chase->size > 0)
        chase++;
    all->hunt_count += chase == all->hunts + all->hunt_count;
    for (int i = all->squad->size; i < all->minded_count; i++)
        if (all->guards[all->minded[i]].hunt == chase)
            sk_hunt_set(all, all->minded[i], NULL);
    *chase = (hunt){
        .doing = CHASING, .quarry = *quarry, .seen = true, .whereabouts = chase->whereabouts};
    join_chase(all, id, chase, words);
}

/* Lists them in `ids`. */
static int members_of(const watch *all, const hunt *of) {
    int count = 0;
    for (int i = 0; i < all->squad->size; i++)
        if (all->guards[all->squad->members[i]].hunt == of)
            all->ids[count++] = all->squad->members[i];
    return count;
}

static bool is_within(watch *all, int a, int b, double distance) {
    sk_point from = all->squad->team[a].position, to = all->squad->team[b].position;
    return sk_distance(from, to) <= distance && sk_squad_distance(all->squad, from, to) <= distance;
}

/* Those who are called call too. A guard that is after another hider keeps after that one. */
static void call_others(watch *all, hunt *chase) {
    const sk_squad *squad = all->squad;
    int count = members_of(all, chase);
    for (int caller = 0; caller < count; caller++) {
        for (int i = 0; i < squad->size; i++) {
            int id = squad->members[i];
            const guard *other = &all->guards[id];
            if (other->hunt == chase ||
                (other->doing == CHASING &&
                 (other->hunt->quarry.id != chase->quarry.id || other->hunt < chase)) ||
                !is_within(all, all->ids[caller], id, all->settings.call))
                continue;
            join_chase(all, id, chase, "on my way");
            all->ids[count++] = id;
        }
    }
}

/* The nearest goes to where the hider was lost, and the others fan out. */
static void begin_search(watch *all, hunt *search) {
    sk_squad *squad = all->squad;
    search->doing = SEARCHING;
    search->next_plan = squad->tick + 1;
    search->give_up_tick = squad->tick + ticks(all, search->caught ? 0 : all->settings.give_up);
    sk_whereabouts_start(&search->whereabouts, squad, search->quarry);
    int count = members_of(all, search), nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double distance =
            sk_squad_distance(squad, squad->team[all->ids[i]].position, search->quarry.position);
        nearest = distance < least ? i : nearest;
        least = SK_MIN(least, distance);
    }
    for (int i = 0; i < count; i++) {
        sk_watchful_become(all, all->ids[i], SEARCHING,
                           search->caught ? "got them"
                           : i == nearest ? "lost them"
                                          : "spreading out");
        all->guards[all->ids[i]].walking =
            sk_squad_choose(squad, all->ids[i], search->quarry.position, "last seen", SK_NONE) &&
            i == nearest;
    }
}

/* A guard that trod on its quarry would lose sight of it, so within reach it only faces it; as it
 * does one that is beyond glass. */
static void pursue(watch *all, const sk_agent *agent, const hunt *chase) {
    sk_squad *squad = all->squad;
    guard *own = &all->guards[agent->id];
    sk_point offset = sk_sub(chase->quarry.position, agent->position);
    bool in_reach = own->sees && own->sees->id == chase->quarry.id &&
                    sk_length(offset) <= squad->settings->reach;
    if (!in_reach && squad->tick < own->next_move)
        return;
    own->next_move = in_reach ? squad->tick : chase->next_plan;
    if (in_reach || !sk_squad_go(squad, agent->id, chase->quarry.position))
        sk_squad_face(squad, agent->id, offset);
}

static void run_chase(watch *all, hunt *chase) {
    sk_squad *squad = all->squad;
    if (!chase->seen) {
        begin_search(all, chase);
        return;
    }
    if (squad->tick >= chase->next_plan) {
        chase->next_plan = squad->tick + ticks(all, squad->settings->replan);
        call_others(all, chase);
    }
    for (int i = 0, count = members_of(all, chase); i < count; i++)
        pursue(all, &squad->team[all->ids[i]], chase);
}

static void send_on(watch *all, hunt *search, int member, int count) {
    sk_squad *squad = all->squad;
    int id = all->ids[member], taken = 0;
    for (int i = 0; i < count; i++)
        if (i != member && squad->team[all->ids[i]].order == SK_ORDER_GO)
            all->goals[taken++] = squad->team[all->ids[i]].goal;
    int32_t place = sk_whereabouts_choose(&search->whereabouts, id, all->goals, taken);
    const sk_search_grounds *grounds = squad->role->shared;
    all->guards[id].place = place;
    if (place != SK_NONE)
        sk_squad_choose(squad, id, grounds->lattice.places[place].at, "search", SK_NONE);
}

static void run_search(watch *all, hunt *search) {
    sk_squad *squad = all->squad;
    bool over = squad->tick >= search->give_up_tick;
    if (!over && squad->tick < search->next_plan)
        return;
    int count = members_of(all, search);
    for (int i = 0; over && i < count; i++) {
        sk_hunt_set(all, all->ids[i], NULL);
        sk_watchful_become(all, all->ids[i], RETURNING, search->caught ? NULL : "giving up");
    }
    if (over)
        return;
    search->next_plan = squad->tick + ticks(all, search_interval);
    sk_whereabouts_update(&search->whereabouts, all->ids, count);
    for (int i = 0; i < count; i++) {
        guard *own = &all->guards[all->ids[i]];
        own->walking &= squad->team[all->ids[i]].order == SK_ORDER_GO;
        if (!own->walking &&
            (own->place == SK_NONE || squad->team[all->ids[i]].order == SK_ORDER_NONE ||
             !search->whereabouts.places[own->place].possible))
            send_on(all, search, i, count);
    }
}

void sk_hunt_run(watch *all, hunt *each) {
    (each->doing == CHASING ? run_chase : run_search)(all, each);
}
