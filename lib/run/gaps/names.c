/* The NPCs that a table names, in order, and which of them a row means. */
#include "run/gaps/private.h"

#include "base/number.h"

#include <string.h>
#include <utf8proc.h>

/* An accent may be one character with its letter, or follow it. The caller frees the key. */
static char *key_of(const char *name, sk_error *err) {
    const char *at = name;
    while (*at && (unsigned char)*at < 0x80)
        at++;
    char *key = *at ? (char *)utf8proc_NFC((const utf8proc_uint8_t *)name) : NULL;
    return key ? key : sk_strdup(name, err);
}

/* As strcmp, but shorter numbers first, so that NPC 2 comes before NPC 10. */
static int compare_names(const void *first, const void *second, void *context) {
    const char *a = ((const sk_npc *)first)->key, *b = ((const sk_npc *)second)->key;
    (void)context;
    return strverscmp(a, b);
}

static int compare_to_key(const void *key, const void *one) {
    return strverscmp(key, ((const sk_npc *)one)->key);
}

bool sk_npcs_find(const sk_npcs *list, const char *name, sk_npc **one, sk_error *err) {
    char *key = key_of(name, err);
    bool ok = key != NULL, named = list->count > 0 && list->items[0].key;
    *one =
        ok && named ? bsearch(key, list->items, list->count, sizeof(sk_npc), compare_to_key) : NULL;
    free(key);
    return ok;
}

bool sk_names_number_rows(const sk_gap_job *work, const char *table) {
    sk_error unused;
    sk_reader *rows = sk_dataset_read(work->map->dataset, table, work->map->name, "npc", &unused);
    bool rising = rows && sk_reader_rows(rows) > 2;
    for (int64_t id = 0, last = 0, row = 0; rising && sk_reader_next(rows); last = id, row++)
        rising = sk_integer_parse(sk_reader_text(rows, 0), &id) &&
                 (row == 0 || (id > last && id - 1 == last));
    if (rows)
        sk_reader_close(rows);
    return rising;
}

static bool merge_names(sk_npcs *list, sk_error *err) {
    if (!sk_sort(list->items, list->count, sizeof(sk_npc), compare_names, NULL, err))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept && strcmp(list->items[kept - 1].key, list->items[i].key) == 0)
            sk_npc_free(&list->items[i]);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return true;
}

/* As strcasecmp, and blind to spaces and stops at the end. */
static int compare_loosely(const void *first, const void *second, void *context) {
    const char *names[2] = {*(const char *const *)first, *(const char *const *)second};
    size_t lengths[2];
    (void)context;
    for (int i = 0; i < 2; i++) {
        lengths[i] = strlen(names[i]);
        while (lengths[i] > 0 && strchr(" .", names[i][lengths[i] - 1]))
            lengths[i]--;
    }
    int order = strncasecmp(names[0], names[1], SK_MIN(lengths[0], lengths[1]));
    return order ? order : SK_COMPARE(lengths[0], lengths[1]);
}

/* A slip in one row's name would quietly split an NPC in two. */
static bool warn_of_like_names(const sk_npcs *list, const char *table, sk_error *err) {
    const char **names;
    if (!SK_NEW(names, list->count, err))
        return false;
    for (size_t i = 0; i < list->count; i++)
        names[i] = list->items[i].name;
    bool ok = sk_sort(names, list->count, sizeof *names, compare_loosely, NULL, err);
    for (size_t i = 1; ok && i < list->count; i++) {
        if (compare_loosely(&names[i - 1], &names[i], NULL) == 0) {
            sk_warn("%s: \"%s\" and \"%s\" count as two NPCs; if they are one, spell them alike",
                    table, names[i - 1], names[i]);
            break;
        }
    }
    free(names);
    return ok;
}

bool sk_npcs_add(sk_npcs *list, const char *name, sk_error *err) {
    if (!SK_PUSH(list, err, (sk_npc){.path = {.speed = NAN, .period = NAN}}))
        return false;
    sk_npc *one = &list->items[list->count - 1];
    return (one->name = sk_strdup(name, err)) && (one->key = key_of(name, err));
}

bool sk_npcs_read_names(sk_gap_job *work, const char *table, sk_npcs *list, sk_error *err) {
    sk_reader *rows = sk_map_read(work->map, table, "npc", err);
    for (size_t merged = 0; rows && sk_reader_next(rows);) {
        if (!sk_npcs_add(list, sk_reader_text(rows, 0), err))
            return false;
        if (list->count > 2 * merged + 1024) {
            if (!merge_names(list, err))
                return false;
            merged = list->count;
        }
    }
    return rows && merge_names(list, err) && warn_of_like_names(list, table, err);
}
