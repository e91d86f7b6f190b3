/* How an SVG element is painted: its attributes, then the style sheet, then its own style. */
#include "import/formats/svg.h"

#include "base/sort.h"
#include "import/formats/formats.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *initial;
} properties[SK_SVG_PROPERTIES] = {
    {"fill", "black"},
    {"fill-rule", "nonzero"},
    {"stroke", "none"},
    {"stroke-width", "1"},
    {"stroke-linecap", "butt"},
    {"color", "black"},
    {"visibility", "visible"},
    {"fill-opacity", "1"},
    {"stroke-opacity", "1"},
    {"stroke-dasharray", "none"},
    {"display", "inline"},
    {"opacity", "1"},
    {"vector-effect", "none"},
    {"clip-path", "none"},
    {"mask", "none"},
    {"transform-origin", "0 0"},
    {"transform-box", "view-box"},
    {"transform", "none"},
};

static void reset_from(sk_svg_style *style, int first) {
    for (int i = first; i < SK_SVG_PROPERTIES; i++)
        memcpy(style->values[i], properties[i].initial, strlen(properties[i].initial) + 1);
    style->transform = NULL;
}

sk_svg_style sk_svg_style_initial(void) {
    sk_svg_style style = {0};
    reset_from(&style, 0);
    return style;
}

static void set_value(sk_svg_style *style, const sk_svg_style *parent, int property,
                      const char *value, size_t length) {
    char plain[SK_SVG_VALUE_SIZE];
    size_t kept = 0;
    for (size_t i = 0; i < length && value[i] != '!' && kept + 1 < sizeof plain; i++)
        if (!isspace((unsigned char)value[i]) ||
            (kept && i + 1 < length &&
             (isdigit((unsigned char)value[i + 1]) || property == SK_SVG_ORIGIN)))
            plain[kept++] = (char)tolower((unsigned char)value[i]);
    plain[kept] = 0;
    bool unset = strcmp(plain, "unset") == 0;
    const char *meant = strcmp(plain, "inherit") == 0 || (unset && property < SK_SVG_DISPLAY)
                            ? parent->values[property]
                        : unset || strcmp(plain, "initial") == 0 ? properties[property].initial
                                                                 : plain;
    if (kept)
        memcpy(style->values[property], meant, strlen(meant) + 1);
    if (property == SK_SVG_TRANSFORM)
        style->transform = meant == plain ? value : NULL;
}

/* Applies those that are "!important", or else the others. Returns whether any is of ours. */
static bool apply_declarations(sk_svg_style *style, const sk_svg_style *parent, const char *text,
                               bool important) {
    bool any = false;
    while (text && *(text += strspn(text, "; \t\r\n")) && *text != '}') {
        size_t length = strcspn(text, ";}");
        size_t name = strcspn(text, ": \t;}");
        const char *colon = sk_skip_space(text + name);
        for (int i = 0; *colon == ':' && i < SK_SVG_PROPERTIES; i++) {
            if (strlen(properties[i].name) != name ||
                strncasecmp(text, properties[i].name, name) != 0)
                continue;
            any = true;
            if (important == (memchr(text, '!', length) != NULL))
                set_value(style, parent, i, colon + 1, (size_t)(text + length - colon - 1));
        }
        text += length;
    }
    return any;
}

static bool has_word(const char *list, const char *word, size_t length) {
    while (list && *(list = sk_skip_space(list))) {
        size_t size = strcspn(list, " \t\r\n\v\f");
        if (size == length && strncmp(list, word, length) == 0)
            return true;
        list += size;
    }
    return false;
}

/* A name, classes and an id, with nothing between. */
static bool matches_compound(const sk_element *element, const char *text, const char *end) {
    while (text < end) {
        const char *word = text + (*text == '.' || *text == '#');
        const char *next = word;
        while (next < end && *next != '.' && *next != '#')
            next++;
        const char *own = *text == '.'   ? sk_xml_get(element, "class")
                          : *text == '#' ? sk_xml_get(element, "id")
                                         : element->name;
        if (*text != '*' && !has_word(own, word, (size_t)(next - word)))
            return false;
        text = next;
    }
    return true;
}

static bool is_combinator(char character) {
    return character == '>' || isspace((unsigned char)character);
}

/* From the last compound back, each against the nearest ancestor that it can have. */
static bool matches(const sk_element *element, sk_svg_rule rule) {
    bool adjacent = true;
    for (const char *end = rule.selector_end; end > rule.selector; element = element->parent) {
        const char *start = end;
        while (start > rule.selector && !is_combinator(start[-1]))
            start--;
        while (element && !matches_compound(element, start, end))
            element = adjacent ? NULL : element->parent;
        if (!element)
            return false;
        for (adjacent = false, end = start; end > rule.selector && is_combinator(end[-1]); end--)
            adjacent |= end[-1] == '>';
    }
    return true;
}

void sk_svg_style_apply(sk_svg_style *style, const sk_svg_sheet *sheet, const sk_element *element) {
    sk_svg_style parent = *style;
    reset_from(style, SK_SVG_DISPLAY);
    for (int i = 0; i < SK_SVG_PROPERTIES; i++) {
        const char *value = sk_xml_get(element, properties[i].name);
        if (value)
            set_value(style, &parent, i, value, strlen(value));
    }
    for (int important = 0; important < 2; important++) {
        for (size_t i = 0; i < sheet->rules.count; i++)
            if (matches(element, sheet->rules.items[i]))
                apply_declarations(style, &parent, sheet->rules.items[i].declarations, important);
        apply_declarations(style, &parent, sk_xml_get(element, "style"), important);
    }
}

static bool add_selectors(sk_svg_sheet *sheet, const char *text, const char *brace, sk_error *err) {
    for (const char *end; (text = sk_skip_space(text)) < brace; text = end + (*end == ',')) {
        end = text + strcspn(text, ",{");
        sk_svg_rule rule = {text, end, brace + 1, 0};
        while (rule.selector_end > text && is_combinator(rule.selector_end[-1]))
            rule.selector_end--;
        bool plain = rule.selector_end > text;
        for (const char *at = text; at < rule.selector_end; at++) {
            bool name = (at == text || is_combinator(at[-1])) && isalpha((unsigned char)*at);
            rule.specificity = SK_MIN(rule.specificity, 1 << 30);
            rule.specificity += *at == '#' ? 1 << 16 : *at == '.' ? 1 << 8 : name;
            plain &= !strchr(":[+~@", *at);
        }
        sk_svg_style unused = sk_svg_style_initial();
        if (!plain && !sheet->skipped && !memmem(text, (size_t)(end - text), ":hover", 6))
            sheet->skipped = apply_declarations(&unused, &(sk_svg_style){0}, brace + 1, false);
        if (plain && !SK_PUSH(&sheet->rules, err, rule))
            return false;
    }
    return true;
}

bool sk_svg_sheet_add(sk_svg_sheet *sheet, char *css, sk_error *err) {
    for (char *open = css; (open = strstr(open, "/*"));) {
        const char *close = strstr(open + 2, "*/");
        memset(open, ' ', close ? (size_t)(close + 2 - open) : strlen(open));
    }
    for (const char *text = css; *text;) {
        const char *brace = text + strcspn(text, "{;");
        if (*brace == '{' && *sk_skip_space(text) != '@' && !add_selectors(sheet, text, brace, err))
            return false;
        text = brace;
        for (int depth = 0; *text && (depth > 0 || text == brace); text++)
            depth += (*text == '{') - (*text == '}');
    }
    return true;
}

static int compare_rules(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_svg_rule *)a)->specificity, ((const sk_svg_rule *)b)->specificity);
}

bool sk_svg_sheet_sort(sk_svg_sheet *sheet, sk_error *err) {
    return sk_sort(sheet->rules.items, sheet->rules.count, sizeof(sk_svg_rule), compare_rules, NULL,
                   err);
}

static bool format_rgb(const char *text, char colour[SK_SVG_VALUE_SIZE]) {
    unsigned channels[3];
    for (int i = 0; i < 3; i++) {
        double value;
        if (!sk_outline_number(&text, &value))
            return false;
        channels[i] = (unsigned)round(sk_clamp(*text == '%' ? value * 255 / 100 : value, 0, 255));
        text += *text == '%';
    }
    snprintf(colour, SK_SVG_VALUE_SIZE, "#%02x%02x%02x", channels[0], channels[1], channels[2]);
    return true;
}

bool sk_svg_is_clear(const char *opacity) {
    double number;
    return sk_outline_number(&opacity, &number) && number <= 0;
}

/* Whether it is "#rgb0" or "#rrggbb00", or a function whose fourth number is 0. */
static bool is_clear_colour(const char *colour) {
    size_t length = strlen(colour);
    if (*colour == '#')
        return (length == 5 && colour[4] == '0') || (length == 9 && !strcmp(colour + 7, "00"));
    if (strncmp(colour, "rgb", 3) != 0 && strncmp(colour, "hsl", 3) != 0)
        return false;
    const char *at = colour + strcspn(colour, "(");
    double number;
    for (int i = 0; i < 4; i++) {
        at += strcspn(at, "-.0123456789");
        if (!sk_outline_number(&at, &number))
            return false;
    }
    return number <= 0;
}

bool sk_svg_paint(const sk_svg_style *style, sk_svg_property property,
                  char colour[SK_SVG_VALUE_SIZE]) {
    const char *value = style->values[property];
    if (strcmp(value, "currentcolor") == 0)
        value = style->values[SK_SVG_COLOUR];
    value = !strcmp(value, "black") ? "#000" : !strcmp(value, "white") ? "#fff" : value;
    if (value[0] == '#' && strlen(value) == 4)
        snprintf(colour, SK_SVG_VALUE_SIZE, "#%c%c%c%c%c%c", value[1], value[1], value[2], value[2],
                 value[3], value[3]);
    else if (strncmp(value, "rgb(", 4) != 0 || !format_rgb(value + 4, colour))
        snprintf(colour, SK_SVG_VALUE_SIZE, "%s", value);
    return strcmp(value, "none") != 0 && strcmp(value, "transparent") != 0 &&
           !is_clear_colour(value) &&
           !sk_svg_is_clear(style->values[property == SK_SVG_FILL ? SK_SVG_FILL_OPACITY
                                                                  : SK_SVG_STROKE_OPACITY]);
}
