/* A level file, in the format that SKULK_FUZZ_FORMAT names, or else in whichever it looks like.
 * It must be refused with a message, or give layers that can be triangulated. */
#include "geom/mesh.h"
#include "import/import.h"

#include <stdio.h>

/* Larger levels find nothing new, and slow the search. */
enum { MOST_CELLS = 50000, MOST_POINTS = 2000, MOST_LEVELS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const sk_error *err) {
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n", err->message);
    abort();
}

static void require_mesh(const sk_shape *shape) {
    sk_error err = {.message = "the mesh and the rings have different regions"};
    sk_mesh *mesh = sk_mesh_build(shape, &err);
    require(mesh && mesh->region_count == shape->regions, &err);
    sk_mesh_free(mesh);
}

/* The input's length picks the flags, so that a finding needs nothing but its file. */
static sk_import_options options_for(size_t size) {
    sk_import_options options = sk_import_defaults();
    options.format = getenv("SKULK_FUZZ_FORMAT");
    options.tile_shapes = size % 2;
    options.finish.keep = size % 3 ? SK_KEEP_ALL : SK_KEEP_AUTO;
    options.finish.radius = size % 5 == 0 ? 0.25 : 0;
    options.finish.smooth = size % 7 == 0 ? 1 : 0;
    options.finish.min_area = size % 7 == 1 ? 2 : 0;
    options.low_walls = size % 11 == 0 ? "*e" : NULL;
    options.by_name = options.doors_moving = size % 4 < 2;
    options.guards = options.patrols = size % 13 == 0 ? "*d" : NULL;
    return options;
}

static void build(const sk_drawing *drawing, sk_import_options options) {
    if (drawing->cells > MOST_CELLS || drawing->points.count > MOST_POINTS)
        return;
    sk_point frame = sk_sub(drawing->frame.max, drawing->frame.min);
    if (drawing->patches.count &&
        frame.x * frame.y > MOST_CELLS * drawing->unit.x * drawing->unit.y)
        return;
    if (drawing->must_choose && drawing->points.count % 4 != 0)
        options.walls = "*s*";
    sk_level level;
    sk_error err = {0};
    if (sk_level_build(&level, drawing, &options, &err)) {
        require_mesh(&level.layers.sight);
        require_mesh(&level.layers.walk);
    } else {
        require(err.message[0], &err);
    }
    sk_level_free(&level);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sk_import_options options = options_for(size);
    sk_level_file file;
    sk_error err = {0};
    bool read =
        sk_level_file_parse(&file, "tests/fixtures/levels/input", data, size, &options, &err);
    require(read || err.message[0], &err);
    for (size_t i = 0; read && i < SK_MIN(file.levels.count, MOST_LEVELS); i++)
        build(&file.levels.items[i], options);
    sk_level_file_free(&file);
    return 0;
}
