#include "import/convert.h"

#include "base/report.h"
#include "import/choose.h"
#include "import/notes.h"
#include "import/source.h"

#include <string.h>

typedef struct {
    const char *path;
    sk_level_file file;
} scenario;

typedef struct {
    sk_conversion *out;
    const sk_import_options *options;
    SK_VEC(scenario) scenarios;
    size_t file_count, level_files;
    sk_error *err;
} converter;

static const char *file_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* A command that is offered for one map of several names it. */
static bool build_map(converter *work, sk_named_level *made, const sk_drawing *drawing,
                      const sk_uses *uses) {
    sk_import_options options = *work->options;
    sk_text command = {0};
    if (options.command && !work->out->wants && (drawing->name || work->file_count > 1)) {
        sk_text_printf(&command, "%s --map", options.command);
        sk_command_add(&command, made->name);
        options.command = sk_text_string(&command);
    }
    made->built = sk_text_ok(&command, work->err) &&
                  sk_level_build_as(&made->level, drawing, uses, &options, work->err);
    sk_tell_lines(sk_note, made->name, &made->level.notes);
    sk_text_free(&command);
    return made->built;
}

/* A map is named after its file. Several in one file take their own names, after any --name. */
static bool name_map(converter *work, const char *path, const char *level, sk_named_level *made) {
    const char *chosen = work->options->name;
    sk_text stem = {0};
    sk_text name = {0};
    sk_path_stem(strcmp(path, "-") == 0 ? "level" : path, &stem);
    if (level)
        sk_text_printf(&name, "%s%s%s", chosen ? chosen : "", chosen ? "-" : "", level);
    else
        sk_text_add(&name, chosen ? chosen : sk_text_string(&stem));
    made->stem = stem.data;
    made->name = name.data;
    if (!sk_text_ok(&stem, work->err) || !sk_text_ok(&name, work->err))
        return false;
    if (name.length == 0)
        return sk_fail_usage(work->err, "a map's name cannot be empty: give one with --name");
    for (const sk_named_level *other = work->out->levels.items; other < made; other++)
        if (strcmp(other->name, made->name) == 0)
            return sk_fail(work->err,
                           "another level is named \"%s\" too: convert each by itself "
                           "with --name, and merge them with tablecat",
                           made->name);
    return true;
}

static bool lacks_floor(const sk_drawing *drawing, const sk_uses *uses) {
    for (size_t i = 0; i < drawing->labels.count; i++)
        if (uses[i] & SK_USE_FLOOR)
            return !sk_drawing_has(drawing, uses, SK_USE_FLOOR);
    return false;
}

/* The choice is made when the first level that is wanted needs it. */
static bool add_level(converter *work, const char *path, const sk_level_file *file,
                      const sk_drawing *drawing, sk_uses **uses) {
    sk_conversion *out = work->out;
    sk_point size = sk_sub(drawing->frame.max, drawing->frame.min);
    if (!SK_PUSH(&out->levels, work->err, (sk_named_level){.size = size}))
        return false;
    sk_named_level *made = &out->levels.items[out->levels.count - 1];
    if (!name_map(work, path, drawing->name, made))
        return false;
    if (out->wants && !out->wants(out->context, made->name))
        return true;
    if (!*uses) {
        sk_text notes = {0};
        *uses = sk_choose(file->levels.items, file->levels.count, work->options, &notes, work->err);
        if (*uses && !out->inspect)
            sk_tell_lines(sk_note, drawing->name ? file_name(path) : made->name, &notes);
        sk_text_free(&notes);
    }
    if (out->inspect)
        return out->inspect(out->context, made->name, drawing, *uses, work->err);
    if (*uses && drawing->name && lacks_floor(drawing, *uses) && !out->wants) {
        sk_warn("%s: left out, as it has none of the floor", made->name);
        return true;
    }
    return *uses && (build_map(work, made, drawing, *uses) ||
                     (drawing->name && sk_fail_in(work->err, "%s", drawing->name)));
}

static bool add_levels(converter *work, const char *path, const sk_level_file *file) {
    if (work->options->name && ++work->level_files > 1)
        return sk_fail_usage(work->err, "--name takes one level file at a time");
    sk_tell_lines(sk_note, file_name(path), &file->notes);
    sk_tell_lines(sk_warn, file_name(path), &file->warnings);
    size_t first = work->out->levels.count;
    sk_uses *uses = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < file->levels.count; i++)
        ok = add_level(work, path, file, &file->levels.items[i], &uses);
    free(uses);
    bool any = work->out->inspect || work->out->wants;
    for (size_t i = first; i < work->out->levels.count; i++)
        any |= work->out->levels.items[i].built;
    ok = ok && (any || sk_fail(work->err, "no level has any of the floor: see --list"));
    return ok || sk_fail_in(work->err, "%s", file_name(path));
}

/* A scenario is kept until every level is in. */
static bool add_file(converter *work, const char *path) {
    scenario read = {.path = path};
    bool ok = sk_level_file_read(&read.file, path, work->options, work->err);
    if (ok && read.file.scenario.count && SK_PUSH(&work->scenarios, work->err, read))
        return true;
    ok = ok && !read.file.scenario.count && add_levels(work, path, &read.file);
    sk_level_file_free(&read.file);
    return ok;
}

static sk_named_level *find_map(const converter *work, const char *reference) {
    sk_text stem = {0};
    sk_path_stem(reference, &stem);
    sk_named_level *found = NULL;
    for (size_t i = 0; i < work->out->levels.count; i++)
        if (strcmp(work->out->levels.items[i].stem, sk_text_string(&stem)) == 0 ||
            strcmp(work->out->levels.items[i].name, sk_text_string(&stem)) == 0)
            found = &work->out->levels.items[i];
    sk_text_free(&stem);
    return found;
}

/* Reads a map that no operand gave, from where the scenario says or else from beside it. */
static bool fetch_map(converter *work, const char *from, const char *reference) {
    const char *slash = strrchr(reference, '/');
    sk_text path = {0};
    sk_path_beside(from, reference, &path);
    if (slash && !sk_path_is_file(sk_text_string(&path))) {
        sk_text_clear(&path);
        sk_path_beside(from, slash + 1, &path);
    }
    const char *name = sk_text_string(&path);
    sk_level_file file = {0};
    bool ok =
        (sk_path_is_file(name) ||
         sk_fail(work->err, "its map %.200s is not beside it: name that file too", reference)) &&
        sk_level_file_read(&file, name, work->options, work->err) && add_levels(work, name, &file);
    sk_level_file_free(&file);
    sk_text_free(&path);
    return ok;
}

static sk_named_level *map_of_row(converter *work, const scenario *from, sk_scenario_row row) {
    const char *reference = from->file.scenario_maps.items[row.map];
    if (!find_map(work, reference) && !fetch_map(work, from->path, reference))
        return NULL;
    sk_named_level *made = find_map(work, reference);
    if (made && made->size.x > 0)
        return made;
    sk_fail(work->err, "its map %.200s is not a grid", reference);
    return NULL;
}

/* Rows made for a map of another size are meant to be scaled to this one. */
static bool add_pairs(converter *work, const scenario *from) {
    sk_named_level *made = NULL;
    for (size_t i = 0; i < from->file.scenario.count; i++) {
        sk_scenario_row row = from->file.scenario.items[i];
        if ((!made || row.map != from->file.scenario.items[i - 1].map) &&
            !(made = map_of_row(work, from, row)))
            return sk_fail_in(work->err, "%s", file_name(from->path));
        sk_point scale = sk_scale((sk_point){made->size.x / row.size.x, made->size.y / row.size.y},
                                  work->options->scale);
        if (!SK_PUSH(&made->pairs, work->err,
                     (sk_point){row.from.x * scale.x, row.from.y * scale.y}) ||
            !SK_PUSH(&made->pairs, work->err, (sk_point){row.to.x * scale.x, row.to.y * scale.y}))
            return false;
    }
    return true;
}

bool sk_convert(sk_conversion *conversion, const char *const *paths, size_t count, sk_error *err) {
    converter work = {
        .out = conversion, .options = conversion->options, .file_count = count, .err = err};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_file(&work, paths[i]);
    for (size_t i = 0; i < work.scenarios.count; i++) {
        ok = ok && add_pairs(&work, &work.scenarios.items[i]);
        sk_level_file_free(&work.scenarios.items[i].file);
    }
    SK_VEC_FREE(&work.scenarios);
    return ok;
}

void sk_conversion_free(sk_conversion *conversion) {
    for (size_t i = 0; i < conversion->levels.count; i++) {
        sk_named_level *made = &conversion->levels.items[i];
        free(made->name);
        free(made->stem);
        sk_level_free(&made->level);
        SK_VEC_FREE(&made->pairs);
    }
    SK_VEC_FREE(&conversion->levels);
}
