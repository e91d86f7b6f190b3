#include "strategies/tactics/taste.h"

static const double FIRST_WEIGHTS[SK_TASTES] = {0.2, 0.25, 0.1, 0.15, 0.1, 0.2};

/* What a walk counts for at each later one, and how many walks the first weights are worth. */
static const double MEMORY = 0.95, FIRST_WALKS = 2;

/* Every taste keeps this share of its first weight, so that no hider can teach the guards to
 * overlook a place. */
static const double KEPT = 0.1;

/* Near is within about this share of the level. */
static const double NEAR = 0.2;

double sk_normalize(double *values, int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += values[i];
    double scale = total > 0 ? 1 / total : 1;
    for (int i = 0; i < count; i++)
        values[i] *= scale;
    return total;
}

void sk_taste_init(sk_taste *taste, const sk_ground *ground, sk_arena *arena) {
    const sk_atlas *atlas = &ground->atlas;
    *taste = (sk_taste){.ground = ground, .walks = FIRST_WALKS};
    for (int kind = 0; kind < SK_TASTES; kind++) {
        taste->weights[kind] = FIRST_WEIGHTS[kind];
        if (!SK_ARENA_NEW(arena, taste->chances[kind], atlas->site_count))
            return;
    }
    for (int32_t site = 0; site < atlas->site_count; site++) {
        int kind = site < atlas->spot_count   ? SK_TASTE_SPOTS
                   : site < atlas->first_cell ? SK_TASTE_NOOKS
                                              : SK_TASTE_FLOOR;
        const sk_zone *zone = atlas->zones[site];
        taste->chances[kind][site] = zone ? 1.5 / (0.5 + zone->visibility) : 1;
    }
    for (int kind = 0; kind < SK_TASTES; kind++)
        sk_normalize(taste->chances[kind], atlas->site_count);
}

double sk_taste_chance(const sk_taste *taste, int count, int32_t site) {
    double chance = 0;
    for (int kind = 0; kind < count; kind++)
        chance += taste->weights[kind] * taste->chances[kind][site];
    return chance;
}

void sk_taste_learn(sk_taste *taste, int32_t end) {
    double chance = sk_taste_chance(taste, SK_TASTES, end), *habit = taste->chances[SK_TASTE_HABIT];
    taste->walks = MEMORY * taste->walks + 1;
    for (int kind = 0; kind < SK_TASTES && chance > 0; kind++) {
        double credit = taste->weights[kind] * taste->chances[kind][end] / chance;
        taste->weights[kind] +=
            ((1 - KEPT) * credit + KEPT * FIRST_WEIGHTS[kind] - taste->weights[kind]) /
            taste->walks;
    }
    habit[end] += 1 / (taste->walks - FIRST_WALKS * MEMORY);
    sk_normalize(habit, taste->ground->atlas.site_count);
}

void sk_taste_situate(sk_taste *taste, const double *from_hider, const double *from_guards,
                      const sk_role *role) {
    double size = role->world->size;
    double pace = role->body[SK_GUARDS].speed / SK_MAX(role->body[SK_HIDERS].speed, 1e-9);
    int count = taste->ground->atlas.site_count;
    for (int32_t site = 0; site < count; site++) {
        double kinds = sk_taste_chance(taste, SK_TASTE_HABIT, site),
               far = from_hider[site] / (NEAR * size);
        bool open = from_hider[site] < INFINITY;
        double lead = open ? sk_clamp(from_guards[site] - pace * from_hider[site], 0, size) : 0;
        taste->chances[SK_TASTE_NEAR][site] = kinds / (1 + far * far * far * far);
        taste->chances[SK_TASTE_AWAY][site] = kinds * lead * lead;
    }
    sk_normalize(taste->chances[SK_TASTE_NEAR], count);
    sk_normalize(taste->chances[SK_TASTE_AWAY], count);
}
