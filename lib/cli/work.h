/* Private to lib/cli: the state behind a stage and its maps. */
#ifndef SK_CLI_WORK_H
#define SK_CLI_WORK_H

#include "cli/arguments.h"
#include "table/container.h"
#include "table/database.h"

typedef struct {
    sk_stage stage;
    const sk_tool *tool;
    sk_arguments arguments;
    const char *database_path; /* --db */
    SK_VEC(sk_map *) maps;
    sk_dataset *discards; /* for the maps that --map leaves out */
    bool has_news;        /* something was read or made that --db does not hold yet */

    /* Results on their way to a database. */
    sk_database *database;
    sk_dataset *batch;
    uint64_t finished, committed; /* counts of the batch's rows */
    double committed_at;

    sk_arena arena;
} sk_work;

static inline sk_work *sk_work_of(const sk_stage *stage) {
    return (sk_work *)stage;
}

/* stage.c: a name from the command line or a file's, which may be in Latin-1, as UTF-8. */
const char *sk_work_utf8(sk_work *work, const char *name);

/* inputs.c */
bool sk_work_waits_on_terminal(const sk_work *work);
bool sk_work_load(sk_work *work, sk_error *err);
bool sk_work_load_home(sk_work *work, sk_error *err); /* for a source, after its work */
void sk_work_tell_unread(const sk_work *work);

/* Sets the filter that keeps the maps of --map, and if asked only the table of --table. */
void sk_work_set_filter(sk_work *work, sk_dataset *dataset, bool by_table);

/* map_flag.c */
bool sk_name_is_listed(const char *list, const char *name); /* between commas */
bool sk_work_check_maps(const sk_work *work, const sk_text *others, sk_error *err);

/* piped.c */
bool sk_stream_is_piped(void);

/* provenance.c */
bool sk_work_record_swap(sk_work *work, const char *map, const char *table, const char *file,
                         sk_error *err);
bool sk_work_record_tables(sk_work *work, sk_error *err);

/* results.c */
sk_dataset *sk_work_results(sk_map *map, sk_error *err);

/* Commits the batch if it ends with a whole episode. */
bool sk_work_commit(sk_work *work, sk_error *err);

/* report.c */
void sk_report_setup(const char *tool, bool quiet);
void sk_report_error(const sk_error *err);
void sk_progress_stop(void);

/* Advances a bar over the maps, unless the tool has started one of its own. */
void sk_progress_maps(size_t done, size_t total);

#endif
