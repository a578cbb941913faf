#include "hunt/repair.h"

#include "hunt/interpreter.h"

enum { MOST_REPAIRS = 150 };

static bool replace(Node *node, const Node *by)
{
    *node = *by;
    return true;
}

static bool blank_statement(Node *statement)
{
    if (!statement || statement->kind == NODE_DECLARE || statement->kind == NODE_RETURN)
        return false;
    return replace(statement, &(Node){NODE_BLOCK});
}

static bool is_part_of(const Node *whole, const Node *node)
{
    for (unsigned i = 0; i < whole->count; i++)
        if (is_part_of(whole->children[i], node))
            return true;
    return whole == node;
}

/* What is stored to, or pointed to, cannot give way to a number. */
static bool is_only_read(const Flaw *flaw)
{
    const Node *statement = flaw->statement;
    return is_expression(flaw->node) && is_number(flaw->node->type) &&
           !(statement->kind == NODE_ASSIGN && is_part_of(statement->children[0], flaw->node));
}

/* A conversion to an unsigned type wraps, and as_type then takes the same bits as signed. */
static bool repair_conversion(Tree *tree, const Flaw *flaw)
{
    Node *node = flaw->node;
    if (node->kind == NODE_ASSIGN) {
        node->op = node->op == OP_XOR ? OP_NONE : OP_XOR;
        return true;
    }
    bool is_the_cast = node->kind == NODE_CAST && node->type.element == flaw->wanted;
    Node *operand = copy_node(tree, is_the_cast ? node->children[0] : node);
    CType from = operand->type, to = number_type(flaw->wanted, from.lanes);
    Casting plain = from.lanes == 1 ? CAST_PLAIN : CAST_CONVERTS;
    if (to.element == TYPE_SIZE)
        return replace(node, new_small_number(tree, node->type, 1));
    if (!is_integer(from))
        return replace(node, new_cast(tree, CAST_SATURATES, to, operand));
    if (!is_integer(to)) {
        operand = new_binary(tree, OP_AND, operand, new_small_number(tree, from, 63));
        return replace(node, new_cast(tree, plain, to, operand));
    }
    CType twin = number_type(unsigned_twin(to.element), to.lanes);
    if (!is_same_type(from, twin))
        operand = new_cast(tree, plain, twin, operand);
    return replace(node, new_cast(tree, CAST_REINTERPRETS, to, operand));
}

static bool repair_operation(Tree *tree, const Flaw *flaw)
{
    Node *node = flaw->node, *first = node->children[0];
    bool is_operator = node->kind == NODE_BINARY || node->kind == NODE_ASSIGN;
    if (is_operator && is_integer(first->type)) {
        node->op = node->op == OP_SHIFT_LEFT ? OP_SHIFT_RIGHT : OP_XOR;
        return node->kind == NODE_ASSIGN || node->type.element != TYPE_SIZE || replace(node, first);
    }
    if (node->kind == NODE_ASSIGN)
        return blank_statement(node);
    return replace(node, is_same_type(first->type, node->type)
                             ? first
                             : new_small_number(tree, node->type, 1));
}

static bool repair(Tree *tree, const Flaw *flaw)
{
    switch (flaw->kind) {
    case FLAW_CONVERSION:
        return repair_conversion(tree, flaw);
    case FLAW_OPERATION:
        return repair_operation(tree, flaw);
    case FLAW_ACCESS:
        if (is_only_read(flaw))
            return replace(flaw->node, new_small_number(tree, flaw->node->type, 1));
        return blank_statement(flaw->statement);
    case FLAW_CONTROL:
        return blank_statement(flaw->statement);
    default:
        return false;
    }
}

/* Names are never used twice, so a bare block's statements can stand in its place. */
static void dissolve_blocks(Tree *tree, Node *node)
{
    bool holds_statements = node->kind == NODE_BLOCK || node->kind == NODE_CASE;
    for (unsigned i = node->count; i-- > 0;) {
        Node *child = node->children[i];
        dissolve_blocks(tree, child);
        if (!holds_statements || child->kind != NODE_BLOCK)
            continue;
        remove_child(node, i);
        for (unsigned j = 0; j < child->count; j++)
            insert_child(tree, node, i + j, child->children[j]);
    }
}

bool repair_tree(Tree *tree)
{
    for (int round = 0; round < MOST_REPAIRS; round++) {
        dissolve_blocks(tree, tree->program);
        Interpretation run = interpret(tree, NULL);
        arena_free(&run.arena);
        if (!run.flaw.kind)
            return true;
        if (!repair(tree, &run.flaw))
            return false;
    }
    return false;
}

bool is_unused(const Tree *tree, Site site)
{
    bool is_named = site.node->kind == NODE_DECLARE || site.node->kind == NODE_FUNCTION;
    bool is_needed = site.node == kernel_in(tree) || site.parent->kind == NODE_FOR ||
                     (site.parent->kind == NODE_FUNCTION && site.parent != kernel_in(tree));
    return is_named && !is_needed && !count_uses(tree->program, site.node->name);
}

/* From the end, since a declaration can only name earlier ones. */
void drop_the_unused(Tree *tree)
{
    Sites sites = sites_below(tree, tree->program);
    for (size_t i = sites.count; i-- > 0;)
        if (is_unused(tree, sites.items[i]))
            remove_child(sites.items[i].parent, sites.items[i].index);
}

void resize_groups(Tree *tree, Range group)
{
    Geometry *geometry = &tree->geometry;
    for (unsigned d = 0; d < geometry->global.dims; d++) {
        geometry->global.size[d] =
            geometry->global.size[d] / geometry->local.size[d] * range_side(group, d);
        geometry->local.size[d] = range_side(group, d);
    }
}
