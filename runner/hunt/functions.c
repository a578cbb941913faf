#include "hunt/functions.h"

#include <math.h>

#include "base/memory.h"

typedef enum {
    ABS,
    ABS_DIFF,
    ADD_SAT,
    SUB_SAT,
    HADD,
    RHADD,
    CLAMP,
    CLZ,
    MUL_HI,
    MAD_HI,
    MAD_SAT,
    MUL24,
    MAD24,
    MAXIMUM,
    MINIMUM,
    ROTATE,
    BITSELECT,
    UPSAMPLE,
    ANY,
    ALL,
    SELECT,
    SHUFFLE,
    SHUFFLE2,
    FABS,
    FLOOR,
    CEIL,
    TRUNC,
    ROUND,
    FMIN,
    FMAX,
    FMA,
} Name;

const BuiltIn hunted_functions[] = {
    [ABS] = {"abs", 1, OF_INTEGERS, GIVES_UNSIGNED},
    [ABS_DIFF] = {"abs_diff", 2, OF_INTEGERS, GIVES_UNSIGNED},
    [ADD_SAT] = {"add_sat", 2},
    [SUB_SAT] = {"sub_sat", 2},
    [HADD] = {"hadd", 2},
    [RHADD] = {"rhadd", 2},
    [CLAMP] = {"clamp", 3, OF_NUMBERS},
    [CLZ] = {"clz", 1},
    [MUL_HI] = {"mul_hi", 2},
    [MAD_HI] = {"mad_hi", 3},
    [MAD_SAT] = {"mad_sat", 3},
    [MUL24] = {"mul24", 2, OF_32_BITS},
    [MAD24] = {"mad24", 3, OF_32_BITS},
    [MAXIMUM] = {"max", 2, OF_NUMBERS},
    [MINIMUM] = {"min", 2, OF_NUMBERS},
    [ROTATE] = {"rotate", 2},
    [BITSELECT] = {"bitselect", 3},
    [UPSAMPLE] = {"upsample", 2, OF_INTEGERS, JOINS_HALVES},
    [ANY] = {"any", 1, OF_SIGNED, GIVES_INT},
    [ALL] = {"all", 1, OF_SIGNED, GIVES_INT},
    [SELECT] = {"select", 3, OF_NUMBERS, SELECTS},
    [SHUFFLE] = {"shuffle", 2, OF_NUMBERS, SHUFFLES},
    [SHUFFLE2] = {"shuffle2", 3, OF_NUMBERS, SHUFFLES},
    [FABS] = {"fabs", 1, OF_FLOATS},
    [FLOOR] = {"floor", 1, OF_FLOATS},
    [CEIL] = {"ceil", 1, OF_FLOATS},
    [TRUNC] = {"trunc", 1, OF_FLOATS},
    [ROUND] = {"round", 1, OF_FLOATS},
    [FMIN] = {"fmin", 2, OF_FLOATS},
    [FMAX] = {"fmax", 2, OF_FLOATS},
    [FMA] = {"fma", 3, OF_FLOATS},
};
const unsigned hunted_function_count = COUNT_OF(hunted_functions);

static bool is_in_domain(Domain domain, CType type)
{
    if (!is_number(type) || type.element == TYPE_SIZE)
        return false;
    switch (domain) {
    case OF_INTEGERS:
        return is_integer(type);
    case OF_FLOATS:
        return !is_integer(type);
    case OF_SIGNED:
        return type_is_signed(type.element);
    case OF_32_BITS:
        return type.element == TYPE_INT || type.element == TYPE_UINT;
    default:
        return true;
    }
}

/* In the list of types, an integer stands this far before the one of twice its size. */
enum { TO_WIDER_TYPE = TYPE_SHORT - TYPE_CHAR };

static bool can_be_shuffled(CType type)
{
    return type.lanes != 1 && type.lanes != 3;
}

CType result_for(const BuiltIn *function, const CType *operands)
{
    CType first = value_type(operands[0]), last = operands[function->operand_count - 1];
    CType none = {0}, as_unsigned = number_type(unsigned_twin(first.element), first.lanes);
    if (!is_in_domain(function->domain, first) || !is_in_domain(OF_NUMBERS, last))
        return none;
    for (unsigned i = 1; i + 1 < function->operand_count; i++)
        if (!is_same_type(operands[i], first))
            return none;
    switch (function->prototype) {
    case JOINS_HALVES:
        if (!is_same_type(last, as_unsigned) || bits_in(first.element) == 64)
            return none;
        return number_type(first.element + TO_WIDER_TYPE, first.lanes);
    case SELECTS:
        return is_integer(last) && last.lanes == first.lanes &&
                       bits_in(last.element) == bits_in(first.element)
                   ? first
                   : none;
    case SHUFFLES:
        return last.element == as_unsigned.element && can_be_shuffled(first) &&
                       can_be_shuffled(last)
                   ? number_type(first.element, last.lanes)
                   : none;
    case GIVES_INT:
        return scalar_type(TYPE_INT);
    default:
        return !is_same_type(last, first)              ? none
               : function->prototype == GIVES_UNSIGNED ? as_unsigned
                                                       : first;
    }
}

bool operands_for(const BuiltIn *function, CType result, CType free_choice, CType *operands)
{
    CType first = result;
    Type twin = type_is_signed(free_choice.element) ? signed_twin(result.element)
                                                    : unsigned_twin(result.element);
    if (function->prototype == GIVES_UNSIGNED)
        first.element = twin;
    else if (function->prototype == GIVES_INT)
        first = number_type(signed_twin(free_choice.element), free_choice.lanes);
    else if (function->prototype == SHUFFLES && can_be_shuffled(free_choice))
        first.lanes = free_choice.lanes;
    else if (function->prototype == JOINS_HALVES && is_integer(result) &&
             bits_in(result.element) > 8)
        first.element -= TO_WIDER_TYPE;
    for (unsigned i = 0; i < function->operand_count; i++)
        operands[i] = first;

    CType *last = &operands[function->operand_count - 1];
    if (function->prototype == SELECTS)
        last->element = twin;
    else if (function->prototype == JOINS_HALVES || function->prototype == SHUFFLES)
        *last = number_type(unsigned_twin(first.element), result.lanes);
    return is_same_type(result_for(function, operands), result);
}

static uint64_t leading_zeros(Type type, uint64_t lane)
{
    unsigned count = 0;
    while (count < bits_in(type) && !is_top_bit_set(type, lane << count))
        count++;
    return count;
}

static uint64_t rotated(Type type, uint64_t lane, uint64_t by)
{
    unsigned bits = bits_in(type), count = (unsigned)(by % bits);
    uint64_t plain = wrapped(unsigned_twin(type), lane);
    return count ? wrapped(type, plain << count | plain >> (bits - count)) : lane;
}

static const char *multiply_24_bits(Type type, uint64_t a, uint64_t b, uint64_t *result)
{
    uint64_t bias = type_is_signed(type) ? 1 << 23 : 0;
    if (a + bias >= 1 << 24 || b + bias >= 1 << 24)
        return "an operand of mul24 has more than 24 bits";
    *result = a * b;
    return wrapped(type, *result) == *result ? NULL : "the product of mul24 has more than 32 bits";
}

static uint64_t distance(Type type, uint64_t a, uint64_t b)
{
    return wrapped(unsigned_twin(type), is_less(type, a, b) ? b - a : a - b);
}

/* Of the functions that are defined for all integers. */
static uint64_t integer_result(Name name, Type type, uint64_t a, uint64_t b, uint64_t c)
{
    Wide first = widened(type, a), second = widened(type, b);
    switch (name) {
    case ABS:
        return distance(type, a, 0);
    case ABS_DIFF:
        return distance(type, a, b);
    case ADD_SAT:
        return saturated(type, wide_sum(first, second));
    case SUB_SAT:
        return !type_is_signed(type) && a < b ? 0 : saturated(type, wide_difference(first, second));
    case HADD:
    case RHADD:
        return wide_bits_from(wide_sum(wide_sum(first, second), (Wide){0, name == RHADD}), 1);
    case CLZ:
        return leading_zeros(type, a);
    case MUL_HI:
        return wrapped(type, wide_bits_from(wide_product(first, second), bits_in(type)));
    case MAD_SAT:
        return saturated(type, wide_sum(wide_product(first, second), widened(type, c)));
    case ROTATE:
        return rotated(type, a, b);
    case BITSELECT:
        return (a & ~c) | (b & c);
    default:
        return a << bits_in(type) | b;
    }
}

static const char *apply_to_lane(Name name, Type type, uint64_t a, uint64_t b, uint64_t c,
                                 uint64_t *result)
{
    const char *flaw = NULL;
    switch (name) {
    case MINIMUM:
    case FMIN:
        *result = is_less(type, b, a) ? b : a;
        return NULL;
    case MAXIMUM:
    case FMAX:
        *result = is_less(type, a, b) ? b : a;
        return NULL;
    case CLAMP:
        *result = is_less(type, a, b) ? b : is_less(type, c, a) ? c : a;
        return is_less(type, c, b) ? "the bounds of clamp are in the wrong order" : NULL;
    case MUL24:
    case MAD24:
        flaw = multiply_24_bits(type, a, b, result);
        return flaw ? flaw : calculate(OP_ADD, type, *result, c, result);
    case MAD_HI:
        return calculate(OP_ADD, type, integer_result(MUL_HI, type, a, b, 0), c, result);
    case FMA:
        flaw = calculate(OP_MULTIPLY, type, a, b, result);
        return flaw ? flaw : calculate(OP_ADD, type, *result, c, result);
    case FABS:
        return exact_float(fabs(float_in(a)), result);
    case FLOOR:
        return exact_float(floor(float_in(a)), result);
    case CEIL:
        return exact_float(ceil(float_in(a)), result);
    case TRUNC:
        return exact_float(trunc(float_in(a)), result);
    case ROUND:
        return exact_float(round(float_in(a)), result);
    default:
        *result = integer_result(name, type, a, b, c);
        return NULL;
    }
}

static void shuffle_lanes(unsigned sources, const CType *types, const Lanes *operands,
                          Lanes *result)
{
    uint64_t lanes = types[0].lanes;
    for (unsigned i = 0; i < types[sources].lanes; i++) {
        uint64_t chosen = operands[sources].at[i] % (lanes * sources);
        result->at[i] = operands[chosen / lanes].at[chosen % lanes];
    }
}

const char *apply_function(const BuiltIn *function, const CType *types, const Lanes *operands,
                           Lanes *result)
{
    Name name = (Name)(function - hunted_functions);
    CType type = types[0];
    if (function->prototype == SHUFFLES) {
        shuffle_lanes(function->operand_count - 1, types, operands, result);
        return NULL;
    }
    unsigned top_bits = 0;
    const char *flaw = NULL;
    for (unsigned i = 0; i < type.lanes && !flaw; i++) {
        uint64_t a = operands[0].at[i], b = operands[1].at[i], c = operands[2].at[i];
        if (function->prototype == GIVES_INT)
            top_bits += is_top_bit_set(type.element, a);
        else if (name == SELECT)
            result->at[i] = (type.lanes == 1 ? c != 0 : is_top_bit_set(type.element, c)) ? b : a;
        else
            flaw = apply_to_lane(name, type.element, a, b, c, &result->at[i]);
    }
    if (function->prototype == GIVES_INT)
        result->at[0] = name == ANY ? top_bits > 0 : top_bits == type.lanes;
    return flaw;
}
