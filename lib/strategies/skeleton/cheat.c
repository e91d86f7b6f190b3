/* cheat: always chase the nearest hider. It knows where every hider is. */
#include "sim/strategy.h"

static bool check(const sk_settings *settings, sk_error *err) {
    if (settings->hiders == 0)
        return sk_fail_usage(err, "there is nobody to chase with --hiders 0: add a hider");
    return true;
}

static bool decide(sk_squad *squad, sk_error *err) {
    (void)err;
    if (squad->tick % sk_settings_ticks(squad->settings, squad->settings->replan) != 0)
        return true;
    int count;
    const sk_agent *hiders = sk_squad_opponents(squad, &count);
    for (int i = 0; i < squad->size; i++) {
        const sk_agent *guard = &squad->team[squad->members[i]];
        const sk_agent *nearest = NULL;
        double least = INFINITY;
        for (const sk_agent *hider = hiders; hider < hiders + count; hider++) {
            double squared = sk_distance_squared(guard->position, hider->position);
            if (!hider->out && squared < least) {
                least = squared;
                nearest = hider;
            }
        }
        if (nearest)
            sk_squad_go(squad, guard->id, nearest->position);
    }
    return true;
}

const sk_strategy sk_search_cheat = {
    .name = "cheat",
    .side = SK_GUARDS,
    .summary = "always chase, knowing where the hiders are",
    .flags = SK_KNOWS_OPPONENTS,
    .check = check,
    .decide = decide,
};
