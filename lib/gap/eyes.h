/* What one agent learns by looking: whom it sees, which tiles it watches and when, and which parts
 * of the level it never sees. Between two looks, it is taken to see what it sees in both. */
#ifndef SK_GAP_EYES_H
#define SK_GAP_EYES_H

#include "gap/tracks.h"

/* It borrows all of these. */
typedef struct {
    const sk_mesh *walk, *sight;
    const sk_sight *views; /* of the sight layer */
    double cell;
    double range, fov;
} sk_eyes;

/* Whether the agent sees a point from that pose. */
bool sk_eyes_see(const sk_eyes *eyes, sk_npc_pose pose, sk_point point);

/* Start it zeroed, and free it after a failure too. */
typedef struct {
    sk_absences watched;    /* while every walkable point in the area was in view */
    SK_VEC(sk_box) unknown; /* tiles that were never seen, nor any tile next to them */
} sk_knowledge;

/* Follows the agent's own sorted track. Watches shorter than `shortest` seconds are left out. */
bool sk_knowledge_gather(sk_knowledge *knowledge, const sk_eyes *eyes, const sk_npc_track *own,
                         double shortest, sk_error *err);
void sk_knowledge_free(sk_knowledge *knowledge);

/* Appends the watches that fall in the holes of another's track: those between two sightings. */
bool sk_knowledge_absences(const sk_knowledge *knowledge, const sk_npc_track *other,
                           sk_absences *absences, sk_error *err);

#endif
