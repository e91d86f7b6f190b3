/* Numbers as text, the same in every locale. */
#ifndef SK_BASE_NUMBER_H
#define SK_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SK_NUMBER_SIZE = 32 };

/* Writes the shortest text that reads back exactly, and returns its length. Magnitudes from 1e-6
 * up to 1e21 have no exponent, and negative zero is "0". */
size_t sk_number_format(double value, char out[SK_NUMBER_SIZE]);

/* Reads a finite decimal number at the start of `text` and returns its end, or NULL if there is
 * none. It skips no space, and takes no hexadecimal, "inf" or "nan". */
const char *sk_number_scan(const char *text, double *value);

/* As sk_number_scan, but the number must be the whole text. */
bool sk_number_parse(const char *text, double *value);

/* The whole text as a decimal integer, with an optional sign. */
bool sk_integer_parse(const char *text, int64_t *value);

#endif
