/* The property that the fuzzers of streams and plain CSV check. */
#ifndef TESTS_SUPPORT_ROUND_TRIP_H
#define TESTS_SUPPORT_ROUND_TRIP_H

#include "table/container.h"

/* Reads the bytes as a stream, or as plain CSV for `table`. True if they are refused, or if the
 * dataset prints as a stream that reads back and prints as the same bytes. */
bool round_trip_holds(const void *bytes, size_t size, const char *table);

#endif
