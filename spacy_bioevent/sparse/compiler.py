"""How kernels are compiled.

A first run waits for the compiler, so kernels are few and small. They allocate nothing: callers
hand them their buffers. numba's cache watches only a kernel's own file: after editing a kernel
that another file calls, delete the `__pycache__` folders.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# With nothing allocated there are no references to count, which halves the time to compile.
_compile = partial(numba.njit, nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the result for later runs."""
    compiled = _compile()(function)
    with suppress(RuntimeError):  # No folder is writable, so every process compiles for itself.
        compiled.enable_caching()
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, _compile(no_cpython_wrapper=True)(function))


class _Announcer(event.Listener):
    announced = False

    def on_start(self, event: event.Event) -> None:
        ours = event.data["dispatcher"].py_func.__module__.startswith("spacy_bioevent")
        if ours and not self.announced:
            self.announced = True
            logging.getLogger("spacy_bioevent").warning(
                "Compiling for this machine. It takes some seconds, and later runs skip it."
            )

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
