/* What steers loops and branches. Faults gather where a compiler must tell what is the same for a
 * whole group from what differs by item. */
#include "hunt/generating.h"

static Node *random_query(Generator *generator, Query query)
{
    Tree *tree = generator->tree;
    return new_query(tree, query, roll(generator->random, tree->geometry.global.dims));
}

static Node *as_int(Generator *generator, Node *number)
{
    return new_cast(generator->tree, CAST_PLAIN, scalar_type(TYPE_INT), number);
}

Node *random_id(Generator *generator)
{
    const Scope *scope = &generator->scope;
    if (scope->local_id && chance(generator->random, 70))
        return new_use(generator->tree, scope->global_id && chance(generator->random, 30)
                                            ? scope->global_id
                                            : scope->local_id);
    Query query = ONE_OF(generator->random, QUERY_LOCAL_ID, QUERY_LOCAL_ID, QUERY_GLOBAL_ID);
    return as_int(generator, random_query(generator, query));
}

Node *random_count(Generator *generator, bool is_uniform)
{
    Random *random = generator->random;
    if (!is_uniform && chance(random, 55))
        return random_id(generator);
    const Named *named = random_name(generator, 1 << ROLE_UNIFORM);
    if (named && chance(random, 80))
        return new_use(generator->tree, named->declaration);
    if (chance(random, 50))
        return new_int(generator->tree, 1 + (int)roll(random, 4));
    Query query = ONE_OF(random, QUERY_GROUP_ID, QUERY_GROUP_ID, QUERY_GROUP_COUNT);
    return as_int(generator, random_query(generator, query));
}

static Node *compared(Generator *generator, Node *left, Node *right)
{
    Operator op = OP_LESS + roll(generator->random, OP_UNEQUAL - OP_LESS + 1);
    Node *comparison = new_binary(generator->tree, op, left, right);
    comparison->type = scalar_type(TYPE_INT);
    return comparison;
}

static Node *condition_on_data(Generator *generator)
{
    CType type = scalar_type(random_number_type(generator).element);
    Node *left = random_expression(generator, type, 1);
    if (is_integer(type) && chance(generator->random, 25))
        return new_binary(generator->tree, OP_AND, left, new_int(generator->tree, 1));
    return compared(generator, left, random_expression(generator, type, 0));
}

Node *random_condition(Generator *generator, bool is_uniform)
{
    Tree *tree = generator->tree;
    Random *random = generator->random;
    if (chance(random, 10)) {
        Node *first = random_condition(generator, is_uniform);
        Node *second = random_condition(generator, is_uniform);
        return new_binary(tree, ONE_OF(random, OP_BOTH, OP_EITHER), first, second);
    }
    if (!is_uniform && chance(random, 40))
        return condition_on_data(generator);
    Node *count = is_uniform ? random_count(generator, true) : random_id(generator);
    if (count->kind == NODE_CAST && chance(random, 70))
        count = count->children[0];
    if (chance(random, 20))
        return new_binary(tree, OP_AND, count, new_int(tree, 1 + (int)roll(random, 3)));
    Node *limit = !is_uniform && chance(random, 40) ? random_count(generator, true)
                                                    : new_int(tree, (int)roll(random, 4));
    return compared(generator, count, limit);
}

Node *never_true(Generator *generator)
{
    Tree *tree = generator->tree;
    Node *count = random_count(generator, chance(generator->random, 40));
    if (count->kind == NODE_LITERAL)
        count = random_id(generator);
    return new_binary(tree, ONE_OF(generator->random, OP_GREATER, OP_AT_LEAST, OP_EQUAL), count,
                      new_int(tree, 1000));
}
