#include "table/files.h"

#include "base/hash.h"
#include "base/text.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static char *finish(sk_text *path, sk_error *err) {
    if (!sk_text_ok(path, err))
        sk_text_free(path);
    return path->data;
}

char *sk_path_join(const char *folder, const char *name, const char *ending, sk_error *err) {
    size_t length = strlen(folder);
    sk_text path = {0};
    sk_text_printf(&path, "%s%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/", name,
                   ending);
    return finish(&path, err);
}

char *sk_path_folder(const char *path, sk_error *err) {
    const char *slash = strrchr(path, '/');
    sk_text folder = {0};
    sk_text_add_bytes(&folder, slash ? path : "./", slash ? (size_t)(slash + 1 - path) : 2);
    return finish(&folder, err);
}

char *sk_path_resolve(const char *path, sk_error *err) {
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    resolved = sk_strdup(path, err);
    for (size_t end = strlen(path); resolved && end > 1 && resolved[end - 1] == '/';)
        resolved[--end] = '\0';
    return resolved;
}

char *sk_path_temporary(const char *path, sk_error *err) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t hash = sk_hash_integer(sk_hash_text((uint64_t)getpid(), path), (uint64_t)now.tv_sec);
    char unique[SK_HASH_SIZE];
    sk_hash_format(sk_hash_integer(hash, (uint64_t)now.tv_nsec), unique);
    char *folder = sk_path_folder(path, err);
    char *temporary = folder ? sk_path_join(folder, ".skulk-", unique, err) : NULL;
    free(folder);
    return temporary;
}

sk_container sk_container_at(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return SK_NO_CONTAINER;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? SK_DIRECTORY : SK_STREAM;
    char start[16] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool was_read = file >= 0 && read(file, start, sizeof start - 1) >= 0;
    if (file >= 0)
        close(file);
    if (was_read && strcmp(start, "SQLite format 3") == 0)
        return SK_DATABASE;
    return was_read && strstr(start, "#skulk ") ? SK_STREAM : SK_NO_CONTAINER;
}
