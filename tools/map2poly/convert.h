/* The work of map2poly, between its options and lib/import. */
#ifndef MAP2POLY_CONVERT_H
#define MAP2POLY_CONVERT_H

#include "cli/stage.h"
#include "import/import.h"

typedef struct {
    sk_import_options import;
    const char *keep, *name;
    bool list;
    int doors, format;
    double thickness;
} map2poly_settings;

/* Adds a map for each level in the operands, or prints what they offer for --list. */
bool map2poly_convert(sk_stage *stage, sk_error *err);

/* Writes `maps` and `vertices`, and `starts` and `patrols` if the level has any. */
bool map2poly_write(sk_map *map, const sk_level *level, sk_error *err);

/* Appends a level's rows of the CSV that --list prints, after the header if `list` is empty. */
bool map2poly_list(const char *map, const sk_drawing *drawing, const sk_import_options *options,
                   sk_text *list, sk_error *err);

#endif
