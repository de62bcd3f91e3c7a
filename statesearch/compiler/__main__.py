"""Print the intermediate code of a file's `problem()`: `python -m statesearch.compiler FILE`."""

import runpy
import sys

from statesearch.budgets.budget import Budget
from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.kernel import compile_kernel
from statesearch.model.members import MEMBERS
from statesearch.model.model import model_of
from statesearch.runs.run import Run
from statesearch.transforms.keys import over_keys


def main(file: str) -> None:
    """Compile every function that the problem has."""
    model = over_keys(model_of(runpy.run_path(file)["problem"]()))
    run = Run(model, Budget(), activity="", uses=MEMBERS)
    try:
        print(compile_kernel(run, may_go_back=True))
    except NotCompiledError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
