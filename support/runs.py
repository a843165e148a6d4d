"""Where long runs keep their samples, examples and checkpoints. Git ignores the folder."""

from pathlib import Path

RUNS = Path(__file__).parents[1] / "bench" / "runs"
