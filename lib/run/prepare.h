/* Making what strategies need and a map lacks, as the stages' tools would with their defaults. */
#ifndef SK_RUN_PREPARE_H
#define SK_RUN_PREPARE_H

#include "table/map.h"

/* `needs` are SK_NEEDS_ flags. The tables go into the dataset with their provenance, which an
 * sk_map that was in use before does not know of. `made` is set if there were any to make. */
bool sk_dataset_prepare(sk_dataset *dataset, const char *map, unsigned needs, int threads,
                        bool *made, sk_error *err);

#endif
