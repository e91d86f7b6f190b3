#include "draw/theme.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>

enum { STOPS = 6 };

static const sk_colour ramps[][STOPS] = {
    [SK_RAMP_COOL] = {0xf8f9d4ff, 0xbfe5b8ff, 0x6cc4bcff, 0x3396bcff, 0x2a5ea6ff, 0x1c2766ff},
    [SK_RAMP_WARM] = {0xfff7dcff, 0xfdd98aff, 0xf7a656ff, 0xe0694aff, 0xa93459ff, 0x531557ff},
    /* It stays light, because routes are drawn over it. */
    [SK_RAMP_TILES] = {0xfbfbdcff, 0xdcf0c4ff, 0xaedfc6ff, 0x82c8d2ff, 0x66b0d6ff, 0x5594ccff},
    [SK_RAMP_BELIEF] = {0xe3cdebff, 0xcfa0dcff, 0xb772c6ff, 0x9a44a8ff, 0x721f85ff, 0x3f0757ff},
    /* A belief over the whole floor, with cones and agents over it. */
    [SK_RAMP_HAZE] = {0xf8f0faff, 0xf1e2f5ff, 0xead3f0ff, 0xe2c4ebff, 0xdab4e5ff, 0xd2a4dfff},
};

sk_colour sk_colour_mix(sk_colour from, sk_colour to, double share) {
    sk_colour mixed = 0;
    for (int channel = 0; channel < 4; channel++) {
        double a = sk_colour_channel(from, channel), b = sk_colour_channel(to, channel);
        mixed = mixed << 8 | (sk_colour)lround(255 * (a + (b - a) * share));
    }
    return mixed;
}

sk_colour sk_ramp_colour(sk_ramp ramp, double share) {
    double place = share > 0 ? SK_MIN(share, 1) * (STOPS - 1) : 0;
    int stop = SK_MIN((int)place, STOPS - 2);
    return sk_colour_mix(ramps[ramp][stop], ramps[ramp][stop + 1], place - stop);
}

sk_colour sk_series_colour(size_t index) {
    static const sk_colour series[] = {SK_BLUE, SK_ORANGE,    SK_GREEN,  SK_PINK,
                                       SK_SKY,  SK_VERMILION, SK_YELLOW, SK_WALL_EDGE};
    sk_colour colour = series[index % SK_COUNT(series)];
    size_t round = index / SK_COUNT(series) % 3;
    return round == 0 ? colour : sk_colour_mix(colour, round == 1 ? SK_WHITE : SK_INK, 0.55);
}

sk_colour sk_colour_faded(sk_colour colour, double opacity) {
    return (colour & 0xffffff00u) | (sk_colour)lround(255 * opacity);
}

sk_colour sk_colour_for_text(sk_colour background) {
    double luma = 0.299 * sk_colour_channel(background, 0) +
                  0.587 * sk_colour_channel(background, 1) +
                  0.114 * sk_colour_channel(background, 2);
    return luma > 0.47 ? SK_INK : SK_WHITE;
}
