"""Faults in transfers, events and the other commands: see tests/driver/."""

from fault import Fault

RECTANGLE = "buffer/copy-rect-same-buffer-no-overlap"
FAILED_EVENT = "event/callback-on-failed-user-event"
FAILED_WAIT = "event/wait-on-already-failed-event"
FILL_IMAGE = "image/fill-image-unorm-rounding"
EMPTY_LOCAL = "local-memory/local-arg-size-zero"
PROFILING = "event/profiling-matches-wall-clock"
LINK = "build/link-failure-keeps-log"
PRIVATE_ARRAY = "barrier/private-array-across-barrier-max-group"

API_FAULTS = [
    # Programs and arguments.
    Fault("private-state-overflows", PRIVATE_ARRAY, "crash", violates_spec=False),
    Fault("private-array-lost", PRIVATE_ARRAY, says="The kept values"),
    Fault(
        "compiler-broken",
        "compiler/trailing-semicolon local-memory/far-over-limit-static",
        violates_spec=False,
        says="builds nothing",
    ),
    Fault("optimiser-crashes-on=PASTE_FIVE", "build/very-long-kernel-name", "crash"),
    Fault("local-memory-summed", "local-memory/local-memory-counted-per-kernel", says="(-11)"),
    Fault("empty-local-rule-inverted", EMPTY_LOCAL, says="expected CL_INVALID_ARG_SIZE"),
    Fault(
        "empty-local-rule-inverted", EMPTY_LOCAL, says="expected CL_SUCCESS", device="version=31"
    ),
    Fault("upper-lanes-lost", "printf/printf-wide-vectors", says='"ulong16 1,2,3,4,5,6,7,8,0,'),
    Fault("options-split-at-spaces", "build/include-path-with-space", says="BUILD_OPTIONS"),
    Fault("recursion-crashes", "build/recursive-helper-no-crash", "crash", violates_spec=False),
    Fault(
        "undefined-function-builds",
        "build/undefined-function-build-error",
        "crash",
        violates_spec=False,
    ),
    Fault("failed-link-crashes", LINK, "crash", violates_spec=False, says="clLinkProgram"),
    Fault("argument-size-unchecked", "argument/scalar-arg-wrong-size", says="8 bytes for a uint"),
    Fault("struct-half-copied", "argument/struct-argument-by-value", says="expected 5000000000"),
    Fault("structs-packed", "argument/host-struct-vector-padding", says="is 20; expected 32"),
    Fault("claims-non-uniform", "work-group/non-uniform", says="expected CL_SUCCESS"),
    # Buffers and images.
    Fault("overlap-test-too-eager", RECTANGLE, says="Source rows", device="version=20"),
    Fault("overlap-unchecked", RECTANGLE, says="expected CL_MEM_COPY_OVERLAP"),
    Fault("origin-checked-for-words-only", "buffer/sub-buffer-misaligned-origin", says="At half"),
    Fault("sub-buffers-never-written-back", "buffer/parent-read-after-*", says="The sums"),
    Fault("map-returns-a-copy", "buffer/map-returns-host-pointer", says="minus host_ptr"),
    Fault("vload3-reads-four", "buffer/vload3-at-buffer-end", "crash", says="SIGSEGV"),
    Fault("wide-patterns-cut", "buffer/fill-buffer-pattern", says="32-byte pattern"),
    Fault("pattern-read-late", "buffer/fill-buffer-pattern", says="is 238; expected 1"),
    Fault("static-memory-refused", "buffer/write-from-static-array", says="CL_INVALID_VALUE"),
    Fault("source-memory-written", "buffer/write-from-static-array", "crash", says="WriteBuffer"),
    Fault("last-page-not-copied", "buffer/large-buffer-tail-zeroed", says="is 0; expected"),
    Fault("allocation-limit-unchecked", "buffer/above-allocation-limit", says="BUFFER_SIZE"),
    Fault("constant-addresses-wrap", "buffer/constant-buffer-over-limit", says="sampled words"),
    Fault("fill-ignores-channel-order", FILL_IMAGE, says="Pure red"),
    Fault("fill-truncates", FILL_IMAGE, violates_spec=False, says="is 10; expected 11"),
    # Events.
    Fault("failed-event-calls-nobody", FAILED_EVENT, says="callbacks within"),
    Fault(
        "event-used-after-callback",
        "event/user-event-released-in-callback",
        "crash",
        violates_spec=False,
    ),
    Fault("failed-wait-gives=0", FAILED_WAIT, says="returned CL_SUCCESS; expected CL_EXEC_STATUS"),
    Fault("refused-read-runs", FAILED_WAIT, violates_spec=False, says="host's memory"),
    Fault("wait-list-ignored", "event/out-of-order-queue-user-event", says="pending user event"),
    Fault("profiling-divided-by=42", PROFILING, says="far below"),
    Fault("profiling-times=42", PROFILING, says="far above"),
]
