#include "import/chooser.h"

#include "import/meaning.h"
#include "import/notes.h"
#include "import/roles.h"

#include <fnmatch.h>
#include <string.h>

enum {
    SOLID_USES = SK_USE_WALL | SK_USE_LOW_WALL | SK_USE_FLOOR,
    MOST_NAMES_SHOWN = 24,
    LONGEST_LIST = 240,
};

static bool is_true(const char *value) {
    return *value && strcasecmp(value, "false") != 0 && strcmp(value, "0") != 0;
}

typedef int comparison(const char *a, const char *b, size_t length);

static int rank_spelling(sk_label label, const char *name, comparison *compare) {
    size_t length = strlen(name);
    if (compare(label.name, name, length + 1) == 0)
        return label.kind == SK_LABEL_LAYER ? 3 : label.kind == SK_LABEL_TILE ? 1 : 2;
    if (label.kind != SK_LABEL_PROPERTY)
        return 0;
    const char *value = sk_plain_name(label.kind, label.name);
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
                                    fnmatch(name, sk_plain_name(label.kind, label.name), 0) == 0);
}

/* Narrows `chosen` to the labels under those that best match the name. False if none does. */
static bool narrow(sk_chooser *state, const char *name) {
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

void sk_chooser_give(sk_chooser *state, sk_uses use) {
    for (size_t i = 1; i < state->count; i++)
        if (state->chosen[i] && !(use & SOLID_USES && state->uses[i]) &&
            !(use & (SK_USE_WALL | SK_USE_LOW_WALL) && state->drawing->labels.items[i].passable))
            state->uses[i] |= use;
}

static bool use_name(sk_chooser *state, const char *name, sk_uses use) {
    memset(state->chosen, 1, state->count);
    if (!narrow(state, name))
        return false;
    sk_chooser_give(state, use);
    return true;
}

void sk_chooser_list(const sk_chooser *state, sk_text *line) {
    size_t shown = 0;
    for (size_t i = 0; i < state->choices.count && shown < MOST_NAMES_SHOWN; i++) {
        sk_named_part choice = state->choices.items[i];
        if (choice.kind == SK_LABEL_TILE || line->length > LONGEST_LIST)
            continue;
        if (i == 0 || choice.kind != state->choices.items[i - 1].kind)
            sk_text_printf(line, "%s%s ",
                           shown ? "; " : ". The choices are: ", sk_label_kind_name(choice.kind));
        else
            sk_text_add(line, ", ");
        sk_text_printf(line, "\"%.60s\"", choice.name);
        shown++;
    }
    sk_report(line, "%s",
              shown == 0                     ? ", and the level names nothing to choose"
              : shown < state->choices.count ? "; --list shows them all"
                                             : "");
}

/* Sets `chosen`, or returns the name that is unknown. A name may itself hold a slash, so the whole
 * is tried before its parts. */
static const char *match_term(sk_chooser *state, char *term) {
    memset(state->chosen, 1, state->count);
    if (narrow(state, term))
        return NULL;
    for (char *part; (part = strsep(&term, "/"));)
        if (!narrow(state, part))
            return part;
    return NULL;
}

static const char *use_terms(sk_chooser *state, char *terms, sk_uses use) {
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
    sk_chooser_give(state, use);
    return NULL;
}

/* A name may hold a comma too. */
bool sk_chooser_use(sk_chooser *state, const char *flag, const char *choice, sk_uses use) {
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
        sk_chooser_list(state, &problem);
        sk_fail_lines(state->err, &problem);
    }
    free(terms);
    return ok;
}

/* What no flag has taken keeps its usual use, unless a flag chose afresh for that use. */
static void give_usual_uses(sk_chooser *state, const sk_import_options *options) {
    int replaced = (options->walls ? SK_USE_WALL : 0) | (options->low_walls ? SK_USE_LOW_WALL : 0) |
                   (options->floor ? SK_USE_FLOOR : 0);
    for (size_t i = 1; i < state->count; i++)
        if (!state->uses[i])
            state->uses[i] = (sk_uses)(state->drawing->labels.items[i].usual & ~replaced);
}

static void warn_if_empty(const sk_chooser *state, const char *flag, const char *choice,
                          sk_uses use) {
    if (!choice || strcmp(choice, "none") == 0)
        return;
    for (size_t level = 0; level < state->levels; level++)
        if (sk_drawing_has(&state->drawing[level], state->uses, use))
            return;
    sk_report(state->notes,
              SK_WARNING "%s: \"%.100s\" holds nothing that can block (--list shows what does)",
              flag, choice);
}

static bool choose_all(sk_chooser *state, const sk_import_options *options) {
    if (!sk_chooser_use(state, "--guards", options->guards, SK_USE_GUARD) ||
        !sk_chooser_use(state, "--hiders", options->hiders, SK_USE_HIDER) ||
        !sk_chooser_use(state, "--patrols", options->patrols, SK_USE_PATROL) ||
        !sk_chooser_use(state, "--cameras", options->cameras, SK_USE_CAMERA) ||
        !sk_chooser_use(state, "--zones", options->zones, SK_USE_ZONE) ||
        !sk_chooser_use(state, "--stops", options->stops, SK_USE_STOP) ||
        !sk_roles_give_uses(state->drawing, options, state->uses, state->err) ||
        !sk_chooser_use(state, "--low-walls", options->low_walls, SK_USE_LOW_WALL) ||
        !sk_chooser_use(state, "--walls", options->walls, SK_USE_WALL))
        return false;
    if (options->doors_closed) {
        bool doors = use_name(state, "doors", SK_USE_WALL);
        if (!use_name(state, "door", SK_USE_WALL) && !doors)
            sk_report(state->notes, "--doors closed: nothing is named \"door\" or \"doors\"");
    }
    if (!sk_chooser_use(state, "--floor", options->floor, SK_USE_FLOOR))
        return false;
    give_usual_uses(state, options);
    warn_if_empty(state, "--walls", options->walls, SK_USE_WALL);
    warn_if_empty(state, "--low-walls", options->low_walls, SK_USE_LOW_WALL);
    return !state->drawing->must_choose || sk_guess(state);
}

sk_uses *sk_choose(const sk_drawing *levels, size_t count, const sk_import_options *options,
                   sk_text *notes, sk_error *err) {
    sk_chooser state = {.drawing = levels,
                        .levels = count,
                        .options = options,
                        .count = levels->labels.count,
                        .notes = notes,
                        .err = err};
    bool ok = SK_NEW(state.uses, state.count, err) && SK_NEW(state.ranks, state.count, err) &&
              SK_NEW(state.chosen, state.count, err) && SK_NEW(state.gathered, state.count, err) &&
              sk_choices_list(levels, count, &state.choices, err) && choose_all(&state, options);
    free(state.ranks);
    free(state.chosen);
    free(state.gathered);
    SK_VEC_FREE(&state.choices);
    if (ok)
        return state.uses;
    free(state.uses);
    return NULL;
}
