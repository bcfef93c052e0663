"""Choosing the device, and getting the most out of a CPU."""

import ctypes
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def tune_process() -> None:
    torch.set_flush_denormal(True)
    if platform.libc_ver()[0] == "glibc":
        # By default each large tensor is mapped afresh, and the page faults take 40% of a step.
        allocator = ctypes.CDLL(None)
        allocator.mallopt(_M_MMAP_MAX, 0)
        allocator.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


@contextmanager
def mixed_precision(device: torch.device) -> Iterator[None]:
    """Compute in bfloat16 where the hardware has it; elsewhere it would be slower."""
    if device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False):
        with torch.autocast("cuda", torch.bfloat16):
            yield
    elif device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
        with torch.autocast("cpu", torch.bfloat16), _SlowConvolutionsInFloat32():
            yield
    else:
        yield


class _SlowConvolutionsInFloat32(TorchFunctionMode):
    """oneDNN's bfloat16 gradient for wide or strided depthwise kernels is ten times slower."""

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        if func is torch.conv2d and len(args) > 3:
            features, weight, _, stride, *_ = args
            wide = weight.shape[-1] > 3 and weight.requires_grad
            if weight.shape[1] == 1 and (wide or stride[0] > 1):
                with torch.autocast("cpu", enabled=False):
                    return func(features.float(), *args[1:]).bfloat16()
        return func(*args, **(kwargs or {}))
