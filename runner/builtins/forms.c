/* Reads what scripts/builtin_tables/packing.py writes. The host is little-endian, as the file is.
 */
#include "builtins/forms.h"

#include <string.h>

/* tables.bin, which the build embeds. */
extern const uint64_t builtin_tables[];

const unsigned vector_widths[WIDTH_COUNT] = {1, 2, 3, 4, 8, 16};

/* In these records, each uint32_t is a place in the pool. */
typedef struct {
    uint32_t column;
    uint8_t type, shape, lanes, unused;
} OperandRecord;

typedef struct {
    uint32_t family, name, remark, code, rule, edge_rule, option, extension, feature;
    uint16_t since, bound_since, edges_since;
    uint8_t widths, constant_count, argument_count;
    uint8_t has_any_zero, may_flush, only_stores_half;
} RowRecord;

typedef struct {
    OperandRecord result;
    uint32_t row, arguments, marks, residuals, distances;
    float full_bound, embedded_bound;
    uint16_t usual_input_count, input_count;
    uint8_t type, usual_widths, is_usually_folded, unused;
} FormRecord;

_Static_assert(sizeof(RowRecord) == 48 && sizeof(FormRecord) == 44, "records have no padding");

size_t form_count(void)
{
    return (uint32_t)builtin_tables[0];
}

static const unsigned char *record_at(size_t index)
{
    return (const unsigned char *)builtin_tables + sizeof(uint32_t) + index * sizeof(FormRecord);
}

static const unsigned char *in_pool(uint32_t place)
{
    return record_at(form_count()) + place;
}

static const char *text_at(uint32_t place)
{
    return (const char *)in_pool(place);
}

static const unsigned char *column_at(uint32_t place)
{
    return place ? in_pool(place) : NULL;
}

static Operand operand_of(OperandRecord record)
{
    return (Operand){record.type, record.shape, record.lanes, in_pool(record.column)};
}

Form form_at(size_t index)
{
    FormRecord record;
    RowRecord row;
    memcpy(&record, record_at(index), sizeof record);
    memcpy(&row, in_pool(record.row), sizeof row);
    Form form = {
        .family = text_at(row.family),
        .name = text_at(row.name),
        .remark = text_at(row.remark),
        .code = text_at(row.code),
        .option = text_at(row.option),
        .extension = text_at(row.extension),
        .feature = text_at(row.feature),
        .rule = rule_from_id(text_at(row.rule)),
        .edge_rule = rule_from_id(text_at(row.edge_rule)),
        .since = row.since,
        .bound_since = row.bound_since,
        .edges_since = row.edges_since,
        .has_any_zero = row.has_any_zero,
        .may_flush = row.may_flush,
        .only_stores_half = row.only_stores_half,
        .type = record.type,
        .result = operand_of(record.result),
        .argument_count = row.argument_count,
        .full_bound = record.full_bound,
        .embedded_bound = record.embedded_bound,
        .widths = row.widths,
        .usual_widths = record.usual_widths,
        .is_usually_folded = record.is_usually_folded,
        .input_count = record.input_count,
        .usual_input_count = record.usual_input_count,
        .constant_count = row.constant_count,
        .marks = column_at(record.marks),
        .residuals = column_at(record.residuals),
        .distances = column_at(record.distances),
    };
    for (size_t i = 0; i < form.argument_count; i++) {
        OperandRecord argument;
        memcpy(&argument, in_pool(record.arguments) + i * sizeof argument, sizeof argument);
        form.arguments[i] = operand_of(argument);
    }
    return form;
}

uint64_t operand_bits(const Operand *operand, size_t input, unsigned lane)
{
    size_t size = type_size(operand->type);
    uint64_t bits = 0;
    memcpy(&bits, operand->column + (input * operand->lanes + lane) * size, size);
    return bits;
}

Mark mark_of(const Form *form, size_t input)
{
    return form->marks ? form->marks[input] : MARK_ORDINARY;
}

static double beside_result(const Form *form, const unsigned char *column, Type type, size_t input,
                            unsigned lane)
{
    Operand numbers = {type, .lanes = form->result.lanes, .column = column};
    return column ? real_of_bits(type, operand_bits(&numbers, input, lane)) : 0;
}

double residual_of(const Form *form, size_t input, unsigned lane)
{
    return beside_result(form, form->residuals, TYPE_HALF, input, lane);
}

double distance_of(const Form *form, size_t input, unsigned lane)
{
    return beside_result(form, form->distances, TYPE_DOUBLE, input, lane);
}
