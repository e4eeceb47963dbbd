"""A disk that fills up, holds files or loses its locks, beneath the standard library's file functions."""

import builtins
import errno
import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

real_open = builtins.open


def snapshot(folder):
    """Each file's bytes and time of last change, by its path in the folder. Locks hold nothing."""
    files = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            if not name.endswith(".lock"):
                path = os.path.join(parent, name)
                with real_open(path, "rb") as file:
                    files[path[len(str(folder)) + 1 :]] = (file.read(), os.stat(path).st_mtime_ns)
    return files


def contents(folder):
    return {name: data for name, (data, _) in snapshot(folder).items()}


def restore(folder, files):
    """Make a folder hold a snapshot, and nothing else."""
    present = snapshot(folder)
    for name in present.keys() - files.keys():
        (folder / name).unlink()
    for name, (data, changed_at) in files.items():
        if present.get(name) != (data, changed_at):
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            os.utime(path, ns=(changed_at, changed_at))


class WatchedFile:
    """A file that takes what is written in two halves, with a call of `before` between them."""

    def __init__(self, file, before):
        self.file = file
        self.before = before

    def __getattr__(self, name):
        return getattr(self.file, name)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.file.close()

    def write(self, data):
        half = len(data) // 2
        self.file.write(data[:half])
        self.file.flush()
        self.before("write", Path(self.file.name))
        self.file.write(data[half:])
        return len(data)

    def writelines(self, chunks):
        self.write(b"".join(chunks))


@contextmanager
def watching(folder, before):
    """Call `before(operation, path)` ahead of each use of a file in the folder. It may raise an OSError.

    The operations are "read", "lock", "create", "write", "replace", "remove", "truncate" and "touch".
    """

    opening = []  # While `open` runs, the `os.open` of its opener is no second use of the file.

    def is_inside(path):
        return not isinstance(path, int) and os.fspath(path).startswith(str(folder))

    def watched_open(path, mode="r", *arguments, **options):
        if not is_inside(path):
            return real_open(path, mode, *arguments, **options)
        is_reading = mode.startswith("r")
        before("read" if is_reading else "create", Path(path))
        opening.append(path)
        try:
            file = real_open(path, mode, *arguments, **options)
        finally:
            opening.pop()
        return file if is_reading else WatchedFile(file, before)

    def watched(operation, function, place=0):
        def call(*arguments, **options):
            if is_inside(arguments[place]) and not opening:
                before(operation, Path(arguments[place]))
            return function(*arguments, **options)

        return call

    functions = {
        "open": watched("lock", os.open),
        "replace": watched("replace", os.replace, place=1),
        "remove": watched("remove", os.remove),
        "truncate": watched("truncate", os.truncate),
        "utime": watched("touch", os.utime),
    }
    with mock.patch.object(builtins, "open", watched_open), mock.patch.multiple(os, **functions):
        yield


def no_space():
    return OSError(errno.ENOSPC, "No space left on device")


class FullDisk:
    """Pass it to `watching`. While it is full, files can be opened and removed, but not written to."""

    def __init__(self, is_full=True):
        self.is_full = is_full

    def __call__(self, operation, _path):
        if self.is_full and operation == "write":
            raise no_space()

    def fill(self):
        self.is_full = True

    def free(self):
        self.is_full = False


@contextmanager
def holding(folder, is_held, seconds=float("inf")):
    """As a virus scanner does on Windows: deny each use that `is_held(operation, path)` picks, for so long.

    Time passes only as the program sleeps. Yields the list of the uses that were denied.
    """
    waited = []
    denied = []

    def deny(operation, path):
        if is_held(operation, path) and sum(waited) < seconds:
            denied.append((operation, path))
            raise PermissionError(errno.EACCES, "Permission denied", str(path))

    with watching(folder, deny), mock.patch.object(time, "sleep", waited.append):
        yield denied


@contextmanager
def holding_each_use(folder):
    """Deny every attempt to open, replace or remove a file, until the program has slept for 50 ms."""
    waited = []

    def deny(operation, path):
        if operation == "write":  # The file is open already.
            return
        if sum(waited) < 0.05:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        waited.clear()

    with watching(folder, deny), mock.patch.object(time, "sleep", waited.append):
        yield


def without_locks():
    """As on some network drives, every attempt to lock a file fails."""
    function = "msvcrt.locking" if sys.platform == "win32" else "fcntl.flock"
    return mock.patch(function, side_effect=OSError(errno.ENOLCK, "No locks available"))


@contextmanager
def recording(folder):
    """Yield a list that gains the operation and the file's name at each use of a file in the folder."""
    uses = []
    with watching(folder, lambda operation, path: uses.append((operation, path.name))):
        yield uses


def states_at_each_write(folder, action):
    """Run an action, and return each different snapshot that a kill at some moment would have left."""
    states = []

    def take_snapshot(operation="write", _path=None):
        if operation in ("read", "lock"):
            return
        state = snapshot(folder)
        if state not in states[-1:]:
            states.append(state)

    with watching(folder, take_snapshot):
        action()
    take_snapshot()
    return states


class FailingDisk:
    """Pass it to `watching`. It fails the change of this number and, if it `stays_broken`, later ones."""

    def __init__(self, number, stays_broken=False):
        self.number = number
        self.stays_broken = stays_broken
        self.changes = 0

    def __call__(self, operation, _path):
        if operation == "read":
            return
        self.changes += 1
        if self.changes == self.number or (self.stays_broken and self.changes > self.number):
            raise no_space()
