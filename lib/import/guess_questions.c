/* The questions about walls, each with commands that answer it. */
#include "import/guess.h"

#include "import/notes.h"

#include <stdio.h>

typedef const sk_named_part *part;

const char *sk_guess_spell(const sk_chooser *state, const part *parts, size_t count,
                           const char *between, char terms[SK_TERMS_SIZE]) {
    char term[SK_TERM_SIZE];
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(terms + length, SK_TERMS_SIZE - length, "%s%s", i ? between : "",
                                   sk_part_spell(&state->choices, parts[i], term));
    return terms;
}

void sk_offer_walls(const sk_chooser *state, sk_text *lines, const part *parts, size_t count,
                    const char *between) {
    char terms[SK_TERMS_SIZE];
    sk_offer(lines, state->options->command, "--walls",
             sk_guess_spell(state, parts, count, between, terms));
}

void sk_offer_floor(const sk_chooser *state, sk_text *lines, part floor) {
    char term[SK_TERM_SIZE];
    if (!state->options->floor)
        sk_offer(lines, state->options->command, "--floor",
                 sk_part_spell(&state->choices, floor, term), "--walls", "none");
}

bool sk_ask(const sk_chooser *state, sk_text *lines) {
    sk_text question = {0};
    sk_text_printf(&question, "say what blocks with --walls%s%s",
                   state->drawing->bare_is_floor ? ", or what is free with --floor" : "",
                   sk_text_string(lines));
    sk_report(&question, "  To see them all:");
    sk_offer(&question, state->options->command, "--picture", "choices.svg");
    question.failed |= lines->failed;
    sk_text_free(lines);
    return sk_fail_lines(state->err, &question);
}

bool sk_ask_between(const sk_chooser *state, const part *parts, size_t count, bool together) {
    sk_text lines = {0};
    sk_report(&lines, ": the %s \"%.60s\" and the %s \"%.60s\" both could, and they differ. Try:",
              sk_label_kind_name(parts[0]->kind), parts[0]->name,
              sk_label_kind_name(parts[1]->kind), parts[1]->name);
    if (together)
        sk_offer_walls(state, &lines, parts, count, ",");
    for (size_t i = 0; i < count; i++)
        sk_offer_walls(state, &lines, parts + i, 1, "");
    return sk_ask(state, &lines);
}

/* With no name to go by: layers before what is in them, and the fullest first. */
static double promise(const sk_chooser *state, part choice) {
    if (!sk_part_is_free(state, choice) || choice->kind == SK_LABEL_TILE ||
        sk_part_means(choice, SK_MEANS_FLOOR))
        return 0;
    bool unlikely = sk_part_is_decorative(state, choice) ||
                    sk_part_means(choice, SK_MEANS_SCENERY) || sk_part_means(choice, SK_MEANS_ROOF);
    double rank = unlikely                                   ? 0
                  : sk_part_means(choice, SK_MEANS_BUILDING) ? 3
                  : choice->kind == SK_LABEL_LAYER           ? 2
                                                             : 1;
    return rank + 1 - 1 / (1.0 + (double)choice->solids);
}

static part find_commonest_tile(const sk_chooser *state) {
    part best = NULL;
    for (part choice = state->choices.items; choice < state->choices.items + state->choices.count;
         choice++)
        if (choice->kind == SK_LABEL_TILE && choice->solids &&
            (!best || choice->cells > best->cells))
            best = choice;
    return best;
}

bool sk_ask_openly(const sk_chooser *state) {
    sk_text lines = {0};
    sk_chooser_list(state, &lines);
    part end = state->choices.items + state->choices.count;
    part last = NULL;
    size_t offers = 0;
    for (size_t tries = 0; tries < SK_MOST_TRIES && offers < SK_MOST_OFFERS; tries++) {
        double limit = last ? promise(state, last) : INFINITY, most = 0;
        part next = NULL;
        for (part choice = state->choices.items; choice < end; choice++) {
            double score = promise(state, choice);
            if (score > most && (score < limit || (score == limit && choice > last))) {
                most = score;
                next = choice;
            }
        }
        if (!(last = next))
            break;
        sk_overlap cover = sk_guess_compare(state, next, next);
        if (next->cells && cover.first == cover.all)
            continue;
        if (offers++ == 0)
            sk_report(&lines, "  The fullest are:");
        sk_offer_walls(state, &lines, &next, 1, "");
    }
    part tile = offers ? NULL : find_commonest_tile(state);
    if (tile) {
        sk_report(&lines, "  If the commonest tile is the floor:");
        sk_offer_floor(state, &lines, tile);
    }
    return sk_ask(state, &lines);
}
