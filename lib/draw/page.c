#include "draw/page.h"

#include "draw/pack.h"
#include "draw/type.h"

#include <string.h>
#include <zlib.h>

typedef struct {
    const char *name;
    const unsigned char *text;
} web_file;

static const web_file web_files[] = {
#include "web_files.h"
};

static const char *find_file(const char *name, size_t length) {
    for (size_t i = 0; i < SK_COUNT(web_files); i++)
        if (strlen(web_files[i].name) == length && strncmp(web_files[i].name, name, length) == 0)
            return (const char *)web_files[i].text;
    return NULL;
}

const char *sk_web_file(const char *name) {
    return find_file(name, strlen(name));
}

static void add_base64(sk_text *out, const unsigned char *bytes, size_t length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        size_t count = SK_MIN(length - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < count ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            sk_text_add_char(out, i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

/* Returns bytes for free(), or NULL. */
static unsigned char *deflated(const sk_text *json, size_t *size, sk_error *err) {
    uLongf length = compressBound(json->length);
    unsigned char *packed;
    if (!sk_text_ok(json, err) || !SK_NEW(packed, length, err))
        return NULL;
    if (compress(packed, &length, (const Bytef *)json->data, json->length) != Z_OK) {
        free(packed);
        (void)sk_fail_memory(err);
        return NULL;
    }
    *size = length;
    return packed;
}

bool sk_page_packed_size(const sk_text *json, size_t *size, sk_error *err) {
    unsigned char *packed = deflated(json, size, err);
    bool ok = packed != NULL;
    free(packed);
    return ok;
}

static bool add_data(sk_text *out, const sk_text *json, sk_error *err) {
    size_t size;
    unsigned char *packed = deflated(json, &size, err);
    if (!packed)
        return false;
    sk_text_add(out, "<script id=\"data\" type=\"application/octet-stream\">");
    add_base64(out, packed, size);
    sk_text_add(out, "</script>\n");
    free(packed);
    return true;
}

static bool add_scripts(sk_text *out, const char *names, sk_error *err) {
    sk_text_add(out, "<script>\nconst THEME = ");
    sk_pack_theme(out);
    sk_text_add(out, ";\n</script>\n");
    while (*names) {
        size_t length = strcspn(names, " ");
        const char *script = find_file(names, length);
        if (!script)
            return sk_fail(err, "the build holds no lib/draw/web/%.*s", (int)length, names);
        sk_text_printf(out, "<script>\n%s</script>\n", script);
        names += length + (names[length] == ' ');
    }
    return true;
}

bool sk_page_write(const sk_page *page, sk_text *out, sk_error *err) {
    sk_text_add(out, sk_web_file("head.html"));
    sk_text_printf(
        out,
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:%s\">\n<title>",
        page->connects ? "; connect-src 'self'" : "");
    sk_type_add_markup(out, page->title ? page->title : "skulk");
    sk_text_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n",
                   sk_web_file("skulk.css"));
    sk_text_add(out, page->body);
    if ((page->data && !add_data(out, page->data, err)) ||
        (page->scripts && !add_scripts(out, page->scripts, err)))
        return false;
    sk_text_add(out, "</body>\n</html>\n");
    return sk_text_ok(out, err);
}

bool sk_picture_html(const sk_picture *picture, sk_text *out, sk_error *err) {
    sk_text body = {0};
    sk_text_add(&body, "<figure class=\"picture\">\n");
    bool ok = sk_picture_svg(picture, &body, err);
    sk_text_add(&body, "</figure>\n");
    ok = ok && sk_text_ok(&body, err) &&
         sk_page_write(&(sk_page){.title = picture->title, .body = body.data}, out, err);
    sk_text_free(&body);
    return ok;
}
