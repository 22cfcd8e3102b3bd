"""The compare page, in Chromium."""

import base64
import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from coloraide import Color
from PIL import Image
from playwright.sync_api import sync_playwright

import fadekit
from fadekit.analysis.comparison import compare
from fadekit.export.page import write_page
from fadekit.export.page.report import report
from fadekit.export.preview import Preview
from fadekit.model.palette import Palette
from fadekit.model.picture import Picture
from fadekit.planning.recipe import Recipe
from support import ROOT, need

READ_CANVASES = """canvases => canvases.map(canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [canvas.height, btoa(Array.from(data, byte => String.fromCharCode(byte)).join(""))];
})"""
# Puts the page's animation clock in the test's hands: `run(seconds)` is that long on a 60 Hz display.
CLOCK = """
let waiting = null, now = 0;
window.requestAnimationFrame = callback => (waiting = callback, 1);
window.cancelAnimationFrame = () => { waiting = null; };
window.run = seconds => {
    for (let i = 0; i <= Math.round(seconds * 60); i++) {
        const callback = waiting;
        waiting = null;
        callback?.(now += i && 1000 / 60);
    }
};
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=need("chromium"))


@pytest.fixture(scope="module")
def desktop(browser):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(CLOCK)
    return page


@pytest.fixture
def visit(cli, desktop):
    """Opens page.html, written from `words` if there are any. It must ask for nothing else, and log no error."""
    for name in ("day.png", "night.png", "day.gpl"):
        shutil.copy(ROOT / "examples" / name, name)
    requests, errors, url = [], [], Path("page.html").absolute().as_uri()

    def open_page(*words, page=desktop):
        if words:
            cli("compare", *words, "-o", "page.html")
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog.message) or dialog.dismiss())
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(url)
        page.wait_for_selector("main", timeout=20_000)
        return page

    yield open_page
    assert set(requests) == {url}
    assert not errors


def canvases(page, selector=".screen canvas"):
    read = page.eval_on_selector_all(selector, READ_CANVASES)
    return [np.frombuffer(base64.b64decode(data), np.uint8).reshape(height, -1, 4) for height, data in read]


def seek(page, frame):
    page.eval_on_selector("#scrubber", "(s, frame) => { s.value = frame; s.dispatchEvent(new Event('input')) }", frame)


def frame_of(page):
    return int(page.input_value("#scrubber"))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def point_at(page, x, y, selector=".screen canvas"):
    """The place on the page of a pixel of the first canvas."""
    canvas = page.locator(selector).first
    box, (width, height) = canvas.bounding_box(), canvas.evaluate("canvas => [canvas.width, canvas.height]")
    return box["x"] + (x + 0.5) * box["width"] / width, box["y"] + (y + 0.5) * box["height"] / height


def noise(*shape, below=256, seed=0):
    return np.random.default_rng(seed).integers(below, size=shape)


def indexed(entries, machine="rgb24", *, alpha=255, half_brite=False):
    palette = Palette.from_rgb(noise(entries, 3), machine, alpha=alpha)
    return Picture.indexed(noise(20, 30, below=entries << half_brite), palette, half_brite=half_brite)


def photo(seed=0, *, holes=False):
    rgba = noise(20, 90, 4, seed=seed).astype(np.uint8)
    rgba[..., 3] = rgba[..., 3] // 86 * 127.5 if holes else 255
    return Picture.from_rgb(rgba)


KINDS = {
    "256 entries": (indexed(256), {"methods": ["linear"]}),
    "indexed": (indexed(16), {"machine": "md", "keep": "3"}),
    "fixed palette": (indexed(12), {"machine": "nes", "start": "white"}),
    "transparent": (indexed(4, alpha=[0, 255, 128, 255]), {"machine": "gba", "frames": 9}),
    "half-brite": (indexed(32, "amiga", half_brite=True), {"methods": ["ace", "step"], "to": "orange"}),
    "entries": (indexed(16), {"machine": "st", "entries": "1,4-9", "to": ["red", "grayscale"], "frames": 6}),
    "wide indices": (indexed(300), {"methods": ["linear"]}),
    "bare palette": (indexed(21).palette, {"machine": "snes", "methods": ["zamn", "linear"], "entries": "2-19"}),
    "tables": (photo(holes=True), {"to": "teal"}),
    "tables in a rect": (photo(), {"machine": "rgb565", "rect": (3, 2, 20, 9), "start": "white"}),
    "crossfade": (photo(), {"to": [photo(1, holes=True), "navy"], "every": 3, "hold": 4, "ease": "ease-in"}),
    "crossfade in a rect": (photo(), {"machine": "rgb565", "start": photo(1), "to": "grayscale", "rect": (5, 1, 9, 9)}),
    "videl": (photo(), {"machine": "falcon", "methods": ["linear", "videl:black=yes"]}),
    "videl, indexed": (indexed(8), {"machine": "falcon", "methods": ["videl"], "start": "black"}),
}


def assert_shows(page, fades, frames):
    for frame in frames:
        seek(page, frame)
        for shown, fade in zip(canvases(page), fades, strict=True):
            expected = Preview(fade).frame(min(frame, fade.duration))
            np.testing.assert_array_equal(shown[..., 3], expected[..., 3])
            # A canvas stores colours multiplied by alpha, so at half alpha it can lose the lowest bit.
            allowed = np.select([expected[..., 3:] == 255, expected[..., 3:] > 0], [0, 1], 255)
            assert (np.abs(shown.astype(int) - expected) <= allowed).all(), f"{fade.method}, frame {frame}"


def publish(source, options):
    planning = {name: value for name, value in options.items() if name != "methods"}
    comparison = compare(Recipe(source, **planning), options.get("methods", ()))
    fades = [rival.fade for rival in comparison.rivals]
    write_page(Path("page.html"), ["start", "end"], report(comparison), fades)
    return fades


@pytest.mark.parametrize("kind", KINDS)
def test_canvases_equal_the_librarys_frames(visit, kind):
    fades = publish(*KINDS[kind])
    last = max(fade.duration for fade in fades)
    assert_shows(visit(), fades, [last // 2, 0, 1, 7, last // 3, last - 1, last])


def test_a_ten_minute_fade(visit):
    page = visit("day.gpl", "-m", "vga", "--method", "linear", "--seconds", 600)
    assert_shows(page, [fadekit.plan("day.gpl", machine="vga", method="linear", seconds=600)], [12_345, 42_052])


def test_a_stored_fade(cli, visit):
    cli("fade", "day.png", "-m", "md", "--method", "sonic", "--entries", "4-9", "-o", "kept.json")
    page = visit("kept.json")
    assert_shows(page, [fadekit.load("kept.json")], [5])
    page.mouse.move(*point_at(page, 20, 3))
    assert texts(page, "h1 span, .spot") == ["kept.json", "entry 5"]


def test_strips_have_a_row_for_each_entry_and_a_column_for_each_frame(visit):
    fades = publish(*KINDS["entries"])
    page = visit()
    for strip, fade in zip(canvases(page, ".strip canvas"), fades, strict=True):
        np.testing.assert_array_equal(strip, np.stack([palette.rgba for palette in fade], axis=1))
    page.mouse.move(*point_at(page, 2, 1, ".strip canvas"))
    assert set(texts(page, ".spot")) == {"entry 4"}


def test_pointing_shows_the_index_and_word_and_a_click_keeps_them(visit):
    palette = Palette.from_words([0x0000, 0x0ACE, 0x8246], "md")
    publish(Picture.indexed(np.array([[0, 1], [2, 1]]), palette), {"methods": ["step", "sonic"]})
    page = visit()
    page.mouse.click(*point_at(page, 0, 1))
    assert texts(page, ".spot, .word") == ["entry 2", "0x8246"] * 2
    seek(page, 1)
    assert texts(page, ".word") == ["0x0024", "0x0244"]
    page.mouse.move(*point_at(page, 1, 0))
    assert texts(page, ".spot, .word") == ["entry 1", "0x08AC", "entry 1", "0x0ACC"]
    page.mouse.move(1, 1)
    assert texts(page, ".spot") == ["entry 2"] * 2
    page.get_by_label("Entry").fill("1")
    assert texts(page, ".hex") == ["#ceac90", "#ceceac"]


def test_a_true_colour_pixel_is_followed_by_its_place(visit):
    Image.fromarray(np.array([[[0, 0, 0], [255, 128, 64]]], np.uint8)).save("two.png")
    page = visit("two.png", "-m", "rgb565", "--method", "step")
    page.get_by_label("x", exact=True).fill("1")
    seek(page, 2)
    assert texts(page, ".spot, .word") == ["pixel 1, 0", f"0x{29 << 11 | 30 << 5 | 6:04X}"]


def plotted(page, selector):
    points = re.findall(r"[ML](\S+) ([^ML]+)", page.get_attribute(selector, "d"))
    return np.array(points, float) * [1, -1]


@pytest.mark.parametrize("space", ["srgb", "linear", "oklab"])
def test_plots_agree_with_coloraide(visit, space):
    options = {"to": ["#06c", "#939"], "frames": 10, "ease": "ease-out", "space": space, "methods": ["linear"]}
    (fade,) = publish(Palette.from_words([0xF82], "amiga"), options)
    page, frames = visit(), np.arange(len(fade))
    lines = {"ideal": fade.ideal(frames)[:, 0], "shown": [palette.rgb[0] / 255 for palette in fade]}
    for line, colors in lines.items():
        lightness, _, hue = np.array([Color("srgb", list(rgb)).convert("oklch").coords() for rgb in colors]).T
        assert np.interp(frames, *plotted(page, f".lightness .{line}").T) == pytest.approx(lightness, abs=1e-3)
        turned = np.interp(frames, *plotted(page, f".hue .{line}").T) - hue
        assert np.abs((turned + 180) % 360 - 180).max() < 0.5


def test_it_keeps_the_machines_time_slows_loops_and_stops(visit):
    page = visit("day.gpl", "-m", "vga", "--method", "linear", "--frames", 100)
    assert page.get_attribute("#play", "aria-label") == "Pause"
    seek(page, 0)
    page.click("#play")
    page.evaluate("run(1)")
    assert frame_of(page) == 70  # 70.086 Hz
    page.select_option("#speed", "0.25")
    page.evaluate("run(1)")
    assert frame_of(page) == 87
    page.select_option("#speed", "1")
    page.evaluate("run(0.5)")
    assert frame_of(page) == 100
    page.evaluate("run(1)")
    assert 0 < frame_of(page) < 20
    page.uncheck("#loop")
    page.evaluate("run(5)")
    assert (frame_of(page), page.get_attribute("#play", "aria-label")) == (100, "Play")


def test_a_display_as_fast_as_the_machine_shows_every_frame(visit):
    page = visit("day.gpl", "--method", "linear", "--frames", 100)
    seek(page, 0)
    page.click("#play")
    assert page.evaluate("Array.from({ length: 100 }, () => (run(1 / 60), +scrubber.value))") == [*range(1, 101)]


def test_keyboard(visit):
    page = visit("day.gpl", "-m", "md", "--method", "linear")
    for key, frame in [("ArrowLeft", 0), ("Shift+ArrowRight", 10), ("ArrowRight", 11), ("ArrowLeft", 10)]:
        page.keyboard.press(key)
        assert frame_of(page) == frame
    for frame in (16, 16):  # plays, then pauses
        page.keyboard.press("Space")
        page.evaluate("run(0.1)")
        assert frame_of(page) == frame
    page.keyboard.press("Tab")
    page.keyboard.type("3")
    page.keyboard.press("ArrowUp")
    assert texts(page, ".spot") == ["entry 4"]
    page.focus("#scrubber")
    page.keyboard.press("ArrowRight")
    assert frame_of(page) == 17


def test_a_flashing_fade_waits_to_be_played(visit):
    page = visit("day.gpl", "--method", "linear", "--frames", 2, *["--to=black", "--to=white"] * 5)
    assert texts(page, ".findings b") == ["flashing"]
    assert page.get_attribute("#play", "aria-label") == "Play"


def test_each_method_shows_its_measures_findings_and_command(cli, visit):
    words = "day.gpl", "-m", "md", "--method", "sgdk", "--method", "sonic", "--frames", 600
    methods = json.loads(cli("compare", *words, "--json").out)["methods"]
    page = visit(*words)
    for card, method in zip(page.locator(".fact").all(), methods, strict=True):
        assert texts(card, ".value")[:5] == [f"{value:.4f}" for value in method["quality"].values()]
        assert texts(card, "h3, code") == [method["method"], method["command"]]
    assert texts(page, ".findings b") == ["misses-target"]
    assert texts(page, "#notes li") == ["--frames doesn't apply to sonic."]


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>.png", "<!--<script>$data \"é'/</script>.png"])
def test_a_file_name_stays_text(visit, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy("day.png", name)
    page = visit(name, "--method", "linear")
    assert texts(page, "h1 span") == [name, "black"]
    assert shlex.split(texts(page, ".command code")[0])[:3] == ["fadekit", "fade", name]
    assert page.locator("img").count() == 0


def test_pixels_on_the_display_are_crisp(visit):
    page = visit("day.png", "-m", "md", "--method", "linear", "--method", "sonic")
    box = page.locator(".screen canvas").first.bounding_box()
    page.screenshot(path="shot.png", clip={side: int(place + 0.5) for side, place in box.items()})
    expected = fadekit.load("day.png", machine="md").rgba.repeat(2, axis=0).repeat(2, axis=1)
    np.testing.assert_array_equal(np.asarray(Image.open("shot.png").convert("RGBA")), expected)


def test_on_a_phone(browser, visit):
    size = {"width": 360, "height": 740}
    phone = browser.new_page(viewport=size, is_mobile=True, has_touch=True, reduced_motion="reduce")
    page = visit("day.png", "-m", "md", "--frames", 8, page=phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for part in page.locator(".screen canvas, #transport :is(button, input, select)").all():
        box = part.bounding_box()
        assert box["x"] + box["width"] <= 360
        assert box["y"] + box["height"] <= 740
    assert page.get_attribute("#play", "aria-label") == "Play"
    page.touchscreen.tap(*point_at(page, 20, 8))
    assert set(texts(page, ".spot")) == {f"entry {Image.open('day.png').getpixel((20, 8))}"}
    page.tap("#forward")
    assert frame_of(page) == 1
