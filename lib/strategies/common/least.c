#include "strategies/common/least.h"

#include "base/maths.h"
#include "base/vectors.h"

#include <string.h>

void sk_least_init(sk_least *least, int members, int columns, sk_arena *arena) {
    *least = (sk_least){.members = members, .padded = sk_padded(columns), .arena = arena};
    SK_ARENA_NEW(arena, least->nodes, 2 * members);
}

void sk_least_set(sk_least *least, int member, const double *row) {
    int node = least->members + member;
    if (least->nodes[node].row == row)
        return;
    least->nodes[node].row = row;
    for (node /= 2; node && !least->nodes[node].stale; node /= 2)
        least->nodes[node].stale = true;
}

SK_KERNEL void lower(double *restrict row, const double *restrict other, int padded) {
    for (int block = 0; block < padded; block += SK_LANES, row += SK_LANES, other += SK_LANES)
        for (int lane = 0; lane < SK_LANES; lane++)
            row[lane] = SK_MIN(row[lane], other[lane]);
}

SK_WIDE void lower_wide(double *restrict row, const double *restrict other, int padded) {
    lower(row, other, padded);
}

void sk_least_lower(double *restrict row, const double *restrict other, int padded) {
    if (SK_HAS_WIDE())
        lower_wide(row, other, padded);
    else
        lower(row, other, padded);
}

static const double *row_of(sk_least *least, int index) {
    sk_least_node *node = &least->nodes[index];
    if (!node->stale)
        return node->row;
    const double *one = row_of(least, 2 * index), *other = row_of(least, 2 * index + 1);
    node->stale = false;
    node->row = one ? one : other;
    if (one && other && (node->room || SK_ARENA_NEW(least->arena, node->room, least->padded))) {
        node->row = memcpy(node->room, one, (size_t)least->padded * sizeof *one);
        sk_least_lower(node->room, other, least->padded);
    }
    return node->row;
}

const double *sk_least_row(sk_least *least) {
    return row_of(least, 1);
}
