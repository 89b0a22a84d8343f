"""The cores and the memory that this process is really allowed, which a container or a systemd unit can narrow."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

_MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.high", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)
"""A limit, what counts against it, and the line of `memory.stat` with the cache that the kernel would drop first."""


def usable_cores(root: Path = Path("/")) -> int:
    """Counts the cores that this process may run on, or fewer if it has a quota, as with `docker run --cpus`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _control_groups(root, "cpu"):
        match _words(group / "cpu.max") or [*_words(group / "cpu.cfs_quota_us"), *_words(group / "cpu.cfs_period_us")]:
            case [quota, period] if quota.isdigit():
                cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def spare_memory(root: Path = Path("/")) -> float:
    """Returns how many more bytes can be used before the machine or a limit is full. Only Linux tells."""
    spare = _figure(root / "proc/meminfo", "MemAvailable:", math.inf) * 1024
    for group in _control_groups(root, "memory"):
        for limit_file, used_file, cache in _MEMORY_FILES:
            match [*_words(group / limit_file), *_words(group / used_file)]:
                case [limit, used] if limit.isdigit():
                    spare = min(spare, int(limit) - int(used) + _figure(group / "memory.stat", cache, 0))
    return spare


def _control_groups(root: Path, controller: str) -> Iterator[Path]:
    """Yields the folder of this process's group and of each group around it, in both versions of cgroups."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            path = Path(name.lstrip("/"))
            yield from (root / "sys/fs/cgroup" / controllers / each for each in (path, *path.parents))


def _figure(file: Path, name: str, default: float) -> float:
    words = _words(file)
    return int(words[words.index(name) + 1]) if name in words else default


def _words(file: Path) -> list[str]:
    return _text(file).split()


def _text(file: Path) -> str:
    try:
        return file.read_text()
    except OSError:
        return ""
