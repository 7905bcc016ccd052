"""Where files live, and how they are written without ever being half there."""

import contextlib
import errno
import os
import stat
import sys
import time
from pathlib import Path

from ishido_link.engine import IshidoError, NotationError
from ishido_link.engine.text import clean_text, decode, tidy_file

SIZE_LIMIT_BYTES = 1_000_000
HOME_VARIABLE = "ISHIDO_LINK_HOME"
_ORIGINAL = ".original"
_APP_NAME = "ishido-link"
_WINDOWS_RETRIES = 20

# The files that were not read as Unicode. Their letters are a guess, which must not replace the only copy.
_guessed: dict[Path, bytes] = {}
_remarks: dict[Path, str] = {}


class StoreError(IshidoError):
    """A file could not be read or written."""


def user_path(text: str) -> Path:
    """A path as a person types it. `Path.expanduser` would raise on a name like `~game.json`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def data_folder() -> Path:
    """The folder for journals, records, saves and scores. It may not exist yet."""
    if home := os.environ.get(HOME_VARIABLE):
        return user_path(home)
    import platformdirs

    return platformdirs.user_data_path(_APP_NAME, appauthor=False)


def config_folder() -> Path:
    if os.environ.get(HOME_VARIABLE):
        return data_folder()
    import platformdirs

    return platformdirs.user_config_path(_APP_NAME, appauthor=False)


def failure(verb: str, path: Path, error: OSError) -> StoreError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = "the disk is full; free some space"
    else:
        cause = (error.strerror or str(error)).lower()
    return StoreError(f"cannot {verb} {clean_text(str(path))}: {cause}")


def read_bytes(path: Path, limit_bytes: int) -> bytes:
    """Up to one byte more than the limit, so that the caller can refuse a huge file without reading it."""
    try:
        with path.open("rb") as file:
            return file.read(limit_bytes + 1)
    except OSError as error:
        raise failure("read", path, error) from error


def read_text(path: Path) -> str:
    """A file that people may edit. A `NotationError` leaves it to the caller to name the file."""
    data = read_bytes(path, SIZE_LIMIT_BYTES)
    if len(data) > SIZE_LIMIT_BYTES:
        raise NotationError("such a file may be 1 MB at most, and this is larger")
    decoded = decode(data)
    text = tidy_file(decoded.text)
    if not decoded.encoding.startswith("utf"):
        _guessed[Path(os.path.realpath(path))] = data
        _remarks[path] = (
            f"{clean_text(str(path))} is not Unicode, so it was read as Windows-1252 and some letters may be "
            f"wrong; save it as UTF-8. Before any change, it is copied to a name that ends in {_ORIGINAL}"
        )
    return text


def take_remarks(only: Path | None = None) -> list[str]:
    """What the user has not yet been told about the files that were read, or about this one."""
    return [_remarks.pop(path) for path in list(_remarks) if only in (None, path)]


def _keep_original(path: Path) -> None:
    if path in _guessed:
        copy = path.with_name(f"{path.name}{_ORIGINAL}")
        number = 1
        while os.path.lexists(copy):
            number += 1
            copy = path.with_name(f"{path.name}.{number}{_ORIGINAL}")
        write_atomically(copy, _guessed[path], private=True)
        del _guessed[path]
        _remarks[path] = clean_text(f"{path} was not Unicode; its original is kept as {copy.name}")


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """After a crash at any point, `path` holds either all of the old bytes or all of the new.

    A private file is for its owner alone. Any other keeps the permissions that it had.
    """
    path = Path(os.path.realpath(path))  # a link stays a link
    _keep_original(path)
    temporary = private_temporary(path) if private else path.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        kept_mode = None if private else _mode_of(path)
        mode = 0o600 if private or kept_mode is not None else 0o666
        path.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        temporary.unlink(missing_ok=True)
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            make_durable(file.fileno())
        if kept_mode is not None:
            with contextlib.suppress(OSError):  # some file systems have no permissions
                temporary.chmod(kept_mode)
        _replace(temporary, path)
        _sync_folder(path.parent)
    except OSError as error:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise failure("write", path, error) from error


def _mode_of(path: Path) -> int | None:
    return stat.S_IMODE(path.stat().st_mode) if path.exists() else None


def private_temporary(path: Path) -> Path:
    """A private file has one writer, and a fixed name lets it remove the secrets that a crash left behind."""
    return path.with_suffix(".tmp")


def _replace(temporary: Path, path: Path) -> None:
    # Windows refuses while anyone has the file open, as a virus scanner briefly does.
    for _ in range(_WINDOWS_RETRIES if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(0.05)
    temporary.replace(path)


def make_durable(descriptor: int) -> None:
    if sys.platform == "linux":
        os.fdatasync(descriptor)
    elif sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # there, fsync stops at the drive's cache
        except OSError:
            os.fsync(descriptor)
    else:
        os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
