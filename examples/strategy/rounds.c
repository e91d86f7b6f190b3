/* --search rounds: the guards share out the spots and visit them in turn. One that sees a hider
 * runs at it, and calls the others. */
#include "sim/strategy.h"

static bool start(sk_squad *squad, sk_error *err) {
    size_t spots = squad->world->features.spots.count;
    size_t *next_spots; /* by member */
    if (!SK_ARENA_NEW(squad->arena, next_spots, squad->size))
        return sk_fail_memory(err);
    for (int member = 0; member < squad->size; member++)
        next_spots[member] = (size_t)member * spots / (size_t)squad->size;
    squad->state = next_spots;
    return true;
}

static void act(sk_squad *squad, int id, size_t *next_spot) {
    const sk_agent *guard = &squad->team[id];
    sk_inbox inbox = sk_squad_inbox(squad, id);
    const sk_message *call = sk_inbox_next(&inbox);
    if (guard->sighting_count > 0) {
        sk_point hider = guard->sightings[0].position;
        sk_squad_go(squad, id, hider);
        sk_squad_send(squad, (sk_message){id, SK_EVERYONE, "over here", NAN, hider});
    } else if (call && !isnan(call->place.x)) {
        sk_squad_go(squad, id, call->place);
    } else if (guard->order == SK_ORDER_NONE) {
        const sk_features *level = &squad->world->features;
        size_t spot = (*next_spot)++ % level->spots.count;
        sk_squad_choose(squad, id, level->spots.items[spot], "spot", (int)spot);
    }
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    size_t *next_spots = squad->state;
    for (int member = 0; member < squad->size; member++)
        act(squad, squad->members[member], &next_spots[member]);
    return true;
}

const sk_strategy sk_search_rounds = {
    .name = "rounds",
    .side = SK_GUARDS,
    .summary = "visit the spots in turn, and call the others to a hider",
    .flags = SK_NEEDS_SPOTS,
    .start = start,
    .decide = decide,
};
