"""The review's page, in a real browser."""

import io
from contextlib import contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from inlay import Board, read_pgn, review
from inlay._review.command import main
from inlay._review.page import make_page, page_item

PIECES = """() => Object.fromEntries([...document.querySelectorAll("#men use")].map((man) => {
    const [x, y] = [man.x.baseVal.value, man.y.baseVal.value];
    return ["abcdefgh"[x / 100] + (8 - y / 100), man.href.baseVal.at(-1)];
}))"""
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"
COMMENT = "Black thought for twenty minutes, and missed the point entirely. " * 3
SCREENS = {
    "phone": (390, 664),
    "small phone": (320, 568),
    "phone on its side": (844, 340),
    "small phone on its side": (568, 320),
}

# Whether all of an element is on the screen, with nothing over it.
IN_SIGHT = """(selector) => {
    const element = document.querySelector(selector), box = element.getBoundingClientRect();
    const xs = [box.left + 4, box.right - 4], ys = [box.top + 4, box.bottom - 4];
    return xs.every((x) => ys.every((y) => element.contains(document.elementFromPoint(x, y))));
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, #graph")].filter((one) => {
    const { width, height } = one.getBoundingClientRect();
    return width && Math.min(width, height) < 44;
}).map((one) => one.outerHTML)"""
OUTSIDE_THE_CARD = """(selector) => {
    const card = document.getElementById("verdict").getBoundingClientRect();
    return [...document.querySelectorAll(selector)].filter((one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        return left < card.left || right > card.right || top < card.top || bottom > card.bottom;
    }).map((one) => one.textContent);
}"""
SIDEWAYS_SCROLL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"],
        )


@contextmanager
def watched_page(browser, **options):
    """A page that must raise no error and ask for no other file."""
    page, faults, requests = browser.new_page(reduced_motion="reduce", **options), [], set()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.add(request.url))
    yield page
    page.close()
    assert (faults, len(requests)) == ([], 1)


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page


@pytest.fixture
def phone(browser):
    size = dict(zip(("width", "height"), SCREENS["phone"], strict=True))
    with watched_page(browser, viewport=size, is_mobile=True, has_touch=True) as page:
        yield page


def reviewed(text):
    return review(next(read_pgn(io.StringIO(text))), depth=4)


def write_page(folder, *reviews):
    path = folder / "review.html"
    path.write_text("".join(make_page(map(page_item, reviews))), encoding="utf-8")
    return path.as_uri()


@pytest.fixture(scope="module")
def scholar():
    return reviewed(SCHOLAR.replace("Nf6", f"Nf6 {{{COMMENT}}}"))


@pytest.fixture(scope="module")
def address(scholar, tmp_path_factory):
    """The page of two games. The second is Scholar's mate, and goes wrong at `move=3b`."""
    return write_page(tmp_path_factory.mktemp("page"), reviewed("1. d4 d5"), scholar)


def pieces(board):
    return {square: board.piece_at(square) for square in SQUARES if board.piece_at(square)}


def after(fen, moves):
    board = Board(fen)
    for move in moves:
        board.push(move)
    return pieces(board)


def place(page):
    return page.evaluate("location.hash")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def test_stepping_through_the_kasparov_games(page, data, tmp_path):
    source, output = data / "pgn/kasparov-deep-blue-1997.pgn", tmp_path / "review.html"
    assert main([str(source), "-q", "--depth", "2", "-o", str(output)]) == 0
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


def test_a_blunder_shows_its_reason_and_both_lines(page, scholar, tmp_path):
    blunder = replace(scholar.moves[5], difficulty="Most players would find it")
    moves = [*scholar.moves[:5], blunder, scholar.moves[6]]
    page.goto(write_page(tmp_path, replace(scholar, moves=moves)))
    for _ in range(sum(bool(move.judgement) for move in moves)):
        page.click("#fault")
    assert page.inner_text("#headline") == "3… Nf6 is a blunder"
    assert page.inner_text("#reason") == "Allows mate in 1, Qxf7#."
    assert page.inner_text("#difficulty") == "Most players would find it."
    assert "mate in 1" in page.inner_text(".line.refutation h3")
    assert page.locator("#marks .arrow").count() == 2
    page.click("#better button:last-child")
    assert page.evaluate(PIECES) == after(blunder.fen, blunder.best_line)
    page.click("#refutation button")
    assert page.evaluate(PIECES) == after(blunder.fen, ["Nf6", "Qxf7#"])
    page.click("#leave")
    assert page.evaluate(PIECES) == after(blunder.fen, ["Nf6"])
    page.click("#flip")
    assert page.evaluate(PIECES)["d8"] == "K"


def test_a_missed_mate_has_no_punishment(page, tmp_path):
    missed = reviewed('[FEN "6k1/5ppp/8/8/8/8/5PPP/1R1Q2K1 w - - 0 30"]\n\n30. Qd2 *')
    page.goto(write_page(tmp_path, missed) + "#move=30w")
    assert page.inner_text("#reason") == "Misses mate in 1."
    assert page.inner_text(".line.better h3 span") == "#1 · back rank mate · mate in 1"
    assert page.inner_text(".line.refutation h3").startswith("What follows instead")
    assert page.locator("#marks .arrow").count() == 1


def test_a_good_move_is_praised_and_counted(page, scholar, tmp_path):
    good = replace(scholar.moves[6], merit="onlyMove", praise="The only good move")
    page.goto(write_page(tmp_path, replace(scholar, moves=[*scholar.moves[:6], good])))
    page.click("#moments button:last-child")
    assert page.inner_text("#reason") == "The only good move."
    assert page.text_content("#marks") == "!"
    page.click("#summary .blunder td:last-child button")
    assert place(page) == "#game=1&move=3b"
    page.click("#summary .good button")
    assert place(page) == "#game=1&move=4w"


def test_positions_without_moves_and_a_null_move(page, tmp_path):
    fen, mated = "6k1/5ppp/8/8/8/8/8/1R4K1 w - - 0 30", "1R4k1/5ppp/8/8/8/8/8/6K1 b - - 1 30"
    reviews = review(fen, depth=4), review(mated, depth=4), reviewed("1. e4 -- 2. d4")
    page.goto(write_page(tmp_path, *reviews))
    assert (page.inner_text("#headline"), page.inner_text("#score")) == ("White to move", "#1")
    press(page, "m", "ArrowRight", "ArrowDown")
    assert page.evaluate(PIECES) == pieces(Board(mated))
    page.select_option("#games", index=1)
    assert page.inner_text("#notes") == "Checkmate."
    page.select_option("#games", index=2)
    press(page, "ArrowRight", "ArrowRight")
    assert page.inner_text("#headline") == "Black passes"


def test_keys_enter_walk_and_leave_a_line(page, address, scholar):
    blunder = scholar.moves[5]
    page.goto(address)
    page.focus("#games")
    press(page, "ArrowDown", "End", "Shift+M")
    for keys, moves in [
        (["ArrowDown"], blunder.best_line[:1]),
        (["ArrowRight"], blunder.best_line[:2]),
        (["End", "ArrowRight"], blunder.best_line),
        (["ArrowDown"], ["Nf6", "Qxf7#"]),
        (["ArrowUp"], ["Nf6"]),
        (["ArrowDown", "Escape"], ["Nf6"]),
        (["ArrowDown", "End", "Home", "ArrowLeft"], ["Nf6"]),
    ]:
        press(page, *keys)
        assert page.evaluate(PIECES) == after(blunder.fen, moves), keys
    page.click("#ply-6")
    press(page, "Tab", "Enter", "ArrowRight")
    assert place(page) == "#game=2&move=3b&better=2"
    expect(page.locator("#better [aria-current]")).to_be_focused()
    assert page.evaluate(IN_SIGHT, "#keys")


def test_the_address_holds_the_view(page, address):
    def seen():
        texts = [page.inner_text(part) for part in ("#title", "#verdict")]
        return place(page), page.input_value("#games"), page.evaluate(PIECES), texts

    page.goto(address)
    views = [seen()]
    page.select_option("#games", index=1)
    views.append(seen())
    page.click("#ply-5")
    press(page, "ArrowRight")
    views.append(seen())
    press(page, "ArrowDown", "ArrowRight", "f")
    views.append(seen())
    assert [view[0] for view in views] == [
        "#game=1",
        "#game=2",
        "#game=2&move=3b",
        "#game=2&move=3b&better=2&side=black",
    ]
    page.reload()
    assert seen() == views[-1]
    page.goto("about:blank")
    for view in reversed(views):
        page.go_back()
        assert seen() == view
    for view in views[1:]:
        page.go_forward()
        assert seen() == view


def test_a_bad_address_shows_what_it_can(page, address):
    for bad, good in {
        "game=2&move=3b&better=99": "game=2&move=3b",
        "game=3&move=1w": "game=1",
        "game=2&move=3b&refutation=0&better=-1&side=up": "game=2&move=3b",
        "game=2&move=40w&better=1": "game=2",
        "game=2&move=4w&refutation=1": "game=2&move=4w",
        "game=1.5": "game=1",
        "game=length&move=constructor&__proto__=1": "game=1",
        "%E0%A4%A=<b>&&=": "game=1",
        "move=1b": "game=1&move=1b",
    }.items():
        page.goto(f"{address}#{bad}")
        expect(page).to_have_url(f"{address}#{good}")
        assert page.input_value("#games").startswith(good[5])


def test_the_address_keeps_up_with_a_held_key(page, address):
    """Browsers refuse a flood of changes. This one is made to refuse the first, as Safari would."""
    page.goto(f"{address}#game=2")
    page.evaluate("""() => {
        const write = history.replaceState.bind(history);
        window.writes = 0;
        history.replaceState = (...given) => {
            if (++writes === 1) throw new DOMException("Too many", "SecurityError");
            write(...given);
        };
        const held = () => new KeyboardEvent("keydown", { key: "ArrowRight", repeat: true });
        for (let count = 0; count < 6; count++) document.dispatchEvent(held());
    }""")
    expect(page).to_have_url(f"{address}#game=2&move=3b")
    assert page.evaluate("writes") == 2


def test_long_comments_and_lines_stay_in_the_card(page, scholar, tmp_path):
    line = ["g6", "Qf3", *["Nf6", "Nh3", "Ng8", "Ng1"] * 10]
    wordy = reviewed(SCHOLAR.replace("Nf6", f"Nf6 {{{COMMENT * 20} {'x' * 300}}}"))
    wordy.moves[5] = replace(wordy.moves[5], best_line=line)
    page.goto(write_page(tmp_path, scholar, wordy) + "#game=1&move=3b")
    assert page.evaluate(OUTSIDE_THE_CARD, "#notes *") == []
    page.select_option("#games", index=1)
    for size in (1280, 600), (1000, 700), SCREENS["small phone"]:
        resize(page, *size)
        press(page, "End", "ArrowLeft", "ArrowDown", "End")
        assert page.evaluate(PIECES) == after(wordy.moves[5].fen, line)
        for part in "#better [aria-current]", "#leave", "#board":
            assert page.evaluate(IN_SIGHT, part), (size, part)
        assert page.evaluate(OUTSIDE_THE_CARD, "#notes") == []
        assert page.evaluate("notes.scrollWidth - notes.clientWidth") == 0
        press(page, "Escape")


def test_on_a_phone_the_board_stays_in_sight(phone, data, tmp_path):
    game = next(read_pgn(data / "pgn/kasparov-deep-blue-1997.pgn"))
    verdict = review(game, depth=2)
    phone.goto(write_page(tmp_path, verdict, verdict))
    for screen, (width, height) in SCREENS.items():
        resize(phone, width, height)
        phone.tap(f"#ply-{len(game.moves)}")
        assert phone.evaluate(PIECES) == pieces(game.end())
        assert phone.evaluate(IN_SIGHT, "#board"), screen
        phone.tap("#fault")
        assert phone.evaluate(IN_SIGHT, "#headline"), screen
        phone.tap("#better button")
        assert phone.evaluate(SMALL_TARGETS) == [], screen
        phone.evaluate("scrollTo(0, document.body.scrollHeight)")
        for part in "#board", "#back", "#flip", "footer":
            assert phone.evaluate(IN_SIGHT, part), (screen, part)
        assert phone.evaluate(SIDEWAYS_SCROLL) == 0, screen
        assert phone.locator("#board").bounding_box()["width"] >= 0.7 * min(width, height), screen


def test_a_finger_finds_the_graphs_dots(phone, tmp_path):
    shuffle = "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8 a3 a6 h3 h6 Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8"
    verdict = reviewed(f"{shuffle} e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")
    phone.goto(write_page(tmp_path, verdict))
    dot = phone.locator("#graph [data-ply='26']").bounding_box()
    assert dot["width"] >= 16
    # This is nearer to the move before, which has no dot.
    x, y = dot["x"] + dot["width"] / 2 - 12, dot["y"] + dot["height"] / 2
    phone.touchscreen.tap(x, y)
    assert place(phone) == "#game=1&move=13b"
    phone.mouse.move(x, y)
    phone.mouse.down()
    phone.mouse.move(0, y, steps=5)
    phone.mouse.up()
    assert place(phone) == "#game=1"
    phone.go_back()
    assert place(phone) == "#game=1&move=13b"


def test_names_and_comments_stay_text(phone, tmp_path):
    markup = "</script><!--<img src=x onerror=alert(1)><b id=mine>&amp;"
    tags = "".join(f'[{name} "{markup} {{games}}"]\n' for name in ("White", "Event", "WhiteElo"))
    path = tmp_path / "review.html"
    path.write_text(reviewed(f"{tags}\n1. e4 {{{markup}}} *").html(), encoding="utf-8")
    phone.goto(path.as_uri())
    phone.tap("#forward")
    for part in ("#title", "#games", "#details", "#near", "#summary", "#comment"):
        assert markup in phone.text_content(part)
    assert phone.locator("img, #mine").count() == 0
    assert phone.evaluate(SIDEWAYS_SCROLL) == 0
