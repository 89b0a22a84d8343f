"""A real file system of a few megabytes, which a test can fill."""

import errno
import subprocess
from pathlib import Path


class CannotMount(Exception):
    pass


class SmallDisk:
    def __init__(self, folder, megabytes=20):
        self.folder = Path(folder)
        self._megabytes = megabytes
        self._filler = self.folder / "filler"

    def __enter__(self):
        self.folder.mkdir(exist_ok=True)
        command = ["mount", "-t", "tmpfs", "-o", f"size={self._megabytes}m", "tmpfs", self.folder]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise CannotMount(f"A full disk needs a tmpfs, and this user may not mount one: {done.stderr.strip()}")
        return self

    def __exit__(self, *exception):
        subprocess.run(["umount", "--lazy", self.folder], check=True)

    def fill(self):
        """A file that is there already can still grow to the end of its last page."""
        with self._filler.open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(1 << 20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

    def free(self):
        self._filler.unlink()
