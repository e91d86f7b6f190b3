/* Which runs were played on another level than their map has now. A run's provenance has the hash
 * of each table that it read, and that is compared with the table as it stands. */
#include "base/hash.h"
#include "table/map.h"
#include "table/store.h"

/* What a level is made of. Beliefs are also tied to the last, whose ids they use. */
static const char *const LEVEL[] = {"vertices", "doors", "zones", "zone_points", "segments"};

enum { ENTRY_SIZE = 64 };

/* Writes "table:hash" as provenance has it, or "" for a table in which the map has no rows. */
static bool describe(const sk_map *map, const char *table, char entry[ENTRY_SIZE], sk_error *err) {
    uint64_t hash;
    char digits[SK_HASH_SIZE];
    *entry = '\0';
    if (sk_dataset_rows(map->dataset, table, map->name) == 0)
        return true;
    if (!sk_dataset_hash(map->dataset, table, map->name, &hash, err))
        return false;
    sk_hash_format(hash, digits);
    snprintf(entry, ENTRY_SIZE, "%s:%s", table, digits);
    return true;
}

/* A table that the dataset lacks altogether may just not have been loaded, and proves nothing. */
static bool differs(const sk_map *map, const char *table, const char *now, const char *inputs) {
    char start[ENTRY_SIZE];
    snprintf(start, sizeof start, "%s:", table);
    return *now ? !strstr(inputs, now)
                : sk_dataset_has(map->dataset, table) && strstr(inputs, start);
}

bool sk_map_find_old_runs(sk_map *map, const char *table, sk_run_names *runs, sk_error *err) {
    if (sk_dataset_rows(map->dataset, "vertices", map->name) == 0)
        return true;
    size_t count = SK_COUNT(LEVEL) - (strcmp(table, "beliefs") != 0), changed = 0;
    char now[SK_COUNT(LEVEL)][ENTRY_SIZE];
    sk_reader *rows =
        sk_dataset_read(map->dataset, SK_PROVENANCE, map->name, "output run inputs", err);
    bool ok = rows != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = describe(map, LEVEL[i], now[i], err);
    while (ok && sk_reader_next(rows)) {
        const char *inputs = sk_reader_text(rows, 2);
        if (strcmp(sk_reader_text(rows, 0), table) != 0 || !strstr(inputs, "vertices:"))
            continue;
        size_t i = 0;
        while (i < count && !differs(map, LEVEL[i], now[i], inputs))
            i++;
        if (i == count)
            continue;
        changed = i;
        const char *run = sk_arena_strdup(&map->arena, sk_reader_text(rows, 1));
        ok = sk_arena_ok(&map->arena, err) && SK_PUSH(runs, err, run);
    }
    sk_reader_close(rows);
    if (ok && runs->count > 0 && !map->told_old_runs)
        sk_warn(
            "map \"%s\": left out the %s of %zu run%s (%s%s) played on another level: \"%s\" has "
            "changed since; run simulate again",
            map->name, table, runs->count, runs->count > 1 ? "s" : "", runs->items[0],
            runs->count > 1 ? ", ..." : "", LEVEL[changed]);
    map->told_old_runs |= runs->count > 0;
    return ok;
}
