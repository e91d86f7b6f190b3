/* How an SVG element is painted: its attributes, then the style sheet, then its own style. */
#include "import/formats/svg.h"

#include "base/sort.h"
#include "import/formats/formats.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *const property_names[SK_SVG_PROPERTIES] = {
    "fill",           "fill-rule", "stroke",     "stroke-width",
    "stroke-linecap", "color",     "visibility", "display"};

sk_svg_style sk_svg_style_initial(void) {
    return (sk_svg_style){{"black", "nonzero", "none", "1", "butt", "black", "visible", "inline"}};
}

static void set_value(sk_svg_style *style, int property, const char *value, size_t length) {
    char plain[SK_SVG_VALUE_SIZE];
    size_t kept = 0;
    for (size_t i = 0; i < length && value[i] != '!' && kept + 1 < sizeof plain; i++)
        if (!isspace((unsigned char)value[i]) ||
            (kept && i + 1 < length && isdigit((unsigned char)value[i + 1])))
            plain[kept++] = (char)tolower((unsigned char)value[i]);
    plain[kept] = 0;
    if (kept && strcmp(plain, "inherit") != 0)
        memcpy(style->values[property], plain, kept + 1);
}

static void apply_declarations(sk_svg_style *style, const char *text) {
    while (text && *(text += strspn(text, "; \t\r\n")) && *text != '}') {
        size_t length = strcspn(text, ";}");
        size_t name = strcspn(text, ": \t;}");
        const char *colon = sk_skip_space(text + name);
        for (int i = 0; *colon == ':' && i < SK_SVG_PROPERTIES; i++)
            if (strlen(property_names[i]) == name &&
                strncasecmp(text, property_names[i], name) == 0)
                set_value(style, i, colon + 1, (size_t)(text + length - colon - 1));
        text += length;
    }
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
    set_value(style, SK_SVG_DISPLAY, "inline", strlen("inline")); /* it alone is not inherited */
    for (int i = 0; i < SK_SVG_PROPERTIES; i++) {
        const char *value = sk_xml_get(element, property_names[i]);
        if (value)
            set_value(style, i, value, strlen(value));
    }
    for (size_t i = 0; i < sheet->count; i++)
        if (matches(element, sheet->items[i]))
            apply_declarations(style, sheet->items[i].declarations);
    apply_declarations(style, sk_xml_get(element, "style"));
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
        if (plain && !SK_PUSH(sheet, err, rule))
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
    return sk_sort(sheet->items, sheet->count, sizeof(sk_svg_rule), compare_rules, NULL, err);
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
    return strcmp(value, "none") != 0 && strcmp(value, "transparent") != 0;
}
