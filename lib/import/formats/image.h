/* Private: PNG and Netpbm images, read into a drawing's grid. */
#ifndef SK_IMPORT_FORMATS_IMAGE_H
#define SK_IMPORT_FORMATS_IMAGE_H

#include "import/formats/formats.h"

typedef struct {
    uint8_t red, green, blue, alpha;
    double shade; /* from 0 for black to 1 for white; the channels' mean, as ROS takes it */
} sk_pixel;

/* Gives a pixel's label. It is asked again only when the pixel differs from recent ones. */
typedef int32_t sk_pixel_labeller(sk_drawing *drawing, sk_pixel pixel, void *context);

/* Makes the image the drawing's one grid, with its first row as row 0. */
bool sk_image_read(const sk_source *source, sk_drawing *drawing, sk_pixel_labeller *label,
                   void *context);

#endif
