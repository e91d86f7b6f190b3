/* The tables of a generated level. */
#include "import/grid.h"
#include "import/notes.h"
#include "run/finish.h"
#include "run/stages.h"

static void check_density(const char *name, const sk_gen_settings *level, const uint8_t *walls) {
    int32_t cells = level->width * level->height, blocked = 0;
    for (int32_t cell = 0; cell < cells; cell++)
        blocked += walls[cell];
    /* A whole number of squares falls a little short. */
    if (blocked < 0.8 * level->density * cells)
        sk_note("%s: the squares that fit cover %.3f of the level, not %g; lower --passage or "
                "change --side for more",
                name, (double)blocked / cells, level->density);
}

static bool make_layers(const char *name, const sk_gen_settings *level, double scale, double radius,
                        sk_layers *layers, sk_error *err) {
    uint8_t *walls = sk_gen_level(level, err);
    if (!walls)
        return false;
    if (level->kind == SK_GEN_SQUARES)
        check_density(name, level, walls);
    bool ok = sk_grid_trace(walls, level->width, level->height, &layers->sight, err);
    free(walls);
    for (size_t i = 0; i < layers->sight.points.count; i++)
        layers->sight.points.items[i] = sk_scale(layers->sight.points.items[i], scale);
    sk_text notes = {0};
    ok = ok && sk_finish(layers, &(sk_finish_options){.radius = radius}, &notes, err);
    sk_tell_lines(sk_note, name, &notes);
    sk_text_free(&notes);
    return ok;
}

bool sk_map_generate(sk_map *map, const sk_gen_settings *level, double scale, double radius,
                     sk_error *err) {
    sk_layers layers = {0};
    bool ok = (make_layers(map->name, level, scale, radius, &layers, err) ||
               sk_fail_in(err, "%s", map->name)) &&
              sk_map_write_layers(map, &layers, err);
    sk_layers_free(&layers);
    return ok;
}
