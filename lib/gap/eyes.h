/* What one agent learns by looking: whom it sees, which tiles it watches and when, and which parts
 * of the level it never sees. Between two looks, it is taken to see what it sees in both. */
#ifndef SK_GAP_EYES_H
#define SK_GAP_EYES_H

#include "gap/tracks.h"
#include "sight/vision.h"

typedef struct {
    double t;
    int door;
    bool open;
} sk_door_move;

/* It borrows all of these. Without doors, the last four may be left zero. */
typedef struct {
    const sk_mesh *walk;
    const sk_sight *views; /* of the sight layer */
    double cell;
    sk_cone cone;     /* without rays */
    sk_vision vision; /* with zones only if they hide the agents that it looks for */

    const sk_door_move *moves; /* by time, from all doors being closed */
    size_t move_count, moves_made;
    bool *shut; /* by door: the vision's own, which looking keeps up to date */
} sk_eyes;

/* Whether the agent notices another at a point, from that pose and at its time. */
bool sk_eyes_see(sk_eyes *eyes, sk_npc_pose pose, sk_point point);

/* Start it zeroed, and free it after a failure too. */
typedef struct {
    sk_absences watched;    /* while every walkable point in the area was in view */
    SK_VEC(sk_box) unknown; /* tiles that were never seen, nor any tile next to them */
} sk_knowledge;

/* Follows the agent's own sorted track. Watches shorter than `shortest` seconds are left out. */
bool sk_knowledge_gather(sk_knowledge *knowledge, sk_eyes *eyes, const sk_npc_track *own,
                         double shortest, sk_error *err);
void sk_knowledge_free(sk_knowledge *knowledge);

/* Appends the watches that fall in the holes of another's track: those between two sightings. */
bool sk_knowledge_absences(const sk_knowledge *knowledge, const sk_npc_track *other,
                           sk_absences *absences, sk_error *err);

#endif
