/* A dataset as a directory of NAME.csv files.
 *
 * The directory may hold the user's files too, so it cannot be swapped for a new one. Instead the
 * tables are written to a hidden folder inside it, and renaming that folder to COMMITTED is the
 * moment at which they count. Whoever next opens the directory moves them out, if the writer did
 * not live to. An empty NAME.csv there means that the table is to be removed. A lock on the
 * directory keeps readers from seeing the moves. */
#include "table/files.h"
#include "table/output.h"
#include "table/store.h"
#include "table/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGED ".skulk-staged"
#define COMMITTED ".skulk-committed"

typedef struct {
    struct dirent **entries;
    int count;
} listing;

static bool fail_path(const char *action, const char *path, sk_error *err) {
    return sk_fail(err, "cannot %s %s: %s", action, path, strerror(errno));
}

static int is_table_file(const struct dirent *entry) {
    bool is_lock = strncmp(entry->d_name, "~$", 2) == 0; /* Excel's, beside a file that is open */
    return entry->d_name[0] != '.' && !is_lock && entry->d_type != DT_DIR &&
           sk_ends_with(entry->d_name, ".csv");
}

static int is_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* `maps` and `vertices` come first, so that a file with no map column can tell its map. */
static int compare_entries(const struct dirent **a, const struct dirent **b) {
    const char *first = "vertices.csv maps.csv";
    int order = sk_words_find(first, ' ', (*b)->d_name) - sk_words_find(first, ' ', (*a)->d_name);
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

static listing list(int folder, const char *path, int (*wanted)(const struct dirent *)) {
    listing found = {0};
    found.count = scandirat(folder, path, &found.entries, wanted, compare_entries);
    return found;
}

static void listing_free(listing *found) {
    for (int i = 0; i < found->count; i++)
        free(found->entries[i]);
    free((void *)found->entries);
}

/* Removes a folder of ours and its files, if it is there. */
static void remove_folder(int parent, const char *name) {
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    listing files = list(folder, ".", is_entry);
    for (int i = 0; i < files.count; i++)
        unlinkat(folder, files.entries[i]->d_name, 0);
    listing_free(&files);
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

static bool move_table(int from, int to, const char *name) {
    struct stat status;
    if (fstatat(from, name, &status, 0) != 0)
        return false;
    if (status.st_size > 0)
        return renameat(from, name, to, name) == 0;
    return unlinkat(to, name, 0) == 0 || errno == ENOENT;
}

static bool finish_commit(int folder, const char *path, sk_error *err) {
    int committed = openat(folder, COMMITTED, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (committed < 0)
        return true;
    flock(folder, LOCK_EX);
    listing files = list(committed, ".", is_table_file);
    bool ok = true;
    for (int i = 0; ok && i < files.count; i++)
        ok = move_table(committed, folder, files.entries[i]->d_name) ||
             fail_path("finish writing", path, err);
    listing_free(&files);
    close(committed);
    if (ok)
        remove_folder(folder, COMMITTED);
    return ok;
}

/* Returns the open directory, or -1. Some network file systems have no locks; it goes on without.
 */
static int open_locked(const char *path, int lock, sk_error *err) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        fail_path("open", path, err);
        return -1;
    }
    flock(folder, lock);
    if (finish_commit(folder, path, err))
        return folder;
    close(folder);
    return -1;
}

static bool load_file(sk_dataset *dataset, const char *folder, const char *name, sk_error *err) {
    char table[sizeof((struct dirent){0}).d_name];
    snprintf(table, sizeof table, "%.*s", (int)(strlen(name) - strlen(".csv")), name);
    if (!sk_dataset_wants_table(dataset, table))
        return true;
    char *path = sk_path_join(folder, name, "", err);
    if (!path)
        return false;
    sk_csv_source csv = {.table = table, .file = fopen(path, "re"), .name = path};
    bool ok = csv.file ? sk_dataset_load_csv(dataset, &csv, err) : fail_path("open", path, err);
    if (csv.file)
        fclose(csv.file);
    free(path);
    return ok;
}

bool sk_directory_load(sk_dataset *dataset, const char *path, sk_error *err) {
    int folder = open_locked(path, LOCK_SH, err);
    if (folder < 0)
        return false;
    listing files = list(folder, ".", is_table_file);
    bool ok =
        files.count > 0 ||
        sk_fail(err, "%s has no NAME.csv files, so it is not a dataset: write one with -o", path);
    for (int i = 0; ok && i < files.count; i++)
        ok = load_file(dataset, path, files.entries[i]->d_name, err);
    listing_free(&files);
    close(folder);
    return ok;
}

/* With no dataset, the file is left empty. */
static bool write_file(sk_dataset *dataset, const char *folder, const char *table, sk_error *err) {
    char *path = sk_path_join(folder, table, ".csv", err);
    sk_output output;
    bool ok =
        path && sk_output_open(&output, path, err) &&
        sk_output_close(&output,
                        !dataset || sk_dataset_print_table(dataset, table, output.file, err), err);
    free(path);
    return ok;
}

static bool write_tables(sk_dataset *dataset, const char *folder, const char *path, sk_error *err) {
    if (mkdir(folder, 0777) != 0)
        return fail_path("write", path, err);
    for (size_t i = 0; i < dataset->tables.count; i++)
        if (!write_file(dataset, folder, dataset->tables.items[i]->name, err))
            return sk_fail_in(err, "%s", path);
    return true;
}

/* Marks for removal the tables that the new dataset lacks, if the old provenance says that skulk
 * wrote them. Where that cannot be read, nothing is known to be skulk's. */
static bool mark_old_tables(const sk_dataset *dataset, const char *path, const char *staged,
                            sk_error *err) {
    sk_error ignored;
    sk_dataset *old = sk_dataset_new(err);
    if (!old)
        return false;
    sk_reader *rows = load_file(old, path, SK_PROVENANCE ".csv", &ignored)
                          ? sk_dataset_read(old, SK_PROVENANCE, NULL, "output", &ignored)
                          : NULL;
    bool ok = !rows || sk_table_add(old, SK_PROVENANCE, err);
    while (ok && rows && sk_reader_next(rows))
        sk_table_add(old, sk_reader_text(rows, 0), &ignored); /* which refuses unfit names */
    for (size_t i = 0; ok && rows && i < old->tables.count; i++)
        if (!sk_dataset_has(dataset, old->tables.items[i]->name))
            ok = write_file(NULL, staged, old->tables.items[i]->name, err);
    sk_dataset_free(old);
    return ok;
}

/* A folder in the way would stop the moves after the commit, when it is too late. */
static bool check_targets(const sk_dataset *dataset, const char *path, sk_error *err) {
    bool ok = true;
    for (size_t i = 0; ok && i < dataset->tables.count; i++) {
        char *target = sk_path_join(path, dataset->tables.items[i]->name, ".csv", err);
        struct stat status;
        ok = target && (lstat(target, &status) != 0 || !S_ISDIR(status.st_mode) ||
                        sk_fail(err, "cannot write %s: it is a directory", target));
        free(target);
    }
    return ok;
}

static bool replace_tables(sk_dataset *dataset, const char *path, sk_error *err) {
    int folder = open_locked(path, LOCK_EX, err);
    if (folder < 0)
        return false;
    remove_folder(folder, STAGED);
    char *staged = sk_path_join(path, STAGED, "", err);
    bool ok = staged && check_targets(dataset, path, err) &&
              write_tables(dataset, staged, path, err) &&
              mark_old_tables(dataset, path, staged, err) &&
              (renameat(folder, STAGED, folder, COMMITTED) == 0 || fail_path("write", path, err)) &&
              finish_commit(folder, path, err);
    remove_folder(folder, STAGED);
    free(staged);
    close(folder);
    return ok;
}

bool sk_directory_save(sk_dataset *dataset, const char *path, sk_error *err) {
    if (access(path, F_OK) == 0)
        return replace_tables(dataset, path, err);
    char *target = sk_path_resolve(path, err);
    char *staged = target ? sk_path_temporary(target, err) : NULL;
    bool ok = staged && write_tables(dataset, staged, path, err) &&
              (rename(staged, target) == 0 || fail_path("write", path, err));
    if (staged && !ok)
        remove_folder(AT_FDCWD, staged);
    free(staged);
    free(target);
    return ok;
}
