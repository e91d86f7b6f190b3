/* Writing JSON. Each call appends one value to the text: a member of the open object if it has a
 * `key`, and otherwise an element. The comma before it is worked out from what the text ends with,
 * so a caller that lays lines out writes its own comma and white space. */
#ifndef SK_TABLE_JSON_H
#define SK_TABLE_JSON_H

#include "base/text.h"

/* `bracket` is '{' or '[', and then '}' or ']'. */
void sk_json_open(sk_text *out, const char *key, char bracket);
void sk_json_close(sk_text *out, char bracket);

void sk_json_put_number(sk_text *out, const char *key, double value);   /* null unless finite */
void sk_json_put_text(sk_text *out, const char *key, const char *text); /* null if NULL */
void sk_json_put_bool(sk_text *out, const char *key, bool value);

/* SK_JSON_PUT_NUMBERS(out, "size", width, height) appends an array. */
void sk_json_put_numbers(sk_text *out, const char *key, const double *values, size_t count);
#define SK_JSON_PUT_NUMBERS(out, key, ...)                       \
    sk_json_put_numbers(out, key, (const double[]){__VA_ARGS__}, \
                        sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* A value that jansson has parsed; null if it is NULL. */
struct json_t;
void sk_json_put_parsed(sk_text *out, const char *key, const struct json_t *value);

/* Only the comma and the key, for a value that the caller has as JSON already. */
void sk_json_put_key(sk_text *out, const char *key);

#endif
