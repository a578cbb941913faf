#include "model/quantity.h"

#include "base/json.h"

static void map_origin(Mapper *mapper, void *value)
{
    Quantity *quantity = value;
    map_text(mapper, "reading", &quantity->reading);
    if (!has_field(mapper, "left", quantity->operands != NULL)) {
        map_text(mapper, "answer", &quantity->answer);
        map_size(mapper, "index", &quantity->index);
        map_text(mapper, "text", &quantity->text);
        return;
    }
    if (is_reading(mapper))
        quantity->operands = arena_keep(mapper->arena, allocate(2 * sizeof(Quantity)));
    Quantity *operands = (Quantity *)quantity->operands;
    map_object(mapper, "left", map_quantity, &operands[0]);
    map_object(mapper, "right", map_quantity, &operands[1]);
}

void map_quantity(Mapper *mapper, void *value)
{
    Quantity *quantity = value;
    map_count(mapper, "value", &quantity->value);
    map_text(mapper, "what", &quantity->what);
    if (has_field(mapper, "from", quantity->reading != NULL))
        map_object(mapper, "from", map_origin, quantity);
}
