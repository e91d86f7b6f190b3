#include "import/formats/xml.h"

#include "import/formats/formats.h"
#include "import/limits.h"

#include <expat.h>
#include <string.h>

enum { MOST_ATTRIBUTES = 1000 };

sk_element *sk_xml_add(sk_xml *xml, sk_element *parent, const char *name,
                       const char *const *attributes, sk_error *err) {
    size_t count = 0;
    size_t bytes = strlen(name) + 1;
    for (; attributes[count]; count++)
        bytes += strlen(attributes[count]) + 1;
    if (++xml->count > SK_LIMIT_ELEMENTS || count / 2 > MOST_ATTRIBUTES) {
        sk_fail(err, "the file is over the limit of %d elements, or %d attributes on one",
                SK_LIMIT_ELEMENTS, MOST_ATTRIBUTES);
        return NULL;
    }
    sk_element *element = sk_alloc(1, sizeof *element + (count + 1) * sizeof(char *) + bytes, err);
    if (!element)
        return NULL;
    element->attributes = (const char **)(element + 1);
    char *strings = (char *)(element->attributes + count + 1);
    element->name = strings;
    strings = stpcpy(strings, name) + 1;
    for (size_t i = 0; i < count; i++) {
        element->attributes[i] = strings;
        strings = stpcpy(strings, attributes[i]) + 1;
    }
    element->parent = parent;
    element->older = xml->newest;
    xml->newest = element;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    }
    return element;
}

void sk_xml_free(sk_xml *xml) {
    while (xml->newest) {
        sk_element *older = xml->newest->older;
        sk_text_free(&xml->newest->text);
        free(xml->newest);
        xml->newest = older;
    }
}

static const char *after_prefix(const char *name) {
    size_t length = strcspn(name, ": \t\r\n/>");
    return name[length] == ':' ? name + length + 1 : name;
}

bool sk_xml_is(const sk_element *element, const char *name) {
    return element && strcmp(element->name, name) == 0;
}

const char *sk_xml_get(const sk_element *element, const char *attribute) {
    for (size_t i = 0; element && element->attributes[i]; i += 2)
        if (*attribute == ':' ? strcmp(strchrnul(element->attributes[i], ':'), attribute) == 0
                              : strcmp(element->attributes[i], attribute) == 0)
            return element->attributes[i + 1];
    return NULL;
}

const sk_element *sk_xml_child(const sk_element *element, const char *name) {
    const sk_element *child = element ? element->first : NULL;
    while (child && !sk_xml_is(child, name))
        child = child->next;
    return child;
}

bool sk_xml_root_is(const char *text, const char *name) {
    text = sk_skip_space(text);
    if (*text != '<')
        return false;
    while (text && (text[1] == '?' || text[1] == '!')) {
        const char *end = strncmp(text, "<!--", 4) == 0 ? strstr(text, "-->") : text + 1;
        text = end ? strchr(end, '<') : NULL;
    }
    if (!text)
        return false;
    text = after_prefix(text + 1);
    return sk_take_word(&text, name);
}

typedef struct {
    XML_Parser parser;
    sk_xml *xml;
    sk_element *root, *open;
    char prefix[64]; /* the root's, with its colon */
    int depth, folded;
    bool failed;
    sk_error *err;
} builder;

static void stop_unless(builder *tree, bool ok) {
    if (!ok && !tree->failed)
        XML_StopParser(tree->parser, XML_FALSE);
    tree->failed |= !ok;
}

/* Tiled's oldest encoding has an element for every cell. As CSV they take a fraction of the room.
 */
static bool fold_tile(builder *tree, const char *name, const char **attributes) {
    if (strcmp(name, "tile") != 0 ||
        !(sk_xml_is(tree->open, "data") || sk_xml_is(tree->open, "chunk")))
        return false;
    const char *gid = sk_xml_get(&(sk_element){.attributes = attributes}, "gid");
    sk_text_add(&tree->open->text, gid ? gid : "0");
    sk_text_add_char(&tree->open->text, ',');
    return true;
}

static void start_element(void *context, const char *name, const char **attributes) {
    builder *tree = context;
    if (tree->failed)
        return;
    stop_unless(tree, ++tree->depth <= SK_LIMIT_NESTING ||
                          sk_fail(tree->err, "elements nest deeper than the limit of %d",
                                  SK_LIMIT_NESTING));
    if (tree->failed || tree->folded || fold_tile(tree, name, attributes)) {
        tree->folded++;
        return;
    }
    size_t length = (size_t)(after_prefix(name) - name);
    if (!tree->root && length < sizeof tree->prefix)
        memcpy(tree->prefix, name, length);
    if (strncmp(name, tree->prefix, length) == 0 || strncmp(name, "svg:", 4) == 0)
        name += length;
    tree->open = sk_xml_add(tree->xml, tree->open, name, attributes, tree->err);
    stop_unless(tree, tree->open);
    if (tree->open)
        tree->open->line = XML_GetCurrentLineNumber(tree->parser);
    tree->root = tree->root ? tree->root : tree->open;
}

static void end_element(void *context, const char *name) {
    (void)name;
    builder *tree = context;
    tree->depth--;
    if (tree->folded) {
        tree->folded--;
    } else if (!tree->failed) {
        stop_unless(tree, sk_text_ok(&tree->open->text, tree->err));
        tree->open = tree->open->parent;
    }
}

static void add_text(void *context, const char *text, int length) {
    builder *tree = context;
    if (tree->failed || !tree->open)
        return;
    for (; length && !tree->open->text.length && strchr(" \t\r\n", *text); length--)
        text++;
    if (length)
        sk_text_add_bytes(&tree->open->text, text, (size_t)length);
}

static void refuse_entity(void *context, const char *name, int is_parameter, const char *value,
                          int length, const char *base, const char *system_id,
                          const char *public_id, const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id,
        (void)notation;
    builder *tree = context;
    stop_unless(tree, sk_fail(tree->err,
                              "the file declares the XML entity \"%.60s\", and entities "
                              "are not expanded: save it without them (xmllint --noent --dropdtd, "
                              "if you trust it)",
                              name));
}

/* Default attributes would multiply a little text by the number of elements, as entities do. */
static void refuse_default(void *context, const char *element, const char *name, const char *type,
                           const char *value, int required) {
    (void)element, (void)type, (void)required;
    builder *tree = context;
    stop_unless(tree, !value || strlen(value) < 100 ||
                          sk_fail(tree->err,
                                  "the DOCTYPE gives \"%.60s\" a long default: remove it", name));
}

/* UTF-16 has been converted already, whatever the declaration says. */
static const char *encoding_of(const sk_source *source) {
    size_t head = SK_MIN(strcspn(source->bytes, ">"), 200);
    bool latin =
        memmem(source->bytes, head, "8859-1", 6) || memmem(source->bytes, head, "-1252", 5);
    return latin ? "ISO-8859-1" : "UTF-8";
}

sk_element *sk_xml_parse(sk_xml *xml, const sk_source *source, size_t *line, sk_error *err) {
    builder tree = {.parser = XML_ParserCreate(encoding_of(source)), .xml = xml, .err = err};
    if (!tree.parser) {
        sk_fail_memory(err);
        return NULL;
    }
    XML_SetUserData(tree.parser, &tree);
    XML_SetElementHandler(tree.parser, start_element, end_element);
    XML_SetCharacterDataHandler(tree.parser, add_text);
    XML_SetEntityDeclHandler(tree.parser, refuse_entity);
    XML_SetAttlistDeclHandler(tree.parser, refuse_default);
    const char *start = sk_skip_space(source->bytes);
    int length = (int)(source->length - (size_t)(start - source->bytes));
    bool ok = XML_Parse(tree.parser, start, length, XML_TRUE) == XML_STATUS_OK;
    if (!ok)
        *line = XML_GetCurrentLineNumber(tree.parser);
    if (!ok && !tree.failed)
        sk_fail(err, "the XML is cut or damaged: %s",
                XML_ErrorString(XML_GetErrorCode(tree.parser)));
    XML_ParserFree(tree.parser);
    return ok ? tree.root : NULL;
}
