/* The values of expressions, for one item. */
#include "hunt/machine.h"
#include "hunt/typing.h"

/* Of all items together. No GPU needs more than a few milliseconds for that. */
enum { MOST_STEPS = 400000 };

static uint64_t answer_query(const Machine *machine, Query query, unsigned dimension)
{
    Geometry geometry = machine->tree->geometry;
    /* Items and groups are numbered with the first dimension running fastest. */
    uint64_t item = machine->item, group = machine->group;
    for (unsigned d = 0; d < dimension; d++) {
        item /= range_side(geometry.local, d);
        group /= range_side(geometry.global, d) / range_side(geometry.local, d);
    }
    uint64_t local_size = range_side(geometry.local, dimension);
    uint64_t group_count = range_side(geometry.global, dimension) / local_size;
    uint64_t local_id = item % local_size, group_id = group % group_count;
    uint64_t offset = offset_in(geometry, dimension);
    uint64_t answers[] = {
        [QUERY_LOCAL_ID] = local_id,
        [QUERY_GLOBAL_ID] = offset + group_id * local_size + local_id,
        [QUERY_GROUP_ID] = group_id,
        [QUERY_LOCAL_SIZE] = local_size,
        [QUERY_GLOBAL_SIZE] = range_side(geometry.global, dimension),
        [QUERY_GROUP_COUNT] = group_count,
        [QUERY_OFFSET] = offset,
        [QUERY_DIMENSIONS] = geometry.global.dims,
    };
    return answers[query];
}

static _Noreturn void reject_conversion(Machine *machine, Node *node, Type to, const char *reason)
{
    machine->result.flaw.wanted = to;
    object_to(machine, FLAW_CONVERSION, node, reason);
}

void convert_lanes(Machine *machine, Node *blamed, CType from, Type to, Lanes *lanes)
{
    bool saturates =
        blamed->kind == NODE_CAST && blamed->op == CAST_SATURATES && blamed->type.element == to;
    for (unsigned i = 0; i < from.lanes; i++) {
        const char *flaw = convert_lane(from.element, to, saturates, &lanes->at[i]);
        if (flaw)
            reject_conversion(machine, blamed, to, flaw);
    }
}

/* A scalar beside a vector goes into every lane. */
static Lanes fitted(Machine *machine, Node *node, Lanes lanes, CType type)
{
    convert_lanes(machine, node, node->type, type.element, &lanes);
    for (unsigned i = node->type.lanes; i < type.lanes; i++)
        lanes.at[i] = lanes.at[0];
    return lanes;
}

Computed evaluate_as(Machine *machine, Node *node, CType type)
{
    Computed value = evaluate(machine, node);
    if (is_number(type))
        value.lanes = fitted(machine, node, value.lanes, type);
    return value;
}

static Lanes operate_logically(Machine *machine, Node *node, bool left)
{
    bool is_settled = node->op == OP_NOT || left == (node->op == OP_EITHER);
    if (is_settled)
        return (Lanes){{node->op == OP_NOT ? !left : left}};
    return (Lanes){{evaluate(machine, node->children[1]).lanes.at[0] != 0}};
}

Lanes operate(Machine *machine, Node *node, Lanes left)
{
    Node *first = node->children[0], *last = node->children[node->count - 1];
    CType type = operation_type(node->op, first->type, last->type);
    if (is_logical(node->op) && type.lanes == 1)
        return operate_logically(machine, node, left.at[0] != 0);

    Lanes right = {0}, result = {0};
    left = fitted(machine, first, left, type);
    if (is_shift(node->op)) /* the count keeps its own type */
        right = evaluate_as(machine, last, number_type(last->type.element, type.lanes)).lanes;
    else if (node->count == 2)
        right = evaluate_as(machine, last, type).lanes;
    for (unsigned i = 0; i < type.lanes; i++) {
        const char *flaw =
            calculate(node->op, type.element, left.at[i], right.at[i], &result.at[i]);
        if (flaw)
            object_to(machine, FLAW_OPERATION, node, flaw);
        if (type.lanes > 1 && (is_comparison(node->op) || is_logical(node->op)))
            result.at[i] = result.at[i] ? UINT64_MAX : 0;
    }
    return result;
}

static Computed choose(Machine *machine, Node *node)
{
    CType type = node->children[0]->type;
    Lanes condition = evaluate(machine, node->children[0]).lanes;
    if (type.lanes == 1)
        return evaluate_as(machine, node->children[condition.at[0] ? 1 : 2], node->type);
    Computed chosen = evaluate(machine, node->children[1]);
    Lanes other = evaluate(machine, node->children[2]).lanes;
    for (unsigned i = 0; i < type.lanes; i++)
        if (!is_top_bit_set(type.element, condition.at[i]))
            chosen.lanes.at[i] = other.at[i];
    return chosen;
}

static const char *reinterpret_lane(Type from, Type to, uint64_t *lane)
{
    if (from == TYPE_FLOAT && *lane == 0)
        return "the sign of a zero is looked at";
    *lane = wrapped(to, *lane);
    return to == TYPE_FLOAT ? exact_float(float_in(*lane), lane) : NULL;
}

static Lanes cast_lanes(Machine *machine, Node *cast)
{
    CType from = cast->children[0]->type;
    Lanes lanes = evaluate(machine, cast->children[0]).lanes;
    if (cast->op != CAST_REINTERPRETS) {
        convert_lanes(machine, cast, from, cast->type.element, &lanes);
        return lanes;
    }
    for (unsigned i = 0; i < from.lanes; i++) {
        const char *flaw = reinterpret_lane(from.element, cast->type.element, &lanes.at[i]);
        if (flaw)
            object_to(machine, FLAW_OPERATION, cast, flaw);
    }
    return lanes;
}

static Lanes join_parts(Machine *machine, Node *vector)
{
    Lanes joined = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < vector->count; i++) {
        Lanes part = evaluate(machine, vector->children[i]).lanes;
        for (unsigned lane = 0; lane < vector->children[i]->type.lanes; lane++)
            joined.at[count++] = part.at[lane];
    }
    while (count < vector->type.lanes)
        joined.at[count++] = joined.at[0];
    return joined;
}

static Lanes pick_lanes(Machine *machine, Node *swizzle)
{
    Lanes all = evaluate(machine, swizzle->children[0]).lanes, picked = {0};
    for (unsigned i = 0; i < swizzle->type.lanes; i++)
        picked.at[i] = all.at[lane_in_swizzle(swizzle, i)];
    return picked;
}

static Lanes call_built_in(Machine *machine, Node *call)
{
    CType types[MOST_OPERANDS] = {0};
    Lanes operands[MOST_OPERANDS] = {0}, result = {0};
    for (unsigned i = 0; i < call->count; i++) {
        types[i] = call->children[i]->type;
        operands[i] = evaluate(machine, call->children[i]).lanes;
    }
    const char *flaw = apply_function(&hunted_functions[call->op], types, operands, &result);
    if (flaw)
        object_to(machine, FLAW_OPERATION, call, flaw);
    return result;
}

Location stepped(Machine *machine, Node *blamed, Location pointer, Node *index, size_t stride)
{
    uint64_t steps = evaluate(machine, index).lanes.at[0];
    bool is_back = is_negative(index->type.element, steps);
    uint64_t room = (is_back ? pointer.at - pointer.first : pointer.end - pointer.at) / stride;
    if ((is_back ? 0 - steps : steps) > room)
        object_to(machine, FLAW_ACCESS, blamed, "an index is out of bounds");
    pointer.at += (size_t)(steps * stride);
    pointer.region->reached = MAX_OF(pointer.region->reached, pointer.at);
    return pointer;
}

static size_t size_of_node(const Machine *machine, const Node *node)
{
    return size_in_memory(&machine->tree->records, node->type);
}

/* Of a[i] and of a + i. */
static Location locate_element(Machine *machine, Node *node)
{
    Node *whole = node->children[0];
    Location start =
        whole->type.is_pointer ? evaluate(machine, whole).pointer : locate(machine, whole);
    if (whole->type.length) {
        start.first = start.at;
        start.end = start.at + size_of_node(machine, whole);
    }
    return stepped(machine, node, start, node->children[1], size_of_node(machine, node));
}

Location locate(Machine *machine, Node *object)
{
    size_t size = size_of_node(machine, object);
    if (object->kind == NODE_VARIABLE)
        return whole_region(machine, object->declaration, size);
    Node *whole = object->children[0];
    if (object->kind == NODE_MEMBER) {
        Location record = locate(machine, whole);
        size_t at = record.at + member_offset(&machine->tree->records, whole->type, object->op);
        return (Location){record.region, at, at, at + size};
    }
    Location where = object->kind == NODE_INDEX ? locate_element(machine, object)
                                                : evaluate(machine, whole).pointer;
    if (where.at + size > where.end)
        object_to(machine, FLAW_ACCESS, object, "an index is out of bounds");
    where.region->reached = MAX_OF(where.region->reached, where.at + size);
    return where;
}

static Lanes load_vector(Machine *machine, Node *load)
{
    size_t size = load->type.lanes * type_size(load->type.element);
    Location start = evaluate(machine, load->children[1]).pointer;
    Location where = stepped(machine, load, start, load->children[0], size);
    return lanes_in_bytes(machine, load, access_bytes(machine, load, where, size, READS),
                          load->type);
}

static Computed value_of(Machine *machine, Node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
        return (Computed){{{node->value}}};
    case NODE_QUERY:
        return (Computed){{{answer_query(machine, node->op, (unsigned)node->value)}}};
    case NODE_UNARY:
    case NODE_BINARY:
        return (Computed){operate(machine, node, evaluate(machine, node->children[0]).lanes)};
    case NODE_CHOICE:
        return choose(machine, node);
    case NODE_CAST:
        return (Computed){cast_lanes(machine, node)};
    case NODE_VECTOR:
        return (Computed){join_parts(machine, node)};
    case NODE_SWIZZLE:
        return (Computed){pick_lanes(machine, node)};
    case NODE_BUILT_IN:
        return (Computed){call_built_in(machine, node)};
    case NODE_LOAD:
        return (Computed){load_vector(machine, node)};
    case NODE_CALL:
        call_function(machine, node, (Items)1 << machine->item);
        return machine->returned;
    case NODE_ADDRESS:
        return (Computed){.pointer = locate(machine, node->children[0])};
    case NODE_OFFSET:
        return (Computed){.pointer = locate_element(machine, node)};
    default:
        if (node->type.is_pointer)
            return (Computed){.pointer = machine->variables[node->name].pointers[machine->item]};
        return load_object(machine, node, locate(machine, node), node->type);
    }
}

Computed evaluate(Machine *machine, Node *node)
{
    if (++machine->steps > MOST_STEPS)
        object_to(machine, FLAW_CONTROL, node, "the kernel runs too long");
    Computed value = value_of(machine, node);
    if (node == machine->watched && !machine->result.has_seen) {
        machine->result.has_seen = true;
        machine->result.seen = value.lanes;
    }
    return value;
}
