#include "base/hash.h"

#include <stdio.h>
#include <string.h>

uint64_t sk_hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    const unsigned char *data = bytes;
    for (size_t at = 0; at < length; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && at + i < length; i++)
            word |= (uint64_t)data[at + i] << (8 * i);
        hash = sk_hash_integer(hash, word);
    }
    return sk_hash_integer(hash, length);
}

uint64_t sk_hash_text(uint64_t hash, const char *text) {
    return sk_hash_bytes(hash, text, strlen(text));
}

uint64_t sk_hash_number(uint64_t hash, double value) {
    uint64_t bits = 0;
    if (value != 0) /* the two zeros are one number */
        memcpy(&bits, &value, sizeof bits);
    return sk_hash_integer(hash, bits);
}

void sk_hash_format(uint64_t hash, char out[SK_HASH_SIZE]) {
    snprintf(out, SK_HASH_SIZE, "%016llx", (unsigned long long)hash);
}
