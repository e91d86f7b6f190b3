/* Private: reads a table as features: the shape of each row, or of each group of rows that make
 * one. */
#ifndef SK_RUN_FEATURES_H
#define SK_RUN_FEATURES_H

#include "geom/point.h"
#include "table/dataset.h"

typedef enum {
    SK_FEATURE_NONE,
    SK_FEATURE_POINT,
    SK_FEATURE_LINE,
    SK_FEATURE_POLYGON,
    SK_FEATURE_POLYGONS
} sk_feature_kind;

/* A line, or a ring that repeats its first point at its end. */
typedef struct {
    size_t first, count;
    bool hole;
} sk_feature_part;

typedef struct {
    const char *map;
    sk_feature_kind kind; /* SK_FEATURE_NONE if the row's coordinates are empty */
    SK_VEC(sk_point) points;
    SK_VEC(sk_feature_part) parts;
    /* The row's other cells; for a group of rows, those that they share. */
    const sk_column **columns;
    sk_value *cells;
    int cell_count;
} sk_feature;

/* Called first with a NULL map, for the columns alone. */
typedef bool sk_feature_visitor(void *context, const sk_feature *next, sk_error *err);

bool sk_features_read(sk_dataset *dataset, const char *table, const char *layer,
                      sk_feature_visitor *visit, void *context, sk_error *err);

#endif
