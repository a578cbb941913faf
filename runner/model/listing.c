#include "model/listing.h"

void map_rule(Mapper *mapper, const char *key, Rule *rule)
{
    if (is_reading(mapper))
        *rule = rule_from_id(get_text(mapper->object, key));
    else
        put_text(mapper->object, key, rule_id(*rule));
}

static void map_tags(Mapper *mapper, unsigned *tags)
{
    const char *may_stall = "may-stall";
    if (is_reading(mapper))
        *tags = array_has_text(get(mapper->object, "tags"), may_stall) ? MAY_STALL : 0;
    else
        put(mapper->object, "tags", texts_json((Texts){&may_stall, *tags & MAY_STALL ? 1 : 0}));
}

void map_listing(Mapper *mapper, void *value)
{
    Listing *listing = value;
    map_text_or_null(mapper, "id", &listing->about.id);
    map_text_or_null(mapper, "asks", &listing->about.asks);
    map_text_or_null(mapper, "story", &listing->about.story);
    map_rule(mapper, "rule", &listing->about.rule);
    map_text_or_null(mapper, "source", &listing->about.source);
    map_tags(mapper, &listing->about.tags);
    map_text_or_null(mapper, "control_of", &listing->about.control_of);
    map_text_or_null(mapper, "file", &listing->file);
    map_text_or_null(mapper, "revision", &listing->revision);
}
