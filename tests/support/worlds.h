/* Worlds and settings for the engine's tests and benchmarks. */
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include "gen/gen.h"
#include "import/finish.h"
#include "sim/episode.h"

typedef struct {
    sk_layers layers;
    sk_world *world;
} test_world;

/* Makes `world` from `layers`, with these features; or, for NULL, with the segments and spots that
 * the stages give by default. */
void test_world_furnish(test_world *made, sk_features *features);

/* These fill `layers` only. */
void test_world_generate(test_world *made, sk_gen_settings settings, double scale, double radius);
void test_world_read(test_world *made, const char *path, double radius);
void test_world_box(test_world *made, double width, double height);

void test_world_free(test_world *made);

/* The defaults, changed by "guards=2 search=diffuse"; "preset=medusa" applies a preset. */
sk_settings test_settings(const char *changes);

#endif
