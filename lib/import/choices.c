/* The names that a drawing offers. */
#include "import/choose.h"

#include "base/sort.h"
#include "table/field.h"

#include <string.h>

const char *sk_label_kind_name(sk_label_kind kind) {
    static const char *const names[] = {"",      "layer", "group", "value",
                                        "class", "name",  "tile",  "property"};
    return names[kind];
}

static int compare_names(const void *first, const void *second, void *context) {
    (void)context;
    const sk_named_part *a = first;
    const sk_named_part *b = second;
    return a->kind != b->kind ? SK_COMPARE(a->kind, b->kind) : strcmp(a->name, b->name);
}

static int compare_places(const void *first, const void *second, void *context) {
    (void)context;
    const sk_named_part *a = first;
    const sk_named_part *b = second;
    return a->kind != b->kind ? SK_COMPARE(a->kind, b->kind) : SK_COMPARE(a->label, b->label);
}

static void count_contents(const sk_drawing *drawing, sk_named_part *by_label) {
    for (size_t i = 0; i < drawing->pieces.count; i++)
        by_label[drawing->pieces.items[i].label].shapes++;
    for (size_t i = 0; i < drawing->patches.count; i++) {
        const sk_cell_grid *patch = &drawing->patches.items[i];
        for (int32_t cell = 0; cell < patch->width * patch->height; cell++)
            by_label[patch->labels[cell]].cells++;
    }
    for (size_t i = drawing->labels.count - 1; i > 0; i--) {
        sk_named_part *parent = &by_label[drawing->labels.items[i].parent];
        parent->cells += by_label[i].cells;
        parent->shapes += by_label[i].shapes;
    }
}

bool sk_choices_list(const sk_drawing *drawing, sk_choices *choices, sk_error *err) {
    size_t count = drawing->labels.count;
    *choices = (sk_choices){.capacity = count};
    if (!SK_NEW(choices->items, count, err))
        return false;
    sk_named_part *items = choices->items;
    for (size_t i = 0; i < count; i++) {
        sk_label label = drawing->labels.items[i];
        items[i] = (sk_named_part){.kind = label.kind, .name = label.name, .label = (int32_t)i};
    }
    count_contents(drawing, items);
    if (!sk_sort(items, count, sizeof *items, compare_names, NULL, err))
        return false;
    for (size_t i = 1; i < count; i++) {
        sk_named_part *last = choices->count ? &items[choices->count - 1] : NULL;
        if (last && compare_names(last, &items[i], NULL) == 0) {
            last->cells += items[i].cells;
            last->shapes += items[i].shapes;
        } else {
            items[choices->count++] = items[i];
        }
    }
    return sk_sort(items, choices->count, sizeof *items, compare_places, NULL, err);
}

const char *sk_use_name(sk_uses uses) {
    static const char *const names[] = {"walls",   "low-walls", "floor", "guards", "hiders",
                                        "patrols", "cameras",   "zones", "stops",  "doors"};
    return uses ? names[__builtin_ctz(uses)] : "";
}

bool sk_choices_print(const char *map, const sk_drawing *drawing, const sk_import_options *options,
                      sk_text *list, sk_error *err) {
    /* The list matters most when no choice can be made, so that failure only leaves `use` empty. */
    sk_text notes = {0};
    sk_error undecided;
    sk_uses *uses = sk_choose(drawing, options, &notes, &undecided);
    sk_choices choices;
    bool ok = sk_choices_list(drawing, &choices, err);
    if (list->length == 0)
        sk_text_add(list, "map,kind,name,cells,shapes,use\n");
    for (size_t i = 0; ok && i < choices.count; i++) {
        sk_named_part choice = choices.items[i];
        sk_field_add_plain(list, map);
        sk_text_printf(list, ",%s,", sk_label_kind_name(choice.kind));
        sk_field_add_plain(list, choice.name);
        sk_text_printf(list, ",%zu,%zu,%s\n", choice.cells, choice.shapes,
                       uses ? sk_use_name(uses[choice.label]) : "");
    }
    free(uses);
    sk_text_free(&notes);
    SK_VEC_FREE(&choices);
    return ok && sk_text_ok(list, err);
}
