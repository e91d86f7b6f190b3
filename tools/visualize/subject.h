/* What one panel shows, and the layers that can be drawn of it. */
#ifndef TOOLS_VISUALIZE_SUBJECT_H
#define TOOLS_VISUALIZE_SUBJECT_H

#include "request.h"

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
} gap_row;

/* One episode of one run. */
typedef struct {
    const char *run;
    int64_t episode;
    const char *words; /* its settings, for people */
} run_row;

typedef struct {
    const request *asked;
    sk_map *map;
    sk_shape walk, sight; /* empty if the dataset has no vertices */
    layer_set layers;
    const gap_row *gap; /* or NULL */
    const run_row *run; /* or NULL */
    sk_moment moment;   /* its playback is NULL if there is no trace */
} subject;

/* ---- layers.c ---- */

/* Adds the layers in a comma list to the set. */
bool parse_layers(const char *flag, const char *names, layer_set *layers, sk_error *err);

enum { MOST_LAYERS = 64 };

/* The name of each layer in turn, and NULL after the last. */
const char *layer_name(int index);

typedef enum {
    OF_MAP = 1,
    OF_GAP = 2,
    OF_RUN = 4,
    OF_TRACE = 8,   /* any part of a traced episode */
    OF_MOMENT = 16, /* one time in it */
} layer_scope;

layer_set layer_named(const char *name);

/* The layers that are about any of these things. */
layer_set layers_of(unsigned scopes);

/* What was asked for, or else what suits the tables that the map has. */
bool choose_layers(subject *shown, bool momentary, sk_error *err);
bool has_layer(layer_set layers, const char *name);

/* Those that a replay also carries, switched off. */
layer_set spare_layers(const subject *shown);

/* Adds the subject's layers that are among `only`, bottom first. */
bool add_layers(sk_scene *scene, const subject *shown, layer_set only, sk_error *err);

/* ---- tables.c: layers of a map's own tables ---- */

typedef bool layer_adder(sk_scene *scene, const subject *shown, sk_error *err);

layer_adder add_floor, add_walls, add_skeleton, add_segments, add_spots, add_coverpoints,
    add_covers, add_candidates, add_uncovered, add_isovists, add_viewpoints, add_sightlines,
    add_paths, add_starts, add_goals;

/* A layer of marks at a table's x and y. */
bool add_points(sk_scene *scene, const subject *shown, const char *table, sk_look look,
                sk_error *err);

/* ---- rounds.c: walks from stop to stop ---- */

layer_adder add_contours, add_patrols;

/* ---- gaps.c ---- */

typedef SK_VEC(gap_row) gap_list;

/* The gaps that --gap asks for, or all. Their texts are in the arena. */
bool list_gaps(const subject *shown, gap_list *gaps, sk_arena *arena, sk_error *err);
const char *describe_gap(sk_scene *scene, const gap_row *gap);

/* Fills a zeroed volume, which the caller frees, after a failure too. */
bool read_volume(const subject *shown, sk_volume *volume, sk_error *err);

layer_adder add_tiles, add_likelihood, add_routes, add_gap_ends, add_observations, add_tracks,
    add_truth, add_interests, add_absences, add_unknown;

/* ---- runs.c ---- */

typedef SK_VEC(run_row) run_list;

/* The runs in `table` that --run asks for, each with the episode of --episode or its first.
 * Their texts are in the arena. */
bool list_runs(const subject *shown, const char *table, run_list *runs, sk_arena *arena,
               sk_error *err);

/* ---- episode.c ---- */

/* Fills a zeroed playback, which the caller frees, after a failure too. */
bool read_playback(const subject *shown, sk_playback *playback, sk_error *err);

/* ---- exposure.c ---- */

layer_adder add_exposure, add_unseen;

#endif
