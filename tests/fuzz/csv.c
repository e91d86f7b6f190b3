/* Plain CSV, as a known table and as an unknown one. */
#include "support/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!round_trip_holds(data, size, "spots") || !round_trip_holds(data, size, "other"))
        abort();
    return 0;
}
