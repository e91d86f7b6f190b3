/* Private: an XML file as a tree. A file that declares entities is refused, and nothing that it
 * refers to is fetched. */
#ifndef SK_IMPORT_FORMATS_XML_H
#define SK_IMPORT_FORMATS_XML_H

#include "base/memory.h"
#include "import/source.h"

typedef struct sk_element {
    const char *name;
    const char **attributes; /* name, value, name, value... NULL */
    sk_text text;            /* without leading space */
    struct sk_element *parent, *first, *last, *next;
    struct sk_element *older; /* made before this one */
    size_t line;
    double weight; /* for the reader's own use; starts as 0 */
} sk_element;

/* Owns the elements of any number of files. A zeroed one is empty. */
typedef struct {
    sk_element *newest;
    size_t count;
} sk_xml;

/* Returns the root. After a failure, `line` says where. */
sk_element *sk_xml_parse(sk_xml *xml, const sk_source *source, size_t *line, sk_error *err);
void sk_xml_free(sk_xml *xml);

/* Copies the name and the attributes. `parent` is NULL for a root. */
sk_element *sk_xml_add(sk_xml *xml, sk_element *parent, const char *name,
                       const char *const *attributes, sk_error *err);

/* Whether the text starts as XML whose root has this name, with or without a prefix. */
bool sk_xml_root_is(const char *text, const char *name);

/* These take a NULL element, and give NULL for what is absent. The attribute ":label" is
 * "label" with any prefix. */
const char *sk_xml_get(const sk_element *element, const char *attribute);
const sk_element *sk_xml_child(const sk_element *element, const char *name);
bool sk_xml_is(const sk_element *element, const char *name);

#endif
