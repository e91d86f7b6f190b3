/* Which runs and episodes to draw, and what to call them. */
#include "draw/tables/subject.h"

#include "base/number.h"
#include "base/sort.h"
#include "stats/study.h"

#include <string.h>

/* A run with the settings in its first row of `episodes`, which are NULL if it has none. */
typedef struct {
    sk_shown_run row;
    const char **settings;
} candidate;

typedef struct {
    SK_VEC(candidate) runs;
    const char **names; /* the columns of `episodes` that are not measures */
    int count;
    sk_arena *arena;
} catalogue;

static bool find_runs(catalogue *all, const sk_subject *shown, const char *table, sk_error *err) {
    sk_reader *rows = sk_map_read(shown->map, table, "run episode", err);
    while (rows && sk_reader_next(rows)) {
        const char *run = sk_reader_text(rows, 0);
        int64_t episode = sk_reader_integer(rows, 1);
        if ((shown->asked->episode >= 0 && episode != shown->asked->episode) ||
            (all->runs.count > 0 && strcmp(all->runs.items[all->runs.count - 1].row.run, run) == 0))
            continue;
        candidate found = {.row = {sk_arena_strdup(all->arena, run), episode, "", 1}};
        if (!sk_arena_ok(all->arena, err) || !SK_PUSH(&all->runs, err, found))
            return false;
    }
    return rows != NULL;
}

static bool read_settings(catalogue *all, const sk_subject *shown, sk_error *err) {
    if (!sk_map_has(shown->map, "episodes"))
        return true;
    sk_reader *rows = sk_map_read(shown->map, "episodes", NULL, err);
    if (!rows)
        return false;
    all->count = SK_MAX(sk_reader_find(rows, "alert_pct"), 0);
    if (!SK_ARENA_NEW(all->arena, all->names, all->count))
        return sk_fail_memory(err);
    for (int i = 0; i < all->count; i++)
        all->names[i] = sk_reader_column(rows, i)->name;
    int run_column = sk_reader_find(rows, "run");
    /* Both lists are in the order of their runs. */
    for (size_t next = 0; next < all->runs.count && sk_reader_next(rows);) {
        const char *run = sk_reader_text(rows, run_column);
        while (next < all->runs.count && strcmp(all->runs.items[next].row.run, run) < 0)
            next++;
        if (next == all->runs.count || strcmp(all->runs.items[next].row.run, run) != 0)
            continue;
        candidate *found = &all->runs.items[next++];
        if (!SK_ARENA_NEW(all->arena, found->settings, all->count))
            return sk_fail_memory(err);
        for (int i = 0; i < all->count; i++) {
            char buffer[SK_NUMBER_SIZE];
            found->settings[i] =
                sk_arena_strdup(all->arena, sk_key_text(sk_reader_value(rows, i), buffer));
        }
    }
    return sk_arena_ok(all->arena, err);
}

/* A flag's name will do for its column's. */
static int find_setting(const catalogue *all, const char *name, size_t length) {
    for (int i = 0; i < all->count; i++) {
        size_t same = 0;
        while (same < length && all->names[i][same] == (name[same] == '-' ? '_' : name[same]))
            same++;
        if (same == length && !all->names[i][same])
            return i;
    }
    return -1;
}

static bool same_value(const char *have, const char *wanted, size_t length) {
    double a, b;
    return (strlen(have) == length && strncmp(have, wanted, length) == 0) ||
           (sk_number_parse(have, &a) && sk_number_scan(wanted, &b) == wanted + length && a == b);
}

/* `terms` is a comma list, of which each is SETTING=VALUE or the start of the run's name. */
static bool matches(const catalogue *all, const candidate *run, const char *terms, bool *matched,
                    sk_error *err) {
    *matched = true;
    while (terms) {
        size_t length = strcspn(terms, ","), name = strcspn(terms, "=,");
        int column = name < length ? find_setting(all, terms, name) : -1;
        if (name < length && column < 0)
            return sk_fail_usage(err, "--run: the episodes have no setting \"%.*s\"", (int)name,
                                 terms);
        if (column >= 0)
            *matched &= run->settings &&
                        same_value(run->settings[column], terms + name + 1, length - name - 1);
        else
            *matched &= strncmp(run->row.run, terms, length) == 0;
        terms = terms[length] ? terms + length + 1 : NULL;
    }
    return true;
}

static bool varies(const catalogue *all, int column) {
    const char *first = NULL;
    for (size_t i = 0; i < all->runs.count; i++) {
        const char **settings = all->runs.items[i].settings;
        if (settings && first && strcmp(first, settings[column]) != 0)
            return true;
        first = settings ? settings[column] : first;
    }
    return false;
}

static const char *setting(const catalogue *all, const candidate *run, const char *name) {
    int column = find_setting(all, name, strlen(name));
    return column >= 0 ? run->settings[column] : "";
}

/* Whether no run on other inputs has this one's variant. */
static bool is_told_by_variant(const catalogue *all, const candidate *run) {
    for (const candidate *other = all->runs.items; other < all->runs.items + all->runs.count;
         other++)
        if (other->settings &&
            strcmp(setting(all, other, "inputs"), setting(all, run, "inputs")) != 0 &&
            strcmp(setting(all, other, "variant"), setting(all, run, "variant")) == 0)
            return false;
    return true;
}

/* The strategies, the label, and whatever else tells this run from the others. */
static void describe(const catalogue *all, const candidate *run, sk_text *words) {
    static const char *const apart[] = {"run", "episode", "inputs", "search", "hide", "label"};
    if (!run->settings) {
        sk_text_printf(words, "run %.8s", run->row.run);
        return;
    }
    if (*setting(all, run, "label"))
        sk_text_printf(words, "%s: ", setting(all, run, "label"));
    sk_text_add(words, setting(all, run, "search"));
    if (strcmp(setting(all, run, "hiders"), "0") != 0)
        sk_text_printf(words, " against %s", setting(all, run, "hide"));
    for (int i = 0; i < all->count; i++) {
        bool told = false;
        for (size_t k = 0; k < SK_COUNT(apart); k++)
            told |= strcmp(all->names[i], apart[k]) == 0;
        if (!told && *run->settings[i] && varies(all, i))
            sk_text_printf(words, ", %s %s", all->names[i], run->settings[i]);
    }
    int inputs = find_setting(all, "inputs", strlen("inputs"));
    if (inputs >= 0 && varies(all, inputs) && !is_told_by_variant(all, run))
        sk_text_printf(words, ", inputs %.8s", run->settings[inputs]);
}

static int compare_words(const void *a, const void *b, void *unused) {
    (void)unused;
    return strverscmp(((const sk_shown_run *)a)->words, ((const sk_shown_run *)b)->words);
}

static bool pick_runs(const catalogue *all, const char *terms, sk_shown_runs *runs, sk_error *err) {
    for (size_t i = 0; i < all->runs.count; i++) {
        bool matched;
        if (!matches(all, &all->runs.items[i], terms, &matched, err))
            return false;
        if (!matched)
            continue;
        sk_text words = {0};
        describe(all, &all->runs.items[i], &words);
        sk_shown_run row = all->runs.items[i].row;
        if (all->runs.items[i].settings)
            (void)sk_number_parse(setting(all, &all->runs.items[i], "close"), &row.close);
        row.words = sk_arena_strdup(all->arena, sk_text_string(&words));
        bool ok =
            sk_text_ok(&words, err) && sk_arena_ok(all->arena, err) && SK_PUSH(runs, err, row);
        sk_text_free(&words);
        if (!ok)
            return false;
    }
    if (!sk_sort(runs->items, runs->count, sizeof(sk_shown_run), compare_words, NULL, err))
        return false;
    /* Games that people played have the same settings, and only their names differ. */
    const char *before = "";
    for (sk_shown_run *row = runs->items; row < runs->items + runs->count; row++) {
        const char *words = row->words;
        sk_text longer = {0};
        sk_text_printf(&longer, "%s, run %.8s", words, row->run);
        if (strcmp(words, before) == 0 ||
            (row + 1 < runs->items + runs->count && strcmp(words, row[1].words) == 0))
            row->words = sk_arena_strdup(all->arena, sk_text_string(&longer));
        sk_text_free(&longer);
        before = words;
    }
    return sk_arena_ok(all->arena, err);
}

bool sk_subject_runs(const sk_subject *shown, const char *table, sk_shown_runs *runs,
                     sk_arena *arena, sk_error *err) {
    catalogue all = {.arena = arena};
    bool ok = find_runs(&all, shown, table, err) && read_settings(&all, shown, err) &&
              pick_runs(&all, shown->asked->run, runs, err);
    SK_VEC_FREE(&all.runs);
    return ok;
}
