/* Level files of every format, to maps. Reading gives a drawing for each level in the file;
 * building chooses what blocks in one of them, and makes its layers, starts and patrols. */
#ifndef SK_IMPORT_IMPORT_H
#define SK_IMPORT_IMPORT_H

#include "import/drawing.h"
#include "import/finish.h"

typedef enum {
    SK_COORDINATES_AUTO,
    SK_COORDINATES_LONLAT,
    SK_COORDINATES_PLANE,
    SK_COORDINATES_LATLON
} sk_coordinates;

/* Lengths are in map units, after `scale`. */
typedef struct {
    const char *name;    /* of the map, or NULL for its file's */
    const char *command; /* as typed, to offer with more flags; or NULL to offer the flags alone */
    const char *format;  /* one of sk_format_name's, or NULL to tell it from the file */
    /* What to use as each: see choose.h. NULL for the usual. */
    const char *walls, *low_walls, *floor, *guards, *hiders, *patrols, *cameras, *zones, *stops;
    bool by_name; /* finds the marks and glass that no choice is given for: see roles.h */
    bool doors_closed, doors_moving;
    bool tile_shapes; /* a Tiled tile blocks with its collision shapes, not its whole cell */
    sk_coordinates coordinates;
    double scale;
    double thickness; /* of lines; 0 for their own, or else a tenth of a cell or unit */
    sk_finish_options finish;
} sk_import_options;

static inline sk_import_options sk_import_defaults(void) {
    return (sk_import_options){.scale = 1, .finish.keep = SK_KEEP_AUTO};
}

/* Whether it asks for anything that only stealth levels have. */
static inline bool sk_import_is_stealth(const sk_import_options *options) {
    return options->by_name || options->doors_moving || options->cameras || options->zones ||
           options->stops;
}

/* NULL after the last. */
const char *sk_format_name(int index);

/* A row of a MovingAI scenario, in the cells of a map that was `size` when it was made. */
typedef struct {
    sk_point from, to, size;
    int32_t map; /* in the file's `scenario_maps` */
} sk_scenario_row;

typedef struct {
    SK_VEC(sk_drawing) levels;
    SK_VEC(sk_scenario_row) scenario; /* a scenario has these instead of levels */
    SK_VEC(char *) scenario_maps;     /* paths, as written there */
    sk_text notes, warnings;          /* a line each */
} sk_level_file;

/* Reads a file, or standard input for "-". Messages start with the path. The caller frees `file`,
 * after a failure too. */
bool sk_level_file_read(sk_level_file *file, const char *path, const sk_import_options *options,
                        sk_error *err);

/* The same for bytes in memory. `path` names them, and is where their side files are sought. */
bool sk_level_file_parse(sk_level_file *file, const char *path, const void *bytes, size_t length,
                         const sk_import_options *options, sk_error *err);
void sk_level_file_free(sk_level_file *file);

/* The columns of `bodies`; NaN for what the file does not give. */
typedef struct {
    double speed, run_speed, turn, sight, fov, hearing, pan, period;
} sk_mark_body;

/* A start, a waypoint or a stop. */
typedef struct {
    int32_t agent; /* for a waypoint its guard, and for a stop its hider */
    sk_point at;
    double heading; /* NaN if the file gives none */
    double wait;
    const char *name, *key; /* or NULL */
    sk_mark_body body;
    double seq; /* to sort by, and then `order` */
    int order;
} sk_mark;

static inline sk_mark sk_mark_make(int32_t agent, sk_point at) {
    return (sk_mark){.agent = agent,
                     .at = at,
                     .heading = NAN,
                     .body = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN},
                     .seq = INFINITY};
}

/* A zone, or a ring of scenery. */
typedef struct {
    const char *name, *kind;
    double visibility, loudness;
    sk_point *corners;
    int32_t count;
    int order; /* to sort by */
} sk_level_zone;

typedef struct {
    const char *name, *key;
    sk_point from, to;
} sk_level_door;

typedef SK_VEC(sk_mark) sk_marks;

typedef struct {
    sk_layers layers;
    sk_projection projection;
    sk_marks guards, hiders, waypoints, stops; /* cameras are the last guards */
    SK_VEC(sk_level_zone) zones, scenery;
    SK_VEC(sk_level_door) doors;
    bool has_bodies;
    bool moved;     /* --keep auto kept another region than the largest */
    sk_arena arena; /* of their names and corners */
    sk_text notes;  /* a line for each thing chosen, repaired or dropped */
} sk_level;

/* The caller frees `level`, after a failure too. */
bool sk_level_build(sk_level *level, const sk_drawing *drawing, const sk_import_options *options,
                    sk_error *err);

/* The same, with the uses that sk_choose gave for its whole file. */
bool sk_level_build_as(sk_level *level, const sk_drawing *drawing, const sk_uses *uses,
                       const sk_import_options *options, sk_error *err);
void sk_level_free(sk_level *level);

#endif
