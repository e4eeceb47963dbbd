"""What Linux says about a running program and its workers."""

from contextlib import suppress
from pathlib import Path


def read_for_each_thread(pid: int, name: str) -> list[str]:
    """The contents of one file of /proc, for each thread that is still there."""
    contents = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                contents.append((thread / name).read_text())
    return contents


def children(pid: int) -> list[int]:
    return [int(child) for listed in read_for_each_thread(pid, "children") for child in listed.split()]


def is_busy(pid: int) -> bool:
    """Whether any thread of a process or of its descendants is running, or waits for a core or a disk."""
    for status in read_for_each_thread(pid, "stat"):
        state = status.rpartition(") ")[2][:1]
        if state in ("R", "D"):
            return True
    return any(is_busy(child) for child in children(pid))


def cpu_seconds(pid: int) -> float:
    """The time for which a process's threads have run."""
    return sum(int(times.split()[0]) for times in read_for_each_thread(pid, "schedstat")) / 1e9


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    kibibytes = int(status.split("VmHWM:")[1].split()[0])
    return kibibytes * 1024 / 1e6
