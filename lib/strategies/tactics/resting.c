#include "strategies/tactics/resting.h"

/* Whatever the hider's tastes, which weigh about 1, the nooks and the floor have these weights too.
 * Together they are what is usual, and that has the third weight beside where it seemed to be
 * going. */
static const double NOOKS = 0.6, FLOOR = 0.1, USUAL = 0.2;

/* Each link in a guard's view takes this many times as long, and leaves this share of the chance.
 */
static const double SLOWING = 3, PASSING = 0.4;

/* A second's share of all the mass that returns, and what a site still gets of its part of that if
 * the wave came there through a view. */
static const double RETURNING = 0.012, LEAST_RETURN = 0.3;

/* Seconds in which a site's mass settles, since a hider is slower than the wave when it turns. */
static const double SETTLING = 0.7;

/* The chance that a hider which could have fetched a key did so. */
static const double KEYED = 0.2;

static void weigh_sites(sk_resting *resting, const sk_taste *taste) {
    double *const *kinds = taste->chances;
    for (int32_t site = 0; site < resting->ground->atlas.site_count; site++)
        resting->sites[site].usual = NOOKS * kinds[SK_TASTE_NOOKS][site] +
                                     FLOOR * kinds[SK_TASTE_FLOOR][site] +
                                     sk_taste_chance(taste, SK_TASTE_NEAR, site);
}

void sk_resting_init(sk_resting *resting, const sk_taste *taste, double per_length,
                     sk_arena *arena) {
    int count = taste->ground->atlas.site_count;
    *resting = (sk_resting){.ground = taste->ground, .per_length = per_length};
    if (!SK_ARENA_NEW(arena, resting->masses, count) ||
        !SK_ARENA_NEW(arena, resting->sites, count) ||
        !SK_ARENA_NEW(arena, resting->front.items, taste->ground->links.count + 1) ||
        !taste->chances[SK_TASTES - 1])
        return;
    weigh_sites(resting, taste);
    for (int32_t site = 0; site < count; site++) {
        resting->sites[site].reached = true;
        resting->masses[site] = resting->sites[site].usual;
    }
}

void sk_resting_restart(sk_resting *resting, const sk_taste *taste, const double *chances,
                        int32_t site, double time) {
    weigh_sites(resting, taste);
    for (int32_t each = 0; each < resting->ground->atlas.site_count; each++) {
        sk_resting_site *own = &resting->sites[each];
        *own = (sk_resting_site){INFINITY,   1,     chances[each] + USUAL * own->usual,
                                 own->usual, false, own->ever_reached};
        resting->masses[each] = 0;
    }
    resting->time = resting->sites[site].arrival = time;
    resting->front.count = 0;
    sk_heap_insert(&resting->front, time, site);
}

/* The wave is slow through a view, so that a way round it gets there first. */
static void spread(sk_resting *resting, const bool *watched, double time) {
    const sk_ground *ground = resting->ground;
    while (resting->front.count && resting->front.items[0].key <= time) {
        int32_t site = sk_heap_pop(&resting->front).id;
        sk_resting_site *own = &resting->sites[site];
        if (own->reached)
            continue;
        own->reached = own->ever_reached = true;
        own->due *= own->unseen;
        own->usual *= LEAST_RETURN + (1 - LEAST_RETURN) * own->unseen;
        for (int32_t i = ground->first_link[site]; i < ground->first_link[site + 1]; i++) {
            const sk_ground_link *link = &ground->links.items[i];
            bool seen = watched[site] && watched[link->to];
            double arrival =
                own->arrival + link->length * resting->per_length * (seen ? SLOWING : 1);
            sk_resting_site *next = &resting->sites[link->to];
            if (next->reached || arrival >= next->arrival)
                continue;
            next->arrival = arrival;
            next->unseen = own->unseen * (seen ? PASSING : 1);
            sk_heap_insert(&resting->front, arrival, link->to);
        }
    }
}

static void pass_a_lock(sk_resting *resting, double time) {
    sk_resting_site *sites = resting->sites;
    for (size_t i = 0; i < resting->ground->gates.count && !resting->front.count; i++) {
        sk_ground_gate gate = resting->ground->gates.items[i];
        if (sites[gate.from].reached && !sites[gate.to].reached && sites[gate.key].ever_reached) {
            sites[gate.to].arrival = time;
            sites[gate.to].unseen = sites[gate.from].unseen * KEYED;
            sk_heap_insert(&resting->front, time, gate.to);
        }
    }
}

void sk_resting_advance(sk_resting *resting, const bool *watched, double left, double time) {
    int count = resting->ground->atlas.site_count;
    double span = time - resting->time, total = 0;
    resting->time = time;
    spread(resting, watched, time);
    pass_a_lock(resting, time);
    for (int32_t site = 0; site < count; site++)
        total += resting->masses[site];
    /* Once the wave is over nothing else sets the scale, which must not dwindle to nothing. */
    double scale = !resting->front.count && total > 0 && total < 1e-30 ? 1 / total : 1;
    double settling = SK_MIN(span / SETTLING, 1),
           returning = total > 0 ? span * RETURNING * total * scale : 1e-30;
    for (int32_t site = 0; site < count; site++) {
        sk_resting_site *own = &resting->sites[site];
        if (!own->reached)
            continue;
        double mass = resting->masses[site] * scale + own->due * settling + own->usual * returning;
        own->due = own->due > 1e-12 ? own->due * (1 - settling) : 0;
        resting->masses[site] = watched[site] ? mass * left : mass;
    }
}
