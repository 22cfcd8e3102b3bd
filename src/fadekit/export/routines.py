"""Routines that compute a fade on the machine, as source files."""

from pathlib import Path

from ..model.errors import UsageError, lookup
from ..model.machines import get_machine
from ..model.spelling import option
from ..targets.registry import ROUTINES
from ..targets.symbols import symbol
from ..targets.syntaxes import comment
from .code import choose_syntax, is_c, write_text


def write_routine(method: str, machine_name: str, path: Path, syntax: str | None, name: str | None) -> None:
    machine = get_machine(machine_name)
    if ":" in method:
        raise UsageError(f"a routine takes its options when it is called: leave out ':{method.partition(':')[2]}'")
    method = lookup("routine", method, {known: known for known, _ in ROUTINES})
    if is_c(path) and syntax:
        raise UsageError(f"{option('syntax')} is for assembly: end the name in .s or .asm", "syntax")
    language = "c" if is_c(path) else choose_syntax(machine, syntax, "end the name in .h for C")
    if (method, language) not in ROUTINES:
        ways = ["C (.h)" if way == "c" else f"{way} (.s)" for known, way in ROUTINES if known == method]
        raise UsageError(f"the {method} routine comes in {' or '.join(ways)}, not {language}")
    source = ROUTINES[method, language](machine, symbol(name, path.stem, language))
    write_text(path, [comment([f"fadekit routine {method} -m {machine.name}"], language), "\n", source])
