#include "table/output.h"

#include "base/memory.h"
#include "table/files.h"
#include "table/words.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_write(const sk_output *output, sk_error *err) {
    return sk_fail(err, "cannot write %s: %s", output->name, strerror(errno));
}

/* A file with no name leaves nothing behind, however the process ends. Naming it needs /proc. */
static int open_unnamed(const char *target, sk_error *err) {
    char *folder = sk_path_folder(target, err);
    int file = folder && access("/proc/self/fd", X_OK) == 0
                   ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                   : -1;
    free(folder);
    return file;
}

static bool open_replacement(sk_output *output, const struct stat *old, sk_error *err) {
    if (old && access(output->name, W_OK) != 0)
        return fail_write(output, err);
    output->target = sk_path_resolve(output->name, err);
    if (!output->target)
        return false;
    int file = open_unnamed(output->target, err);
    if (file < 0) {
        output->temporary = sk_path_temporary(output->target, err);
        if (!output->temporary)
            return false;
        file = open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    }
    if (file >= 0 && old)
        fchmod(file, old->st_mode & 0777);
    output->file = file >= 0 ? fdopen(file, "w") : NULL;
    return output->file || fail_write(output, err);
}

/* Whether the file is a database's log, or holds some other table of a dataset's directory. */
static bool is_part_of_dataset(const char *path, const char *content) {
    char other[PATH_MAX];
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (sk_ends_with(name, "-wal") || sk_ends_with(name, "-shm")) {
        snprintf(other, sizeof other, "%.*s", (int)strlen(path) - 4, path);
        return sk_container_at(other) == SK_DATABASE;
    }
    snprintf(other, sizeof other, "%.*s", (int)strlen(name) - 4, name);
    if (!sk_ends_with(name, ".csv") || !sk_schema_find(other) ||
        (content && strcasecmp(other, content) == 0))
        return false;
    snprintf(other, sizeof other, "%.*sprovenance.csv", (int)(name - path), path);
    return access(other, F_OK) == 0;
}

bool sk_output_check(const char *path, const char *content, sk_error *err) {
    struct stat old;
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
        (content && strcmp(content, SK_OUTPUT_DATASET) == 0) || stat(path, &old) != 0 ||
        !S_ISREG(old.st_mode))
        return true;
    bool whole = sk_container_at(path) != SK_NO_CONTAINER;
    return (!whole && !is_part_of_dataset(path, content)) ||
           sk_fail_usage(err,
                         "%s is %s dataset, which this output would destroy: choose another path",
                         path, whole ? "a" : "part of a");
}

bool sk_output_open(sk_output *output, const char *path, sk_error *err) {
    return sk_output_open_for(output, path, NULL, err);
}

bool sk_output_open_for(sk_output *output, const char *path, const char *content, sk_error *err) {
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        *output = (sk_output){.file = stdout, .name = "the output"};
        return true;
    }
    *output = (sk_output){.name = path, .content = content};
    if (!sk_output_check(path, content, err))
        return false;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        output->file = fopen(path, "we");
        return output->file || fail_write(output, err);
    }
    return open_replacement(output, exists ? &old : NULL, err) ||
           sk_output_close(output, false, err);
}

static bool put_in_place(sk_output *output, sk_error *err) {
    if (!sk_output_check(output->target, output->content, err)) /* one may have been made since */
        return false;
    if (fsync(fileno(output->file)) != 0)
        return fail_write(output, err);
    if (!output->temporary) {
        char unnamed[40];
        snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", fileno(output->file));
        output->temporary = sk_path_temporary(output->target, err);
        if (!output->temporary)
            return false;
        if (linkat(AT_FDCWD, unnamed, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0)
            return fail_write(output, err);
    }
    return rename(output->temporary, output->target) == 0 || fail_write(output, err);
}

bool sk_output_close(sk_output *output, bool ok, sk_error *err) {
    ok = ok && ((fflush(output->file) == 0 && !ferror(output->file)) || fail_write(output, err));
    ok = ok && (!output->target || put_in_place(output, err));
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (!ok && output->temporary)
        unlink(output->temporary);
    free(output->target);
    free(output->temporary);
    *output = (sk_output){0};
    return ok;
}
