"""Faults for the cases of cases/extension."""

FAULTS = {
    "extension/built-in-functions": "drops=clEnqueueNDRangeKernel",
    "extension/command-buffer-replay": "drops=clCommandNDRangeKernelKHR",
    "extension/command-buffer-transfers": "drops=clCommandCopyBufferRectKHR",
    "extension/device-addresses": "drops=clEnqueueNDRangeKernel",
    "extension/queue-and-uuid": "garbles=clGetDeviceInfo query=4204",  # CL_DEVICE_LUID_VALID_KHR
    "extension/entry-points": "drops=clGetExtensionFunctionAddressForPlatform",
    "extension/intel-sub-group-*": "drops=clEnqueueNDRangeKernel",
    "extension/pointer-list-at-page-end": "refuses=clSetKernelExecInfo",
    "extension/sub-group-*": "drops=clEnqueueNDRangeKernel",
    "extension/suggested-local-size": "refuses=clGetKernelSuggestedLocalWorkSizeKHR",
    "extension/usm-allocations": "refuses=clMemBlockingFreeINTEL",
    "extension/usm-commands": "drops=clEnqueueMemFillINTEL",
    "extension/usm-in-kernels": "drops=clEnqueueNDRangeKernel",
    "info/clGetCommandBufferInfoKHR": "garbles=clGetCommandBufferInfoKHR",
    "info/clGetKernelSubGroupInfo": "garbles=clGetKernelSubGroupInfo",
    "info/clGetMemAllocInfoINTEL": "garbles=clGetMemAllocInfoINTEL",
    # ocl-icd hands out an entry of its own for this name, which the simulated driver cannot wrap.
    "errors/clGetKernelSubGroupInfoKHR": "refuses=clCreateKernel",
    "info/clGetKernelSubGroupInfoKHR": "drops=clEnqueueNDRangeKernel",
}
