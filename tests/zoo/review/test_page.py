import shutil
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from zoo.review.session import Session
from zoo.review.vectors import word_spans

MARKUP = '<img src=x onerror="document.title=1"> 👩‍👩‍👧 Zed'


@pytest.fixture(scope="module")
def tab(address):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        tab = browser.new_page()
        tab.goto(address)
        yield tab


@pytest.fixture
def page(tab):
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.reload()
    expect(tab.locator(".utterance")).to_be_visible()
    yield tab
    assert not errors


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def choose(page, name):
    expect(page.locator("#picker")).to_be_visible()
    page.keyboard.type(name)
    press(page, "Enter")


def try_out(page, text):
    page.locator("#try").fill(text)
    expect(page.locator(".utterance .word")).to_have_text(
        [text[start:end] for start, end in word_spans(text)]
    )
    press(page, "Enter")


def label(page, intent):
    """Choose the intent, and clear the model's slots."""
    press(page, "i")
    choose(page, intent)
    while page.locator(".remove").count():
        page.locator(".remove").first.click()


def added(page, session, line):
    expect(page.locator("#toast:visible")).to_contain_text("Added")
    return line in session.workspace.domain_path.read_text("utf-8")


def test_a_logged_utterance_is_labelled_by_keyboard_and_taken_back(page, session):
    before = session.workspace.domain_path.read_bytes()
    page.locator(".row", has_text="Lovelace").click()
    expect(page.locator(".card")).to_contain_text("said 30 times")
    label(page, "call")
    press(page, "ArrowLeft", "Shift+ArrowLeft", "s")
    choose(page, "cont")
    press(page, "Enter")
    assert added(page, session, "    dial {contact}\n    ring [Ada Lovelace](contact)\n")
    expect(page.locator("#list")).not_to_contain_text("Lovelace")
    expect(page.locator("#status")).to_have_text("The domain has changed")
    press(page, "u")
    expect(page.locator("#list")).to_contain_text("Lovelace")
    expect(page.locator(".utterance")).to_contain_text("Lovelace")
    assert session.workspace.domain_path.read_bytes() == before
    press(page, "x")
    expect(page.locator("#list")).not_to_contain_text("Lovelace")
    press(page, "u")
    expect(page.locator("#list")).to_contain_text("Lovelace")


@pytest.mark.parametrize(
    ("text", "keys", "line"),
    [
        (MARKUP, ["ArrowLeft"], "👧 [Zed](contact)\n"),
        ("اتصل بأمي الآن", ["ArrowLeft", "ArrowLeft"], "اتصل [بأمي](contact) الآن\n"),
    ],
)
def test_any_text_stays_text_and_arrows_follow_its_direction(page, session, text, keys, line):
    try_out(page, text)
    label(page, "call")
    press(page, *keys, "s")
    choose(page, "contact")
    assert page.locator("img").count() == 0
    press(page, "Enter")
    assert added(page, session, line)


def test_chinese_characters_are_selected_by_dragging(page, session):
    try_out(page, "给王小明打电话")
    label(page, "call")
    words = page.locator(".word")
    words.nth(1).hover()
    page.mouse.down()
    words.nth(3).hover()
    page.mouse.up()
    choose(page, "contact")
    press(page, "Enter")
    assert added(page, session, "给[王小明](contact)打电话\n")


def test_a_missing_intent_is_added_retrained_checked_and_published(page, session):
    try_out(page, "water my plants")
    label(page, "garden")
    press(page, "t")
    expect(page.locator("#toast")).to_contain_text("test.yaml")
    press(page, "]")
    expect(page.locator(".card")).to_contain_text("3 refused utterances")
    press(page, "i")
    choose(page, "garden")
    assert added(page, session, "water the tomato plants")

    press(page, "r")
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#toast")).to_contain_text("1 fixed and 0 broken")
    press(page, "]")
    expect(page.locator(".fixed .outcome")).to_contain_text("water my plants")
    press(page, "ArrowDown")
    expect(page.locator(".card")).to_contain_text("Already in")
    assert not session.out.exists()
    page.locator("#publish").click()
    expect(page.locator("#status")).to_have_text(f"Published: {session.out / '1'}")
    expect(page.locator("#publish")).to_be_disabled()

    # The next review starts from that version, without training.
    again = Session(session.workspace, session.log, session.out, session.options)
    again.start()
    while again.jobs.doing:
        time.sleep(0.05)
    assert again.ready().parser.path == again.published == session.out / "1"
    assert again.ready().parser.parse("water my plants").intent == "garden"
    assert again.ready().nearest("water my plants", 1)[0][0].intent == "garden"
