#include "kernel_file/npy.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The header is a Python dictionary. This finds what follows 'key': in it, or "". */
static const char *value_of(const char *dictionary, const char *key)
{
    const char *at = strstr(dictionary, label("'%s':", key).text);
    if (!at)
        return "";
    at += strlen(key) + strlen("'':");
    return at + strspn(at, " ");
}

static Label check_dtype(const char *dtype, Type type)
{
    const char *kind = type_is_real(type) ? "f" : type_is_signed(type) ? "i" : "u";
    Label code = label("%s%zu", kind, type_size(type));
    if (*dtype != '\'' || !dtype[1])
        return label("its dtype has fields. Save it with tofile(), under another ending");
    if (!starts_with(dtype + 2, label("%s'", code.text).text))
        return label("its dtype is '%.*s', and %s needs '<%s'", (int)strcspn(dtype + 1, "'\n") % 16,
                     dtype + 1, type_name(type), code.text);
    if (dtype[1] == '>' && type_size(type) > 1)
        return label("it is big-endian. Save it with astype('<%s')", code.text);
    return (Label){""};
}

static Label check_shape(const char *shape, bool is_fortran, const Data *data)
{
    double count = 1; /* exact for any size that could match */
    unsigned long_sides = 0;
    while (isdigit((unsigned char)*(shape += strspn(shape, "(, L")))) {
        char *end;
        uint64_t side = strtoull(shape, &end, 10);
        count *= (double)side;
        long_sides += side > 1;
        shape = end;
    }
    if (*shape != ')')
        return label("its header has no shape");
    if (is_fortran && long_sides > 1)
        return label("it is in Fortran order. Save it with numpy.ascontiguousarray()");
    if (count != (double)data->count)
        return label("it holds %.15g values, and the argument needs %zu%s", count, data->count,
                     data->is_padded ? ": four for each 3-vector" : "");
    return (Label){""};
}

Label check_npy_header(const char *start, size_t length, const Data *data, uint64_t *offset)
{
    const unsigned char *bytes = (const unsigned char *)start;
    if (length < 12 || !starts_with(start, "\x93NUMPY") || bytes[6] < 1 || bytes[6] > 3)
        return label("it is not in NumPy's format, versions 1 to 3");
    size_t prefix = bytes[6] == 1 ? 10 : 12;
    *offset = 0;
    for (size_t i = prefix; i > 8; i--)
        *offset = *offset << 8 | bytes[i - 1];
    *offset += prefix;
    if (*offset > length)
        return label("its header is cut off, or longer than %d bytes", LONGEST_NPY_HEADER);
    char *dictionary = format("%.*s", (int)(*offset - prefix), start + prefix);
    const char *dtype = value_of(dictionary, "descr");
    Label problem = *dtype ? check_dtype(dtype, data->type) : label("its header has no dtype");
    if (!*problem.text)
        problem = check_shape(value_of(dictionary, "shape"),
                              starts_with(value_of(dictionary, "fortran_order"), "True"), data);
    free(dictionary);
    return problem;
}
