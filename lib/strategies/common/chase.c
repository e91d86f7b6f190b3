#include "strategies/common/chase.h"

#include "base/sort.h"

void sk_chase_init(sk_chase *chase, sk_squad *squad) {
    *chase =
        (sk_chase){.replan_ticks = sk_settings_ticks(squad->settings, squad->settings->replan)};
    SK_ARENA_NEW(squad->arena, chase->quarry, squad->settings->hiders);
    SK_ARENA_NEW(squad->arena, chase->seen_at, squad->settings->hiders);
}

static int by_id(const void *a, const void *b) {
    return SK_COMPARE(((const sk_sighting *)a)->id, ((const sk_sighting *)b)->id);
}

static bool gather_quarry(sk_chase *chase, const sk_squad *squad) {
    int count = 0;
    for (int id = 0; id < squad->role->team_size; id++) {
        for (int i = 0; i < squad->team[id].sighting_count; i++) {
            const sk_sighting *hider = &squad->team[id].sightings[i];
            if (chase->seen_at[hider->id] <= squad->tick)
                chase->quarry[count++] = *hider;
            chase->seen_at[hider->id] = squad->tick + 1;
        }
    }
    if (count > 1)
        qsort(chase->quarry, (size_t)count, sizeof *chase->quarry, by_id);
    if (count)
        chase->quarry_count = count;
    return count > 0;
}

static sk_point nearest_quarry(const sk_chase *chase, sk_point from) {
    sk_point best = chase->quarry[0].position;
    for (int i = 1; i < chase->quarry_count; i++)
        if (sk_distance_squared(from, chase->quarry[i].position) < sk_distance_squared(from, best))
            best = chase->quarry[i].position;
    return best;
}

static void raise_alarm(sk_squad *squad) {
    for (int i = 0; i < squad->size; i++) {
        if (squad->team[squad->members[i]].sighting_count) {
            sk_squad_bark(squad, squad->members[i], "giving chase");
            return;
        }
    }
}

sk_chase_state sk_chase_decide(sk_chase *chase, sk_squad *squad) {
    bool was_on = chase->on;
    chase->on = squad->settings->rules != SK_RULES_ELIMINATE && gather_quarry(chase, squad);
    if (!chase->on) {
        for (int i = 0; was_on && i < squad->size; i++)
            sk_squad_stop(squad, squad->members[i]);
        return was_on ? SK_CHASE_JUST_LOST : SK_CHASE_OFF;
    }
    if (!was_on)
        raise_alarm(squad);
    if (!was_on || squad->tick >= chase->next_plan) {
        chase->next_plan = squad->tick + chase->replan_ticks;
        for (int i = 0; i < squad->size; i++) {
            int id = squad->members[i];
            sk_squad_go(squad, id, nearest_quarry(chase, squad->team[id].position));
        }
    }
    return SK_CHASE_ON;
}
