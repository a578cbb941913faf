"""These cases judge what a kernel wrote or printed, so each notices a launch that does nothing."""

FAULTS = {"language/*": "drops=clEnqueueNDRangeKernel"}
