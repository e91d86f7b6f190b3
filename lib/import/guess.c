/* Which part of a file blocks, where neither the format nor a flag says. It is weighed once for all
 * the file's levels.
 *
 * The name that most obviously means a wall is the favourite. Each other name that could mean one
 * is its rival, and the two are compared by what they cover. A rival that agrees changes nothing,
 * one that adds a little is mentioned, and one that gives another level makes it a question, whose
 * answers are commands. With no such name, the floor may still be told, or there is only one thing
 * that could block. */
#include "import/guess.h"

#include "import/notes.h"

#include <stdio.h>
#include <string.h>

/* How surely a name means something: a value is more exact than the layer that holds it, and a
 * layer is surer than what is in it. */
enum { HINTED = 1, MARKED, PART_OF_LAYER_NAME, NAMED, LAYER_NAMED, VALUE_NAMED };

typedef const sk_named_part *part;

static bool is_layer(part choice) {
    return choice->kind == SK_LABEL_LAYER || choice->kind == SK_LABEL_GROUP;
}

/* Whether it is a property such as wall=true or walkable=false, and how exactly. */
static int marks_walls(part choice) {
    char key[SK_TERM_SIZE];
    const char *value = sk_plain_name(choice->kind, choice->name);
    if (value == choice->name)
        return 0;
    snprintf(key, sizeof key, "%.*s", (int)(value - choice->name - 1), choice->name);
    if (!strcasecmp(value, "false"))
        return sk_name_means(key, SK_MEANS_PASSABLE) & 2;
    if (!strcasecmp(value, "true") || !strcasecmp(value, "yes") || !strcmp(value, "1"))
        return sk_name_means(key, SK_MEANS_WALL) | (sk_name_means(key, SK_MEANS_BLOCKED) & 2);
    return 0;
}

static int obviousness(part choice, sk_meaning meaning) {
    const char *value = sk_plain_name(choice->kind, choice->name);
    if (meaning == SK_MEANS_WALL && marks_walls(choice))
        return MARKED;
    if (value != choice->name && !strcasecmp(value, "true"))
        return sk_name_means(choice->name, meaning) ? MARKED : 0;
    int like = sk_part_means(choice, meaning);
    if (is_layer(choice))
        return like == 2 ? LAYER_NAMED : like ? PART_OF_LAYER_NAME : 0;
    if (like == 2)
        return choice->kind == SK_LABEL_VALUE ? VALUE_NAMED : NAMED;
    return like && choice->kind != SK_LABEL_NAME ? HINTED : 0;
}

static sk_best_parts find_obvious(const sk_chooser *state, sk_meaning meaning) {
    sk_best_parts best = {.score = HINTED};
    for (size_t i = 0; i < state->choices.count; i++) {
        part choice = &state->choices.items[i];
        int score = sk_part_is_free(state, choice) ? obviousness(choice, meaning) : 0;
        if (score > best.score)
            best = (sk_best_parts){.score = score};
        if (score == best.score && best.count++ < SK_MOST_OFFERS)
            best.items[best.count - 1] = choice;
    }
    return best;
}

uint8_t *sk_guess_select(const sk_chooser *state, part choice, uint8_t *labels) {
    sk_part_select(state->drawing, choice, labels);
    for (size_t i = 0; i < state->count; i++)
        labels[i] &= !state->uses[i];
    return labels;
}

sk_overlap sk_guess_compare(const sk_chooser *state, part first, part second) {
    return sk_chooser_overlap(state, sk_guess_select(state, first, state->chosen),
                              sk_guess_select(state, second, state->gathered));
}

static bool holds_some(const sk_chooser *state, part outer, part inner) {
    sk_guess_select(state, outer, state->chosen);
    sk_guess_select(state, inner, state->gathered);
    for (size_t i = 0; i < state->count; i++)
        if (state->chosen[i] && state->gathered[i])
            return true;
    return false;
}

static bool take(sk_chooser *state, part choice, sk_uses use) {
    sk_guess_select(state, choice, state->chosen);
    sk_chooser_give(state, use);
    *(use == SK_USE_WALL ? &state->walls : &state->floor) = choice;
    const char *what = use == SK_USE_WALL ? "walls" : "floor";
    sk_report(state->notes, "took the %s \"%s\" as the %s (--%s chooses, --list shows the choices)",
              sk_label_kind_name(choice->kind), choice->name, what, what);
    return true;
}

/* ---- Weighing a favourite ---- */

/* Cells that are named as floor are not made walls for being in the layer. */
static bool take_layer(sk_chooser *state, part layer) {
    part floor = NULL;
    size_t hazards = 0;
    for (size_t i = 0; i < state->choices.count; i++) {
        part choice = &state->choices.items[i];
        if (is_layer(choice) || !choice->cells || choice == layer)
            continue;
        if (!floor && obviousness(choice, SK_MEANS_FLOOR) && holds_some(state, layer, choice))
            floor = choice;
        else if (sk_part_means(choice, SK_MEANS_HAZARD))
            hazards += choice->cells;
    }
    if (!floor)
        return take(state, layer, SK_USE_WALL);
    if (floor->cells + hazards == layer->solids && !sk_part_means(layer, SK_MEANS_WALL) &&
        !state->options->floor)
        return take(state, floor, SK_USE_FLOOR);
    sk_text lines = {0};
    sk_report(&lines, ": \"%.60s\" could, but it has cells named \"%.60s\". Try:", layer->name,
              floor->name);
    sk_offer_walls(state, &lines, (part[]){layer, floor}, 2, ",!");
    sk_offer_floor(state, &lines, floor);
    sk_offer_walls(state, &lines, &layer, 1, "");
    return sk_ask(state, &lines);
}

/* One building is rather the outline of what the walls are in. */
static bool is_rival(const sk_chooser *state, part choice) {
    return sk_part_is_free(state, choice) && !sk_part_is_decorative(state, choice) &&
           !sk_part_means(choice, SK_MEANS_SCENERY) &&
           (obviousness(choice, SK_MEANS_WALL) > HINTED ||
            (obviousness(choice, SK_MEANS_BUILDING) >= NAMED && choice->solids > 2));
}

static bool weigh(sk_chooser *state, part favourite) {
    bool dedicated = is_layer(favourite) && sk_part_means(favourite, SK_MEANS_COLLISION);
    size_t rivals = 0;
    for (size_t i = 0; i < state->choices.count && rivals < SK_MOST_TRIES; i++) {
        part rival = &state->choices.items[i];
        if (rival == favourite || !is_rival(state, rival) ||
            (is_layer(rival) && holds_some(state, rival, favourite)))
            continue;
        rivals++;
        sk_overlap cover = sk_guess_compare(state, favourite, rival);
        bool marks = marks_walls(rival) >= 2;
        bool unmarked = marks && !dedicated && holds_some(state, favourite, rival) &&
                        10 * cover.only_first > cover.first;
        if (unmarked || (marks && 10 * cover.only_second > cover.first))
            return sk_ask_between(state, (part[]){rival, favourite}, 2,
                                  !unmarked && cover.only_first > 0);
        if (!dedicated && cover.only_second > cover.first)
            return sk_ask_between(state, (part[]){rival, favourite}, 2, true);
        bool leftover = !state->drawing->patches.count && sk_part_means(rival, SK_MEANS_WALL);
        bool plain = sk_name_ends_meaning(rival->name, SK_MEANS_WALL);
        if ((marks || (!dedicated && !leftover)) &&
            20 * cover.only_second > (marks || plain ? 0 : cover.first)) {
            bool doubtful = !plain && obviousness(rival, SK_MEANS_WALL) == PART_OF_LAYER_NAME;
            sk_report(state->notes, "%sthe %s \"%s\" does not all block. If it should:",
                      doubtful ? "" : SK_WARNING, sk_label_kind_name(rival->kind), rival->name);
            sk_offer_walls(state, state->notes, (part[]){favourite, rival}, 2, ",");
        }
    }
    return is_layer(favourite) ? take_layer(state, favourite) : take(state, favourite, SK_USE_WALL);
}

/* Names that are as obvious as each other are one choice if they cover the same. */
static bool weigh_best(sk_chooser *state, const sk_best_parts *best) {
    size_t count = SK_MIN(best->count, SK_MOST_OFFERS);
    for (size_t i = 1; i < count; i++) {
        sk_overlap cover = sk_guess_compare(state, best->items[0], best->items[i]);
        if (cover.only_first || cover.only_second || !best->items[0]->cells ||
            !best->items[i]->cells || count < best->count)
            return sk_ask_between(state, best->items, count, true);
    }
    return weigh(state, best->items[0]);
}

static bool guess_floor(sk_chooser *state) {
    if (state->options->floor || !state->drawing->bare_is_floor)
        return state->options->floor;
    sk_best_parts floors = find_obvious(state, SK_MEANS_OUTLINE);
    return floors.count == 1 ? take(state, floors.items[0], SK_USE_FLOOR)
                             : sk_take_bare_polygons(state);
}

/* ---- Files that name no wall ---- */

/* A layer that is meant for walls and has none leaves it open what the other one is. */
static part find_only_layer(const sk_chooser *state) {
    part found = NULL;
    for (size_t i = 0; i < state->choices.count; i++) {
        part choice = &state->choices.items[i];
        if (choice->kind != SK_LABEL_LAYER || sk_part_is_decorative(state, choice) ||
            state->uses[choice->label] ||
            (choice->solids + choice->shapes == 0 && sk_part_means(choice, SK_MEANS_WALL) < 2))
            continue;
        if (found || !choice->solids)
            return NULL;
        found = choice;
    }
    return found;
}

static bool weigh_only_layer(sk_chooser *state, part layer) {
    sk_overlap cover = sk_guess_compare(state, layer, layer);
    if (layer->cells && cover.first == cover.all && !state->drawing->fit_frame)
        return sk_ask_openly(state);
    if (layer->cells && sk_part_means(layer, SK_MEANS_FLOOR))
        return take(state, layer, SK_USE_FLOOR);
    if (!take_layer(state, layer))
        return false;
    if (layer->cells && state->uses[layer->label] && 5 * cover.first_inner > 2 * cover.first &&
        4 * cover.first_rim < cover.rim) {
        sk_report(state->notes,
                  SK_WARNING
                  "\"%s\" is a solid patch on a blank canvas, so the level is the outside "
                  "of it. If it is the floor:",
                  layer->name);
        sk_offer_floor(state, state->notes, layer);
    }
    return true;
}

bool sk_guess(sk_chooser *state) {
    if (state->options->walls) {
        guess_floor(state);
        return true;
    }
    sk_best_parts walls = find_obvious(state, SK_MEANS_WALL);
    bool denials = false;
    if (sk_has_buildings(state, &walls, &denials))
        return sk_take_buildings(state, walls.score > HINTED ? &walls : &(sk_best_parts){0},
                                 denials);
    if (walls.count && !weigh_best(state, &walls))
        return false;
    if (guess_floor(state) || walls.count) {
        sk_tell_leftovers(state);
        return true;
    }
    part layer = find_only_layer(state);
    if (layer)
        return weigh_only_layer(state, layer);
    if (!state->drawing->uniform)
        return sk_ask_openly(state);
    sk_report(state->notes, "took all that is drawn as the walls (--walls chooses)");
    memset(state->chosen, 1, state->count);
    sk_chooser_give(state, SK_USE_WALL);
    return true;
}
