#include "table/intake.h"

#include "base/hash.h"
#include "table/degrees.h"
#include "table/words.h"

#include <ctype.h>

enum { FIELD_UNKNOWN = -1, FIELD_MAP = -2, FIELD_INDEX = -3, FIELD_UNNAMED = -4 };

static const sk_column map_column = {.name = "map", .required = true, .fallback = {NULL, NAN}};

static bool is_filler(char character) {
    return character && strchr(" \t_-.\"'#", character);
}

bool sk_header_matches(const char *header, size_t length, const char *column) {
    for (const char *end = header + length;; header++, column++) {
        for (;;) {
            if (header < end && is_filler(*header))
                header++;
            else if (end - header >= 2 && memcmp(header, "\xC2\xA0", 2) == 0) /* no-break space */
                header += 2;
            else
                break;
        }
        while (*column == '_')
            column++;
        if (header == end || !*column)
            return header == end && !*column;
        if (tolower((unsigned char)*header) != *column)
            return false;
    }
}

int sk_header_rank(const char *list, const char *text, size_t length) {
    for (int rank = 0; *list; rank++) {
        char name[32];
        size_t size = strcspn(list, " ");
        snprintf(name, sizeof name, "%.*s", (int)size, list);
        if (sk_header_matches(text, length, name))
            return rank;
        list += size + (list[size] == ' ');
    }
    return -1;
}

/* Gives `place` to the field that names the column. An exact name beats loose ones, but for those
 * that differ only in letter case, which a database could not hold beside it. */
static bool find_field(sk_intake *intake, const char *const *names, const char *column, int place,
                       int *found, sk_error *err) {
    *found = -1;
    for (int loose = 0; loose < 2 && *found < 0; loose++) {
        for (int i = 0; i < intake->field_count; i++) {
            if (intake->places[i] != FIELD_UNKNOWN ||
                !(loose ? sk_header_matches(names[i], strlen(names[i]), column)
                        : strcasecmp(names[i], column) == 0))
                continue;
            if (*found >= 0)
                return sk_fail(err, "two columns mean %s (\"%s\" and \"%s\"): rename or remove one",
                               column, names[*found], names[i]);
            *found = i;
            intake->places[i] = place;
        }
    }
    for (int i = 0; *found < 0 && intake->needs_map && i < intake->field_count; i++) {
        const char *meant = sk_degrees_column(names[i], strlen(names[i]));
        if (meant && strcmp(meant, column) == 0) {
            *found = i;
            intake->places[i] = place;
            intake->in_degrees = true;
        }
    }
    return true;
}

static bool fail_missing(const sk_intake *intake, const char *const *names, const char *column,
                         sk_error *err) {
    const sk_schema *schema = intake->table->schema;
    sk_text needed = {0}, present = {0};
    for (int i = 0; i < schema->column_count; i++)
        if (schema->columns[i].required && sk_value_is_empty(schema->columns[i].fallback) &&
            i != schema->counter)
            sk_words_mention(&needed, schema->columns[i].name);
    for (int i = 0; i < intake->field_count; i++)
        sk_words_mention(&present, names[i]);
    sk_fail(err, "no column \"%s\": table \"%s\" needs a header with %s, and this one has %s",
            column, schema->name, sk_text_string(&needed), sk_text_string(&present));
    sk_text_free(&needed);
    sk_text_free(&present);
    return false;
}

static bool find_known_columns(sk_intake *intake, const char *const *names, sk_error *err) {
    const sk_schema *schema = intake->table->schema;
    for (int i = 0; i < schema->column_count; i++) {
        const sk_column *column = &schema->columns[i];
        int field;
        if (!find_field(intake, names, column->name, i, &field, err))
            return false;
        intake->table->may_use_later |= field >= 0 && column->later;
        if (field < 0 && i == schema->counter)
            intake->counting = true;
        else if (field < 0 && column->required && sk_value_is_empty(column->fallback))
            return fail_missing(intake, names, column->name, err);
    }
    return find_field(intake, names, "map", FIELD_MAP, &intake->map_field, err);
}

static bool add_unknown_column(sk_intake *intake, int field, const char *name, sk_error *err) {
    sk_table *table = intake->table;
    int place = sk_table_column(table, name);
    for (int i = 0; place >= 0 && i < field; i++)
        if (intake->places[i] == place)
            return sk_fail(err, "two columns are named \"%s\": rename or remove one", name);
    if (place < 0) {
        if (table->columns.count >= SK_COLUMN_LIMIT)
            return sk_fail(err, "there are more than %d columns", SK_COLUMN_LIMIT);
        place = (int)table->columns.count;
        sk_column column = {.name = sk_arena_strdup(&intake->dataset->arena, name),
                            .fallback = SK_EMPTY};
        if (!sk_arena_ok(&intake->dataset->arena, err) || !SK_PUSH(&table->columns, err, column))
            return false;
    }
    intake->places[field] = place;
    if (intake->width <= place)
        intake->width = place + 1;
    return true;
}

static bool add_unknown_columns(sk_intake *intake, const char *const *names, sk_error *err) {
    for (int i = 0; i < intake->field_count; i++) {
        if (intake->places[i] != FIELD_UNKNOWN)
            continue;
        /* pandas and R write row labels under no name, and pandas reads that as "Unnamed: 0". */
        if ((i == 0 && !*names[i]) ||
            (intake->numerals && strncmp(names[i], "Unnamed: 0", 10) == 0))
            intake->places[i] = FIELD_INDEX;
        else if (!*names[i])
            intake->places[i] = FIELD_UNNAMED;
        else if (!add_unknown_column(intake, i, names[i], err))
            return false;
    }
    return true;
}

/* Decides where rows go when no column names their map. */
static bool choose_lone_map(sk_intake *intake, bool is_new, sk_error *err) {
    const sk_dataset *dataset = intake->dataset;
    sk_table *table = intake->table;
    bool mapless = intake->map_field < 0 && !table->schema->name && !intake->needs_map;
    if (!is_new && mapless != table->mapless)
        return sk_fail(err, "table \"%s\" has a map column in one input but not in another",
                       table->name);
    table->mapless = mapless;
    if (mapless)
        intake->lone_map = "";
    else if (dataset->maps.count > 0)
        intake->lone_map = dataset->maps.count == 1 ? dataset->maps.items[0] : NULL;
    if (intake->map_field >= 0 || intake->lone_map)
        return true;
    if (dataset->maps.count == 0)
        return sk_fail(err, "no column \"map\": add one, with the name of the map");
    sk_text maps = {0};
    for (size_t i = 0; i < dataset->maps.count; i++)
        sk_words_mention(&maps, dataset->maps.items[i]);
    sk_fail(err, "no column \"map\", and there are %zu maps (%s): add one, or choose with --map",
            dataset->maps.count, sk_text_string(&maps));
    sk_text_free(&maps);
    return false;
}

bool sk_intake_open(sk_intake *intake, const char *name, const char *const *names, int count,
                    sk_error *err) {
    if (count > SK_COLUMN_LIMIT)
        return sk_fail(err, "there are more than %d columns", SK_COLUMN_LIMIT);
    sk_table *table = intake->table = sk_table_add(intake->dataset, name, err);
    SK_ARENA_NEW(&intake->arena, intake->places, count);
    SK_ARENA_NEW(&intake->arena, intake->digits, count);
    if (!table || !sk_arena_ok(&intake->arena, err))
        return false;
    bool is_new = table->parts.count == 0;
    intake->field_count = count;
    intake->width = table->schema->column_count;
    for (int i = 0; i < count; i++)
        intake->places[i] = FIELD_UNKNOWN;
    if (!find_known_columns(intake, names, err) || !add_unknown_columns(intake, names, err) ||
        (!intake->part && !choose_lone_map(intake, is_new, err)))
        return false;
    if (table->mapless && intake->width == 0)
        return sk_fail(err, "the header names no column");
    SK_ARENA_NEW(&intake->arena, intake->defaults, intake->width);
    SK_ARENA_NEW(&intake->arena, intake->cells, intake->width);
    if (!sk_arena_ok(&intake->arena, err))
        return false;
    for (int i = 0; i < intake->width; i++)
        intake->defaults[i] = table->columns.items[i].fallback;
    return true;
}

static bool check_choice(const sk_column *column, sk_value *cell, char *lowered, sk_error *err) {
    if (sk_words_find(column->choices, ',', cell->text) >= 0)
        return true;
    const char *given = cell->text;
    if (given != lowered && strlen(given) < SK_NUMBER_SIZE) {
        size_t i = 0;
        do
            lowered[i] = (char)tolower((unsigned char)given[i]);
        while (given[i++]);
        cell->text = lowered;
    }
    return sk_words_find(column->choices, ',', cell->text) >= 0 ||
           sk_fail(err, "%s is \"%.80s\", not one of %s", column->name, given, column->choices);
}

static bool check_number(const sk_column *column, double number, sk_error *err) {
    const char *wanted = NULL;
    if (isinf(number))
        wanted = "a finite number";
    else if (column->type == SK_TYPE_BOOLEAN && number != 0 && number != 1)
        wanted = "0 or 1";
    else if (column->type == SK_TYPE_INTEGER && fabs(number) > SK_INTEGER_LIMIT)
        wanted = "a whole number smaller than 2^53";
    else if (column->type == SK_TYPE_INTEGER && number != (double)(int64_t)number)
        wanted = "a whole number";
    if (!wanted)
        return true;
    char digits[SK_NUMBER_SIZE];
    sk_number_format(number, digits);
    return sk_fail(err, "%s is %s, not %s", column->name, digits, wanted);
}

static bool convert(sk_intake *intake, const sk_column *column, sk_value *cell, char *digits,
                    uint32_t line, sk_error *err) {
    if (cell->text && column->type != SK_TYPE_TEXT) {
        if (!sk_numerals_read(intake->numerals, column, cell->text, line, &cell->number, err))
            return false;
        cell->text = NULL;
    }
    if (sk_value_is_empty(*cell)) {
        if (column->required)
            *cell = column->fallback;
        return !column->required || !sk_value_is_empty(*cell) ||
               sk_fail(err, "%s is empty: fill it in, or remove the row", column->name);
    }
    if (column->type != SK_TYPE_TEXT)
        return check_number(column, cell->number, err);
    if (!cell->text) {
        sk_number_format(cell->number, digits);
        *cell = (sk_value){digits, NAN};
    } else if (intake->numerals && !column->definition && column != &map_column) {
        cell->text = sk_numerals_respell(intake->numerals, cell->text, digits);
    }
    return !column->choices || check_choice(column, cell, digits, err);
}

/* Points the intake at the map's part, or at none if its rows are to be left out. */
static bool choose_part(sk_intake *intake, const char *map, sk_error *err) {
    sk_dataset *dataset = intake->dataset;
    sk_table *table = intake->table;
    if (intake->part ? strcmp(intake->part->map, map) == 0
                     : intake->skipped.length && strcmp(intake->skipped.data, map) == 0)
        return true;
    sk_part *part = sk_part_find(table, map);
    bool taken = part && !table->accumulates && part->input != dataset->input;
    intake->part = NULL;
    if ((!table->mapless && !sk_dataset_wants_map(dataset, map)) ||
        (taken && dataset->loading_home)) {
        sk_text_clear(&intake->skipped);
        sk_text_add(&intake->skipped, map);
        return sk_text_ok(&intake->skipped, err);
    }
    if (taken && part->rival && part->rival->input == dataset->input) {
        intake->part = part->rival;
    } else if (part && !taken) {
        intake->part = part;
    } else {
        intake->part = taken ? sk_part_new(dataset, table, part->map, err)
                             : sk_part_add(dataset, table, map, err);
        if (!intake->part)
            return false;
        intake->part->input = dataset->input;
        intake->part->source = intake->source;
        intake->part->stored = dataset->loading_home;
        if (taken) {
            intake->part->rival = part->rival;
            part->rival = intake->part;
        }
    }
    return true;
}

static sk_row_counter *find_tally(sk_row_counter *tallies, size_t capacity, uint64_t group) {
    size_t slot = (group >> 1) & (capacity - 1);
    while (tallies[slot].group && tallies[slot].group != group)
        slot = (slot + 1) & (capacity - 1);
    return &tallies[slot];
}

static bool grow_tallies(sk_intake *intake, sk_error *err) {
    size_t capacity = intake->tally_capacity ? 2 * intake->tally_capacity : 4;
    sk_row_counter *tallies;
    if (!SK_NEW(tallies, capacity, err))
        return false;
    for (size_t i = 0; i < intake->tally_capacity; i++)
        if (intake->tallies[i].group)
            *find_tally(tallies, capacity, intake->tallies[i].group) = intake->tallies[i];
    free(intake->tallies);
    intake->tallies = tallies;
    intake->tally_capacity = capacity;
    return true;
}

/* Numbers the row among those that share the rest of its key. */
static bool count_row(sk_intake *intake, sk_error *err) {
    const sk_schema *schema = intake->table->schema;
    uint64_t group = sk_hash_integer(0, intake->part->serial);
    for (int i = 0; i < schema->key_count - 1; i++) {
        sk_value cell = intake->cells[schema->key[i]];
        group = cell.text ? sk_hash_text(group, cell.text) : sk_hash_number(group, cell.number);
    }
    group |= 1;
    if (2 * intake->tally_count >= intake->tally_capacity && !grow_tallies(intake, err))
        return false;
    sk_row_counter *tally = find_tally(intake->tallies, intake->tally_capacity, group);
    intake->tally_count += !tally->group;
    tally->group = group;
    intake->cells[schema->counter] = (sk_value){NULL, tally->next++};
    return true;
}

bool sk_intake_row(sk_intake *intake, const sk_value *fields, uint32_t line, sk_error *err) {
    if (intake->map_field >= 0) {
        sk_value map = fields[intake->map_field];
        if (!convert(intake, &map_column, &map, intake->digits[intake->map_field], line, err) ||
            !choose_part(intake, map.text, err))
            return false;
    } else if (!intake->part && !choose_part(intake, intake->lone_map, err)) {
        return false;
    }
    if (!intake->part)
        return true;
    intake->part->plain = intake->numerals;
    intake->part->in_degrees = intake->in_degrees;
    memcpy(intake->cells, intake->defaults, (size_t)intake->width * sizeof *intake->cells);
    for (int i = 0; i < intake->field_count; i++) {
        int place = intake->places[i];
        if (place == FIELD_UNNAMED && !sk_value_is_empty(fields[i]))
            return sk_fail(err, "column %d has a value but no name: name it in the header", i + 1);
        if (place < 0)
            continue;
        intake->cells[place] = fields[i];
        if (!convert(intake, &intake->table->columns.items[place], &intake->cells[place],
                     intake->digits[i], line, err))
            return false;
    }
    sk_row_head head = {.source = intake->source, .line = line};
    return (!intake->counting || count_row(intake, err)) &&
           sk_part_append(intake->dataset, intake->part, head, intake->cells, intake->width, err);
}

void sk_intake_close(sk_intake *intake) {
    free(intake->tallies);
    sk_text_free(&intake->skipped);
    sk_arena_free(&intake->arena);
    *intake = (sk_intake){0};
}
