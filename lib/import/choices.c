/* The names that a drawing offers. */
#include "import/choose.h"

#include "base/sort.h"
#include "table/field.h"

#include <stdio.h>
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
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        by_label[piece->label].shapes++;
        by_label[piece->label].solids += sk_piece_can_block(piece);
    }
    for (size_t i = 0; i < drawing->patches.count; i++) {
        const sk_cell_grid *patch = &drawing->patches.items[i];
        for (int32_t cell = 0; cell < patch->width * patch->height; cell++)
            by_label[patch->labels[cell]].cells++;
    }
}

static void add_contents(sk_named_part *sum, const sk_named_part *more) {
    sum->cells += more->cells;
    sum->shapes += more->shapes;
    sum->solids += more->solids;
}

bool sk_choices_list(const sk_drawing *levels, size_t level_count, sk_choices *choices,
                     sk_error *err) {
    const sk_drawing *drawing = levels;
    size_t count = drawing->labels.count;
    *choices = (sk_choices){.capacity = count};
    if (!SK_NEW(choices->items, count, err))
        return false;
    sk_named_part *items = choices->items;
    for (size_t i = 0; i < count; i++) {
        sk_label label = drawing->labels.items[i];
        items[i] = (sk_named_part){.kind = label.kind, .name = label.name, .label = (int32_t)i};
    }
    for (size_t i = 0; i < level_count; i++)
        count_contents(&levels[i], items);
    for (size_t i = 0; i < count; i++)
        items[i].solids = drawing->labels.items[i].passable ? 0 : items[i].solids + items[i].cells;
    for (size_t i = count - 1; i > 0; i--)
        add_contents(&items[drawing->labels.items[i].parent], &items[i]);
    if (!sk_sort(items, count, sizeof *items, compare_names, NULL, err))
        return false;
    for (size_t i = 1; i < count; i++) {
        sk_named_part *last = choices->count ? &items[choices->count - 1] : NULL;
        if (last && compare_names(last, &items[i], NULL) == 0)
            add_contents(last, &items[i]);
        else
            items[choices->count++] = items[i];
    }
    return sk_sort(items, choices->count, sizeof *items, compare_places, NULL, err);
}

void sk_part_select(const sk_drawing *drawing, const sk_named_part *part, uint8_t *labels) {
    labels[0] = false;
    for (size_t i = 1; i < drawing->labels.count; i++) {
        sk_label label = drawing->labels.items[i];
        labels[i] =
            labels[label.parent] || (label.kind == part->kind && !strcmp(label.name, part->name));
    }
}

const char *sk_part_spell(const sk_choices *choices, const sk_named_part *part,
                          char term[SK_TERM_SIZE]) {
    bool shared = strcmp(part->name, "none") == 0 || part->kind == SK_LABEL_TILE;
    for (size_t i = 0; part->kind != SK_LABEL_LAYER && i < choices->count; i++)
        shared |=
            choices->items[i].kind != part->kind && !strcmp(choices->items[i].name, part->name);
    snprintf(term, SK_TERM_SIZE, "%s%s%s", shared ? sk_label_kind_name(part->kind) : "",
             shared ? ":" : "", part->name);
    return term;
}

const char *sk_use_name(sk_uses uses) {
    static const char *const names[] = {"walls",   "low-walls", "floor", "guards", "hiders",
                                        "patrols", "cameras",   "zones", "stops",  "doors"};
    return uses ? names[__builtin_ctz(uses)] : "";
}

bool sk_choices_print(const char *map, const sk_drawing *drawing, const sk_uses *uses,
                      sk_text *list, sk_error *err) {
    sk_choices choices;
    bool ok = sk_choices_list(drawing, 1, &choices, err);
    if (list->length == 0)
        sk_text_add(list, "map,kind,name,cells,shapes,use\n");
    for (size_t i = 0; ok && i < choices.count; i++) {
        sk_named_part choice = choices.items[i];
        if (drawing->name && choice.kind == SK_LABEL_PROPERTY && choice.cells + choice.shapes == 0)
            continue; /* it is another level's */
        sk_field_add_plain(list, map);
        sk_text_printf(list, ",%s,", sk_label_kind_name(choice.kind));
        sk_field_add_plain(list, choice.name);
        sk_text_printf(list, ",%zu,%zu,%s\n", choice.cells, choice.shapes,
                       uses ? sk_use_name(uses[choice.label]) : "");
    }
    SK_VEC_FREE(&choices);
    return ok && sk_text_ok(list, err);
}
