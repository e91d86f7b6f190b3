/* Generated levels keep their promises at every size. */
#include "gen/gen.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sets.h"
#include "support/check.h"

static sk_error err;

static bool fits(const uint8_t *walls, const sk_gen_settings *size, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x + size->passage > size->width || y + size->passage > size->height)
        return false;
    for (int32_t i = 0; i < size->passage * size->passage; i++)
        if (walls[(y + i / size->passage) * size->width + x + i % size->passage])
            return false;
    return true;
}

/* A square as wide as a passage can slide to every open cell. */
static void check_passable(const uint8_t *walls, const sk_gen_settings *size) {
    int32_t cells = size->width * size->height, pieces = 0, *parents;
    CHECK_OK(SK_NEW(parents, cells, &err), err);
    sk_sets_reset(parents, cells);
    for (int32_t cell = 0; cell < cells; cell++) {
        int32_t x = cell % size->width, y = cell / size->width;
        bool swept = walls[cell];
        for (int32_t i = 0; !swept && i < size->passage * size->passage; i++)
            swept = fits(walls, size, x - i % size->passage, y - i / size->passage);
        CHECKF(swept, "kind %d: cell %d, %d is in a narrow place", size->kind, x, y);
        if (!fits(walls, size, x, y))
            continue;
        pieces++;
        pieces -= fits(walls, size, x - 1, y) && sk_sets_join(parents, cell, cell - 1);
        pieces -= fits(walls, size, x, y - 1) && sk_sets_join(parents, cell, cell - size->width);
    }
    free(parents);
    CHECKF(pieces == 1, "kind %d: %d pieces", size->kind, pieces);
}

static void every_level_is_connected_by_wide_passages(void) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        sk_random random = sk_random_make(seed, 0, "settings");
        sk_gen_settings settings = {.kind = (sk_gen_kind)(seed % 4), .seed = seed};
        settings.passage = 1 + sk_random_below(&random, 4);
        settings.width = settings.passage + sk_random_below(&random, 50);
        settings.height = settings.passage + sk_random_below(&random, 50);
        settings.side = sk_random_below(&random, 12);
        if (settings.kind == SK_GEN_ROOMS)
            settings.side += settings.passage;
        settings.density = sk_random_unit(&random);
        settings.loops = sk_random_unit(&random);
        uint8_t *walls = sk_gen_level(&settings, &err);
        CHECK_OK(walls, err);
        check_passable(walls, &settings);
        free(walls);
    }
}

static void squares_cover_the_share_asked_for(void) {
    sk_gen_settings settings = sk_gen_defaults();
    settings.width = settings.height = 200;
    settings.density = 0.2;
    uint8_t *walls = sk_gen_level(&settings, &err);
    CHECK_OK(walls, err);
    int count = 0;
    for (int cell = 0; cell < 200 * 200; cell++)
        count += walls[cell];
    free(walls);
    CHECK_EQUAL(count, 8000);
}

int main(void) {
    RUN(every_level_is_connected_by_wide_passages);
    RUN(squares_cover_the_share_asked_for);
    return check_finish();
}
