"""A Numba pipeline for functions that are only ever called from other compiled code.

Numba optimises every function, and makes machine code of it, together with all that it calls. A
rule six calls deep goes through that six times, and only the last is ever run. This pipeline stops
at LLVM's intermediate code, and leaves the rest to the entry point that links it in.

It takes a quarter off the first compile. It overrides private methods, so if a release of Numba
breaks it, drop `pipeline_class` in `jit.py`: the code that comes out is the same.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _IntermediateCode(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> SimpleNamespace:
        return SimpleNamespace(set_env=lambda _name, _environment: None)


class LinkOnly(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _IntermediateCode(
            self.state.targetctx.codegen(), function.__qualname__
        )
        return super().compile_extra(function)
