#include "strategies/tactics/quarry.h"

/* Fewer particles do for a hider in sight, as they are drawn again for the next plan. */
enum { PARTICLES_IN_SIGHT = 64 };

/* A scattered particle goes to the stalest of this many places, and this share of them are not
 * spots. An elusive hider is likelier to be where nobody has looked. */
enum { SCATTER_TRIES = 4, ELUSIVE_TRIES = 12 };
static const double OFF_SPOT = 0.5;

/* A hider is elusive when it has been in sight for less than this share of about so many seconds.
 */
static const double ELUSIVE_SHARE = 0.45, RECENT = 30;

/* Its weight, where one drawn from the hider's intent has 1. */
static const double SCATTERED = 0.03;

/* The chance, at each sweep, that a particle at rest is scattered unseen. Without it the guards
 * could stare for ever at one that the atlas says they see, and they do not. */
static const double FADE = 0.005;

void sk_quarry_free(sk_quarry *quarry) {
    sk_walker_free(&quarry->walker);
}

bool sk_quarry_ok(const sk_quarry *quarry, sk_error *err) {
    if (quarry->intent.failure.status == SK_OK)
        return sk_walker_ok(&quarry->walker, err);
    *err = quarry->intent.failure;
    return false;
}

bool sk_quarry_elusive(const sk_quarry *quarry) {
    return !quarry->in_sight && quarry->sight_share < ELUSIVE_SHARE;
}

/* Some hiders move on at once, some after a while, and some only when they are found. */
static double draw_leave_time(sk_quarry *quarry, const sk_track *track) {
    sk_random *random = &quarry->squad->random;
    double kind = sk_random_unit(random);
    double wait = kind < 0.1 ? 0 : kind < 0.4 ? sk_random_between(random, 2, 20) : INFINITY;
    return sk_track_end(track)->arrival + wait;
}

static int draw_next_spot(sk_quarry *quarry, int spot) {
    sk_random *random = &quarry->squad->random;
    if (sk_random_unit(random) < sk_intent_fleeing(&quarry->intent))
        return sk_intent_farthest(&quarry->intent, spot);
    return sk_random_below(random, quarry->atlas->spot_count);
}

static void send_on(sk_quarry *quarry, sk_particle *particle) {
    double now = quarry->squad->time;
    sk_track_stop rest = *sk_track_end(&particle->track);
    sk_track_start(&particle->track, (sk_place){rest.at, particle->track.triangle}, rest.facing,
                   now);
    particle->stop = 0;
    particle->site = draw_next_spot(quarry, particle->site);
    sk_track_extend(&particle->track, &quarry->walker, quarry->atlas->sites[particle->site], now);
    particle->leave_time = draw_leave_time(quarry, &particle->track);
}

/* How long a hider may have been at the place unseen; below 0 if it cannot have got there yet. */
static double staleness(const sk_quarry *quarry, sk_point point) {
    double since = quarry->looked[sk_atlas_site(quarry->atlas, point)];
    if (quarry->last.id != SK_NONE)
        since = SK_MAX(since, quarry->last_time + sk_distance(quarry->last.position, point) *
                                                      quarry->walker.per_length);
    return quarry->squad->time - since;
}

/* Puts a particle, at rest, on the stalest of a few places: spots, or anywhere. */
static void scatter(sk_quarry *quarry, sk_particle *particle) {
    const sk_atlas *atlas = quarry->atlas;
    sk_random *random = &quarry->squad->random;
    bool anywhere = sk_random_unit(random) < OFF_SPOT;
    const sk_place *places = atlas->sites;
    int best = SK_NONE;
    for (int left = sk_quarry_elusive(quarry) ? ELUSIVE_TRIES : SCATTER_TRIES; left > 0; left--) {
        int drawn = sk_random_below(random, anywhere ? atlas->site_count : atlas->spot_count);
        if (best == SK_NONE ||
            staleness(quarry, places[drawn].at) > staleness(quarry, places[best].at))
            best = drawn;
    }
    sk_track_start(&particle->track, places[best], (sk_point){1, 0}, quarry->squad->time);
    particle->stop = 0;
    particle->site = best;
    particle->leave_time = draw_leave_time(quarry, &particle->track);
    particle->weight = SCATTERED;
}

static void start_everywhere(sk_quarry *quarry) {
    quarry->last.id = SK_NONE;
    quarry->count = SK_PARTICLES;
    for (int i = 0; i < quarry->count; i++)
        scatter(quarry, &quarry->particles[i]);
}

void sk_quarry_init(sk_quarry *quarry, sk_squad *squad) {
    quarry->squad = squad;
    quarry->last_spot = SK_NONE;
    quarry->sight_share = squad->settings->rules != SK_RULES_ELIMINATE ? ELUSIVE_SHARE : 0;
    quarry->atlas = squad->role->shared;
    quarry->walker = sk_walker_make(squad, SK_HIDERS);
    sk_intent_init(&quarry->intent, squad);
    if (SK_ARENA_NEW(squad->arena, quarry->looked, quarry->atlas->site_count))
        start_everywhere(quarry);
}

/* The chance that a hider in sight stays where it is, which grows once it has had time to turn. */
static double chance_of_staying(const sk_quarry *quarry) {
    double idle = quarry->last_time - quarry->still_since - 180 * quarry->walker.per_degree;
    return idle > 0.1 ? idle / (idle + 0.5) : 0;
}

/* Systematic sampling, so that equal walks are neighbours and are worked out once. */
static void draw_particles(sk_quarry *quarry, int count) {
    const double *chances = quarry->intent.chances;
    double staying = chance_of_staying(quarry);
    int spot = SK_NONE;
    double reached = staying;
    for (int i = 0; i < count; i++) {
        while (reached <= (i + 0.5) / count && spot + 1 < quarry->atlas->spot_count)
            reached += (1 - staying) * chances[++spot];
        sk_particle *particle = &quarry->particles[i];
        if (i > 0 && particle[-1].site == spot) {
            particle->track = particle[-1].track;
        } else {
            sk_track_start(&particle->track, quarry->place, quarry->last.facing, quarry->last_time);
            if (spot != SK_NONE)
                sk_track_extend(&particle->track, &quarry->walker, quarry->atlas->sites[spot], 0);
        }
        particle->stop = 0;
        particle->site = spot;
        particle->weight = 1;
    }
    quarry->count = count;
}

static const sk_sighting *find_sighting(const sk_quarry *quarry) {
    const sk_squad *squad = quarry->squad;
    const sk_sighting *found = NULL;
    for (int id = 0; id < squad->role->team_size; id++)
        for (int i = 0; i < squad->team[id].sighting_count; i++)
            if (!found || squad->team[id].sightings[i].id == quarry->last.id)
                found = &squad->team[id].sightings[i];
    return found;
}

static int spot_at(const sk_atlas *atlas, sk_point point) {
    for (int i = 0; i < atlas->spot_count; i++)
        if (sk_same(atlas->sites[i].at, point))
            return i;
    return SK_NONE;
}

static void lose(sk_quarry *quarry) {
    quarry->in_sight = false;
    sk_intent_observe(&quarry->intent, quarry->place, true);
    draw_particles(quarry, SK_PARTICLES);
    for (int i = 0; i < quarry->count; i++)
        quarry->particles[i].leave_time = draw_leave_time(quarry, &quarry->particles[i].track);
}

static bool follow(sk_quarry *quarry, const sk_sighting *hider) {
    const sk_squad *squad = quarry->squad;
    bool known = hider->id == quarry->last.id, watched = known && quarry->in_sight;
    double moved = watched ? sk_distance(hider->position, quarry->last.position) : INFINITY;
    double stride = squad->role->body[SK_HIDERS].speed * squad->settings->tick;
    quarry->in_sight = true;
    quarry->last = *hider;
    quarry->last_time = squad->time;
    if (moved == 0)
        return false;
    quarry->still_since = squad->time;
    quarry->place = sk_mesh_nearest(squad->world->walk, hider->position, SK_NONE);
    /* A walk ends with a short step. */
    int spot =
        watched && moved > 0.999 * stride ? SK_NONE : spot_at(quarry->atlas, hider->position);
    if (spot != SK_NONE || !known)
        sk_intent_restart(&quarry->intent, quarry->place, spot);
    else if (!watched)
        sk_intent_observe(&quarry->intent, quarry->place, false);
    bool set_out = quarry->last_spot != SK_NONE;
    quarry->last_spot = spot;
    return !watched || spot != SK_NONE || set_out;
}

bool sk_quarry_sense(sk_quarry *quarry) {
    const sk_sighting *hider = find_sighting(quarry);
    quarry->sight_share += (quarry->in_sight - quarry->sight_share) *
                           SK_MIN(quarry->squad->settings->tick / RECENT, 1);
    if (hider && quarry->squad->settings->rules != SK_RULES_ELIMINATE)
        return follow(quarry, hider);
    if (!quarry->in_sight)
        return false;
    lose(quarry);
    return true;
}

static bool guards_see(const sk_quarry *quarry, sk_point point) {
    const sk_squad *squad = quarry->squad;
    for (int id = 0; id < squad->role->team_size; id++) {
        const sk_agent *guard = &squad->team[id];
        const sk_cone *cone = &sk_squad_body(squad, id)->cone;
        if ((squad->vision->zones ||
             sk_cone_holds(cone, guard->facing, sk_sub(point, guard->position))) &&
            sk_notices(squad->vision, cone, sk_agent_eye(guard), guard->facing, point))
            return true;
    }
    return false;
}

void sk_quarry_sweep(sk_quarry *quarry) {
    double now = quarry->squad->time;
    for (int i = 0; i < quarry->count && !quarry->in_sight; i++) {
        sk_particle *particle = &quarry->particles[i];
        sk_point at = sk_track_at(&particle->track, now, &particle->stop);
        double luck = sk_random_unit(&quarry->squad->random);
        bool resting = particle->stop == particle->track.count - 1;
        if ((resting && luck < FADE) ||
            (luck >= quarry->squad->settings->miss && guards_see(quarry, at)))
            scatter(quarry, particle);
        else if (now >= particle->leave_time)
            send_on(quarry, particle);
    }
}

static void mark_looked(sk_quarry *quarry, const sk_agent *guard) {
    const sk_atlas *atlas = quarry->atlas;
    const sk_cone *cone = &sk_squad_body(quarry->squad, guard->id)->cone;
    const uint64_t *view = sk_atlas_view(atlas, sk_atlas_site(atlas, guard->position));
    for (int word = 0; word < atlas->words; word++) {
        for (uint64_t bits = view[word]; bits; bits &= bits - 1) {
            int site = 64 * word + __builtin_ctzll(bits);
            if (sk_cone_holds(cone, guard->facing, sk_sub(atlas->sites[site].at, guard->position)))
                quarry->looked[site] = quarry->squad->time;
        }
    }
}

void sk_quarry_refresh(sk_quarry *quarry) {
    if (quarry->in_sight) {
        sk_intent_observe(&quarry->intent, quarry->place, true);
        draw_particles(quarry, PARTICLES_IN_SIGHT);
        return;
    }
    for (int id = 0; id < quarry->squad->role->team_size; id++)
        mark_looked(quarry, &quarry->squad->team[id]);
}
