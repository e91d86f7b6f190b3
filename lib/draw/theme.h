/* The colours and type sizes of every picture and page. Categories take Okabe and Ito's palette,
 * and quantities take ramps whose lightness runs one way, so that both survive colour blindness. */
#ifndef SK_DRAW_THEME_H
#define SK_DRAW_THEME_H

#include <stddef.h>
#include <stdint.h>

/* 0xRRGGBBAA. Zero draws nothing. */
typedef uint32_t sk_colour;

#define SK_WHITE 0xffffffffu
#define SK_INK 0x1d232bffu
#define SK_FAINT_INK 0x59636fffu
#define SK_RULE 0xdfe3e8ffu
#define SK_WALL 0xd0d5dcffu
#define SK_WALL_EDGE 0x3d4652ffu
#define SK_LOW_WALL 0xedeff3ffu
#define SK_DOOR 0x8c5a1effu

#define SK_BLUE 0x0072b2ffu
#define SK_ORANGE 0xe69f00ffu
#define SK_GREEN 0x009e73ffu
#define SK_PINK 0xcc79a7ffu
#define SK_SKY 0x56b4e9ffu
#define SK_VERMILION 0xd55e00ffu
#define SK_YELLOW 0xf0e442ffu
#define SK_PURPLE 0x882255ffu

#define SK_GUARD_COLOUR SK_VERMILION
#define SK_HIDER_COLOUR SK_BLUE

/* Pixels, at 96 to the inch. */
enum { SK_SMALL_TYPE = 11, SK_BODY_TYPE = 12, SK_TITLE_TYPE = 14 };

typedef enum {
    SK_RAMP_NONE,
    SK_RAMP_COOL,
    SK_RAMP_WARM,
    SK_RAMP_BELIEF,
    SK_RAMP_TILES,
    SK_RAMP_HAZE
} sk_ramp;

/* The ramp from light at share 0 to dark at share 1. */
sk_colour sk_ramp_colour(sk_ramp ramp, double share);

/* The colour of a category. After eight they come round again, lighter and then darker. */
sk_colour sk_series_colour(size_t index);

sk_colour sk_colour_mix(sk_colour from, sk_colour to, double share);

/* The same colour with an opacity from 0 to 1. */
sk_colour sk_colour_faded(sk_colour colour, double opacity);

/* Dark or white, whichever reads better on the background. */
sk_colour sk_colour_for_text(sk_colour background);

/* Red, green, blue or opacity (channel 0 to 3), from 0 to 1. */
static inline double sk_colour_channel(sk_colour colour, int channel) {
    return ((colour >> (24 - 8 * channel)) & 0xff) / 255.0;
}

#endif
