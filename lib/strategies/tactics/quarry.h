/* The guards' belief about the hider: a particle filter whose particles are whole walks. While the
 * hider is in sight they are drawn afresh from its intent. Out of sight they play themselves out,
 * and one that a guard would have seen is put somewhere that nobody has looked at for long.
 *
 * It follows one hider: the one in sight, or else the one seen last. It reads percepts only. */
#ifndef SK_STRATEGIES_TACTICS_QUARRY_H
#define SK_STRATEGIES_TACTICS_QUARRY_H

#include "strategies/tactics/intent.h"
#include "strategies/tactics/track.h"

enum { SK_PARTICLES = 128 };

typedef struct {
    sk_track track;
    int stop;          /* for sk_track_at */
    int32_t site;      /* where the track ends, or SK_NONE */
    double leave_time; /* when it makes for another spot */
    double weight;
} sk_particle;

typedef struct {
    sk_squad *squad;
    const sk_atlas *atlas;
    sk_intent intent;
    sk_walker walker;

    bool in_sight;
    double sight_share; /* of recent time, fading */
    sk_sighting last;   /* its id is SK_NONE while there is none to go by */
    sk_place place;     /* of `last` */
    double last_time;
    double still_since;
    int last_spot; /* on which it stood then, or SK_NONE */

    double *looked; /* by site: when a guard last had it in view */
    int count;
    sk_particle particles[SK_PARTICLES];
} sk_quarry;

/* The caller checks the squad's arena. */
void sk_quarry_init(sk_quarry *quarry, sk_squad *squad);
void sk_quarry_free(sk_quarry *quarry);
bool sk_quarry_ok(const sk_quarry *quarry, sk_error *err);

/* Call on every tick. True if there is news: the hider was found or lost, or set out anew. */
bool sk_quarry_sense(sk_quarry *quarry);

/* Whether the hider is out of sight, as it has mostly been of late. */
bool sk_quarry_elusive(const sk_quarry *quarry);

/* Rules out the particles that the guards see now. Call it several times a second. */
void sk_quarry_sweep(sk_quarry *quarry);

/* Brings the particles up to date, before a plan. */
void sk_quarry_refresh(sk_quarry *quarry);

#endif
