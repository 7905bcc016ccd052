"""Sound from the settings screen to the device."""

import os
import queue
import shutil
import signal
import threading
from collections import Counter
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio

from ishido_link.cli.main import main
from ishido_link.cli.screens.game.listeners.sounds import Sounds
from ishido_link.cli.sound import player
from ishido_link.cli.sound import speaker as speaker_module
from ishido_link.engine import Deal, Level, Rules, record_of
from ishido_link.events import moves_between
from ishido_link.store.settings import load_settings, update_settings
from ishido_link.table.events import Ended
from tests.cli.screens.terminal import PATIENCE_S, ROOT, Terminal
from tests.processes import eventually


class Device:
    def __init__(self, folder):
        self.folder = folder
        self.env = {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT))), "SSH_CONNECTION": ""}
        shutil.copy(Path(__file__).with_name("stand_in.py"), folder / "miniaudio.py")
        (folder / "heard").touch()

    def wait_for(self, sound):
        eventually(lambda: (self.folder / "heard").read_text().endswith(f"{sound}\n"))


@pytest.fixture
def device(tmp_path):
    return Device(tmp_path)


def test_a_tune_plays_as_it_is_chosen_m_mutes_it_and_the_library_is_not_seen(device):
    with Terminal(env=device.env) as terminal:
        terminal.click_text("Settings")
        terminal.click_text("Sound")
        terminal.click_text("Music")
        terminal.press("right")
        device.wait_for("#")
        terminal.press("enter", "M")
        terminal.wait_for("Sound is muted")
        device.wait_for(".")
        assert (load_settings()[0].music, load_settings()[0].bell) == ("garden", False)
        terminal.press("m")
        device.wait_for("#")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0
    assert b"ALSA" not in terminal.output
    assert terminal.bells == 0
    with pytest.raises(ProcessLookupError):
        os.kill(int((device.folder / "pid").read_text()), 0)


def test_the_bell_takes_over_when_the_sound_system_crashes(device):
    update_settings(music="river")
    with Terminal(env=device.env) as terminal:
        device.wait_for("#")
        os.kill(int((device.folder / "pid").read_text()), signal.SIGKILL)
        terminal.click_text("Settings")
        terminal.click_text("Sound")
        terminal.wait_for("the sound device stopped working")
        terminal.click_text("Volume")
        terminal.press("left")
        terminal.wait_until(lambda: terminal.bells == 1, "the bell")


async def test_a_device_that_stops_asking_for_samples_is_reopened_and_the_lost_effect_is_played(
    device, monkeypatch
):
    for name, value in device.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.syspath_prepend(device.folder)
    monkeypatch.setattr(speaker_module, "_REPEAT_WITHIN_S", PATIENCE_S)
    speaker = speaker_module.Speaker()
    speaker.choose("off", 70)
    speaker.wake()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(speaker.run)
        await trio.to_thread.run_sync(eventually, lambda: speaker.works)
        shutil.copy(device.folder / "pid", device.folder / "stalled")
        speaker.play("turn")
        await trio.to_thread.run_sync(eventually, lambda: "#" in (device.folder / "heard").read_text())
        assert (device.folder / "pid").read_text() != (device.folder / "stalled").read_text()
        nursery.cancel_scope.cancel()


def test_doctor_says_whether_sound_works(device, monkeypatch, capsys):
    def finding():
        main(["doctor", "--port", "0"])
        return next(line for line in capsys.readouterr().out.splitlines() if " sound " in line)

    assert "only the terminal's bell can sound: over ssh" in finding()
    monkeypatch.syspath_prepend(device.folder)
    for name, value in device.env.items():
        monkeypatch.setenv(name, value)
    assert finding() == "ok      sound    music and effects play through a stand-in"
    (device.folder / "miniaudio.py").write_text("raise OSError")
    assert finding().endswith("no sound device was found")


def test_the_real_library_takes_our_samples_and_is_rested_after_them(monkeypatch):
    miniaudio = pytest.importorskip("miniaudio")
    monkeypatch.setattr(player, "_REST_AFTER_S", 0.05)
    lines, taken, take = queue.Queue(), [], player.Mixer.take
    monkeypatch.setattr(player.Mixer, "take", lambda *given: taken.append(take(*given)) or taken[-1])
    with player.open_device([miniaudio.Backend.NULL]) as device:
        thread = threading.Thread(target=player.play, args=(device, lines, player.Watchdog()), daemon=True)
        thread.start()
        for _ in range(2):
            taken.clear()
            lines.put("effect place")
            eventually(lambda: any(samples.any() for samples in taken) and not device.running)
        lines.put("")
        thread.join()


def test_a_refusal_and_a_stone_are_heard(device):
    def clicking_is_heard(square):
        terminal.click_square(square)
        return "#" in (device.folder / "heard").read_text()

    with Terminal("play", "solitaire", "--seed", "holly", env=device.env) as terminal:
        eventually(lambda: clicking_is_heard("c3"))  # an effect before the device is ready is dropped
        device.wait_for(".")
        (device.folder / "heard").write_text("")
        terminal.click_square("b1")
        eventually(lambda: "#" in (device.folder / "heard").read_text())


def test_a_whole_game_has_an_effect_for_each_stone_and_four_way_and_for_its_end():
    heard = []
    sounds = Sounds(SimpleNamespace(plays_tones=False, play=heard.append))
    deal = Deal.from_seed("holly")
    games = [deal.start(Rules(Level.BEGINNER))]
    while not (game := games[-1]).over:
        games.append(deal.place(game, max(game.legal, key=game.points_for)))
    for before, after in pairwise(games):
        for event in moves_between(before, after):
            sounds.hear(event, 0)
    sounds.hear(Ended(game, record_of(game, ("Ada",))), 0)
    four_ways = game.standings[0].four_ways
    assert four_ways
    assert Counter(heard) == {"place": len(game.moves) - four_ways, "four-way": four_ways, "end": 1}
