/* The layers of a scene that show a playback: one moment of it, or the whole. */
#ifndef SK_DRAW_MOMENT_H
#define SK_DRAW_MOMENT_H

#include "draw/playback.h"
#include "draw/scene.h"
#include "sight/isovist.h"

typedef struct {
    const sk_playback *playback; /* not empty */
    const sk_shape *sight;       /* the map's sight layer */
    double time;                 /* NaN for the whole episode */
    /* The sight layer's, from a caller that draws many moments; or both NULL. */
    const sk_mesh *mesh;
    const sk_sight *views;
} sk_moment;

/* Where an agent is then; false if it is not in play. */
bool sk_moment_locate(const sk_moment *moment, sk_traced_team team, int64_t id,
                      sk_traced_pose *pose);

/* A guard's cone has the colour of its state, and a camera's that of "camera". The list ends with
 * {0}. */
typedef struct {
    const char *state;
    sk_colour colour;
} sk_state_colour;

extern const sk_state_colour sk_state_colours[];
sk_colour sk_colour_of_state(const char *state); /* which may be NULL */
sk_look sk_hider_cone_look(void);

/* Adds the doors' layers. `shut` is by door, or NULL if all are. */
void sk_scene_doors(sk_scene *scene, const sk_scenery *scenery, const bool *shut);

/* Adds the outline of what one agent sees to the scene's top layer. */
bool sk_moment_outline(sk_scene *scene, const sk_moment *moment, const sk_traced_agent *track,
                       sk_error *err);

/* Each adds layers to the scene. These need a time: */
bool sk_moment_cones(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_hider_cones(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_doors(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_agents(sk_scene *scene, const sk_moment *moment, sk_error *err);
/* The overlays on cells; those on segments and points; and names, states, noises and those on
 * guards. */
bool sk_moment_cells(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_belief(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_minds(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_barks(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_messages(sk_scene *scene, const sk_moment *moment, sk_error *err);

/* Where the agents went: all the way, or in the seconds before the time. */
bool sk_moment_traces(sk_scene *scene, const sk_moment *moment, sk_error *err);

/* Where hiders were sighted and caught, and the stops that they did, up to the time. */
bool sk_moment_reached(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_sightings(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_caught(sk_scene *scene, const sk_moment *moment, sk_error *err);

/* A heat map of the share of the episode, up to the time, for which some guard saw each place. */
bool sk_moment_looked(sk_scene *scene, const sk_moment *moment, sk_error *err);

#endif
