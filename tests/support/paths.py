"""The repository's own folder, for tests that read its docs, examples or samples."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
