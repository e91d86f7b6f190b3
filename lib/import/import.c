/* Tells a file's format, by its content first and its name second, and runs that reader. */
#include "import/import.h"

#include "import/foreign.h"
#include "import/formats/formats.h"
#include "import/limits.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *extensions; /* each followed by a space */
    bool (*matches)(const sk_source *source);
    bool (*read)(sk_parse *parse);
} format;

/* The looser a format's look, the later it comes. */
static const format formats[] = {
    {"image", "png pgm pbm ppm pnm ", sk_is_image, sk_read_image},
    {"svg", "svg svgz ", sk_is_svg, sk_read_svg},
    {"ldtk", "ldtk ldtkl ", sk_is_ldtk, sk_read_ldtk},
    {"uvtt", "uvtt dd2vtt df2vtt ", sk_is_uvtt, sk_read_uvtt},
    {"tiled", "tmx tmj ", sk_is_tiled, sk_read_tiled},
    {"foundry", "", sk_is_foundry, sk_read_foundry},
    {"geojson", "geojson geojsonl geojsons ndjson ", sk_is_geojson, sk_read_geojson},
    {"walls", "json ", sk_is_walls, sk_read_walls},
    {"ros", "yaml yml ", sk_is_ros, sk_read_ros},
    {"wkt", "wkt ", sk_is_wkt, sk_read_wkt},
    {"movingai", "map ", sk_is_movingai, sk_read_movingai},
    {"scen", "scen ", sk_is_scenario, sk_read_scenario},
    {"medusa", "polygons ", sk_is_medusa, sk_read_medusa},
    {"wkt-csv", "", sk_is_wkt_csv, sk_read_wkt_csv},
    {"tile-csv", "", sk_is_tile_csv, sk_read_tile_csv},
    {"ascii", "", sk_is_ascii, sk_read_ascii},
    {"rings", "csv ", sk_is_rings, sk_read_rings},
};

const char *sk_format_name(int index) {
    return index < (int)SK_COUNT(formats) ? formats[index].name : NULL;
}

static bool has_extension(const char *path, const char *extensions) {
    size_t length = strlen(path);
    if (length > 3 && strcasecmp(path + length - 3, ".gz") == 0)
        length -= 3;
    for (const char *end; (end = strchr(extensions, ' ')); extensions = end + 1) {
        size_t size = (size_t)(end - extensions);
        if (length > size && path[length - size - 1] == '.' &&
            strncasecmp(path + length - size, extensions, size) == 0)
            return true;
    }
    return false;
}

static const format *find_format(const sk_parse *parse) {
    const char *wanted = parse->options->format;
    for (size_t i = 0; i < SK_COUNT(formats); i++)
        if (wanted ? strcmp(wanted, formats[i].name) == 0 : formats[i].matches(&parse->source))
            return &formats[i];
    for (size_t i = 0; !wanted && i < SK_COUNT(formats); i++)
        if (has_extension(parse->source.path, formats[i].extensions))
            return &formats[i];
    return NULL;
}

static bool read_source(sk_parse *parse) {
    if (!sk_refuse_foreign(&parse->source, parse->err))
        return false;
    const format *found = find_format(parse);
    if (!found)
        return sk_fail(parse->err,
                       "this is not a level in any known format: --help lists them, and "
                       "--format names one");
    const char *zero = memchr(parse->source.bytes, 0, parse->source.length);
    if (zero && strcmp(found->name, "image") != 0)
        return sk_parse_fail(parse, zero,
                             "a zero byte has no place in a text file: is it damaged?");
    if (!found->read(parse))
        return false;
    sk_drawing *levels = parse->file->levels.items;
    for (size_t i = 0, count = parse->file->levels.count; i < count; i++) {
        if (!sk_drawing_ok(&levels[i]))
            return false;
        levels[i].labels.items = levels[count - 1].labels.items;
        levels[i].labels.count = levels[count - 1].labels.count;
    }
    return sk_text_ok(&parse->file->notes, parse->err) &&
           sk_text_ok(&parse->file->warnings, parse->err);
}

/* With NULL `bytes` it reads the file. */
static bool read_file(sk_level_file *file, const char *path, const void *bytes, size_t length,
                      const sk_import_options *options, sk_error *err) {
    *file = (sk_level_file){0};
    sk_parse parse = {.options = options, .file = file, .allowance = SK_LIMIT_BYTES, .err = err};
    bool ok = bytes ? sk_source_copy(&parse.source, path, bytes, length, &parse.allowance, err)
                    : sk_source_read(&parse.source, path, &parse.allowance, err);
    ok = ok && read_source(&parse);
    sk_source_free(&parse.source);
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    if (!ok && parse.line)
        return sk_fail_in(err, "%s:%zu", name, parse.line);
    return ok || sk_fail_in(err, "%s", name);
}

bool sk_level_file_read(sk_level_file *file, const char *path, const sk_import_options *options,
                        sk_error *err) {
    return read_file(file, path, NULL, 0, options, err);
}

bool sk_level_file_parse(sk_level_file *file, const char *path, const void *bytes, size_t length,
                         const sk_import_options *options, sk_error *err) {
    return read_file(file, path, length ? bytes : "", length, options, err);
}

void sk_level_file_free(sk_level_file *file) {
    for (size_t i = 0; i < file->levels.count; i++)
        sk_drawing_free(&file->levels.items[i]);
    for (size_t i = 0; i < file->scenario_maps.count; i++)
        free(file->scenario_maps.items[i]);
    SK_VEC_FREE(&file->levels);
    SK_VEC_FREE(&file->scenario);
    SK_VEC_FREE(&file->scenario_maps);
    sk_text_free(&file->notes);
    sk_text_free(&file->warnings);
}
