/* The built-in functions with their inputs and exact results. A form is one function, or one
 * overload of it, for one scalar type. scripts/builtin_tables/ describes them and makes tables.bin,
 * and its rows.py says what the fields mean. */
#pragma once

#include "model/element.h"
#include "model/rules.h"

enum { MOST_OPERANDS = 4 };

typedef enum {
    SHAPE_LANES,   /* a vector of the width being tried, with an input in each lane */
    SHAPE_SCALAR,  /* one value for all lanes */
    SHAPE_WHOLE,   /* a vector that is one input */
    SHAPE_PACKED,  /* lanes in memory without padding, behind one spare element */
    SHAPE_ALIGNED, /* lanes in memory, laid out as vectors */
} Shape;

typedef struct {
    Type type;
    Shape shape;
    unsigned lanes; /* of one input */
    const unsigned char *column;
} Operand;

typedef enum {
    MARK_ORDINARY,
    MARK_EDGE, /* the text prescribes the result */
    MARK_OPEN, /* the text allows any */
} Mark;

typedef struct {
    const char *family; /* its case is builtin/`family` */
    const char *name, *remark, *code;
    const char *option, *extension, *feature; /* "" for none */
    Rule rule, edge_rule;
    unsigned since, bound_since, edges_since;
    bool has_any_zero, may_flush, only_stores_half;

    Type type;
    Operand result, arguments[MOST_OPERANDS];
    size_t argument_count;
    double full_bound, embedded_bound; /* in ulps; negative where there is none */

    unsigned widths, usual_widths; /* a bit for each of vector_widths */
    bool is_usually_folded;
    size_t input_count, usual_input_count, constant_count;
    const unsigned char *marks, *residuals, *distances; /* NULL where all are 0 */
} Form;

enum { WIDTH_COUNT = 6, WIDEST = 16 };
extern const unsigned vector_widths[WIDTH_COUNT];

size_t form_count(void);
Form form_at(size_t index);

uint64_t operand_bits(const Operand *operand, size_t input, unsigned lane);
Mark mark_of(const Form *form, size_t input);
/* The exact value less the listed result, in ulps. */
double residual_of(const Form *form, size_t input, unsigned lane);
/* An absolute tolerance, or 0. */
double distance_of(const Form *form, size_t input, unsigned lane);
