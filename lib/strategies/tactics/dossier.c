#include "strategies/tactics/dossier.h"

#include <string.h>

/* Seconds for which a noise is taken to come from a hider that was just seen or heard. */
static const double ECHO = 0.4;

void sk_dossier_add_up(sk_dossier *all) {
    int sites = all->ground->atlas.site_count;
    memset(all->masses, 0, (size_t)sites * sizeof *all->masses);
    for (const sk_quarry *quarry = all->quarries; quarry < all->quarries + all->count; quarry++) {
        double total = 0;
        for (int32_t site = 0; site < sites && !quarry->in_sight; site++)
            total += quarry->resting.masses[site];
        for (int32_t site = 0; site < sites && total > 0; site++)
            all->masses[site] += quarry->resting.masses[site] / total;
    }
}

/* It shows the particles of a warm trail, as much as all the masses at rest. */
static bool read_belief(void *context, float *values) {
    sk_dossier *all = context;
    const sk_ground *ground = all->ground;
    sk_dossier_add_up(all);
    for (const sk_quarry *quarry = all->quarries; quarry < all->quarries + all->count; quarry++) {
        for (int i = 0; i < quarry->count && !quarry->in_sight; i++) {
            int stop = 0;
            sk_point at = sk_track_at(&quarry->particles[i].track, quarry->squad->time, &stop);
            all->masses[sk_atlas_site(&ground->atlas, at)] += 1.0 / SK_PARTICLES;
        }
    }
    sk_ground_paint(ground, all->masses, values);
    return all->begun;
}

/* The hider's own, or else the stalest that is free; SK_NONE if there is none. */
static int quarry_for(const sk_dossier *all, int id, const sk_sighting *const *seen) {
    int stalest = SK_NONE, followed = all->count - (all->hiders_left > SK_MOST_QUARRIES);
    for (int i = 0; i < all->count; i++) {
        const sk_quarry *quarry = &all->quarries[i];
        if ((seen[i] ? seen[i]->id : quarry->last.id) == id)
            return i;
        if (i < followed && !seen[i] && !quarry->in_sight &&
            (stalest == SK_NONE || quarry->last_time < all->quarries[stalest].last_time))
            stalest = i;
    }
    return stalest;
}

static bool is_caught(const sk_squad *squad, const sk_sighting *hider) {
    for (int id = 0; squad->settings->rules == SK_RULES_CATCH && id < squad->role->team_size; id++)
        for (int i = 0; i < squad->team[id].sighting_count; i++)
            if (squad->team[id].sightings[i].id == hider->id && !squad->team[id].camera &&
                sk_distance(squad->team[id].position, hider->position) <= squad->settings->reach)
                return true;
    return false;
}

static void drop_quarry(sk_dossier *all, int index) {
    sk_quarry *quarry = &all->quarries[index];
    if (--all->hiders_left >= all->count || all->count == 1) {
        quarry->last.id = SK_NONE;
        quarry->last_time = -INFINITY;
        quarry->in_sight = false;
        quarry->count = 0;
        return;
    }
    sk_quarry_free(quarry);
    *quarry = all->quarries[--all->count];
}

static bool see(sk_dossier *all) {
    const sk_squad *squad = all->squad;
    const sk_sighting *seen[SK_MOST_QUARRIES] = {0};
    for (int id = 0; id < squad->role->team_size && squad->settings->rules != SK_RULES_ELIMINATE;
         id++) {
        for (int i = 0; i < squad->team[id].sighting_count; i++) {
            int index = quarry_for(all, squad->team[id].sightings[i].id, seen);
            if (index != SK_NONE)
                seen[index] = &squad->team[id].sightings[i];
        }
    }
    bool news = false;
    for (int i = all->count - 1; i >= 0; i--) {
        bool caught = seen[i] && is_caught(squad, seen[i]);
        if (caught)
            drop_quarry(all, i);
        news |= caught || sk_quarry_sense(&all->quarries[i], seen[i]);
    }
    return news;
}

/* A noise has no name. It is put down to the hider that could have got there the most easily. */
static bool hear(sk_dossier *all, sk_point noise) {
    const sk_squad *squad = all->squad;
    sk_quarry *likeliest = NULL;
    for (sk_quarry *quarry = all->quarries; quarry < all->quarries + all->count; quarry++) {
        double since = squad->time - quarry->last_time;
        bool could =
            sk_distance(quarry->place.at, noise) * quarry->walker.per_length <= since + ECHO;
        if (could && (!likeliest || quarry->last_time > likeliest->last_time))
            likeliest = quarry;
    }
    if (!likeliest || squad->time - likeliest->last_time < ECHO)
        return false;
    sk_quarry_hear(likeliest, noise);
    return true;
}

bool sk_dossier_sense(sk_dossier *all) {
    const sk_squad *squad = all->squad;
    bool news = see(all);
    for (int id = 0; id < squad->role->team_size; id++)
        news |= squad->team[id].hears && hear(all, sk_squad_noise(squad, id));
    all->begun = true;
    return news;
}

void sk_dossier_init(sk_dossier *all, sk_squad *squad, const sk_ground *ground) {
    int hiders = squad->role->scenario->team_size[SK_HIDERS];
    *all = (sk_dossier){.squad = squad, .ground = ground, .hiders_left = hiders};
    /* Under elimination no hider is ever followed. */
    int count = squad->settings->rules == SK_RULES_ELIMINATE
                    ? 1
                    : (int)sk_clamp(hiders, 1, SK_MOST_QUARRIES);
    if (!SK_ARENA_NEW(squad->arena, all->quarries, count) ||
        !SK_ARENA_NEW(squad->arena, all->masses, ground->atlas.site_count))
        return;
    for (; all->count < count; all->count++)
        sk_quarry_init(&all->quarries[all->count], squad, ground);
    sk_overlay belief = sk_ground_overlay(ground);
    belief.read = read_belief;
    belief.state = all;
    sk_episode_show(squad->episode, belief);
}

void sk_dossier_free(sk_dossier *all) {
    for (int i = 0; i < all->count; i++)
        sk_quarry_free(&all->quarries[i]);
}
