"""`fadekit edit` as a server: how it starts, whom it answers, what it reads, and what it saves."""

import io
import json
import shlex
import shutil
import socket
import threading
import tomllib
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from browsers import PATIENCE
from fadekit.planning.recipe import Recipe

DAY = {"source": "day.png", "machine": "md", "method": "linear"}
RECIPES = """\
# Fades of the game
machine = "md"  # for all

[title]  # the first screen
source = 'day.png'
# slow, on purpose
frames = 24  # at 60 Hz
ease = "ease-in"

[other]
source   =   "night.png"
out = [
  "other.gif",  # for the web site
]
"""
TITLE = {"source": "day.png", "frames": 24, "ease": "ease-in"}


def send(server, path, body=None, *, headers=(), prefix=None):
    address = urlsplit(server.address)
    connection = HTTPConnection(address.netloc, timeout=4 * PATIENCE)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    connection.request("GET" if body is None else "POST", (prefix or address.path) + path, data, dict(headers))
    with connection.getresponse() as response:
        return SimpleNamespace(status=response.status, headers=response.headers, data=response.read())


def ask(server, path, table=DAY, *, status=200, **body):
    response = send(server, path, {"table": table, "defaults": {}} | body)
    assert response.status == status, response.data
    return json.loads(response.data)


def save(server, table, *, name="title", saved=TITLE, status=200):
    return ask(server, "save", table, name=name, saved=saved, defaults={"machine": "md"}, status=status)


def test_it_answers_only_its_own_page(edit):
    server = edit("day.png")
    address = urlsplit(server.address)
    own = {"Origin": f"http://{address.netloc}"}
    for path, body in [("", None), ("editor/main.js", None), ("player/clock.js", None), ("project", {})]:
        assert send(server, path, body, headers=own).status == 200
        assert send(server, path, body, prefix="/").status == 403
        assert send(server, path, body, prefix=f"{address.path[:-2]}%C3%A9/").status == 403
        assert send(server, path, body, headers={"Host": f"example.test:{address.port}"}).status == 403
        assert send(server, path, body, headers={"Host": "127.0.0.1:1"}).status == 403
        for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
            assert send(server, path, body, headers={"Origin": origin}).status == 403
    assert send(server, "editor/..%2Fserver.py").status == 404
    assert "default-src 'self'" in send(server, "").headers["Content-Security-Policy"]
    assert urlsplit(edit("day.png").address).path != address.path


@pytest.mark.slow
def test_bad_requests_are_refused(edit):
    server = edit("day.png")
    assert send(server, "plan", b"", headers={"Content-Length": "300000"}).status == 413
    for body in (b"{", b"[]", b'{"table": 5, "defaults": {}}', b"\xff", b'{"table": {"to": ' + b"[" * 100_000):
        assert send(server, "plan", body).status == 400
    for odd in (None, {"a": 1}, [[1]], True, 1e99, -1, "", "\0", "x" * 5000):
        for key in ("source", "to", "machine", "method", "frames", "keep", "rect", "ease"):
            assert ask(server, "plan", DAY | {key: odd}).keys() & {"refusal", "plan"}
    assert "no such output" in ask(server, "download", index=3, status=400)["message"]


@pytest.mark.parametrize(
    ("words", "message", "code"),
    [("", "name a picture or a palette", 2), ("dya.png", "dya.png", 1), ("day.png -f no/fades.toml", "no folder", 1)],
)
def test_it_does_not_start_on_nothing(cli, words, message, code):
    assert message in cli("edit", "--no-browser", *words.split(), code=code).err


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in cli("edit", "day.png", "--no-browser", "--port", port, code=1).err


@pytest.mark.slow
def test_it_reads_only_the_folder_and_the_files_that_were_named(edit):
    Path("project").mkdir()
    Path("project/link.png").symlink_to("../night.png")
    server = edit("day.png", "--to", "palette:day.gpl", "-f", "project/fades.toml")
    opening = ask(server, "project")["opening"]["table"]
    assert (opening["source"], opening["to"]) == ("../day.png", "palette:../day.gpl")
    assert "plan" in ask(server, "plan", opening)
    for key, outside in [
        ("source", "../night.png"),
        ("source", str(Path("night.png").absolute())),
        ("source", "link.png"),
        ("dimmer", "../night.png"),
        ("palette", "../night.png"),
        ("from", "md:../night.png@0+16"),
        ("to", ["black", "palette:../night.png"]),
        ("master", "../day.gpl, ../night.png"),
    ]:
        refusal = ask(server, "plan", opening | {key: outside})["refusal"]
        assert (refusal["key"], "is outside" in refusal["message"]) == (key, True)
        for path in ("download", "save"):
            assert "is outside" in ask(server, path, opening | {key: outside}, name="x", status=400)["message"]
    assert "refusal" in ask(server, "plan", {"source": "../day.png"}, defaults={"to": "../night.png"})
    assert send(server, "download", {"table": opening | {"out": "../escaped.gif"}, "defaults": {}}).status == 200
    assert not Path("escaped.gif").exists()
    assert [path.name for path in Path("project").iterdir()] == ["link.png"]


def test_every_planning_option_is_offered(edit):
    offered = {option["key"] for option in ask(edit("day.png"), "project")["options"]}
    assert offered >= {option.key for option in Recipe.options().values()}


def test_refusals_name_the_control_and_no_flag(edit):
    server = edit("day.png")
    for change, key, words in [
        ({"keep": "99"}, "keep", "“Keep” names entry 99"),
        ({"frames": 0}, "frames", "“Length”"),
        ({"from": "blck"}, "from", "did you mean 'black'"),
        ({"machine": "vga", "video": "pal"}, "video", "“Video"),
        ({"method": "neslib"}, "method", "“Machine: nes”"),
        ({"ease": "eas"}, "ease", "did you mean"),
        ({"source": "gone.png"}, "source", "gone.png"),
    ]:
        refusal = ask(server, "plan", DAY | change)["refusal"]
        assert (refusal["key"], words in refusal["message"], "--" in refusal["message"]) == (key, True, False), refusal


@pytest.mark.slow
def test_a_newer_plan_ends_a_slow_one(edit):
    server, answers = edit("day.png"), []
    slow = {"source": "day.png", "machine": "snes", "to": ["white", "black"] * 4000, "frames": 100}
    waiting = threading.Thread(target=lambda: answers.append(ask(server, "plan", slow, tab="one")))
    waiting.start()
    while waiting.is_alive():
        ask(server, "plan", tab="one")
    assert "cut short" in answers[0]["refusal"]["message"]
    assert ask(server, "plan", tab="one")["plan"]["lengths"] == [32]


@pytest.mark.slow
def test_each_download_is_what_the_command_and_build_write(cli, edit):
    server = edit("day.png")
    outs = ["a.gif", "a.apng", "a.html", "a.json", "a.bin", "a.h", "a.s", "player:b.s", "player:b.h", "a.gen", "a.glsl"]
    outs += ["sheet:c.png", "f_%02d.png"]
    table = DAY | {"to": ["mix(red,40%)", "night.png"], "frames": [3, 2], "keep": "0", "scale": 2, "name": "dusk"}
    table["out"] = outs
    downloads = {}
    for index in range(len(outs)):
        response = send(server, "download", {"table": table, "defaults": {}, "index": index})
        downloads[json.loads(response.headers["Fadekit-File"])["name"]] = response.data
    frames = ZipFile(io.BytesIO(downloads.pop("frames.zip")))
    downloads |= {name: frames.read(name) for name in frames.namelist()}
    assert len(downloads) == 12 + 6

    cli(*shlex.split(ask(server, "plan", table)["plan"]["export"]["command"])[1:])
    assert {name: Path(name).read_bytes() for name in downloads} == downloads
    ask(server, "save", table, name="dusk")
    cli("build", "--check")


@pytest.mark.parametrize(("start", "newline"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
@pytest.mark.slow
def test_saving_keeps_all_that_the_user_wrote(edit, start, newline):
    def as_saved(text):
        return start + text.encode().replace(b"\n", newline)

    Path("fades.toml").write_bytes(as_saved(RECIPES))
    server = edit()
    assert ask(server, "project")["opening"] == {"name": "title", "table": TITLE, "saved": TITLE}
    save(server, {"source": "day.png", "frames": 30, "to": ["red", "black"]})
    expected = RECIPES.replace("= 24", "= 30").replace('ease = "ease-in"', 'to = ["red", "black"]')
    assert Path("fades.toml").read_bytes() == as_saved(expected)
    save(server, {"source": "day.gpl", "method": "sonic", "frames": 5}, name='new "one"', saved=None)
    expected += '\n["new \\"one\\""]\nsource = "day.gpl"\nmethod = "sonic"\n'  # sonic takes no length
    assert Path("fades.toml").read_bytes() == as_saved(expected)


@pytest.mark.slow
def test_saving_never_writes_over_a_change_made_meanwhile(edit):
    Path("fades.toml").write_text(RECIPES)
    server = edit()
    for changed in [RECIPES.replace("24", "25"), RECIPES.replace('"md"', '"st"'), RECIPES.replace("[title]", "[t]")]:
        Path("fades.toml").write_text(changed)
        assert save(server, TITLE | {"frames": 9}, status=409)["conflict"]
        assert Path("fades.toml").read_text() == changed
    Path("fades.toml").write_text(RECIPES + "[half")
    assert "not TOML" in save(server, TITLE, status=400)["message"]

    elsewhere = RECIPES.replace("night.png", "day.gpl") + "# a new thought\n"
    Path("fades.toml").write_text(elsewhere)
    assert "already has" in save(server, TITLE, name="other", saved=None, status=409)["message"]
    assert "both write" in save(server, TITLE | {"out": "other.gif"}, status=400)["message"]
    assert "“Keep”" in save(server, TITLE | {"keep": "99"}, status=400)["message"]
    assert "can't be named" in save(server, TITLE, name="machine", saved=None, status=400)["message"]
    save(server, TITLE | {"frames": 9})
    assert Path("fades.toml").read_text() == elsewhere.replace("= 24", "= 9")


@pytest.mark.parametrize(
    "text", ['title = {source = "day.png"}\n', 'title.source = "day.png"\nother.source = "day.png"\n']
)
@pytest.mark.slow
def test_saving_other_ways_of_writing_a_table(edit, text):
    Path("fades.toml").write_text(text)
    ask(edit(), "save", DAY, name="title", saved={"source": "day.png"})
    assert tomllib.loads(Path("fades.toml").read_text()) == tomllib.loads(text) | {"title": DAY}


@pytest.mark.parametrize(
    ("words", "name", "table"),
    [
        ("other --seconds 2", "other", {"source": "night.png", "out": ["other.gif"], "seconds": 2}),
        ("title --seconds 2", "title", {"source": "day.png", "ease": "ease-in", "seconds": 2}),
        ("day.png -m md", "title", TITLE),
        ("day.png --from red", "day_fade", {"source": "day.png", "from": "red", "out": "day_fade.gif"}),
        ("art/day.png -o a.h", "day_fade", {"source": "art/day.png", "out": ["a.h"]}),
    ],
)
@pytest.mark.slow
def test_which_fade_it_opens(edit, words, name, table):
    Path("fades.toml").write_text(RECIPES)
    Path("art").mkdir()
    shutil.copy("day.png", "art")
    opening = ask(edit(*words.split()), "project")["opening"]
    assert (opening["name"], opening["table"]) == (name, table)
