#include "model/survey.h"

void map_span(Mapper *mapper, void *value)
{
    Span *span = value;
    map_size(mapper, "first", &span->first);
    map_size(mapper, "end", &span->end);
}

void map_lead(Mapper *mapper, void *value)
{
    Lead *lead = value;
    map_size(mapper, "check", &lead->check);
    map_object(mapper, "outcome", map_outcome, &lead->outcome);
    map_flag_if_set(mapper, "has_upset_gpu", &lead->has_upset_gpu);
    map_unsigned(mapper, "aspect", &lead->aspect);
    map_unsigned(mapper, "lane", &lead->lane);
    map_size(mapper, "item", &lead->item);
    map_size(mapper, "wrong_count", &lead->wrong_count);
}

void map_accuracy(Mapper *mapper, void *value)
{
    Accuracy *accuracy = value;
    map_text(mapper, "function", &accuracy->function);
    map_real(mapper, "worst_ulps", &accuracy->worst_ulps);
    if (has_field(mapper, "bound", accuracy->bound >= 0))
        map_real(mapper, "bound", &accuracy->bound);
    else if (is_reading(mapper))
        accuracy->bound = -1;
    map_text(mapper, "input", &accuracy->input);
}

void map_survey(Mapper *mapper, void *value)
{
    Survey *survey = value;
    MAP_LIST(mapper, "leads", map_lead, survey->leads, survey->lead_count);
    map_size(mapper, "reached", &survey->reached);
}
