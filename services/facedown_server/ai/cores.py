"""How many processes can think at once."""

import os


def usable_cores() -> int:
    """Counts the cores that this process may run on, which `taskset` or a container's cpuset can narrow."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
