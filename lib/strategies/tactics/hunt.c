#include "strategies/tactics/hunt.h"

#include <string.h>

/* Targets tried by a guard that has none, and by one that has. */
enum { FRESH_TRIES = 20, TRIES = 6 };

/* Seconds between plans, and the factor by which a new target must beat the standing one. */
static const double PLAN_EVERY = 0.5, LOYALTY = 1.2;

/* A walk is sampled every BEAT of the level at first, and then each span is longer by SLOWING times
 * the time so far. Every walk also costs OVERHEAD beats, or a glance would always beat a step. */
static const double BEAT = 0.014, SLOWING = 0.08, OVERHEAD = 1.5;

/* A site's worth is halved if a team mate is nearer to it by TERRITORY of the level. It is times
 * CLAIMED if a team mate will see it, unless that one is farther off by POACHING territories. */
static const double TERRITORY = 0.3, CLAIMED = 0.1, POACHING = 0.3;

/* In drawing targets, all within about this share of the level are equally near. */
static const double AT_HAND = 0.1;

void sk_hunt_init(sk_hunt *hunt, sk_squad *squad, const sk_ground *ground) {
    const sk_atlas *atlas = &ground->atlas;
    *hunt = (sk_hunt){.squad = squad, .atlas = atlas};
    SK_ARENA_NEW(squad->arena, hunt->worths, atlas->site_count);
    SK_ARENA_NEW(squad->arena, hunt->appeals, atlas->site_count);
    SK_ARENA_NEW(squad->arena, hunt->seen, atlas->words);
    SK_ARENA_NEW(squad->arena, hunt->hunters, squad->size);
    for (int i = 0; hunt->hunters && i < squad->size; i++) {
        hunt->hunters[i].target = SK_NONE;
        SK_ARENA_NEW(squad->arena, hunt->hunters[i].distances, atlas->site_count);
        SK_ARENA_NEW(squad->arena, hunt->hunters[i].claims, atlas->words);
    }
}

/* `appeals` are running totals, by which to draw targets: near ones more often. */
static void weigh(sk_hunt *hunt, int member, const double *masses) {
    const double *own = hunt->hunters[member].distances;
    double size = hunt->squad->world->size, total = 0;
    for (int32_t site = 0; site < hunt->atlas->site_count; site++) {
        double worth = own[site] < INFINITY ? masses[site] : 0;
        for (int i = 0; i < hunt->squad->size && worth > 0; i++) {
            const sk_hunter *mate = &hunt->hunters[i];
            if (i == member || mate->target == SK_NONE)
                continue;
            double behind = (own[site] - mate->distances[site]) / (TERRITORY * size);
            if (sk_view_holds(mate->claims, site) && behind > -POACHING)
                worth *= CLAIMED;
            else if (behind > 0)
                worth /= 1 + behind;
        }
        double far = own[site] / size + AT_HAND;
        hunt->worths[site] = worth;
        hunt->appeals[site] = total += worth / (far * far);
    }
}

static int32_t draw_target(const sk_hunt *hunt, double share) {
    int32_t low = 0, high = hunt->atlas->site_count - 1;
    for (double wanted = share * hunt->appeals[high]; low < high;) {
        int32_t middle = (low + high) / 2;
        if (hunt->appeals[middle] > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static double look(sk_hunt *hunt, const sk_cone *cone, sk_point at, sk_point facing) {
    const sk_atlas *atlas = hunt->atlas;
    const uint64_t *view = sk_atlas_view(atlas, sk_atlas_site(atlas, at));
    double gain = 0;
    for (int word = 0; word < atlas->words; word++) {
        for (uint64_t bits = view[word] & ~hunt->seen[word]; bits; bits &= bits - 1) {
            int32_t site = 64 * word + __builtin_ctzll(bits);
            sk_cone into = sk_cone_into(hunt->squad->vision, *cone, atlas->zones[site]);
            bool held = sk_cone_holds(&into, facing, sk_sub(atlas->sites[site].at, at));
            hunt->seen[word] |= (uint64_t)held << site % 64;
            gain += held * hunt->worths[site];
        }
    }
    return gain;
}

/* The worth that a walk sees in each second, until it sees its target. */
static double judge(sk_hunt *hunt, int member, int32_t target, sk_walker *walker) {
    const sk_squad *squad = hunt->squad;
    const sk_agent *guard = &squad->team[squad->members[member]];
    const sk_body *body = sk_squad_body(squad, guard->id);
    double beat = BEAT * squad->world->size * walker->per_length, gain = 0, time = 0;
    sk_track track;
    sk_track_start(&track, sk_agent_place(guard), guard->facing, 0);
    sk_track_extend(&track, walker, hunt->atlas->sites[target], 0);
    memset(hunt->seen, 0, (size_t)hunt->atlas->words * sizeof *hunt->seen);
    for (int stop = 0; !sk_view_holds(hunt->seen, target);) {
        time += beat + SLOWING * time;
        sk_point at = sk_track_at(&track, time, &stop);
        gain += look(hunt, &body->cone, at, sk_track_turning(&track, time, stop, body->turn));
        if (stop == track.count - 1 && !sk_view_holds(hunt->seen, target)) {
            time = SK_MAX(time, hunt->hunters[member].distances[target] * walker->per_length);
            gain += hunt->worths[target];
            hunt->seen[target / 64] |= UINT64_C(1) << target % 64;
        }
    }
    return gain / (time + OVERHEAD * beat);
}

void sk_hunt_plan(sk_hunt *hunt, int member, const double *masses, sk_walker *walker) {
    sk_squad *squad = hunt->squad;
    sk_hunter *self = &hunt->hunters[member];
    sk_targets_distances(hunt->atlas->targets, walker->finder,
                         sk_agent_place(&squad->team[squad->members[member]]), self->distances,
                         &walker->failure);
    weigh(hunt, member, masses);
    int32_t standing = self->target;
    int tries = standing == SK_NONE ? FRESH_TRIES : TRIES;
    double best = 0, offset = sk_random_unit(&squad->random);
    self->target = SK_NONE;
    self->next_plan = squad->time + PLAN_EVERY;
    for (int i = standing == SK_NONE ? 0 : -1; i < tries; i++) {
        int32_t target = i < 0 ? standing : draw_target(hunt, (i + offset) / tries);
        if (hunt->worths[target] == 0 || target == self->target)
            continue;
        double rate = judge(hunt, member, target, walker) * (i < 0 ? LOYALTY : 1);
        if (rate > best) {
            best = rate;
            self->target = target;
            memcpy(self->claims, hunt->seen, (size_t)hunt->atlas->words * sizeof *hunt->seen);
        }
    }
}
