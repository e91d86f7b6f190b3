#include "base/heap.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/threads.h"
#include "support/check.h"

#include <stdio.h>

static void numbers_take_their_shortest_form(void) {
    static const char *const forms[] = {"0",
                                        "-1.5",
                                        "0.1",
                                        "100",
                                        "0.000001",
                                        "1e-7",
                                        "1e21",
                                        "5e-324",
                                        "123456789012345680",
                                        "0.30000000000000004",
                                        "1.7976931348623157e308"};
    for (size_t i = 0; i < SK_COUNT(forms); i++) {
        double value;
        char text[SK_NUMBER_SIZE];
        CHECK(sk_number_parse(forms[i], &value));
        sk_number_format(value, text);
        CHECK_TEXT(text, forms[i]);
    }
}

static int significant_digits(const char *text) {
    int digits = 0;
    int last_nonzero = 0;
    for (text += strspn(text, "0."); *text && *text != 'e'; text++)
        if (*text != '.' && (digits++, *text != '0'))
            last_nonzero = digits;
    return last_nonzero;
}

static void numbers_read_back_and_no_shorter_text_does(void) {
    sk_random random = sk_random_make(1, 0, "numbers");
    for (int i = 0; i < 30000; i++) {
        double value = ldexp(1 + sk_random_unit(&random), sk_random_below(&random, 100) - 40);
        if (i % 3 == 0)
            value = (1 + sk_random_below(&random, 1000000)) / 1000.0;
        if (i < 100)
            value = ldexp(1, i - 40);
        char text[SK_NUMBER_SIZE];
        char shorter[64];
        double back;
        sk_number_format(value, text);
        CHECK(sk_number_parse(text, &back));
        CHECKF(back == value && strtod(text, NULL) == value, "%a gave %s", value, text);
        int digits = significant_digits(text);
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        CHECKF(digits == 1 || strtod(shorter, NULL) != value, "%s could be %s", text, shorter);
    }
}

static void long_decimals_round_as_the_c_library_does(void) {
    sk_random random = sk_random_make(1, 0, "decimals");
    for (int i = 0; i < 100000; i++) {
        /* Every other one lies halfway between two doubles. */
        uint64_t bits = sk_random_bits(&random);
        uint64_t halfway = ((bits >> 10) | UINT64_C(1) << 53 | 1) * 125;
        char text[64];
        snprintf(text, sizeof text, "%llue-%d",
                 (unsigned long long)(i % 2 ? halfway : bits >> i % 13),
                 i % 2 ? 3 : sk_random_below(&random, 30));
        double value;
        CHECKF(sk_number_parse(text, &value) && value == strtod(text, NULL), "%s", text);
    }
}

static void only_finite_decimals_are_numbers(void) {
    static const char *const wrong[] = {"",     "-",   ".",   "1e",    "1.2.3",
                                        "0x10", "nan", "inf", "1e999", " 1"};
    double value;
    int64_t whole;
    for (size_t i = 0; i < SK_COUNT(wrong); i++)
        CHECKF(!sk_number_parse(wrong[i], &value), "\"%s\" was read", wrong[i]);
    CHECK(sk_number_parse("+.5E1", &value) && value == 5);
    CHECK(sk_integer_parse("-9223372036854775808", &whole) && whole == INT64_MIN);
    CHECK(!sk_integer_parse("9223372036854775808", &whole) && !sk_integer_parse("", &whole));
}

static void maths_agree_with_the_c_library(void) {
    sk_random random = sk_random_make(1, 0, "maths");
    for (int i = 0; i < 20000; i++) {
        double angle = sk_random_between(&random, -180, 180);
        double sine, cosine;
        sk_sincos(angle, &sine, &cosine);
        CHECK_NEAR(sine, sin(angle * SK_PI / 180), 1e-15);
        CHECK_NEAR(cosine, cos(angle * SK_PI / 180), 1e-15);
        CHECK_NEAR(sk_atan2(sine, cosine), angle, 1e-13);
        CHECK_NEAR(sk_exp(angle) / exp(angle), 1, 1e-15);
        CHECK_NEAR(sk_log(exp(angle)), angle, 1e-13);
    }
    double sine, cosine;
    sk_sincos(450, &sine, &cosine);
    CHECK(sine == 1 && cosine == 0 && sk_atan2(-2, -2) == -135 && sk_atan2(0, -1) == 180);
    CHECK(sk_exp(0) == 1 && sk_log(1) == 0 && sk_exp(-1e9) == 0 && sk_pow(0, 2) == 0);
}

static int by_key(const void *a, const void *b, void *context) {
    (void)context;
    return SK_COMPARE(((const sk_heap_item *)a)->key, ((const sk_heap_item *)b)->key);
}

static void the_heap_and_the_stable_sort_agree(void) {
    sk_error err;
    sk_random random = sk_random_make(1, 0, "order");
    sk_heap heap = {0};
    sk_heap_item items[999];
    for (int32_t i = 0; i < 999; i++) {
        items[i] = (sk_heap_item){sk_random_below(&random, 50), i};
        CHECK_OK(sk_heap_push(&heap, items[i].key, i, &err), err);
    }
    CHECK_OK(sk_sort(items, 999, sizeof *items, by_key, NULL, &err), err);
    for (int i = 0; i < 999; i++) {
        CHECK_EQUAL(sk_heap_pop(&heap).id, items[i].id);
        CHECK(i == 0 || sk_heap_before(items[i - 1], items[i]));
    }
    SK_VEC_FREE(&heap);
}

typedef struct {
    size_t slots[4], delivered;
} squares;

static bool square(void *context, size_t index, int worker, sk_error *err) {
    ((squares *)context)->slots[index % 4] = index * index;
    return (index < 700 && worker < 3) || sk_fail(err, "job %zu", index);
}

static bool take_square(void *context, size_t index, sk_error *err) {
    squares *all = context;
    return (index == all->delivered++ && all->slots[index % 4] == index * index) ||
           sk_fail(err, "out of order");
}

static void threads_deliver_in_order_up_to_the_first_failure(void) {
    sk_error err;
    squares all = {0};
    CHECK(!sk_threads_run_ordered(3, 1000, 4, square, take_square, &all, &err));
    CHECK_TEXT(err.message, "job 700");
    CHECK_EQUAL(all.delivered, 700);
}

int main(void) {
    RUN(numbers_take_their_shortest_form);
    RUN(numbers_read_back_and_no_shorter_text_does);
    RUN(long_decimals_round_as_the_c_library_does);
    RUN(only_finite_decimals_are_numbers);
    RUN(maths_agree_with_the_c_library);
    RUN(the_heap_and_the_stable_sort_agree);
    RUN(threads_deliver_in_order_up_to_the_first_failure);
    return check_finish();
}
