/* Private: the parts of the SVG reader. */
#ifndef SK_IMPORT_FORMATS_SVG_H
#define SK_IMPORT_FORMATS_SVG_H

#include "import/formats/outline.h"
#include "import/formats/xml.h"

/* Adds a path's `d` to the outline. */
bool sk_svg_path(sk_pen_path *outline, const char *data, sk_error *err);

/* Joins a `transform` list, of SVG or of CSS, onto `map`. NULL text is none. */
bool sk_svg_transform(const char *text, sk_affine *map, sk_error *err);

/* A length in user units; a percentage is of `whole`. NULL text leaves `length` alone. */
bool sk_svg_length(const char *text, double whole, double *length);

enum { SK_SVG_VALUE_SIZE = 64 };

typedef enum {
    SK_SVG_FILL,
    SK_SVG_FILL_RULE,
    SK_SVG_STROKE,
    SK_SVG_STROKE_WIDTH,
    SK_SVG_STROKE_CAP,
    SK_SVG_COLOUR,
    SK_SVG_VISIBILITY,
    SK_SVG_FILL_OPACITY,
    SK_SVG_STROKE_OPACITY,
    SK_SVG_DASHES,
    SK_SVG_DISPLAY, /* from here on they are not inherited */
    SK_SVG_OPACITY,
    SK_SVG_EFFECT,
    SK_SVG_CLIP,
    SK_SVG_MASK,
    SK_SVG_ORIGIN,
    SK_SVG_BOX,
    SK_SVG_TRANSFORM,
    SK_SVG_PROPERTIES,
} sk_svg_property;

/* The properties that decide what an element covers, as text in lower case. */
typedef struct {
    char values[SK_SVG_PROPERTIES][SK_SVG_VALUE_SIZE];
    const char *transform; /* in the file, whole; it ends at a NUL or at one of ";}!" */
} sk_svg_style;

typedef struct {
    const char *selector, *selector_end, *declarations;
    int specificity;
} sk_svg_rule;

/* Rules point into the text of the file's <style> elements. A zeroed sheet is empty. */
typedef struct {
    SK_VEC(sk_svg_rule) rules;
    bool skipped; /* some rule that sets one of these properties has a selector that is not read */
} sk_svg_sheet;

/* Adds the rules whose selectors use only names, classes, ids and descent. It changes `css`. */
bool sk_svg_sheet_add(sk_svg_sheet *sheet, char *css, sk_error *err);
bool sk_svg_sheet_sort(sk_svg_sheet *sheet, sk_error *err);

sk_svg_style sk_svg_style_initial(void);

/* Turns the style of the element's parent into its own. */
void sk_svg_style_apply(sk_svg_style *style, const sk_svg_sheet *sheet, const sk_element *element);

/* Whether an opacity is 0. */
bool sk_svg_is_clear(const char *opacity);

/* The fill's or the stroke's colour, as "#rrggbb" where that is plain; false if it cannot be
 * seen. */
bool sk_svg_paint(const sk_svg_style *style, sk_svg_property property,
                  char colour[SK_SVG_VALUE_SIZE]);

#endif
