#include "peers/walls.h"

#include "support/check.h"

cgal_walls walls_for_cgal(const sk_mesh *mesh, sk_arena *arena) {
    int *next;
    SK_ARENA_NEW(arena, next, mesh->corner_count);
    CHECK(next);
    for (int32_t corner = 0; corner < mesh->corner_count; corner++)
        next[corner] = mesh->corners[corner].next;
    return (cgal_walls){(size_t)mesh->corner_count, &mesh->points->x, next};
}
