/* Private: the bytes of a level's files. Whatever is read or unpacked for one level draws on one
 * allowance, so neither a compression bomb nor a file named many times can exceed the limit. */
#ifndef SK_IMPORT_SOURCE_H
#define SK_IMPORT_SOURCE_H

#include "base/text.h"

typedef struct {
    char *path;  /* "-" for standard input */
    char *bytes; /* followed by a NUL; a reader may change them */
    size_t length;
} sk_source;

/* Reads a file, unpacks it if it is gzip or zstd, and makes text UTF-8 without a byte order mark.
 * The caller frees `source`, after a failure too. */
bool sk_source_read(sk_source *source, const char *path, size_t *allowance, sk_error *err);
bool sk_source_copy(sk_source *source, const char *path, const void *bytes, size_t length,
                    size_t *allowance, sk_error *err);

/* Reads the file that `from` refers to. It must be a plain file on this machine. */
bool sk_source_read_beside(sk_source *source, const char *from, const char *reference,
                           size_t *allowance, sk_error *err);
void sk_source_free(sk_source *source);

/* Appends the path of the file that `from` refers to. */
void sk_path_beside(const char *from, const char *reference, sk_text *path);

/* Whether it is there, and is no folder, device or pipe. */
bool sk_path_is_file(const char *path);

/* Appends a file's name without its folders, its extension, or a ".gz" after that. */
void sk_path_stem(const char *path, sk_text *stem);

/* Appends what zlib, gzip or zstd data holds, and fails as soon as that is over `limit` bytes. */
bool sk_unpack(const void *bytes, size_t length, size_t limit, sk_text *unpacked, sk_error *err);

#endif
