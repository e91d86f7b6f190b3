#include "import/source.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "import/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { BLOCK_SIZE = 1 << 16 };

static bool starts_with(const void *bytes, size_t length, const char *magic) {
    return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static bool is_zstd(const void *bytes, size_t length) {
    return starts_with(bytes, length, "\x28\xb5\x2f\xfd");
}

static bool add_block(sk_text *unpacked, const char *block, size_t length, size_t limit,
                      sk_error *err) {
    if (length > limit - unpacked->length)
        return sk_fail(err, "the compressed data unpacks to over the limit of %zu bytes", limit);
    sk_text_add_bytes(unpacked, block, length);
    return sk_text_ok(unpacked, err);
}

static bool unpack_zlib(const void *bytes, size_t length, size_t limit, sk_text *unpacked,
                        sk_error *err) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)length};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) /* + 32: either header */
        return sk_fail_memory(err);
    char block[BLOCK_SIZE];
    int status = Z_OK;
    bool ok = true;
    while (ok && status == Z_OK) {
        stream.next_out = (Bytef *)block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        ok = add_block(unpacked, block, sizeof block - stream.avail_out, limit, err);
        if (status == Z_STREAM_END && starts_with(stream.next_in, stream.avail_in, "\x1f\x8b"))
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    return ok && (status == Z_STREAM_END || sk_fail(err, "the compressed data is cut or damaged"));
}

static bool unpack_zstd(const void *bytes, size_t length, size_t limit, sk_text *unpacked,
                        sk_error *err) {
    ZSTD_DStream *stream = ZSTD_createDStream();
    if (!stream)
        return sk_fail_memory(err);
    char block[BLOCK_SIZE];
    ZSTD_inBuffer input = {bytes, length, 0};
    bool ok = true;
    for (size_t wanted = 1; ok && (wanted || input.pos < input.size);) {
        ZSTD_outBuffer output = {block, sizeof block, 0};
        size_t before = input.pos;
        wanted = ZSTD_decompressStream(stream, &output, &input);
        if (ZSTD_isError(wanted) || (wanted && output.pos == 0 && input.pos == before))
            ok = sk_fail(err, "the compressed data is cut or damaged");
        else
            ok = add_block(unpacked, block, output.pos, limit, err);
    }
    ZSTD_freeDStream(stream);
    return ok;
}

bool sk_unpack(const void *bytes, size_t length, size_t limit, sk_text *unpacked, sk_error *err) {
    return (is_zstd(bytes, length) ? unpack_zstd : unpack_zlib)(bytes, length, limit, unpacked,
                                                                err);
}

static void replace_text(sk_text *text, sk_text *with) {
    sk_text_free(text);
    *text = *with;
    *with = (sk_text){0};
}

static bool fail_size(sk_error *err) {
    return sk_fail(err, "the level is over the limit of %d MB, with the files that it names",
                   SK_LIMIT_BYTES >> 20);
}

/* Takes `text`, whether or not it succeeds. */
static bool decode(sk_source *source, sk_text *text, size_t *allowance, sk_error *err) {
    sk_text other = {0};
    bool ok = sk_text_ok(text, err) && (text->length <= *allowance || fail_size(err));
    if (ok &&
        (starts_with(text->data, text->length, "\x1f\x8b") || is_zstd(text->data, text->length))) {
        ok = sk_unpack(text->data, text->length, *allowance, &other, err);
        replace_text(text, &other);
    }
    *allowance -= ok ? text->length : 0;
    const char *wide = ok ? sk_encoding_wide(text->data, text->length) : NULL;
    if (wide) {
        ok = (sk_text_add_wide(&other, wide, text->data, text->length) == 0 ||
              sk_fail(err, "the UTF-16 text is cut or damaged")) &&
             sk_text_ok(&other, err);
        replace_text(text, &other);
    }
    if (starts_with(text->data, text->length, SK_BYTE_ORDER_MARK)) {
        text->length -= 3;
        memmove(text->data, text->data + 3, text->length + 1);
    }
    source->bytes = text->data;
    source->length = text->length;
    if (ok && strspn(sk_text_string(text), " \t\r\n") == text->length)
        return sk_fail(err, "the file is empty%s",
                       strcmp(source->path, "-") == 0 ? ": did an earlier command fail?" : "");
    return ok;
}

bool sk_source_copy(sk_source *source, const char *path, const void *bytes, size_t length,
                    size_t *allowance, sk_error *err) {
    *source = (sk_source){.path = sk_strdup(path, err)};
    if (!source->path)
        return false;
    sk_text text = {0};
    sk_text_add_bytes(&text, bytes, length);
    return decode(source, &text, allowance, err);
}

static bool read_stream(FILE *stream, size_t allowance, sk_text *text, sk_error *err) {
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > allowance)
        return fail_size(err);
    char block[BLOCK_SIZE];
    for (size_t got; text->length <= allowance && !text->failed &&
                     (got = fread(block, 1, sizeof block, stream));)
        sk_text_add_bytes(text, block, got);
    if (ferror(stream))
        return sk_fail(err, "%s",
                       errno == EISDIR ? "this is a folder: name the level files in it"
                                       : strerror(errno));
    return true;
}

bool sk_source_read(sk_source *source, const char *path, size_t *allowance, sk_error *err) {
    *source = (sk_source){.path = sk_strdup(path, err)};
    if (!source->path)
        return false;
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream)
        return sk_fail(err, "%s", strerror(errno));
    sk_text text = {0};
    bool ok = read_stream(stream, *allowance, &text, err);
    if (stream != stdin)
        fclose(stream);
    if (!ok)
        sk_text_free(&text);
    return ok && decode(source, &text, allowance, err);
}

void sk_path_beside(const char *from, const char *reference, sk_text *path) {
    const char *slash = strrchr(from, '/');
    if (reference[0] != '/' && slash)
        sk_text_add_bytes(path, from, (size_t)(slash + 1 - from));
    else if (strcmp(reference, "-") == 0)
        sk_text_add(path, "./");
    for (; *reference; reference++) /* files saved on Windows */
        sk_text_add_char(path, *reference == '\\' ? '/' : *reference);
}

bool sk_path_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

void sk_path_stem(const char *path, sk_text *stem) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(name, '.');
    if (dot && (strcasecmp(dot, ".gz") == 0 || strcasecmp(dot, ".zst") == 0)) {
        const char *earlier = memrchr(name, '.', (size_t)(dot - name));
        dot = earlier && earlier != name ? earlier : dot;
    }
    sk_text_add_utf8(stem, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool sk_source_read_beside(sk_source *source, const char *from, const char *reference,
                           size_t *allowance, sk_error *err) {
    *source = (sk_source){0};
    if (strstr(reference, "://"))
        return sk_fail(err,
                       "\"%.200s\" is an address, and only files are read: put the file "
                       "beside the level and name it there",
                       reference);
    sk_text path = {0};
    sk_path_beside(from, reference, &path);
    const char *name = sk_text_string(&path);
    bool ok = sk_text_ok(&path, err) &&
              (sk_path_is_file(name) ||
               sk_fail(err, "no such plain file: put it where the level says")) &&
              sk_source_read(source, name, allowance, err);
    if (!ok)
        sk_error_prefix(err, "%.300s", name);
    sk_text_free(&path);
    return ok;
}

void sk_source_free(sk_source *source) {
    free(source->path);
    free(source->bytes);
    *source = (sk_source){0};
}
