/* The two halves of isovist: polygons for points, and lines of sight for pairs. */
#ifndef TOOLS_ISOVIST_H
#define TOOLS_ISOVIST_H

#include "cli/stage.h"
#include "run/queries.h"
#include "sight/isovist.h"

typedef struct {
    sk_point at, from, to;
    sk_span grid, sight;
    double fov, heading;
    bool outlines;
} settings;

bool write_isovists(sk_map *map, const sk_mesh *mesh, sk_view view, sk_error *err);
bool write_sightlines(sk_map *map, const sk_mesh *mesh, sk_view view, sk_error *err);

#endif
