#include "roadmap/axis.h"

bool sk_axis_index_build(sk_axis_index *index, const sk_axis *axis, sk_arena *arena,
                         sk_error *err) {
    SK_ARENA_NEW(arena, index->first, axis->nodes.count);
    SK_ARENA_NEW(arena, index->degrees, axis->nodes.count);
    SK_ARENA_NEW(arena, index->next, 2 * axis->edges.count);
    if (!sk_arena_ok(arena, err))
        return false;
    for (size_t node = 0; node < axis->nodes.count; node++)
        index->first[node] = SK_NONE;
    for (int32_t end = 2 * (int32_t)axis->edges.count - 1; end >= 0; end--) {
        int32_t node = sk_axis_end_node(axis, end);
        index->next[end] = index->first[node];
        index->first[node] = end;
        index->degrees[node]++;
    }
    return true;
}

bool sk_axis_copy(sk_axis *copy, const sk_axis *axis, sk_error *err) {
    if (!SK_RESERVE(&copy->nodes, axis->nodes.count + 1, err) ||
        !SK_RESERVE(&copy->edges, axis->edges.count + 1, err))
        return false;
    copy->mesh = axis->mesh;
    copy->nodes.count = axis->nodes.count;
    copy->edges.count = axis->edges.count;
    for (size_t i = 0; i < axis->nodes.count; i++)
        copy->nodes.items[i] = axis->nodes.items[i];
    for (size_t i = 0; i < axis->edges.count; i++)
        copy->edges.items[i] = axis->edges.items[i];
    return true;
}

void sk_axis_free(sk_axis *axis) {
    SK_VEC_FREE(&axis->nodes);
    SK_VEC_FREE(&axis->edges);
}

bool sk_axis_add_node(sk_axis *axis, sk_place place, double radius, int32_t *id, sk_error *err) {
    int32_t region = place.triangle == SK_NONE ? SK_NONE : axis->mesh->regions[place.triangle];
    *id = (int32_t)axis->nodes.count;
    return SK_PUSH(&axis->nodes, err, (sk_axis_node){place, radius, SK_NONE, region});
}

bool sk_axis_add_edge(sk_axis_edges *edges, int32_t from, int32_t to, sk_error *err) {
    return SK_PUSH(edges, err, (sk_axis_edge){{from, to}});
}

void sk_axis_replace_edges(sk_axis *axis, sk_axis_edges edges) {
    SK_VEC_FREE(&axis->edges);
    axis->edges = edges;
}

double sk_axis_resolution(const sk_mesh *mesh) {
    sk_box box = mesh->bounds;
    return 0x1p-50 * SK_MAX(SK_MAX(-box.min.x, box.max.x), SK_MAX(-box.min.y, box.max.y));
}
