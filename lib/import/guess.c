/* Which part of a file blocks, where neither the format nor a flag says. It is weighed once for all
 * the file's levels.
 *
 * The name that most obviously means a wall is the favourite. Each other name that could mean one
 * is its rival, and the two are compared by what they cover. A rival that agrees changes nothing,
 * one that adds a little is mentioned, and one that gives another level makes it a question, whose
 * answers are commands. With no such name, the floor may still be told, or there is only one thing
 * that could block. */
#include "import/chooser.h"

#include "import/meaning.h"
#include "import/notes.h"
#include "import/rings.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OFFERS = 3, MOST_RIVALS = 16, TERMS_SIZE = (MOST_OFFERS + 1) * SK_TERM_SIZE };

/* How surely a name means something: a value is more exact than the layer that holds it, and a
 * layer is surer than what is in it. */
enum { HINTED = 1, MARKED, PART_OF_LAYER_NAME, NAMED, LAYER_NAMED, VALUE_NAMED };

typedef const sk_named_part *part;

typedef struct {
    part items[MOST_OFFERS];
    size_t count; /* may be more than there are items */
    int score;
} best_parts;

static bool is_layer(part choice) {
    return choice->kind == SK_LABEL_LAYER || choice->kind == SK_LABEL_GROUP;
}

static int means(part choice, sk_meaning meaning) {
    return sk_name_means(sk_plain_name(choice->kind, choice->name), meaning);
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
    int like = means(choice, meaning);
    if (is_layer(choice))
        return like == 2 ? LAYER_NAMED : like ? PART_OF_LAYER_NAME : 0;
    if (like == 2)
        return choice->kind == SK_LABEL_VALUE ? VALUE_NAMED : NAMED;
    return like && choice->kind != SK_LABEL_NAME ? HINTED : 0;
}

static bool is_free(const sk_chooser *state, part choice) {
    return choice->solids > 0 && !state->uses[choice->label];
}

static bool is_decorative(const sk_chooser *state, part choice) {
    return state->drawing->labels.items[choice->label].decorative;
}

static best_parts find_obvious(const sk_chooser *state, sk_meaning meaning) {
    best_parts best = {.score = HINTED};
    for (size_t i = 0; i < state->choices.count; i++) {
        part choice = &state->choices.items[i];
        int score = is_free(state, choice) ? obviousness(choice, meaning) : 0;
        if (score > best.score)
            best = (best_parts){.score = score};
        if (score == best.score && best.count++ < MOST_OFFERS)
            best.items[best.count - 1] = choice;
    }
    return best;
}

/* Sets the labels that are under the part and have no use yet. */
static uint8_t *select_part(const sk_chooser *state, part choice, uint8_t *labels) {
    sk_part_select(state->drawing, choice, labels);
    for (size_t i = 0; i < state->count; i++)
        labels[i] &= !state->uses[i];
    return labels;
}

static sk_overlap compare(const sk_chooser *state, part first, part second) {
    return sk_chooser_overlap(state, select_part(state, first, state->chosen),
                              select_part(state, second, state->gathered));
}

static bool holds_some(const sk_chooser *state, part outer, part inner) {
    select_part(state, outer, state->chosen);
    select_part(state, inner, state->gathered);
    for (size_t i = 0; i < state->count; i++)
        if (state->chosen[i] && state->gathered[i])
            return true;
    return false;
}

static bool take(sk_chooser *state, part choice, sk_uses use) {
    select_part(state, choice, state->chosen);
    sk_chooser_give(state, use);
    const char *what = use == SK_USE_WALL ? "walls" : "floor";
    sk_report(state->notes, "took the %s \"%s\" as the %s (--%s chooses, --list shows the choices)",
              sk_label_kind_name(choice->kind), choice->name, what, what);
    return true;
}

/* ---- Questions ---- */

/* The parts as a flag's value, with `between` them. */
static const char *spell(const sk_chooser *state, const part *parts, size_t count,
                         const char *between, char terms[TERMS_SIZE]) {
    char term[SK_TERM_SIZE];
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(terms + length, TERMS_SIZE - length, "%s%s", i ? between : "",
                                   sk_part_spell(&state->choices, parts[i], term));
    return terms;
}

static void offer_walls(const sk_chooser *state, sk_text *lines, const part *parts, size_t count,
                        const char *between) {
    char terms[TERMS_SIZE];
    sk_offer(lines, state->options->command, "--walls", spell(state, parts, count, between, terms));
}

static void offer_floor(const sk_chooser *state, sk_text *lines, part floor) {
    char term[SK_TERM_SIZE];
    if (!state->options->floor)
        sk_offer(lines, state->options->command, "--floor",
                 sk_part_spell(&state->choices, floor, term), "--walls", "none");
}

/* `lines` holds the reason, and the offers under it. */
static bool ask(const sk_chooser *state, sk_text *lines) {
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

static bool ask_between(const sk_chooser *state, const part *parts, size_t count, bool together) {
    sk_text lines = {0};
    sk_report(&lines, ": the %s \"%.60s\" and the %s \"%.60s\" both could, and they differ. Try:",
              sk_label_kind_name(parts[0]->kind), parts[0]->name,
              sk_label_kind_name(parts[1]->kind), parts[1]->name);
    if (together)
        offer_walls(state, &lines, parts, count, ",");
    for (size_t i = 0; i < count; i++)
        offer_walls(state, &lines, parts + i, 1, "");
    return ask(state, &lines);
}

/* With no name to go by: layers before what is in them, and the fullest first. */
static double promise(const sk_chooser *state, part choice) {
    if (!is_free(state, choice) || choice->kind == SK_LABEL_TILE || means(choice, SK_MEANS_FLOOR))
        return 0;
    bool unlikely = is_decorative(state, choice) || means(choice, SK_MEANS_SCENERY) ||
                    means(choice, SK_MEANS_ROOF);
    double rank = unlikely                           ? 0
                  : means(choice, SK_MEANS_BUILDING) ? 3
                  : choice->kind == SK_LABEL_LAYER   ? 2
                                                     : 1;
    return rank + 1 - 1 / (1.0 + (double)choice->solids);
}

static bool fills_level(sk_overlap cover) {
    return cover.first == cover.all;
}

static part find_commonest_tile(const sk_chooser *state) {
    part best = NULL;
    for (part choice = state->choices.items; choice < state->choices.items + state->choices.count;
         choice++)
        if (choice->kind == SK_LABEL_TILE && (!best || choice->cells > best->cells))
            best = choice;
    return best;
}

static bool ask_openly(const sk_chooser *state) {
    sk_text lines = {0};
    sk_chooser_list(state, &lines);
    part end = state->choices.items + state->choices.count;
    part last = NULL;
    size_t offers = 0;
    for (size_t tries = 0; tries < MOST_RIVALS && offers < MOST_OFFERS; tries++) {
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
        if (next->cells && fills_level(compare(state, next, next)))
            continue;
        if (offers++ == 0)
            sk_report(&lines, "  The fullest are:");
        offer_walls(state, &lines, &next, 1, "");
    }
    part tile = offers ? NULL : find_commonest_tile(state);
    if (tile) {
        sk_report(&lines, "  If the commonest tile is the floor:");
        offer_floor(state, &lines, tile);
    }
    return ask(state, &lines);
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
        else if (means(choice, SK_MEANS_HAZARD))
            hazards += choice->cells;
    }
    if (!floor)
        return take(state, layer, SK_USE_WALL);
    if (floor->cells + hazards == layer->solids && !means(layer, SK_MEANS_WALL) &&
        !state->options->floor)
        return take(state, floor, SK_USE_FLOOR);
    sk_text lines = {0};
    sk_report(&lines, ": \"%.60s\" could, but it has cells named \"%.60s\". Try:", layer->name,
              floor->name);
    offer_walls(state, &lines, (part[]){layer, floor}, 2, ",!");
    offer_floor(state, &lines, floor);
    offer_walls(state, &lines, &layer, 1, "");
    return ask(state, &lines);
}

static bool is_rival(const sk_chooser *state, part choice) {
    return is_free(state, choice) && !is_decorative(state, choice) &&
           !means(choice, SK_MEANS_SCENERY) &&
           (obviousness(choice, SK_MEANS_WALL) > HINTED ||
            obviousness(choice, SK_MEANS_BUILDING) >= NAMED);
}

static bool weigh(sk_chooser *state, part favourite) {
    bool dedicated = is_layer(favourite) && means(favourite, SK_MEANS_COLLISION);
    size_t rivals = 0;
    for (size_t i = 0; i < state->choices.count && rivals < MOST_RIVALS; i++) {
        part rival = &state->choices.items[i];
        if (rival == favourite || !is_rival(state, rival) ||
            (is_layer(rival) && holds_some(state, rival, favourite)))
            continue;
        rivals++;
        sk_overlap cover = compare(state, favourite, rival);
        bool marks = marks_walls(rival) >= 2;
        bool unmarked = marks && !dedicated && holds_some(state, favourite, rival) &&
                        10 * cover.only_first > cover.first;
        if (unmarked || (marks && 10 * cover.only_second > cover.first))
            return ask_between(state, (part[]){rival, favourite}, 2,
                               !unmarked && cover.only_first > 0);
        if (!dedicated && cover.only_second > cover.first)
            return ask_between(state, (part[]){rival, favourite}, 2, true);
        if (marks ? cover.only_second > 0 : !dedicated && 20 * cover.only_second > cover.first) {
            sk_report(state->notes, "%sthe %s \"%s\" does not all block. If it should:",
                      obviousness(rival, SK_MEANS_WALL) == PART_OF_LAYER_NAME ? "" : SK_WARNING,
                      sk_label_kind_name(rival->kind), rival->name);
            offer_walls(state, state->notes, (part[]){favourite, rival}, 2, ",");
        }
    }
    return is_layer(favourite) ? take_layer(state, favourite) : take(state, favourite, SK_USE_WALL);
}

/* Names that are as obvious as each other are one choice if they cover the same. */
static bool weigh_best(sk_chooser *state, const best_parts *best) {
    size_t count = SK_MIN(best->count, MOST_OFFERS);
    for (size_t i = 1; i < count; i++) {
        sk_overlap cover = compare(state, best->items[0], best->items[i]);
        if (cover.only_first || cover.only_second || !best->items[0]->cells ||
            !best->items[i]->cells || count < best->count)
            return ask_between(state, best->items, count, true);
    }
    return weigh(state, best->items[0]);
}

/* ---- Maps of streets and plans of buildings ---- */

static const sk_point *outer_ring(const sk_drawing *drawing, const sk_piece *piece, size_t *count) {
    bool has_ring = piece->kind == SK_PIECE_POLYGON && piece->points > 0;
    *count = has_ring ? (size_t)drawing->outlines.items[piece->first_outline] : 0;
    return drawing->points.items + piece->first_point;
}

/* How many of the chosen polygons there are, or how many of them hold a point. */
static size_t count_polygons(const sk_drawing *drawing, const uint8_t *chosen, const sk_point *at) {
    size_t found = 0;
    for (size_t i = 0, count; i < drawing->pieces.count; i++) {
        const sk_point *ring = outer_ring(drawing, &drawing->pieces.items[i], &count);
        found += count && chosen[drawing->pieces.items[i].label] &&
                 (!at || sk_ring_winding(ring, count, *at));
    }
    return found;
}

/* OpenStreetMap's buildings block, unless there is only one or the walls are inside them. */
static bool has_buildings(const sk_chooser *state, const best_parts *walls, bool *denials) {
    enum { MOST_TRIED = 32 };
    const sk_drawing *drawing = state->drawing;
    uint8_t *buildings = state->gathered;
    buildings[0] = false;
    for (size_t i = 1; i < state->count; i++) {
        sk_label label = drawing->labels.items[i];
        bool denial = strcmp(label.name, "building=no") == 0;
        *denials |= denial;
        buildings[i] = !state->uses[i] && (buildings[label.parent] ||
                                           (!denial && strncmp(label.name, "building=", 9) == 0));
    }
    if (!drawing->bare_is_floor || count_polygons(drawing, buildings, NULL) < 2)
        return false;
    if (walls->count == 0)
        return true;
    select_part(state, walls->items[0], state->chosen);
    size_t tried = 0, indoors = 0;
    for (size_t i = 0; i < drawing->pieces.count && tried < MOST_TRIED; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        if (!state->chosen[piece->label] || buildings[piece->label] || !piece->points)
            continue;
        sk_point middle = sk_piece_middle(drawing, piece);
        tried++;
        indoors += count_polygons(drawing, buildings, &middle) > 0;
    }
    return 2 * indoors <= tried;
}

static bool take_buildings(sk_chooser *state, const best_parts *walls, bool denials) {
    char others[TERMS_SIZE] = "", terms[TERMS_SIZE + 32];
    if (walls->score > HINTED)
        spell(state, walls->items, SK_MIN(walls->count, MOST_OFFERS), ",", others);
    snprintf(terms, sizeof terms, "building=*%s%s%s", denials ? ",!building=no" : "",
             *others ? "," : "", others);
    sk_report(state->notes, "took \"%s\" as the walls (--walls chooses, --list shows the choices)",
              terms);
    return sk_chooser_use(state, "--walls", terms, SK_USE_WALL);
}

/* The polygons that have no use yet are the floor if they are all under one label, and (unlike a
 * building's doors) large enough to be the ground that the other polygons stand on. */
static bool take_bare_polygons(sk_chooser *state) {
    const sk_drawing *drawing = state->drawing;
    int32_t label = 0;
    size_t spares = 0;
    double spare = 0, used = 0, largest = 0;
    for (size_t i = 0, count; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        const sk_point *ring = outer_ring(drawing, piece, &count);
        double area = count ? fabs(sk_ring_area(ring, count)) : 0;
        if (!count || state->uses[piece->label]) {
            used += area;
            continue;
        }
        if (label && piece->label != label)
            return false;
        label = piece->label;
        spares++;
        spare += area;
        largest = fmax(largest, area);
    }
    double whole = sk_box_area(sk_drawing_bounds(drawing));
    if (!label || (used > 0 && spare < whole / 5))
        return false;
    state->uses[label] = SK_USE_FLOOR;
    if (!state->options->walls && spares > 2 && largest < spare / 2 && spare < whole / 2) {
        sk_report(
            state->notes,
            SK_WARNING "took %zu scattered polygons as the floor. If they are obstacles:", spares);
        sk_offer(state->notes, state->options->command, "--walls",
                 drawing->labels.items[label].name);
    }
    return true;
}

static bool guess_floor(sk_chooser *state) {
    if (state->options->floor || !state->drawing->bare_is_floor)
        return state->options->floor;
    best_parts floors = find_obvious(state, SK_MEANS_OUTLINE);
    return floors.count == 1 ? take(state, floors.items[0], SK_USE_FLOOR)
                             : take_bare_polygons(state);
}

/* ---- Files that name no wall ---- */

/* A layer that is meant for walls and has none leaves it open what the other one is. */
static part find_only_layer(const sk_chooser *state) {
    part found = NULL;
    for (size_t i = 0; i < state->choices.count; i++) {
        part choice = &state->choices.items[i];
        if (choice->kind != SK_LABEL_LAYER || is_decorative(state, choice) ||
            state->uses[choice->label] ||
            (choice->cells + choice->shapes == 0 && means(choice, SK_MEANS_WALL) < 2))
            continue;
        if (found || !choice->solids)
            return NULL;
        found = choice;
    }
    return found;
}

static bool weigh_only_layer(sk_chooser *state, part layer) {
    sk_overlap cover = compare(state, layer, layer);
    if (layer->cells && fills_level(cover) && !state->drawing->fit_frame)
        return ask_openly(state);
    if (layer->cells && means(layer, SK_MEANS_FLOOR))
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
        offer_floor(state, state->notes, layer);
    }
    return true;
}

bool sk_guess(sk_chooser *state) {
    if (state->options->walls) {
        guess_floor(state);
        return true;
    }
    best_parts walls = find_obvious(state, SK_MEANS_WALL);
    bool denials = false;
    if (has_buildings(state, &walls, &denials))
        return take_buildings(state, &walls, denials);
    if (walls.count && !weigh_best(state, &walls))
        return false;
    if (guess_floor(state) || walls.count)
        return true;
    part layer = find_only_layer(state);
    if (layer)
        return weigh_only_layer(state, layer);
    if (!state->drawing->uniform)
        return ask_openly(state);
    sk_report(state->notes, "took all that is drawn as the walls (--walls chooses)");
    memset(state->chosen, 1, state->count);
    sk_chooser_give(state, SK_USE_WALL);
    return true;
}
