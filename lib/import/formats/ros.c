/* A ROS map_server map: a YAML file that places an image in the world and gives its thresholds.
 * The rules are Nav2's, and only cells that are known to be free are. */
#include "import/formats/image.h"

#include "base/number.h"
#include "import/limits.h"
#include "import/notes.h"

#include <string.h>
#include <yaml.h>

/* Until the greys have been counted, a free pixel's label is FREE_SHADES plus its darkness. */
enum { LARGEST_YAML = 1 << 16, FREE_SHADES = 256, UNKNOWN_DARKNESS = 255 - 205, PALE = 16 };

typedef struct {
    sk_text image, mode;
    double resolution, free, occupied;
    double origin[3];
    size_t origin_count;
    bool negate;
    int32_t free_label, occupied_label, unknown_label;
    bool yaw_unknown;
} description;

bool sk_is_ros(const sk_source *source) {
    const char *key = source->length <= LARGEST_YAML ? strstr(source->bytes, "image:") : NULL;
    return key && (key == source->bytes || strchr("\n\r {", key[-1])) &&
           strstr(source->bytes, "resolution:");
}

static bool take_number(const char *key, const char *value, double *number, sk_error *err) {
    return sk_number_parse(value, number) ||
           sk_fail(err, "%s is \"%.60s\", not a finite number", key, value);
}

static bool take_setting(description *map, const char *key, const char *value, sk_error *err) {
    if (strcmp(key, "image") == 0 || strcmp(key, "mode") == 0) {
        sk_text *text = *key == 'i' ? &map->image : &map->mode;
        sk_text_clear(text);
        sk_text_add(text, value);
        return sk_text_ok(text, err);
    }
    if (strcmp(key, "negate") == 0) {
        map->negate =
            !strcmp(value, "1") || !strcasecmp(value, "true") || !strcasecmp(value, "yes");
        return map->negate || !strcmp(value, "0") || !strcasecmp(value, "false") ||
               !strcasecmp(value, "no") || sk_fail(err, "negate is \"%.60s\": give 0 or 1", value);
    }
    if (strcmp(key, "origin") == 0 && map->origin_count == 2 &&
        strcasecmp(value + strspn(value, "+-."), "nan") == 0) {
        map->origin_count++;
        map->yaw_unknown = true;
        return true;
    }
    if (strcmp(key, "origin") == 0)
        return map->origin_count < SK_COUNT(map->origin)
                   ? take_number(key, value, &map->origin[map->origin_count++], err)
                   : sk_fail(err, "origin has more than x, y and yaw");
    double *number = strcmp(key, "resolution") == 0        ? &map->resolution
                     : strcmp(key, "free_thresh") == 0     ? &map->free
                     : strcmp(key, "occupied_thresh") == 0 ? &map->occupied
                                                           : NULL;
    return !number || take_number(key, value, number, err);
}

typedef struct {
    char key[32];
    bool in_value;
    int depth;
} position;

/* Only the top mapping counts; the scalars of a list all go to its key. Aliases are not followed.
 */
static bool take_event(description *map, position *at, const yaml_event_t *event, sk_error *err) {
    yaml_event_type_t type = event->type;
    if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT)
        return ++at->depth <= SK_LIMIT_NESTING ||
               sk_fail(err, "the YAML nests deeper than the limit of %d", SK_LIMIT_NESTING);
    at->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    const char *value = type == YAML_SCALAR_EVENT ? (const char *)event->data.scalar.value : NULL;
    if (value && at->in_value && !take_setting(map, at->key, value, err))
        return false;
    if (at->depth == 1 && !at->in_value)
        snprintf(at->key, sizeof at->key, "%s", value ? value : "");
    at->in_value ^= at->depth == 1;
    return true;
}

static bool read_description(sk_parse *parse, description *map) {
    if (parse->source.length > LARGEST_YAML)
        return sk_fail(parse->err, "a map's YAML is over the limit of %d bytes", LARGEST_YAML);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return sk_fail_memory(parse->err);
    yaml_parser_set_input_string(&parser, (const unsigned char *)parse->source.bytes,
                                 parse->source.length);
    position at = {0};
    bool ok = true;
    for (bool done = false; ok && !done;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            parse->line = parser.problem_mark.line + 1;
            ok = sk_fail(parse->err, "the YAML is damaged: %s",
                         parser.problem ? parser.problem : "");
            break;
        }
        done = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
        ok = take_event(map, &at, &event, parse->err);
        parse->line = ok ? 0 : event.start_mark.line + 1;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ok;
}

static bool is_raw(const description *map) {
    return strcasecmp(sk_text_string(&map->mode), "raw") == 0;
}

static bool check_description(const description *map, sk_error *err) {
    const char *mode = sk_text_string(&map->mode);
    if (map->image.length == 0)
        return sk_fail(err, "a ROS map's YAML needs an image");
    if (!(map->resolution > 0))
        return sk_fail(err, "a ROS map's YAML needs a positive resolution");
    if (map->origin_count < 2)
        return sk_fail(err, "a ROS map's YAML needs an origin: [x, y, yaw]");
    if (*mode && !is_raw(map) && strcasecmp(mode, "trinary") != 0 && strcasecmp(mode, "scale") != 0)
        return sk_fail(err, "mode is \"%.60s\": give trinary, scale or raw", mode);
    if (!is_raw(map) && !(map->free >= 0 && map->free <= map->occupied && map->occupied <= 1))
        return sk_fail(err, "a ROS map's YAML needs a free_thresh and an occupied_thresh, in that "
                            "order, between 0 and 1");
    return true;
}

static int32_t label_cell(sk_drawing *drawing, sk_pixel pixel, void *context) {
    const description *map = context;
    (void)drawing;
    if (is_raw(map)) {
        double value = round(pixel.shade * 255);
        return value == 0     ? map->free_label
               : value <= 100 ? map->occupied_label
                              : map->unknown_label;
    }
    double occupancy = map->negate ? pixel.shade : 1 - pixel.shade;
    if (pixel.alpha < 255)
        return map->unknown_label;
    if (occupancy >= map->occupied)
        return map->occupied_label;
    if (occupancy > map->free)
        return map->unknown_label;
    return FREE_SHADES + (int32_t)round(occupancy * 255);
}

/* A free shade is probably the saver's "unknown" if it is the usual one, or if there is much of it
 * beside a paler one. */
static void find_grey(sk_parse *parse, sk_drawing *drawing, const description *map) {
    sk_cell_grid *grid = &drawing->patches.items[0];
    size_t count = (size_t)grid->width * (size_t)grid->height;
    size_t cells[2 * FREE_SHADES] = {0};
    for (size_t i = 0; i < count; i++)
        cells[grid->labels[i]]++;
    const size_t *shades = cells + FREE_SHADES;
    int palest = 0, grey = 0;
    while (palest < FREE_SHADES && !shades[palest])
        palest++;
    for (int i = palest + PALE; i < FREE_SHADES; i++)
        if (50 * shades[i] > count && (!grey || shades[i] > shades[grey]))
            grey = i;
    if (!map->negate && shades[UNKNOWN_DARKNESS] &&
        (!grey || 50 * shades[UNKNOWN_DARKNESS] > count))
        grey = UNKNOWN_DARKNESS;
    int32_t label =
        grey ? sk_drawing_label(drawing, map->free_label, SK_LABEL_VALUE, "grey") : map->free_label;
    for (size_t i = 0; i < count; i++)
        if (grid->labels[i] >= FREE_SHADES)
            grid->labels[i] =
                (uint32_t)(grid->labels[i] == FREE_SHADES + (uint32_t)grey ? label
                                                                           : map->free_label);
    if (!grey || parse->options->walls)
        return;
    sk_report(&parse->file->warnings,
              "free_thresh %g makes the \"unknown\" grey (%d) count as free. To block it:",
              map->free, map->negate ? grey : 255 - grey);
    sk_offer(&parse->file->warnings, parse->options->command, "--walls", "occupied,unknown,grey");
}

/* ROS 1's saver wrote the path that the image had on the robot. */
static const char *find_image(sk_parse *parse, const char *given) {
    const char *name = given + strlen(given);
    while (name > given && !strchr("/\\", name[-1]))
        name--;
    sk_text there = {0}, beside = {0};
    sk_path_beside(parse->source.path, given, &there);
    sk_path_beside(parse->source.path, name, &beside);
    bool stale =
        !sk_path_is_file(sk_text_string(&there)) && sk_path_is_file(sk_text_string(&beside));
    if (stale)
        sk_report(&parse->file->notes, "there is no %.200s, so took the image beside the YAML",
                  given);
    sk_text_free(&there);
    sk_text_free(&beside);
    return stale ? name : given;
}

/* The image's first row is the top of the map, and the origin is its bottom left corner. */
static void place_in_world(sk_drawing *drawing, const description *map) {
    sk_cell_grid *grid = &drawing->patches.items[0];
    for (int32_t row = 0; row < grid->height / 2; row++) {
        uint32_t *top = grid->labels + row * grid->width;
        uint32_t *bottom = grid->labels + (grid->height - 1 - row) * grid->width;
        for (int32_t col = 0; col < grid->width; col++) {
            uint32_t label = top[col];
            top[col] = bottom[col];
            bottom[col] = label;
        }
    }
    drawing->y_down = false;
    drawing->says_floor = true;
    drawing->factor = map->resolution;
    drawing->origin = (sk_point){map->origin[0], map->origin[1]};
    drawing->turn = fmod(map->origin[2], 2 * SK_PI) * 180 / SK_PI;
}

static bool read_grid(sk_parse *parse, description *map) {
    sk_drawing *drawing = sk_parse_level(parse);
    if (!drawing)
        return false;
    map->free_label = sk_drawing_usual(drawing, SK_LABEL_VALUE, "free", 0);
    map->occupied_label = sk_drawing_usual(drawing, SK_LABEL_VALUE, "occupied", SK_USE_WALL);
    map->unknown_label = sk_drawing_usual(drawing, SK_LABEL_VALUE, "unknown", SK_USE_WALL);
    sk_source image;
    bool ok = sk_source_read_beside(&image, parse->source.path, find_image(parse, map->image.data),
                                    &parse->allowance, parse->err) &&
              (sk_image_read(&image, drawing, label_cell, map) ||
               sk_fail_in(parse->err, "%.300s", image.path));
    sk_source_free(&image);
    if (!ok)
        return false;
    find_grey(parse, drawing, map);
    place_in_world(drawing, map);
    if (map->yaw_unknown)
        sk_report(&parse->file->notes, "the origin's yaw is not a number, and is taken as 0");
    return true;
}

bool sk_read_ros(sk_parse *parse) {
    description map = {.free = NAN, .occupied = NAN};
    bool ok = read_description(parse, &map) && check_description(&map, parse->err) &&
              read_grid(parse, &map);
    sk_text_free(&map.image);
    sk_text_free(&map.mode);
    return ok;
}
