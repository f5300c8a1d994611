"""The review's page, in a real browser."""

import io

import pytest
from playwright.sync_api import sync_playwright

from inlay import Board, read_pgn, review
from inlay._review.command import main

PIECES = """() => Object.fromEntries([...document.querySelectorAll("#men use")].map((man) => {
    const [x, y] = [man.x.baseVal.value, man.y.baseVal.value];
    return ["abcdefgh"[x / 100] + (8 - y / 100), man.href.baseVal.at(-1)];
}))"""
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"],
        )


@pytest.fixture
def page(browser):
    """A page that must raise no error and ask for no other file."""
    page, faults, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert (faults, len(requests)) == ([], 1)


def pieces(board):
    return {square: board.piece_at(square) for square in SQUARES if board.piece_at(square)}


def open_review(page, path, text):
    verdict = review(next(read_pgn(io.StringIO(text))), depth=4)
    path.write_text(verdict.html(), encoding="utf-8")
    page.goto(path.as_uri())
    return verdict


def test_stepping_through_the_kasparov_games(page, data, tmp_path):
    source, output = data / "pgn/kasparov-deep-blue-1997.pgn", tmp_path / "review.html"
    assert main([str(source), "-q", "--depth", "4", "-o", str(output)]) == 0
    page.goto(output.as_uri())
    games = list(read_pgn(source))
    for index, game in enumerate(games):
        page.select_option("#games", index=index)
        assert game.headers["White"] in page.inner_text("#title")
        page.keyboard.press("End")
        assert page.evaluate(PIECES) == pieces(game.end())
    page.click("#first")
    for board in games[-1].boards():
        assert page.evaluate(PIECES) == pieces(board)
        page.keyboard.press("ArrowRight")
    page.click("#ply-15")
    page.click("#back")
    assert page.inner_text("#moves [aria-current]").startswith("h6")
    page.click("#graph")
    middle = len(games[-1].moves) / 2
    assert abs(int(page.get_attribute("#moves [aria-current]", "id")[4:]) - middle) < 1


def test_a_blunder_shows_the_better_line(page, tmp_path):
    verdict = open_review(page, tmp_path / "review.html", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")
    for _ in range(sum(bool(move.judgement) for move in verdict.moves)):
        page.click("#fault")
    assert "3… Nf6 is a blunder" in page.inner_text("#verdict")
    assert page.locator("#marks .arrow").count() == 1
    page.click("#better button")
    better = Board(verdict.moves[5].fen)
    better.push(verdict.moves[5].best_move)
    assert page.evaluate(PIECES) == pieces(better)
    page.click("#flip")
    assert page.evaluate(PIECES)["d8"] == "K"


def test_names_and_comments_stay_text(page, tmp_path):
    markup = "</script><!--<img src=x onerror=alert(1)><b id=mine>&amp;"
    tags = "".join(f'[{name} "{markup} {{games}}"]\n' for name in ("White", "Event", "WhiteElo"))
    open_review(page, tmp_path / "review.html", f"{tags}\n1. e4 {{{markup}}} *")
    page.click("#forward")
    for place in ("#title", "#details", "#near", "#summary", "#comment"):
        assert markup in page.text_content(place)
    assert page.locator("img, #mine").count() == 0
