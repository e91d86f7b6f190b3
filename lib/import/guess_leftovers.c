/* What a guess leaves out or runs together, and the user may not expect: shapes that are named
 * somewhat like walls, and a building's storeys. The level stays as guessed. */
#include "import/guess.h"

#include "import/notes.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_TERMS = 400 };

/* The innermost of a label and those above it that is named like something that blocks, or 0. */
static int32_t find_kin(const sk_chooser *state, int32_t label) {
    int32_t kin = 0;
    for (; label; label = state->drawing->labels.items[label].parent) {
        sk_label at = state->drawing->labels.items[label];
        const char *name = sk_plain_name(at.kind, at.name);
        if (at.decorative || at.passable || sk_name_means(name, SK_MEANS_SCENERY))
            return 0;
        if (!kin && (sk_name_means(name, SK_MEANS_WALL) || sk_name_means(name, SK_MEANS_BARRIER) ||
                     (state->drawing->bare_is_floor && !strcmp(at.name, SK_UNNAMED_LINES))))
            kin = label;
    }
    return kin;
}

/* Names that differ only in a last number, as an editor's copies do, are one pattern. */
static void add_term(sk_text *terms, const char *name) {
    size_t length = strlen(name);
    while (length > 0 && isdigit((unsigned char)name[length - 1]))
        length--;
    char term[SK_TERM_SIZE];
    snprintf(term, sizeof term, "%.*s%s,", (int)length, name, name[length] ? "[0-9]*" : "");
    const char *all = sk_text_string(terms);
    for (const char *at = all; (at = strstr(at, term)); at++)
        if (at == all || at[-1] == ',')
            return;
    if (terms->length < LONGEST_TERMS)
        sk_text_add(terms, term);
}

static void tell_unused(const sk_chooser *state) {
    size_t unused = 0, akin = 0;
    const char *example = NULL;
    sk_text terms = {0};
    if (state->walls)
        sk_text_printf(&terms, "%s,",
                       sk_part_spell(&state->choices, state->walls, (char[SK_TERM_SIZE]){0}));
    const sk_drawing *drawing = state->drawing;
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        if (state->uses[piece->label] || piece->echo || !sk_piece_can_block(piece))
            continue;
        unused++;
        int32_t kin = find_kin(state, piece->label);
        if (!kin)
            continue;
        add_term(&terms, drawing->labels.items[kin].name);
        example = akin++ ? example : drawing->labels.items[kin].name;
    }
    if (akin && !terms.failed) {
        terms.data[terms.length - 1] = '\0';
        sk_report(state->notes,
                  SK_WARNING "left out %zu shape%s named like \"%.60s\". To block those too:", akin,
                  sk_plural(akin), example);
        sk_offer(state->notes, state->options->command, "--walls", terms.data);
    } else if (unused) {
        sk_report(state->notes,
                  "left out %zu other shape%s (--list shows what each name is used as)", unused,
                  sk_plural(unused));
    }
    sk_text_free(&terms);
}

/* The property among a label and those above it that numbers a storey, or NULL. */
static const char *find_storey(const sk_drawing *drawing, int32_t label) {
    for (; label; label = drawing->labels.items[label].parent) {
        sk_label at = drawing->labels.items[label];
        const char *value = sk_plain_name(at.kind, at.name);
        char key[SK_TERM_SIZE];
        snprintf(key, sizeof key, "%.*s", (int)(value - at.name), at.name);
        if (sk_name_means(key, SK_MEANS_STOREY) && strpbrk(value, "0123456789") &&
            !strchr(value, ';'))
            return at.name;
    }
    return NULL;
}

static void offer_storey(const sk_chooser *state, const char *storey) {
    const sk_named_part *parts[] = {state->walls, state->floor};
    char name[SK_TERM_SIZE], terms[2][SK_TERMS_SIZE] = {"none", "none"};
    for (size_t i = 0; i < SK_COUNT(parts); i++)
        if (parts[i])
            snprintf(terms[i], sizeof terms[i], "%s/%.200s",
                     sk_part_spell(&state->choices, parts[i], name), storey);
    sk_offer(state->notes, state->options->command, "--walls", terms[0],
             state->floor ? "--floor" : NULL, terms[1]);
}

static void tell_storeys(const sk_chooser *state) {
    const sk_drawing *drawing = state->drawing;
    const char *first = NULL;
    for (size_t i = 0; drawing->bare_is_floor && i < drawing->pieces.count; i++) {
        int32_t label = drawing->pieces.items[i].label;
        const char *storey =
            state->uses[label] & (SK_USE_WALL | SK_USE_FLOOR) ? find_storey(drawing, label) : NULL;
        first = first ? first : storey;
        if (!storey || !strcmp(storey, first) ||
            strncmp(storey, first, strcspn(first, "=") + 1) != 0)
            continue;
        sk_report(state->notes,
                  SK_WARNING "\"%.60s\" and \"%.60s\" are laid over each other. For one storey:",
                  first, storey);
        offer_storey(state, first);
        offer_storey(state, storey);
        return;
    }
}

/* In a tile editor most objects are meant to be left out, and a "wall torch" hangs on a wall. */
void sk_tell_leftovers(const sk_chooser *state) {
    if (state->drawing->patches.count)
        return;
    if (!state->walls || !sk_part_means(state->walls, SK_MEANS_COLLISION))
        tell_unused(state);
    tell_storeys(state);
}
