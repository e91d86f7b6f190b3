#include "support/levels.h"

#include "base/number.h"
#include "support/check.h"

#include <stdio.h>

void load_level(const char *path, sk_shape *shape) {
    sk_error err;
    setenv("LEVEL", path, 1);
    FILE *rows =
        popen("map2poly --quiet --keep all --table vertices \"$LEVEL\" | "
              "awk -F, '$2 == \"sight\" { print $4, $5, $6, $7 } END { print 0, 0, 0, 0 }'",
              "r");
    CHECK(rows);
    SK_VEC(sk_point) ring = {0};
    bool hole = false;
    for (char row[256]; fgets(row, sizeof row, rows);) {
        double cells[4]; /* ring, seq, x, y */
        const char *at = row;
        for (int i = 0; i < 4; i++)
            CHECK((at = sk_number_scan(at + (i > 0), &cells[i])));
        if (cells[1] == 0 && ring.count > 0) {
            CHECK_OK(sk_shape_add_ring(shape, ring.items, ring.count, hole, &err), err);
            ring.count = 0;
        }
        hole = cells[0] > 0;
        CHECK_OK(SK_PUSH(&ring, &err, (sk_point){cells[2], cells[3]}), err);
    }
    SK_VEC_FREE(&ring);
    CHECKF(pclose(rows) == 0 && shape->regions > 0, "map2poly could not read %s", path);
}
