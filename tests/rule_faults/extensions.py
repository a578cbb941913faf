"""Faults for the cases of cases/extension."""

FAULTS = {
    "extension/built-in-functions": "drops=clEnqueueNDRangeKernel",
    "extension/command-buffer-replay": "drops=clCommandNDRangeKernelKHR",
    "extension/command-buffer-transfers": "drops=clCommandCopyBufferRectKHR",
    "extension/device-addresses": "drops=clEnqueueNDRangeKernel",
    "extension/device-uuid": "garbles=clGetDeviceInfo query=4204",  # CL_DEVICE_LUID_VALID_KHR
    "extension/entry-points": "refuses=clGetExtensionFunctionAddressForPlatform",
    "extension/intel-sub-group-*": "drops=clEnqueueNDRangeKernel",
    "extension/pointer-list-at-page-end": "refuses=clSetKernelExecInfo",
    "extension/queue-with-properties": "garbles=clGetCommandQueueInfo",
    "extension/sub-group-*": "drops=clEnqueueNDRangeKernel",
    "extension/suggested-local-size": "refuses=clGetKernelSuggestedLocalWorkSizeKHR",
    "extension/usm-allocations": "refuses=clMemBlockingFreeINTEL",
    "extension/usm-commands": "drops=clEnqueueMemFillINTEL",
    "extension/usm-in-kernels": "drops=clEnqueueNDRangeKernel",
    "info/clGetCommandBufferInfoKHR": "garbles=clGetCommandBufferInfoKHR",
    "info/clGetKernelSubGroupInfo": "garbles=clGetKernelSubGroupInfo",
    "info/clGetKernelSubGroupInfoKHR": "garbles=clGetKernelSubGroupInfoKHR",
    "info/clGetMemAllocInfoINTEL": "garbles=clGetMemAllocInfoINTEL",
}
