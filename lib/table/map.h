/* One map of a dataset, as a job reads and writes it. It remembers which tables were read and
 * written, and so can warn of stale ones and record what each was made from.
 *
 * Fill in the first two fields and zero the rest. The dataset owns the readers and writers. */
#ifndef SK_TABLE_MAP_H
#define SK_TABLE_MAP_H

#include "base/report.h"
#include "base/text.h"
#include "table/dataset.h"

typedef struct sk_map sk_map;

struct sk_map {
    const char *name;
    sk_dataset *dataset;
    int threads; /* that work on this map may use */
    /* Where results go, if not into `dataset`. */
    sk_dataset *(*results)(sk_map *map, sk_error *err);
    struct sk_stage *stage; /* the tool's, if a tool owns the map */
    void *settings;         /* the owner's */

    bool lacks_table; /* the latest error is about the whole dataset, not this map */
    bool replaced;    /* a stage table has been written */
    bool recorded;    /* and its owner has recorded how */

    SK_VEC(struct sk_table_state *) tables;
    bool told_old_runs;
    bool recalled;         /* the dataset's provenance has been read into `tables` */
    const char *inputs;    /* as sk_map_inputs last found them */
    sk_writer *run_writer; /* of provenance */
    sk_arena arena;
};

void sk_map_free(sk_map *map);

/* Fails if the table is absent, with an error that names the tool that makes it. */
bool sk_dataset_require(const sk_dataset *dataset, const char *table, sk_error *err);

/* Whether sk_map_read would give rows of an optional table. */
bool sk_map_has(const sk_map *map, const char *table);

/* As sk_dataset_read, and: a missing table is an error that names the tool that makes it (a table
 * that was made but is empty is not); provenance records the read. It warns of a stale table, of
 * columns that are not used, and of runs played on another level, whose rows it leaves out. */
sk_reader *sk_map_read(sk_map *map, const char *table, const char *columns, sk_error *err);

/* As sk_dataset_write, with provenance. Opening a stage table replaces it, even with no rows. */
sk_writer *sk_map_write(sk_map *map, const char *table, const char *columns, sk_error *err);

/* ---- Provenance ---- */

typedef struct {
    uint64_t hash;       /* of the rows, and of the earlier stages' flags that were not defaults */
    char text[17];       /* the same, for the `inputs` column */
    const char *variant; /* "prune=2 skeleton=mine.csv", or ""; owned by the map */
} sk_inputs;

/* Describes those of `tables` (names with spaces between) in which the map has rows. */
bool sk_map_inputs(sk_map *map, const char *tables, sk_inputs *inputs, sk_error *err);

typedef SK_VEC(const char *) sk_run_names;

/* Appends, in order, the runs of a table of results that were played on another level. */
bool sk_map_find_old_runs(sk_map *map, const char *table, sk_run_names *runs, sk_error *err);

/* What made a table. */
typedef struct {
    const char *tool;
    const char *flags;   /* all that affect the result: "--prune 2 --tolerance 0.15" */
    const char *variant; /* those that are not defaults: "prune=2" */
} sk_maker;

/* Records the stage tables that were written, as made from those that were read. */
bool sk_map_record_tables(sk_map *map, sk_maker maker, sk_error *err);

/* Records a run, for each table of results opened so far. Call it after sk_map_inputs. */
bool sk_map_record_run(sk_map *map, const char *run, sk_maker maker, sk_error *err);

/* Records that the user gave a table, as `swap` says: "skeleton=mine.csv". */
bool sk_dataset_record_swap(sk_dataset *dataset, const char *map, const char *table,
                            const char *tool, const char *swap, sk_error *err);

#endif
