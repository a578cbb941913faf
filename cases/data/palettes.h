/* A few pixels of any format, each as it is stored and as the colour that it stands for. */
#pragma once

#include <math.h>
#include <string.h>

#include "formats.h"

/* The first pixels hold only the ends of each channel's range, and zero. */
enum { PALETTE_PIXELS = 7, END_PIXELS = 3, COMPONENTS = 4 };

typedef enum {
    FOR_READING,
    FOR_WRITING, /* colours lie on both sides of a level, and beyond the ends */
    FOR_FILLING, /* colours give their level by any way of rounding */
} Purpose;

typedef struct {
    uint8_t stored[PALETTE_PIXELS * sizeof(cl_uint4)];
    double colours[PALETTE_PIXELS][COMPONENTS];
} Palette;

typedef struct {
    uint64_t bits;
    double value;
} Channel;

static inline uint64_t arbitrary(size_t pixel, size_t channel, uint64_t range)
{
    Data numbers = random_data(TYPE_ULONG, 1, 5, range);
    return data_element(&numbers, COMPONENTS * pixel + channel);
}

static inline Channel real_channel(Type type, size_t pixel, size_t channel)
{
    static const double ends[END_PIXELS] = {65504, 0, -0x1p-14};
    double value = pixel < END_PIXELS ? ends[(pixel + channel) % END_PIXELS]
                                      : (double)arbitrary(pixel, channel, 8000) / 999 - 4;
    uint64_t bits = bits_of_real(type, value);
    return (Channel){bits, real_of_bits(type, bits)};
}

static inline double linear_from_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline Channel integer_channel(Format format, Purpose purpose, size_t pixel, size_t channel)
{
    const ChannelType *type = format.type;
    size_t bits = *type->packed_bits ? type->packed_bits[channel] : 8 * type_size(type->stored);
    bool is_signed = type_is_signed(type->stored), is_snorm = is_signed && is_normalized(format);
    int64_t most = ((int64_t)1 << (bits - is_signed)) - 1;
    /* Two levels stand for -1, and a write may choose either for what lies below. */
    int64_t least = !is_signed ? 0 : is_snorm && purpose != FOR_READING ? -most : -most - 1;
    int64_t ends[END_PIXELS] = {most, 0, least};
    int64_t level =
        pixel < END_PIXELS
            ? ends[(pixel + channel) % END_PIXELS]
            : least + 1 + (int64_t)arbitrary(pixel, channel, (uint64_t)(most - least - 1));

    double value = (double)level;
    bool is_srgb = format.order->is_srgb && channel < 3;
    bool overshoots = pixel < END_PIXELS && purpose == FOR_WRITING && bits < 32;
    if (overshoots && level == most)
        value += 300;
    if (overshoots && level == least && !is_snorm && type->reading != AS_UINT)
        value -= 300;
    if (pixel >= END_PIXELS && purpose != FOR_READING && is_normalized(format) && !is_srgb)
        value += copysign(0.3, value) * (purpose == FOR_WRITING && (pixel + channel) % 2 ? -1 : 1);
    if (is_normalized(format))
        value = fmax(value / (double)most, -1);
    return (Channel){(uint64_t)level & (((uint64_t)1 << bits) - 1),
                     is_srgb ? linear_from_srgb(value) : value};
}

static inline Palette *palette_of(Test *t, Format format, Purpose purpose)
{
    Palette *palette = scratch(t, sizeof *palette);
    const ChannelType *type = format.type;
    size_t count = strlen(format.order->channels);
    for (size_t pixel = 0; pixel < PALETTE_PIXELS; pixel++) {
        double *colour = palette->colours[pixel];
        uint64_t packed = 0;
        colour[3] = 1;
        for (size_t i = 0; i < count; i++) {
            Channel channel = type_is_real(type->stored)
                                  ? real_channel(type->stored, pixel, i)
                                  : integer_channel(format, purpose, pixel, i);
            char name = format.order->channels[i];
            for (size_t c = 0; c < COMPONENTS; c++)
                if (name == "rgba"[c] || name == 'i' || (name == 'l' && c < 3))
                    colour[c] = channel.value;
            packed = packed << type->packed_bits[i] | channel.bits;
            if (*type->packed_bits)
                store_element(type->stored, palette->stored, pixel, packed);
            else
                store_element(type->stored, palette->stored, pixel * count + i, channel.bits);
        }
    }
    return palette;
}

/* The palette over and over, as the contents of an image. */
static inline Data stored_pixels(Format format, const Palette *palette, size_t pixels)
{
    size_t elements = pixel_size(format) / type_size(format.type->stored);
    Data data = values(format.type->stored, PALETTE_PIXELS * elements, palette->stored);
    data.count = pixels * elements;
    return data;
}

/* `count` colours as a kernel or a fill has them. */
static inline Data colour_data(Test *t, Format format, const void *colours, size_t count)
{
    static const Type types[] = {
        [AS_FLOAT] = TYPE_FLOAT, [AS_INT] = TYPE_INT, [AS_UINT] = TYPE_UINT};
    Type type = types[format.type->reading];
    const double *components = colours;
    void *elements = scratch(t, count * sizeof(cl_uint4));
    for (size_t i = 0; i < COMPONENTS * count; i++)
        store_element(type, elements, i,
                      type == TYPE_FLOAT ? bits_of_real(type, components[i])
                                         : bits_of_integer(type, (uint64_t)(int64_t)components[i]));
    return values(type, COMPONENTS * count, elements);
}

static inline Tolerance reading_tolerance(Format format)
{
    /* Half a level at its widest: of sRGB, and of the shorts for which no rule is given. */
    if (format.order->is_srgb)
        return (Tolerance){.absolute = 0.0045};
    if (*format.type->packed_bits && format.type->stored == TYPE_USHORT)
        return (Tolerance){.absolute = 0.5 / 31};
    return (Tolerance){.ulps = is_normalized(format) ? 2 : 0};
}

static inline double border_alpha(Format format)
{
    return strpbrk(format.order->channels, "ai") || format.order->value == CL_RGBx ? 0 : 1;
}
