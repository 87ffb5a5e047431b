"""Runs a Triton kernel, for check-ptx to capture."""

import torch
import triton
import triton.language as tl


@triton.jit
def add_one(p: tl.tensor) -> None:
    i = tl.arange(0, 8)
    tl.store(p + i, tl.load(p + i) + 1)


x = torch.zeros(8, device="cuda")
add_one[(1,)](x)
print(x.sum().item())
