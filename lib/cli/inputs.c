/* A stage's inputs: containers, swapped tables and the database of --db. */
#include "cli/work.h"
#include "table/degrees.h"
#include "table/words.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    sk_work *work;
    bool everything; /* every table is passed on, so none may be skipped */
    bool has_swaps;
    bool known_maps_only;
    sk_text skipped; /* the maps left out, for messages */
} loader;

/* The length of TABLE in TABLE=FILE, or 0 if the operand is a path. */
static size_t swap_length(const char *operand) {
    size_t length = 0;
    while (isalnum((unsigned char)operand[length]) || operand[length] == '_')
        length++;
    return operand[length] == '=' ? length : 0;
}

static size_t count_swaps(const sk_arguments *arguments) {
    size_t count = 0;
    for (size_t i = 0; i < arguments->operands.count; i++)
        count += swap_length(arguments->operands.items[i]) > 0;
    return count;
}

static bool swaps_standard_input(const sk_arguments *arguments) {
    for (size_t i = 0; i < arguments->operands.count; i++) {
        const char *operand = arguments->operands.items[i];
        if (swap_length(operand) && strcmp(operand + swap_length(operand), "=-") == 0)
            return true;
    }
    return false;
}

/* Whether two names differ only in letter case, ASCII punctuation and spaces. */
static bool is_lookalike(const char *a, const char *b) {
    for (;; a++, b++) {
        while (ispunct((unsigned char)*a) || *a == ' ')
            a++;
        while (ispunct((unsigned char)*b) || *b == ' ')
            b++;
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

/* A slip of the pen earns more than the note on rows for other maps. */
static void warn_of_lookalike(const sk_dataset *dataset, const char *skipped) {
    for (size_t i = 0; i < sk_dataset_map_count(dataset); i++)
        if (is_lookalike(skipped, sk_dataset_map_name(dataset, i)))
            sk_warn("skipped the rows of map \"%s\": if they are meant for \"%s\", spell it so",
                    skipped, sk_dataset_map_name(dataset, i));
}

static bool keeps_map(void *context, const char *map) {
    loader *load = context;
    const sk_stage *stage = &load->work->stage;
    if (load->known_maps_only ? sk_dataset_has_map(stage->dataset, map)
                              : sk_stage_wants(stage, map))
        return true;
    bool mentioned = false;
    for (const char *at = load->skipped.data; at && !mentioned; at = strchr(at + 1, ' '))
        mentioned = sk_name_is_listed(at + (*at == ' '), map);
    if (!mentioned && load->known_maps_only)
        warn_of_lookalike(stage->dataset, map);
    if (!mentioned)
        sk_words_mention(&load->skipped, map);
    return false;
}

static bool keeps_table(void *context, const char *table) {
    const loader *load = context;
    const sk_stage *stage = &load->work->stage;
    if (stage->table && !load->work->database_path && !stage->save &&
        strcasecmp(stage->table, table) == 0)
        return true;
    if (load->everything || (stage->reads && sk_words_find(stage->reads, ' ', table) >= 0))
        return true;
    if (strcmp(table, "projections") == 0 && (stage->kind == SK_TOOL_VIEWER || load->has_swaps))
        return true;
    if (stage->kind == SK_TOOL_VIEWER || stage->reads_alone)
        return !stage->reads || (load->has_swaps && strcmp(table, "maps") == 0);
    const sk_schema *schema = sk_schema_find(table);
    return schema && !schema->results;
}

static bool is_chosen_map(void *stage, const char *map) {
    return sk_stage_wants(stage, map);
}

static bool is_chosen_table(void *stage, const char *table) {
    return strcasecmp(((const sk_stage *)stage)->table, table) == 0;
}

void sk_work_set_filter(sk_work *work, sk_dataset *dataset, bool by_table) {
    bool by_map = sk_arguments_given(&work->arguments, "map");
    sk_dataset_set_filter(dataset, (sk_filter){by_table ? is_chosen_table : NULL,
                                               by_map ? is_chosen_map : NULL, &work->stage});
}

/* A map that has only results, as in a database that many studies save to, gives a stage nothing.
 */
static bool has_stage_tables(const sk_dataset *dataset, const char *map) {
    for (size_t i = 0; i < sk_dataset_table_count(dataset); i++) {
        const char *table = sk_dataset_table_name(dataset, i);
        if (sk_schema_find(table) && sk_schema_is_stage_table(table) &&
            sk_dataset_rows(dataset, table, map) > 0)
            return true;
    }
    return false;
}

static bool find_maps(sk_work *work, sk_error *err) {
    const sk_dataset *dataset = work->stage.dataset;
    for (int any = 0; any < 2 && work->maps.count == 0; any++) {
        for (size_t i = 0; i < sk_dataset_map_count(dataset); i++) {
            const char *name = sk_dataset_map_name(dataset, i);
            if ((any || has_stage_tables(dataset, name)) &&
                !sk_stage_add_map(&work->stage, name, err))
                return false;
        }
    }
    return true;
}

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* What a table that names no map is called when it is the only input. */
static const char *name_lone_map(sk_work *work, const char *path, sk_error *err) {
    const char *chosen = sk_arguments_value(&work->arguments, "map", 0);
    char *name =
        sk_arena_strdup(&work->arena, sk_work_utf8(work, chosen ? chosen : base_name(path)));
    char *dot = name && !chosen ? strrchr(name, '.') : NULL;
    if (dot && dot > name)
        *dot = '\0';
    return sk_arena_ok(&work->arena, err) ? name : NULL;
}

static bool load_swap_file(loader *load, const char *table, const char *path, sk_error *err) {
    sk_dataset *dataset = load->work->stage.dataset;
    bool is_piped = strcmp(path, "-") == 0;
    sk_csv_source csv = {.table = table,
                         .log = load->work->stage.log,
                         .name = is_piped ? "standard input" : path,
                         .lone_map = name_lone_map(load->work, path, err)};
    if (!csv.lone_map)
        return false;
    csv.file = is_piped ? stdin : fopen(path, "re");
    if (!csv.file)
        return sk_fail(err, "cannot open %s: %s", path, strerror(errno));
    bool ok = sk_dataset_load_csv(dataset, &csv, err);
    if (!is_piped)
        fclose(csv.file);
    return ok;
}

static bool check_swap(const loader *load, const char *table, const char *path, sk_error *err) {
    const sk_work *work = load->work;
    sk_text lacking = {0}, present = {0};
    for (size_t i = 0; i < work->maps.count; i++) {
        const char *map = work->maps.items[i]->name;
        sk_words_mention(sk_dataset_rows(work->stage.dataset, table, map) ? &present : &lacking,
                         map);
    }
    if (load->skipped.length)
        sk_text_printf(&present, "%s%s", present.length ? ", " : "", load->skipped.data);
    bool ok = work->maps.count > 0 && lacking.length == 0;
    if (!ok && present.length == 0)
        sk_fail(err, "%s has a header but no rows", path);
    else if (!ok)
        sk_fail(err,
                "%s has no rows for map %s; its maps are %s: correct its map column, or choose "
                "maps with --map",
                path,
                lacking.length ? lacking.data : sk_arguments_value(&work->arguments, "map", 0),
                present.data);
    sk_text_free(&lacking);
    sk_text_free(&present);
    return ok;
}

/* Where several files give one map's rows, provenance keeps the first record. */
static bool record_swap(sk_work *work, const char *table, const char *path, sk_error *err) {
    const sk_dataset *dataset = work->stage.dataset;
    for (size_t i = 0; i < sk_dataset_map_count(dataset); i++) {
        const char *map = sk_dataset_map_name(dataset, i);
        if (sk_schema_is_stage_table(table) && sk_dataset_rows(dataset, table, map) > 0 &&
            !sk_work_record_swap(work, map, table, base_name(path), err))
            return false;
    }
    return true;
}

static bool is_swap_of(const char *operand, const char *table) {
    return swap_length(operand) == strlen(table) && strncasecmp(operand, table, strlen(table)) == 0;
}

/* Loads every file given for the table of operand `first`. */
static bool swap_table(loader *load, size_t first, const char *table, sk_error *err) {
    sk_work *work = load->work;
    const sk_schema *schema = sk_schema_find(table);
    if (!schema)
        sk_warn("no tool reads a table \"%s\", so it only passes through", table);
    load->known_maps_only = work->maps.count > 0;
    sk_text_clear(&load->skipped);
    if (!sk_dataset_drop_table(work->stage.dataset, table, err))
        return false;
    const char *path = "";
    for (size_t i = first; i < work->arguments.operands.count; i++) {
        const char *operand = work->arguments.operands.items[i];
        if (!is_swap_of(operand, table))
            continue;
        path = operand + strlen(table) + 1;
        if (!*path)
            return sk_fail_usage(err, "%s names no file: write %sFILE.csv", operand, operand);
        if (!load_swap_file(load, table, path, err) ||
            !record_swap(work, schema ? schema->name : table, path, err))
            return false;
    }
    if (!find_maps(work, err) || !check_swap(load, table, path, err))
        return false;
    if (load->skipped.length && !sk_arguments_given(&work->arguments, "map"))
        sk_note("%s: did not use the rows for %s: the input has no such map", path,
                load->skipped.data);
    return true;
}

static bool load_swaps(loader *load, sk_error *err) {
    sk_work *work = load->work;
    const char **operands = work->arguments.operands.items;
    for (size_t i = 0; i < work->arguments.operands.count; i++) {
        if (!swap_length(operands[i]))
            continue;
        char *table = sk_arena_strdup(&work->arena, operands[i]);
        if (!sk_arena_ok(&work->arena, err))
            return false;
        table[swap_length(table)] = '\0';
        bool done = false;
        for (size_t j = 0; j < i; j++)
            done |= is_swap_of(operands[j], table);
        if (!done && !swap_table(load, i, table, err))
            return false;
    }
    return true;
}

/* With no FILE, standard input is read; but --db or a swapped table may be the whole input. */
static bool wants_standard_input(const loader *load) {
    const sk_work *work = load->work;
    if (work->arguments.operands.count > count_swaps(&work->arguments) ||
        swaps_standard_input(&work->arguments))
        return false;
    return (!work->database_path && !load->has_swaps) || sk_stream_is_piped();
}

bool sk_work_waits_on_terminal(const sk_work *work) {
    const sk_stage *stage = &work->stage;
    if (stage->no_input || work->arguments.operands.count > 0 || !isatty(STDIN_FILENO))
        return false;
    return stage->kind == SK_TOOL_SOURCE ? work->tool->operands != NULL : !work->database_path;
}

static bool load_files(loader *load, sk_error *err) {
    sk_work *work = load->work;
    bool has_standard_input = wants_standard_input(load);
    work->has_news = has_standard_input || work->arguments.operands.count > 0;
    if (has_standard_input && !sk_dataset_load(work->stage.dataset, "-", err))
        return false;
    for (size_t i = 0; i < work->arguments.operands.count; i++) {
        const char *path = work->arguments.operands.items[i];
        if (swap_length(path) || (has_standard_input && strcmp(path, "-") == 0))
            continue;
        has_standard_input |= strcmp(path, "-") == 0;
        if (!sk_dataset_load(work->stage.dataset, path, err))
            return false;
    }
    return true;
}

static bool load_database(loader *load, sk_error *err) {
    const sk_work *work = load->work;
    const char *path = work->database_path;
    if (!path)
        return true;
    if (!work->has_news && access(path, F_OK) != 0)
        return sk_fail(err, "cannot open %s: %s; make it with map2poly --db, or pipe a dataset in",
                       path, strerror(errno));
    load->everything = false;
    return sk_dataset_load_home(work->stage.dataset, path, err);
}

bool sk_work_load(sk_work *work, sk_error *err) {
    sk_stage *stage = &work->stage;
    loader load = {.work = work, .has_swaps = count_swaps(&work->arguments) > 0};
    load.everything = stage->kind == SK_TOOL_STAGE && !stage->reads_alone && !stage->save &&
                      (work->database_path || !stage->table);
    sk_dataset_set_filter(stage->dataset, (sk_filter){keeps_table, keeps_map, &load});
    bool ok =
        load_files(&load, err) && load_database(&load, err) && find_maps(work, err) &&
        ((load.has_swaps && !load.skipped.length && !work->maps.count) ||
         sk_work_check_maps(work, &load.skipped, err)) &&
        load_swaps(&load, err) && sk_work_check_maps(work, &load.skipped, err) &&
        sk_dataset_project(stage->dataset, err) &&
        (!work->database_path || sk_dataset_supersede(stage->dataset, work->database_path, err)) &&
        sk_dataset_settle(stage->dataset, err);
    sk_work_set_filter(work, stage->dataset, false);
    sk_text_free(&load.skipped);
    return ok;
}

static bool is_no_result(void *context, const char *table) {
    (void)context;
    return sk_schema_find(table) && !sk_schema_find(table)->results;
}

static bool is_made_map(void *dataset, const char *map) {
    return sk_dataset_has_map(dataset, map);
}

bool sk_work_load_home(sk_work *work, sk_error *err) {
    sk_dataset *dataset = work->stage.dataset;
    sk_dataset_set_filter(dataset, (sk_filter){is_no_result, is_made_map, dataset});
    return sk_dataset_load_home(dataset, work->database_path, err) &&
           sk_dataset_supersede(dataset, work->database_path, err);
}

void sk_work_tell_unread(const sk_work *work) {
    const sk_stage *stage = &work->stage;
    bool passed_on =
        stage->kind == SK_TOOL_STAGE && !stage->save && (work->database_path || !stage->table);
    for (size_t i = 0; stage->kind != SK_TOOL_SOURCE && i < work->arguments.operands.count; i++) {
        const char *operand = work->arguments.operands.items[i];
        char table[64];
        snprintf(table, sizeof table, "%.*s", (int)swap_length(operand), operand);
        if (!sk_schema_find(table) || sk_dataset_was_read(stage->dataset, table) ||
            (stage->table && strcasecmp(stage->table, table) == 0) || work->tool->only_copies)
            continue;
        (passed_on ? sk_note : sk_warn)("did not use %s%s", operand,
                                        passed_on ? ", and only passes it on" : "");
    }
}
