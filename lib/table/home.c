/* The home database of --db: what in it gives way to the other inputs.
 *
 * Its parts are loaded last and marked `stored`, and are written back only if that mark is cleared.
 * So to remove a table from the database is to leave an empty part that is not stored. */
#include "base/hash.h"
#include "base/report.h"
#include "table/files.h"
#include "table/store.h"
#include "table/words.h"

#include <errno.h>
#include <unistd.h>

/* A stage table's row of provenance. */
typedef struct {
    bool found, from_home;
    const char *cells[6]; /* as in RECORD_COLUMNS */
} record;

#define RECORD_COLUMNS "tool version flags variant inputs hash output run"
enum { FLAGS = 2, INPUTS = 4, OUTPUT = 6, RUN };

static bool find_record(sk_dataset *dataset, const char *map, const char *table, const char *home,
                        record *found, sk_error *err) {
    *found = (record){.cells = {"", "", "", "", "", ""}};
    sk_reader *rows = sk_dataset_read(dataset, SK_PROVENANCE, map, RECORD_COLUMNS, err);
    if (!rows)
        return false;
    while (!found->found && sk_reader_next(rows))
        found->found =
            strcmp(sk_reader_text(rows, OUTPUT), table) == 0 && sk_reader_is_empty(rows, RUN);
    if (found->found) {
        const char *source = sk_reader_origin(rows).source;
        found->from_home = strncmp(source, home, strlen(home)) == 0 &&
                           strcmp(source + strlen(home), ": " SK_PROVENANCE) == 0;
        for (int i = 0; i < OUTPUT; i++)
            found->cells[i] = sk_arena_strdup(&dataset->arena, sk_reader_text(rows, i));
    }
    sk_reader_close(rows);
    return sk_arena_ok(&dataset->arena, err);
}

/* A table with no rows cannot name its maps. It is taken to be of those that its provenance names,
 * or, if it has no rows at all, of every map that came with it. */
static bool add_empty_parts(sk_dataset *dataset, sk_table *table, const char *home, sk_error *err) {
    bool empty = table->parts.count == 0;
    if (empty && dataset->maps.count == 0)
        sk_warn("table \"%s\" is empty and the input names no map, so %s keeps its rows",
                table->name, home);
    for (size_t i = 0; i < dataset->maps.count; i++) {
        const char *map = dataset->maps.items[i];
        record made;
        if (!sk_part_find(table, map) &&
            (!find_record(dataset, map, table->name, home, &made, err) ||
             ((empty || made.found) && !sk_part_add(dataset, table, map, err))))
            return false;
    }
    return true;
}

bool sk_dataset_load_home(sk_dataset *dataset, const char *path, sk_error *err) {
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    for (size_t i = 0; i < dataset->tables.count; i++) {
        sk_table *table = dataset->tables.items[i];
        if (!table->accumulates && table->schema->name &&
            !add_empty_parts(dataset, table, path, err))
            return false;
    }
    dataset->loading_home = true;
    bool ok = sk_database_load(dataset, path, err);
    dataset->loading_home = false;
    return ok;
}

/* Records that the table was given for the level of that hash, so that reading it warns. */
static bool make_stale(sk_dataset *dataset, const sk_part *part, record made, uint64_t level,
                       sk_error *err) {
    char inputs[sizeof "vertices:" + SK_HASH_SIZE] = "vertices:";
    sk_hash_format(level, inputs + strlen(inputs));
    made.cells[INPUTS] = inputs;
    sk_writer *row = sk_dataset_write(dataset, SK_PROVENANCE, part->map, RECORD_COLUMNS, err);
    if (!row)
        return false;
    for (int i = 0; i < OUTPUT; i++)
        sk_put_text(row, made.cells[i]);
    sk_put_text(row, part->table->name);
    sk_put_text(row, NULL);
    return sk_end_row(row, err);
}

/* A record with flags and no inputs is a source's; one of a swapped file has TABLE=FILE there. */
static bool is_import(record made) {
    return made.cells[FLAGS][0] == '-' && !*made.cells[INPUTS];
}

static bool supersede_map(sk_dataset *dataset, sk_dataset *old, const char *map, const char *home,
                          sk_error *err) {
    uint64_t before, now;
    record level, made;
    if (!sk_dataset_hash(old, "vertices", map, &before, err) ||
        !sk_dataset_hash(dataset, "vertices", map, &now, err) ||
        !find_record(dataset, map, "vertices", home, &level, err))
        return false;
    sk_text removed = {0}, kept = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < dataset->tables.count; i++) {
        const sk_table *table = dataset->tables.items[i];
        sk_part *part = sk_part_find(table, map);
        if (!part || !part->stored || table->accumulates || !table->schema->name ||
            strcmp(table->name, "maps") == 0 ||
            !(ok = find_record(dataset, map, table->name, home, &made, err)))
            continue;
        bool remove = is_import(level) && !level.from_home && is_import(made) && made.from_home;
        if (!remove && (before == now || *made.cells[INPUTS]))
            continue;
        part->stored = false;
        sk_words_mention(remove ? &removed : &kept, table->name);
        ok = sk_dataset_drop_rows(dataset, SK_PROVENANCE, map, "output", table->name, err) &&
             (remove ? sk_dataset_write(dataset, table->name, map, NULL, err) != NULL
                     : make_stale(dataset, part, made, before, err));
    }
    if (ok && removed.length)
        sk_note("%s: removed the %s of its earlier import from %s", map, removed.data, home);
    if (ok && kept.length)
        sk_warn("%s: the level has changed, and %s still has the %s given for the old one: nothing "
                "is played with them until they are given again",
                map, home, kept.data);
    sk_text_free(&removed);
    sk_text_free(&kept);
    return ok;
}

static bool is_vertices(void *dataset, const char *table) {
    (void)dataset;
    return strcmp(table, "vertices") == 0;
}

static bool has_new_level(void *dataset, const char *map) {
    const sk_part *level = sk_part_find(sk_table_find(dataset, "vertices"), map);
    return level && !level->stored;
}

bool sk_dataset_supersede(sk_dataset *dataset, const char *home, sk_error *err) {
    bool any = false;
    for (size_t i = 0; i < dataset->maps.count; i++)
        any |= has_new_level(dataset, dataset->maps.items[i]);
    if (!any || access(home, F_OK) != 0)
        return true;
    sk_dataset *old = sk_dataset_new(err);
    if (!old)
        return false;
    sk_dataset_set_filter(old, (sk_filter){is_vertices, has_new_level, dataset});
    bool ok = sk_database_load(old, home, err);
    for (size_t i = 0; ok && i < old->maps.count; i++)
        ok = supersede_map(dataset, old, old->maps.items[i], home, err);
    sk_dataset_free(old);
    return ok;
}
