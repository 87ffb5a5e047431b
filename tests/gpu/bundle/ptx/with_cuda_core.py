"""Loads PTX through cuda.core, for check-ptx to capture."""

from cuda.core import Device, Program, ProgramOptions

device = Device()
device.set_current()
source = 'extern "C" __global__ void store_seven(int *p) { *p = 7; }'
code = Program(source, "c++", ProgramOptions(arch=f"sm_{device.arch}")).compile("ptx")
print(code.get_kernel("store_seven").num_arguments)
