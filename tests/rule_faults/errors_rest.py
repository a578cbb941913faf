"""Faults for the cases that check what comes back beside an error's code."""

FAULTS = {"object/binary-statuses": "miscodes=clCreateProgramWithBinary"}
