/* One option's values: checking them, and storing them in the settings. */
#include "base/option.h"

#include "base/number.h"

#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct {
    double low, high; /* infinite where the range is blank */
    bool low_open, high_open;
} interval;

static interval range_of(const sk_option *option) {
    interval range = {-INFINITY, INFINITY, false, false};
    const char *comma = option->range ? strchr(option->range, ',') : NULL;
    if (comma) {
        sk_number_scan(option->range + 1, &range.low);
        sk_number_scan(comma + 1 + strspn(comma + 1, " "), &range.high);
        range.low_open = option->range[0] == '(';
        range.high_open = strchr(comma, ')') != NULL;
    }
    return range;
}

static void add_interval(interval range, sk_text *text) {
    bool has_low = isfinite(range.low), has_high = isfinite(range.high);
    bool closed = has_low && has_high && !range.low_open && !range.high_open;
    if (has_low) {
        sk_text_add(text, closed ? "from " : range.low_open ? "above " : "at least ");
        sk_text_add_number(text, range.low);
    }
    if (has_high) {
        sk_text_add(text, has_low && !closed ? " and " : "");
        sk_text_add(text, closed ? " to " : range.high_open ? "below " : "at most ");
        sk_text_add_number(text, range.high);
    }
}

void sk_option_add_range(const sk_option *option, sk_text *text) {
    add_interval(range_of(option), text);
}

static const char *fixed_choices(const sk_option *option) {
    return option->type == SK_OPTION_YES_NO ? "yes,no" : option->choices;
}

void sk_option_add_choices(const sk_option *option, const char *between, sk_text *text) {
    for (int i = 0; option->choice && option->choice(i); i++)
        sk_text_printf(text, "%s%s", i ? between : "", option->choice(i));
    for (const char *at = fixed_choices(option); at && *at; at++) {
        if (*at == ',')
            sk_text_add(text, between);
        else
            sk_text_add_char(text, *at);
    }
}

static int find_word(const char *list, const char *word) {
    for (int place = 0; list; place++) {
        size_t length = strcspn(list, ",");
        if (strncmp(list, word, length) == 0 && !word[length])
            return place;
        list = list[length] ? list + length + 1 : NULL;
    }
    return -1;
}

static int find_choice(const sk_option *option, const char *text) {
    for (int i = 0; option->choice && option->choice(i); i++)
        if (strcmp(option->choice(i), text) == 0)
            return i;
    return find_word(fixed_choices(option), text);
}

static bool read_choice(const sk_option *option, const char *text, sk_text *out, sk_error *err) {
    int truth = find_word("0,1,false,true", text);
    if (option->type == SK_OPTION_YES_NO && truth >= 0)
        text = truth % 2 ? "yes" : "no";
    sk_text_add(out, text);
    if (find_choice(option, text) >= 0)
        return true;
    sk_text choices = {0};
    sk_option_add_choices(option, ", ", &choices);
    sk_fail_usage(err, "--%s is \"%s\", not one of %s", option->name, text,
                  sk_text_string(&choices));
    sk_text_free(&choices);
    return false;
}

static bool check_range(const sk_option *option, const char *text, double number, sk_error *err) {
    interval range = range_of(option);
    if (option->type == SK_OPTION_SEED)
        range = (interval){0, 0x1p53 - 1, false, false};
    if (option->type == SK_OPTION_INTEGER && fabs(number) > INT_MAX)
        range = (interval){fmax(range.low, -INT_MAX), fmin(range.high, INT_MAX), range.low_open,
                           range.high_open && isfinite(range.high)};
    if ((range.low_open ? number > range.low : number >= range.low) &&
        (range.high_open ? number < range.high : number <= range.high))
        return true;
    sk_text wanted = {0};
    add_interval(range, &wanted);
    sk_fail_usage(err, "--%s is %s, but must be %s", option->name, text, sk_text_string(&wanted));
    sk_text_free(&wanted);
    return false;
}

static bool read_number(const sk_option *option, const char *text, sk_text *out, sk_error *err) {
    bool whole = option->type == SK_OPTION_INTEGER || option->type == SK_OPTION_SEED;
    bool length = option->type == SK_OPTION_LENGTH;
    double number;
    const char *end = sk_number_scan(text, &number);
    if (!end || (*end && !(length && strcmp(end, "%") == 0)) || (whole && number != floor(number)))
        return sk_fail_usage(err, "--%s is \"%s\", not a %snumber%s%s", option->name, text,
                             whole ? "whole " : "", length ? " or a percentage" : "",
                             end && *end == ',' ? ": it takes one value, with a decimal point"
                                                : "");
    sk_text_add_number(out, number);
    sk_text_add(out, end);
    return check_range(option, text, number, err);
}

static bool scan_point(const char *text, double point[2]) {
    const char *end = sk_number_scan(text, &point[0]);
    return end && *end == ',' && sk_number_parse(end + 1 + strspn(end + 1, " "), &point[1]);
}

static bool read_point(const sk_option *option, const char *text, sk_text *out, sk_error *err) {
    double point[2];
    if (!scan_point(text, point))
        return sk_fail_usage(err, "--%s is \"%s\", not a point X,Y", option->name, text);
    sk_text_add_number(out, point[0]);
    sk_text_add_char(out, ',');
    sk_text_add_number(out, point[1]);
    return true;
}

bool sk_option_read(const sk_option *option, const char *text, sk_text *canonical, sk_error *err) {
    switch (option->type) {
    case SK_OPTION_SWITCH:
    case SK_OPTION_TEXT:
        sk_text_add(canonical, text);
        return true;
    case SK_OPTION_YES_NO:
    case SK_OPTION_CHOICE:
        return read_choice(option, text, canonical, err);
    case SK_OPTION_POINT:
        return read_point(option, text, canonical, err);
    default:
        return read_number(option, text, canonical, err);
    }
}

void sk_option_store(const sk_option *option, const char *value, void *settings) {
    void *field = (char *)settings + option->offset;
    double number = NAN;
    bool has_number = value && sk_number_scan(value, &number);
    switch (option->type) {
    case SK_OPTION_SWITCH:
        *(bool *)field = value != NULL;
        break;
    case SK_OPTION_YES_NO:
        *(bool *)field = value && strcmp(value, "yes") == 0;
        break;
    case SK_OPTION_INTEGER:
        *(int *)field = has_number ? (int)number : 0;
        break;
    case SK_OPTION_SEED:
        *(uint64_t *)field = has_number ? (uint64_t)number : 0;
        break;
    case SK_OPTION_NUMBER:
        *(double *)field = number;
        break;
    case SK_OPTION_LENGTH:
        *(sk_span *)field = (sk_span){number, value && strchr(value, '%')};
        break;
    case SK_OPTION_POINT:
        if (!value || !scan_point(value, field))
            ((double *)field)[0] = ((double *)field)[1] = NAN;
        break;
    case SK_OPTION_CHOICE:
        *(int *)field = value ? find_choice(option, value) : -1;
        break;
    case SK_OPTION_TEXT:
        *(const char **)field = value;
        break;
    }
}

static void add_flag(const sk_option *option, const char *value, sk_text *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=_";
    sk_text_printf(text, "%s--%s", text->length ? " " : "", option->name);
    if (option->type == SK_OPTION_SWITCH)
        return;
    const char *quote = !*value || value[strspn(value, plain)] ? "'" : "";
    sk_text_printf(text, " %s", quote);
    for (; *value; value++)
        sk_text_add_bytes(text, *value == '\'' ? "'\\''" : value, *value == '\'' ? 4 : 1);
    sk_text_add(text, quote);
}

void sk_variant_add_value(sk_text *variant, const char *value) {
    for (; *value; value++) {
        if ((unsigned char)*value <= ' ')
            sk_text_printf(variant, "%%%02X", *value);
        else
            sk_text_add_char(variant, *value);
    }
}

void sk_option_describe(const sk_option *option, const char *value, sk_text *flags,
                        sk_text *variant) {
    bool usual = option->fallback && strcmp(option->fallback, value) == 0;
    if (!usual || !(option->flags & SK_OPTION_LATER))
        add_flag(option, value, flags);
    if (usual)
        return;
    sk_text_printf(variant, "%s%s=", variant->length ? " " : "", option->name);
    sk_variant_add_value(variant, value);
}
