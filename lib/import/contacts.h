/* Private: where a vertex of one ring lies on, or within rounding of, the wall of another. */
#ifndef SK_IMPORT_CONTACTS_H
#define SK_IMPORT_CONTACTS_H

#include "geom/shape.h"

/* Appends `shape` to `noded`, with a vertex added to each wall where another vertex lies exactly
 * on it, so that the contact survives scaling. `exact` is false if some vertex misses a wall by no
 * more than rounding. */
bool sk_contacts_node(const sk_shape *shape, sk_shape *noded, bool *exact, sk_error *err);

/* True only for a valid shape, but not for every one. It is for shapes with many holes, which GEOS
 * checks each against the whole outer ring. */
bool sk_contacts_prove_valid(const sk_shape *shape);

/* Moves each vertex of `inner` that rounding left just beyond a wall of `outer` to its free side.
 */
bool sk_contacts_tuck(sk_shape *inner, const sk_shape *outer, sk_error *err);

#endif
