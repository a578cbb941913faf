"""These cases judge what a kernel wrote, so each notices a launch that does nothing."""

FAULTS = {
    "language/*": "drops=clEnqueueNDRangeKernel",
    # Silence is only a note, since the driver may print to another stream.
    "language/printf": "refuses=clEnqueueNDRangeKernel",
}
