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

SK_KERNEL void merge(double *into, const double *one, const double *other, int padded) {
    for (ptrdiff_t block = 0; block < padded; block += 4) {
        double lanes[4];
        for (ptrdiff_t lane = 0; lane < 4; lane++)
            lanes[lane] = SK_MIN(one[block + lane], other[block + lane]);
        memcpy(into + block, lanes, sizeof lanes);
    }
}

SK_WIDE void merge_wide(double *into, const double *one, const double *other, int padded) {
    merge(into, one, other, padded);
}

void sk_least_of_two(double *into, const double *one, const double *other, int padded) {
    if (SK_HAS_WIDE())
        merge_wide(into, one, other, padded);
    else
        merge(into, one, other, padded);
}

static const double *row_of(sk_least *least, int index) {
    sk_least_node *node = &least->nodes[index];
    if (!node->stale)
        return node->row;
    const double *one = row_of(least, 2 * index), *other = row_of(least, 2 * index + 1);
    node->stale = false;
    node->row = one ? one : other;
    if (one && other && (node->room || SK_ARENA_NEW(least->arena, node->room, least->padded))) {
        sk_least_of_two(node->room, one, other, least->padded);
        node->row = node->room;
    }
    return node->row;
}

const double *sk_least_row(sk_least *least) {
    return row_of(least, 1);
}
