#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

/* digits * 10^exponent */
typedef struct {
    uint64_t digits;
    int exponent;
} decimal;

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Any magnitude, by trial. The text given to strtod has no decimal point, so no locale matters. */
static decimal shortest_by_trial(double value) {
    for (int precision = 0;; precision++) {
        char text[40];
        snprintf(text, sizeof text, "%.*e", precision, value);
        decimal found = {0, 0};
        const char *at = text;
        for (; *at != 'e'; at++)
            if (is_digit(*at))
                found.digits = found.digits * 10 + (uint64_t)(*at - '0');
        found.exponent = (int)strtol(at + 1, NULL, 10) - precision;
        snprintf(text, sizeof text, "%llue%d", (unsigned long long)found.digits, found.exponent);
        if (precision == 16 || strtod(text, NULL) == value)
            return found;
    }
}

/* Everyday magnitudes, 1e-9 to 1e15: scale the value and the two ends of the interval that rounds
 * to it by a power of ten, exactly, then drop digits while a number is left between the ends. */
static decimal shortest_by_interval(double value) {
    int binary;
    uint64_t mantissa = (uint64_t)(frexp(value, &binary) * 0x1p53);
    int places = 17 - (int)floor((binary - 1) * 0.30102999566398120);
    uint128 five = 1;
    for (int i = 0; i < places; i++)
        five *= 5;
    int shift = 55 - binary - places;
    uint128 middle = (uint128)(4 * mantissa) * five;
    uint128 below = middle - (mantissa == UINT64_C(1) << 52 ? five : 2 * five);
    /* In this range the ends have more digits than any candidate, so they may count as outside. */
    uint64_t low = (uint64_t)(below >> shift);
    uint64_t high = (uint64_t)((middle + 2 * five - 1) >> shift);
    uint64_t digits = (uint64_t)(middle >> shift);
    bool exact = (uint128)digits << shift == middle;
    unsigned dropped = 0;
    while (high / 10 > low / 10) {
        exact = exact && dropped == 0;
        dropped = (unsigned)(digits % 10);
        digits /= 10;
        high /= 10;
        low /= 10;
        places--;
    }
    bool up = dropped > 5 || (dropped == 5 && (!exact || digits % 2 == 1));
    if (digits == low || (up && digits < high))
        digits++;
    return (decimal){digits, -places};
}

static char *put(char *out, const char *from, int length) {
    memcpy(out, from, (size_t)length);
    return out + length;
}

static char *put_decimal(char *out, decimal number) {
    static const char zeros[] = "00000000000000000000";
    char buffer[20];
    char *digits = buffer + sizeof buffer;
    do
        *--digits = (char)('0' + number.digits % 10);
    while ((number.digits /= 10) > 0);
    int count = (int)(buffer + sizeof buffer - digits);
    int whole = count + number.exponent;
    if (whole > 21 || whole < -5) {
        *out++ = digits[0];
        if (count > 1)
            out = put(put(out, ".", 1), digits + 1, count - 1);
        return out + snprintf(out, 8, "e%d", whole - 1);
    }
    if (number.exponent >= 0)
        return put(put(out, digits, count), zeros, number.exponent);
    if (whole > 0)
        return put(put(put(out, digits, whole), ".", 1), digits + whole, count - whole);
    return put(put(put(out, "0.", 2), zeros, -whole), digits, count);
}

size_t sk_number_format(double value, char out[SK_NUMBER_SIZE]) {
    char *end = out;
    if (value < 0)
        *end++ = '-';
    value = fabs(value);
    if (!isfinite(value))
        end = put(end, isnan(value) ? "nan" : "inf", 3);
    else if (value < 1e15 && value == (double)(uint64_t)value)
        end = put_decimal(end, (decimal){(uint64_t)value, 0});
    else if (value >= 1e-9 && value < 1e15)
        end = put_decimal(end, shortest_by_interval(value));
    else
        end = put_decimal(end, shortest_by_trial(value));
    *end = '\0';
    return (size_t)(end - out);
}

static const char *scan_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E')
        return text;
    const char *at = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!is_digit(*at))
        return text;
    long size = 0;
    for (; is_digit(*at); at++)
        if (size < 100000000)
            size = size * 10 + (*at - '0');
    *exponent += text[1] == '-' ? -size : size;
    return at;
}

/* digits / 10^places, for at most 27 places. The quotient has bits to spare, and the last of them
 * notes any remainder, so it rounds once. */
static double divide_exactly(uint64_t digits, int places) {
    uint64_t five = 1;
    for (int i = 0; i < places; i++)
        five *= 5;
    int up = __builtin_clzll(digits), down = __builtin_clzll(five);
    uint128 dividend = (uint128)(digits << up) << 62;
    uint64_t divisor = five << down;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (uint128)quotient * divisor != dividend;
    return ldexp((double)(int64_t)quotient, down - up - 62 - places);
}

/* A double's rounding depends on 768 digits at most, and on whether any later one is not 0. */
enum { DIGITS_KEPT = 780 };

const char *sk_number_scan(const char *text, double *value) {
    char digits[DIGITS_KEPT + 24];
    int count = 0;
    long exponent = 0;
    uint64_t small = 0;
    bool any = false;
    bool in_fraction = false;
    const char *at = text + (*text == '+' || *text == '-');
    for (; is_digit(*at) || (*at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        any = true;
        exponent -= in_fraction;
        if (count == DIGITS_KEPT) {
            exponent++;
            if (*at != '0')
                digits[count - 1] = '1';
        } else if (count > 0 || *at != '0') {
            digits[count++] = *at;
            small = small * 10 + (uint64_t)(*at - '0');
        }
    }
    if (!any)
        return NULL;
    at = scan_exponent(at, &exponent);
    double size = (double)small;
    if (count <= 15 && labs(exponent) <= 22) { /* both are exact, so the result rounds once */
        size = exponent < 0 ? size / powers_of_ten[-exponent] : size * powers_of_ten[exponent];
    } else if (count > 0 && count <= 19 && exponent <= 0 && exponent >= -27) {
        size = divide_exactly(small, (int)-exponent);
    } else if (count > 0) {
        snprintf(digits + count, sizeof digits - (size_t)count, "e%ld", exponent);
        size = strtod(digits, NULL);
    }
    if (!isfinite(size))
        return NULL;
    *value = *text == '-' && size != 0 ? -size : size;
    return at;
}

bool sk_number_parse(const char *text, double *value) {
    const char *end = sk_number_scan(text, value);
    return end && *end == '\0';
}

bool sk_integer_parse(const char *text, int64_t *value) {
    const char *at = text + (*text == '+' || *text == '-');
    int sign = *text == '-' ? -1 : 1;
    int64_t sum = 0;
    do {
        if (!is_digit(*at) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, sign * (*at - '0'), &sum))
            return false;
    } while (*++at);
    *value = sum;
    return true;
}
