"""The generated declarations, against what a C compiler makes of the header."""

import ctypes
import subprocess

from inlay import _abi as abi


def test_the_structs_and_constants_are_the_headers(root):
    checks = []
    for name, item in vars(abi).items():
        if name.isupper() and isinstance(item, int):
            checks.append(f"INLAY_{name} == {item}")
        elif isinstance(item, type) and issubclass(item, ctypes.Array):
            checks.append(f"sizeof(Inlay{name}) == {ctypes.sizeof(item)}")
        elif isinstance(item, type) and issubclass(item, ctypes.Structure) and name != "Growing":
            checks.append(f"sizeof(Inlay{name}) == {ctypes.sizeof(item)}")
            for field, *_ in item._fields_:
                place = getattr(item, field)
                checks.append(f"offsetof(Inlay{name}, {field}) == {place.offset}")
                checks.append(f"sizeof(((Inlay{name} *)0)->{field}) == {place.size}")
    assert len(checks) > 150
    source = "".join(f'_Static_assert({check}, "{check}");\n' for check in checks)
    command = ["cc", "-fsyntax-only", "-include", root / "include/inlay.h", "-xc", "-"]
    subprocess.run(command, input=source, text=True, check=True)
