#include "table/files.h"
#include "table/output.h"
#include "table/store.h"
#include "table/words.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum { NO_CONTAINER, STREAM, DIRECTORY, DATABASE } container;

/* What is at the path now, by its content. Pipes are not looked into. */
static container find_by_content(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return NO_CONTAINER;
    if (S_ISDIR(status.st_mode))
        return DIRECTORY;
    if (!S_ISREG(status.st_mode))
        return STREAM;
    char start[16] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool was_read = file >= 0 && read(file, start, sizeof start - 1) >= 0;
    if (file >= 0)
        close(file);
    if (was_read && strcmp(start, "SQLite format 3") == 0)
        return DATABASE;
    return was_read && strstr(start, "#skulk ") ? STREAM : NO_CONTAINER;
}

static container find_by_name(const char *path) {
    if (strcmp(path, "-") == 0 || sk_ends_with(path, ".sk"))
        return STREAM;
    if (sk_ends_with(path, ".db") || sk_ends_with(path, ".sqlite") ||
        sk_ends_with(path, ".sqlite3"))
        return DATABASE;
    return sk_ends_with(path, "/") ? DIRECTORY : find_by_content(path);
}

bool sk_dataset_load(sk_dataset *dataset, const char *path, sk_error *err) {
    if (strcmp(path, "-") == 0)
        return sk_dataset_load_stream(dataset, stdin, "standard input", err);
    container kind = find_by_content(path);
    if (kind == DIRECTORY)
        return sk_directory_load(dataset, path, err);
    if (kind == DATABASE)
        return sk_database_load(dataset, path, err);
    FILE *file = fopen(path, "re");
    if (!file)
        return sk_fail(err, "cannot open %s: %s", path, strerror(errno));
    bool ok = sk_dataset_load_stream(dataset, file, path, err);
    fclose(file);
    return ok;
}

bool sk_dataset_load_home(sk_dataset *dataset, const char *path, sk_error *err) {
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return true;
    dataset->loading_home = true;
    bool ok = sk_database_load(dataset, path, err);
    dataset->loading_home = false;
    return ok;
}

bool sk_container_check_path(const char *path, sk_error *err) {
    return find_by_name(path) != NO_CONTAINER ||
           sk_fail_usage(err,
                         "cannot tell what to write to \"%s\": end it in .sk, .db or /, or choose "
                         "one table with --table",
                         path);
}

bool sk_container_check_folder(const char *path, sk_error *err) {
    if (strcmp(path, "-") == 0 || access(path, F_OK) == 0)
        return true;
    char *target = sk_path_resolve(path, err);
    char *folder = target ? sk_path_folder(target, err) : NULL;
    bool ok = folder && (access(folder, W_OK) == 0 ||
                         sk_fail(err, "cannot write %s: %s: %s", path, folder, strerror(errno)));
    free(folder);
    free(target);
    return ok;
}

static bool save_stream(sk_dataset *dataset, const char *path, sk_error *err) {
    sk_output output;
    return sk_output_open(&output, path, err) &&
           sk_output_close(&output, sk_dataset_print(dataset, output.file, err), err);
}

bool sk_dataset_save(sk_dataset *dataset, const char *path, sk_error *err) {
    if (!sk_container_check_path(path, err) || !sk_dataset_settle(dataset, err))
        return false;
    container kind = find_by_name(path);
    if (kind == DIRECTORY)
        return sk_directory_save(dataset, path, err);
    return kind == DATABASE ? sk_database_save(dataset, path, err)
                            : save_stream(dataset, path, err);
}
