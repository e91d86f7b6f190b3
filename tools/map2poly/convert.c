#include "convert.h"

#include "import/source.h"
#include "run/finish.h"
#include "run/level.h"
#include "table/output.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    char *name, *stem; /* the map's name, and its file's */
    sk_map *map;       /* NULL if --map leaves it out */
    sk_point size;     /* of its frame, before --scale */
    SK_VEC(sk_point) pairs;
} made_map;

typedef struct {
    const char *path;
    sk_level_file file;
} scenario;

typedef struct {
    sk_stage *stage;
    const map2poly_settings *settings;
    SK_VEC(made_map) maps;
    SK_VEC(scenario) scenarios;
    size_t level_files;
    sk_text list;
    sk_error *err;
} conversion;

static const char *file_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool build_map(conversion *work, made_map *made, const sk_drawing *drawing) {
    sk_level level;
    bool ok = sk_level_build(&level, drawing, &work->settings->import, work->err);
    sk_tell_lines(sk_note, made->name, &level.notes);
    ok = ok && (made->map = sk_stage_add_map(work->stage, made->name, work->err)) &&
         map2poly_write(made->map, &level, work->err);
    sk_level_free(&level);
    return ok;
}

/* A map is named after its file. Several in one file take their own names, after any --name. */
static bool name_map(conversion *work, const char *path, const char *level, made_map *made) {
    const char *chosen = work->settings->name;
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
    for (const made_map *other = work->maps.items; other < made; other++)
        if (strcmp(other->name, made->name) == 0)
            return sk_fail(work->err,
                           "another level is named \"%s\" too: convert each by itself "
                           "with --name, and merge them with tablecat",
                           made->name);
    return true;
}

static bool add_level(conversion *work, const char *path, const sk_drawing *drawing) {
    sk_point size = sk_sub(drawing->frame.max, drawing->frame.min);
    if (!SK_PUSH(&work->maps, work->err, (made_map){.size = size}))
        return false;
    made_map *made = &work->maps.items[work->maps.count - 1];
    if (!name_map(work, path, drawing->name, made))
        return false;
    if (!sk_stage_wants(work->stage, made->name))
        return true;
    if (work->settings->list)
        return map2poly_list(made->name, drawing, &work->settings->import, &work->list, work->err);
    return build_map(work, made, drawing) ||
           (drawing->name && sk_fail_in(work->err, "%s", drawing->name));
}

static bool add_levels(conversion *work, const char *path, const sk_level_file *file) {
    if (work->settings->name && ++work->level_files > 1)
        return sk_fail_usage(work->err, "--name takes one level file at a time");
    sk_tell_lines(sk_note, file_name(path), &file->notes);
    sk_tell_lines(sk_warn, file_name(path), &file->warnings);
    for (size_t i = 0; i < file->levels.count; i++)
        if (!add_level(work, path, &file->levels.items[i]))
            return sk_fail_in(work->err, "%s", file_name(path));
    return true;
}

/* A scenario is kept until every level is in. */
static bool add_file(conversion *work, const char *path) {
    scenario read = {.path = path};
    bool ok = sk_level_file_read(&read.file, path, &work->settings->import, work->err);
    if (ok && read.file.scenario.count && SK_PUSH(&work->scenarios, work->err, read))
        return true;
    ok = ok && !read.file.scenario.count && add_levels(work, path, &read.file);
    sk_level_file_free(&read.file);
    return ok;
}

static made_map *find_map(const conversion *work, const char *reference) {
    sk_text stem = {0};
    sk_path_stem(reference, &stem);
    made_map *found = NULL;
    for (size_t i = 0; i < work->maps.count; i++)
        if (strcmp(work->maps.items[i].stem, sk_text_string(&stem)) == 0 ||
            strcmp(work->maps.items[i].name, sk_text_string(&stem)) == 0)
            found = &work->maps.items[i];
    sk_text_free(&stem);
    return found;
}

/* Reads a map that no operand gave, from where the scenario says or else from beside it. */
static bool fetch_map(conversion *work, const char *from, const char *reference) {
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
        sk_level_file_read(&file, name, &work->settings->import, work->err) &&
        add_levels(work, name, &file);
    sk_level_file_free(&file);
    sk_text_free(&path);
    return ok;
}

static made_map *map_of_row(conversion *work, const scenario *from, sk_scenario_row row) {
    const char *reference = from->file.scenario_maps.items[row.map];
    if (!find_map(work, reference) && !fetch_map(work, from->path, reference))
        return NULL;
    made_map *made = find_map(work, reference);
    if (made && made->size.x > 0)
        return made;
    sk_fail(work->err, "its map %.200s is not a grid", reference);
    return NULL;
}

/* Rows made for a map of another size are meant to be scaled to this one. */
static bool add_pairs(conversion *work, const scenario *from) {
    made_map *made = NULL;
    for (size_t i = 0; i < from->file.scenario.count; i++) {
        sk_scenario_row row = from->file.scenario.items[i];
        if ((!made || row.map != from->file.scenario.items[i - 1].map) &&
            !(made = map_of_row(work, from, row)))
            return sk_fail_in(work->err, "%s", file_name(from->path));
        sk_point scale = sk_scale((sk_point){made->size.x / row.size.x, made->size.y / row.size.y},
                                  work->settings->import.scale);
        if (!SK_PUSH(&made->pairs, work->err,
                     (sk_point){row.from.x * scale.x, row.from.y * scale.y}) ||
            !SK_PUSH(&made->pairs, work->err, (sk_point){row.to.x * scale.x, row.to.y * scale.y}))
            return false;
    }
    return true;
}

static bool print_list(const conversion *work) {
    sk_output output;
    if (!sk_output_open(&output, work->stage->output, work->err))
        return false;
    fputs(sk_text_string(&work->list), output.file);
    return sk_output_close(&output, true, work->err);
}

static bool convert_all(conversion *work) {
    size_t count = sk_arguments_operand_count(work->stage->arguments);
    if (count == 0 && isatty(STDIN_FILENO))
        return sk_fail_usage(work->err, "name a level file");
    for (size_t i = 0; i < SK_MAX(count, 1); i++)
        if (!add_file(work, count ? sk_arguments_operand(work->stage->arguments, i) : "-"))
            return false;
    for (size_t i = 0; i < work->scenarios.count; i++)
        if (!add_pairs(work, &work->scenarios.items[i]))
            return false;
    for (size_t i = 0; i < work->maps.count; i++) {
        const made_map *made = &work->maps.items[i];
        if (made->map && made->pairs.count &&
            !sk_map_write_lines(made->map, "pairs", made->pairs.items, made->pairs.count / 2,
                                work->err))
            return false;
    }
    return !work->settings->list || print_list(work);
}

bool map2poly_convert(sk_stage *stage, sk_error *err) {
    conversion work = {.stage = stage, .settings = stage->settings, .err = err};
    bool ok = convert_all(&work);
    for (size_t i = 0; i < work.maps.count; i++) {
        free(work.maps.items[i].name);
        free(work.maps.items[i].stem);
        SK_VEC_FREE(&work.maps.items[i].pairs);
    }
    for (size_t i = 0; i < work.scenarios.count; i++)
        sk_level_file_free(&work.scenarios.items[i].file);
    SK_VEC_FREE(&work.maps);
    SK_VEC_FREE(&work.scenarios);
    sk_text_free(&work.list);
    return ok;
}
