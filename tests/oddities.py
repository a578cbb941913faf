"""Legal but unusual drivers, as switches of the simulated one, with results that each must give."""

# No 64-bit integers, doubles or atomics, and the least memory that the profile allows.
EMBEDDED = (
    "embedded address-bits=32 local-bytes=1024 local-overhead=32 compiler-checks-local-memory"
)

ODDITIES = {
    "plain": ("", {"work-group/sweep": "pass", "query/global-work-size-built-in": "pass"}),
    "Apple's CPU device": (
        "version=12 platform-version=12 second-side=1 third-side=1 kernel-limit=128 "
        "barrier-limit=1",
        {
            "work-item/ids-256x1": "pass",
            "work-group/at-kernel-limit-barrier": "pass",
            "work-group/required-size-match": "skip",
        },
    ),
    "a small old GPU": (
        "gpu version=10 device-limit=512 kernel-limit=256 local-bytes=16411 local-overhead=32",
        {
            "local-memory/at-limit-argument": "note",
            "local-memory/matmul-tile-32": "pass",
            "work-item/ids-3d-offset": "pass",
        },
    ),
    "groups of one": ("groups-of-one", {"work-item/ids-null-local": "note"}),
    "no images": ("no-images", {"image/mean-value": "skip"}),
    "no doubles": ("no-doubles", {"local-memory/matmul-tile-16": "pass"}),
    "no compiler": ("no-compiler", {"work-group/sweep": "skip", "query/version-strings": "pass"}),
    "32 address bits": (
        "address-bits=32",
        {"large-range/beyond-address-bits": "pass", "large-range/20-million-groups": "pass"},
    ),
    "an embedded profile": (
        f"{EMBEDDED} version=12",
        {
            "local-memory/minimum-size": "pass",
            "image/mean-value": "skip",
            "printf/printf-wide-vectors": "pass",
        },
    ),
    "the other of two codes": (
        "prefers-the-other-code third-side=1024",
        {"work-group/dimension-above-limit": "pass"},
    ),
    "out of resources": ("out-of-resources", {"work-group/square-16x16": "note"}),
    "a newer version with other rules": (
        "version=42 refuses-with=30",
        {"work-group/indivisible": "note", "query/version-strings": "pass"},
    ),
}

# The cases that go down the specification tell more versions apart.
POSES = {
    **{name: switches for name, (switches, _) in ODDITIES.items()},
    "OpenCL 1.1": "version=11 platform-version=11",
    "an embedded profile of OpenCL 1.0": f"{EMBEDDED} version=10",
}

# What no pose over PoCL can get right, by switch: case and part.
BEYOND_THE_POSE = {
    # PoCL compiles for the host, so a kernel's size_t and pointers keep their 64 bits.
    "address-bits=32": ("info/macros", "The size of addresses"),
}

# Where the text is loose, one case notes what the driver did: switches, case, part of the message.
NOTED = [
    ("callback-told-of-success", "event/callback-on-failed-user-event", "negative status is 0"),
    ("failed-wait-gives=36", "event/wait-on-already-failed-event", "CL_INVALID_COMMAND_QUEUE"),
    ("kernel-limit=2048 version=12", "query/group-limits", "is 2048; expected at most 1024"),
    ("overlap-test-too-eager version=12", "buffer/copy-rect-same-buffer-no-overlap", "Source rows"),
    ("long-names-refused", "build/very-long-kernel-name", "CL_BUILD_PROGRAM_FAILURE"),
]
