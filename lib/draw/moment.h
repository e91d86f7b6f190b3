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

/* Each adds layers to the scene. These six need a time: */
bool sk_moment_cones(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_hider_cones(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_belief(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_agents(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_barks(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_messages(sk_scene *scene, const sk_moment *moment, sk_error *err);

/* Where the agents went: all the way, or in the seconds before the time. */
bool sk_moment_traces(sk_scene *scene, const sk_moment *moment, sk_error *err);

/* Where hiders were sighted and caught, up to the time. */
bool sk_moment_sightings(sk_scene *scene, const sk_moment *moment, sk_error *err);
bool sk_moment_caught(sk_scene *scene, const sk_moment *moment, sk_error *err);

/* A heat map of the share of the episode, up to the time, for which some guard saw each place. */
bool sk_moment_looked(sk_scene *scene, const sk_moment *moment, sk_error *err);

#endif
