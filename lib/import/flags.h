/* The importer's options by name, as map2poly's flags and a binding's keywords give them. Store
 * each with sk_option_store, its default first, and then finish. */
#ifndef SK_IMPORT_FLAGS_H
#define SK_IMPORT_FLAGS_H

#include "base/option.h"
#include "import/import.h"

typedef struct {
    sk_import_options import;
    const char *picture; /* these two ask for a view of the file instead of its levels */
    bool list;
    /* As they are given, before they become part of `import`. */
    const char *keep;
    int doors, format;
    double thickness;
} sk_import_flags;

extern const sk_option sk_import_flag_table[];
extern const sk_preset sk_import_presets[];

/* Completes `import`. Unless `keep` was given, the file may show which region to keep. */
bool sk_import_flags_finish(sk_import_flags *flags, bool keep_given, sk_error *err);

#endif
