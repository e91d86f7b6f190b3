/* Any stream that is read must print as one that reads back as the same bytes. */
#include "support/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!round_trip_holds(data, size, NULL))
        abort();
    return 0;
}
