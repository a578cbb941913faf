FAULTS = {"errors/clSVMFree": "crashes=clSVMFree"}
