#include "table/json.h"

#include "base/encoding.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static int add_dumped(const char *bytes, size_t size, void *out) {
    sk_text_add_bytes(out, bytes, size);
    return 0;
}

static void add_string(sk_text *out, const char *text) {
    sk_text valid = {0};
    sk_text_add_utf8(&valid, text, strlen(text));
    json_t *string = valid.failed ? NULL : json_string(valid.data);
    sk_text_free(&valid);
    out->failed |= json_dump_callback(string, add_dumped, out, JSON_ENCODE_ANY) != 0;
    json_decref(string);
}

void sk_json_put_key(sk_text *out, const char *key) {
    if (out->length > 0 && !strchr("{[:, \n", out->data[out->length - 1]))
        sk_text_add_char(out, ',');
    if (key) {
        add_string(out, key);
        sk_text_add_char(out, ':');
    }
}

void sk_json_open(sk_text *out, const char *key, char bracket) {
    sk_json_put_key(out, key);
    sk_text_add_char(out, bracket);
}

void sk_json_close(sk_text *out, char bracket) {
    sk_text_add_char(out, bracket);
}

void sk_json_put_number(sk_text *out, const char *key, double value) {
    sk_json_put_key(out, key);
    if (isfinite(value))
        sk_text_add_number(out, value);
    else
        sk_text_add(out, "null");
}

void sk_json_put_text(sk_text *out, const char *key, const char *text) {
    sk_json_put_key(out, key);
    if (text)
        add_string(out, text);
    else
        sk_text_add(out, "null");
}

void sk_json_put_bool(sk_text *out, const char *key, bool value) {
    sk_json_put_key(out, key);
    sk_text_add(out, value ? "true" : "false");
}

void sk_json_put_numbers(sk_text *out, const char *key, const double *values, size_t count) {
    sk_json_open(out, key, '[');
    for (size_t i = 0; i < count; i++)
        sk_json_put_number(out, NULL, values[i]);
    sk_json_close(out, ']');
}

void sk_json_put_parsed(sk_text *out, const char *key, const json_t *value) {
    sk_json_put_key(out, key);
    out->failed |= json_dump_callback(value ? value : json_null(), add_dumped, out,
                                      JSON_ENCODE_ANY | JSON_COMPACT) != 0;
}
