#include "table/numerals.h"

#include "table/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { NUMERAL_LIMIT = 96 };

/* Copies the text with ASCII for the typographer's minus and spaces, and no space at either end. */
static bool simplify(const char *text, char out[NUMERAL_LIMIT]) {
    static const char *const swaps[][2] = {
        {"\u2212", "-"}, {"\u00A0", " "}, {"\u202F", " "},
        {"\u2009", " "}, {"\u2019", "'"}, {"\t", " "},
    };
    size_t length = 0;
    while (*text) {
        char character = *text;
        size_t size = 1;
        for (size_t i = 0; i < SK_COUNT(swaps); i++) {
            if (strncmp(text, swaps[i][0], strlen(swaps[i][0])) == 0) {
                character = swaps[i][1][0];
                size = strlen(swaps[i][0]);
            }
        }
        text += size;
        if (length == NUMERAL_LIMIT - 1)
            return false;
        /* A leading apostrophe is how a spreadsheet marks a number kept as text. */
        if (length > 0 || (character != ' ' && character != '\''))
            out[length++] = character;
    }
    while (length > 0 && out[length - 1] == ' ')
        length--;
    out[length] = '\0';
    return true;
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

/* The end of "1,234,567" at the start of unsigned `text`, with any one mark between the groups; or
 * NULL if there is no such thing. */
static char *skip_groups(char *text, int *groups) {
    size_t first = count_digits(text);
    char mark = text[first];
    if (first < 1 || first > 3 || text[0] == '0' || !mark || !strchr(",. '", mark))
        return NULL;
    char *at = text + first;
    for (*groups = 0; *at == mark && count_digits(at + 1) == 3; at += 4)
        ++*groups;
    return *groups > 0 && *at != mark ? at : NULL;
}

static void remember(sk_numeral_example *example, const char *text, uint32_t line) {
    if (example->line == 0) {
        example->line = line;
        snprintf(example->text, sizeof example->text, "%s", text);
    }
}

/* Reads what is not in our own spelling, and notes its decimal mark. */
static bool read_spelled(sk_numerals *numerals, char *plain, const char *text, uint32_t line,
                         double *number) {
    char *digits = plain + (*plain == '-' || *plain == '+');
    int groups = 0;
    char *end = skip_groups(digits, &groups);
    char mark = digits[count_digits(digits)];
    bool doubtful = end && groups == 1 && !*end && (mark == ',' || mark == '.');
    char decimal = 0;
    if (end && !doubtful && !(groups == 1 && tolower((unsigned char)*end) == 'e')) {
        char *out = digits;
        for (const char *at = digits; *at; at++)
            if (at >= end || *at != mark)
                *out++ = *at;
        *out = '\0';
        decimal = mark == ',' ? '.' : mark == '.' ? ',' : '\0';
    }
    char *found = strpbrk(digits, ",.");
    if (found) {
        decimal = *found;
        *found = '.';
    }
    if (!sk_number_parse(plain, number))
        return false;
    if (decimal)
        remember(decimal == ',' ? &numerals->comma : &numerals->point, text, line);
    numerals->comma_is_sure |= decimal == ',' && !doubtful;
    return true;
}

static bool read_word(const sk_column *column, char *word, double *number) {
    for (char *at = word; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    int truth = sk_words_find("false true no yes", ' ', word);
    if (column->type == SK_TYPE_BOOLEAN && truth >= 0) {
        *number = truth % 2;
        return true;
    }
    *number = NAN;
    return !*word || (!column->required && sk_words_find("na n/a #n/a null none", ' ', word) >= 0);
}

bool sk_numerals_read(sk_numerals *numerals, const sk_column *column, const char *text,
                      uint32_t line, double *number, sk_error *err) {
    if (sk_number_parse(text, number)) {
        if (numerals && numerals->point.line == 0 && strchr(text, '.'))
            remember(&numerals->point, text, line);
        return true;
    }
    char plain[NUMERAL_LIMIT];
    if (numerals && simplify(text, plain) &&
        (read_word(column, plain, number) || read_spelled(numerals, plain, text, line, number)))
        return true;
    return sk_fail(err, "%s is \"%.80s\", not a number", column->name, text);
}

const char *sk_numerals_respell(const sk_numerals *numerals, const char *text,
                                char out[SK_NUMBER_SIZE]) {
    const char *comma = strchr(text, ',');
    size_t size = strlen(text) + 1;
    if (numerals->delimiter != ';' || !comma || size > SK_NUMBER_SIZE)
        return text;
    memcpy(out, text, size);
    out[comma - text] = '.';
    double number;
    return sk_number_parse(out, &number) ? out : text;
}

bool sk_numerals_check(const sk_numerals *numerals, uint32_t *line, sk_error *err) {
    *line = numerals->comma.line;
    if (numerals->comma.line == 0)
        return true;
    if (numerals->point.line != 0)
        return sk_fail(err,
                       "\"%s\" has a comma, and \"%s\" on line %u a point, so one may mark "
                       "thousands: save with one decimal mark and no thousands separators",
                       numerals->comma.text, numerals->point.text, numerals->point.line);
    return numerals->comma_is_sure || numerals->delimiter == ';' ||
           sk_fail(err,
                   "the comma in \"%s\" may mark decimals or thousands: save with decimal points "
                   "and no thousands separators",
                   numerals->comma.text);
}
