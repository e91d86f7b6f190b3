/* The skeleton's promises on real levels: the search paper's and MovingAI's. */
#include "import/import.h"
#include "import/rings.h"
#include "support/check.h"
#include "support/skeletons.h"

#include <stdio.h>

static void check_file(const char *path, double radius) {
    sk_error err;
    sk_import_options options = sk_import_defaults();
    options.finish = (sk_finish_options){.radius = radius, .keep = SK_KEEP_ALL};
    sk_level_file file = {0};
    sk_level level = {0};
    CHECK_OK(sk_level_file_read(&file, path, &options, &err) &&
                 sk_level_build(&level, file.levels.items, &options, &err),
             err);
    sk_segments edges = {0};
    int32_t holes;
    sk_mesh *walk = sk_mesh_build(&level.layers.walk, &err);
    CHECK_OK(walk && sk_rings_count_holes(&level.layers.walk, &holes, &err), err);
    CHECKF(sk_skeleton_build(walk, sk_skeleton_defaults(), &edges, &err), "%s: %s", path,
           err.message);
    skeleton_facts facts = skeleton_examine(walk, &edges);
    CHECKF(facts.outside == 0 && facts.touching == 0 && facts.pieces == level.layers.walk.regions &&
               facts.cycles == holes,
           "%s at radius %g: %d edges outside, %d at contacts, %d pieces for %d regions, %d cycles "
           "for %d holes",
           path, radius, facts.outside, facts.touching, facts.pieces, level.layers.walk.regions,
           facts.cycles, holes);
    SK_VEC_FREE(&edges);
    sk_mesh_free(walk);
    sk_level_free(&level);
    sk_level_file_free(&file);
}

static void check_folder(const char *folder, const char *const *names, size_t count,
                         double radius) {
    for (size_t i = 0; i < count; i++) {
        char name[64];
        snprintf(name, sizeof name, "%s/%s", folder, names[i]);
        check_file(check_shared(name), 0);
        check_file(check_shared(name), radius);
    }
}

static void the_search_papers_levels(void) {
    static const char *const names[] = {"alien.wkt",      "ascent.wkt", "brc202d.wkt",  "docks.wkt",
                                        "dr_slavers.wkt", "vacant.wkt", "warehouse.wkt"};
    check_folder("search-paper", names, SK_COUNT(names), 0.212);
}

static void movingai_levels(void) {
    static const char *const names[] = {"Aurora.map",     "arena.map",        "brc202d.map",
                                        "brc999d.map",    "den312d.map",      "den520d.map",
                                        "dr_slavers.map", "ht_mansion2b.map", "oth001d.map"};
    check_folder("movingai", names, SK_COUNT(names), 0.3);
}

int main(void) {
    RUN(the_search_papers_levels);
    RUN(movingai_levels);
    return check_finish();
}
