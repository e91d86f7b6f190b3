/* Private: all that the guards believe about the hiders. It deals their percepts to the quarries.
 */
#ifndef SK_STRATEGIES_TACTICS_DOSSIER_H
#define SK_STRATEGIES_TACTICS_DOSSIER_H

#include "strategies/tactics/quarry.h"

/* Of more hiders than this, those seen last are followed, and one belief stands for the rest. */
enum { SK_MOST_QUARRIES = 4 };

typedef struct {
    sk_squad *squad;
    const sk_ground *ground;
    sk_quarry *quarries;
    int count, hiders_left;
    double *masses; /* by site of the ground: see sk_dossier_add_up */
    bool begun;
} sk_dossier;

/* It also shows the overlay "belief". The caller checks the squad's arena. */
void sk_dossier_init(sk_dossier *all, sk_squad *squad, const sk_ground *ground);
void sk_dossier_free(sk_dossier *all);

/* Takes in this tick's sightings and noises. True if there is news. */
bool sk_dossier_sense(sk_dossier *all);

/* Fills `masses` with those of the hiders that are out of sight, each of which counts alike. */
void sk_dossier_add_up(sk_dossier *all);

#endif
