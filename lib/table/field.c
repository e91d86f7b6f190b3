#include "table/field.h"

#include "base/number.h"

#include <string.h>

/* Apostrophes are looked past, so that text which starts with one survives the round trip too. */
static bool is_formula(const char *text) {
    text += strspn(text, "' ");
    double number;
    return *text && strchr("=+-@\t\r", *text) && !sk_number_parse(text, &number);
}

static void add_field(sk_text *line, const char *prefix, const char *text) {
    size_t length = strlen(text);
    bool padded = length > 0 && (text[0] == ' ' || text[length - 1] == ' ');
    /* Semicolons and tabs are quoted for the spreadsheets that split on them. */
    if (!padded && text[0] != '#' && !strpbrk(text, ",\"\r\n;\t")) {
        sk_text_add(line, prefix);
        sk_text_add_bytes(line, text, length);
        return;
    }
    sk_text_add_char(line, '"');
    sk_text_add(line, prefix);
    for (; *text; text++) {
        if (*text == '"')
            sk_text_add_char(line, '"');
        sk_text_add_char(line, *text);
    }
    sk_text_add_char(line, '"');
}

void sk_field_add_plain(sk_text *line, const char *text) {
    add_field(line, is_formula(text) ? "'" : "", text);
}

void sk_field_add(sk_text *line, const char *text) {
    add_field(line, "", text);
}

const char *sk_field_unescape(const char *text) {
    return text[0] == '\'' && is_formula(text) ? text + 1 : text;
}

bool sk_field_is_number(const char *text, double *number) {
    char digits[SK_NUMBER_SIZE];
    return sk_number_parse(text, number) && sk_number_format(*number, digits) > 0 &&
           strcmp(digits, text) == 0;
}
