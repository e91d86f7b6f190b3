/* Point location, and random points. */
#include "geom/locator.h"

#include "geom/delaunay.h"
#include "geom/predicates.h"

bool sk_locator_add_grid(sk_mesh *mesh, sk_error *err) {
    sk_locator *locator = mesh->locator;
    sk_point extent = sk_sub(mesh->bounds.max, mesh->bounds.min);
    double cells = mesh->corner_count;
    locator->columns = (int32_t)sk_clamp(sqrt(cells * extent.x / extent.y), 1, cells);
    locator->rows = mesh->corner_count / locator->columns;
    locator->cells_per_unit = (sk_point){locator->columns / extent.x, locator->rows / extent.y};
    SK_ARENA_NEW(&mesh->arena, locator->starts, locator->columns * locator->rows);
    if (!sk_arena_ok(&mesh->arena, err))
        return false;
    int32_t triangle = 0;
    for (int32_t row = 0; row < locator->rows; row++) {
        for (int32_t step = 0; step < locator->columns; step++) {
            int32_t column = row % 2 ? locator->columns - 1 - step : step;
            sk_point centre = {mesh->bounds.min.x + (column + 0.5) / locator->cells_per_unit.x,
                               mesh->bounds.min.y + (row + 0.5) / locator->cells_per_unit.y};
            unsigned rim;
            triangle = sk_delaunay_walk(locator->points, locator->edges, triangle, centre, &rim);
            locator->starts[row * locator->columns + column] = triangle;
        }
    }
    return true;
}

sk_place sk_mesh_locate(const sk_mesh *mesh, sk_point point) {
    if (!sk_box_holds(mesh->bounds, point))
        return (sk_place){point, SK_NONE};
    const sk_locator *locator = mesh->locator;
    int32_t column = (int32_t)((point.x - mesh->bounds.min.x) * locator->cells_per_unit.x);
    int32_t row = (int32_t)((point.y - mesh->bounds.min.y) * locator->cells_per_unit.y);
    int32_t triangle = locator->starts[SK_MIN(row, locator->rows - 1) * locator->columns +
                                       SK_MIN(column, locator->columns - 1)];
    unsigned rim;
    triangle = sk_delaunay_walk(locator->points, locator->edges, triangle, point, &rim);
    if (triangle >= mesh->triangle_count && rim) { /* an obstacle's rim may be free */
        sk_edge edge = locator->edges[sk_rim_edge(triangle, rim)];
        triangle = sk_rim_is_vertex(rim) ? mesh->corners[locator->corner_at[edge.from]].edge / 3
                                         : edge.across / 3;
    }
    return (sk_place){point, triangle < mesh->triangle_count ? triangle : SK_NONE};
}

sk_place sk_mesh_sample(const sk_mesh *mesh, sk_random *random) {
    double area = sk_random_unit(random) * mesh->area;
    int32_t low = 0;
    for (int32_t high = mesh->triangle_count; high - low > 1;) {
        int32_t middle = low + (high - low) / 2;
        *(mesh->areas_before[middle] <= area ? &low : &high) = middle;
    }
    sk_point a = sk_edge_start(mesh, 3 * low);
    sk_point b = sk_edge_start(mesh, 3 * low + 1);
    sk_point c = sk_edge_start(mesh, 3 * low + 2);
    double along_b = sk_random_unit(random);
    double along_c = sk_random_unit(random);
    if (along_b + along_c > 1) {
        along_b = 1 - along_b;
        along_c = 1 - along_c;
    }
    sk_point point = sk_step(sk_step(a, sk_sub(b, a), along_b), sk_sub(c, a), along_c);
    if (sk_orient(a, b, point) >= 0 && sk_orient(b, c, point) >= 0 && sk_orient(c, a, point) >= 0)
        return (sk_place){point, low};
    return sk_mesh_nearest(mesh, point, mesh->regions[low]); /* rounding took it over the rim */
}
