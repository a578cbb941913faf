#include "explain/diagnosis.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "explain/advice.h"
#include "known/matching.h"

/* The case that makes the same mistake as a launch which breaks the rule. */
static const char *const case_for_breach[RULE_COUNT] = {
    [RULE_ND_DIVISIBLE] = "work-group/indivisible",
    [RULE_ND_DEVICE_MAX] = "work-group/product-above-device-limit",
    [RULE_ND_KERNEL_MAX] = "work-group/above-kernel-limit",
    [RULE_ND_ITEM_MAX] = "work-group/dimension-above-limit",
    [RULE_ND_REQD_MISMATCH] = "work-group/required-size-mismatch",
    [RULE_ND_REQD_NULL] = "work-group/required-size-null-local",
    [RULE_ND_LOCAL_ZERO] = "work-group/local-size-zero",
    [RULE_ND_GLOBAL_ZERO] = "work-group/global-size-zero",
    [RULE_ND_GLOBAL_RANGE] = "large-range/beyond-address-bits",
    [RULE_ND_OFFSET] = "large-range/offset-overflows",
    [RULE_LM_OVER] = "local-memory/far-over-limit-argument",
};

static json_t *cases_like(const Ruling *ruling, Geometry geometry)
{
    json_t *ids = json_array();
    for (size_t i = 0; i < ruling->breach_count; i++)
        json_array_append_new(ids, json_string(case_for_breach[ruling->breaches[i].rule]));
    for (unsigned d = 0; !ruling->breach_count && d < geometry.global.dims; d++) {
        uint64_t size = geometry.global.size[d], offset = offset_in(geometry, d);
        if (size > INT32_MAX)
            json_array_append_new(ids, json_string("large-range/above-int32"));
        if (size > UINT32_MAX)
            json_array_append_new(ids, json_string("large-range/20-million-groups"));
        if (offset > UINT32_MAX)
            json_array_append_new(ids, json_string("large-range/offset-above-uint32"));
    }
    return ids;
}

static json_t *issues_met(const KnownIssues *issues, const json_t *host, const json_t *device,
                          json_t *case_ids)
{
    json_t *met = json_array();
    for (size_t i = 0; i < issues->count; i++) {
        const KnownIssue *issue = &issues->items[i];
        const json_t *entry = issue->source;
        bool is_met = false;
        FOR_EACH (id, case_ids)
            is_met |= issue_lists_case(issue, text_of_json(id));
        if (is_met && issue_applies_to(issue, host, device, NULL))
            json_array_append_new(met, json_pack("{sO sO sO*}", "id", get(entry, "id"), "summary",
                                                 get(entry, "summary"), "workaround",
                                                 get(entry, "workaround")));
    }
    json_decref(case_ids);
    return met;
}

static json_t *rounded_up_json(Geometry rounded, Geometry wanted)
{
    Text guard = {0};
    for (unsigned d = 0; d < rounded.global.dims; d++)
        if (rounded.global.size[d] != wanted.global.size[d])
            text_join(&guard, " || ", "get_global_id(%u) >= %" PRIu64, d,
                      wanted.global.size[d] + offset_in(wanted, d));
    if (!guard.data)
        return json_null();
    json_t *json = json_pack("{so so}", "global", range_json(rounded.global), "local",
                             range_json(rounded.local));
    put_format(json, "guard", "if (%s) return;", guard.data);
    free(guard.data);
    return json;
}

/* With no local size a driver has to pick a divisor, within its limits. */
static json_t *device_hints(const DeviceLimits *limits, const KernelLimits *kernel,
                            Geometry geometry)
{
    json_t *hints = json_array();
    for (unsigned d = 0; !geometry.local.dims && d < MIN_OF(geometry.global.dims, MAX_DIMS); d++) {
        uint64_t size = geometry.global.size[d], divisor = 2;
        uint64_t longest = MIN_OF(MIN_OF(limits->max_side[d], kernel->max_group), 1 << 16);
        while (divisor <= longest && size % divisor)
            divisor++;
        if (size > 1 && longest > 1 && divisor > longest && !kernel->is_non_uniform)
            json_array_append_new(
                hints,
                json_sprintf("%" PRIu64 " is prime, or has no divisor from 2 to %" PRIu64 ", so "
                             "get_local_id(%u) will be 0 in every item.",
                             size, longest, d));
    }
    return hints;
}

json_t *diagnose(const json_t *device, const KernelLimits *kernel, Geometry geometry,
                 const json_t *host, const KnownIssues *known_issues)
{
    DeviceLimits limits = device_limits_from_json(device);
    Ruling ruling = rule_on_launch(&limits, kernel, geometry);
    json_t *rules = json_array(), *reasons = json_array(), *sizes = json_array(),
           *codes = json_array();
    for (const Breach *breach = ruling.breaches; breach < ruling.breaches + ruling.breach_count;
         breach++) {
        if (!array_has_text(rules, rule_id(breach->rule)))
            json_array_append_new(rules, json_string(rule_id(breach->rule)));
        json_array_append_new(reasons,
                              json_pack("{ss ss si ss sb}", "rule", rule_id(breach->rule), "reason",
                                        breach->reason.text, "code", breach->code, "name",
                                        code_name(breach->code), "must_refuse", breach->is_strict));
    }
    for (size_t i = 0; i < ruling.expectation.allowed.count; i++)
        json_array_append_new(codes, json_integer(ruling.expectation.allowed.codes[i]));
    Advice advice = ruling.breach_count ? advise(&limits, kernel, geometry) : (Advice){0};
    for (size_t i = 0; i < advice.local_size_count; i++)
        json_array_append_new(sizes, range_json(advice.local_sizes[i]));

    return json_pack("{sb so so so so so so so}", "valid", !ruling.breach_count, "broken_rules",
                     rules, "reasons", reasons, "expected_codes", codes, "local_sizes", sizes,
                     "rounded_up", rounded_up_json(advice.rounded_up, geometry), "hints",
                     device_hints(&limits, kernel, geometry), "known_issues",
                     issues_met(known_issues, host, device, cases_like(&ruling, geometry)));
}

static void hint_at_overflow(json_t *hints, Range range)
{
    for (unsigned d = 0; d < MIN_OF(range.dims, MAX_DIMS); d++)
        if (range.size[d] > UINT64_MAX - (uint64_t)INT32_MAX - 1)
            json_array_append_new(hints, json_sprintf("%" PRIu64 " is the int %" PRId64
                                                      " as a size_t, so an int has probably "
                                                      "overflowed on the host. Multiply in size_t.",
                                                      range.size[d], (int64_t)range.size[d]));
}

json_t *general_hints(Geometry geometry)
{
    json_t *hints = json_array();
    hint_at_overflow(hints, geometry.global);
    hint_at_overflow(hints, geometry.local);
    hint_at_overflow(hints, geometry.offset);
    if (!json_array_size(hints) && range_volume(geometry.global) > INT32_MAX)
        json_array_append_new(
            hints, json_string("The range has 2^31 items or more, too many for an int. Use "
                               "size_t for sizes on the host and for ids in the kernel."));
    if (!geometry.local.dims)
        json_array_append_new(
            hints, json_string("With no local size the driver chooses one. It may choose groups "
                               "of one item, which makes every local id 0; a prime global size "
                               "usually leads to that."));
    return hints;
}
