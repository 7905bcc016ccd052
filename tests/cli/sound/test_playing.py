"""Sound from the settings screen to the device."""

import os
import queue
import shutil
import signal
import threading
import time
from pathlib import Path

import pytest

from ishido_link.cli.main import main
from ishido_link.cli.sound import player
from ishido_link.store.settings import load_settings, update_settings
from tests.cli.screens.terminal import PATIENCE_S, ROOT, Terminal


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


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
        thread = threading.Thread(target=player.play, args=(device, lines), daemon=True)
        thread.start()
        for _ in range(2):
            taken.clear()
            lines.put("effect place")
            eventually(lambda: any(samples.any() for samples in taken) and not device.running)
        lines.put("")
        thread.join()
