/* A table that has coordinates, as GeoJSON or WKT. */
#ifndef SK_RUN_EXPORT_H
#define SK_RUN_EXPORT_H

#include "table/dataset.h"

#include <stdio.h>

#define SK_EXPORT_FORMATS "geojson,wkt,wkt-csv"
typedef enum { SK_EXPORT_GEOJSON, SK_EXPORT_WKT, SK_EXPORT_WKT_CSV } sk_export_format;

/* `layer` chooses among the rows of `vertices`; NULL is both. Coordinates stay in map units
 * unless `in_degrees`, which needs each map's projection. */
bool sk_export_table(sk_dataset *dataset, const char *table, const char *layer,
                     sk_export_format format, bool in_degrees, FILE *file, sk_error *err);

#endif
