#include "hunt/weight.h"

static size_t weight_of_type(const Tree *tree, CType type)
{
    size_t weight = type.length + type.is_volatile + (type.record ? 8 : type.lanes);
    weight += type.element == TYPE_INT ? 0 : type.element == TYPE_UINT ? 1 : 2;
    return weight + (type.record ? record_of(&tree->records, type)->member_count : 0);
}

static size_t own_weight(const Tree *tree, const Node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
        return weight_of_type(tree, node->type) + (node->value > 9);
    case NODE_VARIABLE:
        return 6;
    case NODE_QUERY:
        return node->op == QUERY_LOCAL_ID && node->value == 0 ? 6 : 7;
    case NODE_DECLARE:
        return 8 + weight_of_type(tree, node->type) + (node->value > HOLDS_A_COUNT) +
               (node->type.space == SPACE_PRIVATE ? 0 : 8);
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_SWIZZLE:
        return 3 + weight_of_type(tree, node->type) + node->op;
    case NODE_BINARY:
    case NODE_ASSIGN:
    case NODE_BARRIER:
        return 4 + (is_comparison(node->op) ? 1 : MIN_OF(node->op, 2));
    case NODE_BLOCK:
        return node->count > 0;
    case NODE_IF:
        return node->children[2]->count ? 14 : 8;
    case NODE_ATOMIC:
    case NODE_FUNCTION:
    case NODE_SWITCH:
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        return 24;
    default:
        return 6;
    }
}

static size_t weight_of_node(const Tree *tree, const Node *node)
{
    size_t weight = own_weight(tree, node);
    for (unsigned i = 0; i < node->count; i++)
        weight += weight_of_node(tree, node->children[i]);
    return weight;
}

size_t weight_of(const Tree *tree)
{
    Geometry geometry = tree->geometry;
    return weight_of_node(tree, tree->program) + range_volume(geometry.global) +
           geometry.global.dims + geometry.offset.dims;
}
