/* SVG drawings, in the root's user units. A shape covers what its fill and its stroke paint, and
 * is labelled by its groups, classes, id and colours. Text, images, clips and masks are left out.
 */
#include "import/formats/svg.h"

#include "base/sort.h"
#include "import/formats/formats.h"
#include "import/limits.h"
#include "import/notes.h"

#include <stdio.h>
#include <string.h>

enum { ELEMENT_WEIGHT = SK_LIMIT_BYTES / SK_LIMIT_ELEMENTS };

typedef struct {
    const char *id;
    sk_element *element;
} target;

typedef struct {
    sk_parse *parse;
    sk_drawing *drawing;
    sk_svg_sheet sheet;
    size_t sheet_bytes;
    SK_VEC(target) targets; /* by id */
    sk_pen_path outline;
    double pixel; /* of the page, in the root's user units */
    size_t uncut; /* elements whose clip, mask or dashes were left out */
    char only_colour[SK_SVG_VALUE_SIZE];
    sk_error *err;
} reader;

/* What an element inherits. */
typedef struct {
    sk_affine map;
    sk_point viewport;
    sk_svg_style style;
    int32_t label;
    const char *id, *name; /* of the shape, or of the <use> that places it */
    bool hidden;
    int depth;
} scope;

bool sk_is_svg(const sk_source *source) {
    return sk_xml_root_is(source->bytes, "svg");
}

static int compare_targets(const void *a, const void *b) {
    return strcmp(((const target *)a)->id, ((const target *)b)->id);
}

static int order_targets(const void *a, const void *b, void *context) {
    (void)context;
    return compare_targets(a, b);
}

static bool gather(reader *svg, sk_element *element) {
    const char *id = sk_xml_get(element, "id");
    if (id && !SK_PUSH(&svg->targets, svg->err, (target){id, element}))
        return false;
    if (sk_xml_is(element, "style") && element->text.data) {
        svg->sheet_bytes += element->text.length;
        if (!sk_svg_sheet_add(&svg->sheet, element->text.data, svg->err))
            return false;
    }
    for (sk_element *child = element->first; child; child = child->next)
        if (!gather(svg, child))
            return false;
    return true;
}

static const char *reference_of(const sk_element *use) {
    const char *reference = sk_xml_get(use, "href");
    return reference ? reference : sk_xml_get(use, ":href");
}

static sk_element *find_used(const reader *svg, const sk_element *use) {
    const char *reference = sk_xml_is(use, "use") ? reference_of(use) : NULL;
    if (!reference || *reference != '#' || svg->targets.count == 0)
        return NULL;
    const target *found = bsearch(&(target){.id = reference + 1}, svg->targets.items,
                                  svg->targets.count, sizeof(target), compare_targets);
    return found ? found->element : NULL;
}

/* About how many bytes the element would take with every <use> written out and the style sheet
 * tried on each copy, so that a few lines that stand for billions are refused before any is drawn.
 */
static double weigh(const reader *svg, sk_element *element, int depth) {
    if (depth > SK_LIMIT_NESTING || element->weight != 0)
        return element->weight != 0 ? element->weight : INFINITY;
    element->weight = INFINITY; /* what it weighs if it holds itself */
    double weight = ELEMENT_WEIGHT + (double)svg->sheet_bytes / 8;
    for (size_t i = 0; element->attributes[i]; i++)
        weight += sk_xml_is(element, "image") ? 0 : (double)strlen(element->attributes[i]);
    sk_element *used = find_used(svg, element);
    weight += used ? weigh(svg, used, depth + 1) : 0;
    for (sk_element *child = element->first; child; child = child->next)
        weight += weigh(svg, child, depth + 1);
    return element->weight = weight;
}

static bool read_pair(reader *svg, const sk_element *element, const scope *in, const char *x,
                      const char *y, sk_point *pair) {
    if (sk_svg_length(sk_xml_get(element, x), in->viewport.x, &pair->x) &&
        sk_svg_length(sk_xml_get(element, y), in->viewport.y, &pair->y))
        return true;
    return sk_fail(svg->err, "its %s%s%s is not a length", x, *y ? " or " : "", y);
}

/* A radius that is not given is the other one. */
static bool read_radii(reader *svg, const sk_element *element, const scope *in, sk_point *radii) {
    *radii = (sk_point){-1, -1};
    bool ok = sk_xml_is(element, "circle") ? read_pair(svg, element, in, "r", "", radii)
                                           : read_pair(svg, element, in, "rx", "ry", radii);
    *radii = (sk_point){radii->x < 0 ? radii->y : radii->x, radii->y < 0 ? radii->x : radii->y};
    return ok;
}

static bool trace_box(reader *svg, const sk_element *element, const scope *in) {
    sk_point at = {0, 0};
    sk_point size = {0, 0};
    sk_point radii;
    if (!read_radii(svg, element, in, &radii))
        return false;
    if (sk_xml_is(element, "rect")) {
        if (!read_pair(svg, element, in, "x", "y", &at) ||
            !read_pair(svg, element, in, "width", "height", &size))
            return false;
    } else {
        if (!read_pair(svg, element, in, "cx", "cy", &at))
            return false;
        at = sk_sub(at, radii);
        size = sk_scale(radii, 2);
    }
    if (size.x > 0 && size.y > 0)
        sk_outline_box(&svg->outline, at, size, radii);
    return true;
}

static bool is_round(const sk_element *element) {
    return sk_xml_is(element, "circle") || sk_xml_is(element, "ellipse");
}

/* Leaves the outline empty for an element that is no shape. */
static bool trace_shape(reader *svg, const sk_element *element, const scope *in) {
    sk_pen_path *outline = &svg->outline;
    sk_outline_clear(outline);
    const char *data = sk_xml_get(element, "d");
    const char *points = sk_xml_get(element, "points");
    if (sk_xml_is(element, "path") && data && strcmp(data, "none") != 0)
        return sk_svg_path(outline, data, svg->err);
    if (sk_xml_is(element, "rect") || is_round(element))
        return trace_box(svg, element, in);
    if ((sk_xml_is(element, "polygon") || sk_xml_is(element, "polyline")) && points) {
        if (!sk_outline_points(outline, points))
            return sk_fail(svg->err, "its points are not pairs of numbers");
        if (sk_xml_is(element, "polygon"))
            sk_outline_close(outline);
    } else if (sk_xml_is(element, "line")) {
        sk_point ends[2] = {{0}};
        if (!read_pair(svg, element, in, "x1", "y1", &ends[0]) ||
            !read_pair(svg, element, in, "x2", "y2", &ends[1]))
            return false;
        sk_outline_move(outline, ends[0]);
        sk_outline_line(outline, ends[1]);
    }
    return true;
}

static bool keeps_width(const scope *in) {
    return strcmp(in->style.values[SK_SVG_EFFECT], "non-scaling-stroke") == 0;
}

static double stroke_width(const scope *in) {
    double width = 1;
    sk_svg_length(in->style.values[SK_SVG_STROKE_WIDTH], sk_length(in->viewport) / sqrt(2), &width);
    return width;
}

/* Whether the pen is no longer round, by more than the digits of a saved rotation explain. */
static bool is_stretched(const reader *svg, const scope *in) {
    sk_point turned = sk_perpendicular(in->map.x_axis);
    double mismatch =
        fmin(sk_distance(turned, in->map.y_axis), sk_length(sk_add(turned, in->map.y_axis)));
    return mismatch > 1e-3 * sk_length(turned) && !keeps_width(in) &&
           !(svg->parse->options->thickness > 0);
}

/* Such a stroke has no one width, so its band is made before the transform. */
static bool draw_stretched_stroke(reader *svg, const scope *in, sk_piece piece) {
    sk_shape band = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < svg->outline.subpaths.count; i++) {
        sk_subpath path = svg->outline.subpaths.items[i];
        ok = path.count < 2 || sk_area_stroke(svg->outline.points.items + path.first, path.count,
                                              path.closed && path.count > 2, stroke_width(in),
                                              piece.cap, &band, svg->err);
    }
    piece.kind = SK_PIECE_EVEN_ODD;
    piece.inert = false;
    for (size_t i = 0; ok && i < band.rings.count; i++) {
        sk_ring ring = band.rings.items[i];
        ring.hole ? sk_drawing_outline(svg->drawing) : sk_drawing_begin(svg->drawing, piece);
        for (int32_t j = 0; j < ring.count; j++)
            sk_drawing_point(svg->drawing,
                             sk_affine_apply(in->map, band.points.items[ring.first + j]));
    }
    sk_shape_free(&band);
    return ok && sk_drawing_ok(svg->drawing);
}

/* What is hidden answers only to its own names, so that choosing a colour does not bring it back.
 */
static bool draw_painted(reader *svg, const scope *in, sk_svg_property property, sk_piece *piece) {
    char colour[SK_SVG_VALUE_SIZE];
    if (!sk_svg_paint(&in->style, property, colour))
        return true;
    if (in->hidden || (*svg->only_colour && strcmp(colour, svg->only_colour) != 0))
        svg->drawing->uniform = false;
    memcpy(svg->only_colour, colour, sizeof colour);
    piece->label = in->hidden
                       ? in->label
                       : sk_drawing_property(svg->drawing, in->label,
                                             property == SK_SVG_FILL ? "fill" : "stroke", colour);
    bool stretched = piece->kind == SK_PIECE_LINE && is_stretched(svg, in);
    piece->inert = stretched;
    svg->uncut += property == SK_SVG_STROKE && strcmp(in->style.values[SK_SVG_DASHES], "none") != 0;
    bool ok = sk_outline_draw(&svg->outline, in->map, *piece, svg->drawing);
    piece->echo = true;
    return ok && (!stretched || draw_stretched_stroke(svg, in, *piece));
}

static bool draw_shape(reader *svg, const sk_element *element, const scope *in) {
    if (!trace_shape(svg, element, in))
        return false;
    if (svg->outline.points.count == 0)
        return !svg->outline.failed;
    const sk_svg_style *style = &in->style;
    bool even_odd = strcmp(style->values[SK_SVG_FILL_RULE], "evenodd") == 0;
    sk_piece_kind filled = even_odd ? SK_PIECE_EVEN_ODD : SK_PIECE_NONZERO;
    sk_piece piece = sk_piece_make(filled, 0);
    const char *id = in->name;
    piece.title =
        id ? sk_drawing_text(svg->drawing, "the %s \"%s\"", element->name, id)
           : sk_drawing_text(svg->drawing, "the %s on line %zu", element->name, element->line);
    piece.id = in->id;
    piece.name = in->name;
    piece.marker = is_round(element);
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strncmp(pair[0], "data-", 5) == 0)
            sk_piece_take_property(&piece, pair[0] + 5, pair[1]);
    if (svg->outline.points.count > 2 && !draw_painted(svg, in, SK_SVG_FILL, &piece))
        return false;
    const char *cap = style->values[SK_SVG_STROKE_CAP];
    piece.kind = SK_PIECE_LINE;
    piece.width =
        stroke_width(in) *
        (keeps_width(in) ? svg->pixel : sqrt(fabs(sk_cross(in->map.x_axis, in->map.y_axis))));
    piece.cap = !strcmp(cap, "round")    ? SK_CAP_ROUND
                : !strcmp(cap, "square") ? SK_CAP_SQUARE
                                         : SK_CAP_FLAT;
    if (piece.width > 0 && !draw_painted(svg, in, SK_SVG_STROKE, &piece))
        return false;
    const sk_import_options *options = svg->parse->options;
    if (piece.echo ||
        !(sk_import_is_stealth(options) || options->guards || options->hiders || options->patrols))
        return true;
    /* With no paint it blocks nothing, but its name can still make it a route, a door or a zone. */
    piece.kind = svg->outline.subpaths.items[0].closed ? filled : SK_PIECE_LINE;
    piece.label = in->label;
    piece.inert = true;
    return sk_outline_draw(&svg->outline, in->map, piece, svg->drawing);
}

static bool read_view_box(const sk_element *element, sk_box *view) {
    const char *text = sk_xml_get(element, "viewBox");
    double field[4];
    for (size_t i = 0; i < SK_COUNT(field); i++)
        if (!text || !sk_outline_number(&text, &field[i]))
            return false;
    *view = (sk_box){{field[0], field[1]}, {field[0] + field[2], field[1] + field[3]}};
    return view->max.x > view->min.x && view->max.y > view->min.y;
}

/* Fits the viewBox of a nested <svg> or a <symbol> into its place. A <use> may give its size. */
static bool enter_viewport(reader *svg, const sk_element *element, const sk_element *use,
                           scope *in) {
    sk_point at = {0, 0};
    sk_point size = in->viewport;
    if (!read_pair(svg, element, in, "x", "y", &at) ||
        !read_pair(svg, element, in, "width", "height", &size) ||
        !read_pair(svg, use, in, "width", "height", &size))
        return false;
    sk_box view;
    if (!read_view_box(element, &view))
        view = (sk_box){{0, 0}, size};
    in->viewport = sk_sub(view.max, view.min);
    if (!(in->viewport.x > 0 && in->viewport.y > 0))
        return true;
    sk_point scale = {size.x / in->viewport.x, size.y / in->viewport.y};
    const char *fit = sk_xml_get(element, "preserveAspectRatio");
    fit = fit ? fit : "";
    if (!strstr(fit, "none"))
        scale.x = scale.y = (strstr(fit, "slice") ? fmax : fmin)(scale.x, scale.y);
    sk_point share = {strstr(fit, "xMin")   ? 0
                      : strstr(fit, "xMax") ? 1
                                            : 0.5,
                      strstr(fit, "YMin")   ? 0
                      : strstr(fit, "YMax") ? 1
                                            : 0.5};
    sk_affine place = sk_affine_scale(scale.x, scale.y);
    place.origin =
        (sk_point){at.x + share.x * (size.x - in->viewport.x * scale.x) - view.min.x * scale.x,
                   at.y + share.y * (size.y - in->viewport.y * scale.y) - view.min.y * scale.y};
    in->map = sk_affine_join(in->map, place);
    return true;
}

static void label_element(reader *svg, const sk_element *element, scope *in) {
    const char *mode = sk_xml_get(element, ":groupmode");
    bool layer = mode && strcmp(mode, "layer") == 0;
    sk_label_kind kind = layer                     ? SK_LABEL_LAYER
                         : sk_xml_is(element, "g") ? SK_LABEL_GROUP
                                                   : SK_LABEL_NAME;
    const char *id = sk_xml_get(element, "id");
    const char *name = sk_xml_get(element, ":label");
    name = name ? name : sk_xml_get(element, "data-name");
    in->label = sk_drawing_label(svg->drawing, in->label, kind, name ? name : id);
    if (name && id && strcmp(name, id) != 0)
        in->label = sk_drawing_label(svg->drawing, in->label, SK_LABEL_NAME, id);
    if (kind == SK_LABEL_NAME && (name || id) && !in->name && !sk_xml_is(element, "svg")) {
        in->name = sk_drawing_text(svg->drawing, "%s", name ? name : id);
        in->id = id ? sk_drawing_text(svg->drawing, "%s", id) : NULL;
    }
    const char *classes = in->hidden ? NULL : sk_xml_get(element, "class");
    while (classes && *(classes = sk_skip_space(classes))) {
        size_t length = strcspn(classes, " \t\r\n\v\f");
        char class[128];
        snprintf(class, sizeof class, "%.*s", (int)length, classes);
        in->label = sk_drawing_label(svg->drawing, in->label, SK_LABEL_CLASS, class);
        classes += length;
    }
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strncmp(pair[0], "data-", 5) == 0 && strcmp(pair[0], "data-name") != 0 &&
            sk_import_is_stealth(svg->parse->options))
            in->label = sk_drawing_property(svg->drawing, in->label, pair[0] + 5, pair[1]);
}

static bool is_drawn(const sk_element *element, const sk_element *use) {
    static const char *const names[] = {"g",    "a",      "switch",  "svg",     "use",      "path",
                                        "rect", "circle", "ellipse", "polygon", "polyline", "line"};
    for (size_t i = 0; i < SK_COUNT(names); i++)
        if (sk_xml_is(element, names[i]))
            return true;
    return use && sk_xml_is(element, "symbol");
}

/* No extension is known here, and the language is English. */
static bool meets_conditions(const sk_element *element) {
    const char *languages = sk_xml_get(element, "systemLanguage");
    return !sk_xml_get(element, "requiredExtensions") && (!languages || strstr(languages, "en"));
}

/* Two lengths or keywords, in the viewport; one alone is beside "center". */
static bool read_origin(const scope *in, sk_point *origin) {
    static const char *const keywords[] = {"left", "center", "right", "top", "center", "bottom"};
    char words[2][SK_SVG_VALUE_SIZE] = {"", "center"};
    sscanf(in->style.values[SK_SVG_ORIGIN], "%63s %63s", words[0], words[1]);
    bool swapped = !strcmp(words[0], "top") || !strcmp(words[0], "bottom") ||
                   !strcmp(words[1], "left") || !strcmp(words[1], "right");
    for (int axis = 0; axis < 2; axis++) {
        double whole = axis ? in->viewport.y : in->viewport.x;
        double *length = axis ? &origin->y : &origin->x;
        int keyword = 0;
        while (keyword < 3 && strcmp(words[axis ^ swapped], keywords[3 * axis + keyword]) != 0)
            keyword++;
        *length = whole * keyword / 2;
        if (keyword == 3 && !sk_svg_length(words[axis ^ swapped], whole, length))
            return false;
    }
    return true;
}

static bool apply_transform(reader *svg, scope *in) {
    sk_point origin;
    if (!in->style.transform)
        return true;
    if (!read_origin(in, &origin) || strcmp(in->style.values[SK_SVG_BOX], "view-box") != 0)
        return sk_fail(svg->err, "its transform-box or transform-origin cannot be read: write the "
                                 "drawing out plainly, with rsvg-convert -f svg");
    in->map = sk_affine_join(in->map, sk_affine_shift(origin));
    bool ok = sk_svg_transform(in->style.transform, &in->map, svg->err);
    in->map = sk_affine_join(in->map, sk_affine_shift(sk_scale(origin, -1)));
    return ok;
}

static bool visit(reader *svg, const sk_element *element, const sk_element *use, scope in);

static bool draw_use(reader *svg, const sk_element *use, scope *in) {
    const char *reference = reference_of(use);
    if (reference && *reference && *reference != '#')
        return sk_fail(svg->err,
                       "it refers to another file, \"%.200s\": put that shape in this one",
                       reference);
    sk_point at = {0, 0};
    if (!read_pair(svg, use, in, "x", "y", &at))
        return false;
    in->map = sk_affine_join(in->map, sk_affine_shift(at));
    const sk_element *used = find_used(svg, use);
    return !used || visit(svg, used, use, *in);
}

static bool draw_element(reader *svg, const sk_element *element, const sk_element *use, scope *in) {
    if (++in->depth > SK_LIMIT_NESTING)
        return sk_fail(svg->err, "references nest deeper than the limit of %d", SK_LIMIT_NESTING);
    sk_svg_style_apply(&in->style, &svg->sheet, element);
    bool invisible = !element->first && strcmp(in->style.values[SK_SVG_VISIBILITY], "visible") != 0;
    if (!in->hidden && (invisible || sk_svg_is_clear(in->style.values[SK_SVG_OPACITY]) ||
                        strcmp(in->style.values[SK_SVG_DISPLAY], "none") == 0)) {
        const char *name = sk_xml_get(element, ":label");
        name = name ? name : sk_xml_get(element, "id");
        if (sk_xml_is(element, "g") && sk_parse_leaves_out(svg->parse, name ? name : "unnamed"))
            return true;
        in->hidden = true;
        in->label = 0;
    }
    if (element->parent)
        label_element(svg, element, in);
    svg->uncut += strcmp(in->style.values[SK_SVG_CLIP], "none") != 0 ||
                  strcmp(in->style.values[SK_SVG_MASK], "none") != 0;
    if (!apply_transform(svg, in))
        return false;
    if (sk_xml_is(element, "use"))
        return draw_use(svg, element, in);
    bool nested = element->parent && (sk_xml_is(element, "svg") || sk_xml_is(element, "symbol"));
    if ((nested && !enter_viewport(svg, element, use, in)) || !draw_shape(svg, element, in))
        return false;
    for (const sk_element *child = element->first; child; child = child->next) {
        if (!visit(svg, child, NULL, *in))
            return false;
        if (sk_xml_is(element, "switch") && meets_conditions(child) &&
            (is_drawn(child, NULL) || sk_xml_is(child, "text") ||
             sk_xml_is(child, "foreignObject") || sk_xml_is(child, "image")))
            break;
    }
    return sk_drawing_ok(svg->drawing);
}

static bool visit(reader *svg, const sk_element *element, const sk_element *use, scope in) {
    if (!is_drawn(element, use) || !meets_conditions(element) ||
        draw_element(svg, element, use, &in))
        return true;
    if (svg->parse->line)
        return false;
    svg->parse->line = element->line;
    return sk_fail_in(svg->err, "<%s>", element->name);
}

static bool read_root(reader *svg, sk_element *root) {
    if (!sk_xml_is(root, "svg"))
        return sk_fail(svg->err, "this XML is no SVG: its root is <%.60s>", root->name);
    if (!gather(svg, root) || !sk_svg_sheet_sort(&svg->sheet, svg->err) ||
        !sk_sort(svg->targets.items, svg->targets.count, sizeof(target), order_targets, NULL,
                 svg->err))
        return false;
    if (weigh(svg, root, 1) > SK_LIMIT_BYTES)
        return sk_fail(svg->err,
                       "with each <use> written out, the drawing never ends, nests deeper "
                       "than %d or is over the limit of %d MB",
                       SK_LIMIT_NESTING, SK_LIMIT_BYTES >> 20);
    sk_drawing *drawing = svg->drawing;
    drawing->y_down = drawing->must_choose = drawing->uniform = true;
    scope top = {.map = sk_affine_scale(1, 1), .style = sk_svg_style_initial()};
    sk_box view = {{0, 0}, {0, 0}};
    if (!read_view_box(root, &view) && !read_pair(svg, root, &top, "width", "height", &view.max))
        return false;
    top.viewport = sk_sub(view.max, view.min);
    if (top.viewport.x > 0 && top.viewport.y > 0)
        drawing->frame = view;
    sk_point page = top.viewport;
    sk_svg_length(sk_xml_get(root, "width"), page.x, &page.x);
    sk_svg_length(sk_xml_get(root, "height"), page.y, &page.y);
    svg->pixel =
        page.x > 0 && page.y > 0 ? fmax(top.viewport.x / page.x, top.viewport.y / page.y) : 1;
    if (!visit(svg, root, NULL, top))
        return false;
    if (svg->uncut)
        sk_report(&svg->parse->file->notes,
                  "took %zu element%s whole, without clip, mask or dashes", svg->uncut,
                  sk_plural(svg->uncut));
    if (svg->sheet.skipped)
        sk_report(&svg->parse->file->warnings,
                  "left out style rules with selectors other than names, classes, ids and descent");
    return drawing->pieces.count > 0 || sk_fail(svg->err, "the drawing has no painted shapes");
}

bool sk_read_svg(sk_parse *parse) {
    reader svg = {.parse = parse, .drawing = sk_parse_level(parse), .err = parse->err};
    svg.outline.err = parse->err;
    sk_xml xml = {0};
    sk_element *root =
        svg.drawing ? sk_xml_parse(&xml, &parse->source, &parse->line, parse->err) : NULL;
    bool ok = root && read_root(&svg, root);
    SK_VEC_FREE(&svg.sheet.rules);
    SK_VEC_FREE(&svg.targets);
    sk_outline_free(&svg.outline);
    sk_xml_free(&xml);
    return ok;
}
