"""Derives the most stack that a firmware image can use, from its machine code and the ply cap.

Each function's frame is read off its disassembly, and the bound is the heaviest path through the
calls. Whatever can't be accounted for is an error: an unknown change to the stack pointer, a
recursion without a stated limit, or a call through a pointer that POINTER_CALLS doesn't explain.
"""

import re
import subprocess
from ctypes import c_int32
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

BOOK_READERS = r"book::\w+::for_each_move$"
# What a call through a pointer may reach, by patterns of names. The first to fit the caller holds.
POINTER_CALLS = {
    r"Host>::poll$": r"^hear_commands$",
    r"Host>::now_ms$": r"^now_ms$",
    r"Host>::progress$|Report>::|::give_line$": r"^show_line$|Lines>::line$",
    r"(Searcher|Root)<.*>>::(poll|listen|read_clock)$": r"Host>::(poll|now_ms)$",
    r"::generate_to$": r"^(?!.*perft_compact).*Visit>::visit$",
    r"Sink>::": r"^$",
    r"^perft's generator$": r"::perft_compact::.*Visit>::visit$",
    r"::play_line$": r"^<*inlay::(?!perft|tree).*\{closure",
    r"::work_(tiny|small)$": r"(Host|RootSearch)>::|(Leader.*search|survey)::\{closure|::draw::<",
    # Levels.
    r"Leader<.*>>::search::\{closure": r"Level>::draw",
    r"::survey::\{closure": r"::human_moves::\{closure",
    r"Person>::(new|opinion::<.*>)$": r"RootSearch>::(setup|searched)$",
    r"::play::(level|human)::|::human_moves::\{closure": r"RootSearch>::",
    # Books.
    rf"{BOOK_READERS}|::epd::": r"(Book|Learning<.*>|Learning)>::\w+(::)?(<.*>)?::\{closure",
    r"::book_move$": r"::(offer_built_in|use_book)::\{closure",
    r"Openings>::|::use_book::": rf"{BOOK_READERS}|::learned_move$",
    r"::book::|^inlay_engine_(book_move|learn)$": BOOK_READERS,
    # MCTS and the rest of the C interface.
    r"Game>::after$": r"::playout::below.*\{closure",
    r"::mcts::": r"Game>::",
    r"::perft::divide$": r"::(inlay_board_)?divide::\{closure",
    r"::Walk>::tell$": r"inlay_engine_tree::\{closure",
    r"InlayControl>::signal$": r"Control>::(stop|reset|ponderhit)$",
    r"": r"Host>::|Lines>::line$",
}

# The recursions. Each of these frames is a ply towards the cap.
SEARCH = (
    r"enabled_apart::<.*::(search_without|quiesce)::\{closure#0\}>$"
    r"|::trace(_move)?$|::follow_tt$|RootSearch>::probe$|Game>::after$"
)
# The mate solver passes through this once for each move of the attacker, which is two plies.
SOLVER = r"Solver<.*>::mates$"
# The frame at the cap only evaluates, and picks no move.
PICKER = r"::next_candidate$|::next_move::"
PERFT_GENERATOR = "perft's generator"
# The other recursions, and how deep each goes.
REPEATS = {
    # A perft of depth 8.
    PERFT_GENERATOR: 8,
    "inlay::perft::divide": 3,
    # A number of ten digits.
    "::push_number": 10,
    "::push_digits": 10,
    # MCTS seeks its new root two plies down, and no tree is deeper than small's ply cap.
    "Tree>::find": 3,
    "Walk>::from": 36,
}

# The calls that keep long lists on the stack, and what only they lead to.
GREEDY = r"inlay_(engine_(human_moves|tree)|search_(many|among)|board_divide)|::survey::"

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
    constants = dict(re.findall(r"^ *([0-9a-f]+):.*\.word\s+(\w+)", body, re.MULTILINE))
    loaded: dict[str, int] = {}
    for (_, previous), (operation, operands) in pairwise([("", ""), *INSTRUCTION.findall(body)]):
        # A Cortex-M0 makes a large frame by adding a register that it has loaded with a constant.
        # Only a positive one, which leaves the frame, is made by `movs` and a shift.
        if (load := re.match(r"(r\d), \[pc.*@ 0x(\w+)", operands)) and load[2] in constants:
            loaded[load[1]] = c_int32(int(constants[load[2]], 16)).value
        elif operation == "movs" and (small := re.match(r"(r\d), #(\w+)", operands)):
            loaded[small[1]] = int(small[2], 0)
        elif operation == "add" and operands.removeprefix("sp, ") in loaded:
            function.frame += max(0, -loaded[operands.removeprefix("sp, ")])
            continue
        if function.name != ENTRY or operation == "push":
            function.frame += growth(operation, operands, function.name)
        if not re.fullmatch(r"b\w*|cbn?z|j|jal|jalr|jr", operation):
            continue
        if target := re.search(r"<(.*)>", operands):
            callees = {each for each in functions.values() if each.name == target[1]}
            function.calls |= callees - (set() if operation in CALLS else {function})
        elif re.fullmatch(r"blx|bx\w*|jalr", operation) and operands != "lr":
            function.calls_pointer = True
        elif operation == "jr" and (not function.frame or previous.startswith("sp,")):
            # With no frame left, this is RISC-V's tail call, and no jump within the function.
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
    if operation in ("mov", "addi") and operands.startswith(("sp, r5", "sp, r6", "sp, s0")):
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


class Paths:
    """The calls that take the most stack, from any function of an image."""

    def __init__(self, objdump: str, image: Path, ply_cap: int) -> None:
        self.functions = disassemble(objdump, image)
        follow_pointers(self.functions)
        self.ply_cap = ply_cap
        self.known: dict[tuple[Function, int, tuple[int, ...]], list[Function] | None] = {}

    def below(self, function: Function, plies: int, repeats: tuple[int, ...]) -> list[Function]:
        plies -= bool(re.search(SEARCH, function.name))
        plies -= 2 * bool(re.search(SOLVER, function.name))
        left = zip(REPEATS, repeats, strict=True)
        repeats = tuple(count - function.name.endswith(name) for name, count in left)
        if plies < bool(re.search(PICKER, function.name)) or min(repeats) < 0:
            return []
        key = (function, plies, repeats)
        if key not in self.known:
            self.known[key] = None
            paths = [self.below(callee, plies, repeats) for callee in function.calls]
            self.known[key] = [function, *max(paths, key=weight, default=[])]
        path = self.known[key]
        if path is None:
            raise UnboundedError(f"{function.name} recurses without a limit")
        return path

    def heaviest(self, entries: str) -> list[Function]:
        """From any function whose whole name fits the pattern; empty if there is none."""
        named = (each for each in self.functions if re.fullmatch(entries, each.name))
        paths = (self.below(each, self.ply_cap, tuple(REPEATS.values())) for each in named)
        return max(paths, key=weight, default=[])

    def require_all_reached(self) -> None:
        reached = {function for function, _, _ in self.known}
        for function in self.functions:
            # The C library's files and Rust's tables of methods bring some that nothing calls.
            is_ours = not re.match(r"_|core::ptr::drop_in_place", function.name)
            if function.name == PERFT_GENERATOR:
                continue
            if function.frame and is_ours and function not in reached:
                raise UnboundedError(f"nothing is known to call {function.name}")


def weight(path: list[Function]) -> int:
    return sum(function.frame for function in path)


def worst_path(objdump: str, image: Path, ply_cap: int) -> list[Function]:
    """That of a whole program, with an interrupt on top where it has one."""
    paths = Paths(objdump, image, ply_cap)
    path = paths.heaviest(ENTRY)
    if interrupt := paths.heaviest(INTERRUPT):
        path = [*path, Function("interrupt", INTERRUPT_ENTRY_BYTES), *interrupt]
    paths.require_all_reached()
    return path


def worst_calls(objdump: str, image: Path, ply_cap: int) -> tuple[list[Function], list[Function]]:
    """In an image that has the whole C interface: that of any call but the GREEDY, and of any."""
    paths = Paths(objdump, image, ply_cap)
    of_any = paths.heaviest(r"inlay_\w+")
    paths.require_all_reached()
    greedy = {function for function in paths.functions if re.search(GREEDY, function.name)}
    for function in paths.functions:
        function.calls -= greedy
    paths.known.clear()
    return paths.heaviest(rf"(?!{GREEDY})inlay_\w+"), of_any


def describe(path: list[Function]) -> str:
    """A line for each function on a path: its frame, how often it is there, and its name."""
    modules = re.compile(r"[a-z_]+::(?=[a-zA-Z])")
    return "\n".join(
        f"{function.frame:6} x {path.count(function):<3} {modules.sub('', function.name)}"
        for function in dict.fromkeys(path)
    )
