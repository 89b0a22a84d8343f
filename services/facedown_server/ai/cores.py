"""How many processes can think at once."""

import os


def usable_cores() -> int:
    """Those that this process may run on, as `taskset` or a container's cpuset narrows them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
