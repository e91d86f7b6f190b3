#include "strategies/tactics/quarry.h"

/* Fewer particles do for a hider in sight, as they are drawn again for the next plan. */
enum { PARTICLES_IN_SIGHT = 64 };

/* A hider is elusive when it has been in sight for less than this share of about so many seconds.
 */
static const double ELUSIVE_SHARE = 0.45, RECENT = 30;

/* A trail is cold when less of its particles are left than the first share, plus the second for
 * each time in which the hider could have crossed the level. */
static const double COLD = 0.05, COOLING = 0.3;

/* Seconds: a pause this soon after the end of a walk is no other. */
static const double SHORTEST_WALK = 0.3;

void sk_quarry_init(sk_quarry *quarry, sk_squad *squad, const sk_ground *ground) {
    quarry->squad = squad;
    quarry->last.id = SK_NONE;
    quarry->last_time = quarry->end_time = -INFINITY;
    quarry->sight_share = ELUSIVE_SHARE;
    quarry->walker = sk_walker_make(squad, SK_HIDERS);
    quarry->walker.locks = ground->locks;
    sk_intent_init(&quarry->intent, squad, ground);
    sk_resting_init(&quarry->resting, &quarry->intent.taste, quarry->walker.per_length,
                    squad->arena);
}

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
    double restless = sk_quarry_restless(quarry);
    double wait = kind < restless         ? 0
                  : kind < restless + 0.3 ? sk_random_between(random, 2, 20)
                                          : INFINITY;
    return sk_track_end(track)->arrival + wait;
}

static void send_on(sk_quarry *quarry, sk_particle *particle) {
    sk_intent *intent = &quarry->intent;
    sk_random *random = &quarry->squad->random;
    double now = quarry->squad->time;
    sk_track_stop rest = *sk_track_end(&particle->track);
    sk_track_start(&particle->track, (sk_place){rest.at, particle->track.triangle}, rest.facing,
                   now);
    particle->stop = 0;
    particle->site = sk_random_unit(random) < sk_intent_fleeing(intent)
                         ? sk_intent_farthest(intent, particle->site)
                         : intent->onward[sk_random_below(random, SK_ONWARD)];
    sk_track_extend(&particle->track, &quarry->walker, intent->atlas->sites[particle->site], now);
    particle->leave_time = draw_leave_time(quarry, &particle->track);
}

/* The chance that a hider in sight stays where it is, which grows once it has had time to turn. */
static double chance_of_staying(const sk_quarry *quarry) {
    double idle = quarry->last_time - quarry->still_since - 180 * quarry->walker.per_degree;
    return idle > 0.1 ? idle / (idle + 0.5) : 0;
}

/* Systematic sampling, so that equal walks are neighbours and are worked out once. */
static void draw_particles(sk_quarry *quarry, int count) {
    const sk_atlas *atlas = quarry->intent.atlas;
    double staying = chance_of_staying(quarry), reached = staying;
    int32_t site = SK_NONE;
    for (int i = 0; i < count; i++) {
        while (reached <= (i + 0.5) / count && site + 1 < atlas->site_count)
            reached += (1 - staying) * quarry->intent.chances[++site];
        sk_particle *particle = &quarry->particles[i];
        if (i > 0 && particle[-1].site == site) {
            particle->track = particle[-1].track;
        } else {
            sk_track_start(&particle->track, quarry->place, quarry->last.facing, quarry->last_time);
            if (site != SK_NONE)
                sk_track_extend(&particle->track, &quarry->walker, atlas->sites[site], 0);
        }
        particle->stop = 0;
        particle->site = site;
    }
    quarry->count = count;
}

static void lose(sk_quarry *quarry) {
    sk_intent *intent = &quarry->intent;
    quarry->in_sight = quarry->stands = false;
    sk_intent_observe(intent, quarry->place, true);
    sk_resting_restart(&quarry->resting, &intent->taste, intent->chances, sk_intent_site(intent),
                       quarry->last_time);
    draw_particles(quarry, SK_PARTICLES);
    for (int i = 0; i < quarry->count; i++)
        quarry->particles[i].leave_time = draw_leave_time(quarry, &quarry->particles[i].track);
}

static bool on_spot(const sk_quarry *quarry) {
    const sk_atlas *atlas = quarry->intent.atlas;
    for (int i = 0; i < atlas->spot_count; i++)
        if (sk_same(atlas->sites[i].at, quarry->place.at))
            return true;
    return false;
}

/* A shortest path bends only round corners, so a pause anywhere else ends a walk. */
static bool pause_ends_walk(const sk_quarry *quarry) {
    const sk_mesh *walk = quarry->squad->world->walk;
    int32_t corner = sk_place_corner(walk, quarry->place);
    return !quarry->at_end && quarry->squad->time >= quarry->end_time + SHORTEST_WALK &&
           (corner == SK_NONE || walk->corners[corner].bend == SK_CONVEX);
}

static bool follow(sk_quarry *quarry, const sk_sighting *hider) {
    const sk_squad *squad = quarry->squad;
    bool known = hider->id == quarry->last.id, watched = known && quarry->in_sight;
    double moved = watched ? sk_distance(hider->position, quarry->last.position) : INFINITY;
    double stride = squad->role->body[SK_HIDERS].speed * squad->settings->tick;
    bool turns = !sk_same(hider->facing, quarry->last.facing);
    quarry->in_sight = true;
    quarry->last = *hider;
    quarry->last_time = squad->time;
    quarry->stands = moved == 0 && (!turns || chance_of_staying(quarry) > 0);
    quarry->found_time = watched ? quarry->found_time : squad->time;
    quarry->findings += !watched;
    if (moved == 0 && !pause_ends_walk(quarry))
        return false;
    if (moved > 0) {
        quarry->still_since = squad->time;
        quarry->place = sk_mesh_nearest(squad->world->walk, hider->position, SK_NONE);
    }
    /* A walk to a spot ends with a short step, even if the next needs no turn. */
    bool ended = moved == 0 || ((!watched || moved < 0.999 * stride) && on_spot(quarry));
    if (ended || !known)
        sk_intent_restart(&quarry->intent, quarry->place, ended && known);
    else if (!watched)
        sk_intent_observe(&quarry->intent, quarry->place, false);
    quarry->at_rest +=
        ended && known && squad->time < quarry->found_time + 1.5 * squad->settings->tick;
    bool set_out = quarry->at_end;
    quarry->at_end = ended || !known;
    quarry->end_time = ended ? squad->time : quarry->end_time;
    return !watched || ended || set_out;
}

bool sk_quarry_sense(sk_quarry *quarry, const sk_sighting *hider) {
    quarry->sight_share += (quarry->in_sight - quarry->sight_share) *
                           SK_MIN(quarry->squad->settings->tick / RECENT, 1);
    if (hider)
        return follow(quarry, hider);
    if (!quarry->in_sight)
        return false;
    lose(quarry);
    return true;
}

void sk_quarry_hear(sk_quarry *quarry, sk_point noise) {
    quarry->place = sk_mesh_nearest(quarry->squad->world->walk, noise, SK_NONE);
    quarry->still_since = quarry->last_time = quarry->squad->time;
    quarry->last.facing = sk_compass[0];
    sk_intent_restart(&quarry->intent, quarry->place, false);
    quarry->intent.foretold = SK_NONE;
    lose(quarry);
}

static bool guards_see(const sk_squad *squad, sk_point point) {
    for (int id = 0; id < squad->role->team_size; id++)
        if (sk_guard_notices(squad, &squad->team[id], point))
            return true;
    return false;
}

void sk_quarry_look(sk_quarry *quarry, const bool *watched, double seconds) {
    sk_squad *squad = quarry->squad;
    if (quarry->in_sight)
        return;
    double left = sk_look_leaves(squad->settings, seconds);
    sk_resting_advance(&quarry->resting, watched, left, squad->time);
    int kept = 0;
    for (int i = 0; i < quarry->count; i++) {
        sk_particle *particle = &quarry->particles[i];
        sk_point at = sk_track_at(&particle->track, squad->time, &particle->stop);
        if (guards_see(squad, at) && sk_random_unit(&squad->random) >= left)
            continue;
        if (squad->time >= particle->leave_time)
            send_on(quarry, particle);
        if (kept++ < i)
            quarry->particles[kept - 1] = *particle;
    }
    double age =
        (squad->time - quarry->last_time) / (squad->world->size * quarry->walker.per_length);
    quarry->count = kept > SK_PARTICLES * (COLD + COOLING * age) ? kept : 0;
}

void sk_quarry_refresh(sk_quarry *quarry) {
    if (!quarry->in_sight)
        return;
    sk_intent_observe(&quarry->intent, quarry->place, true);
    draw_particles(quarry, PARTICLES_IN_SIGHT);
}
