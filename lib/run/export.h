/* A table that has coordinates, as GeoJSON or WKT. Coordinates stay in map units. */
#ifndef SK_RUN_EXPORT_H
#define SK_RUN_EXPORT_H

#include "table/dataset.h"

#include <stdio.h>

#define SK_EXPORT_FORMATS "geojson,wkt,wkt-csv"
typedef enum { SK_EXPORT_GEOJSON, SK_EXPORT_WKT, SK_EXPORT_WKT_CSV } sk_export_format;

/* `layer` chooses among the rows of `vertices`; NULL is both. */
bool sk_export_table(sk_dataset *dataset, const char *table, const char *layer,
                     sk_export_format format, FILE *file, sk_error *err);

#endif
