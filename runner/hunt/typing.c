#include "hunt/typing.h"

static const CType nothing = {0};

bool is_whole_scalar(CType type)
{
    return is_scalar(type) && is_integer(type);
}

static CType promoted(CType type)
{
    return is_scalar(type) && bits_in(type.element) < 32 ? scalar_type(TYPE_INT) : value_type(type);
}

/* Next to size_t the true type depends on the device. It stays size_t here, and the interpreter
 * keeps its values to where every candidate agrees. Floats mix with nothing. */
CType common_type(CType a, CType b)
{
    if (is_integer(a) != is_integer(b))
        return nothing;
    Type first = promoted(a).element, second = promoted(b).element;
    return scalar_type(MAX_OF(first, second));
}

CType operation_type(Operator op, CType left, CType right)
{
    bool suits_floats = op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_NEGATE ||
                        is_comparison(op);
    if (!is_number(left) || !is_number(right) ||
        (!suits_floats && !(is_integer(left) && is_integer(right))))
        return nothing;
    if (is_scalar(left) && is_scalar(right))
        return is_shift(op) ? promoted(left) : common_type(left, right);
    bool do_lanes_fit = left.lanes == right.lanes || right.lanes == 1 ||
                        (left.lanes == 1 && !is_shift(op) && !is_logical(op));
    if (left.element != right.element || !do_lanes_fit ||
        (is_logical(op) && left.lanes != right.lanes))
        return nothing;
    return number_type(left.element, MAX_OF(left.lanes, right.lanes));
}

static CType type_of_operation(const Node *node)
{
    const Node *left = node->children[0], *right = node->children[node->count - 1];
    bool is_division = node->op == OP_DIVIDE || node->op == OP_REMAINDER;
    CType type = operation_type(node->op, left->type, right->type);
    if (is_void(type) || (is_division && right->kind == NODE_LITERAL && right->value == 0))
        return nothing;
    if (!is_comparison(node->op) && !is_logical(node->op))
        return type;
    return number_type(type.lanes == 1 ? TYPE_INT : signed_twin(type.element), type.lanes);
}

static CType type_of_choice(CType condition, CType first, CType second)
{
    if (is_whole_scalar(condition) && is_scalar(first) && is_scalar(second))
        return common_type(first, second);
    if (!is_same_type(first, second) || first.length)
        return nothing;
    if (first.is_pointer && (first.space != second.space || first.is_const != second.is_const ||
                             first.is_volatile != second.is_volatile))
        return nothing;
    bool is_by_lane = is_integer(condition) && is_number(first) && condition.lanes == first.lanes &&
                      bits_in(condition.element) == bits_in(first.element);
    return is_whole_scalar(condition) || is_by_lane ? value_type(first) : nothing;
}

/* Between types of different lanes, as_type is left to the implementation. */
static CType type_of_cast(const Node *cast)
{
    CType from = cast->children[0]->type, to = cast->type;
    bool has_size_t = from.element == TYPE_SIZE || to.element == TYPE_SIZE;
    if (!is_number(from) || !is_number(to) || from.lanes != to.lanes)
        return nothing;
    switch (cast->op) {
    case CAST_PLAIN:
        return to.lanes == 1 ? to : nothing;
    case CAST_SATURATES:
        return is_integer(to) && !has_size_t ? to : nothing;
    case CAST_REINTERPRETS:
        return bits_in(from.element) == bits_in(to.element) && !has_size_t ? to : nothing;
    default:
        return has_size_t ? nothing : to;
    }
}

static CType type_of_vector(const Node *vector)
{
    unsigned lanes = 0;
    for (unsigned i = 0; i < vector->count; i++) {
        CType part = vector->children[i]->type;
        if (!is_number(part) || part.element != vector->type.element)
            return nothing;
        lanes += part.lanes;
    }
    bool is_filled = lanes == 1 || (lanes == vector->type.lanes && vector->count > 1);
    return is_filled && vector->type.lanes > 1 ? vector->type : nothing;
}

static bool is_spelt_right(const Node *swizzle, unsigned lanes_of_vector)
{
    unsigned count = swizzle->type.lanes;
    for (unsigned i = 0; i < count; i++) {
        unsigned lane = lane_in_swizzle(swizzle, i);
        unsigned named[] = {lane, lane, i, count + i, 2 * i, 2 * i + 1};
        if (lane >= lanes_of_vector || lane != named[swizzle->op])
            return false;
    }
    if (swizzle->op == BY_LETTERS)
        return lanes_of_vector <= 4 && count <= 4;
    return swizzle->op == BY_DIGITS || 2 * count == lanes_of_vector;
}

static CType type_of_swizzle(const Node *swizzle)
{
    CType type = swizzle->children[0]->type;
    if (!is_number(type) || type.lanes == 1 || !is_spelt_right(swizzle, type.lanes))
        return nothing;
    type.lanes = swizzle->type.lanes;
    return type;
}

static CType type_of_built_in(const Node *call)
{
    CType operands[MOST_OPERANDS] = {0};
    for (unsigned i = 0; i < call->count; i++)
        operands[i] = call->children[i]->type;
    return result_for(&hunted_functions[call->op], operands);
}

bool can_assign(CType to, const Node *value)
{
    CType from = value->type;
    if (to.is_pointer)
        return is_same_type(to, from) && to.space == from.space && to.is_const >= from.is_const &&
               to.is_volatile >= from.is_volatile;
    return (is_scalar(to) && is_scalar(from)) || (is_same_type(to, from) && !to.length);
}

static CType type_of_call(const Node *call)
{
    const Node *function = call->declaration;
    if (call->count != function->count - 1)
        return nothing;
    for (unsigned i = 0; i < call->count; i++)
        if (!can_assign(function->children[i]->type, call->children[i]))
            return nothing;
    return function->type;
}

bool is_inside_union(const Records *records, const Node *object)
{
    if (object->kind != NODE_MEMBER && object->kind != NODE_INDEX && object->kind != NODE_SWIZZLE)
        return false;
    const Node *whole = object->children[0];
    return is_union(records, whole->type) || is_inside_union(records, whole);
}

/* An index that is plainly out of bounds is refused even where it is never reached. */
static bool can_be_indexed(const Node *whole, const Node *index)
{
    if (!is_whole_scalar(index->type))
        return false;
    if (whole->type.is_pointer)
        return true;
    return whole->type.length && is_object(whole) &&
           (index->kind != NODE_LITERAL || index->value < whole->type.length);
}

static CType type_of_member(const Records *records, const Node *member)
{
    const Node *whole = member->children[0];
    bool has_it = is_record(whole->type) && is_object(whole) &&
                  member->op < record_of(records, whole->type)->member_count;
    return has_it ? member_type(records, whole->type, member->op) : nothing;
}

static CType type_of_load(const Node *load)
{
    CType pointer = load->children[1]->type;
    bool fits = is_whole_scalar(load->children[0]->type) && pointer.is_pointer &&
                !pointer.is_volatile && load->type.lanes > 1 &&
                is_same_type(item_type(pointer), scalar_type(load->type.element));
    return fits ? load->type : nothing;
}

/* A pointer into a union would let one member be read as another behind the compiler's back. */
static CType type_of_access(const Records *records, const Node *node)
{
    const Node *first = node->children[0];
    switch (node->kind) {
    case NODE_INDEX:
        return can_be_indexed(first, node->children[1]) ? item_type(first->type) : nothing;
    case NODE_OFFSET:
        return can_be_indexed(first, node->children[1]) && !is_inside_union(records, first)
                   ? pointer_to(first->type)
                   : nothing;
    case NODE_DEREFERENCE:
        return first->type.is_pointer ? item_type(first->type) : nothing;
    default:
        return is_object(first) && !first->type.length && !first->type.is_pointer &&
                       !is_inside_union(records, first)
                   ? pointer_to(first->type)
                   : nothing;
    }
}

CType type_of_expression(const Records *records, const Node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
    case NODE_QUERY:
        return node->type;
    case NODE_VARIABLE:
        return node->declaration->type;
    case NODE_UNARY:
    case NODE_BINARY:
        return type_of_operation(node);
    case NODE_CHOICE:
        return type_of_choice(node->children[0]->type, node->children[1]->type,
                              node->children[2]->type);
    case NODE_CAST:
        return type_of_cast(node);
    case NODE_VECTOR:
        return type_of_vector(node);
    case NODE_SWIZZLE:
        return type_of_swizzle(node);
    case NODE_BUILT_IN:
        return type_of_built_in(node);
    case NODE_CALL:
        return type_of_call(node);
    case NODE_MEMBER:
        return type_of_member(records, node);
    case NODE_LOAD:
        return type_of_load(node);
    case NODE_INDEX:
    case NODE_OFFSET:
    case NODE_DEREFERENCE:
    case NODE_ADDRESS:
        return type_of_access(records, node);
    default:
        return nothing;
    }
}
