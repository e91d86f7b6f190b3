#include "cli/study.h"

bool sk_stage_study(sk_stage *stage, const sk_study_options *options, sk_study *study,
                    sk_error *err) {
    if (!sk_dataset_has(stage->dataset, "episodes"))
        return sk_fail(err, "no table \"episodes\": run simulate first");
    size_t count = sk_stage_map_count(stage);
    const char **maps;
    if (!SK_NEW(maps, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        maps[i] = sk_stage_map(stage, i)->name;
    bool ok = sk_study_build(study, stage->dataset, maps, count, options, err);
    free(maps);
    return ok && (study->runs.count > 0 ||
                  sk_fail(err, "\"episodes\" has no rows for these maps: run simulate on them"));
}
