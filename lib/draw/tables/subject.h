/* Private to lib/draw: what one panel shows, and the layers that can be drawn of it. */
#ifndef SK_DRAW_SUBJECT_H
#define SK_DRAW_SUBJECT_H

#include "draw/request.h"

#include "run/level.h"

#include "draw/moment.h"
#include "draw/volume.h"

/* A row of `gaps`. */
typedef struct {
    int64_t id;
    const char *npc;
    double t1, t2, dt, dt_min;
    double cell;
    sk_point from, to; /* NaN if unknown */
} sk_shown_gap;

/* One episode of one run. */
typedef struct {
    const char *run;
    int64_t episode;
    const char *words; /* its settings, for people */
    double close;      /* that setting */
} sk_shown_run;

typedef struct {
    const sk_draw_request *asked;
    sk_map *map;
    sk_shape walk, sight; /* empty if the dataset has no vertices */
    const sk_scenery *scenery;
    sk_layer_set layers;
    bool momentary;          /* it is drawn at some time, or at all times in turn */
    const sk_shown_gap *gap; /* or NULL */
    const sk_shown_run *run; /* or NULL */
    sk_moment moment;        /* its playback is NULL if there is no trace */
} sk_subject;

/* ---- layers.c ---- */

/* Adds the layers in a comma list to the set. */
bool sk_layers_parse(const char *flag, const char *names, sk_layer_set *layers, sk_error *err);

enum { SK_MOST_LAYERS = 64 };

typedef enum {
    SK_OF_MAP = 1,
    SK_OF_GAP = 2,
    SK_OF_RUN = 4,
    SK_OF_TRACE = 8,   /* any part of a traced episode */
    SK_OF_MOMENT = 16, /* one time in it */
} sk_layer_scope;

sk_layer_set sk_layer_named(const char *name);

/* The layers that are about any of these things. */
sk_layer_set sk_layers_of(unsigned scopes);

/* What was asked for, or else what suits the tables that the map has. */
bool sk_subject_choose_layers(sk_subject *shown, bool momentary, sk_error *err);
bool sk_layers_have(sk_layer_set layers, const char *name);

/* Those that a replay also carries, switched off. */
sk_layer_set sk_subject_spare_layers(const sk_subject *shown);

/* Adds the subject's layers that are among `only`, bottom first. */
bool sk_subject_add_layers(sk_scene *scene, const sk_subject *shown, sk_layer_set only,
                           sk_error *err);

/* ---- places.c: layers of a map's own tables ---- */

typedef bool sk_layer_adder(sk_scene *scene, const sk_subject *shown, sk_error *err);

sk_layer_adder sk_draw_floor, sk_draw_walls, sk_draw_skeleton, sk_draw_segments, sk_draw_spots,
    sk_draw_coverpoints, sk_draw_covers, sk_draw_candidates, sk_draw_uncovered, sk_draw_isovists,
    sk_draw_viewpoints, sk_draw_sightlines, sk_draw_paths, sk_draw_starts, sk_draw_goals;

/* A layer of marks at a table's x and y. */
bool sk_draw_points(sk_scene *scene, const sk_subject *shown, const char *table, sk_look look,
                    sk_error *err);

/* ---- stealth.c ---- */

sk_layer_adder sk_draw_furniture, sk_draw_rooms, sk_draw_zones, sk_draw_doors, sk_draw_stops,
    sk_draw_guard_names;

/* ---- missions.c ---- */

sk_layer_adder sk_draw_times, sk_draw_reachable, sk_draw_blocked, sk_draw_mishaps, sk_draw_traffic;

/* ---- rounds.c: walks from stop to stop ---- */

sk_layer_adder sk_draw_contours, sk_draw_patrols;

/* ---- gaps.c ---- */

typedef SK_VEC(sk_shown_gap) sk_shown_gaps;

/* The gaps that --gap asks for, or all. Their texts are in the arena. */
bool sk_subject_gaps(const sk_subject *shown, sk_shown_gaps *gaps, sk_arena *arena, sk_error *err);
const char *sk_shown_gap_words(sk_scene *scene, const sk_shown_gap *gap);

/* Fills a zeroed volume, which the caller frees, after a failure too. */
bool sk_subject_volume(const sk_subject *shown, sk_volume *volume, sk_error *err);

sk_layer_adder sk_draw_tiles, sk_draw_likelihood, sk_draw_routes, sk_draw_gap_ends,
    sk_draw_observations, sk_draw_tracks, sk_draw_truth, sk_draw_interests, sk_draw_absences,
    sk_draw_unknown;

/* ---- runs.c ---- */

typedef SK_VEC(sk_shown_run) sk_shown_runs;

/* The runs in `table` that --run asks for, each with the episode of --episode or its first.
 * Their texts are in the arena. */
bool sk_subject_runs(const sk_subject *shown, const char *table, sk_shown_runs *runs,
                     sk_arena *arena, sk_error *err);

/* ---- episode.c ---- */

/* Fills a zeroed playback, which the caller frees, after a failure too. */
bool sk_subject_playback(const sk_subject *shown, sk_playback *playback, sk_error *err);

/* Steps to the next row of an episode. The first two columns are run and episode. */
bool sk_next_of_episode(sk_reader *rows, const sk_shown_run *run);

/* ---- overlays.c ---- */

bool sk_subject_overlays(const sk_subject *shown, sk_playback *playback, sk_error *err);

/* ---- exposure.c ---- */

sk_layer_adder sk_draw_exposure, sk_draw_unseen;

#endif
