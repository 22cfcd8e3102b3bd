"""The editor, in browsers, against the real server."""

import shlex
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import fadekit
from browsers import LAPTOP, PHONE, wait_for
from shown import assert_shows, noise
from support import sample

DAY = "day.png", "-m", "md", "--method", "linear"
PICTURE = "#stage canvas"
# Holds back the answer to any plan of 77 frames until `release()`, as a slow plan's would be.
SLOW = """
const realFetch = fetch, released = new Promise(resolve => (window.release = resolve));
window.fetch = async (path, request) => {
    const response = await realFetch(path, request);
    if (path === "plan" && JSON.parse(request.body).table.frames === 77) await released;
    return response;
};
"""


def day(**options):
    return fadekit.plan("day.png", **{"machine": "md", "method": "linear"} | options)


def settled(tab):
    wait_for(lambda: tab.get("#view", "ariaBusy") == "false")
    return tab


def opened(tab, server):
    return settled(tab.open(server.address))


def shows(tab, *fades):
    last = max(fade.duration for fade in fades)
    assert settled(tab).text("#trouble") == ""
    assert int(tab.get("#scrubber", "max")) == last
    assert_shows(tab, fades, [last // 3, last - last // 4, last])


def field(key, part="input"):
    return f'.field[data-keys~="{key}"] {part}'


def key(number, part=".key"):
    return f".keyframe:nth-child({number + 1}) {part}"


def at_frame(tab, frame):
    """The place of a frame on the timeline."""
    return tab.pixel("#strip canvas", frame, 0)


def command(tab):
    """Its options, as {flag: [values]}."""
    words, options = shlex.split(settled(tab).text("#command code"))[3:], {}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        options.setdefault(flag, []).append(value)
    return options


def test_it_plays_large_and_crisp_with_a_second_method_beside_it(tab, edit):
    opened(tab, edit(*DAY))
    twice = fadekit.load("day.png", machine="md").rgba.repeat(2, axis=0).repeat(2, axis=1)
    np.testing.assert_array_equal(tab.displayed(PICTURE), twice)
    tab.set("#beside", "sonic")
    shows(tab, day(), day(method="sonic"))
    assert tab.texts("#stage figcaption") == tab.texts("#measures [scope=row]") == ["linear", "sonic"]
    assert tab.texts("#measures tr > :nth-child(7)") == ["full table", f"{33 * 32:,}", f"{23 * 32:,}"]


def test_keyframes_are_added_dragged_held_and_removed(tab, edit):
    opened(tab, edit(*DAY, "--frames", 40)).seek(10)
    tab.click("#add-keyframe")
    ends = ["mix(#000000,25%)", "black"]
    shows(tab, day(to=ends, frames=[10, 30]))
    tab.drag(key(1), at_frame(tab, 25))
    shows(tab, day(to=ends, frames=[25, 15]))
    x, y = tab.place(key(1, ".hold"))
    tab.drag(key(1, ".hold"), (x + at_frame(tab, 5)[0] - at_frame(tab, 0)[0], y))
    shows(tab, day(to=ends, frames=[25, 10], hold=[5, 0]))
    tab.click(key(1))
    tab.press("Delete")
    shows(tab, day(frames=40))
    tab.set("#unit", "seconds")
    tab.drag(key(1), at_frame(settled(tab), 30))
    assert command(tab)["--seconds"] == ["0.5"]


def test_a_drag_is_one_undo(tab, edit):
    opened(tab, edit(*DAY))
    tab.drag("#curve button", tab.place("#curve", 0.8, 0.9))
    (curve,) = command(tab)["--ease"]
    points = [float(number) for number in curve.removeprefix("cubic-bezier(").removesuffix(")").split(",")]
    assert points == pytest.approx([0.8, 0.1, 0.75, 0.75], abs=0.021)
    shows(tab, day(ease=curve))
    tab.type("#length", "120")
    tab.press("Control+z")
    shows(tab, day(ease=curve))
    tab.press("Control+z")
    shows(tab, day())
    tab.click("#redo")
    shows(tab, day(ease=curve))


def test_the_picker_offers_only_the_machines_colours(tab, edit):
    opened(tab, edit(*DAY))
    levels = {0, 52, 87, 116, 144, 172, 206, 255}
    assert set(np.unique(tab.canvases("#shades canvas")[0])) == levels
    tab.set("#hue", 30)
    tab.click(tab.place("#shades", 0.7, 0.25))
    assert command(tab)["--to"] == ["#ce7434"]  # the levels nearest to (191, 124, 57)
    tab.type("#channels input", "2")
    shows(tab, day(to="0x0264"))
    tab.click("#kinds [value=multiply]")
    shows(tab, day(to="multiply(#577434)"))
    tab.click(key(0))
    tab.click("#kinds [value=file]")
    tab.set("#end-file", "night.png")
    shows(tab, day(start="night.png", to="multiply(#577434)"))


def test_a_fixed_palette_is_picked_from(desktop, edit):
    tab = opened(desktop, edit("day.png", "-m", "nes", "--method", "linear"))
    tab.click('#master [title="0x16"]')
    shows(tab, day(machine="nes", to="0x16"))


def test_entries_are_kept_by_clicking_the_palette_or_the_picture(tab, edit):
    opened(tab, edit(*DAY))
    sky = Image.open("day.png").getpixel((20, 8))
    tab.click(tab.pixel(PICTURE, 20, 8))
    tab.drag("#swatches :nth-child(10)", tab.place("#swatches :nth-child(12)"))
    shows(tab, day(keep=[sky, 9, 10, 11]))
    tab.click("#swatches :nth-child(11)")
    assert command(tab)["--keep"] == [f"{sky},9,11"]


def test_a_click_names_the_sources_entry_where_pairing_renumbers(desktop, edit):
    for name, indices in [("a.png", [[0, 0, 1, 1]]), ("b.png", [[0, 1, 0, 1]])]:
        picture = Image.fromarray(np.array(indices, np.uint8))
        picture.putpalette([255, 0, 0, 0, 0, 255])
        picture.save(name)
    tab = opened(desktop, edit("a.png", "--to", "b.png", "-m", "md"))
    for x, entry in enumerate("0011"):
        tab.click(tab.pixel(PICTURE, x, 0))
        assert command(tab)["--keep"] == [entry]
        tab.click("#undo")
        settled(tab)


def test_cycling_ranges_are_drawn_on_the_palette(tab, edit):
    opened(tab, edit(*DAY))
    tab.click("#tools [value=cycle]")
    tab.drag("#swatches :nth-child(7)", tab.place("#swatches :nth-child(3)"))
    shows(tab, day(cycle="2-6:8"))
    tab.type(".cycle input:nth-of-type(3)", "-20")
    tab.click("#swatches :nth-child(10)")
    tab.click("#swatches :nth-child(13)")
    shows(tab, day(cycle=["2-6:-20", "9-12:8"]))
    tab.click(".cycle button")
    assert command(tab)["--cycle"] == ["9-12:8"]


def test_a_pictures_own_ranges_and_frames_are_offered(desktop, edit):
    shutil.copy(sample("art/skyline.iff"), "skyline.iff")
    tab = opened(desktop, edit("skyline.iff", "-m", "amiga", "--method", "linear"))
    assert not tab.visible(field("animate"))
    tab.click("#own-cycles input")
    shows(tab, fadekit.plan("skyline.iff", machine="amiga", method="linear", cycle="file"))
    tab.click("#own-cycles input")
    tab.set(field("source"), "indexed.gif")
    settled(tab).click(field("animate"))
    shows(tab, fadekit.plan("indexed.gif", machine="amiga", method="linear", animate=True))


def test_a_dimmer_takes_the_methods_place(cli, desktop, edit):
    cli("dimmer", "-m", "md", "--to", "white", "--method", "linear", "--levels", 6, "-o", "dimmer.json")
    tab = opened(desktop, edit(*DAY))
    tab.set(field("dimmer"), "dimmer.json")
    tab.set("#beside", "fixed")
    shows(tab, fadekit.plan("day.png", dimmer="dimmer.json"), day(method="fixed", to="white", frames=6))
    assert tab.get("#end", "value") == "0x0EEE"


def test_true_colour_has_an_area_and_no_entries(desktop, edit):
    Image.fromarray(noise(20, 30, 3).astype(np.uint8)).save("photo.png")
    tab = opened(desktop, edit("photo.png"))
    assert [tab.visible(field(name)) for name in ("rect", "keep", "first")] == [True, False, False]
    tab.pointer(tab.pixel(PICTURE, 20, 12), "down", tab.pixel(PICTURE, 5, 3), "up")
    shows(tab, fadekit.plan("photo.png", rect=(5, 3, 16, 10)))


def test_options_that_a_method_does_not_take_are_set_aside(desktop, edit):
    tab = opened(desktop, edit(*DAY, "--frames", 9, "--ease", "ease-in"))
    tab.set("#method", "step")
    tab.set("#method-options select", "2")
    shows(tab, day(method="step:size=2"))
    assert tab.text(field("frames", ".why")) == "step fixes its own length."
    assert command(tab).keys() == {"-m", "--method", "-o"}
    tab.set("#method", "linear")
    shows(tab, day(frames=9, ease="ease-in"))


def test_a_refusal_is_beside_its_control_and_the_last_good_fade_plays_on(tab, edit):
    opened(tab, edit(*DAY, "--frames", 6000))
    tab.click("#play")
    tab.type(field("keep"), "99")
    assert settled(tab).text(field("keep", ".why")) == "“Keep” names entry 99, but the entries are 0-15"
    before = tab.frame
    wait_for(lambda: tab.frame > before)
    assert_shows(tab, [day(frames=6000)], [3000])
    tab.type(field("keep"), "9")
    shows(tab, day(frames=6000, keep=9))
    assert tab.text(field("keep", ".why")) == ""


def test_a_change_neither_stops_nor_moves_the_playhead(desktop, edit):
    tab = opened(desktop, edit(*DAY, "--frames", 6000))
    tab.seek(1000)
    tab.set(field("machine", "select"), "st")
    assert (settled(tab).frame, tab.playing) == (1000, False)
    tab.click("#play")
    tab.set("#length", 7000)
    assert settled(tab).playing
    assert 1000 <= tab.frame < 4000


def test_a_slow_plan_neither_blocks_nor_replaces_a_newer_one(new_tab, edit):
    tab = new_tab()
    tab.page.add_init_script(SLOW)
    opened(tab, edit(*DAY))
    tab.set("#length", 77)
    wait_for(lambda: tab.text("#state") == "Planning…")
    tab.set("#length", 12)
    shows(tab, day(frames=12))
    tab.run("() => { release(); return new Promise(resolve => setTimeout(resolve, 500)); }")
    shows(tab, day(frames=12))


def test_it_follows_the_picture_and_survives_half_of_one(tab, edit):
    before = day()
    opened(tab, edit(*DAY))
    night = Path("night.png").read_bytes()
    Path("day.png").write_bytes(night[: len(night) // 2])
    assert "day.png" in wait_for(lambda: tab.text(field("source", ".why")))
    assert_shows(tab, [before], [5])
    Path("day.png").write_bytes(night)
    wait_for(lambda: not tab.text("#trouble"))
    shows(tab, day())


def test_unsaved_work_survives_a_reload_and_is_saved(cli, tab, edit):
    server = edit(*DAY)
    opened(tab, server).type("#length", "20")
    tab.type("#end", "navy")
    shows(opened(tab, server), day(frames=20, to="navy"))
    tab.click("#undo")
    tab.press("Control+s")
    wait_for(lambda: tab.text("#state") == "Saved in fades.toml")
    table = {"source": "day.png", "machine": "md", "method": "linear", "frames": 20, "out": "day_fade.gif"}
    assert tomllib.loads(Path("fades.toml").read_text()) == {"day_fade": table}
    tab.click("#open-save-as")
    tab.type("#new-name", "again")
    wait_for(lambda: tab.texts("#fades option") == ["again", "day_fade"])
    cli("build")
    assert Path("again.gif").read_bytes() == Path("day_fade.gif").read_bytes()


def test_it_follows_the_recipe_file_unless_there_is_unsaved_work(desktop, edit):
    def write(frames):
        Path("fades.toml").write_text(
            f'machine = "md"\nmethod = "linear"\n[a]\nsource = "day.png"\nframes = {frames}\n'
        )

    write(10)
    tab = opened(desktop, edit())
    write(11)
    wait_for(lambda: tab.get("#scrubber", "max") == "11")
    tab.type("#length", "50")
    write(12)
    tab.click("#save")
    assert "nothing was written" in wait_for(lambda: tab.text("#save-problem"))
    shows(tab, day(frames=50))
    wait_for(lambda: tab.visible("#take-theirs"))
    tab.click("#take-theirs")
    shows(tab, day(frames=12))
    tab.click("#undo")
    tab.click("#save")
    wait_for(lambda: "frames = 50" in Path("fades.toml").read_text())


def test_a_download_is_what_the_copied_command_writes(cli, new_tab, edit):
    tab = opened(new_tab(permissions=["clipboard-read", "clipboard-write"]), edit(*DAY))
    tab.click("#open-export")
    tab.set("#add-out", "player:NAME_player.s")
    settled(tab).type(field("name"), "dusk")
    with settled(tab).page.expect_download() as download:
        tab.click(".out:nth-child(2) .plain")
    tab.click("#command button")
    cli(*shlex.split(wait_for(lambda: tab.run("() => navigator.clipboard.readText()")))[1:])
    assert download.value.suggested_filename == "day_fade_player.s"
    assert download.value.path().read_bytes() == Path("day_fade_player.s").read_bytes()
    assert "dusk_" in Path("day_fade_player.s").read_text()


def test_names_stay_text(desktop, edit):
    name = "<img src=x onerror=alert(1)>"
    shutil.copy("day.png", f"{name}.png")
    Path("fades.toml").write_text(f'["{name}"]\nsource = "{name}.png"\n[__proto__]\nsource = "day.png"\n')
    tab = opened(desktop, edit())
    tab.type("#end", f"{name}.gpl")
    assert name in settled(tab).text(field("to", ".why"))
    assert tab.texts("#fades option") == [name, "__proto__"]
    assert tab.all("img", "src") == []


def test_by_keyboard_alone(tab, edit):
    opened(tab, edit(*DAY))

    def reach(selector):
        focused = "selector => document.activeElement.matches(selector)"
        assert any(tab.press("Tab") or tab.run(focused, selector) for _ in range(30)), selector

    for selector, keys in [
        ("#swatches button", ["ArrowRight", "ArrowRight", "Space"]),
        ("#curve button", ["Shift+ArrowUp"]),
        (key(1), ["Shift+ArrowRight", "ArrowLeft"]),
        (key(1, ".hold"), ["ArrowRight"]),
    ]:
        reach(selector)
        for each in keys:
            tab.press(each)
    shows(tab, day(keep=2, ease="cubic-bezier(0.25,0.35,0.75,0.75)", frames=41, hold=1))


def test_on_a_laptop_an_amiga_screen_is_twice_its_size(desktop, edit):
    Image.open("day.png").resize((320, 256), Image.Resampling.NEAREST).save("tall.png")
    tab = opened(desktop, edit("tall.png", "-m", "amiga", "--method", "linear"))
    assert tab.box(PICTURE)[2:] == [640, 512]
    assert tab.run("() => [document.body.scrollWidth, document.body.scrollHeight]") == list(LAPTOP)


def test_on_a_phone(new_tab, edit):
    tab = opened(new_tab(PHONE, is_mobile=True, has_touch=True), edit(*DAY))
    assert tab.run("() => document.documentElement.scrollWidth") == PHONE[0]
    assert all(height > 39 for *_, height in tab.boxes("button, select, [type=text], [type=number]"))
    tab.page.tap("#swatches :nth-child(4)")
    assert command(tab)["--keep"] == ["3"]
    assert 0 <= tab.boxes(PICTURE)[0][1] < 50  # the picture stays in view above the controls
