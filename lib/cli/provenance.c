/* The flags that made each table, for the maps' provenance. */
#include "cli/work.h"

#include <string.h>

static bool record(sk_map *map, size_t combination, sk_error *err) {
    const sk_work *work = sk_work_of(map->stage);
    sk_text flags = {0}, variant = {0};
    sk_arguments_describe(&work->arguments, combination, &flags, &variant);
    sk_maker maker = {work->tool->name, sk_text_string(&flags), sk_text_string(&variant)};
    bool ok = sk_text_ok(&flags, err) && sk_text_ok(&variant, err) &&
              sk_map_record_tables(map, maker, err);
    sk_text_free(&flags);
    sk_text_free(&variant);
    return ok;
}

bool sk_stage_record_map(sk_map *map, size_t combination, const char *flag, const char *value,
                         sk_error *err) {
    sk_slot *slot = sk_work_of(map->stage)->arguments.slots.items;
    while (strcmp(slot->option.name, flag) != 0)
        slot++;
    sk_slot given = *slot;
    slot->values.items = &value;
    slot->values.count = 1;
    map->recorded = record(map, combination, err);
    *slot = given;
    return map->recorded;
}

bool sk_work_record_tables(sk_work *work, sk_error *err) {
    for (size_t i = 0; i < work->maps.count; i++) {
        work->has_news |= work->maps.items[i]->replaced;
        if (!work->maps.items[i]->recorded && !record(work->maps.items[i], 0, err))
            return false;
    }
    return true;
}

bool sk_work_record_swap(sk_work *work, const char *map, const char *table, const char *file,
                         sk_error *err) {
    sk_text swap = {0};
    sk_text_printf(&swap, "%s=", table);
    sk_variant_add_value(&swap, file);
    bool ok = sk_text_ok(&swap, err) && sk_dataset_record_swap(work->stage.dataset, map, table,
                                                               work->tool->name, swap.data, err);
    sk_text_free(&swap);
    return ok;
}
