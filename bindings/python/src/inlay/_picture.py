"""A board as SVG. The pieces are drawn here, each in a square of 100 units."""

from __future__ import annotations

from collections.abc import Container

_FOOT = "M27 79h46q5 0 5 5v4H22v-4q0-5 5-5z"

# The outline of each piece, and the lines on it.
_SHAPES = {
    "p": (
        "M32 79h36q5 0 5 5v4H27v-4q0-5 5-5zM35 79q9-12 9-27h12q0 15 9 27z"
        "M39 45h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7zM44 45a13 13 0 1 1 12 0z",
        "",
    ),
    "n": (
        _FOOT + "M31 79c0-14 14-19 17-33-4 5-10 5-14 8-3 3-5 7-9 6-5-1-10-5-8-10 3-7 8-11 10-18"
        " 1-4 4-7 8-9l1-11 9 8c24 1 31 28 28 59z",
        "M35 34l2-2M23 52l1-1M54 29c10 7 13 23 12 41",
    ),
    "b": (
        _FOOT + "M34 79q7-5 7-13h18q0 8 7 13zM37 59h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1"
        " 0-7zM39 59c-13-13 0-28 11-37 11 9 24 24 11 37zM50 22a5 5 0 1 1 .01 0z",
        "M56 35l-7 12",
    ),
    "r": (
        _FOOT + "M28 79l5-9h34l5 9zM33 70l3-31h28l3 31z"
        "M36 39l-8-7V16h10v7h7v-7h10v7h7v-7h10v16l-8 7z",
        "M38 39h24M36 70h28",
    ),
    "q": (
        _FOOT + "M29 79l2-11h38l2 11zM31 68L16 33l17 19-1-30 12 27 6-31 6 31 12-27-1 30 17-19"
        "-15 35zM15 33a4 4 0 1 1 .01 0zM31.5 23a4 4 0 1 1 .01 0zM50 19a4 4 0 1 1 .01 0z"
        "M68.5 23a4 4 0 1 1 .01 0zM85 33a4 4 0 1 1 .01 0z",
        "M34 68h32",
    ),
    "k": (
        _FOOT + "M29 79l2-11h38l2 11zM31 68C8 50 24 27 43 39q1-8 7-8t7 8c19-12 35 11 12 29z"
        "M47 31v-9h-7v-6h7V9h6v7h7v6h-7v9z",
        "M34 68h32M43 40q6 8 7 22 1-14 7-22",
    ),
}
_INK, _IVORY, _EBONY = "#1f1b18", "#fffdf6", "#3a3531"
_LIGHT, _DARK, _MARK = "#ebe3cf", "#7f9f8c", "#f2cf4a"


def draw_piece(letter: str) -> str:
    """The SVG elements of the piece with a letter of FEN."""
    outline, lines = _SHAPES[letter.lower()]
    body, detail = (_IVORY, _INK) if letter.isupper() else (_EBONY, _LIGHT)
    return (
        '<g stroke-width="3" stroke-linejoin="round" stroke-linecap="round">'
        f'<path d="{outline}" fill="{body}" stroke="{_INK}"/>'
        f'<path d="{lines}" fill="none" stroke="{detail}"/></g>'
    )


def draw_board(squares: str, marked: Container[str], size: int, flipped: bool) -> str:
    """`squares` has a letter or a dot for each of a1, b1 and so on."""
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800" width="{size}"'
        f' height="{size}" font-family="sans-serif" font-size="20">'
    ]
    for index, letter in enumerate(squares):
        rank, file = divmod(index, 8)
        column, row = (7 - file, rank) if flipped else (file, 7 - rank)
        name = f"{'abcdefgh'[file]}{rank + 1}"
        shade, ink = (_LIGHT, _DARK) if (file + rank) % 2 else (_DARK, _LIGHT)
        parts.append(f'<g transform="translate({100 * column} {100 * row})">')
        parts.append(f'<rect width="100" height="100" fill="{shade}"/>')
        if name in marked:
            parts.append(f'<rect width="100" height="100" fill="{_MARK}" opacity=".5"/>')
        if row == 7:
            parts.append(f'<text x="85" y="95" fill="{ink}">{name[0]}</text>')
        if column == 0:
            parts.append(f'<text x="3" y="20" fill="{ink}">{name[1]}</text>')
        parts.append("</g>" if letter == "." else f"{draw_piece(letter)}</g>")
    return "".join([*parts, "</svg>"])
