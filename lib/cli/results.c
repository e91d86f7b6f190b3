/* Results on their way to a database, in batches of whole episodes. The write lock is taken only to
 * copy a finished batch in. */
#include "cli/work.h"

/* About the most work that a killed process loses. */
static const double BATCH_SECONDS = 0.2;

static const char *results_path(const sk_work *work) {
    return work->stage.save ? work->stage.save : work->database_path;
}

static bool open_database(sk_work *work, sk_error *err) {
    if (!work->database)
        work->database = sk_database_open(results_path(work), err);
    return work->database != NULL;
}

sk_dataset *sk_work_results(sk_map *map, sk_error *err) {
    sk_work *work = sk_work_of(map->stage);
    if (!results_path(work))
        return work->stage.dataset;
    if (!work->batch) {
        work->batch = sk_dataset_new(err);
        work->committed_at = sk_seconds();
    }
    return work->batch;
}

bool sk_map_stored(sk_map *map, const sk_wanted_episode *wanted, bool *stored, sk_error *err) {
    sk_work *work = sk_work_of(map->stage);
    *stored = false;
    return !results_path(work) || work->stage.redo ||
           (open_database(work, err) &&
            sk_database_has_episode(work->database, wanted, stored, err));
}

bool sk_work_commit(sk_work *work, sk_error *err) {
    if (!work->batch || work->finished != sk_dataset_rows_added(work->batch) ||
        work->finished == work->committed)
        return true;
    work->committed = work->finished;
    bool ok = open_database(work, err) &&
              sk_database_add(work->database, work->batch, work->stage.redo, err);
    sk_dataset_clear_rows(work->batch);
    work->committed_at = sk_seconds();
    return ok;
}

bool sk_stage_checkpoint(sk_stage *stage, sk_error *err) {
    sk_work *work = sk_work_of(stage);
    if (!work->batch)
        return true;
    work->finished = sk_dataset_rows_added(work->batch);
    return sk_seconds() - work->committed_at < BATCH_SECONDS || sk_work_commit(work, err);
}
