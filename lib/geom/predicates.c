/* Exact arithmetic on expansions: sums of doubles that do not overlap, smallest first, so that the
 * last one has the sign of the whole (Shewchuk 1997). */
#include "geom/predicates.h"

/* rounded + error, exactly */
typedef struct {
    double rounded, error;
} pair;

static inline pair exact_sum(double a, double b) {
    double sum = a + b;
    double b_part = sum - a;
    return (pair){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* The upper 26 bits. */
static inline double upper_half(double value) {
    double spread = value * 134217729.0;
    return spread - (spread - value);
}

static inline pair exact_product(double a, double b) {
    double a_high = upper_half(a);
    double b_high = upper_half(b);
    double a_low = a - a_high;
    double b_low = b - b_high;
    double product = a * b;
    return (pair){product,
                  a_low * b_low - (product - a_high * b_high - a_low * b_high - a_high * b_low)};
}

/* Adds a value to an expansion, which grows by one term at most. Returns its new length. */
static int add_term(double *terms, int count, double value) {
    if (value == 0)
        return count;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        pair sum = exact_sum(value, terms[i]);
        value = sum.rounded;
        if (sum.error != 0)
            terms[kept++] = sum.error;
    }
    if (value != 0)
        terms[kept++] = value;
    return kept;
}

static int add_product(double *terms, int count, double a, double b) {
    if (a == 0 || b == 0)
        return count;
    pair product = exact_product(a, b);
    return add_term(terms, add_term(terms, count, product.error), product.rounded);
}

enum { TWO_PRODUCTS_TERMS = 16 };

/* The expansion of a * b + sign * c * d. */
static int two_products(double *terms, pair a, pair b, double sign, pair c, pair d) {
    int count = add_product(terms, 0, a.error, b.error);
    count = add_product(terms, count, a.error, b.rounded);
    count = add_product(terms, count, a.rounded, b.error);
    count = add_product(terms, count, a.rounded, b.rounded);
    count = add_product(terms, count, sign * c.error, d.error);
    count = add_product(terms, count, sign * c.error, d.rounded);
    count = add_product(terms, count, sign * c.rounded, d.error);
    return add_product(terms, count, sign * c.rounded, d.rounded);
}

double sk_cross_exact(sk_point a, sk_point b, sk_point c, sk_point d) {
    double terms[TWO_PRODUCTS_TERMS];
    int count = two_products(terms, exact_sum(b.x, -a.x), exact_sum(d.y, -c.y), -1,
                             exact_sum(b.y, -a.y), exact_sum(d.x, -c.x));
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += terms[i];
    return sum;
}

/* Twice the precision settles all but points that are in line, or within 1e-30 of it. */
int sk_cross_sign_slowly(sk_point a, sk_point b, sk_point c, sk_point d) {
    if (sk_same(a, c) && sk_same(b, d))
        return 0;
    pair ux = exact_sum(b.x, -a.x), uy = exact_sum(b.y, -a.y);
    pair vx = exact_sum(d.x, -c.x), vy = exact_sum(d.y, -c.y);
    pair left = exact_product(ux.rounded, vy.rounded);
    pair right = exact_product(uy.rounded, vx.rounded);
    left.error += ux.rounded * vy.error + ux.error * vy.rounded;
    right.error += uy.rounded * vx.error + uy.error * vx.rounded;
    double cross = (left.rounded - right.rounded) + (left.error - right.error);
    if (fabs(cross) <= 1e-30 * (fabs(left.rounded) + fabs(right.rounded)))
        cross = sk_cross_exact(a, b, c, d);
    return (cross > 0) - (cross < 0);
}

/* Whole numbers this small multiply four at a time with no rounding, as on grid maps. */
static bool is_small_whole(pair value) {
    return value.error == 0 && fabs(value.rounded) <= 4096 && value.rounded == (int)value.rounded;
}

static int incircle_exact(const sk_point points[3], sk_point d, double estimate) {
    pair x[3], y[3];
    bool small = true;
    for (int i = 0; i < 3; i++) {
        x[i] = exact_sum(points[i].x, -d.x);
        y[i] = exact_sum(points[i].y, -d.y);
        small = small && is_small_whole(x[i]) && is_small_whole(y[i]);
    }
    if (small)
        return (estimate > 0) - (estimate < 0);
    double terms[3 * 2 * TWO_PRODUCTS_TERMS * TWO_PRODUCTS_TERMS];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        double lift[TWO_PRODUCTS_TERMS], minor[TWO_PRODUCTS_TERMS];
        int lifts = two_products(lift, x[i], x[i], 1, y[i], y[i]);
        int minors = two_products(minor, x[j], y[k], -1, x[k], y[j]);
        for (int m = 0; m < lifts; m++)
            for (int n = 0; n < minors; n++)
                count = add_product(terms, count, lift[m], minor[n]);
    }
    return count == 0 ? 0 : terms[count - 1] > 0 ? 1 : -1;
}

int sk_incircle(sk_point a, sk_point b, sk_point c, sk_point d) {
    sk_point u = sk_sub(a, d);
    sk_point v = sk_sub(b, d);
    sk_point w = sk_sub(c, d);
    double estimate = sk_dot(u, u) * sk_cross(v, w) + sk_dot(v, v) * sk_cross(w, u) +
                      sk_dot(w, w) * sk_cross(u, v);
    double size = sk_dot(u, u) * (fabs(v.x * w.y) + fabs(v.y * w.x)) +
                  sk_dot(v, v) * (fabs(w.x * u.y) + fabs(w.y * u.x)) +
                  sk_dot(w, w) * (fabs(u.x * v.y) + fabs(u.y * v.x));
    if (fabs(estimate) > 1.1102230246251577e-15 * size)
        return estimate > 0 ? 1 : -1;
    return incircle_exact((const sk_point[]){a, b, c}, d, estimate);
}
