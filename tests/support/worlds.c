#include "support/worlds.h"

#include "cover/spots.h"
#include "import/grid.h"
#include "import/import.h"
#include "roadmap/skeleton.h"
#include "strategies/list.h"
#include "support/check.h"

#include <stdio.h>

static sk_error err;

static void add_usual_features(const sk_layers *layers, sk_features *features) {
    sk_mesh *walk = sk_mesh_build(&layers->walk, &err);
    sk_mesh *sight = sk_mesh_build(&layers->sight, &err);
    CHECK_OK(walk && sight, err);
    sk_segments edges = {0};
    sk_spots spots = {0};
    CHECK_OK(sk_skeleton_build(walk, sk_skeleton_defaults(), &edges, &err), err);
    CHECK_OK(sk_segments_cut(&features->segments, edges.items, edges.count, 2, &err), err);
    CHECK_OK(sk_spots_find(sight, walk, sk_spots_defaults(), &spots, &err), err);
    for (size_t i = 0; i < spots.count; i++)
        CHECK_OK(SK_PUSH(&features->spots, &err, spots.items[i].at), err);
    SK_VEC_FREE(&edges);
    SK_VEC_FREE(&spots);
    sk_mesh_free(walk);
    sk_mesh_free(sight);
}

void test_world_furnish(test_world *made, sk_features *features) {
    sk_features usual = {0};
    if (!features)
        add_usual_features(&made->layers, &usual);
    made->world = sk_world_new(&made->layers.walk, &made->layers.sight,
                               features ? features : &usual, 1, &err);
    CHECK_OK(made->world, err);
}

static void finish(test_world *made, double radius) {
    sk_text notes = {0};
    CHECK_OK(sk_finish(&made->layers, &(sk_finish_options){.radius = radius}, &notes, &err), err);
    sk_text_free(&notes);
}

void test_world_generate(test_world *made, sk_gen_settings settings, double scale, double radius) {
    *made = (test_world){0};
    sk_shape *shape = &made->layers.sight;
    uint8_t *cells = sk_gen_level(&settings, &err);
    CHECK_OK(cells && sk_grid_trace(cells, settings.width, settings.height, shape, &err), err);
    free(cells);
    for (size_t i = 0; i < shape->points.count; i++)
        shape->points.items[i] = sk_scale(shape->points.items[i], scale);
    finish(made, radius);
}

void test_world_read(test_world *made, const char *path, double radius) {
    sk_import_options options = sk_import_defaults();
    options.finish.radius = radius;
    sk_level_file file = {0};
    sk_level level = {0};
    CHECK_OK(sk_level_file_read(&file, path, &options, &err), err);
    CHECK_OK(sk_level_build(&level, file.levels.items, &options, &err), err);
    *made = (test_world){.layers = level.layers};
    level.layers = (sk_layers){0};
    sk_level_free(&level);
    sk_level_file_free(&file);
}

void test_world_box(test_world *made, double width, double height) {
    *made = (test_world){0};
    sk_point corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    CHECK_OK(sk_shape_add_ring(&made->layers.sight, corners, 4, false, &err), err);
    finish(made, 0);
}

void test_world_free(test_world *made) {
    sk_world_free(made->world);
    sk_layers_free(&made->layers);
}

sk_settings test_settings(const char *changes) {
    static sk_arena texts;
    sk_settings settings = sk_settings_default(&sk_built_in, &texts);
    CHECK_OK(sk_settings_parse(&settings, changes, &err), err);
    return settings;
}
