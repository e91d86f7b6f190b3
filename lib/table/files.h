/* Private to lib/table: paths, and the containers that container.c chooses among. */
#ifndef SK_TABLE_FILES_H
#define SK_TABLE_FILES_H

#include "table/dataset.h"

/* Each returns a path for free(). */
char *sk_path_join(const char *folder, const char *name, const char *ending, sk_error *err);
char *sk_path_folder(const char *path, sk_error *err);

/* Without links, so that replacing the file keeps them; or, if it is absent, without final slashes.
 */
char *sk_path_resolve(const char *path, sk_error *err);

/* A new hidden name in the same folder. */
char *sk_path_temporary(const char *path, sk_error *err);

typedef enum { SK_NO_CONTAINER, SK_STREAM, SK_DIRECTORY, SK_DATABASE } sk_container;

/* What is at the path now, by its content. Pipes are not looked into, and count as streams. */
sk_container sk_container_at(const char *path);

bool sk_directory_load(sk_dataset *dataset, const char *path, sk_error *err);
bool sk_directory_save(sk_dataset *dataset, const char *path, sk_error *err);
bool sk_database_load(sk_dataset *dataset, const char *path, sk_error *err);
bool sk_database_watch(sk_dataset *dataset, const char *path, sk_error *err);
bool sk_database_save(sk_dataset *dataset, const char *path, sk_error *err);

#endif
