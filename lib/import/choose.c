#include "import/choose.h"

#include "import/notes.h"
#include "import/roles.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum {
    SOLID_USES = SK_USE_WALL | SK_USE_LOW_WALL | SK_USE_FLOOR,
    MOST_NAMES_SHOWN = 24,
};

typedef struct {
    const sk_drawing *drawing;
    size_t count;                       /* of labels */
    sk_uses *uses;                      /* by label */
    uint8_t *ranks, *chosen, *gathered; /* scratch, by label */
    sk_choices choices;
    sk_text *notes;
    sk_error *err;
} chooser;

static bool is_true(const char *value) {
    return *value && strcasecmp(value, "false") != 0 && strcmp(value, "0") != 0;
}

/* A property's value, or any other label's whole name. */
static const char *plain_name(sk_label_kind kind, const char *name) {
    const char *equals = kind == SK_LABEL_PROPERTY ? strchr(name, '=') : NULL;
    return equals ? equals + 1 : name;
}

typedef int comparison(const char *a, const char *b, size_t length);

static int rank_spelling(sk_label label, const char *name, comparison *compare) {
    size_t length = strlen(name);
    if (compare(label.name, name, length + 1) == 0)
        return label.kind == SK_LABEL_LAYER ? 3 : label.kind == SK_LABEL_TILE ? 1 : 2;
    if (label.kind != SK_LABEL_PROPERTY)
        return 0;
    const char *value = plain_name(label.kind, label.name);
    bool key = compare(label.name, name, length) == 0 && value == label.name + length + 1;
    return (key && is_true(value)) || compare(value, name, length + 1) == 0;
}

/* How well a label answers to a name: 0 for not at all. */
static int rank_label(sk_label label, const char *name) {
    int exact = rank_spelling(label, name, strncmp);
    if (exact)
        return 4 + exact;
    const char *kind = sk_label_kind_name(label.kind);
    size_t length = strlen(kind);
    if (strncmp(name, kind, length) == 0 && name[length] == ':' && name[length + 1])
        name += length + 1;
    int loose = rank_spelling(label, name, strncasecmp);
    if (loose)
        return 1 + loose;
    return strpbrk(name, "*?[") && (fnmatch(name, label.name, 0) == 0 ||
                                    fnmatch(name, plain_name(label.kind, label.name), 0) == 0);
}

/* Narrows `chosen` to the labels under those that best match the name. False if none does. */
static bool narrow(chooser *state, const char *name) {
    const sk_label *labels = state->drawing->labels.items;
    int best = 0;
    for (size_t i = 1; i < state->count; i++) {
        state->ranks[i] = (uint8_t)rank_label(labels[i], name);
        best = SK_MAX(best, state->ranks[i]);
    }
    for (size_t i = 1; best && i < state->count; i++) {
        if (state->ranks[labels[i].parent] == best)
            state->ranks[i] = (uint8_t)best;
        state->chosen[i] &= state->ranks[i] == best;
    }
    return best > 0;
}

/* Gives the use to the chosen labels, but for those that a more particular flag has taken. */
static void give_use(chooser *state, sk_uses use) {
    for (size_t i = 1; i < state->count; i++)
        if (state->chosen[i] && !(use & SOLID_USES && state->uses[i]))
            state->uses[i] |= use;
}

static bool use_name(chooser *state, const char *name, sk_uses use) {
    memset(state->chosen, 1, state->count);
    if (!narrow(state, name))
        return false;
    give_use(state, use);
    return true;
}

/* Ends a message with the names on offer. */
static bool fail_with_choices(chooser *state, const char *problem) {
    sk_text list = {0};
    size_t shown = 0;
    for (size_t i = 0; i < state->choices.count; i++) {
        sk_named_part choice = state->choices.items[i];
        if (shown == MOST_NAMES_SHOWN || list.length > 600)
            break;
        if (choice.kind == SK_LABEL_TILE)
            continue;
        if (i == 0 || choice.kind != state->choices.items[i - 1].kind)
            sk_text_printf(&list, "%s%s ", shown ? "; " : "", sk_label_kind_name(choice.kind));
        else
            sk_text_add(&list, ", ");
        sk_text_printf(&list, "\"%.60s\"", choice.name);
        shown++;
    }
    if (shown == 0)
        sk_fail(state->err, "%s, and the level names nothing to choose", problem);
    else
        sk_fail(state->err, "%s. The choices are: %s%s", problem, sk_text_string(&list),
                shown < state->choices.count ? "; --list shows them all" : "");
    sk_text_free(&list);
    return false;
}

/* Sets `chosen`, or returns the name that is unknown. A name may itself hold a slash, so the whole
 * is tried before its parts. */
static const char *match_term(chooser *state, char *term) {
    memset(state->chosen, 1, state->count);
    if (narrow(state, term))
        return NULL;
    for (char *part; (part = strsep(&term, "/"));)
        if (!narrow(state, part))
            return part;
    return NULL;
}

static const char *use_terms(chooser *state, char *terms, sk_uses use) {
    memset(state->gathered, 0, state->count);
    for (char *term; (term = strsep(&terms, ","));) {
        term += strspn(term, " ");
        bool excluded = term[0] == '!' && term[1];
        const char *unknown = match_term(state, term + excluded);
        if (unknown)
            return unknown;
        for (size_t i = 1; i < state->count; i++)
            state->gathered[i] = state->chosen[i] ? !excluded : state->gathered[i];
    }
    memcpy(state->chosen, state->gathered, state->count);
    give_use(state, use);
    return NULL;
}

/* A name may hold a comma too. */
static bool use_choice(chooser *state, const char *flag, const char *choice, sk_uses use) {
    if (!choice || strcmp(choice, "none") == 0 || use_name(state, choice, use))
        return true;
    char *terms = sk_strdup(choice, state->err);
    if (!terms)
        return false;
    const char *unknown = use_terms(state, terms, use);
    bool ok = !unknown;
    if (unknown) {
        sk_text problem = {0};
        sk_text_printf(&problem, "%s: nothing is named \"%.100s\"", flag, unknown);
        fail_with_choices(state, sk_text_string(&problem));
        sk_text_free(&problem);
    }
    free(terms);
    return ok;
}

static bool is_free(const chooser *state, sk_named_part choice) {
    return choice.cells + choice.shapes > 0 && !state->uses[choice.label];
}

/* Words in a name part at anything but a letter, and before a capital that follows a small one. */
static bool is_word_break(const char *name, const char *at) {
    return at == name || !isalpha((unsigned char)at[-1]) || !isalpha((unsigned char)*at) ||
           (islower((unsigned char)at[-1]) && isupper((unsigned char)*at));
}

/* 2 if the name is one of the words, perhaps with an "s"; 1 if one of its own words is. */
static int likeness(const char *name, const char *const *words) {
    int best = 0;
    for (; *words; words++) {
        const char *found = strcasestr(name, *words);
        if (!found)
            continue;
        const char *end = found + strlen(*words);
        end += tolower((unsigned char)*end) == 's' && is_word_break(name, end + 1);
        if (is_word_break(name, found) && is_word_break(name, end))
            best = SK_MAX(best, found == name && !*end ? 2 : 1);
    }
    return best;
}

/* A value is more exact than the layer that holds it; a layer is surer than what is in it. */
static int obviousness(sk_named_part choice, const char *const *words) {
    const char *value = plain_name(choice.kind, choice.name);
    int like = likeness(value, words);
    if (choice.kind == SK_LABEL_PROPERTY && strcasecmp(value, "true") == 0)
        return likeness(choice.name, words) ? 2 : 0;
    if (choice.kind == SK_LABEL_LAYER || choice.kind == SK_LABEL_GROUP)
        return like == 2 ? 5 : like == 1 ? 3 : 0;
    if (like == 2)
        return choice.kind == SK_LABEL_VALUE ? 6 : 4;
    return like == 1 && choice.kind != SK_LABEL_NAME;
}

/* Counts the names that are most obviously one of the words, and gives the last. */
static size_t find_obvious(const chooser *state, const char *const *words, sk_named_part *found) {
    int best = 1;
    size_t ties = 0;
    for (size_t i = 0; i < state->choices.count; i++) {
        sk_named_part choice = state->choices.items[i];
        int score = is_free(state, choice) ? obviousness(choice, words) : 0;
        if (score >= best) {
            ties = score > best ? 1 : ties + 1;
            best = score;
            *found = choice;
        }
    }
    return ties;
}

static bool find_only_layer(const chooser *state, sk_named_part *found) {
    size_t layers = 0;
    for (size_t i = 0; i < state->choices.count; i++) {
        if (state->choices.items[i].kind == SK_LABEL_LAYER &&
            !state->drawing->labels.items[state->choices.items[i].label].decorative &&
            is_free(state, state->choices.items[i])) {
            *found = state->choices.items[i];
            layers++;
        }
    }
    return layers == 1;
}

static void take(chooser *state, sk_named_part choice, sk_uses use) {
    const sk_label *labels = state->drawing->labels.items;
    state->chosen[0] = false;
    for (size_t i = 1; i < state->count; i++)
        state->chosen[i] = state->chosen[labels[i].parent] ||
                           (labels[i].kind == choice.kind && !strcmp(labels[i].name, choice.name));
    give_use(state, use);
    const char *what = use == SK_USE_WALL ? "walls" : "floor";
    sk_report(state->notes, "took the %s \"%s\" as the %s (--%s chooses, --list shows the choices)",
              sk_label_kind_name(choice.kind), choice.name, what, what);
}

/* Whether the polygons that have no use yet are all under one label, and (unlike a building's
 * doors) large enough to be the ground that the other polygons stand on. */
static bool spare_polygons_are_floor(const chooser *state) {
    const sk_drawing *drawing = state->drawing;
    int32_t label = 0;
    double spare = 0;
    double used = 0;
    for (size_t i = 0; i < drawing->pieces.count; i++) {
        const sk_piece *piece = &drawing->pieces.items[i];
        if (piece->kind != SK_PIECE_POLYGON || piece->points == 0)
            continue;
        double area = fabs(sk_ring_area(drawing->points.items + piece->first_point,
                                        (size_t)drawing->outlines.items[piece->first_outline]));
        if (state->uses[piece->label]) {
            used += area;
            continue;
        }
        if (label && piece->label != label)
            return false;
        label = piece->label;
        spare += area;
    }
    sk_box bounds = sk_drawing_bounds(drawing);
    sk_point size = sk_sub(bounds.max, bounds.min);
    return label && (used == 0 || spare >= size.x * size.y / 5);
}

static bool take_bare_polygons(chooser *state) {
    if (!state->drawing->bare_is_floor || !spare_polygons_are_floor(state))
        return false;
    for (size_t i = 0; i < state->drawing->pieces.count; i++) {
        const sk_piece *piece = &state->drawing->pieces.items[i];
        if (piece->kind == SK_PIECE_POLYGON && !state->uses[piece->label])
            state->uses[piece->label] = SK_USE_FLOOR;
    }
    return true;
}

static bool choose_obvious(chooser *state, const sk_import_options *options) {
    static const char *const walls[] = {"wall",  "collision", "collide", "collider",
                                        "solid", "obstacle",  NULL};
    static const char *const floors[] = {"outline", "boundary", "footprint", "floor",
                                         "walk",    "walkable", NULL};
    sk_named_part wall = {0};
    sk_named_part floor = {0};
    size_t found = options->walls ? 0 : find_obvious(state, walls, &wall);
    if (found == 1)
        take(state, wall, SK_USE_WALL);
    bool has_floor = options->floor;
    if (!has_floor && state->drawing->bare_is_floor && find_obvious(state, floors, &floor) == 1) {
        take(state, floor, SK_USE_FLOOR);
        has_floor = true;
    }
    has_floor = has_floor || take_bare_polygons(state);
    if (options->walls || found == 1 || (found == 0 && has_floor))
        return true;
    if (found == 0 && find_only_layer(state, &wall)) {
        take(state, wall, SK_USE_WALL);
        return true;
    }
    if (found == 0 && state->drawing->uniform) {
        sk_report(state->notes, "took all that is drawn as the walls (--walls chooses)");
        memset(state->chosen, 1, state->count);
        give_use(state, SK_USE_WALL);
        return true;
    }
    return fail_with_choices(state,
                             state->drawing->bare_is_floor
                                 ? "say what blocks with --walls, or what is free with --floor"
                                 : "say what blocks with --walls");
}

/* What no flag has taken keeps its usual use, unless a flag chose afresh for that use. */
static void give_usual_uses(chooser *state, const sk_import_options *options) {
    int replaced = (options->walls ? SK_USE_WALL : 0) | (options->low_walls ? SK_USE_LOW_WALL : 0) |
                   (options->floor ? SK_USE_FLOOR : 0);
    for (size_t i = 1; i < state->count; i++)
        if (!state->uses[i])
            state->uses[i] = (sk_uses)(state->drawing->labels.items[i].usual & ~replaced);
}

static bool choose_all(chooser *state, const sk_import_options *options) {
    if (!use_choice(state, "--guards", options->guards, SK_USE_GUARD) ||
        !use_choice(state, "--hiders", options->hiders, SK_USE_HIDER) ||
        !use_choice(state, "--patrols", options->patrols, SK_USE_PATROL) ||
        !use_choice(state, "--cameras", options->cameras, SK_USE_CAMERA) ||
        !use_choice(state, "--zones", options->zones, SK_USE_ZONE) ||
        !use_choice(state, "--stops", options->stops, SK_USE_STOP) ||
        !sk_roles_give_uses(state->drawing, options, state->uses, state->err) ||
        !use_choice(state, "--low-walls", options->low_walls, SK_USE_LOW_WALL) ||
        !use_choice(state, "--walls", options->walls, SK_USE_WALL))
        return false;
    if (options->doors_closed) {
        bool doors = use_name(state, "doors", SK_USE_WALL);
        if (!use_name(state, "door", SK_USE_WALL) && !doors)
            sk_report(state->notes, "--doors closed: nothing is named \"door\" or \"doors\"");
    }
    if (!use_choice(state, "--floor", options->floor, SK_USE_FLOOR))
        return false;
    give_usual_uses(state, options);
    return !state->drawing->must_choose || choose_obvious(state, options);
}

sk_uses *sk_choose(const sk_drawing *drawing, const sk_import_options *options, sk_text *notes,
                   sk_error *err) {
    chooser state = {
        .drawing = drawing, .count = drawing->labels.count, .notes = notes, .err = err};
    bool ok = SK_NEW(state.uses, state.count, err) && SK_NEW(state.ranks, state.count, err) &&
              SK_NEW(state.chosen, state.count, err) && SK_NEW(state.gathered, state.count, err) &&
              sk_choices_list(drawing, &state.choices, err) && choose_all(&state, options);
    free(state.ranks);
    free(state.chosen);
    free(state.gathered);
    SK_VEC_FREE(&state.choices);
    if (ok)
        return state.uses;
    free(state.uses);
    return NULL;
}
