/* What the polygons of a map of streets, or of a building's plan, are. */
#include "import/guess.h"

#include "import/notes.h"
#include "import/rings.h"

#include <stdio.h>
#include <string.h>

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

bool sk_has_buildings(const sk_chooser *state, const sk_best_parts *walls, bool *denials) {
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
    sk_guess_select(state, walls->items[0], state->chosen);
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

bool sk_take_buildings(sk_chooser *state, const sk_best_parts *walls, bool denials) {
    char others[SK_TERMS_SIZE] = "", terms[SK_TERMS_SIZE + 32];
    if (walls->count)
        sk_guess_spell(state, walls->items, SK_MIN(walls->count, SK_MOST_OFFERS), ",", others);
    snprintf(terms, sizeof terms, "building=*%s%s%s", denials ? ",!building=no" : "",
             *others ? "," : "", others);
    sk_report(state->notes, "took \"%s\" as the walls (--walls chooses, --list shows the choices)",
              terms);
    return sk_chooser_use(state, "--walls", terms, SK_USE_WALL);
}

/* Whether one of a label's polygons lies wholly in the first of them that has this area, as an
 * obstacle would. An island in a hole does not count. */
static bool holds_another(const sk_drawing *drawing, int32_t label, double area) {
    const sk_piece *outer = drawing->pieces.items;
    size_t count = 0, corners;
    const sk_point *ring;
    while (ring = outer_ring(drawing, outer, &count),
           outer->label != label || !count || fabs(sk_ring_area(ring, count)) < area)
        outer++;
    for (size_t i = 0; outer->outlines == 1 && i < SK_MIN(drawing->pieces.count, 1000); i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        const sk_point *points = outer_ring(drawing, piece, &corners);
        size_t inside = 0;
        while (piece != outer && piece->label == label && inside < SK_MIN(corners, 8) &&
               sk_ring_winding(ring, count, points[inside]))
            inside++;
        if (corners && inside == SK_MIN(corners, 8))
            return true;
    }
    return false;
}

/* The polygons that have no use yet are the floor if they are all under one label, and (unlike a
 * building's doors) large enough to be the ground that the other polygons stand on. */
bool sk_take_bare_polygons(sk_chooser *state) {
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
    } else if (!state->options->walls && spares > 1 && holds_another(drawing, label, largest)) {
        sk_report(state->notes,
                  SK_WARNING "polygons that lie within another were taken as floor too. If they "
                             "are obstacles, give them a property such as type=wall");
    }
    return true;
}
