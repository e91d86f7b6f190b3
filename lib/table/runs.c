#include "table/runs.h"

#include "base/report.h"
#include "base/sort.h"
#include "table/database.h"
#include "table/words.h"

#include <string.h>

typedef struct {
    const char *map, *name;
    int64_t present;       /* of the episodes wanted */
    int64_t first_missing; /* the least episode that it lacks */
} run;

typedef struct {
    SK_VEC(run) runs; /* by map, then name */
    sk_arena arena;
} census;

static int compare_runs(const void *a, const void *b, void *context) {
    (void)context;
    const run *first = a, *second = b;
    int order = strcmp(first->map, second->map);
    return order ? order : strcmp(first->name, second->name);
}

/* The entry for the run of the reader's row, whose first column is `run`. */
static run *entry_of(census *found, const sk_reader *row, sk_error *err) {
    run next = {.map = sk_reader_map(row), .name = sk_reader_text(row, 0)};
    size_t count = found->runs.count;
    if (count > 0 && compare_runs(&found->runs.items[count - 1], &next, NULL) == 0)
        return &found->runs.items[count - 1];
    next.name = sk_arena_strdup(&found->arena, next.name);
    bool ok = sk_arena_ok(&found->arena, err) && SK_PUSH(&found->runs, err, next);
    return ok ? &found->runs.items[count] : NULL;
}

static bool count_episodes(census *found, sk_dataset *dataset, int64_t wanted, sk_error *err) {
    sk_reader *rows = sk_dataset_read(dataset, "episodes", NULL, "run episode", err);
    while (rows && sk_reader_next(rows)) {
        run *entry = entry_of(found, rows, err);
        if (!entry)
            return false;
        int64_t episode = sk_reader_integer(rows, 1);
        entry->present += episode >= 0 && episode < wanted;
        entry->first_missing += episode == entry->first_missing;
    }
    return rows != NULL;
}

/* Provenance also names the runs of which a shard had no episode to play. */
static bool take_census(census *found, sk_dataset *dataset, int64_t wanted, sk_error *err) {
    if (!count_episodes(found, dataset, wanted, err))
        return false;
    sk_reader *rows = sk_dataset_read(dataset, "provenance", NULL, "run", err);
    while (rows && sk_reader_next(rows))
        if (!sk_reader_is_empty(rows, 0) && !entry_of(found, rows, err))
            return false;
    run *runs = found->runs.items;
    if (!rows || !sk_sort(runs, found->runs.count, sizeof *runs, compare_runs, NULL, err))
        return false;
    size_t kept = 0; /* the sort is stable, so of two entries the counted one is first */
    for (size_t i = 0; i < found->runs.count; i++)
        if (kept == 0 || compare_runs(&runs[kept - 1], &runs[i], NULL) != 0)
            runs[kept++] = runs[i];
    found->runs.count = kept;
    return true;
}

static void census_free(census *found) {
    SK_VEC_FREE(&found->runs);
    sk_arena_free(&found->arena);
}

static bool check_census(const census *found, int count, sk_error *err) {
    if (found->runs.count == 0)
        return sk_fail(err, "--complete: there are no episodes: run simulate first");
    const run *first = NULL;
    size_t lacking = 0;
    for (size_t i = found->runs.count; i-- > 0;) {
        if (found->runs.items[i].present < count) {
            first = &found->runs.items[i];
            lacking++;
        }
    }
    return !first ||
           sk_fail(
               err,
               "%zu of %zu runs are incomplete: map \"%s\", run %s has %lld of %d episodes, and "
               "the first missing is %lld; run the missing shards and merge again",
               lacking, found->runs.count, first->map, first->name, (long long)first->present,
               count, (long long)first->first_missing);
}

bool sk_runs_check_complete(sk_dataset *dataset, int count, sk_error *err) {
    census found = {0};
    bool ok = take_census(&found, dataset, count, err) && check_census(&found, count, err);
    census_free(&found);
    return ok;
}

static bool check_named(census *found, const char *list, sk_error *err) {
    const char **names = sk_words_split(&found->arena, list, ',', NULL);
    if (!sk_arena_ok(&found->arena, err))
        return false;
    for (; *names; names++) {
        size_t i = 0;
        while (i < found->runs.count && strcmp(found->runs.items[i].name, *names) != 0)
            i++;
        if (i == found->runs.count)
            return sk_fail(err, "there is no run \"%s\": see the run column of --table episodes",
                           *names);
    }
    return true;
}

static bool drop_one(sk_dataset *dataset, sk_database *database, const run *doomed, sk_error *err) {
    for (size_t i = 0; i < sk_dataset_table_count(dataset); i++) {
        const char *table = sk_dataset_table_name(dataset, i);
        if (sk_schema_find(table) &&
            !sk_dataset_drop_rows(dataset, table, doomed->map, "run", doomed->name, err))
            return false;
    }
    if (database && !sk_database_drop_run(database, doomed->map, doomed->name, err))
        return false;
    sk_note("dropped run %s of map \"%s\" (%lld episodes)", doomed->name, doomed->map,
            (long long)doomed->present);
    return true;
}

bool sk_runs_drop(sk_dataset *dataset, const char *list, const char *path, sk_error *err) {
    census found = {0};
    bool ok = take_census(&found, dataset, INT64_MAX, err) && check_named(&found, list, err);
    sk_database *database = ok && path ? sk_database_open(path, err) : NULL;
    ok = ok && (!path || database);
    for (size_t i = 0; ok && i < found.runs.count; i++)
        if (sk_words_find(list, ',', found.runs.items[i].name) >= 0)
            ok = drop_one(dataset, database, &found.runs.items[i], err);
    sk_database_close(database);
    census_free(&found);
    return ok;
}
