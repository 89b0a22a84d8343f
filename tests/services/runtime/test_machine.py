"""The limits are read from a made-up /proc and /sys, laid out as the kernel's documentation of cgroups has them."""

import math
import os

import pytest

from facedown_server.runtime.machine import spare_memory, usable_cores

MB = 1 << 20
UNIT = "0::/system.slice/facedown.service\n"
OLD_DOCKER = "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n1:name=systemd:/docker/abc\n"


def machine(root, groups, files):
    meminfo = "MemTotal:  900000 kB\nMemAvailable:  512000 kB\n"
    limits = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, "proc/meminfo": meminfo, **limits}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n" if name in limits else text)
    return root


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/\n", {"cpu.max": "max 100000"}, 3),
        ("0::/\n", {"cpu.max": "150000 100000"}, 2),
        ("0::/\n", {"cpu.max": "900000 100000"}, 3),
        (UNIT, {"system.slice/cpu.max": "20000 100000", "system.slice/facedown.service/cpu.max": "max 100000"}, 1),
        (OLD_DOCKER, {"cpu,cpuacct/cpu.cfs_quota_us": 100000, "cpu,cpuacct/cpu.cfs_period_us": 100000}, 1),
        (OLD_DOCKER, {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 100000}, 3),
    ],
)
def test_the_cores_are_those_that_we_may_run_on_within_any_quota(monkeypatch, tmp_path, groups, files, cores):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {3, 7, 9}, raising=False)
    assert usable_cores(machine(tmp_path, groups, files)) == cores


@pytest.mark.parametrize(
    ("groups", "files", "megabytes"),
    [
        ("0::/\n", {"memory.max": "max", "memory.current": 300 * MB}, 500),
        ("0::/\n", {"memory.max": 400 * MB, "memory.current": 390 * MB, "memory.stat": f"inactive_file {MB}"}, 11),
        (UNIT, {"system.slice/memory.high": 350 * MB, "system.slice/memory.current": 300 * MB}, 50),
        (OLD_DOCKER, {"memory/memory.limit_in_bytes": 512 * MB, "memory/memory.usage_in_bytes": 500 * MB}, 12),
    ],
)
def test_the_spare_memory_is_the_least_that_the_machine_or_a_limit_leaves(tmp_path, groups, files, megabytes):
    assert spare_memory(machine(tmp_path, groups, files)) == megabytes * MB


def test_a_system_that_tells_nothing_sets_no_limit(tmp_path):
    assert spare_memory(tmp_path) == math.inf
