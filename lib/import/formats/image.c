#include "import/formats/image.h"

#include "base/hash.h"
#include "import/notes.h"

#include <ctype.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

enum { REMEMBERED_PIXELS = 256, MOST_NAMED_COLOURS = 32, LONGEST_SIDE = 1 << 26 };

/* Until they are labelled, the grid's cells hold the pixels: a grey sample if `most_grey` is set,
 * and otherwise red, green, blue and alpha bytes. */
typedef struct {
    const char *at, *end;
    sk_drawing *drawing;
    uint32_t *cells;
    size_t width, height;
    uint32_t most_grey;
} decoder;

static bool is_png(const sk_source *source) {
    return strncmp(source->bytes, "\x89PNG", 4) == 0;
}

static bool is_bmp(const sk_source *source) {
    return source->length > 26 && memcmp(source->bytes, "BM", 2) == 0 && !source->bytes[17];
}

bool sk_is_image(const sk_source *source) {
    const char *bytes = source->bytes;
    return is_png(source) || is_bmp(source) ||
           (bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' &&
            (isspace((unsigned char)bytes[2]) || bytes[2] == '#'));
}

static bool make_grid(decoder *image, double width, double height) {
    image->cells = sk_drawing_grid(image->drawing, width, height);
    image->width = (size_t)width;
    image->height = (size_t)height;
    return image->cells;
}

static void supply_png(png_structp png, png_bytep bytes, size_t length) {
    decoder *image = png_get_io_ptr(png);
    if (length > (size_t)(image->end - image->at))
        png_error(png, "it ends early");
    memcpy(bytes, image->at, length);
    image->at += length;
}

static void fail_png(png_structp png, png_const_charp message) {
    sk_fail(png_get_error_ptr(png), "the PNG is cut or damaged: %s", message);
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* No gamma is applied: a map's greys are data. */
static bool decode_png(decoder *image, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, image, supply_png);
    png_set_user_limits(png, LONGEST_SIDE, LONGEST_SIDE);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!make_grid(image, png_get_image_width(png, info), png_get_image_height(png, info)))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < image->height; row++)
            png_read_row(png, (png_bytep)(image->cells + row * image->width), NULL);
    return true;
}

static bool read_png(decoder *image, sk_error *err) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, err, fail_png, ignore_png_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool ok = info ? decode_png(image, png, info) : sk_fail_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

/* A number in text, after any space and comments. */
static bool take_decimal(decoder *image, int most_digits, uint32_t *value) {
    while (*(image->at = sk_skip_space(image->at)) == '#')
        image->at = sk_line_end(image->at);
    int digits = 0;
    for (*value = 0; digits < most_digits && isdigit((unsigned char)*image->at); digits++)
        *value = 10 * *value + (uint32_t)(*image->at++ - '0');
    return digits > 0;
}

static bool take_sample(decoder *image, int kind, uint32_t most, size_t col, uint32_t *value) {
    if (kind <= 3)
        return take_decimal(image, kind == 1 ? 1 : 9, value);
    const unsigned char *bytes = (const unsigned char *)image->at;
    if (image->end - image->at < (most > 255 ? 2 : 1))
        return false;
    if (kind == 4) {
        *value = *bytes >> (7 - col % 8) & 1;
        image->at += col % 8 == 7 || col + 1 == image->width;
    } else {
        *value = most > 255 ? (uint32_t)bytes[0] << 8 | bytes[1] : bytes[0];
        image->at += most > 255 ? 2 : 1;
    }
    return true;
}

static bool take_pixel(decoder *image, int kind, uint32_t most, size_t col, uint32_t *cell) {
    if (image->most_grey) {
        bool ok = take_sample(image, kind, most, col, cell) && *cell <= most;
        *cell ^= kind == 1 || kind == 4; /* in a bitmap, 1 is black */
        return ok;
    }
    uint8_t channels[4] = {[3] = 0xff};
    for (int i = 0; i < 3; i++) {
        uint32_t sample;
        if (!take_sample(image, kind, most, col, &sample) || sample > most)
            return false;
        channels[i] = (uint8_t)((sample * 255 + most / 2) / most);
    }
    memcpy(cell, channels, sizeof channels);
    return true;
}

/* P1 to P3 are text and P4 to P6 binary: bitmap, grey and colour in turn. */
static bool read_netpbm(decoder *image, sk_error *err) {
    int kind = image->at[1] - '0';
    image->at += 2;
    uint32_t width, height;
    uint32_t most = 1;
    if (!take_decimal(image, 9, &width) || !take_decimal(image, 9, &height) ||
        (kind % 3 != 1 && !take_decimal(image, 9, &most)) || most < 1 || most > 65535 ||
        !isspace((unsigned char)*image->at))
        return sk_fail(err, "the image's header needs a width, a height and a maximum up to 65535");
    image->at++; /* one byte only: the next may be a pixel that looks like a space */
    image->most_grey = kind % 3 ? most : 0;
    if (!make_grid(image, width, height))
        return false;
    uint32_t *cell = image->cells;
    for (size_t row = 0; row < height; row++)
        for (size_t col = 0; col < width; col++)
            if (!take_pixel(image, kind, most, col, cell++))
                return sk_fail(err, "the image is cut or damaged in row %zu of %u", row + 1,
                               height);
    return true;
}

static sk_pixel unpack_pixel(const decoder *image, uint32_t cell) {
    if (image->most_grey) {
        uint8_t grey = (uint8_t)((cell * 255 + image->most_grey / 2) / image->most_grey);
        return (sk_pixel){grey, grey, grey, 0xff, (double)cell / image->most_grey};
    }
    uint8_t bytes[4];
    memcpy(bytes, &cell, sizeof bytes);
    return (sk_pixel){bytes[0], bytes[1], bytes[2], bytes[3],
                      (bytes[0] + bytes[1] + bytes[2]) / 765.0};
}

bool sk_image_read(const sk_source *source, sk_drawing *drawing, sk_pixel_labeller *label,
                   void *context) {
    if (!sk_is_image(source) || is_bmp(source))
        return sk_fail(drawing->err, "%s: save it as PNG or PGM",
                       is_bmp(source) ? "BMP images are not read"
                                      : "this is no image that can be read");
    decoder image = {
        .at = source->bytes, .end = source->bytes + source->length, .drawing = drawing};
    if (!(is_png(source) ? read_png : read_netpbm)(&image, drawing->err))
        return false;
    struct {
        uint32_t cell, label;
    } recent[REMEMBERED_PIXELS] = {{0}};
    for (size_t i = 0; i < image.width * image.height; i++) {
        uint32_t cell = image.cells[i];
        size_t slot = image.most_grey ? cell : sk_hash_mix(cell);
        slot %= REMEMBERED_PIXELS;
        if (!recent[slot].label || recent[slot].cell != cell) {
            recent[slot].cell = cell;
            recent[slot].label = (uint32_t)label(drawing, unpack_pixel(&image, cell), context);
        }
        image.cells[i] = recent[slot].label;
    }
    return sk_drawing_ok(drawing);
}

typedef struct {
    int32_t dark, light, transparent;
    uint32_t colours[MOST_NAMED_COLOURS];
    int32_t labels[MOST_NAMED_COLOURS];
    size_t named;
} mask_palette;

static int32_t label_mask_pixel(sk_drawing *drawing, sk_pixel pixel, void *context) {
    mask_palette *palette = context;
    if (pixel.alpha < 128)
        return palette->transparent;
    int32_t tone = pixel.shade < 0.5 ? palette->dark : palette->light;
    uint32_t colour = (uint32_t)pixel.red << 16 | (uint32_t)pixel.green << 8 | pixel.blue;
    for (size_t i = 0; i < palette->named; i++)
        if (palette->colours[i] == colour)
            return palette->labels[i];
    if (palette->named == MOST_NAMED_COLOURS)
        return tone;
    char name[16];
    snprintf(name, sizeof name, "#%06x", colour);
    palette->colours[palette->named] = colour;
    return palette->labels[palette->named++] =
               sk_drawing_label(drawing, tone, SK_LABEL_VALUE, name);
}

/* A scan has black, white, and a light grey for what was not seen. Returns that colour, or 0. */
static uint32_t find_unknown_grey(const mask_palette *palette) {
    uint32_t found = 0, palest = 0;
    for (size_t i = 0; palette->named <= 3 && i < palette->named; i++) {
        uint32_t grey = palette->colours[i] & 0xff;
        palest = SK_MAX(palest, grey);
        if (palette->colours[i] == grey * 0x010101 && grey >= 128 && grey < 240)
            found = grey;
    }
    return found == 205 || (palette->named == 3 && palest >= 240) ? found * 0x010101 : 0;
}

bool sk_read_image(sk_parse *parse) {
    sk_drawing *drawing = sk_parse_level(parse);
    if (!drawing)
        return false;
    mask_palette palette = {.dark = sk_drawing_usual(drawing, SK_LABEL_VALUE, "dark", SK_USE_WALL)};
    palette.light = sk_drawing_usual(drawing, SK_LABEL_VALUE, "light", 0);
    palette.transparent = sk_drawing_usual(drawing, SK_LABEL_VALUE, "transparent", 0);
    if (!sk_image_read(&parse->source, drawing, label_mask_pixel, &palette))
        return false;
    uint32_t grey = find_unknown_grey(&palette);
    if (grey && !parse->options->walls) {
        char walls[16];
        snprintf(walls, sizeof walls, "dark,#%06x", grey & 0xffffff);
        sk_report(&parse->file->warnings,
                  "the grey that ROS uses for \"unknown\" counts as free in a plain mask. Give the "
                  "map's YAML file instead, or:");
        sk_offer(&parse->file->warnings, parse->options->command, "--walls", walls);
    }
    return true;
}
