/* Private: the guards' belief about one hider, from their percepts alone. It has two parts.
 * Particles are whole walks, drawn from the hider's intent while it is in sight; once it is lost
 * they play themselves out, and those that a guard would have seen drop out. They are sharp but
 * few. The masses of resting.h cover the whole floor, and are what is left to go by when the trail
 * is cold. */
#ifndef SK_STRATEGIES_TACTICS_QUARRY_H
#define SK_STRATEGIES_TACTICS_QUARRY_H

#include "strategies/tactics/intent.h"
#include "strategies/tactics/resting.h"
#include "strategies/tactics/track.h"

enum { SK_PARTICLES = 128 };

typedef struct {
    sk_track track;
    int stop;          /* for sk_track_at */
    int32_t site;      /* of the ground, where the track ends; or SK_NONE */
    double leave_time; /* when it makes for another */
} sk_particle;

typedef struct {
    sk_squad *squad;
    sk_intent intent;
    sk_resting resting;
    sk_walker walker;

    bool in_sight;
    double sight_share; /* of recent time, fading */
    sk_sighting last;   /* its id is SK_NONE while there is none to go by */
    sk_place place;     /* of `last` */
    double last_time;
    double still_since;
    bool stands;     /* in sight, and not just pausing to turn */
    double end_time; /* when a walk was last seen to end */
    bool at_end;     /* it has not moved since */

    double found_time;
    int findings, at_rest; /* how often it has come into sight, and how often it was resting then */

    int count; /* none once the trail is cold */
    sk_particle particles[SK_PARTICLES];
} sk_quarry;

/* The caller checks the squad's arena. */
void sk_quarry_init(sk_quarry *quarry, sk_squad *squad, const sk_ground *ground);
void sk_quarry_free(sk_quarry *quarry);
bool sk_quarry_ok(const sk_quarry *quarry, sk_error *err);

/* Call on every tick, with NULL if the hider is not seen. True if there is news: it was found or
 * lost, or set out anew. */
bool sk_quarry_sense(sk_quarry *quarry, const sk_sighting *hider);

/* It was heard there, and may have gone any way since. */
void sk_quarry_hear(sk_quarry *quarry, sk_point noise);

/* Rules out what the guards see now, which is `watched` by site, after so many seconds. */
void sk_quarry_look(sk_quarry *quarry, const bool *watched, double seconds);

/* Brings the particles up to date, before a plan. */
void sk_quarry_refresh(sk_quarry *quarry);

/* The chance that the hider goes straight on from the end of a walk, even unseen. */
static inline double sk_quarry_restless(const sk_quarry *quarry) {
    return (quarry->findings + 0.5) / (quarry->findings + 30.0 * quarry->at_rest + 5);
}

/* Whether the hider is out of sight, as it has mostly been of late. */
bool sk_quarry_elusive(const sk_quarry *quarry);

#endif
