#include "table/files.h"
#include "table/output.h"
#include "table/store.h"
#include "table/words.h"

#include <errno.h>
#include <unistd.h>

static sk_container find_by_name(const char *path) {
    if (strcmp(path, "-") == 0 || sk_ends_with(path, ".sk"))
        return SK_STREAM;
    if (sk_ends_with(path, ".db") || sk_ends_with(path, ".sqlite") ||
        sk_ends_with(path, ".sqlite3"))
        return SK_DATABASE;
    return sk_ends_with(path, "/") ? SK_DIRECTORY : sk_container_at(path);
}

bool sk_dataset_load(sk_dataset *dataset, const char *path, sk_error *err) {
    if (strcmp(path, "-") == 0)
        return sk_dataset_load_stream(dataset, stdin, "standard input", err);
    sk_container kind = sk_container_at(path);
    if (kind == SK_DIRECTORY)
        return sk_directory_load(dataset, path, err);
    if (kind == SK_DATABASE)
        return sk_database_load(dataset, path, err);
    FILE *file = fopen(path, "re");
    if (!file)
        return sk_fail(err, "cannot open %s: %s", path, strerror(errno));
    bool ok = sk_dataset_load_stream(dataset, file, path, err);
    fclose(file);
    return ok;
}

bool sk_container_check_path(const char *path, sk_error *err) {
    return find_by_name(path) != SK_NO_CONTAINER ||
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

bool sk_dataset_watch(sk_dataset *dataset, const char *path, sk_error *err) {
    dataset->watching = true;
    return sk_container_at(path) != SK_DATABASE || sk_database_watch(dataset, path, err);
}

static bool save_stream(sk_dataset *dataset, const char *path, sk_error *err) {
    sk_output output;
    return sk_output_open_for(&output, path, SK_OUTPUT_DATASET, err) &&
           sk_output_close(&output, sk_dataset_print(dataset, output.file, err), err);
}

bool sk_dataset_save(sk_dataset *dataset, const char *path, sk_error *err) {
    if (!sk_container_check_path(path, err) || !sk_dataset_settle(dataset, err))
        return false;
    sk_container kind = find_by_name(path);
    if (kind == SK_DIRECTORY)
        return sk_directory_save(dataset, path, err);
    return kind == SK_DATABASE ? sk_database_save(dataset, path, err)
                               : save_stream(dataset, path, err);
}
