/* One picture of what a level file offers: its regions under the present choice of walls, and each
 * layer, class or value by itself, labelled with the flag that picks it. */
#ifndef SK_DRAW_CANDIDATES_H
#define SK_DRAW_CANDIDATES_H

#include "import/import.h"

/* Appends an SVG file. With NULL `uses`, no walls have been chosen, and there are no regions. */
bool sk_candidates_draw(const char *map, const sk_drawing *drawing, const sk_uses *uses,
                        const sk_import_options *options, sk_text *svg, sk_error *err);

#endif
