#include "hunt/generating.h"

enum { ANY_ROLE = 1 << ROLE_VARIABLE | 1 << ROLE_FIXED | 1 << ROLE_UNIFORM | 1 << ROLE_EXCHANGED };

Node *random_literal(Generator *generator, CType type)
{
    Lanes lanes = {0};
    bool are_alike = chance(generator->random, type.lanes > 4 ? 60 : 25);
    for (unsigned i = 0; i < type.lanes; i++)
        lanes.at[i] = i && are_alike ? lanes.at[0] : random_lane(generator->random, type.element);
    return new_number(generator->tree, type, &lanes);
}

static Node *random_swizzle(Generator *generator, Node *vector, unsigned lanes)
{
    Random *random = generator->random;
    unsigned offered = vector->type.lanes;
    Node fields = {NODE_SWIZZLE, offered <= 4 && lanes <= 4 ? BY_LETTERS : BY_DIGITS,
                   .type = number_type(vector->type.element, lanes)};
    if (2 * lanes == offered && chance(random, 60))
        fields.op = AS_LO + roll(random, 4);
    for (unsigned i = 0; i < lanes; i++) {
        unsigned any = roll(random, offered);
        uint64_t by_spelling[] = {any, any, i, lanes + i, 2 * (uint64_t)i, 2 * (uint64_t)i + 1};
        fields.value |= by_spelling[fields.op] << 4 * i;
    }
    return new_parent(generator->tree, fields, vector, NULL, NULL);
}

Node *converted(Generator *generator, Node *number, CType type)
{
    Tree *tree = generator->tree;
    if (number->type.lanes > 1 && number->type.lanes != type.lanes)
        number = random_swizzle(generator, number, type.lanes);
    CType from = number->type, to = number_type(type.element, from.lanes);
    if (from.element != to.element) {
        Casting casting = from.lanes == 1 ? CAST_PLAIN : CAST_CONVERTS;
        bool is_size = from.element == TYPE_SIZE;
        if (is_integer(to) && !is_size && wants(generator, USES_BUILT_INS, 15))
            casting = CAST_SATURATES;
        number = new_cast(tree, casting, to, number);
    }
    if (from.lanes == type.lanes)
        return number;
    return new_parent(tree, (Node){NODE_VECTOR, .type = value_type(type)}, number, NULL, NULL);
}

static Node *random_query(Generator *generator)
{
    Query query = roll(generator->random, QUERY_DIMENSIONS + 1);
    unsigned dims = query == QUERY_DIMENSIONS ? 1 : generator->tree->geometry.global.dims;
    return new_query(generator->tree, query, roll(generator->random, dims));
}

static Node *random_load(Generator *generator, const Named *named, unsigned lanes)
{
    Tree *tree = generator->tree;
    CType item = item_type(named->declaration->type);
    if (!is_scalar(item) || item.is_volatile || named->reach <= lanes)
        return NULL;
    Node *pointer = new_parent(tree, (Node){NODE_OFFSET}, new_use(tree, named->declaration),
                               new_int(tree, (int)roll(generator->random, 2)), NULL);
    Node *offset = new_int(tree, (int)roll(generator->random, (named->reach - 1) / lanes));
    return new_parent(tree, (Node){NODE_LOAD, .type = number_type(item.element, lanes)}, offset,
                      pointer, NULL);
}

/* Of a few draws, one that has the wanted element type is taken first. */
static Node *random_leaf(Generator *generator, CType type)
{
    Random *random = generator->random;
    const Named *named = random_name(generator, ANY_ROLE);
    for (int tries = 0; named && named->declaration->type.element != type.element && tries < 2;
         tries++)
        named = random_name(generator, chance(random, 50) ? ANY_ROLE : 1 << ROLE_VARIABLE);
    if (chance(random, named ? 20 : 80))
        return random_literal(generator, type);
    if (!named || chance(random, 8))
        return converted(generator, random_query(generator), type);
    Node *number = type.lanes > 1 && wants(generator, USES_POINTERS, 50)
                       ? random_load(generator, named, type.lanes)
                       : NULL;
    if (!number)
        number = random_number_in(generator, random_element(generator, named, false));
    if (number->type.lanes > 1 && number->type.lanes == type.lanes && chance(random, 25))
        number = random_swizzle(generator, number, type.lanes);
    return converted(generator, number, type);
}

Operator random_operator(Generator *generator, CType type)
{
    Random *random = generator->random;
    if (!is_integer(type))
        return ONE_OF(random, OP_ADD, OP_SUBTRACT, OP_MULTIPLY);
    if (wants(generator, USES_DIVISION, 20))
        return ONE_OF(random, OP_DIVIDE, OP_REMAINDER);
    return ONE_OF(random, OP_ADD, OP_ADD, OP_ADD, OP_SUBTRACT, OP_SUBTRACT, OP_MULTIPLY,
                  OP_MULTIPLY, OP_XOR, OP_AND, OP_OR, OP_SHIFT_LEFT, OP_SHIFT_RIGHT);
}

/* A char or a short comes out of an operator as an int. */
static Node *with_own_type(Generator *generator, Node *operation, CType type)
{
    if (type.lanes > 1 || bits_in(type.element) >= 32)
        return operation;
    operation->type = scalar_type(TYPE_INT);
    return new_cast(generator->tree, CAST_PLAIN, type, operation);
}

Node *random_right_operand(Generator *generator, Operator op, CType type, unsigned depth)
{
    Tree *tree = generator->tree;
    if (type.lanes > 1 && chance(generator->random, 20))
        type.lanes = 1;
    bool is_division = op == OP_DIVIDE || op == OP_REMAINDER;
    if ((is_division || is_shift(op)) && chance(generator->random, 50))
        return new_small_number(tree, type, 1 + (int)roll(generator->random, 9));
    Node *operand = random_expression(generator, type, depth);
    if (!is_division)
        return operand;
    operand = new_binary(tree, OP_OR, operand, new_small_number(tree, type, 1));
    return with_own_type(generator, operand, type);
}

static Node *random_operation(Generator *generator, CType type, unsigned depth)
{
    Tree *tree = generator->tree;
    Node *left = random_expression(generator, type, depth);
    if (chance(generator->random, 10)) {
        bool negates = !is_integer(type) || chance(generator->random, 50);
        Node fields = {NODE_UNARY, negates ? OP_NEGATE : OP_COMPLEMENT, .type = type};
        return with_own_type(generator, new_parent(tree, fields, left, NULL, NULL), type);
    }
    Operator op = random_operator(generator, type);
    Node *right = random_right_operand(generator, op, type, depth);
    return with_own_type(generator, new_binary(tree, op, left, right), type);
}

Node *random_of_the_item(Generator *generator, CType type)
{
    Tree *tree = generator->tree;
    Node *own = new_binary(tree, OP_ADD, random_id(generator),
                           new_int(tree, (int)roll(generator->random, 4)));
    type = value_type(type);
    Operator op = ONE_OF(generator->random, OP_ADD, OP_SUBTRACT, OP_MULTIPLY);
    Node *other = random_leaf(generator, type);
    return with_own_type(generator, new_binary(tree, op, converted(generator, own, type), other),
                         type);
}

Node *random_blend(Generator *generator, const Node *first, const Node *second, const Node *weight)
{
    Tree *tree = generator->tree;
    CType type = value_type(first->type);
    Node *other = new_use(tree, second);
    if (weight)
        other = new_binary(tree, OP_MULTIPLY, copy_node(tree, weight), other);
    if (chance(generator->random, 15))
        return with_own_type(generator,
                             chance(generator->random, 50) ? other : new_use(tree, first), type);
    Operator op = ONE_OF(generator->random, OP_ADD, OP_SUBTRACT);
    return with_own_type(generator, new_binary(tree, op, new_use(tree, first), other), type);
}

/* For a vector it has lanes of the size of `type`'s, and for a scalar it is an int. */
static Node *random_truth(Generator *generator, CType type, unsigned depth)
{
    Random *random = generator->random;
    Operator op = OP_LESS + roll(random, OP_UNEQUAL - OP_LESS + 1);
    if (is_integer(type) && chance(random, 25))
        op = ONE_OF(random, OP_BOTH, OP_EITHER, OP_NOT);
    Node *left = random_expression(generator, type, depth);
    Node *right = op == OP_NOT ? NULL : random_expression(generator, type, 0);
    CType result = number_type(type.lanes == 1 ? TYPE_INT : signed_twin(type.element), type.lanes);
    return new_parent(generator->tree, (Node){right ? NODE_BINARY : NODE_UNARY, op, .type = result},
                      left, right, NULL);
}

static Node *random_choice(Generator *generator, CType type, unsigned depth)
{
    Node *condition = type.lanes > 1 && chance(generator->random, 50)
                          ? random_truth(generator, type, 0)
                          : random_condition(generator, chance(generator->random, 30));
    Node *first = random_expression(generator, type, depth);
    Node *second = random_expression(generator, type, 0);
    Node *choice =
        new_parent(generator->tree, (Node){NODE_CHOICE, .type = type}, condition, first, second);
    return with_own_type(generator, choice, type);
}

static Node *random_vector(Generator *generator, CType type)
{
    Node *vector = new_node(generator->tree, (Node){NODE_VECTOR, .type = type});
    for (unsigned left = type.lanes; left > 0;) {
        unsigned lanes = ONE_OF(generator->random, 1, 1, 2, 3, 4, 8);
        if (lanes > left || lanes == type.lanes || (left > 4 && lanes < 3))
            lanes = left > 4 ? 4 : 1;
        add_child(generator->tree, vector,
                  random_expression(generator, number_type(type.element, lanes), 0));
        left -= lanes;
    }
    return vector;
}

static Node *random_built_in(Generator *generator, CType type, unsigned depth)
{
    CType operands[MOST_OPERANDS] = {0};
    for (;;) {
        unsigned chosen = roll(generator->random, hunted_function_count);
        const BuiltIn *function = &hunted_functions[chosen];
        if (!operands_for(function, type, random_number_type(generator), operands))
            continue;
        Node *call = new_node(generator->tree, (Node){NODE_BUILT_IN, chosen, .type = type});
        for (unsigned i = 0; i < function->operand_count; i++)
            add_child(generator->tree, call,
                      random_expression(generator, operands[i], i ? 0 : depth));
        return call;
    }
}

Node *random_expression(Generator *generator, CType type, unsigned depth)
{
    Random *random = generator->random;
    type = value_type(type);
    if (depth == 0 || chance(random, 15))
        return random_leaf(generator, type);
    depth--;
    if (wants(generator, USES_BUILT_INS, 25))
        return random_built_in(generator, type, depth);
    Node *call = wants(generator, USES_HELPERS, 8) ? random_call(generator, type) : NULL;
    if (call)
        return call;
    unsigned kind = roll(random, 100);
    if (kind < 10)
        return random_choice(generator, type, depth);
    if (kind < 25 && type.lanes > 1)
        return random_vector(generator, type);
    if (kind < 80)
        return random_operation(generator, type, depth);
    CType other = random_number_type(generator);
    Node *number = kind < 88
                       ? random_truth(generator, number_type(other.element, type.lanes), depth)
                       : random_expression(generator, other, depth);
    return converted(generator, number, type);
}

Node *random_first_value(Generator *generator, CType type, int depth)
{
    Tree *tree = generator->tree;
    if (is_number(type))
        return depth < 0 ? random_literal(generator, type)
                         : random_expression(generator, type, (unsigned)depth);
    Node *whole = NULL;
    if (depth > 0 && is_record(type) && wants(generator, USES_HELPERS, 30))
        whole = random_call(generator, value_type(type));
    if (!whole && depth >= 0 && is_record(type) && chance(generator->random, 30))
        whole = random_record(generator, type, ANY_ROLE);
    if (whole)
        return whole;

    unsigned count = initialized_count(&tree->records, type);
    if (chance(generator->random, 30))
        count = 1 + roll(generator->random, count);
    int depth_of_parts = depth < 0 || chance(generator->random, 50) ? -1 : 0;
    Node *list = new_node(tree, (Node){NODE_LIST, .type = type});
    for (unsigned i = 0; i < count; i++)
        add_child(tree, list,
                  random_first_value(generator, initialized_type(&tree->records, type, i),
                                     depth_of_parts));
    return list;
}
