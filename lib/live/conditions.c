/* A study's file of conditions, and the orders in which they are played. */
#include "live/private.h"

#include "base/sort.h"
#include "table/container.h"
#include "table/words.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { LONGEST_COLUMN = 63 };

static const double longest_practice = 30; /* seconds, unless the file has a practice of its own */

/* Williams's Latin square: the first order is 0, 1, n - 1, 2, n - 2..., and each later one adds 1.
 * Over the orders every condition comes equally often at each place, and straight after each other
 * condition. For an odd number that takes the same orders backwards too. */
int sk_balanced_orders(int count) {
    return count % 2 && count > 1 ? 2 * count : count;
}

int sk_balanced_condition(int count, int order, int place) {
    if (order >= count)
        place = count - 1 - place;
    return (order + (place % 2 ? (place + 1) / 2 : count - place / 2)) % count;
}

typedef struct {
    sk_live_condition condition;
    sk_origin origin;
    bool practice;
} numbered;

static bool read_choice(const char *column, const char *text, const char *choices, int *choice,
                        sk_error *err) {
    sk_option option = {column, SK_OPTION_CHOICE, .choices = choices};
    sk_text canonical = {0};
    bool ok = sk_option_read(&option, text, &canonical, err);
    if (ok)
        sk_option_store(&option, canonical.data, choice);
    sk_text_free(&canonical);
    return ok || sk_fail(err, "%s is \"%.60s\", but must be one of %s", column, text, choices);
}

static bool read_cell(numbered *row, const char *column, const char *text, sk_error *err) {
    sk_live_condition *condition = &row->condition;
    bool *flag = strcmp(column, "own_eyes") == 0   ? &condition->own_eyes
                 : strcmp(column, "cues") == 0     ? &condition->cues
                 : strcmp(column, "practice") == 0 ? &row->practice
                                                   : NULL;
    int choice;
    if (!flag && strcmp(column, "role") != 0)
        return sk_settings_set(&condition->settings, column, text, err);
    if (!read_choice(column, text, flag ? "no,yes,0,1" : "guard,hider", &choice, err))
        return false;
    if (flag)
        *flag = choice % 2;
    else
        condition->side = choice;
    return true;
}

static bool read_row(sk_live *live, const sk_reader *rows, numbered *row, sk_error *err) {
    sk_live_condition *condition = &row->condition;
    const char *map = sk_reader_map(rows);
    *row = (numbered){{.side = SK_HIDERS, .own_eyes = true}, .origin = sk_reader_origin(rows)};
    while (condition->map < live->options.map_count &&
           strcmp(live->options.maps[condition->map], map) != 0)
        condition->map++;
    if (condition->map == live->options.map_count)
        return sk_fail(err, "the input has no map \"%s\"", map);
    sk_live_level *level = sk_live_level_at(live, (int64_t)condition->map, err);
    sk_text words = {0};
    sk_text_printf(&words, "map=%s", map);
    bool ok =
        level && sk_live_level_settings(live, level, &condition->settings, &live->study.arena, err);
    for (int i = 0; ok && i < sk_reader_column_count(rows); i++) {
        const char *text = sk_reader_text(rows, i), *name = sk_reader_column(rows, i)->name;
        char column[LONGEST_COLUMN + 1] = {0};
        for (size_t k = 0; name[k] && k < LONGEST_COLUMN; k++)
            column[k] = (char)(name[k] == ' ' ? '_' : tolower((unsigned char)name[k]));
        if (!*text || sk_words_find("note notes remarks comment", ' ', column) >= 0)
            continue;
        sk_text_printf(&words, " %s=%s", column, text);
        ok = read_cell(row, column, text, err);
    }
    /* What is no setting would not tell two conditions apart in a summary. */
    if (ok && !condition->settings.label && (condition->cues || !condition->own_eyes))
        ok = sk_settings_set(&condition->settings, "label",
                             condition->own_eyes ? "cues"
                             : condition->cues   ? "cues+all-seen"
                                                 : "all-seen",
                             err);
    condition->words = sk_arena_strdup(&live->study.arena, sk_text_string(&words));
    ok = ok && sk_text_ok(&words, err) && sk_arena_ok(&live->study.arena, err);
    sk_text_free(&words);
    return ok;
}

/* Starts it once, so that no participant meets a fault, and all of them meet the same tables. */
static bool try_out(sk_live *live, const sk_live_condition *condition, sk_error *err) {
    sk_live_game *game = sk_live_game_new(live, &live->levels[condition->map], condition->settings,
                                          0, sk_side_name(condition->side), err);
    if (game)
        sk_live_game_drop(live, game);
    return game != NULL;
}

static bool add_condition(sk_live *live, const numbered *row, sk_error *err) {
    sk_live_study *study = &live->study;
    if (row->practice && study->practice.words)
        return sk_fail(err, "this is a second practice, and a study has one");
    for (size_t i = 0; i < study->conditions.count; i++)
        if (strcmp(study->conditions.items[i].words, row->condition.words) == 0)
            return sk_fail(err, "an earlier row is the same: to repeat a condition, add a column "
                                "seed and give each repeat its own");
    if (!row->practice && study->conditions.count == SK_MOST_CONDITIONS)
        return sk_fail(err, "a study has at most %d conditions", SK_MOST_CONDITIONS);
    if (row->practice)
        study->practice = row->condition;
    return try_out(live, &row->condition, err) &&
           (row->practice || SK_PUSH(&study->conditions, err, row->condition));
}

/* The first condition, but short, and against opponents that belong to none. */
static bool make_practice(sk_live *live, sk_error *err) {
    sk_live_condition *practice = &live->study.practice;
    *practice = live->study.conditions.items[0];
    practice->settings.duration = SK_MIN(practice->settings.duration, longest_practice);
    return sk_settings_set(&practice->settings, "search", "random", err) &&
           sk_settings_set(&practice->settings, "hide", "stroll", err) &&
           try_out(live, practice, err);
}

static int compare_lines(const void *a, const void *b, void *unused) {
    (void)unused;
    return SK_COMPARE(((const numbered *)a)->origin.line, ((const numbered *)b)->origin.line);
}

static bool read_rows(sk_live *live, sk_dataset *table, sk_error *err) {
    SK_VEC(numbered) all = {0};
    sk_reader *rows = sk_dataset_read(table, "conditions", NULL, NULL, err);
    bool ok = rows != NULL;
    while (ok && sk_reader_next(rows)) {
        numbered row;
        ok = (read_row(live, rows, &row, err) ||
              sk_fail_in(err, "%s:%u", live->options.study, row.origin.line)) &&
             SK_PUSH(&all, err, row);
    }
    ok = ok && sk_sort(all.items, all.count, sizeof(numbered), compare_lines, NULL, err);
    for (size_t i = 0; ok && i < all.count; i++)
        ok = add_condition(live, &all.items[i], err) ||
             sk_fail_in(err, "%s:%u", live->options.study, all.items[i].origin.line);
    SK_VEC_FREE(&all);
    return ok;
}

bool sk_live_read_conditions(sk_live *live, sk_error *err) {
    const char *path = live->options.study;
    sk_csv_source csv = {"conditions", fopen(path, "r"), path,
                         .lone_map = live->options.map_count == 1 ? live->options.maps[0] : NULL,
                         .usual = "search hide guards duration role label"};
    if (!csv.file)
        return sk_fail(err, "cannot read %s: %s", path, strerror(errno));
    sk_dataset *table = sk_dataset_new(err);
    bool ok = table && sk_dataset_load_csv(table, &csv, err) && read_rows(live, table, err);
    fclose(csv.file);
    sk_dataset_free(table);
    if (ok && live->study.conditions.count == 0)
        return sk_fail(err,
                       "%s has no conditions: give a header of settings, such as search, and "
                       "a row for each condition",
                       path);
    return ok && (live->study.practice.words || make_practice(live, err));
}
