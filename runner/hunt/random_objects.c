/* The variables in scope, and ways into them. */
#include "hunt/generating.h"

void add_name(Generator *generator, Node *declaration, Role role, unsigned reach)
{
    Scope *scope = &generator->scope;
    if (scope->name_count < MOST_NAMES_IN_SCOPE)
        scope->names[scope->name_count++] = (Named){declaration, role, reach};
}

const Named *random_name(Generator *generator, unsigned roles)
{
    const Scope *scope = &generator->scope;
    const Named *fitting[MOST_NAMES_IN_SCOPE];
    unsigned count = 0;
    for (unsigned i = 0; i < scope->name_count; i++)
        if (roles >> scope->names[i].role & 1)
            fitting[count++] = &scope->names[i];
    return count ? fitting[roll(generator->random, count)] : NULL;
}

Node *new_element(Tree *tree, Node *whole, Node *index)
{
    return new_parent(tree, (Node){NODE_INDEX, .type = item_type(whole->type)}, whole, index, NULL);
}

static Node *random_index(Generator *generator, unsigned length)
{
    Tree *tree = generator->tree;
    CType uint = scalar_type(TYPE_UINT);
    if (length == 1 || chance(generator->random, 45))
        return new_int(tree, (int)roll(generator->random, length));
    Node *any = chance(generator->random, 70) ? random_count(generator, false)
                                              : random_expression(generator, uint, 0);
    return length & (length - 1) ? new_binary(tree, OP_REMAINDER, any, new_int(tree, (int)length))
                                 : new_binary(tree, OP_AND, any, new_int(tree, (int)length - 1));
}

/* The number of an item of the same group. */
static Node *random_neighbour(Generator *generator)
{
    Tree *tree = generator->tree;
    Node *own = new_use(tree, generator->scope.local_id);
    int size = (int)group_size_of(generator);
    switch (roll(generator->random, 4)) {
    case 0:
        return new_int(tree, (int)roll(generator->random, (unsigned)size));
    case 1:
        return new_binary(tree, OP_SUBTRACT, new_int(tree, size - 1), own);
    default:
        own = new_binary(tree, OP_ADD, own, random_count(generator, true));
        return new_binary(tree, OP_REMAINDER, own, new_int(tree, size));
    }
}

static Node *slot_to_exchange(Generator *generator, Space space, bool is_own)
{
    Tree *tree = generator->tree;
    const Scope *scope = &generator->scope;
    Node *own = new_use(tree, space == SPACE_LOCAL ? scope->local_id : scope->global_id);
    if (is_own || chance(generator->random, 25))
        return own;
    if (space == SPACE_LOCAL)
        return random_neighbour(generator);
    Node *first_of_group = new_binary(tree, OP_SUBTRACT, own, new_use(tree, scope->local_id));
    return new_binary(tree, OP_ADD, first_of_group, random_neighbour(generator));
}

Node *random_element(Generator *generator, const Named *named, bool is_own)
{
    Tree *tree = generator->tree;
    Node *whole = new_use(tree, named->declaration);
    if (!named->reach)
        return whole;
    if (named->role == ROLE_EXCHANGED)
        return new_element(tree, whole, slot_to_exchange(generator, whole->type.space, is_own));
    if (whole->type.is_pointer && (named->reach == 1 || chance(generator->random, 15)))
        return new_parent(tree, (Node){NODE_DEREFERENCE, .type = item_type(whole->type)}, whole,
                          NULL, NULL);
    const Node *global_id = generator->scope.global_id;
    bool has_one_for_each = global_id && named->reach >= range_volume(tree->geometry.global);
    if (has_one_for_each && chance(generator->random, 50))
        return new_element(tree, whole, new_use(tree, global_id));
    return new_element(tree, whole, random_index(generator, named->reach));
}

static Node *random_part_of(Generator *generator, Node *object)
{
    Tree *tree = generator->tree;
    if (object->type.length)
        return new_element(tree, object, random_index(generator, object->type.length));
    unsigned member =
        roll(generator->random, record_of(&tree->records, object->type)->member_count);
    Node fields = {NODE_MEMBER, member, .type = member_type(&tree->records, object->type, member)};
    return new_parent(tree, fields, object, NULL, NULL);
}

Node *random_number_in(Generator *generator, Node *object)
{
    while (!is_number(object->type))
        object = random_part_of(generator, object);
    return object;
}

Node *random_record(Generator *generator, CType type, unsigned roles)
{
    for (int tries = 0; tries < 8; tries++) {
        const Named *named = random_name(generator, roles);
        if (!named || !named->declaration->type.record)
            continue;
        Node *object = random_element(generator, named, true);
        while (!is_number(object->type) && !is_same_type(object->type, type))
            object = random_part_of(generator, object);
        if (!is_number(object->type))
            return object;
    }
    return NULL;
}

static Node *address_of(Tree *tree, Node *object)
{
    if (object->kind == NODE_DEREFERENCE)
        return object->children[0];
    return new_parent(tree, (Node){NODE_ADDRESS, .type = pointer_to(object->type)}, object, NULL,
                      NULL);
}

Node *random_pointer(Generator *generator, const Named *named, unsigned *reach)
{
    Tree *tree = generator->tree;
    Node *object = new_use(tree, named->declaration);
    unsigned length = named->reach;
    if (!length || named->role == ROLE_EXCHANGED || chance(generator->random, 40)) {
        object = random_element(generator, named, true);
        if (is_record(object->type) && !is_union(&tree->records, object->type) &&
            chance(generator->random, 50))
            object = random_part_of(generator, object);
        length = object->type.length;
    }
    *reach = 1;
    if (!length)
        return address_of(tree, object);
    unsigned skipped = chance(generator->random, 50) ? 0 : roll(generator->random, length);
    *reach = length - skipped;
    return new_parent(tree, (Node){NODE_OFFSET, .type = pointer_to(object->type)}, object,
                      new_int(tree, (int)skipped), NULL);
}
