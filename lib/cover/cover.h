/* Coverage points: places from which, looking all round, every target is seen (Tandon and
 * Karlapalem 2018, section 3). Targets are the hiding spots, or samples of the floor. */
#ifndef SK_COVER_COVER_H
#define SK_COVER_COVER_H

#include "cover/lists.h"
#include "geom/mesh.h"

typedef SK_VEC(sk_point) sk_cover_points;

/* What strategies read. A zeroed one is empty. */
typedef struct sk_cover {
    sk_cover_points points;
    sk_lists sees;     /* by point: the spots that it sees */
    sk_lists contours; /* by contour: its points, in walking order */
} sk_cover;

typedef enum { SK_COVER_FEWEST, SK_COVER_CLIQUE } sk_cover_method;

typedef struct {
    sk_cover_method method;
    bool floor;          /* cover the walkable cell centres instead of the spots */
    double cell;         /* the side of the grid's cells, in map units */
    double sight;        /* the range, in map units */
    double effort;       /* scales the steps that `fewest` may take; 1 is up to about 10 s */
    int64_t max_cliques; /* `clique` fails beyond this many */
    int threads;
    const sk_cover_points *candidates; /* where points may stand; NULL for the grid and spots */
} sk_cover_settings;

/* For a map whose sight layer has these bounds. */
sk_cover_settings sk_cover_defaults(sk_box bounds);

/* How good a cover is. Start it zeroed, and free it with SK_VEC_FREE(&report.unseen). */
typedef struct {
    int32_t targets;
    int32_t lower_bound;    /* no fewer candidates see all the targets that any candidate sees */
    int32_t unwalkable;     /* given candidates that were left out */
    sk_cover_points unseen; /* the targets that no candidate sees */
} sk_cover_report;

/* Fills a zeroed cover, which the caller frees even on failure. Equal inputs give equal results. */
bool sk_cover_build(const sk_mesh *walk, const sk_mesh *sight, const sk_cover_points *spots,
                    const sk_cover_settings *settings, sk_cover *cover, sk_cover_report *report,
                    sk_error *err);
void sk_cover_free(sk_cover *cover);

/* Groups the points of `sees` that are joined by seeing two spots in common, each group in
 * depth-first postorder from its lowest point. */
bool sk_contours_find(const sk_lists *sees, int32_t spot_count, sk_lists *contours, sk_error *err);

#endif
