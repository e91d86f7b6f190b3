/* A table that has coordinates, as GeoJSON or WKT. Coordinates stay in map units. */
#ifndef TABLECAT_EXPORT_H
#define TABLECAT_EXPORT_H

#include "table/dataset.h"

#include <stdio.h>

#define EXPORT_FORMATS "geojson,wkt,wkt-csv"
typedef enum { EXPORT_GEOJSON, EXPORT_WKT, EXPORT_WKT_CSV } export_format;

/* `layer` chooses among the rows of `vertices`; NULL is both. */
bool export_table(sk_dataset *dataset, const char *table, const char *layer, export_format format,
                  FILE *file, sk_error *err);

#endif
