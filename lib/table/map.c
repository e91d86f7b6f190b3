/* A map's reads and writes, and the record of them: which rows each table was made from. */
#include "table/map.h"

#include "base/hash.h"
#include "base/version.h"
#include "table/store.h"
#include "table/words.h"

#include <string.h>

/* What is known of one table of one map. */
typedef struct sk_table_state {
    const char *table;
    bool read, written, checked, hashed;
    uint64_t hash;
    bool recorded; /* the input's provenance has a row for it, with these columns: */
    const char *variant, *inputs, *recorded_hash;
    bool swapped;         /* the user gave it as a file */
    bool sifted, all_old; /* for results: `old_runs` is known, and they are all that it has */
    sk_run_names old_runs;
    bool visited; /* by the current walk of a lineage */
} sk_table_state;

void sk_map_free(sk_map *map) {
    for (size_t i = 0; i < map->tables.count; i++)
        SK_VEC_FREE(&map->tables.items[i]->old_runs);
    SK_VEC_FREE(&map->tables);
    sk_arena_free(&map->arena);
}

static sk_table_state *find_state(sk_map *map, const char *table, sk_error *err) {
    for (size_t i = 0; i < map->tables.count; i++)
        if (strcmp(map->tables.items[i]->table, table) == 0)
            return map->tables.items[i];
    sk_table_state *state;
    SK_ARENA_NEW(&map->arena, state, 1);
    const char *name = sk_arena_strdup(&map->arena, table);
    if (!sk_arena_ok(&map->arena, err) || !SK_PUSH(&map->tables, err, state))
        return NULL;
    *state = (sk_table_state){.table = name, .variant = "", .inputs = "", .recorded_hash = ""};
    return state;
}

static bool recall(sk_map *map, sk_error *err) {
    map->recalled = true;
    sk_reader *rows = sk_dataset_read(map->dataset, "provenance", map->name,
                                      "output run variant inputs hash flags", err);
    bool ok = rows != NULL;
    while (ok && sk_reader_next(rows)) {
        sk_table_state *state = find_state(map, sk_reader_text(rows, 0), err);
        ok = state != NULL;
        if (!ok || !sk_reader_is_empty(rows, 1))
            continue;
        state->recorded = true;
        state->swapped = *sk_reader_text(rows, 5) != '-';
        state->variant = sk_arena_strdup(&map->arena, sk_reader_text(rows, 2));
        state->inputs = sk_arena_strdup(&map->arena, sk_reader_text(rows, 3));
        state->recorded_hash = sk_arena_strdup(&map->arena, sk_reader_text(rows, 4));
        ok = sk_arena_ok(&map->arena, err);
    }
    sk_reader_close(rows);
    return ok;
}

static sk_table_state *state_of(sk_map *map, const char *table, sk_error *err) {
    return map->recalled || recall(map, err) ? find_state(map, table, err) : NULL;
}

static bool hash_state(sk_map *map, sk_table_state *state, char text[SK_HASH_SIZE], sk_error *err) {
    if (!state->hashed &&
        !sk_dataset_hash(map->dataset, state->table, map->name, &state->hash, err))
        return false;
    state->hashed = !state->written; /* a writer may add more */
    sk_hash_format(state->hash, text);
    return true;
}

typedef bool input_visitor(sk_map *map, sk_table_state *made, sk_table_state *input,
                           const char *hash_then, sk_error *err);

/* Visits the tables that provenance says this one was made from. */
static bool each_input(sk_map *map, sk_table_state *state, input_visitor *visit, sk_error *err) {
    sk_arena arena = {0};
    const char **items = sk_words_split(&arena, state->inputs, ' ', NULL);
    bool ok = sk_arena_ok(&arena, err);
    for (; ok && *items; items++) {
        char *colon = strchr(*items, ':');
        if (!colon)
            continue;
        *colon = '\0';
        if (!sk_schema_find(*items))
            continue;
        sk_table_state *input = state_of(map, *items, err);
        ok = input && visit(map, state, input, colon + 1, err);
    }
    sk_arena_free(&arena);
    return ok;
}

static bool warn_if_stale(sk_map *map, sk_table_state *state, sk_error *err);

static bool check_input(sk_map *map, sk_table_state *made, sk_table_state *input,
                        const char *hash_then, sk_error *err) {
    if (input->written || !sk_schema_is_stage_table(input->table) || !sk_map_has(map, input->table))
        return true;
    char hash[SK_HASH_SIZE];
    if (!hash_state(map, input, hash, err))
        return false;
    const sk_schema *schema = sk_schema_find(made->table);
    if (strcmp(hash, hash_then) != 0 && schema && schema->made_by && !made->swapped)
        sk_warn("map \"%s\": table \"%s\" is stale: it was made from \"%s\", which has changed "
                "since; run %s again",
                map->name, made->table, input->table, schema->made_by);
    else if (strcmp(hash, hash_then) != 0)
        sk_warn("map \"%s\": table \"%s\" is stale: it was meant for \"%s\" that have changed "
                "since; check it, and give it again as %s=FILE.csv",
                map->name, made->table, input->table, made->table);
    return warn_if_stale(map, input, err);
}

static bool warn_if_stale(sk_map *map, sk_table_state *state, sk_error *err) {
    bool checked = state->checked;
    state->checked = true;
    return checked || state->written || each_input(map, state, check_input, err);
}

static bool mark_read(sk_map *map, sk_table_state *state, sk_error *err) {
    state->read = true;
    return warn_if_stale(map, state, err);
}

static bool fail_missing(const char *table, const char *map, sk_error *err) {
    const sk_schema *schema = sk_schema_find(table);
    sk_text message = {0};
    if (map)
        sk_text_printf(&message, "map \"%s\" has no rows in table \"%s\"", map, table);
    else
        sk_text_printf(&message, "no table \"%s\"", table);
    if (schema && schema->made_by)
        sk_text_printf(&message, ": run %s first", schema->made_by);
    else if (schema)
        sk_text_printf(&message, ": give it as %s=FILE.csv", table);
    else
        sk_text_add(&message, ": tablecat --list shows which there are");
    sk_fail(err, "%s", sk_text_string(&message));
    sk_text_free(&message);
    return false;
}

bool sk_dataset_require(const sk_dataset *dataset, const char *table, sk_error *err) {
    return sk_dataset_has(dataset, table) || fail_missing(table, NULL, err);
}

/* Finds, once, the runs of a table of results that are not of this level. */
static bool sift(sk_map *map, sk_table_state *state, sk_error *err) {
    const sk_schema *schema = sk_schema_find(state->table);
    if (state->sifted || !schema || !schema->results ||
        sk_dataset_rows(map->dataset, state->table, map->name) == 0)
        return true;
    state->old_runs.count = 0;
    sk_reader *rows = sk_map_find_old_runs(map, state->table, &state->old_runs, err)
                          ? sk_dataset_read(map->dataset, state->table, map->name, "run", err)
                          : NULL;
    if (!rows)
        return false;
    sk_reader_skip_runs(rows, state->old_runs.items, state->old_runs.count);
    state->all_old = !sk_reader_next(rows);
    state->sifted = true;
    sk_reader_close(rows);
    return true;
}

bool sk_map_has(const sk_map *map, const char *table) {
    if (sk_dataset_rows(map->dataset, table, map->name) == 0)
        return false;
    sk_error later; /* reading the table will report it */
    sk_table_state *state = state_of((sk_map *)map, table, &later);
    return !state || state->written || !sift((sk_map *)map, state, &later) || !state->all_old;
}

sk_reader *sk_map_read(sk_map *map, const char *table, const char *columns, sk_error *err) {
    sk_table_state *state = state_of(map, table, err);
    if (!state || !sift(map, state, err))
        return NULL;
    if (state->all_old && !state->written) {
        sk_fail(err, "all its rows of \"%s\" were played on another level: run %s again", table,
                sk_schema_find(table)->made_by);
        return NULL;
    }
    bool exists = sk_dataset_has(map->dataset, table);
    if (!state->written && !sk_map_has(map, table) && !(exists && state->recorded)) {
        map->lacks_table = true;
        fail_missing(table, exists ? map->name : NULL, err);
        return NULL;
    }
    if (!mark_read(map, state, err) ||
        !sk_tell_unused(map->dataset, table, map->name, columns, err))
        return NULL;
    sk_reader *rows = sk_dataset_read(map->dataset, table, map->name, columns, err);
    if (rows)
        sk_reader_skip_runs(rows, state->old_runs.items, state->old_runs.count);
    return rows;
}

static sk_dataset *results_of(sk_map *map, sk_error *err) {
    return map->results ? map->results(map, err) : map->dataset;
}

sk_writer *sk_map_write(sk_map *map, const char *table, const char *columns, sk_error *err) {
    sk_table_state *state = state_of(map, table, err);
    if (!state)
        return NULL;
    state->written = true;
    state->hashed = false;
    bool is_stage_table = sk_schema_is_stage_table(table);
    map->replaced |= is_stage_table;
    sk_dataset *dataset = is_stage_table ? map->dataset : results_of(map, err);
    return dataset ? sk_dataset_write(dataset, table, map->name, columns, err) : NULL;
}

/* Puts the text, less the folders of any absolute path in it, which differ between machines. */
static void put_portable(sk_writer *writer, const char *text) {
    sk_text kept = {0};
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || strchr(" '\"=", at[-1]) ||
                           (at - text >= 3 && strncmp(at - 3, "%20", 3) == 0);
        if (*at == '/' && starts_word)
            for (const char *in = at; *in && !strchr(" '\"%", *in); in++)
                at = *in == '/' && in[1] ? in + 1 : at;
        sk_text_add_char(&kept, *at);
    }
    sk_put_text(writer, kept.failed ? text : kept.data);
    sk_text_free(&kept);
}

/* The cells of a row of provenance, beside its maker's. */
typedef struct {
    const char *output, *run, *inputs, *hash;
} record;

static bool put_record(sk_writer *writer, sk_maker maker, record row, sk_error *err) {
    sk_put_text(writer, row.output);
    sk_put_text(writer, row.run);
    sk_put_text(writer, maker.tool);
    sk_put_text(writer, SK_VERSION);
    put_portable(writer, maker.flags);
    put_portable(writer, maker.variant);
    sk_put_text(writer, row.inputs);
    sk_put_text(writer, row.hash);
    return sk_end_row(writer, err);
}

bool sk_dataset_record_swap(sk_dataset *dataset, const char *map, const char *table,
                            const char *tool, const char *swap, sk_error *err) {
    uint64_t hash;
    if (!sk_dataset_hash(dataset, table, map, &hash, err))
        return false;
    char digits[SK_HASH_SIZE];
    sk_hash_format(hash, digits);
    sk_writer *writer = sk_dataset_write(dataset, "provenance", map, NULL, err);
    return writer && put_record(writer, (sk_maker){tool, swap, swap},
                                (record){.output = table, .hash = digits}, err);
}

typedef bool state_test(const sk_table_state *state);

/* Lists the tables that pass the test as "table:hash", in schema order. */
static const char *list_inputs(sk_map *map, state_test *test, sk_error *err) {
    sk_text list = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < sk_dataset_table_count(map->dataset); i++) {
        sk_table_state *state = state_of(map, sk_dataset_table_name(map->dataset, i), err);
        char hash[SK_HASH_SIZE];
        ok = state && (!test(state) || hash_state(map, state, hash, err));
        if (ok && test(state))
            sk_text_printf(&list, "%s%s:%s", list.length ? " " : "", state->table, hash);
    }
    ok = ok && sk_text_ok(&list, err);
    const char *kept = ok ? sk_arena_strdup(&map->arena, sk_text_string(&list)) : NULL;
    sk_text_free(&list);
    return ok && sk_arena_ok(&map->arena, err) ? kept : NULL;
}

static bool was_input(const sk_table_state *state) {
    return state->read && !state->written;
}

static bool was_replaced(const sk_table_state *state) {
    return state->written && sk_schema_is_stage_table(state->table);
}

bool sk_map_record_tables(sk_map *map, sk_maker maker, sk_error *err) {
    bool any = false;
    for (size_t i = 0; i < map->tables.count; i++) {
        const sk_table_state *state = map->tables.items[i];
        any |= was_replaced(state);
        if (was_replaced(state) && !sk_dataset_drop_rows(map->dataset, "provenance", map->name,
                                                         "output", state->table, err))
            return false;
    }
    if (!any)
        return true;
    const char *inputs = list_inputs(map, was_input, err);
    sk_writer *writer =
        inputs ? sk_dataset_write(map->dataset, "provenance", map->name, NULL, err) : NULL;
    for (size_t i = 0; writer && i < map->tables.count; i++) {
        sk_table_state *state = map->tables.items[i];
        char hash[SK_HASH_SIZE];
        record row = {.output = state->table, .inputs = inputs, .hash = hash};
        if (was_replaced(state) &&
            (!hash_state(map, state, hash, err) || !put_record(writer, maker, row, err)))
            return false;
    }
    return writer != NULL;
}

static bool visit_lineage(sk_map *map, sk_table_state *made, sk_table_state *input,
                          const char *hash_then, sk_error *err) {
    (void)made;
    (void)hash_then;
    bool visited = input->visited;
    input->visited = true;
    return visited || each_input(map, input, visit_lineage, err);
}

static bool was_visited(const sk_table_state *state) {
    return state->visited;
}

/* Adds the table's own variant; or, if its rows are no longer those that were made, says so. */
static bool add_variant(sk_map *map, sk_table_state *state, sk_text *variant, sk_error *err) {
    sk_arena arena = {0};
    const char **words = sk_words_split(&arena, state->variant, ' ', NULL);
    bool ok = sk_arena_ok(&arena, err);
    for (; ok && *words; words++)
        if (sk_words_find(sk_text_string(variant), ' ', *words) < 0)
            sk_text_printf(variant, "%s%s", variant->length ? " " : "", *words);
    sk_arena_free(&arena);
    if (!ok || !*state->recorded_hash || !sk_map_has(map, state->table))
        return ok;
    char hash[SK_HASH_SIZE];
    if (!hash_state(map, state, hash, err))
        return false;
    if (strcmp(hash, state->recorded_hash) != 0)
        sk_text_printf(variant, "%s%s=edited", variant->length ? " " : "", state->table);
    return true;
}

/* The variant of the visited tables and of all that they were made from. */
static const char *describe_lineage(sk_map *map, sk_error *err) {
    const sk_schemas *schemas = sk_schemas_builtin(err);
    bool ok = schemas != NULL;
    for (size_t i = 0; ok && i < map->tables.count; i++)
        if (map->tables.items[i]->visited)
            ok = each_input(map, map->tables.items[i], visit_lineage, err);
    sk_text variant = {0};
    for (size_t i = 0; ok && i < schemas->tables.count; i++) {
        sk_table_state *state = state_of(map, schemas->tables.items[i].name, err);
        ok = state && (!state->visited || add_variant(map, state, &variant, err));
    }
    ok = ok && sk_text_ok(&variant, err);
    const char *kept = ok ? sk_arena_strdup(&map->arena, sk_text_string(&variant)) : NULL;
    sk_text_free(&variant);
    return ok && sk_arena_ok(&map->arena, err) ? kept : NULL;
}

/* Two values of an earlier stage's flag often make the same tables on some of a study's maps. They
 * must still be two runs there, or a comparison by that flag would lack those maps. A swapped
 * file's name is left out: only its rows count. */
static uint64_t hash_flags(uint64_t hash, const sk_map *map) {
    uint64_t sum = 0; /* so that the order of the states does not matter */
    for (size_t i = 0; i < map->tables.count; i++) {
        const sk_table_state *state = map->tables.items[i];
        size_t length = strlen(state->table);
        bool swapped = strncmp(state->variant, state->table, length) == 0 &&
                       state->variant[length] == '=' && (state->swapped || !*state->inputs);
        if (state->visited && *state->variant && !swapped)
            sum += sk_hash_text(sk_hash_text(0, state->table), state->variant);
    }
    return sum ? sk_hash_integer(hash, sum) : hash;
}

/* A stage's stale table can be made again, but only its giver knows whether the user's still fits.
 */
static bool refuse_if_given_for_another(sk_map *map, sk_table_state *made, sk_table_state *input,
                                        const char *hash_then, sk_error *err) {
    char hash[SK_HASH_SIZE];
    if (!made->swapped || strcmp(input->table, "vertices") != 0)
        return true;
    if (!hash_state(map, input, hash, err))
        return false;
    if (strcmp(hash, hash_then) == 0)
        return true;
    const char *table = made->table;
    const sk_part *part = sk_part_find(sk_table_find(map->dataset, table), map->name);
    char *path = sk_arena_strdup(&map->arena, map->dataset->sources.items[part->source]);
    char *end = path ? strstr(path, ".db: ") : NULL; /* the table's name follows */
    if (end)
        end[strlen(".db")] = '\0';
    if (!end || strchr(path, '\'') || strpbrk(map->name, "'\"$`\\"))
        return sk_fail(err,
                       "table \"%s\" is stale: it was given for another level of this name. Check "
                       "it, and give it again as %s=FILE.csv",
                       table, table);
    return sk_fail(err,
                   "table \"%s\" is stale: it was given for another level of this name. To keep "
                   "it as it is, or to remove it:\n"
                   "    tablecat '%s' --map '%s' --table %s | tablecat --db '%s' %s=-\n"
                   "    sqlite3 '%s' \"DELETE FROM %s WHERE map = '%s'\"",
                   table, path, map->name, table, path, table, path, table, map->name);
}

bool sk_map_inputs(sk_map *map, const char *tables, sk_inputs *inputs, sk_error *err) {
    const char **names = sk_words_split(&map->arena, tables, ' ', NULL);
    if (!sk_arena_ok(&map->arena, err))
        return false;
    for (size_t i = 0; i < map->tables.count; i++)
        map->tables.items[i]->visited = false;
    for (; *names; names++) {
        if (!sk_map_has(map, *names))
            continue;
        sk_table_state *state = state_of(map, *names, err);
        if (!state || !each_input(map, state, refuse_if_given_for_another, err) ||
            !mark_read(map, state, err))
            return false;
        state->visited = true;
    }
    map->inputs = list_inputs(map, was_visited, err);
    inputs->variant = map->inputs ? describe_lineage(map, err) : NULL;
    if (!inputs->variant)
        return false;
    inputs->hash = hash_flags(sk_hash_text(0, map->inputs), map);
    sk_hash_format(inputs->hash, inputs->text);
    return true;
}

bool sk_map_record_run(sk_map *map, const char *run, sk_maker maker, sk_error *err) {
    sk_dataset *results = results_of(map, err);
    if (results && !map->run_writer)
        map->run_writer = sk_dataset_write(results, "provenance", map->name, NULL, err);
    if (!results || !map->run_writer)
        return false;
    for (size_t i = 0; i < map->tables.count; i++) {
        const sk_table_state *state = map->tables.items[i];
        record row = {.output = state->table, .run = run, .inputs = map->inputs};
        if (state->written && !was_replaced(state) && !put_record(map->run_writer, maker, row, err))
            return false;
    }
    return true;
}
