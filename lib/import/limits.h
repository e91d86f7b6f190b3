/* Private: what a level may hold. Each limit is checked before the work or memory that it guards is
 * spent. docs/formats.md states them for users. */
#ifndef SK_IMPORT_LIMITS_H
#define SK_IMPORT_LIMITS_H

enum {
    SK_LIMIT_BYTES = 512 << 20,   /* of a level with the files that it names, unpacked */
    SK_LIMIT_CELLS = 8192 * 8192, /* in one grid or image */
    SK_LIMIT_ALL_CELLS = 1 << 28, /* in all the layers of one level */
    SK_LIMIT_VERTICES = 16000000, /* as drawn, or as traced from a grid */
    SK_LIMIT_ELEMENTS = 8000000,  /* XML elements or JSON values, tile data apart */
    SK_LIMIT_NESTING = 100,       /* of brackets, elements and references */
};

#endif
