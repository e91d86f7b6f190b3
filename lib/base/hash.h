/* A 64-bit content hash, the same on every machine. It detects change; it resists no forger.
 * Stored run names are made from it, so its values are part of the file format. */
#ifndef SK_BASE_HASH_H
#define SK_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

enum { SK_HASH_SIZE = 17 };

/* A one-to-one scramble (the finaliser of Steele's SplitMix64). */
static inline uint64_t sk_hash_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Each returns `hash` (start from 0) with one more item folded in. Items keep their bounds:
 * "ab" then "c" differs from "a" then "bc". */
static inline uint64_t sk_hash_integer(uint64_t hash, uint64_t value) {
    return sk_hash_mix(sk_hash_mix(hash + UINT64_C(0x9e3779b97f4a7c15)) ^ value);
}
uint64_t sk_hash_bytes(uint64_t hash, const void *bytes, size_t length);
uint64_t sk_hash_text(uint64_t hash, const char *text);
uint64_t sk_hash_number(uint64_t hash, double value);

/* Sixteen hexadecimal digits. */
void sk_hash_format(uint64_t hash, char out[SK_HASH_SIZE]);

#endif
