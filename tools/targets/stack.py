"""Derives the most stack that a firmware image can use, from its machine code and the ply cap.

Each function's frame is read off its disassembly, and the bound is the heaviest path through the
calls. Whatever can't be accounted for is an error: an unknown change to the stack pointer, a
recursion without a stated limit, or a call through a pointer that POINTER_CALLS doesn't explain.
"""

import re
import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path

# What a call through a pointer may reach, by patterns of names. The first to fit the caller holds.
POINTER_CALLS = {
    r"Host>::poll$": r"^hear_commands$",
    r"Host>::now_ms$": r"^now_ms$",
    r"Host>::progress$|Report>::|::give_line$": r"^show_line$|Lines>::line$",
    r"(Searcher|Root)<.*>>::(poll|listen|read_clock)$": r"Host>::(poll|now_ms)$",
    r"::generate_to$": r"^(?!.*perft_compact).*Visit>::visit$",
    r"Sink>::": r"^$",
    r"^perft's generator$": r"::perft_compact::.*Visit>::visit$",
    r"::play_line$": r"^<*inlay::.*\{closure",
    r"::work_(tiny|small)$": r"Host>::|Leader<.*>>::search::\{closure|RootSearch>::",
    r"Leader<.*>>::search::\{closure|::play::": r"Level>::draw|RootSearch>::",
    r"": r"Host>::|Lines>::line$",
}

# The recursions. Each of these frames is a ply towards the cap.
SEARCH = (
    r"enabled_apart::<.*::(search_without|quiesce)::\{closure#0\}>$"
    r"|::trace_move$|RootSearch>::probe$"
)
# The mate solver passes through this once for each move of the attacker, which is two plies.
SOLVER = r"Solver<.*>::mates$"
# The frame at the cap only evaluates, and picks no move.
PICKER = r"::next_candidate$|::next_move::"
PERFT_GENERATOR, MAX_PERFT_DEPTH = "perft's generator", 8

INSTRUCTION = re.compile(r"^ *[0-9a-f]+:\s+([a-z]\w*)(?:\.[nw])?[ \t]*(.*)$", re.MULTILINE)
CALLS = ("bl", "jal", "jalr")

ENTRY, INTERRUPT = "on_reset", "on_serial"
# A Cortex-M saves eight registers for an interrupt, and may add a word to align them.
INTERRUPT_ENTRY_BYTES = 36


class UnboundedError(Exception):
    """The image does something that the derivation can't account for."""


@dataclass(eq=False)
class Function:
    name: str
    frame: int = 0
    calls: set["Function"] = field(default_factory=set)
    calls_pointer: bool = False


def disassemble(objdump: str, image: Path) -> list[Function]:
    """The functions of a Thumb or RISC-V image, with their frames and direct calls."""
    command = [objdump, "--disassemble", "--demangle", "--no-show-raw-insn", str(image)]
    listing = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    parts = re.split(r"^([0-9a-f]{8}) <([^.].*)>:$", listing, flags=re.MULTILINE)[1:]
    functions = {
        int(at, 16): Function(name) for at, name in zip(parts[::3], parts[1::3], strict=True)
    }
    for function, body in zip(functions.values(), parts[2::3], strict=True):
        read_body(function, body, functions)
    return list(functions.values())


def read_body(function: Function, body: str, functions: dict[int, Function]) -> None:
    for operation, operands in re.findall(INSTRUCTION, body):
        if function.name != ENTRY or operation == "push":
            function.frame += growth(operation, operands, function.name)
        if not re.fullmatch(r"b\w*|cbn?z|j|jal|jalr|jr", operation):
            continue
        if target := re.search(r"<(.*)>", operands):
            callees = {each for each in functions.values() if each.name == target[1]}
            function.calls |= callees - (set() if operation in CALLS else {function})
        elif re.fullmatch(r"blx|bx\w*|jalr", operation) and operands != "lr":
            function.calls_pointer = True
    if function.calls_pointer:
        # Thumb may keep the address of a function that it calls often among its constants.
        addresses = {int(word, 16) - 1 for word in re.findall(r"\.word\s+(\w+)", body)}
        function.calls |= {functions[address] for address in addresses & functions.keys()}


def growth(operation: str, operands: str, name: str) -> int:
    """The bytes by which one instruction lowers the stack pointer."""
    if operation == "push":
        return 4 * len(operands.split(","))
    if step := re.search(r"\[sp, #-(\w+)\]!", operands):
        return int(step[1], 0)
    if not operands.startswith("sp,") or operation in ("ldm", "stm"):
        return 0
    if step := re.match(r"sp, (?:sp, )?#?(-?(?:0x[0-9a-f]+|\d+))", operands):
        return max(0, int(step[1], 0) * (1 if operation.startswith("sub") else -1))
    # Thumb aligns a frame, to 64 at most, by way of r4.
    if (operation, operands) == ("mov", "sp, r4"):
        return 64
    # A large or aligned frame is left by way of the frame pointer.
    if operation in ("mov", "addi") and operands.startswith(("sp, r6", "sp, s0")):
        return 0
    raise UnboundedError(f"{name} changes the stack pointer by `{operation} {operands}`")


def follow_pointers(functions: list[Function]) -> None:
    """Adds the calls through pointers to the direct ones."""
    # The move generator calls the closure of its caller, and only perft's recurses.
    generator = next(each for each in functions if each.name.endswith("::generate_to"))
    # It may do so through a method of its sink, whose frame is counted as its own.
    generator.frame += max(
        (each.frame for each in generator.calls if each.calls_pointer), default=0
    )
    for_perft = replace(generator, name=PERFT_GENERATOR, calls=set(generator.calls))
    for function in functions:
        if "::perft_compact" in function.name and generator in function.calls:
            function.calls ^= {generator, for_perft}
    functions.append(for_perft)

    for caller in (function for function in functions if function.calls_pointer):
        pattern = next(to for by, to in POINTER_CALLS.items() if re.search(by, caller.name))
        caller.calls |= {each for each in functions if re.search(pattern, each.name)}


def heaviest_path(functions: list[Function], ply_cap: int) -> list[Function]:
    """The calls that take the most stack, with an interrupt on top where the image has one."""
    known: dict[tuple[Function, int, int], list[Function] | None] = {}

    def below(function: Function, plies: int, perft_plies: int) -> list[Function]:
        plies -= bool(re.search(SEARCH, function.name))
        plies -= 2 * bool(re.search(SOLVER, function.name))
        perft_plies -= function.name == PERFT_GENERATOR
        if plies < bool(re.search(PICKER, function.name)) or perft_plies < 0:
            return []
        key = (function, plies, perft_plies)
        if key not in known:
            known[key] = None
            paths = [below(callee, plies, perft_plies) for callee in function.calls]
            known[key] = [function, *max(paths, key=weight, default=[])]
        path = known[key]
        if path is None:
            raise UnboundedError(f"{function.name} recurses without a limit")
        return path

    by_name = {function.name: function for function in functions}
    path = below(by_name[ENTRY], ply_cap, MAX_PERFT_DEPTH)
    if INTERRUPT in by_name:
        path = [
            *path,
            Function("interrupt", INTERRUPT_ENTRY_BYTES),
            *below(by_name[INTERRUPT], 0, 0),
        ]

    reached = {function for function, _, _ in known}
    for function in functions:
        if function.frame and function not in reached:
            raise UnboundedError(f"nothing is known to call {function.name}")
    return path


def weight(path: list[Function]) -> int:
    return sum(function.frame for function in path)


def worst_path(objdump: str, image: Path, ply_cap: int) -> list[Function]:
    functions = disassemble(objdump, image)
    follow_pointers(functions)
    return heaviest_path(functions, ply_cap)


def describe(path: list[Function]) -> str:
    """A line for each function on a path: its frame, how often it is there, and its name."""
    modules = re.compile(r"[a-z_]+::(?=[a-zA-Z])")
    return "\n".join(
        f"{function.frame:6} x {path.count(function):<3} {modules.sub('', function.name)}"
        for function in dict.fromkeys(path)
    )
