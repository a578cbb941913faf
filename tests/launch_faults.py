"""Faults in launches, kernels and queries: see tests/driver/."""

from fault import Fault

HUGE = "runs-huge-ranges"
NARROW = "address-bits=32"

LAUNCH_FAULTS = [
    # The founding failures.
    Fault("local-id-zero", "work-item/ids-256x1 work-item/ids-null-local", says="get_local_id(0)"),
    Fault(
        "refuses-groups-above=255",
        "work-group/single-group-256 work-group/square-*",
        says="returned CL_INVALID_WORK_GROUP_SIZE (-54); expected CL_SUCCESS",
    ),
    Fault(
        "refuses-groups-above=1", "work-group/at-kernel-limit", says="CL_INVALID_WORK_GROUP_SIZE"
    ),
    Fault("size-is-an-int", "large-range/above-int32", says="0xffffffff800000e8", device=HUGE),
    Fault("id-is-32-bits", "large-range/offset-above-uint32", says="get_global_id(0)"),
    Fault(
        "queue-dies-on-nested-loops",
        "compiler/nested-uint-loops",
        violates_spec=False,
        says="CL_INVALID_COMMAND_QUEUE",
    ),
    Fault(
        "crash-on-unused-image",
        "image/empty-kernel-null-local image/empty-kernel-2x*",
        "crash",
        says="SIGSEGV in clSetKernelArg",
    ),
    Fault("local-memory-uncounted", "local-memory/size-query", says="is 0; expected at least 768"),
    # Wrong ids and sizes.
    Fault("group-id-zero", "work-item/ids-null-local-prime", says="get_group_id(0)"),
    Fault("one-group-too-many", "work-group/small-global-20", says="get_num_groups(0)"),
    Fault("work-dim-three", "work-group/required-size-match", says="get_work_dim()"),
    Fault("offset-ignored", "work-item/ids-3d-offset", says="outside the range"),
    Fault(
        "group-size-ignored",
        "work-group/sweep",
        says="shrunk to global 2, local 2: get_local_size(0)",
    ),
    Fault(
        "crashes-on-sides-above=10",
        "work-group/sweep",
        "crash",
        says="shrunk to global 11, local 11: The process crashed with SIGSEGV",
    ),
    # Dropped, repeated and miscompiled work.
    Fault(
        "last-group-dropped", "compiler/trailing-semicolon", violates_spec=False, says="sentinel"
    ),
    Fault("work-repeated", "work-group/small-global-20", says="Index 0 is 2; expected 1"),
    Fault("scalars-ignored", "work-group/rounded-up-global", says="still holds the sentinel"),
    Fault("guard-dropped", "work-group/rounded-up-global", says="The tail past the guard"),
    Fault("barrier-dropped", "local-memory/matmul-*", says="The product"),
    Fault("barrier-dropped", "work-group/at-kernel-limit-barrier", device="kernel-limit=2"),
    Fault(
        "register-clobbered",
        "work-group/at-kernel-limit-heavy",
        says="The sums",
        device="kernel-limit=2",
    ),
    Fault("comparison-inverted", "compiler/nested-uint-loops-stored", says="is 1; expected 1000"),
    Fault("first-column-skipped", "image/mean-value", says="channel sums"),
    Fault("local-addresses-wrap", "local-memory/at-limit-argument", says="The bytes read back"),
    Fault(
        "every-launch-aborts=59",
        "compiler/nested-uint-loops-no-* compiler/*-all-int compiler/*-constant-bound",
        violates_spec=False,
        says="CL_INVALID_OPERATION (-59), where it should reach CL_COMPLETE",
    ),
    # Refusals of what is valid.
    Fault("powers-of-two-only", "work-group/odd-sizes"),
    Fault("preferred-multiples-only", "work-group/not-preferred-multiple"),
    Fault(
        "refuses-ranges-above=1024",
        "work-group/global-above-item-limit large-range/below-int32 large-range/20-million-groups",
        says="CL_INVALID_GLOBAL_WORK_SIZE",
    ),
    # What is invalid, accepted or refused in the wrong way.
    Fault(
        "invalid-launch-accepted",
        "work-group/above-kernel-limit work-group/product-above-device-limit "
        "work-group/indivisible work-group/non-uniform work-group/required-size-mismatch "
        "large-range/offset-overflows image/empty-kernel-unset-argument",
        says="returned CL_SUCCESS; expected CL_INVALID_",
        device="kernel-limit=256",
    ),
    Fault(
        "invalid-launch-accepted",
        "large-range/beyond-address-bits work-group/global-size-zero",
        says="expected CL_INVALID_GLOBAL_WORK_SIZE",
        device=f"{NARROW} version=12",
    ),
    Fault("invalid-launch-accepted", "work-group/local-size-zero", device="version=31"),
    Fault(
        "refuses-with=54",
        "work-group/dimension-above-limit",
        says="expected CL_INVALID_WORK_ITEM_SIZE",
    ),
    Fault(
        "refuses-with=30",
        "image/empty-kernel-4x4 work-group/required-size-null-local",
        says="returned CL_INVALID_VALUE",
    ),
    Fault(
        "crash-on-invalid-launch",
        "work-group/indivisible",
        "crash",
        says="SIGFPE in clEnqueueNDRangeKernel",
    ),
    Fault(
        "crash-on-invalid-launch",
        "work-group/local-size-zero local-memory/just-over-*",
        "crash",
        violates_spec=False,
    ),
    Fault(
        "local-memory-unchecked local-addresses-wrap",
        "local-memory/far-over-*",
        violates_spec=False,
    ),
    Fault(
        "optimiser-crashes-on=use_local",
        "local-memory/at-limit-static",
        "crash",
        says="in clBuildProgram",
    ),
    # Queries.
    Fault("local-bytes=16384", "local-memory/minimum-size", says="expected at least 32768"),
    Fault("global-size-query-inverted", "query/global-work-size-*"),
    Fault(
        "kernel-limit=2048",
        "query/group-limits",
        says="is 2048; expected at most 1024",
        device="version=20",
    ),
    Fault("group-limit-is-an-array", "query/group-limits", says="is 24; expected 8"),
    Fault("malformed-version", "query/version-strings", says="OpenCL v3.0"),
    Fault("numeric-version-differs", "query/version-strings", says="CL_DEVICE_NUMERIC_VERSION"),
    Fault("platform-version=12", "query/version-strings", says="is 300; expected at most 120"),
]
