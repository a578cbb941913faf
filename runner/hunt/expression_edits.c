#include "hunt/edits.h"

#include "hunt/interpreter.h"

static bool replace(Node *node, const Node *by)
{
    *node = *by;
    return true;
}

static bool is_read_number(Site site)
{
    bool is_target =
        site.index == 0 && (site.parent->kind == NODE_ASSIGN || site.parent->kind == NODE_ADDRESS);
    return is_expression(site.node) && is_number(site.node->type) && !is_target;
}

/* The value that it first had keeps the rest of the run as it was, as far as one value can. */
static Node *literal_for(Tree *tree, Node *node)
{
    Interpretation run = interpret(tree, node);
    arena_free(&run.arena);
    CType type = node->type;
    if (type.element == TYPE_SIZE)
        type.element = TYPE_INT;
    return new_number(tree, type, &run.seen);
}

bool replace_by_value(Tree *tree, Site site, unsigned variant)
{
    Node *node = site.node;
    if (!is_read_number(site) || is_literal(node))
        return false;
    if (variant == 0)
        return replace(node, literal_for(tree, node));
    bool may_vary = contains(node, NODE_VARIABLE) || contains(node, NODE_QUERY);
    return variant == 1 && may_vary && is_scalar(node->type) &&
           replace(node, new_query(tree, QUERY_LOCAL_ID, 0));
}

static bool could_stand_for(const Node *part, const Node *whole)
{
    return !is_literal(part) && (is_same_type(part->type, whole->type) ||
                                 (is_scalar(part->type) && is_scalar(whole->type)));
}

/* The nearest parts that have a fitting type. `skipped` counts down to the wanted one. */
static Node *fitting_part(Node *node, const Node *whole, unsigned *skipped)
{
    for (unsigned i = 0; i < node->count; i++) {
        Node *child = node->children[i];
        Node *found = !could_stand_for(child, whole) ? fitting_part(child, whole, skipped)
                      : (*skipped)-- == 0            ? child
                                                     : NULL;
        if (found)
            return found;
    }
    return NULL;
}

bool replace_by_part(Tree *tree, Site site, unsigned variant)
{
    (void)tree;
    Node *node = site.node;
    if (!is_expression(node) || (site.parent->kind == NODE_ASSIGN && site.index == 0 &&
                                 node->kind != NODE_SWIZZLE && node->kind != NODE_DEREFERENCE))
        return false;
    if (node->kind == NODE_LIST && variant < 2 && node->count > 1) {
        node->count = variant == 0 ? 1 : node->count - 1;
        return true;
    }
    if (node->kind == NODE_VECTOR && variant < node->count && node->count > 1) {
        node->children += variant;
        node->count = 1;
        return true;
    }
    Node *part = fitting_part(node, node, &variant);
    return part && replace(node, part);
}

bool simplify_literal(Tree *tree, Site site, unsigned variant)
{
    Node *node = site.node;
    if (node->kind != NODE_LITERAL || variant > 2)
        return false;
    if (variant < 2)
        return node->value > 9 &&
               replace(node, new_small_number(tree, node->type, 1 - (int)variant));
    return is_integer(node->type) && wrapped(TYPE_INT, node->value) == node->value &&
           replace(node, new_int(tree, (int)node->value));
}

bool simplify_operator(Tree *tree, Site site, unsigned variant)
{
    Node *node = site.node;
    if (node->kind == NODE_ATOMIC && node->count == 2 && variant == 0) {
        Node *target = new_parent(tree, (Node){NODE_DEREFERENCE}, node->children[0], NULL, NULL);
        return replace(node, new_assignment(tree, OP_NONE, target, node->children[1]));
    }
    bool is_assignment = node->kind == NODE_ASSIGN;
    if (node->kind == NODE_CAST && node->op == CAST_SATURATES && variant == 0)
        node->op = CAST_CONVERTS;
    else if (node->kind == NODE_BARRIER && variant == 0)
        node->op = LOCAL_FENCE;
    else if (is_assignment && variant == 0)
        node->op = OP_NONE;
    else if ((is_assignment || node->kind == NODE_BINARY) && variant == 1 &&
             node->op > OP_SUBTRACT && node->op < OP_LESS)
        node->op = OP_ADD;
    else
        return false;
    return true;
}

static Sites uses_of(Tree *tree, const Node *declaration)
{
    Sites sites = sites_below(tree, tree->program);
    size_t count = 0;
    for (size_t i = 0; i < sites.count; i++)
        if (sites.items[i].node->declaration == declaration)
            sites.items[count++] = sites.items[i];
    sites.count = count;
    return sites;
}

bool inline_variable(Tree *tree, Site site, unsigned variant)
{
    Node *declaration = site.node;
    if (variant > 0 || declaration->kind != NODE_DECLARE || !declaration->count)
        return false;
    Sites uses = uses_of(tree, declaration);
    for (size_t i = 0; i < uses.count; i++)
        replace(uses.items[i].node, copy_node(tree, declaration->children[0]));
    return true;
}

static const Node *variable_behind(const Node *object)
{
    while (is_object(object) && object->count)
        object = object->children[0];
    return object->declaration;
}

/* An array, a record or a buffer gives way to one private number, for all of its parts. */
static bool make_one_number(Tree *tree, Node *declaration)
{
    Sites sites = sites_below(tree, tree->program);
    Node *number = NULL;
    for (const Site *site = sites.items; site < sites.items + sites.count; site++) {
        Node *node = site->node;
        if (!is_object(node) || !is_number(node->type) || variable_behind(node) != declaration)
            continue;
        if (!number)
            number = new_declaration(tree, "v", value_type(node->type), literal_for(tree, node));
        replace(node, new_use(tree, number));
    }
    if (number)
        insert_child(tree, body_of(kernel_in(tree)), 0, number);
    return number != NULL;
}

bool simplify_variable(Tree *tree, Site site, unsigned variant)
{
    Node *declaration = site.node;
    CType *type = &declaration->type;
    if (declaration->kind != NODE_DECLARE)
        return false;
    if (variant == 0 && (!is_number(*type) || type->space != SPACE_PRIVATE) &&
        !equal(declaration->stem, "out"))
        return make_one_number(tree, declaration);
    if (variant == 1 && type->is_volatile)
        type->is_volatile = false;
    else if (variant == 2 && type->lanes == 1)
        type->element = TYPE_INT;
    else if (variant == 3 && declaration->value > HOLDS_A_COUNT)
        declaration->value = HOLDS_A_COUNT;
    else if (variant == 4 && type->length > 2)
        type->length = 2;
    else
        return false;
    return true;
}

/* What simplify_types() does to each type of a tree. */
typedef struct {
    Type from, to;
    unsigned most_lanes;
} Retyping;

static void retype(CType *type, Retyping change)
{
    if (type->lanes && type->element == change.from)
        type->element = change.to;
    type->lanes = MIN_OF(type->lanes, change.most_lanes);
}

static void cut_vector(Node *vector)
{
    unsigned lanes = 0, count = 0;
    while (count < vector->count && lanes < vector->type.lanes)
        lanes += vector->children[count++]->type.lanes;
    vector->count = count;
    if (count == 1 && lanes == vector->type.lanes)
        replace(vector, vector->children[0]);
}

static void cut_swizzle(Node *swizzle)
{
    unsigned offered = swizzle->children[0]->type.lanes;
    uint64_t lanes = 0;
    for (unsigned i = 0; i < swizzle->type.lanes; i++)
        lanes |= (uint64_t)(lane_in_swizzle(swizzle, i) % offered) << 4 * i;
    swizzle->value = lanes;
    swizzle->op = BY_LETTERS;
    if (offered == 1)
        replace(swizzle, swizzle->children[0]);
}

static void retype_node(Node *node, Retyping change)
{
    for (unsigned i = 0; i < node->count; i++)
        retype_node(node->children[i], change);
    if (node->kind == NODE_LITERAL && node->type.element == change.from) {
        uint64_t lane = node->value;
        convert_lane(change.from, change.to, true, &lane);
        node->value = lane;
    }
    retype(&node->type, change);
    if (node->kind == NODE_VECTOR)
        cut_vector(node);
    else if (node->kind == NODE_SWIZZLE && change.most_lanes < MOST_LANES)
        cut_swizzle(node);
}

/* Of the whole kernel at once, since one vector's type holds that of its neighbours in place. At
 * the kernel's site it has fewer lanes, and at a declaration's that element type becomes int. */
bool simplify_types(Tree *tree, Site site, unsigned variant)
{
    Retyping change = {TYPE_INT, TYPE_INT, MOST_LANES};
    CType type = site.node->type;
    bool names_a_type = site.node->kind == NODE_DECLARE || site.node->kind == NODE_CAST;
    if (site.node == kernel_in(tree) && variant < 3)
        change.most_lanes = 1U << variant;
    else if (names_a_type && type.lanes && type.element != TYPE_INT && variant < 2)
        change = (Retyping){type.element, variant ? TYPE_UINT : TYPE_INT, MOST_LANES};
    else
        return false;
    retype_node(tree->program, change);
    for (Record *record = tree->records.items; record < tree->records.items + MOST_RECORDS;
         record++)
        for (unsigned i = 0; i < record->member_count; i++)
            retype(&record->members[i], change);
    return true;
}
