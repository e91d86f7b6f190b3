/* SVG's small languages: path data, transform lists and lengths. */
#include "import/formats/svg.h"

#include "base/number.h"
#include "import/formats/formats.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    sk_pen_path *outline;
    sk_point at, start;
    sk_point control; /* the last one, if `previous` is a curve */
    char previous;
} pen;

/* From its ends to its centre, on the unit circle (SVG 2, appendix B.2). */
static void draw_arc(pen *path, const double *field, sk_point to) {
    sk_point radii = {fabs(field[0]), fabs(field[1])};
    bool large = field[3] != 0;
    bool forward = field[4] != 0;
    sk_point half = sk_affine_apply(sk_affine_turn(-field[2]), sk_scale(sk_sub(to, path->at), 0.5));
    half = (sk_point){half.x / radii.x, half.y / radii.y};
    double reach = sk_length(half);
    if (reach > 0 && reach < 1e100) {
        if (reach > 1) {
            radii = sk_scale(radii, reach);
            half = sk_unit(half);
            reach = 1;
        }
        double depth = sqrt(1 - reach * reach) * (large == forward ? -1 : 1);
        sk_point centre = sk_scale(sk_perpendicular(sk_unit(half)), depth);
        sk_affine ellipse =
            sk_affine_join(sk_affine_turn(field[2]), sk_affine_scale(radii.x, radii.y));
        ellipse.origin = sk_add(sk_midpoint(path->at, to), sk_affine_apply(ellipse, centre));
        double shorter = 2 * sk_atan2(reach, fabs(depth));
        sk_outline_arc(path->outline, ellipse, sk_heading(sk_scale(sk_add(half, centre), -1)),
                       (large ? 360 - shorter : shorter) * (forward ? 1 : -1));
    }
    sk_outline_line(path->outline, to);
}

static void draw_curve(pen *path, char command, const sk_point *points, sk_point to) {
    bool cubic = command == 'C' || command == 'S';
    bool smooth = command == 'S' || command == 'T';
    bool follows = strchr(cubic ? "CS" : "QT", path->previous);
    sk_point first = !smooth ? points[0] : follows ? sk_lerp(path->control, path->at, 2) : path->at;
    path->control = cubic ? points[command == 'C'] : first;
    sk_point controls[] = {path->at, first, path->control, to};
    if (!cubic) {
        controls[1] = sk_lerp(path->at, first, 2.0 / 3);
        controls[2] = sk_lerp(to, first, 2.0 / 3);
    }
    sk_outline_cubic(path->outline, controls);
}

static void draw_command(pen *path, char letter, const double *field, size_t count) {
    char command = (char)toupper((unsigned char)letter);
    sk_point base = letter == command ? (sk_point){0, 0} : path->at;
    sk_point points[3] = {{0}};
    for (size_t i = 0; i < count / 2; i++)
        points[i] = sk_add(base, (sk_point){field[2 * i], field[2 * i + 1]});
    sk_point to = command == 'Z'   ? path->start
                  : command == 'H' ? (sk_point){base.x + field[0], path->at.y}
                  : command == 'V' ? (sk_point){path->at.x, base.y + field[0]}
                                   : sk_add(base, (sk_point){field[count - 2], field[count - 1]});
    if (path->previous == 'Z' && command != 'M' && command != 'Z')
        sk_outline_move(path->outline, path->at);
    if (command == 'M')
        sk_outline_move(path->outline, path->start = to);
    else if (command == 'Z')
        sk_outline_close(path->outline);
    else if (command == 'A')
        draw_arc(path, field, to);
    else if (strchr("CSQT", command))
        draw_curve(path, command, points, to);
    else
        sk_outline_line(path->outline, to);
    path->at = to;
    path->previous = command;
}

/* An arc's flags are single digits, and may run into the next number. */
static bool take_flag(const char **data, double *flag) {
    const char *at = sk_skip_space(*data);
    at = *at == ',' ? sk_skip_space(at + 1) : at;
    if (*at != '0' && *at != '1')
        return false;
    *flag = *at - '0';
    *data = at + 1;
    return true;
}

bool sk_svg_path(sk_pen_path *outline, const char *data, sk_error *err) {
    static const char commands[] = "ZHVMLTQSCA";
    static const size_t counts[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    pen path = {.outline = outline, .previous = ' '};
    char letter = ' ';
    while (*(data += strspn(data, ", \t\r\n")) && !outline->failed) {
        const char *start = data;
        if (isalpha((unsigned char)*data))
            letter = *data++;
        else if (path.previous == 'M')
            letter = letter == 'M' ? 'L' : 'l';
        const char *known = strchr(commands, toupper((unsigned char)letter));
        size_t count = known ? counts[known - commands] : 0;
        bool ok = known && (path.previous != ' ' || *known == 'M') && (count > 0 || data != start);
        double field[7] = {0};
        for (size_t i = 0; ok && i < count; i++)
            ok = (*known == 'A' && (i == 3 || i == 4) ? take_flag : sk_outline_number)(&data,
                                                                                       &field[i]);
        if (!ok)
            return sk_fail(err, "its path cannot be read from \"%.30s\"", start);
        draw_command(&path, letter, field, count);
    }
    return !outline->failed;
}

static bool make_transform(const char *name, const double *field, size_t count, sk_affine *map) {
    sk_point slope = sk_direction(fmod(field[0], 360));
    sk_point about = {field[1], field[2]};
    if (sk_take_word(&name, "matrix") && count == 6)
        *map = (sk_affine){{field[0], field[1]}, {field[2], field[3]}, {field[4], field[5]}};
    else if (sk_take_word(&name, "translate") && count <= 2)
        *map = sk_affine_shift((sk_point){field[0], field[1]});
    else if (sk_take_word(&name, "translateX") && count == 1)
        *map = sk_affine_shift((sk_point){field[0], 0});
    else if (sk_take_word(&name, "translateY") && count == 1)
        *map = sk_affine_shift((sk_point){0, field[0]});
    else if (sk_take_word(&name, "scaleX") && count == 1)
        *map = sk_affine_scale(field[0], 1);
    else if (sk_take_word(&name, "scaleY") && count == 1)
        *map = sk_affine_scale(1, field[0]);
    else if (sk_take_word(&name, "scale") && count <= 2)
        *map = sk_affine_scale(field[0], field[count == 2]);
    else if (sk_take_word(&name, "rotate") && (count == 1 || count == 3))
        *map = sk_affine_join(sk_affine_join(sk_affine_shift(about), sk_affine_turn(field[0])),
                              sk_affine_shift(sk_scale(about, -1)));
    else if (sk_take_word(&name, "skewX") && count == 1)
        *map = (sk_affine){{1, 0}, {slope.y / slope.x, 1}, {0, 0}};
    else if (sk_take_word(&name, "skewY") && count == 1)
        *map = (sk_affine){{1, slope.y / slope.x}, {0, 1}, {0, 0}};
    else
        return false;
    return count > 0;
}

/* Steps over a unit, and returns its size in user units or degrees; 1 if there is none. */
static double take_unit(const char **text) {
    static const struct {
        const char *name;
        double size;
    } units[] = {{"px", 1},         {"in", 96},    {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
                 {"pt", 96.0 / 72}, {"pc", 16},    {"em", 16},        {"ex", 8},
                 {"deg", 1},        {"turn", 360}, {"grad", 0.9},     {"rad", 180 / M_PI}};
    for (size_t i = 0; i < SK_COUNT(units); i++)
        if (sk_take_word(text, units[i].name))
            return units[i].size;
    return 1;
}

bool sk_svg_transform(const char *text, sk_affine *map, sk_error *err) {
    while (text && !strchr(";}!", *(text += strspn(text, ", \t\r\n"))) &&
           !sk_take_word(&text, "none")) {
        const char *name = text;
        double field[6] = {0};
        size_t count = 0;
        text += strcspn(text, "(");
        text += *text == '(';
        while (count < SK_COUNT(field) && sk_outline_number(&text, &field[count]))
            field[count++] *= take_unit(&text);
        text = sk_skip_space(text);
        sk_affine step;
        if (*text != ')' || !make_transform(name, field, count, &step))
            return sk_fail(err, "its transform cannot be read from \"%.40s\"", name);
        text++;
        *map = sk_affine_join(*map, step);
    }
    return true;
}

bool sk_svg_length(const char *text, double whole, double *length) {
    if (!text || !*(text = sk_skip_space(text)) || strcmp(text, "auto") == 0)
        return true;
    double number;
    const char *unit = sk_number_scan(text, &number);
    if (!unit)
        return false;
    number = *unit == '%' ? number * whole / 100 : number * take_unit(&unit);
    if (*unit != '%' && *sk_skip_space(unit))
        return false;
    *length = number;
    return true;
}
