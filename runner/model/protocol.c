#include "model/protocol.h"

static void map_local_argument(Mapper *mapper, void *value)
{
    LocalArgument *argument = value;
    map_unsigned(mapper, "index", &argument->index);
    map_count(mapper, "bytes", &argument->bytes);
}

static void map_inspection(Mapper *mapper, void *value)
{
    Inspection *inspection = value;
    map_text(mapper, "source", &inspection->source);
    map_text(mapper, "kernel", &inspection->kernel);
    map_text(mapper, "options", &inspection->options);
    MAP_LIST(mapper, "local_arguments", map_local_argument, inspection->local_arguments,
             inspection->local_argument_count);
    map_flag_if_set(mapper, "asks_for_parameters", &inspection->asks_for_parameters);
}

void map_request(Mapper *mapper, void *value)
{
    Request *request = value;
    map_text(mapper, "case", &request->case_id);
    map_bytes(mapper, "path", &request->path);
    if (has_field(mapper, "inspect", request->inspection.source != NULL))
        map_object(mapper, "inspect", map_inspection, &request->inspection);
    map_real(mapper, "timeout", &request->timeout);
    map_count(mapper, "seed", &request->seed);
    map_flag_if_set(mapper, "thorough", &request->is_thorough);
    map_flag_if_set(mapper, "spares_the_gpu", &request->spares_the_gpu);
    map_bytes(mapper, "results_folder", &request->results_folder);
    map_bytes(mapper, "debugger", &request->debugger);
    map_text(mapper, "fatal_signal", &request->fatal_signal);
    map_flag_if_set(mapper, "gentle", &request->is_gentle);
    map_bytes(mapper, "outputs_folder", &request->outputs_folder);
    map_bytes(mapper, "working_folder", &request->working_folder);
    map_flag_if_set(mapper, "is_a_search", &request->is_a_search);
    map_text(mapper, "extra_options", &request->extra_options);
    map_count(mapper, "size", &request->size);
    map_size(mapper, "first_part", &request->first_part);
    MAP_LIST(mapper, "trials", map_trial, request->trials, request->trial_count);
    map_flag_if_set(mapper, "skips_new_trials", &request->skips_new_trials);
    if (map_presence(mapper, "survey", &request->has_survey))
        map_object(mapper, "survey", map_survey, &request->survey);
    map_object(mapper, "to_survey", map_span, &request->to_survey);
    map_flag_if_set(mapper, "hunts_a_hang", &request->hunts_a_hang);
}

void map_part_start(Mapper *mapper, void *value)
{
    PartStart *start = value;
    map_text(mapper, "name", &start->name);
    map_flag(mapper, "is_last", &start->is_last);
    map_flag(mapper, "stands_alone", &start->stands_alone);
}

void map_closing(Mapper *mapper, void *value)
{
    Closing *closing = value;
    map_outcome(mapper, &closing->body);
    map_flag(mapper, "is_reusable", &closing->is_reusable);
    map_flag(mapper, "is_halted", &closing->is_halted);
}

void map_observation(Mapper *mapper, void *values)
{
    map_values(mapper, "observed", values);
}
