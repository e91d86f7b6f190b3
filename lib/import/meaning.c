#include "import/meaning.h"

#include <ctype.h>
#include <string.h>

static const char *const words[] = {
    [SK_MEANS_WALL] = "wall collision collide collider solid obstacle",
    [SK_MEANS_COLLISION] = "collision collide collider",
    [SK_MEANS_BARRIER] = "column pillar partition fence barrier",
    [SK_MEANS_BUILDING] = "building house",
    [SK_MEANS_BLOCKED] = "block blocked blocking collidable impassable unwalkable",
    [SK_MEANS_PASSABLE] = "walkable passable",
    [SK_MEANS_OUTLINE] = "outline boundary footprint floor walk walkable",
    [SK_MEANS_FLOOR] = "floor walk walkable",
    [SK_MEANS_GROUND] = "floor walk walkable ground grass path road land terrain",
    [SK_MEANS_HAZARD] = "water lake sea ocean lava pit hole void sky",
    [SK_MEANS_SCENERY] = "top shadow deco decor decoration above back background bg front",
    [SK_MEANS_ROOF] = "roof ceiling above overhead top",
    [SK_MEANS_PLAYER] = "player hero start spawn guard hider",
    [SK_MEANS_DOOR] = "door",
    [SK_MEANS_STOREY] = "level floor storey story",
};

/* Words in a name part at anything but a letter, and before a capital that follows a small one. */
static size_t word_length(const char *name) {
    size_t length = 0;
    while (isalpha((unsigned char)name[length]) &&
           !(length && islower((unsigned char)name[length - 1]) &&
             isupper((unsigned char)name[length])))
        length++;
    return length;
}

static bool is_listed(const char *list, const char *word, size_t length) {
    for (size_t size; (size = strcspn(list, " ")); list += size + (list[size] == ' '))
        if ((length == size || (length == size + 1 && tolower((unsigned char)word[size]) == 's')) &&
            strncasecmp(list, word, size) == 0)
            return true;
    return false;
}

int sk_name_means(const char *name, sk_meaning meaning) {
    bool denied = false;
    for (const char *at = name; *at;) {
        size_t length = word_length(at);
        if (length && !denied && is_listed(words[meaning], at, length))
            return at == name && !at[length] ? 2 : 1;
        denied = length ? is_listed("no non not", at, length) : denied;
        at += SK_MAX(length, 1);
    }
    return 0;
}

bool sk_name_ends_meaning(const char *name, sk_meaning meaning) {
    bool last = false;
    for (const char *at = name; *at;) {
        size_t length = word_length(at);
        last = length ? is_listed(words[meaning], at, length) : last;
        at += SK_MAX(length, 1);
    }
    return last;
}

const char *sk_plain_name(sk_label_kind kind, const char *name) {
    const char *equals = kind == SK_LABEL_PROPERTY ? strchr(name, '=') : NULL;
    return equals ? equals + 1 : name;
}
