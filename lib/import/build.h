/* Private: the steps that turn a drawing into a level. */
#ifndef SK_IMPORT_BUILD_H
#define SK_IMPORT_BUILD_H

#include "import/import.h"

typedef struct {
    const sk_drawing *drawing;
    const sk_import_options *options;
    const sk_uses *uses; /* by label */
    sk_box frame;
    sk_point unit;
    size_t repairs;
    double usual_thickness; /* in cells, if a line was given it */
    sk_text *notes;
    sk_error *err;
} sk_build;

/* Whether any label has one of these uses. */
bool sk_build_uses(const sk_build *build, sk_uses use);

/* From the drawing's coordinates to the map's. */
sk_point sk_build_place(const sk_build *build, sk_point point);

/* A placed point, without the last digits that placing leaves (3 * 0.1 is 0.3). */
sk_point sk_build_round(sk_point point, double steps);

/* Appends, as valid polygons that may overlap, the pieces that have this use. */
bool sk_build_pieces(sk_build *build, sk_uses use, sk_shape *shape);

/* Whether any cell of the patch has one of these uses. */
bool sk_build_patch_has(const sk_build *build, const sk_cell_grid *patch, sk_uses uses);

/* The frame less the cells with these uses. Those of grids that are out of step with the frame
 * are appended to `others` instead. */
bool sk_build_open_cells(sk_build *build, sk_uses uses, sk_shape *open, sk_shape *others);

/* Appends the cells with these uses. */
bool sk_build_cells(sk_build *build, sk_uses uses, sk_shape *shape);

/* Points `finish` at another region of `walk` if the file shows that one to be the level. */
bool sk_build_region(const sk_build *build, const sk_shape *walk, sk_finish_options *finish);

/* Fills in the level's agents, routes, zones, stops and doors, and checks them against its layers.
 */
bool sk_build_marks(sk_build *build, const sk_shape *all_walk, sk_level *level);

#endif
