/* Private: files that are not read, each with what to do about it. */
#ifndef SK_IMPORT_FOREIGN_H
#define SK_IMPORT_FOREIGN_H

#include "import/source.h"

/* Fails if the file is of a known kind that is no level, or that must be converted first. */
bool sk_refuse_foreign(const sk_source *source, sk_error *err);

#endif
