/* Columns that a user gave and no tool reads, and what each was probably meant to be. */
#include "base/report.h"
#include "table/intake.h"
#include "table/words.h"

/* Other names for a column. The first row that fits the table counts. A meaning with spaces is no
 * column but advice, for the tables listed. */
static const struct {
    const char *names, *meaning, *tables;
} MEANINGS[] = {
    {"facing angle direction dir yaw rotation rot bearing orientation theta look", "heading", NULL},
    {"pause delay dwell duration stay stop wait_time seconds time", "wait", NULL},
    {"id agent person player name track track_id entity user subject", "npc", NULL},
    {"id agent npc route patrol", "guard", NULL},
    {"id agent player", "hider", NULL},
    {"id guard hider", "agent", NULL},
    {"order step index waypoint", "seq", NULL},
    {"side role type kind", "team", NULL},
    {"type class", "kind", NULL},
    {"label title", "name", NULL},
    {"lock item", "key", NULL},
    {"light", "visibility", NULL},
    {"noise", "loudness", NULL},
    {"range view_distance distance", "sight", NULL},
    {"view_angle field_of_view angle", "fov", NULL},
    {"velocity", "speed", NULL},
    {"speed run_speed velocity turn sight range fov hearing",
     "give an agent's own figures as bodies=FILE.csv", "patrols starts goals stops"},
    {"view_angle fov field_of_view", "give --fov", "points pairs"},
    {"sight range radius view_distance", "give --sight", "points pairs"},
    {"speed velocity", "give --speed", "tracks observations"},
};

static bool lists(const char *names, const char *header) {
    return sk_header_rank(names, header, strlen(header)) >= 0;
}

/* Whether one starts with the other, or they differ in one place: a slip, or a unit added. */
static bool is_near(const char *given, const char *column) {
    size_t a = strlen(given), b = strlen(column), same = 0;
    while (same < a && same < b && strncasecmp(given + same, column + same, 1) == 0)
        same++;
    if (a < 3 || b < 3 || same == a || same == b)
        return a >= 3 && b >= 3;
    while (a > same && b > same && strncasecmp(given + a - 1, column + b - 1, 1) == 0)
        a--, b--;
    return (a - same <= 1 && b - same <= 1) ||
           (a - same == 2 && b == a && given[same] == column[same + 1] &&
            given[same + 1] == column[same]);
}

/* A column that is filled already cannot be what was meant, unless it may only be counting rows. */
static const char *find_meaning(const sk_schema *schema, const bool *filled, const char *given) {
    for (size_t i = 0; i < SK_COUNT(MEANINGS); i++) {
        int column = sk_schema_column(schema, MEANINGS[i].meaning);
        if ((MEANINGS[i].tables ? sk_words_find(MEANINGS[i].tables, ' ', schema->name) >= 0
                                : column >= 0 && !filled[column]) &&
            lists(MEANINGS[i].names, given))
            return MEANINGS[i].meaning;
    }
    for (int i = 0; i < schema->column_count; i++)
        if (!filled[i] && is_near(given, schema->columns[i].name))
            return schema->columns[i].name;
    return schema->counter >= 0 && lists("id", given) ? schema->columns[schema->counter].name
                                                      : NULL;
}

static void tell(sk_table *table, const bool *filled, const char *used) {
    sk_text others = {0};
    for (int i = table->schema->column_count; i < (int)table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        if (!filled[i] || lists(used, name))
            continue;
        table->told = true;
        const char *meaning = find_meaning(table->schema, filled, name);
        if (!meaning)
            sk_words_mention(&others, name);
        else
            sk_warn(strchr(meaning, ' ') ? "%s: column \"%s\" is not used: %s"
                                         : "%s: column \"%s\" is not used: if it means \"%s\", "
                                           "rename it",
                    table->name, name, meaning);
    }
    if (others.length)
        sk_note("%s: these columns are not used: %s", table->name, others.data);
    sk_text_free(&others);
}

bool sk_tell_unused(sk_dataset *dataset, const char *name, const char *map, const char *used,
                    sk_error *err) {
    sk_table *table = sk_table_find(dataset, name);
    sk_part *part = sk_part_find(table, map);
    if (!part || !table->schema->name || table->told || part->checked ||
        part->width <= table->schema->column_count || (used && strcmp(used, "*") == 0))
        return true;
    part->checked = true;
    sk_reader *rows = sk_dataset_read(dataset, name, map, "*", err);
    if (!rows)
        return false;
    bool filled[SK_COLUMN_LIMIT] = {false};
    while (sk_reader_next(rows))
        for (int i = 0; i < sk_reader_column_count(rows); i++)
            filled[i] |= i != table->schema->counter && !sk_reader_is_empty(rows, i) &&
                         sk_value_compare(sk_reader_value(rows, i),
                                          sk_reader_column(rows, i)->fallback) != 0;
    sk_reader_close(rows);
    tell(table, filled, used ? used : "");
    return true;
}
