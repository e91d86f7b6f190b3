#include "import/things.h"

#include "base/number.h"
#include "base/sort.h"
#include "import/canonical.h"
#include "import/choose.h"
#include "import/notes.h"
#include "import/rings.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ONE_A_CELL = SK_USE_GUARD | SK_USE_HIDER | SK_USE_CAMERA, MOST_LISTED = 20 };

static const sk_piece cells_piece = {
    .kind = SK_PIECE_POLYGON, .marker = true, .heading = NAN, .route = NAN};

static bool add_pieces(sk_things *things) {
    const sk_drawing *drawing = things->build->drawing;
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        sk_thing thing = {piece,          piece->label, things->build->uses[piece->label],
                          sk_box_empty(), SK_NONE,      SK_NONE};
        if (piece->points == 0 || piece->echo || (thing.uses && !(thing.uses & SK_USE_MARKS)))
            continue;
        for (int32_t j = 0; j < piece->points; j++)
            thing.box = sk_box_with(thing.box, drawing->points.items[piece->first_point + j]);
        if (!SK_PUSH(&things->all, things->err, thing))
            return false;
    }
    return true;
}

/* Tiles that differ only in their picture are parts of one thing. */
static int32_t kind_of_cell(const sk_things *things, const sk_cell_grid *patch, int32_t cell) {
    sk_label label = things->build->drawing->labels.items[patch->labels[cell]];
    if (!(things->build->uses[patch->labels[cell]] & SK_USE_MARKS & ~SK_USE_PATROL))
        return 0;
    return label.kind == SK_LABEL_TILE ? label.parent : (int32_t)patch->labels[cell];
}

/* How many cells in a row from this one, up to `most`, are of a kind and not yet taken. */
static int32_t run_of(const sk_things *things, const sk_cell_grid *patch, const bool *taken,
                      int32_t cell, int32_t kind, int32_t most) {
    int32_t count = 0;
    while (count < most && !taken[cell + count] &&
           kind_of_cell(things, patch, cell + count) == kind)
        count++;
    return count;
}

/* Each block grows as wide as it can, and then as tall. */
static bool add_cells(sk_things *things, const sk_cell_grid *patch) {
    bool *taken;
    bool ok = SK_NEW(taken, patch->width * patch->height, things->err);
    for (int32_t cell = 0; ok && cell < patch->width * patch->height; cell++) {
        int32_t kind = kind_of_cell(things, patch, cell);
        if (!kind || taken[cell])
            continue;
        sk_uses uses = things->build->uses[patch->labels[cell]];
        int32_t col = cell % patch->width;
        int32_t row = cell / patch->width;
        bool single = uses & ONE_A_CELL;
        int32_t width = single ? 1 : run_of(things, patch, taken, cell, kind, patch->width - col);
        int32_t end = row;
        do
            memset(taken + (ptrdiff_t)end * patch->width + col, 1, (size_t)width);
        while (++end < patch->height && !single &&
               run_of(things, patch, taken, end * patch->width + col, kind, width) == width);
        sk_box box = {
            sk_add(patch->origin, (sk_point){col * patch->cell.x, row * patch->cell.y}),
            sk_add(patch->origin, (sk_point){(col + width) * patch->cell.x, end * patch->cell.y})};
        ok = SK_PUSH(
            &things->all, things->err,
            (sk_thing){&cells_piece, (int32_t)patch->labels[cell], uses, box, SK_NONE, SK_NONE});
    }
    free(taken);
    return ok;
}

static int compare_aliases(const void *a, const void *b, void *context) {
    (void)context;
    return strcmp(((const sk_thing_alias *)a)->text, ((const sk_thing_alias *)b)->text);
}

/* Ids come before names that are spelled alike. */
static bool list_aliases(sk_things *things) {
    for (int names = 0; names < 2; names++) {
        SK_EACH_THING (thing, things) {
            const char *text = names ? sk_thing_name(things, thing) : thing->piece->id;
            if (text && !SK_PUSH(&things->aliases, things->err,
                                 (sk_thing_alias){text + (*text == '#'), thing}))
                return false;
        }
    }
    return sk_sort(things->aliases.items, things->aliases.count, sizeof(sk_thing_alias),
                   compare_aliases, NULL, things->err);
}

bool sk_things_gather(sk_things *things) {
    const sk_build *build = things->build;
    const sk_layers *layers = &things->level->layers;
    things->stealth = sk_import_is_stealth(build->options);
    if (!(things->walk = sk_mesh_build(&layers->walk, things->err)) ||
        (things->stealth && !(things->sight = sk_mesh_build(&layers->sight, things->err))) ||
        !(things->roles = sk_roles_find(build->drawing, build->options, things->err)) ||
        !SK_NEW(things->read, build->drawing->labels.count, things->err) || !add_pieces(things))
        return false;
    things->steps = sk_decimal_steps(things->walk->bounds, 15);
    for (size_t i = 0; i < build->drawing->patches.count; i++)
        if (!add_cells(things, &build->drawing->patches.items[i]))
            return false;
    return list_aliases(things);
}

void sk_things_free(sk_things *things) {
    SK_VEC_FREE(&things->aliases);
    SK_VEC_FREE(&things->all);
    free(things->roles);
    free(things->read);
    sk_mesh_free(things->walk);
    sk_mesh_free(things->sight);
}

static sk_point place(const sk_things *things, sk_point point) {
    return sk_build_round(sk_build_place(things->build, point), things->steps);
}

int32_t sk_thing_corners(const sk_things *things, const sk_thing *thing) {
    const sk_drawing *drawing = things->build->drawing;
    if (thing->piece == &cells_piece)
        return 4;
    const sk_point *points = drawing->points.items + thing->piece->first_point;
    int32_t count = drawing->outlines.items[thing->piece->first_outline];
    return count - (count > 1 && sk_same(points[0], points[count - 1]));
}

sk_point sk_thing_corner(const sk_things *things, const sk_thing *thing, int32_t corner) {
    sk_box box = thing->box;
    if (thing->piece == &cells_piece)
        return place(things, (sk_point){corner % 3 ? box.max.x : box.min.x,
                                        corner / 2 ? box.max.y : box.min.y});
    return place(things, things->build->drawing->points.items[thing->piece->first_point + corner]);
}

sk_point sk_thing_centre(const sk_things *things, const sk_thing *thing) {
    return place(things, sk_midpoint(thing->box.min, thing->box.max));
}

static const sk_label *label_at(const sk_things *things, int32_t label) {
    return &things->build->drawing->labels.items[label];
}

const char *sk_things_value(sk_things *things, int32_t label, const char *key) {
    if (label_at(things, label)->kind != SK_LABEL_PROPERTY)
        return NULL;
    const char *text = label_at(things, label)->name;
    for (;; text++, key++) {
        text += strspn(text, "_- ");
        key += *key == '_';
        if (!*key || tolower((unsigned char)*text) != *key)
            break;
    }
    if (*key || *text != '=')
        return NULL;
    things->read[label] = true;
    return text + 1;
}

const char *sk_thing_text(sk_things *things, const sk_thing *thing, const char *key) {
    const char *nearest = NULL;
    for (int32_t label = thing->label; label; label = label_at(things, label)->parent) {
        const char *value = sk_things_value(things, label, key);
        nearest = nearest ? nearest : value;
    }
    return nearest && *nearest ? nearest : NULL;
}

const char *sk_thing_name(sk_things *things, const sk_thing *thing) {
    const char *name = sk_thing_text(things, thing, "name");
    return name ? name : thing->piece->name;
}

bool sk_thing_number(sk_things *things, const sk_thing *thing, const char *key, double least,
                     double most, double *number) {
    const char *text = sk_thing_text(things, thing, key);
    if (!text)
        return true;
    if (!sk_number_parse(text, number))
        return sk_thing_fail(things, thing, "has %s \"%s\", which is not a number", key, text);
    if (*number < least || *number > most)
        return sk_thing_fail(things, thing, "has %s %s, and the %s is %g", key, text,
                             *number < least ? "least" : "most", *number < least ? least : most);
    return true;
}

bool sk_thing_length(sk_things *things, const sk_thing *thing, const char *key, double *length) {
    double cells = NAN;
    if (!sk_thing_number(things, thing, key, 0, SK_COORDINATE_LIMIT, &cells))
        return false;
    sk_point scaled = {cells * things->build->drawing->factor * things->build->options->scale, 0};
    if (scaled.x > 0)
        scaled = sk_build_round(scaled, sk_decimal_steps((sk_box){{0, 0}, scaled}, 15));
    *length = isnan(cells) ? *length : scaled.x;
    return true;
}

sk_thing *sk_things_find(const sk_things *things, const char *reference, size_t *at) {
    const sk_thing_alias *aliases = things->aliases.items;
    reference += *reference == '#';
    for (size_t end = *at ? 0 : things->aliases.count; *at < end;) {
        size_t middle = (*at + end) / 2;
        if (strcmp(aliases[middle].text, reference) < 0)
            *at = middle + 1;
        else
            end = middle;
    }
    bool found = *at < things->aliases.count && strcmp(aliases[*at].text, reference) == 0;
    return found ? aliases[(*at)++].thing : NULL;
}

const char *sk_things_keep(sk_things *things, const char *text) {
    return text ? sk_arena_strdup(&things->level->arena, text) : NULL;
}

void sk_thing_complain(sk_things *things, const sk_thing *thing, sk_point at, const char *format,
                       ...) {
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    const char *title = thing->piece->title;
    sk_fail(things->err, "--%s: %s at %g,%g %s", sk_use_name(thing->uses),
            title ? title : "the mark", at.x, at.y, problem);
}

bool sk_thing_check_place(sk_things *things, const sk_thing *thing, sk_point at,
                          const sk_mesh *layer) {
    if (sk_mesh_holds(layer, at))
        return true;
    double radius = layer == things->walk ? things->build->options->finish.radius : 0;
    const char *why = "in a wall or outside the level: move it";
    if (sk_region_at(things->open, at) >= 0) {
        sk_shape inset = {0};
        sk_error ignored;
        bool near = radius > 0 &&
                    sk_area_inset(things->open, radius, SK_JOIN_MITRE, &inset, &ignored) &&
                    sk_region_at(&inset, at) < 0;
        sk_shape_free(&inset);
        why = near ? "within the radius of a wall: move it, or lower --radius"
                   : "in a region that was dropped: move it, or choose the region with --keep";
    }
    sk_thing_complain(things, thing, at, "is %s", why);
    return false;
}

/* Adds a name to a list with commas between, once. */
static void list_once(sk_text *list, size_t *count, const char *name, size_t length) {
    char quoted[300];
    snprintf(quoted, sizeof quoted, "\"%.*s\"", (int)length, name);
    if (*count > MOST_LISTED || strstr(sk_text_string(list), quoted))
        return;
    sk_text_add(list, *count ? ", " : "");
    sk_text_add(list, ++*count > MOST_LISTED ? "and more" : quoted);
}

/* Its class, or else its layer or its name. */
static const char *kind_name(const sk_things *things, const sk_thing *thing) {
    for (int32_t label = thing->label; label; label = label_at(things, label)->parent)
        if (label_at(things, label)->kind != SK_LABEL_PROPERTY &&
            label_at(things, label)->kind != SK_LABEL_NAME)
            return label_at(things, label)->name;
    return thing->piece->name ? thing->piece->name : "unnamed";
}

void sk_things_note_unused(sk_things *things) {
    sk_text properties = {0};
    sk_text objects = {0};
    size_t counts[2] = {0, 0};
    SK_EACH_THING (thing, things) {
        const char *kind = kind_name(things, thing);
        if (!thing->uses && things->build->options->by_name)
            list_once(&objects, &counts[0], kind, strlen(kind));
        for (int32_t label = thing->label; thing->uses && label;
             label = label_at(things, label)->parent) {
            const char *name = label_at(things, label)->name;
            const char *value = strchr(name, '=');
            if (label_at(things, label)->kind == SK_LABEL_PROPERTY && !things->read[label] &&
                things->roles[label].name != value + 1 && !sk_things_value(things, label, "fill") &&
                !sk_things_value(things, label, "stroke"))
                list_once(&properties, &counts[1], name, (size_t)(value - name));
        }
    }
    if (objects.length)
        sk_report(things->build->notes, "found no use for the objects of %s", objects.data);
    if (properties.length)
        sk_report(things->build->notes, "did not use the properties %s", properties.data);
    sk_text_free(&properties);
    sk_text_free(&objects);
}
